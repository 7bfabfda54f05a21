//! Levels: their ground, what blocks sight, and exact lines of sight.

mod blocker;
mod blockers;
mod breaches;
mod buckets;
mod columns;
mod floor;
mod format;
mod heightfield;
mod mesh;
mod regions;
mod triangulate;
mod voxelize;
mod walls;

pub use blocker::{Blocker, Placed, Shape};
pub(crate) use blockers::Blockers;
use breaches::Breaches;
pub use breaches::Cut;
use buckets::Buckets;
pub use columns::Columns;
pub use floor::Floor;
pub use heightfield::Heightfield;
pub(crate) use mesh::Tracer;
pub use mesh::{BvhNode, Mesh};
pub use walls::Walls;

use crate::{Error, Result, limits};
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use std::sync::{Arc, OnceLock};

/// A box along the axes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bounds {
    /// The least x, y and z.
    pub min: Vec3,
    /// The greatest x, y and z.
    pub max: Vec3,
}

impl Bounds {
    /// Its size along X and Z.
    pub fn extent(&self) -> Vec2 {
        (self.max - self.min).xz()
    }

    /// Whether the point (x, z) lies over it, edges included.
    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        Rect { min: self.min.xz(), max: self.max.xz() }.contains(point)
    }
}

/// A rectangle on the ground, along the axes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rect {
    /// The least x and z.
    pub min: Vec2,
    /// The greatest x and z.
    pub max: Vec2,
}

impl Rect {
    /// Whether `point` lies in it, edges included.
    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        (point.x >= self.min.x) & (point.x <= self.max.x) & (point.y >= self.min.y) & (point.y <= self.max.y)
    }

    /// Metres from `point` to its nearest part; 0 inside.
    pub fn distance(&self, point: Vec2) -> f32 {
        (self.min - point).max(point - self.max).max(Vec2::ZERO).length()
    }

    /// The square that holds a disc.
    pub(crate) fn around(center: Vec2, radius: f32) -> Self {
        Self { min: center - radius, max: center + radius }
    }

    /// With `margin` metres more on every side.
    pub(crate) fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The squares of a raster whose centres lie in it.
    fn covered(self, origin: Vec2, size: Vec2, count: UVec2) -> impl Iterator<Item = UVec2> {
        let first = ((self.min - origin) / size - 0.5).ceil().as_uvec2();
        let end = ((self.max - origin) / size + 0.5).as_uvec2().min(count);
        (first.y..end.y).flat_map(move |z| (first.x..end.x).map(move |x| UVec2::new(x, z)))
    }
}

/// What never changes about a level.
struct Geometry {
    terrain: Option<Heightfield>,
    walls: Option<Walls>,
    mesh: Option<Mesh>,
    floor: Floor,
    bounds: Bounds,
    tops: Arc<[f32]>,
    tracer: OnceLock<Tracer>,
    columns: OnceLock<Columns>,
}

/// Ground to stand on and geometry that blocks sight. Clones share it.
#[derive(Clone)]
pub struct Level {
    geometry: Arc<Geometry>,
    breaches: Arc<Breaches>,
    /// World Y of each wall tile's top after the breaches; minus infinity where it is open.
    tops: Arc<[f32]>,
    /// The columns after the breaches, if there are any.
    edited: Arc<OnceLock<Columns>>,
}

impl std::fmt::Debug for Level {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Level").field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}

impl Level {
    /// Terrain alone.
    pub fn from_heightfield(terrain: Heightfield) -> Result<Self> {
        Ok(Self::new(terrain.measure()?, Some(terrain), None, None, Floor::default()))
    }

    /// Walls on flat ground.
    pub fn from_walls(walls: Walls) -> Result<Self> {
        Ok(Self::new(walls.measure()?, None, Some(walls), None, Floor::default()))
    }

    /// Walls that stand on terrain. Their tiles should cover it.
    pub fn from_terrain(terrain: Heightfield, walls: Walls) -> Result<Self> {
        walls.measure()?;
        Ok(Self::new(terrain.measure()?, Some(terrain), Some(walls), None, Floor::default()))
    }

    /// Triangles, whose ground is picked by `floor`.
    pub fn from_mesh(mesh: Mesh, floor: Floor) -> Result<Self> {
        if floor.below.is_some_and(f32::is_nan) || !floor.headroom.is_finite() {
            return Err(Error::option("floorBelow", "expected a height"));
        }
        Ok(Self::new(mesh.measure()?, None, None, Some(mesh), floor))
    }

    fn new(
        mut bounds: Bounds,
        terrain: Option<Heightfield>,
        walls: Option<Walls>,
        mesh: Option<Mesh>,
        floor: Floor,
    ) -> Self {
        let tops: Arc<[f32]> =
            walls.as_ref().map(|walls| walls.tops(terrain.as_ref())).unwrap_or_default().into();
        bounds.max.y = tops.iter().copied().fold(bounds.max.y, f32::max);
        let (tracer, columns) = Default::default();
        Self::intact(Arc::new(Geometry { terrain, walls, mesh, floor, bounds, tops, tracer, columns }))
    }

    fn intact(geometry: Arc<Geometry>) -> Self {
        let (breaches, edited) = Default::default();
        Self { tops: geometry.tops.clone(), geometry, breaches, edited }
    }

    /// The level with the walls in `breaches` destroyed, and all others standing. A grid loses
    /// the wall tiles whose centres they cover, and a mesh all that they hold above the ground
    /// around them. Terrain stays.
    pub fn with_breaches(&self, breaches: &[Rect]) -> Self {
        let mut level = Self::intact(self.geometry.clone());
        breaches.iter().for_each(|&area| level.add_breach(area));
        level
    }

    /// Destroys the walls in one more area.
    pub(crate) fn add_breach(&mut self, area: Rect) {
        let cut = Cut::new(area, &Self::intact(self.geometry.clone()));
        Arc::make_mut(&mut self.breaches).push(cut);
        if let Some(walls) = &self.geometry.walls {
            let tops = Arc::make_mut(&mut self.tops);
            walls.within(area).for_each(|tile| tops[tile] = f32::NEG_INFINITY);
        }
        self.edited = Arc::default();
    }

    /// Whether a wall is destroyed within `reach` metres of `point`.
    pub(crate) fn is_breached_near(&self, point: Vec2, reach: f32) -> bool {
        self.breaches.any_near(point, reach)
    }

    /// Where walls are destroyed.
    pub fn breaches(&self) -> &[Rect] {
        self.breaches.areas()
    }

    /// Whether `other` is a clone of this level, with the same walls destroyed.
    pub fn is_same(&self, other: &Self) -> bool {
        self.has_geometry_of(other)
            && (Arc::ptr_eq(&self.breaches, &other.breaches) || self.breaches() == other.breaches())
    }

    /// Whether `other` is a clone of this level, whatever walls either has had destroyed.
    #[doc(hidden)]
    pub fn has_geometry_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.geometry, &other.geometry)
    }

    /// The box that holds it.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.geometry.bounds
    }

    /// Its terrain, if it has any.
    pub fn heightfield(&self) -> Option<&Heightfield> {
        self.geometry.terrain.as_ref()
    }

    /// Its grid of walls as it was made, if it has one.
    pub fn walls(&self) -> Option<&Walls> {
        self.geometry.walls.as_ref()
    }

    /// Its triangles as they were made, if it is a mesh.
    pub fn mesh(&self) -> Option<&Mesh> {
        self.geometry.mesh.as_ref()
    }

    /// The rule that picks a mesh's ground.
    pub fn floor(&self) -> Floor {
        self.geometry.floor
    }

    /// World Y of the top of a grid's wall tile; `None` if it is open, destroyed or outside.
    pub fn wall_top(&self, column: u32, row: u32) -> Option<f32> {
        let walls = self.walls().filter(|walls| column < walls.width && row < walls.depth)?;
        Some(self.tops[walls.index(UVec2::new(column, row))]).filter(|top| top.is_finite())
    }

    /// World Y of the wall tile's top at `point`, if there is one.
    #[inline]
    pub(crate) fn wall_at(&self, point: Vec2) -> Option<f32> {
        Some(self.tops[self.walls()?.index_at(point)?]).filter(|top| top.is_finite())
    }

    /// World Y of the ground at (x, z); `None` outside, over a hole and in a wall tile.
    #[inline]
    pub fn ground(&self, point: Vec2) -> Option<f32> {
        if !self.bounds().contains(point) || self.wall_at(point).is_some() {
            return None;
        }
        match (self.heightfield(), self.walls()) {
            (Some(field), _) => Some(field.height(point)).filter(|y| !y.is_nan()),
            (None, Some(walls)) => Some(walls.origin.y),
            (None, None) => {
                self.floor().ground(&mut self.surfaces(point)).or_else(|| self.breaches.floor_at(point))
            }
        }
    }

    /// Roughly the same, far sooner, and under wall tiles too; NaN over a hole.
    #[inline]
    pub(crate) fn rough_ground(&self, point: Vec2) -> f32 {
        match (self.heightfield(), self.walls()) {
            (Some(field), _) => field.height(point),
            (None, Some(walls)) => walls.origin.y,
            (None, None) => self.columns().ground[self.columns().index_at(point)],
        }
    }

    /// World Y of the ground or the top of the wall tile at (x, z).
    pub fn surface(&self, point: Vec2) -> Option<f32> {
        self.wall_at(point).or_else(|| self.ground(point))
    }

    /// Every height at (x, z) that could be stood on, lowest first. Only a mesh has several.
    pub fn floors(&self, point: Vec2) -> Vec<f32> {
        match self.mesh() {
            Some(_) if point.is_finite() => self.floor().storeys(&mut self.surfaces(point)).collect(),
            _ => self.ground(point).into_iter().collect(),
        }
    }

    fn surfaces(&self, point: Vec2) -> Vec<(f32, bool)> {
        let mut surfaces = Vec::new();
        self.triangles_over(point, point, |triangle| surfaces.extend(mesh::pierce(point, triangle)));
        surfaces.retain(|&(y, _)| self.stands(Vec3::new(point.x, y, point.y)));
        surfaces
    }

    /// Whether a point of a mesh is outside every breach.
    fn stands(&self, point: Vec3) -> bool {
        !self.breaches.cut_away(point)
    }

    /// Whether nothing of the level lies between two points. Their order does not matter.
    pub fn clear(&self, from: Vec3, to: Vec3) -> bool {
        let (from, to) = in_order(from, to);
        from.is_finite()
            && to.is_finite()
            && self.clear_of_walls(from, to)
            && self.heightfield().is_none_or(|field| field.hit(from, to).is_none())
            && self.tracer().is_none_or(|tracer| !tracer.blocks(from, to, |point| self.stands(point)))
    }

    /// As [`clear`](Self::clear), but a surface that either point touches is in the way too.
    pub(crate) fn clear_through(&self, from: Vec3, to: Vec3) -> bool {
        /// Metres: more than the length by which a ray stops short.
        const OVERSHOOT: f32 = 0.002;
        let beyond = (to - from).normalize_or_zero() * OVERSHOOT;
        self.clear(from - beyond, to + beyond)
    }

    /// Whether no wall tile lies between two points.
    #[inline]
    pub(crate) fn clear_of_walls(&self, from: Vec3, to: Vec3) -> bool {
        let (from, to) = in_order(from, to);
        self.walls().is_none_or(|walls| walls.hit(&self.tops, self.columns(), from, to).is_none())
    }

    /// Metres along the unit vector `direction` to the first surface, if one is within `max`.
    pub fn raycast(&self, origin: Vec3, direction: Vec3, max: f32) -> Option<f32> {
        let Bounds { min, max: far } = self.bounds();
        let max = max.min(origin.distance(min) + min.distance(far) + 1.0);
        let (along, to) = (direction * max, origin + direction * max);
        if !to.is_finite() {
            return None;
        }
        let flat =
            self.walls().filter(|_| self.heightfield().is_none()).map(|_| (min.y - origin.y) / along.y);
        let hits = [
            self.heightfield().and_then(|field| field.hit(origin, to)),
            self.walls().and_then(|walls| walls.hit(&self.tops, self.columns(), origin, to)),
            flat.filter(|t| (0.0..=1.0).contains(t) && self.bounds().contains((origin + along * *t).xz())),
            self.tracer().and_then(|tracer| Some(tracer.nearest(origin, along, |at| self.stands(at))?.0)),
        ];
        hits.into_iter().flatten().reduce(f32::min).map(|fraction| fraction * max)
    }

    fn tracer(&self) -> Option<&Tracer> {
        self.mesh().map(|mesh| self.geometry.tracer.get_or_init(|| Tracer::new(mesh)))
    }

    /// Visits every triangle of a mesh that may lie over the rectangle from `min` to `max`.
    fn triangles_over(&self, min: Vec2, max: Vec2, visit: impl FnMut([Vec3; 3])) {
        if let Some(tracer) = self.tracer() {
            tracer.over(min, max, visit);
        }
    }

    /// The occluder model, made on first use.
    #[doc(hidden)]
    #[inline]
    pub fn columns(&self) -> &Columns {
        let intact = self.geometry.columns.get_or_init(|| Columns::new(&Self::intact(self.geometry.clone())));
        if self.breaches().is_empty() { intact } else { self.edited.get_or_init(|| intact.edited(self)) }
    }

    /// The breaches, with the heights at which they cut a mesh.
    #[doc(hidden)]
    pub fn cuts(&self) -> &[Cut] {
        self.breaches.cuts()
    }

    /// A mesh's BVH and its triangles in leaf order; empty for other levels.
    #[doc(hidden)]
    pub fn bvh(&self) -> (Vec<BvhNode>, Vec<[Vec3; 3]>) {
        self.tracer().map(Tracer::flatten).unwrap_or_default()
    }
}

/// Two points in a fixed order, so that rounding cannot make sight one-way.
#[inline]
pub(crate) fn in_order(a: Vec3, b: Vec3) -> (Vec3, Vec3) {
    if (a.x, a.z, a.y) <= (b.x, b.z, b.y) { (a, b) } else { (b, a) }
}

fn check_raster(what: &str, size: UVec2, least: u32, most: u64, values: usize, spacing: Vec2) -> Result<()> {
    let (width, depth) = size.into();
    limits::check(&format!("on one side of a {what}"), size.max_element().into(), most)?;
    if size.min_element() < least {
        return Err(Error::invalid(format!(
            "a {what} of {width} × {depth} is too small: it needs {least} × {least}"
        )));
    }
    if values as u64 != u64::from(width) * u64::from(depth) {
        return Err(Error::invalid(format!("a {what} of {width} × {depth} was given {values} heights")));
    }
    if !spacing.is_finite() || spacing.min_element() < 1e-4 {
        return Err(Error::invalid(format!(
            "the {what}'s spacing is {spacing} m: expected 0.0001 m or more"
        )));
    }
    Ok(())
}

fn check_extent(bounds: Bounds) -> Result<Bounds> {
    let (Bounds { min, max }, limit) = (bounds, limits::COORDINATE);
    if min.abs().cmple(Vec3::splat(limit)).all() && max.abs().cmple(Vec3::splat(limit)).all() {
        return Ok(bounds);
    }
    Err(Error::TooLarge(format!(
        "the level reaches from {min} to {max}, over the limit of {limit} m from the origin"
    )))
}
