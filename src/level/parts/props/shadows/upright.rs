//! The shadow of one upright prism in a wedge. Its sides are straight lines from the eye.

use super::wedge::{NEAREST, Placing, SIDE_MARGIN, Station, Wedge};
use crate::level::prisms::Prism;
use crate::level::shadow::Shadow;
use crate::math::{greatest, least};
use glam::Vec2;

/// Metres by which a shadow begins early, so that rounding lights nothing behind a wall.
const MARGIN: f32 = 0.004;
/// Metres from front to back of a prism whose shadow may begin on one straight line.
const SHALLOW: f32 = 1.0;
/// The share of its depth by which an outline falls short of its box at the front, and at the back, on average.
const INSET: f32 = 0.1;
/// The radius in metres from which sight may pass over one wall of a ring and come down inside it.
const ROOMY: f32 = 2.5;

/// A wall, or a whole prism as the box around it.
struct Occluder {
    /// The slopes of its two sides to the wedge's middle, and the metres ahead at which those meet it.
    sides: Vec2,
    begins: Vec2,
    /// Metres ahead to its front and to its back.
    near: f32,
    far: f32,
    /// Above the eye.
    bottom: f32,
    top: f32,
}

#[inline(always)]
pub(super) fn cast(wedge: &Wedge, prism: &Prism, placing: &Placing, shadows: &mut Vec<Shadow>) {
    let ((center, radius), [bottom, top]) =
        (placing.circle(prism.center, prism.radius), placing.heights([prism.bottom, prism.top]));
    if !wedge.passes(center, radius, [bottom, top]) {
        return;
    }
    let corners = &prism.outline.0;
    let edges = || {
        let mut before = placing.point(corners[corners.len() - 1]);
        corners.iter().map(move |&corner| (std::mem::replace(&mut before, placing.point(corner)), before))
    };
    let is_turned_away = |&(from, to): &(Vec2, Vec2)| from.perp_dot(to) * placing.winding() > 0.0;
    let holds_eye = center.length_squared() < radius * radius && edges().all(|edge| is_turned_away(&edge));
    let is_around_eye = holds_eye && (prism.is_ring || bottom < 0.0 && top > 0.0);
    let walls = |shadows: &mut Vec<Shadow>| {
        // Its far walls matter only where sight passes the near ones.
        [false, true].into_iter().any(|far_walls| {
            let walls = edges()
                .filter(|edge| is_turned_away(edge) == far_walls)
                .filter_map(|(from, to)| wedge.clip(from, to));
            walls
                .map(|ends| Occluder::wall(ends, bottom, top).cast(wedge, shadows))
                .reduce(|all, one| all & one)
                == Some(true)
        })
    };
    if is_around_eye || prism.is_ring && (radius > ROOMY || wedge.is_near_breach()) {
        walls(shadows);
        return;
    }

    // Of the slope aside, and of the metres ahead.
    let (mut min, mut max) = (Vec2::MAX, Vec2::MIN);
    let mut include = |at: Vec2| {
        let aside = at.x / at.y;
        min = Vec2::new(least(min.x, aside), least(min.y, at.y));
        max = Vec2::new(greatest(max.x, aside), greatest(max.y, at.y));
    };
    let needs_no_clipping = 2.0 * radius < SHALLOW || center.x.abs() + radius <= wedge.half_width * center.y;
    if center.y > 2.0 * radius && needs_no_clipping {
        corners.iter().for_each(|&corner| include(placing.point(corner)));
    } else {
        edges()
            .filter_map(|(from, to)| wedge.clip(from, to))
            .for_each(|ends| ends.into_iter().for_each(&mut include));
    }
    let sides = Vec2::new(greatest(min.x, -wedge.half_width), least(max.x, wedge.half_width));
    if sides.x > sides.y {
        return;
    }
    // The pieces of a floor must meet, so only a ring is drawn in.
    let (front, inset) =
        (if holds_eye { NEAREST } else { min.y }, if prism.is_ring { (max.y - min.y) * INSET } else { 0.0 });
    let whole =
        Occluder { sides, begins: Vec2::splat(front), near: front + inset, far: max.y - inset, bottom, top };
    let stands_on_ground = || whole.margins(wedge.station(whole.near)).min_element() >= 0.0;
    let is_cast =
        max.y - front > SHALLOW && !holds_eye && stands_on_ground() && (walls(shadows) || prism.is_ring);
    if !is_cast {
        whole.cast(wedge, shadows);
    }
}

impl Occluder {
    #[inline(always)]
    fn wall([from, to]: [Vec2; 2], bottom: f32, top: f32) -> Self {
        let [left, right] = if from.x * to.y < to.x * from.y { [from, to] } else { [to, from] };
        let (begins, middle) = (Vec2::new(left.y, right.y), (left.y + right.y) / 2.0);
        Self { sides: Vec2::new(left.x, right.x) / begins, begins, near: middle, far: middle, bottom, top }
    }

    /// Says whether it hides all that is behind it.
    #[inline(always)]
    fn cast(&self, wedge: &Wedge, shadows: &mut Vec<Shadow>) -> bool {
        let Self { sides, begins, near, far, bottom, top } = *self;
        if wedge.is_cut_away(Vec2::new(sides.element_sum() / 2.0, 1.0) * (near + far) / 2.0, top) {
            return false;
        }
        let (sides, at_face) =
            (sides + Vec2::new(-SIDE_MARGIN, SIDE_MARGIN), (begins - MARGIN).max(Vec2::ZERO));
        let mut add = |begins: Vec2, end: f32| {
            let ends = Vec2::new(greatest(begins.x, end), greatest(begins.y, end));
            shadows.push(Shadow { near: wedge.line(sides, begins), far: wedge.line(sides, ends) });
        };
        if bottom <= wedge.lowest * near && top >= wedge.highest * near {
            add(at_face, wedge.reach);
            return true;
        }

        // From one target to the next, its metres over the shadow's floor and under its ceiling change evenly.
        let (mut distance, mut before) = (near, self.margins(wedge.station(near)));
        let mut begun = (before.min_element() >= 0.0).then_some(at_face);
        let mut is_unbroken = begun.is_some();
        for station in wedge.stations_beyond(near) {
            let (next, now) = (station.distance, self.margins(station));
            let (was_out, is_out) = (before.cmplt(Vec2::ZERO), now.cmplt(Vec2::ZERO));
            if (was_out | is_out).any() && !(was_out & is_out).any() {
                let turns = distance + (next - distance) * before / (before - now);
                let enter = Vec2::select(was_out, turns, Vec2::splat(distance)).max_element();
                let leave = Vec2::select(is_out, turns, Vec2::splat(next)).min_element();
                let begins = begun.take().unwrap_or(at_face.max(Vec2::splat(enter)));
                if is_out.any() {
                    add(begins, leave);
                } else {
                    begun = Some(begins);
                }
                is_unbroken = false;
            }
            (distance, before) = (next, now);
        }
        begun.into_iter().for_each(|begins| add(begins, wedge.reach));
        is_unbroken
    }

    /// Metres by which a target behind its middle is over its shadow's floor, and under its ceiling.
    #[inline(always)]
    fn margins(&self, Station { distance, height, tilt }: Station) -> Vec2 {
        let height = height + tilt * self.sides.element_sum() / 2.0;
        let (by_front, by_back) = (distance / self.near, greatest(distance / self.far, 1.0));
        let floor = least(self.bottom * by_front, self.bottom * by_back);
        Vec2::new(height - floor, greatest(self.top * by_front, self.top * by_back) - height)
    }
}
