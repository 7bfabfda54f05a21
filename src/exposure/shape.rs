//! A mesh prepared for measuring.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::bounds::Aabb;
use super::horizon;
use super::spots::{self, Spots, area_vector};
use super::tree;
use crate::bvh::{Row, row};
use crate::{Error, Result, limits};

/// A mesh with its spots and its tree of boxes. It lives on the CPU, so it outlasts a device, and
/// clones share it.
#[derive(Clone)]
pub struct Shape(pub(super) Arc<Prepared>);

/// Positions are relative to `center`, so that a mesh far from its origin keeps its precision.
pub(super) struct Prepared {
    pub center: Vec3,
    pub bounds: Aabb,
    /// The tree, then two rows a spot: `[position, colour]` and `[normal, twin]`. The top bytes of
    /// the colour and the twin hold the horizons of the front and the back.
    pub rows: Vec<Row>,
    pub tree_rows: u32,
    /// Spots that count; their twins follow them.
    pub spots: u32,
    /// The surface that one spot stands for.
    pub spot_area: f32,
    pub gap: f32,
}

impl std::fmt::Debug for Shape {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Shape").field("spots", &self.0.spots).finish_non_exhaustive()
    }
}

impl Shape {
    /// The most spots on one shape.
    pub const MAX_SPOTS: u32 = 65_536;
    /// The most triangles in one shape.
    pub const MAX_TRIANGLES: usize = 1_000_000;

    /// Starts a shape from any triangles: open or closed, in either winding. They block from both sides.
    pub fn builder<'a>(positions: &'a [Vec3], triangles: &'a [[u32; 3]]) -> ShapeBuilder<'a> {
        ShapeBuilder { positions, triangles, spots: 1024, uvs: None, colors: None, gap: 0.0 }
    }
}

/// The options of a [`Shape`].
#[derive(Debug, Clone, Copy)]
#[must_use]
pub struct ShapeBuilder<'a> {
    positions: &'a [Vec3],
    triangles: &'a [[u32; 3]],
    spots: u32,
    uvs: Option<&'a [Vec2]>,
    colors: Option<&'a [Vec3]>,
    gap: f32,
}

impl<'a> ShapeBuilder<'a> {
    /// How many points are tested: 1024 by default, which gives the share within two percentage
    /// points. Four times as many halve the error or better. Give 0 to a shape that only occludes.
    pub fn spots(self, spots: u32) -> Self {
        Self { spots, ..self }
    }

    /// Weighs the surface by its area in these UVs, one for each position and within 0..1. Collapsed
    /// triangles do not count, and a texel that several triangles share is seen when any shows it.
    pub fn visibility_uvs(self, uvs: &'a [Vec2]) -> Self {
        Self { uvs: Some(uvs), ..self }
    }

    /// Linear albedo for each position; white by default.
    pub fn colors(self, colors: &'a [Vec3]) -> Self {
        Self { colors: Some(colors), ..self }
    }

    /// Says that the host draws a more detailed mesh within `gap` of this one, in the shape's units,
    /// so that the [`Frame`](super::Frame) does not hide the stand-in behind it.
    pub fn stands_in(self, gap: f32) -> Self {
        Self { gap, ..self }
    }

    /// Prepares the shape.
    ///
    /// # Errors
    /// For an index without a position, a number that is not finite, or a count over the limits.
    pub fn build(self) -> Result<Shape> {
        self.validate()?;
        let corners = |indices: &[u32; 3]| indices.map(|index| self.positions[index as usize]);
        let whole = Aabb::around(self.triangles.iter().flat_map(corners));
        let (center, bounds) = (Vec3::from(whole.center()), whole.moved(-whole.center()));
        let (indices, triangles): (Vec<[u32; 3]>, Vec<[Vec3; 3]>) = (self.triangles.iter())
            .map(|indices| (*indices, corners(indices).map(|corner| corner - center)))
            .filter(|(_, corners)| area_vector(*corners).try_normalize().is_some())
            .unzip();

        let Spots { points, counted } = match self.uvs {
            Some(uvs) if self.spots > 0 => {
                let corners: Vec<_> =
                    indices.iter().map(|each| each.map(|index| uvs[index as usize])).collect();
                spots::by_uv(&corners, self.spots)?
            }
            _ => spots::by_area(&triangles, &bounds, self.spots),
        };
        let margin = 1e-6 * bounds.radius();
        let mut rows = tree::build(&triangles, margin);
        let tree_rows = rows.len() as u32;
        let closed = counted > 0 && horizon::is_closed(&triangles, bounds.radius());
        for spot in points {
            let blend = |[a, b, c]: [Vec3; 3]| a + (b - a) * spot.weights.y + (c - a) * spot.weights.z;
            let color = self.colors.map_or(Vec3::ONE, |colors| {
                blend(indices[spot.triangle].map(|index| colors[index as usize]))
            });
            let corners = triangles[spot.triangle];
            let (point, normal) = (blend(corners), area_vector(corners).normalize());
            let [front, back] = [normal, -normal].map(|side| {
                u32::from(horizon::classify(
                    &rows[..tree_rows as usize],
                    bounds.radius(),
                    closed,
                    point,
                    side,
                ))
            });
            rows.extend([row(point, pack(color) | front << 24), row(normal, spot.twin | back << 24)]);
        }
        let area: f64 = triangles.iter().map(|corners| 0.5 * f64::from(area_vector(*corners).length())).sum();
        let spot_area = area as f32 / counted.max(1) as f32;
        let bounds = bounds.grown(margin);
        Ok(Shape(Arc::new(Prepared {
            center,
            bounds,
            rows,
            tree_rows,
            spots: counted,
            spot_area,
            gap: self.gap,
        })))
    }

    fn validate(&self) -> Result<()> {
        limits::check("triangles in a shape", self.triangles.len() as u64, Shape::MAX_TRIANGLES as u64)?;
        limits::check("spots", self.spots.into(), Shape::MAX_SPOTS.into())?;
        let count = self.positions.len();
        if let Some(index) = self.triangles.iter().flatten().find(|index| **index as usize >= count) {
            return Err(Error::invalid(format!(
                "a triangle uses index {index}, but there are {count} positions"
            )));
        }
        let near = |position: &Vec3| position.abs().cmple(Vec3::splat(limits::COORDINATE)).all();
        if let Some(index) = self.positions.iter().position(|position| !near(position)) {
            let limit = limits::COORDINATE;
            return Err(Error::invalid(format!(
                "position {index} is not a number within {limit} of the origin"
            )));
        }
        let in_square = |uv: &Vec2| uv.cmpge(Vec2::ZERO).all() && uv.cmple(Vec2::ONE).all();
        if self.uvs.is_some_and(|uvs| uvs.len() != count || !uvs.iter().all(in_square)) {
            return Err(Error::option("visibilityUvs", "must be one for each position, from 0 to 1"));
        }
        if self.colors.is_some_and(|colors| colors.len() != count || !colors.iter().all(|c| c.is_finite())) {
            return Err(Error::option("colors", "must be one finite colour for each position"));
        }
        if !(self.gap >= 0.0 && self.gap.is_finite()) {
            return Err(Error::option("gap", "must be a finite number, 0 or more"));
        }
        Ok(())
    }
}

/// Square roots in bytes, which keeps dark colours apart.
fn pack(color: Vec3) -> u32 {
    let [r, g, b] = color.to_array().map(|channel| (channel.clamp(0.0, 1.0).sqrt() * 255.0 + 0.5) as u8);
    u32::from_le_bytes([r, g, b, 0])
}
