//! A mesh: triangles that block sight from both sides, and can be a level's ground.

mod bake;
mod floor;
mod lattice;
mod solids;
#[cfg(feature = "gpu")]
mod upload;

pub use floor::Floor;

use crate::level::bounds::{Bounds, Rect};
use crate::level::breaches::{Breaches, Cut};
use crate::level::columns::Barriers;
use crate::level::mesh::Mesh;
use crate::level::object::Object;
use crate::level::objects::Objects;
use crate::level::part::{Description, Part, Properties};
use crate::level::raster::Raster;
use crate::level::sweep::{BakeSweep, HeightBounds, SweepPlan};
use crate::level::tracer::{self, Tracer};
use crate::level::triangulation::Triangulation;
#[cfg(feature = "gpu")]
use crate::level::upload::{Texture, Upload};
use crate::level::voxels::TriangleVisitor;
use crate::{Error, Result, limits};
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use solids::Solids;
use std::any::Any;
use std::sync::{Arc, OnceLock};

/// Columns are this many metres wide, or finer so that a small mesh has `FEWEST_ACROSS` on its longer side.
const COLUMN_SIZE: f32 = 0.125;
const FEWEST_ACROSS: f32 = 256.0;
/// They are coarser where there would be more than this many on the longer side, or in all.
const MOST_ACROSS: f32 = 4096.0;
const MOST_COLUMNS: f32 = 2.0e6;
/// Steps in a map's range, at least. A wall's shadow starts sharply, however wide the cells are.
const FEWEST_STEPS: f32 = 100.0;

/// What no breach changes. The tree and the columns are made when they are first needed.
struct Intact {
    mesh: Mesh,
    /// What the mesh was put together from, unless it was given whole.
    objects: Option<Objects>,
    floor: Floor,
    bounds: Bounds,
    tracer: OnceLock<Tracer>,
    solids: OnceLock<Solids>,
}

#[derive(Clone)]
pub(in crate::level) struct Triangles {
    intact: Arc<Intact>,
    breaches: Breaches,
    /// The columns after the breaches, if there are any.
    breached: Arc<OnceLock<Solids>>,
}

impl Triangles {
    pub fn new(mesh: Mesh, floor: Floor) -> Result<Self> {
        Self::over(mesh.measure()?, mesh, None, floor)
    }

    /// The triangles of all `objects`. They are a level's ground over `area`, or wherever they reach.
    pub fn of_objects(objects: &[Object], floor: Floor, area: Option<Rect>) -> Result<Self> {
        let triangles = objects.iter().map(|object| object.model().triangles.len() as u64).sum();
        limits::check("triangles", triangles, limits::TRIANGLES)?;
        let mut mesh = Mesh { positions: Vec::new(), triangles: Vec::new() };
        objects.iter().for_each(|object| object.append_to(&mut mesh.positions, &mut mesh.triangles));
        let Bounds { min, max } = mesh.measure()?;
        let area = area.unwrap_or(Bounds { min, max }.rect());
        let bounds = Bounds { min: area.min.extend(min.y).xzy(), max: area.max.extend(max.y).xzy() };
        Self::over(bounds, mesh, Some(Objects::new(area).replaced(&[], objects)?), floor)
    }

    /// Itself over the same area and with no breaches, after some objects have gone and others have come.
    pub fn replaced(&self, gone: &[Object], new: &[Object]) -> Result<Self> {
        let area = self.bounds().rect();
        let before = match &self.intact.objects {
            Some(objects) => objects.clone(),
            None => Objects::new(area).replaced(&[], &[Object::new("", self.mesh().clone())?])?,
        };
        let after: Vec<_> = before.replaced(gone, new)?.all().iter().map(|it| it.object.clone()).collect();
        if after.is_empty() {
            return Err(Error::invalid("that would remove all of the level, and leave no ground"));
        }
        Self::of_objects(&after, self.floor(), Some(area))
    }

    pub fn with_breaches_of(&self, other: &Self) -> Self {
        Self { intact: self.intact.clone(), breaches: other.breaches.clone(), breached: Arc::default() }
    }

    /// Whether a bake rounds heights as it does for `other`, so that tiles far from what differs stay the same.
    pub fn bakes_on_the_scale_of(&self, other: &Self) -> bool {
        let [one, other] = [self, other].map(|part| part.ground_bounds(part.bounds().rect()));
        (one.low, one.high) == (other.low, other.high)
    }

    fn over(bounds: Bounds, mesh: Mesh, objects: Option<Objects>, floor: Floor) -> Result<Self> {
        if floor.below.is_some_and(f32::is_nan) || !floor.headroom.is_finite() {
            return Err(Error::option("floorBelow", "expected a height"));
        }
        let (tracer, solids, breaches, breached) = Default::default();
        let intact = Intact { bounds, mesh, objects, floor, tracer, solids };
        Ok(Self { intact: intact.into(), breaches, breached })
    }

    pub fn mesh(&self) -> &Mesh {
        &self.intact.mesh
    }

    pub fn floor(&self) -> Floor {
        self.intact.floor
    }

    fn tracer(&self) -> &Tracer {
        self.intact.tracer.get_or_init(|| Tracer::new(self.mesh()))
    }

    fn columns(&self) -> Raster {
        let (origin, extent) = (self.intact.bounds.min.xz(), self.intact.bounds.extent());
        let fine = (extent.max_element() / FEWEST_ACROSS).clamp(1e-3, COLUMN_SIZE);
        let size = fine
            .max((extent.element_product() / MOST_COLUMNS).sqrt())
            .max(extent.max_element() / MOST_ACROSS);
        Raster { origin, size: Vec2::splat(size), count: (extent / size).ceil().as_uvec2().max(UVec2::ONE) }
    }

    #[inline]
    fn solids(&self) -> &Solids {
        let intact =
            self.intact.solids.get_or_init(|| Solids::new(self.tracer(), self.floor(), self.columns()));
        match self.breaches.cuts() {
            [] => intact,
            cuts => self.breached.get_or_init(|| intact.breached(cuts, |point| self.ground(point))),
        }
    }

    /// Where the upright line through `point` meets what still stands, and whether that faces up.
    fn surfaces(&self, point: Vec2) -> Vec<(f32, bool)> {
        let mut surfaces = Vec::new();
        self.tracer().over(point, point, |triangle| surfaces.extend(tracer::pierce(point, triangle)));
        surfaces.retain(|&(y, _)| self.stands(Vec3::new(point.x, y, point.y)));
        surfaces
    }

    fn stands(&self, point: Vec3) -> bool {
        !self.breaches.cut_away(point)
    }
}

impl Part for Triangles {
    fn properties(&self) -> Properties {
        let triangles = self.mesh().triangles.len() as u64;
        Properties { thinnest: 0.0, is_stepped: true, is_breachable: true, triangles, ..Properties::NONE }
    }

    fn bounds(&self) -> Bounds {
        self.intact.bounds
    }

    fn describe(&self) -> Option<Description> {
        let count = self.mesh().triangles.len();
        Some(Description {
            name: "Mesh",
            size: format!("{count} triangles"),
            figures: vec![("triangles", count.into())],
        })
    }

    fn ground(&self, point: Vec2) -> Option<f32> {
        self.floor().ground(&mut self.surfaces(point)).or_else(|| self.breaches.floor_at(point))
    }

    fn rough_ground(&self, point: Vec2) -> f32 {
        let solids = self.solids();
        solids.ground[solids.raster.index_at(point)]
    }

    fn ground_bounds(&self, area: Rect) -> HeightBounds {
        let Solids { raster, ground, .. } = self.solids();
        HeightBounds::of(area, raster.under(area).iter().map(|column| ground[raster.index(column)]), f32::MAX)
    }

    fn floors(&self, point: Vec2) -> Option<Vec<f32>> {
        point.is_finite().then(|| self.floor().storeys(&mut self.surfaces(point)).collect())
    }

    fn hit(&self, from: Vec3, to: Vec3) -> Option<f32> {
        self.tracer().nearest(from, to - from, |point| self.stands(point)).map(|(fraction, _)| fraction)
    }

    fn blocks(&self, from: Vec3, to: Vec3) -> bool {
        self.tracer().blocks(from, to, |point| self.stands(point))
    }

    /// Breaches are not taken out.
    fn triangulate(&self, out: &mut Triangulation) {
        let (Mesh { positions, triangles }, area, first) =
            (self.mesh(), out.area, out.positions.len() as u32);
        let is_over_area = |triangle: &&[u32; 3]| {
            let [a, b, c] = triangle.map(|index| positions[index as usize].xz());
            area.overlaps(Rect { min: a.min(b).min(c), max: a.max(b).max(c) })
        };
        out.positions.extend(positions);
        out.triangles
            .extend(triangles.iter().filter(is_over_area).map(|corners| corners.map(|index| first + index)));
    }

    fn triangles_in(&self, bounds: Bounds, visit: &mut TriangleVisitor) {
        self.tracer().within(bounds, visit);
    }

    fn raster(&self) -> Option<Raster> {
        Some(self.columns())
    }

    fn mark_barriers(&self, barriers: &mut Barriers) {
        let solids = self.solids();
        barriers.mark(solids.raster, |column| solids.is_barrier(column, self.floor().headroom));
    }

    fn breach(&mut self, cut: Cut) {
        self.breaches.push(cut);
        self.breached = Arc::default();
    }

    fn objects(&self) -> Option<&Objects> {
        self.intact.objects.as_ref()
    }

    /// An edit numbers the regions anew, so it changes everything.
    fn changes_since(&self, before: Option<&dyn Part>, areas: &mut Vec<Rect>) {
        let before = before.and_then(|before| (before as &dyn Any).downcast_ref::<Self>());
        if before.is_none_or(|before| !Arc::ptr_eq(&self.intact, &before.intact)) {
            areas.push(self.bounds().rect());
        }
    }

    /// Its columns blur a boundary by a part of a cell, so finer steps would only cost time.
    fn steps_needed(&self, range: f32, cell_size: f32) -> f32 {
        (1.25 * range / cell_size).max(FEWEST_STEPS)
    }

    fn bake_sweep(&self, plan: &SweepPlan, _ground: &Arc<dyn Part>) -> Option<Box<dyn BakeSweep>> {
        let voxelize = |raster: Raster| Solids::new(self.tracer(), self.floor(), raster);
        Some(Box::new(bake::MeshSweep::new(plan, self.columns(), voxelize)))
    }

    #[cfg(feature = "gpu")]
    fn upload(&self) -> Upload {
        upload::upload(self.solids(), &self.breaches)
    }

    #[cfg(feature = "gpu")]
    fn upload_once(&self) -> Vec<Texture> {
        vec![Texture::Table(self.tracer().flatten())]
    }

    #[cfg(feature = "gpu")]
    fn is_rebuilt_since(&self, before: &dyn Part) -> bool {
        (before as &dyn Any).downcast_ref::<Self>().is_none_or(|it| !Arc::ptr_eq(&self.intact, &it.intact))
    }

    #[cfg(feature = "gpu")]
    fn sweep_start(&self, eye: Vec3) -> Option<Vec2> {
        upload::step_out_of_solids(self.solids(), eye, |to| !self.blocks(eye, to))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_holds_each_surface_over_it_until_a_breach_cuts_it_away() {
        let (area, mut decks) =
            (Rect::around(Vec2::ZERO, 8.0), Triangulation::new(Rect::around(Vec2::ZERO, 8.0), None));
        [-1.0, 0.0, 3.0, 3.5].into_iter().for_each(|y| decks.add_level(area, y));
        let mut part =
            Triangles::new(Mesh::new(decks.positions, decks.triangles).unwrap(), Floor::default()).unwrap();
        let tops = |part: &Triangles, point: Vec2| -> Vec<f32> {
            part.solids().of(part.solids().raster.index_at(point)).iter().map(|solid| solid[1]).collect()
        };
        assert_eq!(tops(&part, Vec2::ZERO), [-1.0, 0.0, 3.0, 3.5]);
        part.breach(Cut { rect: Rect::around(Vec2::ZERO, 1.0), floor: 0.0, ceiling: 0.3 });
        assert_eq!(tops(&part, Vec2::ZERO), [-1.0, 0.0]);
        assert_eq!(tops(&part, Vec2::splat(4.0)).len(), 4);
    }
}
