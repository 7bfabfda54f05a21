//! The sweep over a grid of walls.

use super::{Plan, mask::Mask};
use crate::{Level, level::Walls, math::walk};
use glam::Vec2;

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
        let (plan, walls) = (self.plan, self.walls);
        let step_at = |fraction: f32| (fraction * plan.steps as f32 + 0.5) as usize;
        let mut horizon = None;
        walk(
            walls.local(from),
            walls.local(from + direction * plan.range),
            walls.size(),
            |tile, enter, leave| {
                if let Some(top) = self.level.wall_top(tile.x, tile.y) {
                    let edge = if top > eye { enter } else { leave };
                    let slope =
                        ((top - eye) / (edge * plan.range).max(1e-6)).max(horizon.unwrap_or(f32::MIN));
                    let lowest_line = eye + slope * plan.range * if slope > 0.0 { enter } else { 1.0 };
                    if lowest_line > self.highest_target {
                        mask.hide(step_at(enter), plan.steps);
                        return Some(());
                    }
                    mask.hide(step_at(enter), step_at(leave));
                    horizon = Some(slope);
                } else if let Some(horizon) = horizon {
                    for step in step_at(enter)..step_at(leave) {
                        let distance = plan.distance(step);
                        let ground =
                            self.level.heightfield().map(|field| field.height(from + direction * distance));
                        if ground.unwrap_or(walls.origin.y) + plan.target_height < eye + horizon * distance {
                            mask.hide(step, step + 1);
                        }
                    }
                }
                None
            },
        );
    }
}
