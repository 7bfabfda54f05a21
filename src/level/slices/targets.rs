//! The line of targets along one direction, as a few straight runs.

use super::segment::Run;
use crate::level::columns::Columns;
use crate::level::part::Part;
use crate::math::{greatest, least};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// Metres between two looks at open ground, at most.
const LONGEST_STRIDE: f32 = 1.0;
/// Beside a barrier it is this many columns.
const SHORTEST_STRIDE: f32 = 2.0;
/// Metres by which a run may stray from the heights that it stands for, beside what columns add on a slope.
const TOLERANCE: f32 = 0.03;
/// Times that a stride is halved to find a step in it.
const BISECTIONS: u32 = 2;

/// Where targets stand: `lift` metres above `ground`, whose barriers are in `columns`.
pub(crate) struct Targets<'a> {
    pub ground: &'a dyn Part,
    pub columns: &'a Columns,
    pub lift: f32,
}

/// A run that is being lengthened. Its slope is narrowed down as in swinging door compression.
struct Growing {
    start: Vec2,
    end: f32,
    slopes: [f32; 2],
}

impl Growing {
    fn new(start: Vec2) -> Self {
        Self { start, end: start.x, slopes: [f32::MIN, f32::MAX] }
    }

    /// Lengthens it to `point`, unless it would no longer be straight.
    #[inline]
    fn take(&mut self, point: Vec2, tolerance: f32) -> bool {
        let (rise, inverse) = (point.y - self.start.y, 1.0 / (point.x - self.start.x));
        let low = greatest(self.slopes[0], (rise - tolerance) * inverse);
        let high = least(self.slopes[1], (rise + tolerance) * inverse);
        if low <= high {
            (self.end, self.slopes) = (point.x, [low, high]);
        }
        low <= high
    }

    /// It as far as `end`.
    fn until(&self, end: f32) -> Run {
        let slope = if self.slopes[0] <= 0.0 && self.slopes[1] >= 0.0 {
            0.0
        } else {
            (self.slopes[0] + self.slopes[1]) / 2.0
        };
        Run(self.start, Vec2::new(end, self.start.y + slope * (end - self.start.x)))
    }
}

impl Targets<'_> {
    /// Visits the runs from `eye` along `direction` between two distances, nearest first. They reach a little
    /// way out over holes.
    #[inline]
    pub(super) fn runs(&self, eye: Vec3, direction: Vec2, [near, far]: [f32; 2], mut visit: impl FnMut(Run)) {
        let column = self.columns.raster.size.min_element();
        // A column's height is its centre's, and a target must stay above the true ground.
        let (rise, tolerance) = (greatest(self.lift, column) - eye.y, TOLERANCE + column / 4.0);
        let height = |distance: f32| self.ground.rough_ground(eye.xz() + direction * distance) + rise;
        let (mut run, mut before, mut distance) = (None::<Growing>, Vec2::new(near, f32::NAN), near);
        loop {
            let point = Vec2::new(distance, height(distance));
            let is_step = (point.y - before.y).abs() > point.x - before.x + tolerance;
            match &mut run {
                None if point.y.is_nan() => {}
                None => run = Some(Growing { end: distance, ..Growing::new(point.with_x(before.x)) }),
                Some(growing) if point.y.is_nan() => {
                    visit(growing.until(distance));
                    run = None;
                }
                Some(growing) if is_step => {
                    let edge = step_between(before, point, height);
                    visit(growing.until(edge));
                    *growing = Growing::new(point.with_x(edge));
                    growing.take(point, tolerance);
                }
                Some(growing) => {
                    if !growing.take(point, tolerance) {
                        visit(growing.until(before.x));
                        *growing = Growing::new(before);
                        growing.take(point, tolerance);
                    }
                }
            }
            if distance >= far {
                return run.into_iter().for_each(|growing| visit(growing.until(far)));
            }
            let room = self.columns.room_at(eye.xz() + direction * distance);
            (before, distance) = (
                point,
                least(distance + greatest(least(room, LONGEST_STRIDE), SHORTEST_STRIDE * column), far),
            );
        }
    }
}

/// The distance at which the height changes from that of `near` to that of `far`.
fn step_between(near: Vec2, far: Vec2, height: impl Fn(f32) -> f32) -> f32 {
    let (mut from, mut to) = (near.x, far.x);
    for _ in 0..BISECTIONS {
        let middle = (from + to) / 2.0;
        let y = height(middle);
        if (y - near.y).abs() < (y - far.y).abs() { from = middle } else { to = middle }
    }
    (from + to) / 2.0
}
