//! The profile of a viewer that the map does not serve, swept from its exact eye.

use super::angles::{DIRECTIONS, TURN};
use super::outlook::Outlook;
use super::profile::{Profile, greatest, least};
use super::relief::Relief;
use crate::level::Columns;
use crate::map::Spans;
use crate::sight::Sight;
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::TAU;

/// Directions over terrain that is straight from each to the next, over other terrain, and over a mesh.
const SMOOTH_DIRECTIONS: usize = 120;
const TERRAIN_DIRECTIONS: usize = 180;
const MESH_DIRECTIONS: usize = 360;
/// Steps in the range over terrain, at least and at most. Between those, one for each sample,
/// or fewer where it is smooth.
const TERRAIN_STEPS: (f32, f32) = (16.0, 256.0);
/// Metres in a step over a mesh's open ground, at most.
const LONGEST_STRIDE: f32 = 0.5;
/// A target stands at least this many metres high, or level ground would hide it.
const LEAST_LIFT: f32 = 0.02;

/// The directions that [`sweep`] takes; 1 where the ground is level, and hides nothing.
pub(super) fn directions(sight: &Sight, outlook: &Outlook, range: f32) -> usize {
    match (sight.level().heightfield(), sight.level().mesh()) {
        (Some(_), _) if outlook.level_for >= range => 1,
        (Some(_), _) if outlook.stride * SMOOTH_DIRECTIONS as f32 >= range * TAU => SMOOTH_DIRECTIONS,
        (Some(_), _) => TERRAIN_DIRECTIONS,
        (_, Some(_)) => MESH_DIRECTIONS,
        _ => 1,
    }
}

/// Fills an open profile with what terrain or a mesh hides. `reaches` are the metres that matter
/// in each direction.
pub(super) fn sweep(profile: &mut Profile, sight: &Sight, outlook: &Outlook, eye: Vec3, reaches: &[f32]) {
    let (level, lift) = (sight.level(), sight.target_height().max(LEAST_LIFT));
    let rays = reaches.iter().enumerate().map(|(index, &reach)| {
        let direction = DIRECTIONS[(index * TURN as usize + reaches.len() / 2) / reaches.len()];
        (index, Ray { eye, direction, reach, lift })
    });
    if let Some(field) = level.heightfield() {
        let (relief, range) = (Relief::new(field), profile.range());
        let stride = field.spacing.min_element().max(outlook.stride);
        let steps = (range / stride).ceil().clamp(TERRAIN_STEPS.0, TERRAIN_STEPS.1);
        let inverses: Vec<f32> = (1..=steps as u32).map(|step| 1.0 / step as f32).collect();
        let first = (outlook.level_for / range * steps).max(1.0) as usize;
        for (index, ray) in rays.filter(|(_, ray)| ray.reach > outlook.level_for) {
            profile.set(index, &ray.over_terrain(&relief, range / steps, first, &inverses));
        }
    } else {
        let foot = level.ground(eye.xz()).unwrap_or(eye.y);
        rays.for_each(|(index, ray)| profile.set(index, &ray.over_mesh(level.columns(), foot)));
    }
}

struct Ray {
    eye: Vec3,
    direction: Vec2,
    reach: f32,
    /// A target's height above its ground.
    lift: f32,
}

impl Ray {
    /// A target is seen while it stands above the steepest slope so far. Slopes are metres a step,
    /// `inverses` has one over each step's number, and nothing is hidden up to step `first`.
    #[inline(always)]
    fn over_terrain(&self, relief: &Relief, stride: f32, first: usize, inverses: &[f32]) -> Spans {
        let (step, mut spans) = (self.direction * stride, Spans::CLEAR);
        let mut height = relief.along(self.eye.xz() + step * first as f32, step);
        let (mut horizon, mut clearance_before, mut steps) = (f32::MIN, self.lift, first as f32 - 1.0);
        for inverse in inverses.iter().take((self.reach / stride) as usize + 1).skip(first - 1) {
            let rise = height() - self.eye.y;
            steps += 1.0;
            if rise.is_nan() {
                continue;
            }
            horizon = greatest(horizon, rise * inverse);
            let clearance = rise + self.lift - horizon * steps;
            if (clearance < 0.0) != (clearance_before < 0.0) {
                spans.flip_at(stride * (steps - clearance / (clearance - clearance_before)));
            }
            clearance_before = clearance;
        }
        spans
    }

    /// Each solid covers a range of slopes. One that reaches down to the horizon raises it, and one
    /// that floats above, such as a lintel, is kept apart so that sight passes beneath.
    fn over_mesh(&self, columns: &Columns, foot: f32) -> Spans {
        let column = columns.size.x / self.direction.abs().max_element();
        let extent = columns.size * Vec2::new(columns.width as f32, columns.depth as f32);
        let (mut spans, mut seen, mut enter) = (Spans::CLEAR, true, column / 2.0);
        let (mut horizon, mut floating, mut stride) =
            ((foot - self.eye.y) / enter, Vec::<[f32; 2]>::new(), column);
        while enter < self.reach {
            let (middle, leave) = (enter + stride / 2.0, enter + stride);
            let point = self.eye.xz() + self.direction * middle;
            if point.cmplt(columns.origin).any() || point.cmpgt(columns.origin + extent).any() {
                break;
            }
            let index = columns.index_at(point);
            let ground = columns.ground[index] - self.eye.y;
            let target = (ground + self.lift) / middle;
            let hidden =
                target < horizon || floating.iter().any(|&[low, high]| low <= target && target <= high);
            // Over a hole the last answer goes on.
            if !ground.is_nan() && hidden == seen {
                spans.flip_at(enter);
                seen = !seen;
            }
            for solid in columns.solids_of(index) {
                let [bottom, top] = solid.map(|y| y - self.eye.y);
                let (low, high) = (least(bottom / enter, bottom / leave), greatest(top / enter, top / leave));
                if low <= horizon {
                    horizon = greatest(horizon, high);
                } else if let Some(range) = floating.iter_mut().find(|it| low <= it[1] && high >= it[0]) {
                    *range = [least(range[0], low), greatest(range[1], high)];
                } else {
                    floating.push([low, high]);
                }
            }
            floating.retain(|&[low, high]| {
                horizon = if low <= horizon { greatest(horizon, high) } else { horizon };
                high > horizon
            });
            (enter, stride) = (leave, greatest(column, least(columns.room(index) / 2.0, LONGEST_STRIDE)));
        }
        spans
    }
}
