//! The live sweep over a mesh.

use super::solids::Solids;
use crate::level::sweep::{LiveRay, LiveView};
use crate::math::{greatest, least};
use crate::spans::Spans;
use glam::Vec3Swizzles;

pub(super) const DIRECTIONS: usize = 360;
/// Metres in a step over open ground, at most.
const LONGEST_STRIDE: f32 = 0.5;

/// Each solid covers a range of slopes. One that reaches down to the horizon raises it, and one
/// that floats above, such as a lintel, is kept apart so that sight passes beneath. `foot` is world Y
/// of the ground under the eye.
pub(super) fn sweep_ray(solids: &Solids, view: &LiveView, foot: f32, ray: &LiveRay) -> Spans {
    let raster = solids.raster;
    let column = raster.size.x / ray.direction.abs().max_element();
    let extent = raster.size * raster.count.as_vec2();
    let (mut spans, mut seen, mut enter) = (Spans::CLEAR, true, column / 2.0);
    let (mut horizon, mut floating, mut stride) =
        ((foot - view.eye.y) / enter, Vec::<[f32; 2]>::new(), column);
    while enter < ray.reach {
        let (middle, leave) = (enter + stride / 2.0, enter + stride);
        let point = view.eye.xz() + ray.direction * middle;
        if point.cmplt(raster.origin).any() || point.cmpgt(raster.origin + extent).any() {
            break;
        }
        let index = raster.index_at(point);
        let ground = solids.ground[index] - view.eye.y;
        let target = (ground + view.lift) / middle;
        let hidden = target < horizon || floating.iter().any(|&[low, high]| low <= target && target <= high);
        // Over a hole the last answer goes on.
        if !ground.is_nan() && hidden == seen {
            spans.flip_at(enter);
            seen = !seen;
        }
        for solid in solids.of(index) {
            let [bottom, top] = solid.map(|y| y - view.eye.y);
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
        (enter, stride) = (leave, greatest(column, least(view.columns.room_at(point) / 2.0, LONGEST_STRIDE)));
    }
    spans
}
