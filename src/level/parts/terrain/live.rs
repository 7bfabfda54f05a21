//! The live sweep over terrain.

use super::Heightfield;
use crate::level::raster::Squares;
use crate::level::sweep::{LiveRay, LiveView};
use crate::math::greatest;
use crate::spans::Spans;
use glam::{IVec2, UVec2, Vec2, Vec3Swizzles};
use std::f32::consts::TAU;

/// Directions over terrain that is straight from each to the next, and over other terrain.
const SMOOTH_DIRECTIONS: usize = 120;
const ROUGH_DIRECTIONS: usize = 180;
/// Terrain is jagged where a sample lies, on average, this share of a target's height off the line through its
/// neighbours. It then has more directions, and this many steps to a sample.
const JAGGED_SHARE: f32 = 0.06;
const JAGGED_DIRECTIONS: usize = 360;
const JAGGED_STEPS: f32 = 1.5;
/// Samples on a side of the lattice that the average is taken over.
const PROBES: u32 = 5;
/// Steps in the range. Between these, there is one for each sample, or fewer where it is smooth.
const FEWEST_STEPS: f32 = 16.0;
const MOST_STEPS: f32 = 256.0;

/// Bits after the point of a position among the samples. The rest hold the largest heightmap.
const FRACTION: u32 = 16;
const ONE: f32 = (1 << FRACTION) as f32;

/// The ground's height at even steps along a line, sampled in fixed point and far sooner than point by point.
#[derive(Clone, Copy)]
pub(super) struct Relief<'a> {
    field: &'a Heightfield,
    /// Fixed-point samples in a metre, and the last position that has a quad.
    scale: Vec2,
    last: IVec2,
}

impl<'a> Relief<'a> {
    pub fn new(field: &'a Heightfield) -> Self {
        Self { field, scale: ONE / field.spacing, last: (field.quads().as_ivec2() << FRACTION) - 1 }
    }

    /// World Y at `from + step * n`, for each `n` from `first` on; NaN over a hole. Outside, it is the nearest edge's.
    #[inline(always)]
    pub fn along(&self, from: Vec2, step: Vec2, first: u32) -> impl FnMut() -> f32 + use<'a> {
        let (Self { field, scale, last }, step) = (*self, (step * self.scale).as_ivec2());
        let start = ((from - field.origin) * scale).as_ivec2();
        let mut next = start.wrapping_add(step.wrapping_mul(IVec2::splat(first as i32)));
        move || {
            let at = next.max(IVec2::ZERO).min(last);
            next = next.wrapping_add(step);
            let [a, b, c, d] = field.quad((at >> FRACTION).as_uvec2());
            let within = (at & ((1 << FRACTION) - 1)).as_vec2() * (1.0 / ONE);
            let (near, far) = (a + (b - a) * within.x, c + (d - c) * within.x);
            near + (far - near) * within.y
        }
    }
}

/// Whether the ground around the eye is full of bumps that cast shadows.
fn is_jagged(field: &Heightfield, view: &LiveView) -> bool {
    if view.targets.stride >= 2.0 * field.spacing.min_element() || field.quads().min_element() < 2 {
        return false;
    }
    let bump = |probe: UVec2| {
        let point = view.eye.xz() + ((probe.as_vec2() + 0.5) / PROBES as f32 - 0.5) * view.range;
        let at = field.raster().square_at(point).max(UVec2::ONE);
        let off =
            |way: UVec2| (field.sample(at) - (field.sample(at - way) + field.sample(at + way)) / 2.0).abs();
        // A cliff among smooth ground counts for no more than a bump, and a hole for as much.
        off(UVec2::X).max(off(UVec2::Y)).min(4.0 * JAGGED_SHARE * view.lift)
    };
    let probes = Squares { first: UVec2::ZERO, end: UVec2::splat(PROBES) };
    probes.iter().map(bump).sum::<f32>() > JAGGED_SHARE * view.lift * (PROBES * PROBES) as f32
}

pub(super) fn directions(field: &Heightfield, view: &LiveView) -> usize {
    if view.targets.level_for >= view.range {
        1
    } else if view.targets.stride * SMOOTH_DIRECTIONS as f32 >= view.range * TAU {
        SMOOTH_DIRECTIONS
    } else if is_jagged(field, view) {
        JAGGED_DIRECTIONS
    } else {
        ROUGH_DIRECTIONS
    }
}

/// The steps that every ray of one viewer takes.
struct Steps {
    /// Metres in each.
    stride: f32,
    /// Nothing is hidden before this one.
    first: usize,
    /// One over each step's number, from 1.
    inverses: Vec<f32>,
}

pub(super) fn sweep(
    field: &Heightfield,
    view: &LiveView,
    rays: &[LiveRay],
    hide: &mut dyn FnMut(usize, &Spans),
) {
    let spacing = field.spacing.min_element();
    let longest =
        if is_jagged(field, view) { spacing / JAGGED_STEPS } else { spacing.max(view.targets.stride) };
    let count = (view.range / longest).ceil().clamp(FEWEST_STEPS, MOST_STEPS);
    let steps = Steps {
        stride: view.range / count,
        first: (view.targets.level_for / view.range * count).max(1.0) as usize,
        inverses: (1..=count as u32).map(|step| 1.0 / step as f32).collect(),
    };
    let relief = Relief::new(field);
    for (index, ray) in rays.iter().enumerate().filter(|(_, ray)| ray.reach > view.targets.level_for) {
        hide(index, &sweep_ray(&relief, view, ray, &steps));
    }
}

/// A target is seen while it stands above the horizon: the steepest slope so far, in metres a step.
#[inline(always)]
fn sweep_ray(relief: &Relief, view: &LiveView, ray: &LiveRay, steps: &Steps) -> Spans {
    let Steps { stride, first, ref inverses } = *steps;
    let (step, mut spans) = (ray.direction * stride, Spans::CLEAR);
    let mut height = relief.along(view.eye.xz() + step * first as f32, step, 0);
    let (mut horizon, mut clearance_before, mut taken) = (f32::MIN, view.lift, first as f32 - 1.0);
    for inverse in inverses.iter().take((ray.reach / stride) as usize + 1).skip(first - 1) {
        let rise = height() - view.eye.y;
        taken += 1.0;
        if rise.is_nan() {
            continue;
        }
        horizon = greatest(horizon, rise * inverse);
        let clearance = rise + view.lift - horizon * taken;
        if (clearance < 0.0) != (clearance_before < 0.0) {
            spans.flip_keeping_largest(stride * (taken - clearance / (clearance - clearance_before)));
        }
        clearance_before = clearance;
    }
    spans
}
