//! A level as an occluder.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles, uvec2, vec3};

use super::Shape;
use crate::level::{Heightfield, Rect, Walls};
use crate::{Level, Result};

/// Terrain is thinned until it has no more quads than this.
const MAX_QUADS: f32 = 300_000.0;

#[derive(Default)]
struct Triangles {
    positions: Vec<Vec3>,
    indices: Vec<[u32; 3]>,
}

impl Shape {
    /// What stands over `area` of a level, in world space and with no spots. Take in the cameras,
    /// the subjects and what may shade them. Where that is over 300,000 height samples, it uses
    /// every second or third, and so on.
    ///
    /// # Errors
    /// If that part has over [`Shape::MAX_TRIANGLES`].
    pub fn of_level(level: &Level, area: Rect) -> Result<Self> {
        let mut all = Triangles::default();
        if let Some(field) = level.heightfield() {
            all.add_terrain(field, area);
        }
        if let Some(walls) = level.walls() {
            all.add_walls(level, walls, area);
        }
        let Some(mesh) = level.mesh() else {
            return Self::builder(&all.positions, &all.indices).spots(0).build();
        };
        let overlaps = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|index| mesh.positions[index as usize].xz());
            a.min(b).min(c).cmple(area.max).all() && a.max(b).max(c).cmpge(area.min).all()
        };
        let near: Vec<_> = mesh.triangles.iter().copied().filter(overlaps).collect();
        Self::builder(&mesh.positions, &near).spots(0).build()
    }
}

/// The first square of a raster that `area` touches, and the one after the last.
fn squares(area: Rect, origin: Vec2, size: Vec2, count: UVec2) -> (UVec2, UVec2) {
    let first = ((area.min - origin) / size).as_uvec2().min(count);
    (first, ((area.max - origin) / size + 1.0).as_uvec2().clamp(first, count))
}

impl Triangles {
    fn add_quad(&mut self, corners: [Vec3; 4]) {
        let first = self.positions.len() as u32;
        self.positions.extend(corners);
        self.indices.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
    }

    fn add_terrain(&mut self, field: &Heightfield, area: Rect) {
        let (first, end) = squares(area, field.origin, field.spacing, field.quads());
        let stride = ((end - first).as_vec2().element_product() / MAX_QUADS).sqrt().ceil().max(1.0) as u32;
        let sample = |at: UVec2| {
            let plan = field.origin + at.as_vec2() * field.spacing;
            vec3(plan.x, field.heights[at.y as usize * field.width as usize + at.x as usize], plan.y)
        };
        for z in (first.y..end.y).step_by(stride as usize) {
            for x in (first.x..end.x).step_by(stride as usize) {
                let steps = [UVec2::ZERO, UVec2::Y, UVec2::ONE, UVec2::X];
                let corners = steps.map(|step| sample((uvec2(x, z) + step * stride).min(end)));
                if corners.iter().all(|corner| corner.y.is_finite()) {
                    self.add_quad(corners);
                }
            }
        }
    }

    /// One box for each run of equal walls along a row.
    fn add_walls(&mut self, level: &Level, walls: &Walls, area: Rect) {
        let (first, end) = squares(area, walls.origin.xz(), walls.tile, walls.size());
        let foot = level.bounds().min.y;
        let outline = |from: UVec2, to: UVec2| {
            let corners = [from, uvec2(from.x, to.y), to, uvec2(to.x, from.y)];
            corners
                .map(|corner| walls.origin.xz() + corner.as_vec2() * walls.tile)
                .map(|at| vec3(at.x, foot, at.y))
        };
        if level.heightfield().is_none() {
            self.add_quad(outline(first, end));
        }
        for z in first.y..end.y {
            let mut x = first.x;
            // Past the limit the shape is refused, so there is no use in adding more.
            while x < end.x && self.indices.len() <= Shape::MAX_TRIANGLES {
                let top = level.wall_top(x, z);
                let next = (x + 1..end.x).find(|x| level.wall_top(*x, z) != top).unwrap_or(end.x);
                if let Some(top) = top {
                    let base = outline(uvec2(x, z), uvec2(next, z + 1));
                    self.add_quad(base.map(|corner| corner.with_y(top)));
                    for side in 0..4 {
                        let (from, to) = (base[side], base[(side + 1) % 4]);
                        self.add_quad([from, to, to.with_y(top), from.with_y(top)]);
                    }
                }
                x = next;
            }
        }
    }
}
