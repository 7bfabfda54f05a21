//! Moves the edges of a footprint to where exact rays have them.
//!
//! A mesh's profile comes from columns, which are fatter than its triangles. So a ray is sent to each
//! square of texels on the footprint's outline. Where it disagrees, the square changes and its neighbours
//! are tried in turn. The work follows the outline's length and the area that was wrong.

use super::Style;
use super::mask::Mask;
use crate::cpu_fog::chunks::{Area, CHUNK};
use crate::sight::{GridLayout, Observer};
use glam::{IVec2, UVec2};

/// Squares are no wider than this share of the viewer's range, unless a texel is.
const SHARE_OF_RANGE: f32 = 1.0 / 128.0;
/// They are halved until those on the outline are at most this share of the mask. About one texel in
/// eight of those stays wrong.
const SHARE_ON_OUTLINE: f32 = 0.05;

/// The side of the squares in texels, and the middle texel of each that is on the outline.
fn outline(mask: &Mask, observer: &Observer, layout: GridLayout) -> (u32, Vec<UVec2>) {
    let widest = (observer.viewer.range * SHARE_OF_RANGE / layout.texel) as u32;
    let (mut side, mut middles) = (1 << widest.clamp(1, CHUNK / 2).ilog2(), Vec::new());
    let most = SHARE_ON_OUTLINE * mask.area().size().element_product() as f32;
    loop {
        // The edges of the range and of the cone are exact already.
        let is_covered = |at: UVec2| observer.covers(layout.center(at.x, at.y));
        mask.changes(side, |pair| {
            middles.extend(pair.into_iter().filter(|_| pair.into_iter().all(is_covered)))
        });
        if side == 1 || (middles.len() / 2) as f32 * (side * side) as f32 <= most {
            return (side, middles);
        }
        middles.clear();
        side /= 2;
    }
}

/// Corrects the filled `mask` of `observer`. A square goes by its middle texel.
pub(super) fn correct(mask: &mut Mask, observer: &Observer, style: Style) {
    let (Style { layout, offset, interpolate }, area, sight) = (style, mask.area(), observer.sight);
    let ((side, mut waiting), point) =
        (outline(mask, observer, layout), |at: UVec2| layout.center(at.x, at.y));
    // A profile that hides everything has no outline.
    waiting.extend(layout.texel_at(observer.viewer.position).map(|at| at / side * side + side / 2));
    let (first, across) = (area.min / side, area.size().x / side + 2);
    let mut tried = vec![false; (across * (area.size().y / side + 2)) as usize];
    while let Some(middle) = waiting.pop() {
        let (square, center) = (middle / side, point(middle));
        if !area.contains(middle)
            || std::mem::replace(
                &mut tried[((square.y - first.y) * across + square.x - first.x) as usize],
                true,
            )
            || sight.level().rough_ground(center).is_nan()
        {
            continue;
        }
        let was_lit = mask.get(middle);
        // Lighting a whole square could carry sight past a shut door.
        let is_by_blocker = || {
            observer.near_blockers && sight.blockers.any_near(center, side as f32 * layout.texel, |_| true)
        };
        let is_wrong = if was_lit {
            !observer.lights(center, offset, interpolate)
        } else {
            observer.sees(center) && !is_by_blocker()
        };
        if is_wrong {
            for texel in (Area { min: square * side, end: (square + 1) * side }).within(area).squares() {
                mask.set(texel, !was_lit && observer.covers(point(texel)));
            }
            let ways = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
            waiting.extend(ways.map(|way| middle.wrapping_add_signed(way * side as i32)));
        }
    }
}
