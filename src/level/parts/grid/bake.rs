//! The bake's sweep over a grid of walls.

use super::Walls;
use super::tops::{Crossing, Tops};
use crate::level::part::Part;
use crate::level::sweep::{BakeSweep, Row, RowSweep, StepMask, SweepPlan, TileSetup};
use glam::Vec2;
use std::ops::Range;
use std::sync::Arc;

pub(super) struct GridSweep {
    pub walls: Arc<Walls>,
    pub tops: Tops,
    pub ground: Arc<dyn Part>,
}

impl BakeSweep for GridSweep {
    fn for_tile<'a>(&'a self, plan: &'a SweepPlan, tile: &mut TileSetup) -> RowSweep<'a> {
        let highest_target = tile.highest_ground + plan.target_height;
        let sweep = TileSweep { plan, grid: self, highest_target };
        Box::new(move |row: &Row, masks| {
            for (site, mask) in row.sites.iter().zip(masks) {
                let Some(eye) = site.eye else { continue };
                sweep.sweep(site.position, eye, plan.directions[row.direction], mask);
            }
        })
    }
}

/// The walls around one tile of cells.
struct TileSweep<'a> {
    plan: &'a SweepPlan,
    grid: &'a GridSweep,
    /// No target in range of the tile is higher.
    highest_target: f32,
}

impl TileSweep<'_> {
    /// Adds to `mask` the walls in one direction, and what they hide.
    fn sweep(&self, from: Vec2, eye: f32, direction: Vec2, mask: &mut StepMask) {
        let plan = self.plan;
        let step_at = |distance: f32| ((distance / plan.step + 0.5) as usize).min(plan.steps);
        // Nothing is left to hide beyond the last target that the ground shows.
        let end = mask.seen_until(plan.steps);
        let reach = end as f32 * plan.step;
        // The steepest slope over a wall so far, and the first step beyond that wall.
        let mut last: Option<(f32, usize)> = None;
        let closed =
            self.grid.tops.walk(from, from + direction * reach, |Crossing { index, top, enter, leave }| {
                let (enter, leave) = (enter * reach, leave * reach);
                let mut slope = (top - eye) / if top > eye { enter } else { leave }.max(1e-6);
                // A wall lower than a target hides none on its own square, so all of it is drawn lit.
                let covered_from =
                    if self.grid.walls.heights[index] < plan.target_height { leave } else { enter };
                if let Some((horizon, first)) = last {
                    self.shade(from, eye, direction, horizon, first..step_at(covered_from), mask);
                    slope = slope.max(horizon);
                }
                let closed = eye + slope * if slope > 0.0 { enter } else { reach } > self.highest_target;
                mask.hide(step_at(covered_from), if closed { plan.steps } else { step_at(leave) });
                last = Some((slope, step_at(leave)));
                closed.then_some(())
            });
        if let (Some((horizon, first)), None) = (last, closed) {
            self.shade(from, eye, direction, horizon, first..end, mask);
        }
    }

    /// Hides the targets in `steps` that are under the slope `horizon`.
    fn shade(
        &self,
        from: Vec2,
        eye: f32,
        direction: Vec2,
        horizon: f32,
        steps: Range<usize>,
        mask: &mut StepMask,
    ) {
        for step in steps.clone() {
            let distance = self.plan.distance(step);
            let line = eye + horizon * distance;
            if horizon > 0.0 && line > self.highest_target {
                return mask.hide(step, steps.end);
            }
            if !mask.hides(step) {
                let ground = self.grid.ground.rough_ground(from + direction * distance);
                let hidden = ground + self.plan.target_height < line;
                mask.0[step / 64] |= u64::from(hidden) << (step % 64);
            }
        }
    }
}
