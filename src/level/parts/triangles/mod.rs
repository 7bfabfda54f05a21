//! A mesh: triangles that block sight from both sides, and can be a level's ground.

mod bake;
mod blocks;
mod floor;
mod geometry;
mod heights;
mod lattice;
mod scale;
mod solids;
#[cfg(feature = "gpu")]
mod upload;
mod voxels;

pub use floor::Floor;

use crate::level::bounds::{Bounds, Rect};
use crate::level::breaches::Cut;
use crate::level::columns::Barriers;
use crate::level::mesh::Mesh;
use crate::level::object::Object;
use crate::level::objects::Objects;
use crate::level::part::{Description, Part, Properties};
use crate::level::raster::Raster;
use crate::level::sweep::{BakeSweep, HeightBounds, SweepPlan};
use crate::level::triangulation::Triangulation;
#[cfg(feature = "gpu")]
use crate::level::upload::{Ledger, Upload};
use crate::level::voxels::TriangleVisitor;
use crate::{Error, Result};
use blocks::Source;
use geometry::Geometry;
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use scale::HeightRange;
use solids::Solids;
use std::any::Any;
use std::sync::Arc;

/// Columns are this many metres wide, or finer so that a small mesh has `FEWEST_ACROSS` on its longer side.
const COLUMN_SIZE: f32 = 0.125;
const FEWEST_ACROSS: f32 = 256.0;
/// They are coarser where there would be more than this many on the longer side, or in all.
const MOST_ACROSS: f32 = 4096.0;
const MOST_COLUMNS: f32 = 2.0e6;
/// Steps in a map's range, at least. A wall's shadow starts sharply, however wide the cells are.
const FEWEST_STEPS: f32 = 100.0;

#[derive(Clone)]
pub(in crate::level) struct Triangles {
    /// Its triangles, its floor rule and its breaches, and the columns that those make.
    solids: Solids,
}

impl Triangles {
    pub fn new(mesh: Mesh, floor: Floor) -> Result<Self> {
        Self::of(Geometry::of_mesh(mesh)?, floor)
    }

    /// The triangles of all `objects`. They are a level's ground over `area`, or wherever they reach.
    pub fn of_objects(objects: &[Object], floor: Floor, area: Option<Rect>) -> Result<Self> {
        Self::of(Geometry::of_objects(objects, area)?, floor)
    }

    fn of(geometry: Geometry, floor: Floor) -> Result<Self> {
        if floor.below.is_some_and(f32::is_nan) || !floor.headroom.is_finite() {
            return Err(Error::option("floorBelow", "expected a height"));
        }
        Ok(Self { solids: Solids::new(columns_over(geometry.bounds()), geometry, floor) })
    }

    pub fn geometry(&self) -> &Geometry {
        &self.solids.geometry
    }

    /// Itself after an edit, which has made `geometry` of its own and [shaped](Self::shaped_by) `areas`.
    pub fn with(&self, geometry: Arc<Geometry>, areas: &[Rect]) -> Self {
        Self { solids: self.solids.with(geometry, areas) }
    }

    /// The ground whose columns an object over `area` can change: those that it touches, and their neighbours.
    pub fn shaped_by(&self, area: Rect) -> Rect {
        area.grown(2.0 * self.solids.raster.size.x)
    }

    pub fn mesh(&self) -> &Mesh {
        self.geometry().mesh()
    }

    pub fn floor(&self) -> Floor {
        self.solids.floor
    }

    fn stands(&self, point: Vec3) -> bool {
        !self.solids.breaches.cut_away(point)
    }
}

fn as_triangles(part: &dyn Part) -> Option<&Triangles> {
    (part as &dyn Any).downcast_ref()
}

fn columns_over(bounds: Bounds) -> Raster {
    let (origin, extent) = (bounds.min.xz(), bounds.extent());
    let fine = (extent.max_element() / FEWEST_ACROSS).clamp(1e-3, COLUMN_SIZE);
    let size =
        fine.max((extent.element_product() / MOST_COLUMNS).sqrt()).max(extent.max_element() / MOST_ACROSS);
    Raster { origin, size: Vec2::splat(size), count: (extent / size).ceil().as_uvec2().max(UVec2::ONE) }
}

impl Part for Triangles {
    fn properties(&self) -> Properties {
        let triangles = self.geometry().objects.triangles;
        Properties { thinnest: 0.0, is_stepped: true, is_breachable: true, triangles, ..Properties::NONE }
    }

    fn bounds(&self) -> Bounds {
        self.geometry().bounds()
    }

    fn describe(&self) -> Option<Description> {
        let count = self.geometry().objects.triangles;
        Some(Description {
            name: "Mesh",
            size: format!("{count} triangles"),
            figures: vec![("triangles", count.into())],
        })
    }

    fn ground(&self, point: Vec2) -> Option<f32> {
        self.solids.exact_ground(point)
    }

    fn rough_ground(&self, point: Vec2) -> f32 {
        self.solids.column_at(point).ground()
    }

    fn rough_grounds(&self, from: Vec2, step: Vec2, heights: &mut [f32]) {
        self.solids.grounds_along(from, step, heights);
    }

    fn ground_bounds(&self, area: Rect) -> HeightBounds {
        let [low, high] = self.solids.ground_range(self.solids.raster.under(area));
        HeightBounds { area, low, high, bend: f32::MAX }
    }

    fn floors(&self, point: Vec2) -> Option<Vec<f32>> {
        point.is_finite().then(|| self.floor().storeys(&mut self.solids.surfaces(point)).collect())
    }

    fn hit(&self, from: Vec3, to: Vec3) -> Option<f32> {
        self.geometry().hit(from, to, |point| self.stands(point))
    }

    fn blocks(&self, from: Vec3, to: Vec3) -> bool {
        self.geometry().blocks(from, to, |point| self.stands(point))
    }

    /// Breaches are not taken out.
    fn triangulate(&self, out: &mut Triangulation) {
        let Triangulation { area, positions, triangles, .. } = out;
        let (mut near, mut own) = (Vec::new(), Vec::new());
        self.geometry().objects.over(*area, |it| near.push(it));
        near.sort_unstable_by_key(|it| it.serial);
        near.iter().for_each(|it| it.object.append_to(positions, &mut own));
        let is_over_area = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|index| positions[index as usize].xz());
            area.overlaps(Rect { min: a.min(b).min(c), max: a.max(b).max(c) })
        };
        triangles.extend(own.into_iter().filter(is_over_area));
    }

    fn triangles_in(&self, bounds: Bounds, visit: &mut TriangleVisitor) {
        self.geometry().triangles_in(bounds, visit);
    }

    fn raster(&self) -> Option<Raster> {
        Some(self.solids.raster)
    }

    fn mark_barriers(&self, barriers: &mut Barriers) {
        barriers.mark(self.solids.raster, |column| self.solids.is_barrier(column));
    }

    fn breach(&mut self, cut: Cut) {
        self.solids.breach(cut);
    }

    fn objects(&self) -> Option<&Objects> {
        Some(&self.geometry().objects).filter(|_| !self.geometry().is_plain_mesh)
    }

    fn changes_since(&self, before: Option<&dyn Part>, areas: &mut Vec<Rect>) {
        let Some(before) = before.and_then(as_triangles) else { return areas.push(self.bounds().rect()) };
        self.geometry().objects.changes_since(&before.geometry().objects, areas);
    }

    fn bakes_on_the_scale_of(&self, before: &dyn Part) -> bool {
        HeightRange::of(self) == HeightRange::of(before)
    }

    /// Its columns blur a boundary by a part of a cell, so finer steps would only cost time.
    fn steps_needed(&self, range: f32, cell_size: f32) -> f32 {
        (1.25 * range / cell_size).max(FEWEST_STEPS)
    }

    fn bake_sweep(&self, plan: &SweepPlan, ground: &Arc<dyn Part>) -> Option<Box<dyn BakeSweep>> {
        let other = (!std::ptr::addr_eq(self, &**ground)).then(|| ground.clone());
        let source = Source { solids: self.solids.clone(), ground: other };
        Some(Box::new(bake::MeshSweep::new(plan, source, &**ground)))
    }

    #[cfg(feature = "gpu")]
    fn upload(&self) -> Upload {
        upload::upload(&self.solids)
    }

    #[cfg(feature = "gpu")]
    fn upload_since(&self, before: &dyn Part, ledger: Ledger) -> Upload {
        let changes = |before: &Self| upload::upload_changes(&self.solids, &before.solids, ledger);
        as_triangles(before).map_or_else(|| self.upload(), changes)
    }

    #[cfg(feature = "gpu")]
    fn sweep_start(&self, eye: Vec3) -> Option<Vec2> {
        upload::step_out_of_solids(&self.solids, eye, |to| !self.blocks(eye, to))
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
            part.solids.column_at(point).solids().iter().map(|solid| solid[1]).collect()
        };
        assert_eq!(tops(&part, Vec2::ZERO), [-1.0, 0.0, 3.0, 3.5]);
        part.breach(Cut { rect: Rect::around(Vec2::ZERO, 1.0), floor: 0.0, ceiling: 0.3 });
        assert_eq!(tops(&part, Vec2::ZERO), [-1.0, 0.0]);
        assert_eq!(tops(&part, Vec2::splat(4.0)).len(), 4);
    }
}
