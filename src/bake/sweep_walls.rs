//! The sweep over a grid of walls.

use super::{Plan, mask::Mask};
use crate::{Level, level::Walls};
use glam::Vec2;
use std::ops::Range;

/// The walls around one tile of cells.
pub(super) struct WallSweep<'a> {
    plan: &'a Plan,
    level: &'a Level,
    walls: &'a Walls,
    /// No target in range of the tile is higher.
    highest_target: f32,
}

impl<'a> WallSweep<'a> {
    /// `lattice` holds the terrain in range, if the terrain's sweep made one.
    pub fn new(plan: &'a Plan, level: &'a Level, walls: &'a Walls, lattice: &[f32]) -> Self {
        let highest = match level.heightfield() {
            Some(_) => lattice.iter().copied().reduce(f32::max).unwrap_or(level.bounds().max.y),
            None => walls.origin.y,
        };
        Self { plan, level, walls, highest_target: highest + plan.target_height }
    }

    /// Adds to `mask` the walls in one direction, and what they hide.
    pub fn sweep(&self, from: Vec2, eye: f32, direction: Vec2, mask: &mut Mask) {
        let plan = self.plan;
        let step_at = |distance: f32| ((distance / plan.step + 0.5) as usize).min(plan.steps);
        // Nothing is left to hide beyond the last target that the terrain shows.
        let end = mask.seen_until(plan.steps);
        let reach = end as f32 * plan.step;
        // The steepest slope over a wall so far, and the first step beyond that wall.
        let mut last: Option<(f32, usize)> = None;
        let closed =
            self.level.columns().walk_near_barriers(from, from + direction * reach, |tile, enter, leave| {
                let (top, enter, leave) =
                    (self.level.wall_top(tile.x, tile.y)?, enter * reach, leave * reach);
                let mut slope = (top - eye) / if top > eye { enter } else { leave }.max(1e-6);
                if let Some((horizon, first)) = last {
                    self.shade(from, eye, direction, horizon, first..step_at(enter), mask);
                    slope = slope.max(horizon);
                }
                let closed = eye + slope * if slope > 0.0 { enter } else { reach } > self.highest_target;
                mask.hide(step_at(enter), if closed { plan.steps } else { step_at(leave) });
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
        mask: &mut Mask,
    ) {
        for step in steps.clone() {
            let distance = self.plan.distance(step);
            let line = eye + horizon * distance;
            if horizon > 0.0 && line > self.highest_target {
                return mask.hide(step, steps.end);
            }
            if !mask.hides(step) {
                let ground = self.level.heightfield().map(|field| field.height(from + direction * distance));
                let hidden = ground.unwrap_or(self.walls.origin.y) + self.plan.target_height < line;
                mask.0[step / 64] |= u64::from(hidden) << (step % 64);
            }
        }
    }
}
