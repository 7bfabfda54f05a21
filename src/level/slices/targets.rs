//! The line of targets along one direction, as a few straight runs.

use super::segment::Run;
use crate::level::part::Part;
use crate::math::{greatest, least};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// Heights that are found at a time, and of which a level stretch is passed over at once.
const BATCH: usize = 64;
const LEVEL_GROUP: usize = 8;
/// Metres by which a run may stray from the heights that it stands for, and the share of a column that is added.
const TOLERANCE: f32 = 0.01;
const TOLERANCE_IN_COLUMNS: f32 = 0.25;

/// Metres by which the near side of a box leans.
const LEAN: f32 = 1.0;

/// Where targets stand: `lift` metres above `ground`, whose heights are in columns of `column` metres.
pub(crate) struct Targets<'a> {
    pub ground: &'a dyn Part,
    pub column: f32,
    pub lift: f32,
    /// Metres between two looks at the ground.
    pub stride: f32,
    /// World Y of the lowest ground and the highest, if they are known.
    pub heights: Option<[f32; 2]>,
}

/// A run that is being lengthened. Its slope is narrowed down as in swinging door compression.
#[derive(Clone, Copy)]
struct Growing {
    /// Where it begins, and the first of its heights.
    begins: f32,
    first: Vec2,
    slopes: [f32; 2],
}

impl Growing {
    fn new(begins: f32, first: Vec2) -> Self {
        Self { begins, first, slopes: [f32::MIN, f32::MAX] }
    }

    /// Lengthens it to `point`, unless it would no longer be straight, or be steeper than 45°.
    #[inline]
    fn take(&mut self, point: Vec2, tolerance: f32) -> bool {
        let (rise, inverse) = (point.y - self.first.y, 1.0 / (point.x - self.first.x));
        let low = greatest(greatest(self.slopes[0], -1.0), (rise - tolerance) * inverse);
        let high = least(least(self.slopes[1], 1.0), (rise + tolerance) * inverse);
        if low <= high {
            self.slopes = [low, high];
        }
        low <= high
    }

    fn until(self, ends: f32) -> Run {
        let [low, high] = self.slopes;
        let slope = if low <= 0.0 && high >= 0.0 { 0.0 } else { (low + high) / 2.0 };
        let at = |distance: f32| Vec2::new(distance, self.first.y + slope * (distance - self.first.x));
        Run(at(self.begins), at(ends))
    }
}

impl Targets<'_> {
    /// From the ground's height to a target's above `eye`. A column's height is its centre's, and a target must
    /// stay above the true ground.
    fn rise(&self, eye: Vec3) -> f32 {
        greatest(self.lift, self.column) - eye.y
    }

    /// Runs that every line from `eye` to a target between two distances crosses: the near sides of the box around
    /// those. `None` if there is no such box, or the eye is at it.
    pub(super) fn front(
        &self,
        eye: Vec3,
        [near, far]: [f32; 2],
    ) -> Option<impl Iterator<Item = Run> + use<>> {
        let [low, high] = self.heights?.map(|y| y + self.rise(eye));
        let level = 0.0_f32.clamp(low, high);
        // No run is upright, so the near side leans towards the eye.
        let (outer, inner) = if high < 0.0 { (low, high) } else { (high, low) };
        let side = (near > LEAN).then(|| Run(Vec2::new(near - LEAN, outer), Vec2::new(near, inner)));
        let across = (level != 0.0)
            .then(|| Run(Vec2::new(if side.is_some() { near } else { 0.0 }, level), Vec2::new(far, level)));
        (side.is_some() || across.is_some()).then(|| across.into_iter().chain(side))
    }

    /// Visits the runs from `eye` along `direction` between two distances, nearest first. They reach a little
    /// way out over holes.
    #[inline]
    pub(super) fn runs(&self, eye: Vec3, direction: Vec2, [near, far]: [f32; 2], mut visit: impl FnMut(Run)) {
        let (rise, stride) = (self.rise(eye), self.stride);
        let (tolerance, count) =
            (TOLERANCE + TOLERANCE_IN_COLUMNS * stride, ((far - near) / stride) as usize + 1);
        let (mut run, mut heights, mut before) = (None::<Growing>, [0.0; BATCH], f32::NAN);
        let distance = |index: usize| near + (index as f32 + 0.5) * stride;
        for batch in (0..count).step_by(BATCH) {
            let heights = &mut heights[..BATCH.min(count - batch)];
            self.ground.rough_grounds(eye.xz() + direction * distance(batch), direction * stride, heights);
            for (first, group) in (batch..).step_by(LEVEL_GROUP).zip(heights.chunks(LEVEL_GROUP)) {
                let is_level =
                    group.iter().fold(0, |differs, y| differs | (y.to_bits() ^ before.to_bits())) == 0;
                let last = Vec2::new(distance(first + group.len() - 1), before + rise);
                if is_level && run.as_mut().is_none_or(|run| run.take(last, tolerance)) {
                    continue;
                }
                for (index, &y) in (first..).zip(group) {
                    let point = Vec2::new(distance(index), y + rise);
                    if y.is_nan() {
                        run.take().into_iter().for_each(|run| visit(run.until(point.x)));
                    } else if !run.as_mut().is_some_and(|run| run.take(point, tolerance)) {
                        let begins = point.x - stride * if run.is_some() || index == 0 { 0.5 } else { 1.0 };
                        run.replace(Growing::new(begins, point))
                            .into_iter()
                            .for_each(|run| visit(run.until(begins)));
                    }
                    before = y;
                }
            }
        }
        run.into_iter().for_each(|run| visit(run.until(near + count as f32 * stride)));
    }
}
