//! Ground given as heights on a regular grid, bilinear between samples.

use crate::level::bounds::Bounds;
use crate::level::raster::{Raster, check_raster};
use crate::{Error, Result, limits, math::walk};
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

/// How far a line must dip under the surface to count as blocked, in metres. It lets a target
/// that lies on the ground be seen.
const GRAZE: f32 = 1e-3;

/// Terrain as a grid of heights. Column is +X and row is +Z.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Heightfield {
    /// Samples along X.
    pub width: u32,
    /// Samples along Z.
    pub depth: u32,
    /// World Y of each sample, row by row. NaN means that there is no ground.
    pub heights: Vec<f32>,
    /// World (x, z) of the first sample.
    pub origin: Vec2,
    /// Metres between samples.
    pub spacing: Vec2,
}

impl Heightfield {
    /// Checks the parts and puts them together.
    pub fn new(width: u32, depth: u32, heights: Vec<f32>, origin: Vec2, spacing: Vec2) -> Result<Self> {
        let field = Self { width, depth, heights, origin, spacing };
        field.measure()?;
        Ok(field)
    }

    /// The bounds of the samples that have ground, or why this is no terrain.
    pub(super) fn measure(&self) -> Result<Bounds> {
        let size = UVec2::new(self.width, self.depth);
        check_raster("heightmap", size, 2, limits::IMAGE_SIDE, self.heights.len(), self.spacing)?;
        let (mut min, mut max) = (Vec3::INFINITY, Vec3::NEG_INFINITY);
        for (z, row) in self.heights.chunks(self.width as usize).enumerate() {
            let ends = row.iter().position(|y| !y.is_nan()).zip(row.iter().rposition(|y| !y.is_nan()));
            let Some((first, last)) = ends else { continue };
            let (low, high) = row.iter().fold((min.y, max.y), |(low, high), &y| (low.min(y), high.max(y)));
            min = min.min(Vec3::new(first as f32, low, z as f32));
            max = max.max(Vec3::new(last as f32, high, z as f32));
        }
        if min.x >= max.x || min.z >= max.z {
            return Err(Error::invalid("the heightmap has no ground: its samples are no-data"));
        }
        let place = |corner: Vec3| {
            let flat = self.origin + corner.xz() * self.spacing;
            Vec3::new(flat.x, corner.y, flat.y)
        };
        Bounds { min: place(min), max: place(max) }.checked()
    }

    /// The four heights around a quad: near left, near right, far left, far right.
    #[inline(always)]
    pub(super) fn quad(&self, quad: UVec2) -> [f32; 4] {
        let (first, width) = (quad.y as usize * self.width as usize + quad.x as usize, self.width as usize);
        let rows = &self.heights[first..first + width + 2];
        [rows[0], rows[1], rows[width], rows[width + 1]]
    }

    /// Quads along each axis.
    pub(super) fn quads(&self) -> UVec2 {
        UVec2::new(self.width - 1, self.depth - 1)
    }

    /// Where the quads lie. Their corners are the samples.
    pub(super) fn raster(&self) -> Raster {
        Raster { origin: self.origin, size: self.spacing, count: self.quads() }
    }

    /// The sample in column `at.x` and row `at.y`.
    pub(super) fn sample(&self, at: UVec2) -> f32 {
        self.heights[at.y as usize * self.width as usize + at.x as usize]
    }

    /// The surface at `point`, or at the nearest edge for a point outside. NaN where there is none.
    #[inline]
    pub fn height(&self, point: Vec2) -> f32 {
        let at = ((point - self.origin) / self.spacing).clamp(Vec2::ZERO, self.quads().as_vec2());
        let quad = at.as_uvec2().min(self.quads() - 1);
        let (within, [a, b, c, d]) = (at - quad.as_vec2(), self.quad(quad));
        let (near, far) = (a + (b - a) * within.x, c + (d - c) * within.x);
        near + (far - near) * within.y
    }

    /// The fraction of the segment at which it first goes under the surface.
    pub(super) fn hit(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let (start, end) = ((from.xz() - self.origin) / self.spacing, (to.xz() - self.origin) / self.spacing);
        let (along, rise) = (end - start, to.y - from.y);
        walk(start, end, self.quads(), |quad, enter, leave| {
            let [a, b, c, d] = self.quad(quad);
            let (y_enter, y_leave) = (from.y + rise * enter + GRAZE, from.y + rise * leave + GRAZE);
            let lowest = if y_enter < y_leave { y_enter } else { y_leave };
            if !((a > lowest) | (b > lowest) | (c > lowest) | (d > lowest)) {
                return None;
            }
            // Surface minus line is a quadratic in the fraction travelled since `enter`.
            let at = start + along * enter - quad.as_vec2();
            let (slope, twist) = (Vec2::new(b - a, c - a), a - b - c + d);
            let constant = a + slope.dot(at) + twist * at.x * at.y - y_enter;
            let linear = slope.dot(along) + twist * (at.x * along.y + at.y * along.x) - rise;
            let square = twist * along.x * along.y;
            if constant >= 0.0 {
                return Some(enter);
            }
            let denominator = linear + (linear * linear - 4.0 * square * constant).sqrt();
            let root = enter - 2.0 * constant / denominator;
            (denominator > 0.0 && root <= leave).then_some(root)
        })
    }
}
