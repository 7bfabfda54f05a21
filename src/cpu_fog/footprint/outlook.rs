//! Bounds on the ground in a viewer's range, which say where its rays can be short or coarse.

use super::profile::{greatest, least};
use crate::Level;
use crate::cpu_fog::tiles::Area;
use crate::level::{Heightfield, Rect};
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

/// The share of a target's height by which ground may differ from level, or from straight between
/// two steps of a ray, and still count as that.
const TOLERANCE: f32 = 0.1;

/// The ground under one fog tile.
#[derive(Clone, Copy)]
pub(super) struct Contour {
    rect: Rect,
    /// World Y.
    low: f32,
    high: f32,
    /// The terrain's greatest second derivative, per metre.
    bend: f32,
}

impl Contour {
    pub fn new(level: &Level, rect: Rect) -> Self {
        let mut contour = Self { rect, low: f32::MAX, high: f32::MIN, bend: 0.0 };
        match level.heightfield() {
            Some(field) => contour.add_terrain(field),
            None => {
                let columns = level.columns();
                let under = Area { min: columns.column_at(rect.min), end: columns.column_at(rect.max) + 1 };
                under
                    .squares()
                    .for_each(|at| contour.add(level.rough_ground(columns.center(columns.index(at)))));
            }
        }
        contour
    }

    fn add(&mut self, height: f32) {
        (self.low, self.high) = (self.low.min(height), self.high.max(height));
    }

    fn add_terrain(&mut self, field: &Heightfield) {
        let sample = |point: Vec2| ((point - field.origin) / field.spacing).as_uvec2();
        let height = |at: UVec2| {
            let at = at.min(field.quads());
            field.heights[at.y as usize * field.width as usize + at.x as usize]
        };
        let end = (sample(self.rect.max).saturating_add(UVec2::ONE)).min(field.quads()) + 1;
        for at in (Area { min: sample(self.rect.min).min(end - 1), end }).squares() {
            self.add(height(at));
            for (axis, step) in UVec2::AXES.into_iter().enumerate() {
                if at[axis] > 0 && at[axis] < field.quads()[axis] {
                    let second = height(at - step) - 2.0 * height(at) + height(at + step);
                    // The edge of a hole is as sharp as any.
                    let bend = if second.is_nan() && !height(at).is_nan() { f32::MAX } else { second.abs() };
                    self.bend = self.bend.max(bend / (field.spacing[axis] * field.spacing[axis]));
                }
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Outlook {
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

impl Outlook {
    /// For targets `lift` metres above the ground of `contours`, which hold all that is in `range`.
    pub fn new(contours: impl Iterator<Item = Contour>, eye: Vec3, foot: f32, range: f32, lift: f32) -> Self {
        let (slack, mut bend) = (TOLERANCE * lift.min(eye.y - foot), 0.0_f32);
        let mut all =
            Self { lowest: f32::MAX, highest: f32::MIN, steepest: 0.0, level_for: range, stride: 0.0 };
        for contour in contours {
            let distance = contour.rect.distance(eye.xz());
            if distance > range {
                continue;
            }
            let (low, high) = (contour.low + lift, contour.high + lift);
            (all.lowest, all.highest) = (least(all.lowest, low), greatest(all.highest, high));
            all.steepest = greatest(all.steepest, (high - eye.y) / greatest(distance, 1e-6));
            if contour.low < foot - slack || contour.high > foot + slack {
                all.level_for = least(all.level_for, distance);
            }
            bend = greatest(bend, contour.bend);
        }
        // A chord of length s is off by bend × s² / 8.
        Self { stride: (8.0 * TOLERANCE * lift / greatest(bend, 1e-12)).sqrt(), ..all }
    }
}
