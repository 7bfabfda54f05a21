//! Parts a level that is only a mesh into its ground and the shapes that stand on that. An edit parts only
//! the triangles that it adds, and the shapes that it takes some from.

use crate::Level;
use crate::level::{Bounds, Mesh, Raster, Rect};
use crate::shells::clip::{Hit, rasterize, rasterize_within};
use crate::shells::shape::{Shape, Triangle, WELD, Welded, box_of};
use crate::shells::sizes::{KNEE, LARGE};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

/// The upward part of the normal below which a triangle is a wall (80°), and above which it is gentle (45°).
const WALL: f32 = 0.17;
const GENTLE: f32 = 0.7;
/// A surface that spans this share of the level both ways is ground.
const GROUND_SPAN: f32 = 0.6;
/// So is a mound or a road: a shape on the ground with this share of its area gentle.
const MOUND_SHARE: f32 = 0.9;

#[derive(Clone, Default)]
pub(super) struct Parted {
    /// By their numbers, which are never used again.
    pub shapes: BTreeMap<u64, Shape>,
    last_number: u64,
    /// The shape that each triangle is in, by its key. All other triangles are ground.
    owners: HashMap<u64, u64>,
    /// World Y of the highest ground in each cell. It is left out until something stands on it.
    ground: Vec<f32>,
}

impl Parted {
    pub fn new(level: &Level, raster: Raster) -> Self {
        let mut parted = Self::default();
        parted.add(&level.to_mesh(), level.bounds(), raster);
        parted
    }

    /// Takes in that edits in `areas` have made `level` of `before`. Gives the areas of the shapes that it drops.
    pub fn follow(&mut self, level: &Level, before: &Level, areas: &[Rect], raster: Raster) -> Vec<Rect> {
        // With all that reaches into the cells under them.
        let around: Vec<_> = areas.iter().map(|area| area.grown(2.0 * raster.size.x)).collect();
        let [now, then] = [level, before].map(|level| triangles_over(level, &around));
        let is_gone = |key: &u64| then.contains_key(key) && !now.contains_key(key);
        let dropped: BTreeSet<u64> =
            then.keys().filter(|key| is_gone(key)).filter_map(|key| self.owners.get(key).copied()).collect();

        self.ground.resize(raster.len(), f32::NAN);
        let is_ground =
            |(key, _): &(&u64, &Triangle)| then.contains_key(key) && !self.owners.contains_key(key);
        let ground: Vec<_> = now.iter().filter(is_ground).map(|(_, &triangle)| triangle).collect();
        for window in areas.iter().map(|&area| raster.under(area.grown(raster.size.x / 2.0))) {
            window.iter().for_each(|cell| self.ground[raster.index(cell)] = f32::NAN);
            ground.iter().for_each(|&it| rasterize_within(raster, window, it, |hit| self.raise(raster, hit)));
        }

        let dropped: Vec<_> = dropped.iter().filter_map(|number| self.shapes.remove(number)).collect();
        let mut loose: Vec<_> =
            now.iter().filter(|(key, _)| !then.contains_key(key)).map(|(_, &it)| it).collect();
        for triangle in dropped.iter().flat_map(Shape::in_world) {
            let key = key_of(triangle);
            self.owners.remove(&key);
            loose.extend((!is_gone(&key)).then_some(triangle));
        }
        let corners =
            (0..loose.len() as u32).map(|index| [0, 1, 2].map(|corner| 3 * index + corner)).collect();
        self.add(&Mesh { positions: loose.into_flattened(), triangles: corners }, level.bounds(), raster);
        dropped.iter().map(|shape| shape.bounds.rect()).collect()
    }

    /// Whether it still has a shape that it once gave.
    pub fn has(&self, shape: &Shape) -> bool {
        let own = self.owners.get(&key_of(shape.triangles[0])).and_then(|number| self.shapes.get(number));
        own.is_some_and(|own| Arc::ptr_eq(&own.triangles, &shape.triangles))
    }

    /// Parts some more triangles, on the ground that there is.
    fn add(&mut self, mesh: &Mesh, level: Bounds, raster: Raster) {
        let welded = Welded::new(mesh, 1.0);
        let (mut standing, slopes): (Vec<_>, Vec<_>) =
            welded.triangles.iter().partition(|&&it| flatness(welded.corners(it)) < WALL);
        let is_wide = |Bounds { min, max }: Bounds| {
            let extent = (max - min).xz();
            extent.max_element() > LARGE || extent.cmpge(level.extent() * GROUND_SPAN).all()
        };
        let surfaces = welded.connected(&slopes).into_iter().map(|indices| (welded.shape(&indices), indices));
        let (wide, mut rest): (Vec<_>, Vec<_>) = surfaces.partition(|(surface, _)| is_wide(surface.bounds));
        if rest.is_empty() && standing.is_empty() && self.ground.is_empty() {
            return;
        }
        self.ground.resize(raster.len(), f32::NAN);
        self.add_ground(raster, wide.iter().flat_map(|(surface, _)| surface.in_world()));
        rest.sort_by(|(one, _), (other, _)| one.bounds.min.y.total_cmp(&other.bounds.min.y));
        for (surface, indices) in rest {
            if self.is_floor(raster, &surface) {
                self.add_ground(raster, surface.in_world());
            } else {
                standing.extend(indices);
            }
        }
        let shapes = welded.connected(&standing).into_iter().map(|part| welded.shape(&part));
        let (mounds, shapes): (Vec<_>, Vec<_>) = shapes.partition(|it| self.is_mound(raster, it));
        self.add_ground(raster, mounds.iter().flat_map(Shape::in_world));
        for shape in shapes {
            self.last_number += 1;
            self.owners.extend(shape.in_world().map(|triangle| (key_of(triangle), self.last_number)));
            self.shapes.insert(self.last_number, shape);
        }
    }

    /// NaN where there is none.
    pub fn ground(&self, cell: usize) -> f32 {
        self.ground.get(cell).copied().unwrap_or(f32::NAN)
    }

    fn add_ground(&mut self, raster: Raster, triangles: impl Iterator<Item = Triangle>) {
        triangles.for_each(|triangle| rasterize(raster, triangle, |hit| self.raise(raster, hit)));
    }

    fn raise(&mut self, raster: Raster, hit: Hit) {
        let ground = &mut self.ground[raster.index(hit.cell)];
        *ground = ground.max(hit.high);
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

/// The same for a triangle before and after it is welded.
fn key_of(triangle: Triangle) -> u64 {
    let corners = triangle.map(|corner| (corner * (1.0 / WELD)).round().as_i64vec3().to_array());
    BuildHasherDefault::<DefaultHasher>::default().hash_one(corners)
}

/// A level's triangles whose boxes reach over any of `areas`, by their keys.
fn triangles_over(level: &Level, areas: &[Rect]) -> BTreeMap<u64, Triangle> {
    let mut found = BTreeMap::new();
    for area in areas {
        level.ground_part().triangles_in(area.upright(), &mut |triangle| {
            if box_of([triangle].into_iter()).rect().overlaps(*area) {
                found.insert(key_of(triangle), triangle);
            }
        });
    }
    found
}

fn normal([a, b, c]: Triangle) -> Vec3 {
    (b - a).cross(c - a)
}

/// 1 for a level triangle, and 0 for an upright one.
fn flatness(triangle: Triangle) -> f32 {
    normal(triangle).normalize_or_zero().y.abs()
}
