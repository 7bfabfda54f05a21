//! Parts a level that is only a mesh into its ground and the shapes that stand on that.

use crate::level::{Bounds, Mesh, Raster};
use crate::shells::clip::rasterize;
use crate::shells::shape::{Shape, Triangle, Welded};
use crate::shells::sizes::{KNEE, LARGE};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// The upward part of the normal below which a triangle is a wall (80°), and above which it is gentle (45°).
const WALL: f32 = 0.17;
const GENTLE: f32 = 0.7;
/// A surface that spans this share of the level both ways is ground.
const GROUND_SPAN: f32 = 0.6;
/// So is a mound or a road: a shape on the ground with this share of its area gentle.
const MOUND_SHARE: f32 = 0.9;

pub(super) struct Parted {
    pub shapes: Vec<Shape>,
    /// World Y of the highest ground in each cell. Empty if nothing stands on it.
    ground: Vec<f32>,
}

impl Parted {
    pub fn new(mesh: &Mesh, level: Bounds, raster: Raster) -> Self {
        let welded = Welded::new(mesh, 1.0);
        let (mut standing, slopes): (Vec<_>, Vec<_>) =
            welded.triangles.iter().partition(|&&it| flatness(welded.corners(it)) < WALL);
        let is_wide = |Bounds { min, max }: Bounds| {
            let extent = (max - min).xz();
            extent.max_element() > LARGE || extent.cmpge(level.extent() * GROUND_SPAN).all()
        };
        let surfaces = welded.connected(&slopes).into_iter().map(|indices| (welded.shape(&indices), indices));
        let (wide, mut rest): (Vec<_>, Vec<_>) = surfaces.partition(|(surface, _)| is_wide(surface.bounds));
        let mut parted = Self { shapes: Vec::new(), ground: Vec::new() };
        if rest.is_empty() && standing.is_empty() {
            return parted;
        }
        parted.ground = vec![f32::NAN; raster.len()];
        parted.add_ground(raster, wide.iter().flat_map(|(surface, _)| surface.in_world()));
        rest.sort_by(|(one, _), (other, _)| one.bounds.min.y.total_cmp(&other.bounds.min.y));
        for (surface, indices) in rest {
            if parted.is_floor(raster, &surface) {
                parted.add_ground(raster, surface.in_world());
            } else {
                standing.extend(indices);
            }
        }
        let shapes = welded.connected(&standing).into_iter().map(|part| welded.shape(&part));
        let (mounds, shapes): (Vec<_>, _) = shapes.partition(|it| parted.is_mound(raster, it));
        parted.add_ground(raster, mounds.iter().flat_map(Shape::in_world));
        Self { shapes, ..parted }
    }

    /// NaN where there is none.
    pub fn ground(&self, cell: usize) -> f32 {
        self.ground.get(cell).copied().unwrap_or(f32::NAN)
    }

    fn add_ground(&mut self, raster: Raster, triangles: impl Iterator<Item = Triangle>) {
        for triangle in triangles {
            rasterize(raster, triangle, |hit| {
                let ground = &mut self.ground[raster.index(hit.cell)];
                *ground = ground.max(hit.high);
            });
        }
    }

    fn floats(&self, raster: Raster, point: Vec3) -> bool {
        point.y > self.ground(raster.index_at(point.xz())) + KNEE
    }

    /// Whether a surface faces up and has no ground under it, as a slab of a tiled floor does. So has a roof
    /// that was pulled up out of the ground, but all its outermost corners are above that.
    fn is_floor(&self, raster: Raster, surface: &Shape) -> bool {
        let is_first = |[a, b, c]: &Triangle| self.ground(raster.index_at((a + b + c).xz() / 3.0)).is_nan();
        let upward: f32 = surface.in_world().filter(is_first).map(|it| normal(it).y).sum();
        let outermost = |way: Vec2| {
            surface
                .in_world()
                .flatten()
                .max_by(|one, other| one.xz().dot(way).total_cmp(&other.xz().dot(way)))
        };
        let ways = [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)];
        upward > surface.in_world().map(|it| normal(it).y.abs()).sum::<f32>() / 2.0
            && !ways.into_iter().filter_map(outermost).all(|at| self.floats(raster, at))
    }

    fn is_mound(&self, raster: Raster, shape: &Shape) -> bool {
        let area = |triangle| normal(triangle).length();
        let gentle: f32 = shape.in_world().filter(|&it| flatness(it) > GENTLE).map(area).sum();
        gentle >= MOUND_SHARE * shape.in_world().map(area).sum::<f32>()
            && !shape.in_world().flatten().all(|at| self.floats(raster, at))
    }
}

fn normal([a, b, c]: Triangle) -> Vec3 {
    (b - a).cross(c - a)
}

/// 1 for a level triangle, and 0 for an upright one.
fn flatness(triangle: Triangle) -> f32 {
    normal(triangle).normalize_or_zero().y.abs()
}
