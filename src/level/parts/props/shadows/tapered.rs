//! The shadow of a tapered body in a wedge.
//!
//! The lines from the eye to the targets at one distance lie in a plane. Where that cuts the body's edges,
//! the outermost crossings are the shadow's two sides at that distance.

use super::wedge::{Placing, Station, Wedge};
use crate::level::prisms::{Body, Corners, MOST_EDGES};
use crate::level::shadow::Shadow;
use crate::math::{greatest, least};
use glam::{Vec2, Vec4};

/// The share of its radius, in front of a body's middle, from which it hides targets.
const FRONT: f32 = 0.4;
/// The share of a step by which a shadow's end is cut inside the body, as its very end has no width to find.
const INSIDE: f32 = 0.12;
/// Metres by which a side may bend and still be drawn straight.
const STRAIGHT: f32 = 0.1;

/// A body's edges in a wedge, four at a time.
struct Edges {
    /// Their two ends, with X aside and Z ahead.
    ends: [[Corners; 2]; MOST_EDGES / 4],
    count: usize,
}

/// What the plane of one station finds.
#[derive(Clone, Copy)]
struct Section {
    station: Station,
    /// The slopes aside between which it cuts the body.
    sides: Vec2,
    /// Metres by which the body reaches under it, and over it. It misses unless both are positive.
    margins: Vec2,
}

#[inline(always)]
pub(super) fn cast(wedge: &Wedge, body: &Body, placing: &Placing, shadows: &mut Vec<Shadow>) {
    let (edges, (center, radius)) = (Edges::new(body, placing), placing.circle(body.center, body.radius));
    let section = |station| edges.section(station, wedge.half_width);
    let mut before = section(wedge.station(center.y - FRONT * radius));
    // Where the piece of shadow that is not yet drawn begins.
    let mut begun = before.cuts().then_some(before);
    let mut add = |near: Section, far: Section| {
        if near.sides.x < near.sides.y || far.sides.x < far.sides.y {
            let [near, far] = [near, far].map(|it| wedge.line(it.sides, Vec2::splat(it.station.distance)));
            shadows.push(Shadow { near, far });
        }
    };
    for station in wedge.stations_beyond(before.station.distance) {
        let now = section(station);
        match (begun, now.cuts()) {
            (None, false) => {}
            (None, true) => {
                add(edges.end_between(now, before, wedge.half_width), now);
                begun = Some(now);
            }
            (Some(first), cuts) => {
                let last = if cuts { now } else { edges.end_between(before, now, wedge.half_width) };
                let is_straight = first.is_in_line_with(before, last);
                if !is_straight {
                    add(first, before);
                }
                begun = Some(if is_straight { first } else { before });
                begun.take_if(|_| !cuts).into_iter().for_each(|first| add(first, last));
            }
        }
        before = now;
    }
    begun
        .filter(|first| first.station.distance < before.station.distance)
        .into_iter()
        .for_each(|first| add(first, before));
}

impl Edges {
    #[inline(always)]
    fn new(body: &Body, placing: &Placing) -> Self {
        let Placing { axes: [x, z], origin, tallness, .. } = *placing;
        let mut ends = [[Corners::default(); 2]; MOST_EDGES / 4];
        for (placed, own) in ends.as_flattened_mut().iter_mut().zip(body.edges.as_flattened()) {
            *placed = Corners {
                x: own.x * x.x + own.z * z.x + origin.x,
                y: own.y * tallness + origin.y,
                z: own.x * x.y + own.z * z.y + origin.z,
            };
        }
        Self { ends, count: body.edges.len() }
    }

    #[inline(always)]
    fn section(&self, station: Station, half_width: f32) -> Section {
        let (ahead, aside) = (station.height / station.distance, station.tilt / station.distance);
        let ([mut lowest, mut left], [mut highest, mut right]) = ([Vec4::MAX; 2], [Vec4::MIN; 2]);
        for [from, to] in &self.ends[..self.count] {
            let [start, end] = [from, to].map(|at| at.y - at.z * ahead - at.x * aside);
            let crosses = start.cmplt(Vec4::ZERO) ^ end.cmplt(Vec4::ZERO);
            let slopes = (to.x * start - from.x * end) / (to.z * start - from.z * end);
            left = left.min(Vec4::select(crosses, slopes, Vec4::MAX));
            right = right.max(Vec4::select(crosses, slopes, Vec4::MIN));
            (lowest, highest) = (lowest.min(start.min(end)), highest.max(start.max(end)));
        }
        let [left, right] = [left.min_element(), right.max_element()]
            .map(|side| least(greatest(side, -half_width), half_width));
        let margins = Vec2::new(-lowest.min_element(), highest.max_element());
        Section { station, sides: Vec2::new(left, greatest(left, right)), margins }
    }

    /// Where the shadow ends, on the way from a section that cuts the body to one that misses it.
    #[inline(always)]
    fn end_between(&self, inside: Section, outside: Section, half_width: f32) -> Section {
        let side = usize::from(outside.margins.x > 0.0);
        let share = inside.margins[side] / (inside.margins[side] - outside.margins[side]);
        let at = |share: f32| {
            let blend = |of: fn(Station) -> f32| {
                of(inside.station) + (of(outside.station) - of(inside.station)) * share
            };
            Station {
                distance: blend(|it| it.distance),
                height: blend(|it| it.height),
                tilt: blend(|it| it.tilt),
            }
        };
        let near_end = self.section(at(share * (1.0 - INSIDE)), half_width);
        Section { station: at(share), ..if near_end.cuts() { near_end } else { inside } }
    }
}

impl Section {
    #[inline(always)]
    fn cuts(&self) -> bool {
        (self.margins.x > 0.0) & (self.margins.y > 0.0)
    }

    /// Whether the sides of `middle` lie on the way from its own to those of `last`.
    #[inline(always)]
    fn is_in_line_with(&self, middle: Self, last: Self) -> bool {
        let [first, middle, last] =
            [*self, middle, last].map(|it| (it.station.distance, it.sides * it.station.distance));
        let (part, whole) = (middle.0 - first.0, last.0 - first.0);
        ((middle.1 - first.1) * whole - (last.1 - first.1) * part).abs().max_element() <= STRAIGHT * whole
    }
}
