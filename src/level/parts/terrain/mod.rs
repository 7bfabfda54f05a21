//! Terrain: ground from a heightfield, which hides what lies behind its hills.

mod bake;
mod heightfield;
mod live;
#[cfg(feature = "gpu")]
mod upload;
mod versions;

pub use heightfield::Heightfield;

use crate::level::bounds::{Bounds, Rect};
use crate::level::columns::Barriers;
use crate::level::part::{Description, Part, Properties};
use crate::level::patch::TerrainPatch;
use crate::level::raster::{Raster, Squares};
use crate::level::sweep::{BakeSweep, HEIGHT_BATCH, HeightBounds, LiveRay, LiveView, SweepPlan};
use crate::level::triangulation::Triangulation;
#[cfg(feature = "gpu")]
use crate::level::upload::{Ledger, Upload};
use crate::{Result, spans::Spans};
use glam::{UVec2, Vec2, Vec3};
use std::any::Any;
use std::sync::Arc;
use versions::{Spares, Version};

/// Columns on the longer side, at most.
const MOST_COLUMNS: u32 = 2048;
/// A quad is a cliff if it is steeper than this, or rises by more than its own width and a person's height.
const CLIFF_SLOPE: f32 = 2.0;
const PERSON_HEIGHT: f32 = 1.8;
/// Metres that a quad rises by at least, to be a cliff. Fine terrain is full of steep little bumps.
const LOWEST_CLIFF: f32 = 0.4;
/// Samples, or cells if those are finer, in a map's step. Blending four cells finds an edge to a part of one,
/// and a target near an edge takes a ray.
const STEP_IN_SAMPLES: f32 = 1.6;
/// The share of a triangulation's budget that terrain takes, which leaves the rest to what stands on it.
const SHARE_OF_BUDGET: f32 = 0.6;

#[derive(Clone)]
pub(in crate::level) struct Terrain {
    now: Version,
    spares: Spares,
    /// They hold every version so far.
    bounds: Bounds,
}

impl Terrain {
    pub fn new(field: Heightfield) -> Result<Self> {
        Ok(Self { bounds: field.measure()?, now: Version::first(field), spares: Spares::default() })
    }

    #[inline]
    pub fn field(&self) -> &Heightfield {
        &self.now.field
    }

    /// Itself with the heights of `patch`, and the ground that those shape.
    pub fn with(&self, patch: &TerrainPatch) -> Result<(Self, Rect)> {
        let samples = patch.samples_in(self.field().quads() + 1)?;
        let Bounds { min, max } = self.bounds;
        let (low, high) =
            patch.heights.iter().fold((min.y, max.y), |(low, high), &y| (low.min(y), high.max(y)));
        let (now, bounds) = (
            self.now.with(samples, &patch.heights, &self.spares),
            Bounds { min: min.with_y(low), max: max.with_y(high) },
        );
        Ok((Self { now, spares: self.spares.clone(), bounds }, self.shaped_by(samples)))
    }

    /// Itself, as if it had once reached from `low` to `high`.
    pub fn reaching(&self, [low, high]: [f32; 2]) -> Result<Self> {
        let Bounds { min, max } = self.bounds;
        let bounds = Bounds { min: min.with_y(min.y.min(low)), max: max.with_y(max.y.max(high)) };
        Ok(Self { bounds: bounds.checked()?, ..self.clone() })
    }

    /// The patches that make this of an earlier version.
    pub fn patches_since(&self, before: &Self) -> Vec<TerrainPatch> {
        let mut patches = Vec::new();
        self.now.changes_since(&before.now, |samples| {
            let [now, then] = [self, before].map(|terrain| terrain.patch(samples).0);
            patches.extend((!now.has_heights_of(&then)).then_some(now));
        });
        patches
    }

    /// The heights of those of `samples` that it has, and the ground that they shape.
    pub fn patch(&self, samples: Squares) -> (TerrainPatch, Rect) {
        let samples = Squares { end: samples.end.min(self.field().quads() + 1), ..samples };
        let (size, heights) =
            (samples.end - samples.first, samples.iter().map(|at| self.field().sample(at)).collect());
        (
            TerrainPatch::new(samples.first.x, samples.first.y, size.x, size.y, heights),
            self.shaped_by(samples),
        )
    }

    fn shaped_by(&self, Squares { first, end }: Squares) -> Rect {
        let raster = self.field().raster();
        Rect {
            min: raster.corner(first.saturating_sub(UVec2::ONE)),
            max: raster.corner(end.min(raster.count)),
        }
    }

    /// The greatest second derivative at a sample, along either axis.
    fn bend_at(&self, at: UVec2) -> f32 {
        let field = self.field();
        let along = |axis: usize| {
            let step = UVec2::AXES[axis];
            let second = field.sample(at - step) - 2.0 * field.sample(at) + field.sample(at + step);
            // The edge of a hole is as sharp as any.
            let bend = if second.is_nan() && !field.sample(at).is_nan() { f32::MAX } else { second.abs() };
            bend / (field.spacing[axis] * field.spacing[axis])
        };
        (0..2).filter(|&axis| at[axis] > 0 && at[axis] < field.quads()[axis]).map(along).fold(0.0, f32::max)
    }
}

impl Part for Terrain {
    fn properties(&self) -> Properties {
        // A ridge rises over one quad and falls over the next.
        let thinnest = 2.0 * self.field().spacing.min_element();
        Properties { thinnest, triangles: 2 * self.field().heights.len() as u64, ..Properties::NONE }
    }

    fn bounds(&self) -> Bounds {
        self.bounds
    }

    fn describe(&self) -> Option<Description> {
        let Heightfield { width, depth, .. } = *self.field();
        let figures = vec![("samples", [width, depth].into())];
        Some(Description { name: "Heightmap", size: format!("{width} × {depth} samples"), figures })
    }

    fn ground(&self, point: Vec2) -> Option<f32> {
        Some(self.field().height(point)).filter(|y| !y.is_nan())
    }

    fn rough_ground(&self, point: Vec2) -> f32 {
        self.field().height(point)
    }

    fn rough_ground_along(&self, from: Vec2, step: Vec2, first: u32) -> [f32; HEIGHT_BATCH] {
        let mut height = live::Relief::new(self.field()).along(from, step, first);
        let mut heights = [0.0; HEIGHT_BATCH];
        for y in &mut heights {
            *y = height();
        }
        heights
    }

    fn ground_bounds(&self, area: Rect) -> HeightBounds {
        let quads = self.field().raster().under(area);
        let samples = Squares { end: quads.end + 1, ..quads };
        let bend = samples.iter().map(|at| self.bend_at(at)).fold(0.0, f32::max);
        HeightBounds::of(area, samples.iter().map(|at| self.field().sample(at)), bend)
    }

    fn hit(&self, from: Vec3, to: Vec3) -> Option<f32> {
        self.field().hit(from, to)
    }

    /// Over budget, it takes every second or third sample, and so on.
    fn triangulate(&self, out: &mut Triangulation) {
        let raster = self.field().raster();
        let Squares { first, end } = raster.touched(out.area);
        let most_quads = out.budget.map_or(f32::INFINITY, |budget| budget as f32 * SHARE_OF_BUDGET / 2.0);
        let stride = ((end - first).as_vec2().element_product() / most_quads).sqrt().ceil().max(1.0) as u32;
        let quads = (end - first + (stride - 1)) / stride;
        let sample_of = |corner: UVec2| (first + corner * stride).min(end);
        let height = |corner: UVec2| self.field().sample(sample_of(corner));
        for corner in (Squares { first: UVec2::ZERO, end: quads + 1 }).iter() {
            let (index, at, y) =
                (out.positions.len() as u32, raster.corner(sample_of(corner)), height(corner));
            out.positions.push(Vec3::new(at.x, if y.is_nan() { 0.0 } else { y }, at.y));
            let has_ground = |step: &UVec2| !height(corner + step).is_nan();
            if corner.cmplt(quads).all()
                && [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].iter().all(has_ground)
            {
                let far = index + quads.x + 1;
                out.triangles.extend([[index, far, far + 1], [index, far + 1, index + 1]]);
            }
        }
    }

    fn raster(&self) -> Option<Raster> {
        let Raster { origin, size, count } = self.field().raster();
        let stride = count.max_element().div_ceil(MOST_COLUMNS);
        Some(Raster { origin, size: size * stride as f32, count: (count + (stride - 1)) / stride })
    }

    /// Holes and cliffs.
    fn mark_barriers(&self, barriers: &mut Barriers) {
        let run = self.field().spacing.min_element();
        let cliff = (CLIFF_SLOPE * run).min(run.max(PERSON_HEIGHT)).max(LOWEST_CLIFF);
        let gentle = |from: f32, to: f32| (from - to).abs() <= cliff;
        barriers.mark(self.field().raster(), |quad| {
            let [a, b, c, d] = self.field().quad(quad);
            !(gentle(a, b) && gentle(c, d) && gentle(a, c) && gentle(b, d))
        });
    }

    fn changes_since(&self, before: Option<&dyn Part>, areas: &mut Vec<Rect>) {
        if let Some(before) = before.and_then(|before| (before as &dyn Any).downcast_ref::<Self>()) {
            self.now.changes_since(&before.now, |samples| areas.push(self.shaped_by(samples)));
        }
    }

    fn steps_needed(&self, range: f32, cell_size: f32) -> f32 {
        range / (STEP_IN_SAMPLES * self.field().spacing.min_element().min(cell_size))
    }

    fn bake_sweep(&self, plan: &SweepPlan, _ground: &Arc<dyn Part>) -> Option<Box<dyn BakeSweep>> {
        Some(bake::prepare(plan, &self.now.field))
    }

    fn live_directions(&self, view: &LiveView) -> usize {
        live::directions(self.field(), view)
    }

    fn sweep_live(&self, view: &LiveView, rays: &[LiveRay], hide: &mut dyn FnMut(usize, &Spans)) {
        live::sweep(self.field(), view, rays, hide);
    }

    #[cfg(feature = "gpu")]
    fn upload(&self) -> Upload {
        upload::upload(self.field())
    }

    #[cfg(feature = "gpu")]
    fn upload_since(&self, before: &dyn Part, ledger: Ledger) -> Upload {
        let Some(before) = (before as &dyn Any).downcast_ref::<Self>() else { return self.upload() };
        let mut changed = Vec::new();
        self.now.changes_since(&before.now, |samples| changed.push(samples));
        upload::upload_changes(self.field(), &changed, ledger)
    }
}
