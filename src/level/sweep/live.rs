//! The live sweep on the CPU: from one viewer's exact eye, in all directions.

use crate::level::bounds::Rect;
use crate::math::{greatest, least};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// The share of a target's height by which ground may differ from level, or from straight between
/// two steps of a ray, and still count as that.
const TOLERANCE: f32 = 0.1;

/// Heights of the ground that are found at a time, so that a call is worth its dispatch.
pub(crate) const HEIGHT_BATCH: usize = 4;

/// Conservative bounds on the ground under a rectangle.
#[derive(Clone, Copy)]
pub(crate) struct HeightBounds {
    pub area: Rect,
    /// World Y.
    pub low: f32,
    pub high: f32,
    /// The ground's greatest second derivative, per metre; `f32::MAX` at an edge.
    pub bend: f32,
}

impl HeightBounds {
    /// The bounds of some heights, of which NaNs are passed over.
    pub fn of(area: Rect, heights: impl Iterator<Item = f32>, bend: f32) -> Self {
        let (low, high) = heights.fold((f32::MAX, f32::MIN), |(low, high), y| (low.min(y), high.max(y)));
        Self { area, low, high, bend }
    }
}

/// Conservative bounds on the targets in a viewer's range, which say where its rays can be short or coarse.
#[derive(Clone, Copy)]
pub(crate) struct TargetBounds {
    /// World Y of the lowest target in range, and of the highest.
    pub lowest: f32,
    pub highest: f32,
    /// The steepest slope from the eye up to a target; 0 if none is above it.
    pub steepest: f32,
    /// Metres within which the ground is level with the viewer's feet, and so hides nothing.
    pub level_for: f32,
    /// The longest step over which terrain is straight, in metres.
    pub stride: f32,
}

impl TargetBounds {
    /// For targets `lift` metres above `grounds`, which hold all that is in `range`.
    pub fn new(
        grounds: impl Iterator<Item = HeightBounds>,
        eye: Vec3,
        foot: f32,
        range: f32,
        lift: f32,
    ) -> Self {
        let (slack, mut bend) = (TOLERANCE * lift.min(eye.y - foot), 0.0_f32);
        let mut all =
            Self { lowest: f32::MAX, highest: f32::MIN, steepest: 0.0, level_for: range, stride: 0.0 };
        for ground in grounds {
            let distance = ground.area.distance(eye.xz());
            if distance > range {
                continue;
            }
            let (low, high) = (ground.low + lift, ground.high + lift);
            (all.lowest, all.highest) = (least(all.lowest, low), greatest(all.highest, high));
            all.steepest = greatest(all.steepest, (high - eye.y) / greatest(distance, 1e-6));
            if ground.low < foot - slack || ground.high > foot + slack {
                all.level_for = least(all.level_for, distance);
            }
            bend = greatest(bend, ground.bend);
        }
        // A chord of length s is off by bend × s² / 8.
        Self { stride: (8.0 * TOLERANCE * lift / greatest(bend, 1e-12)).sqrt(), ..all }
    }
}

/// Who sweeps.
pub(crate) struct LiveView<'a> {
    pub eye: Vec3,
    pub range: f32,
    /// A target's height above its ground.
    pub lift: f32,
    pub targets: &'a TargetBounds,
}

/// One direction of a live sweep.
#[derive(Clone, Copy)]
pub(crate) struct LiveRay {
    pub direction: Vec2,
    /// Metres beyond which faces hide everything anyway.
    pub reach: f32,
}
