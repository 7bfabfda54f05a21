//! Levels: their ground, what blocks sight, and exact lines of sight.
//!
//! A level is a list of parts: ground, and what stands on it.

mod blocker;
mod bounds;
mod breaches;
mod buckets;
mod columns;
mod light;
mod line;
mod mesh;
mod object;
mod objects;
mod paged;
mod part;
mod parts;
mod patch;
mod polygon;
mod position;
mod prisms;
mod raster;
mod rays;
pub(crate) mod records;
mod regions;
mod shadow;
pub(crate) mod slices;
mod storeys;
pub(crate) mod sweep;
mod tracer;
mod triangulation;
#[cfg(feature = "gpu")]
pub(crate) mod upload;
mod voxels;
mod zone;

pub use blocker::{Blocker, Placed, Shape};
pub use bounds::{Bounds, Rect};
pub use breaches::Cut;
pub(crate) use buckets::Buckets;
pub(crate) use columns::Columns;
pub use light::Light;
pub use line::{Line, LineKind};
pub use mesh::Mesh;
pub use object::Object;
pub use part::Description;
pub(crate) use part::{Face, Part, Properties, Sheet};
pub(crate) use parts::{Blockers, Difference, PackedList};
pub use parts::{Floor, Heightfield, Scene, Walls};
pub use patch::TerrainPatch;
pub(crate) use polygon::{Polygon, nearest_on};
pub(crate) use position::Position;
pub(crate) use raster::{Raster, Squares};
pub(crate) use shadow::{SECTORS, Shadow};
pub(crate) use storeys::{Layer, Storeys};
pub(crate) use sweep::HEIGHT_BATCH;
pub(crate) use tracer::Tracer;
pub use zone::{Zone, ZoneKind};

use crate::{Result, persistent::new_stamp};
use breaches::Breaches;
use columns::LazyColumns;
use glam::{UVec2, Vec2, Vec3};
use objects::Objects;
use parts::{Grid, Plane, Terrain, Triangles};
use std::any::Any;
use std::sync::{Arc, OnceLock};
use storeys::AllFloors;
use triangulation::Triangulation;

/// The ground first.
type Parts = Arc<[Arc<dyn Part>]>;

/// A level as its edits have left it, before any breach.
#[derive(Clone)]
struct Intact {
    /// The same in every version of one level.
    origin: u64,
    parts: Parts,
    properties: Properties,
    bounds: Bounds,
    columns: Arc<LazyColumns>,
    all_floors: Option<Arc<AllFloors>>,
    lights: Arc<[Light]>,
    zones: Arc<[Zone]>,
}

impl Intact {
    /// The first part is the ground, which sets the level's extent.
    fn new(parts: Parts) -> Self {
        let mut bounds = parts[0].bounds();
        bounds.max.y = parts.iter().map(|part| part.bounds().max.y).fold(bounds.max.y, f32::max);
        let properties = parts.iter().map(|part| part.properties()).fold(Properties::NONE, Properties::with);
        let (columns, lights, zones) = Default::default();
        Self { origin: new_stamp(), parts, properties, bounds, columns, all_floors: None, lights, zones }
    }

    /// Its next version.
    fn with_parts(&self, parts: Parts) -> Self {
        Self {
            origin: self.origin,
            columns: self.columns.clone(),
            all_floors: self.all_floors.clone(),
            lights: self.lights.clone(),
            zones: self.zones.clone(),
            ..Self::new(parts)
        }
    }
}

/// Ground to stand on and geometry that blocks sight. Clones share it.
#[derive(Clone)]
pub struct Level {
    intact: Arc<Intact>,
    breaches: Arc<Breaches>,
    /// The parts after the breaches, and the columns if those differ.
    parts: Parts,
    columns: Arc<OnceLock<Columns>>,
}

impl std::fmt::Debug for Level {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Level").field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}

impl Level {
    /// Terrain alone.
    pub fn from_heightfield(terrain: Heightfield) -> Result<Self> {
        Ok(Self::new([Arc::new(Terrain::new(terrain)?)]))
    }

    /// Walls on flat ground.
    pub fn from_walls(walls: Walls) -> Result<Self> {
        let ground = Plane::under(walls.measure()?);
        let grid = Grid::new(walls, &ground)?;
        Ok(Self::new([Arc::new(ground), Arc::new(grid)]))
    }

    /// Walls that stand on terrain. Their squares should cover it.
    pub fn from_terrain(terrain: Heightfield, walls: Walls) -> Result<Self> {
        let ground = Terrain::new(terrain)?;
        let grid = Grid::new(walls, &ground)?;
        Ok(Self::new([Arc::new(ground), Arc::new(grid)]))
    }

    /// Triangles, whose ground is picked by `floor`.
    pub fn from_mesh(mesh: Mesh, floor: Floor) -> Result<Self> {
        Ok(Self::new([Arc::new(Triangles::new(mesh, floor)?)]).with_floors(floor))
    }

    /// The first part is the ground.
    pub(crate) fn new<const N: usize>(parts: [Arc<dyn Part>; N]) -> Self {
        Self::of_parts(parts.into())
    }

    fn of_parts(parts: Parts) -> Self {
        Self::unbreached(Arc::new(Intact::new(parts)))
    }

    fn unbreached(intact: Arc<Intact>) -> Self {
        let (breaches, columns) = Default::default();
        Self { parts: intact.parts.clone(), intact, breaches, columns }
    }

    /// The box that holds it.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.intact.bounds
    }

    /// The ground, and then what stands on it.
    #[inline]
    pub(crate) fn parts(&self) -> &[Arc<dyn Part>] {
        &self.parts
    }

    #[inline]
    pub(crate) fn ground_part(&self) -> &Arc<dyn Part> {
        &self.parts[0]
    }

    #[inline]
    pub(crate) fn properties(&self) -> &Properties {
        &self.intact.properties
    }

    // What it was made from, for hosts that draw it.

    fn part<T: Part>(&self) -> Option<&T> {
        self.parts.iter().find_map(|part| (&**part as &dyn Any).downcast_ref())
    }

    /// Its terrain as it is now, if it has any.
    pub fn heightfield(&self) -> Option<&Heightfield> {
        self.part::<Terrain>().map(Terrain::field)
    }

    /// Its grid of walls as it was made, if it has one.
    pub fn walls(&self) -> Option<&Walls> {
        self.part::<Grid>().map(|grid| &*grid.walls)
    }

    /// World Y of the top of a grid's wall; `None` if that square is open, destroyed or outside.
    pub fn wall_top(&self, column: u32, row: u32) -> Option<f32> {
        self.part::<Grid>()?.top_of(UVec2::new(column, row))
    }

    /// Its triangles before any breach, if they are its ground. Objects on terrain or a grid are not.
    pub fn mesh(&self) -> Option<&Mesh> {
        self.part().map(Triangles::mesh)
    }

    /// The rule that picks a mesh's ground, and the floors above it.
    pub fn floor(&self) -> Floor {
        let of_all = self.intact.all_floors.as_ref().map(|all| all.rule);
        of_all.or(self.part().map(Triangles::floor)).unwrap_or_default()
    }

    /// The brush and forest that it came with. A [`Game`](crate::rules::Game) starts with them.
    pub fn zones(&self) -> &[Zone] {
        &self.intact.zones
    }

    /// The lights that it came with. A [`Game`](crate::rules::Game) starts with them.
    pub fn lights(&self) -> &[Light] {
        &self.intact.lights
    }

    /// Its objects as they are now, in the order in which they were added.
    pub fn objects(&self) -> Vec<&Object> {
        self.object_sets().flat_map(Objects::all).map(|it| &it.object).collect()
    }

    /// Those that have this name, or are part of a node of their file that has.
    pub fn objects_named(&self, name: &str) -> Vec<&Object> {
        let sets = self.object_sets().filter(|_| !name.is_empty());
        sets.flat_map(|objects| objects.named(name)).map(|it| &it.object).collect()
    }

    /// Those whose boxes reach over `area`, in no order.
    #[doc(hidden)]
    pub fn objects_over(&self, area: Rect) -> Vec<&Object> {
        let mut found = Vec::new();
        self.object_sets().for_each(|objects| objects.over(area, |it| found.push(&it.object)));
        found
    }

    fn object_sets(&self) -> impl Iterator<Item = &Objects> {
        self.parts.iter().filter_map(|part| part.objects())
    }

    /// What it is made of, ground first.
    #[doc(hidden)]
    pub fn describe(&self) -> Vec<Description> {
        self.parts.iter().filter_map(|part| part.describe()).collect()
    }

    /// The level's surfaces as triangles: two for each quad of terrain and each face of a wall.
    pub fn to_mesh(&self) -> Mesh {
        self.triangulate(Rect { min: Vec2::MIN, max: Vec2::MAX }, None)
    }

    /// Its surfaces over `area`, thinned towards `budget` triangles if that is given.
    pub(crate) fn triangulate(&self, area: Rect, budget: Option<usize>) -> Mesh {
        let mut out = Triangulation::new(area, budget);
        self.parts.iter().for_each(|part| part.triangulate(&mut out));
        Mesh { positions: out.positions, triangles: out.triangles }
    }

    // Breaches

    /// The level with the walls in `breaches` destroyed, and all others standing. A grid loses
    /// the walls whose centres they cover, lines all that they hold, and a mesh or an object all that they hold above
    /// the ground around them. Terrain stays.
    pub fn with_breaches(&self, breaches: &[Rect]) -> Self {
        let mut level = Self::unbreached(self.intact.clone());
        breaches.iter().for_each(|&area| level.add_breach(area));
        level
    }

    /// Destroys the walls in one more area.
    pub(crate) fn add_breach(&mut self, area: Rect) {
        let intact = Self::unbreached(self.intact.clone());
        self.add_cut(Cut::new(area, |point| intact.ground(point), self.bounds().min.y));
    }

    /// The same, at heights that were found before.
    pub(crate) fn add_cut(&mut self, cut: Cut) {
        Arc::make_mut(&mut self.breaches).push(cut);
        for part in Arc::make_mut(&mut self.parts).iter_mut().filter(|part| part.properties().is_breachable) {
            dyn_clone::arc_make_mut(part).breach(cut);
        }
        self.columns = Arc::default();
    }

    /// Whether a wall that a map holds may be destroyed within `reach` metres of `point`.
    pub(crate) fn is_breached_near(&self, point: Vec2, reach: f32) -> bool {
        let is_mapped_wall = |it: Properties| it.is_breachable && it.is_mapped();
        self.breaches.any_near(point, reach)
            && self.parts.iter().any(|part| is_mapped_wall(part.properties()))
    }

    /// Where walls are destroyed.
    pub fn breaches(&self) -> &[Rect] {
        self.breaches.areas()
    }

    /// Whether `other` is a clone of this level, with the same edits and the same walls destroyed.
    pub fn is_same(&self, other: &Self) -> bool {
        self.has_edits_of(other)
            && (Arc::ptr_eq(&self.breaches, &other.breaches) || self.breaches() == other.breaches())
    }

    /// Whether `other` is a clone of this level, whatever edits and breaches either has had.
    #[doc(hidden)]
    pub fn has_geometry_of(&self, other: &Self) -> bool {
        self.intact.origin == other.intact.origin
    }

    /// Whether `other` is a clone of this level with the same edits, whatever breaches either has had.
    #[doc(hidden)]
    pub fn has_edits_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.intact, &other.intact)
    }

    /// Areas that hold all in which edits have made it differ from `other`, which must
    /// [have its geometry](Self::has_geometry_of). Finding them costs what they hold.
    #[doc(hidden)]
    pub fn edits_since(&self, other: &Self) -> Vec<Rect> {
        let mut areas = self.geometry_edits_since(other);
        if !Arc::ptr_eq(&self.intact.columns, &other.intact.columns) {
            areas.extend(self.intact_columns().renumbered_since(other.intact_columns()));
        }
        areas
    }

    /// The same, without the regions that they have joined or divided.
    pub(crate) fn geometry_edits_since(&self, other: &Self) -> Vec<Rect> {
        self.edits_to_parts(other, |_| true)
    }

    /// The same, of what a map holds.
    pub(crate) fn mapped_edits_since(&self, other: &Self) -> Vec<Rect> {
        if !self.intact.parts[0].bakes_on_the_scale_of(&*other.intact.parts[0]) {
            return vec![self.bounds().rect()];
        }
        self.edits_to_parts(other, |part| part.is_mapped())
    }

    fn edits_to_parts(&self, other: &Self, counts: impl Fn(Properties) -> bool) -> Vec<Rect> {
        let of_its_kind = |level: &Self, part: &dyn Any| {
            level.intact.parts.iter().find(|it| (&***it as &dyn Any).type_id() == part.type_id()).cloned()
        };
        let mut areas = Vec::new();
        for part in self.intact.parts.iter().filter(|part| counts(part.properties())) {
            part.changes_since(of_its_kind(other, &**part).as_deref(), &mut areas);
        }
        // An edit can add a part.
        let added = other.intact.parts.iter().filter(|&part| of_its_kind(self, &**part).is_none());
        added.filter(|part| counts(part.properties())).for_each(|part| part.changes_since(None, &mut areas));
        areas
    }

    /// The level that a map is baked from: with no breaches, and without the parts that no map holds.
    pub(crate) fn as_mapped(&self) -> Self {
        let parts = self.intact.parts.iter().filter(|part| part.properties().is_mapped());
        Self::unbreached(Arc::new(Intact {
            all_floors: None,
            ..self.intact.with_parts(parts.cloned().collect())
        }))
    }

    /// The breaches, with the heights at which they cut a mesh.
    #[doc(hidden)]
    pub fn cuts(&self) -> &[Cut] {
        self.breaches.cuts()
    }

    // Ground

    /// World Y of the top of the wall that covers the ground at `point`, if there is one. An upper floor passes over it.
    #[inline]
    pub(crate) fn wall_at(&self, point: Vec2) -> Option<f32> {
        self.parts[1..].iter().find_map(|part| part.wall_at(point)).filter(|_| !self.properties().is_upper)
    }

    /// World Y of the ground at (x, z); `None` outside, over a hole, and in a grid's wall or a solid shape.
    #[inline]
    pub fn ground(&self, point: Vec2) -> Option<f32> {
        if !self.bounds().contains(point) || self.wall_at(point).is_some() {
            return None;
        }
        self.ground_part().ground(point)
    }

    /// Roughly the same, far sooner, and under walls too; NaN over a hole.
    #[inline]
    pub(crate) fn rough_ground(&self, point: Vec2) -> f32 {
        self.ground_part().rough_ground(point)
    }

    /// World Y of the ground under walls too, and on an upper layer of that beneath it; NaN over a hole.
    #[inline]
    pub(crate) fn lowest_ground(&self, point: Vec2) -> f32 {
        let ground = &self.parts[usize::from(self.properties().is_upper)];
        if self.properties().is_stepped {
            ground.ground(point).unwrap_or(f32::NAN)
        } else {
            ground.rough_ground(point)
        }
    }

    /// World Y of the ground or the top of a grid's wall at (x, z).
    pub fn surface(&self, point: Vec2) -> Option<f32> {
        self.wall_at(point).or_else(|| self.ground(point))
    }

    /// Where the feet of something at `position` are; `None` outside, and where it needs ground and has none.
    #[inline]
    pub(crate) fn feet(&self, position: Position) -> Option<Vec3> {
        let Position { xz, elevation } = position;
        let y = match elevation {
            Some(elevation) => (self.bounds().contains(xz) && elevation.is_finite()).then_some(elevation),
            None => self.ground(xz),
        };
        y.map(|y| Vec3::new(xz.x, y, xz.y))
    }

    /// Whether `position` is on the ground, which is all that a map knows about.
    #[inline]
    pub(crate) fn is_on_ground(&self, position: Position) -> bool {
        /// Metres: a game's own ground differs a little from ours.
        const TOLERANCE: f32 = 0.05;
        let is_near = |y: f32| self.ground(position.xz).is_some_and(|ground| (ground - y).abs() <= TOLERANCE);
        position.elevation.is_none_or(is_near)
    }

    /// Whether `point` is on a wall's rim: in the wall, with ground `offset` or half as far away along
    /// an axis or a diagonal. The obstacle offset lights that much of a wall.
    pub(crate) fn is_on_rim(&self, point: Vec2, offset: f32) -> bool {
        let diagonal = std::f32::consts::FRAC_1_SQRT_2;
        let ways = [Vec2::X, Vec2::Y, Vec2::splat(diagonal), Vec2::new(diagonal, -diagonal)];
        let near = |share: f32| ways.iter().any(|&way| self.ground(point + way * share * offset).is_some());
        offset > 0.0 && self.wall_at(point).is_some() && [1.0, -1.0, 0.5, -0.5].into_iter().any(near)
    }

    // Regions

    /// Where its columns lie: as the last part that has a raster would have them, or else one for all of it.
    pub(crate) fn raster(&self) -> Raster {
        let whole =
            Raster { origin: self.bounds().rect().min, size: self.bounds().extent(), count: UVec2::ONE };
        self.parts.iter().rev().find_map(|part| part.raster()).unwrap_or(whole)
    }

    /// Its regions, found on first use.
    #[inline]
    pub(crate) fn columns(&self) -> &Columns {
        let intact = self.intact_columns();
        if self.breaches().is_empty() || !self.properties().is_breachable {
            return intact;
        }
        self.columns.get_or_init(|| intact.breached(self.breaches()))
    }

    #[inline]
    fn intact_columns(&self) -> &Columns {
        let Intact { columns, parts, .. } = &*self.intact;
        columns.get(|| self.raster(), |barriers| parts.iter().for_each(|part| part.mark_barriers(barriers)))
    }

    /// Takes in that an edit has changed the barriers in `areas`, where the columns were `before`.
    fn renew_columns(&mut self, before: Columns, areas: Vec<Rect>) {
        let columns = Arc::new(LazyColumns::after_edit(before, areas));
        (Arc::make_mut(&mut self.intact).columns, self.columns) = (columns, Arc::default());
    }
}
