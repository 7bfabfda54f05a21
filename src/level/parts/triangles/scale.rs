//! A bake's heights as 16 bits, which fits a row of cells into one AVX2 register.

use crate::level::bounds::Bounds;
use crate::level::part::Part;
use crate::level::sweep::SweepPlan;

/// Heights run from 0 to this, so that the difference of any two fits, `NOTHING` included.
pub(super) const CEILING: i16 = 16_000;
/// Stands for no ground or no solid: it lies below everything.
pub(super) const NOTHING: i16 = -CEILING;
/// Metres that a range spans, at least. Its ends lie at whole quarters of what it spans.
const SHORTEST_RANGE: f32 = 32.0;
/// In a part up to this many metres tall, any height may be ground. A taller one's ground is looked at.
const TALL: f32 = 48.0;
/// Metres that are left under the lowest ground, and over the highest eye.
const SPARE: f32 = 1.0;

/// World Y that holds all of the ground. Every tile changes with it, so it is a round one that few edits move.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct HeightRange {
    low: f32,
    span: f32,
}

impl HeightRange {
    pub fn of(ground: &dyn Part) -> Self {
        let Bounds { min, max } = ground.bounds();
        let found = (max.y - min.y > TALL).then(|| ground.ground_bounds(ground.bounds().rect()));
        let (low, high) = found.filter(|it| it.low <= it.high).map_or((min.y, max.y), |it| (it.low, it.high));
        // A bake has other columns than those that were looked at, whose ground may be a little higher.
        let (low, high, mut span) = (low - SPARE, high + SPARE, SHORTEST_RANGE);
        loop {
            let low = (low / (span / 4.0)).floor() * (span / 4.0);
            if low + span >= high {
                return Self { low, span };
            }
            span *= 2.0;
        }
    }
}

/// Turns metres into heights. They cover only what a line of sight can reach.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    floor: f32,
    per_metre: f32,
}

impl Scale {
    pub fn new(plan: &SweepPlan, HeightRange { low, span }: HeightRange) -> Self {
        Self { floor: low, per_metre: f32::from(CEILING) / (span + plan.eye_height.max(plan.target_height)) }
    }

    /// The height of world Y `y`.
    pub fn height(self, y: f32) -> i16 {
        if y.is_nan() { NOTHING } else { self.length(y - self.floor) }
    }

    pub fn length(self, metres: f32) -> i16 {
        ((metres * self.per_metre + 0.5) as i16).clamp(0, CEILING)
    }
}
