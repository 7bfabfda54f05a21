//! Whether any line could be clear between two units that each move a little.
//!
//! All such lines lie in a shaft. The level is cut by planes along it, and the units are hidden only if the cut shuts
//! one off from the other in every plane. So no upright slit is missed, however narrow.

use super::barrier;
use crate::level::{Face, Part, Position, Properties, Rect, Shape};
use crate::math;
use crate::rules::reach::ring;
use crate::{Level, Sight};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// Points on each of two rings, which give the heights that a unit can get to.
const RING_POINTS: u32 = 8;
/// What those heights may be off by: a share of their spread, and metres.
const SLACK_SHARE: f32 = 0.06;
const SLACK: f32 = 0.02;
/// A shaft that is shorter than this many of its half-widths is cut by level planes.
const SHORT: f32 = 4.0;
/// Metres of a shaft that are cut at once, at least.
const STRETCH: f32 = 4.0;
/// Metres between planes at most, and the times that the gap between the lowest and the highest may be halved.
const WIDEST_GAP: f32 = 0.15;
const HALVINGS: u32 = 5;
/// With more segments than this in a plane, it is taken to be open.
const MOST_SEGMENTS: usize = 20_000;

/// Everywhere that a unit can get to.
pub(super) struct Roam {
    pub center: Vec2,
    pub radius: f32,
    /// Places spread over that, each with its feet. The first is where it is.
    pub spots: Vec<(Position, Vec3)>,
    /// Metres from its feet up to its eye, or to where it is looked for.
    pub lift: f32,
}

impl Roam {
    /// `None` if it has no ground.
    pub fn new(sight: &Sight, place: Position, radius: f32, lift: f32) -> Option<Self> {
        let level = sight.level();
        // One that is looked for above a wall's top can be over the ground that the wall covers.
        let in_wall = || {
            level.wall_at(place.xz).map(|_| Vec3::new(place.xz.x, level.rough_ground(place.xz), place.xz.y))
        };
        let here = (place, level.feet(place).or_else(in_wall)?);
        let around = [1.0, 0.5].into_iter().flat_map(|share| ring(sight, place, radius * share, RING_POINTS));
        let spots = [here].into_iter().chain(around.filter_map(|it| Some((it, level.feet(it)?)))).collect();
        Some(Self { center: place.xz, radius, spots, lift })
    }

    pub fn point(&self) -> Vec3 {
        self.spots[0].1 + Vec3::Y * self.lift
    }

    /// The least and the greatest of `height` over its spots, with some slack.
    pub fn extremes(&self, height: impl Fn(Position, Vec3) -> f32) -> [f32; 2] {
        let heights = self.spots.iter().map(|&(place, feet)| height(place, feet));
        let [low, high] = heights.fold([f32::MAX, f32::MIN], |[low, high], y| [low.min(y), high.max(y)]);
        let slack = SLACK + SLACK_SHARE * (high - low);
        [low - slack, high + slack]
    }
}

/// All lines from one roam to another. Its own x runs from the eye to the target, and its own y across.
pub(super) struct Shaft<'a> {
    sight: &'a Sight,
    pub ends: [&'a Roam; 2],
    pub way: Vec2,
    pub length: f32,
    pub half_width: f32,
    /// Metres by which either end can move.
    pub reach: f32,
    /// World Y of its underside and of its top, at the eye and at the target.
    pub heights: [[f32; 2]; 2],
}

impl<'a> Shaft<'a> {
    /// Of the lines that are at most `range` metres long.
    pub fn new(sight: &'a Sight, eye: &'a Roam, target: &'a Roam, range: f32) -> Self {
        let (way, length) =
            ((target.center - eye.center).normalize_or(Vec2::X), target.center.distance(eye.center));
        // One who has to come nearer to be in range cannot also go as far aside.
        let aside = |one: &Roam, other: &Roam| {
            let nearer = (length - range - other.radius).clamp(0.0, one.radius);
            (one.radius * one.radius - nearer * nearer).sqrt()
        };
        let half_width = aside(eye, target).max(aside(target, eye)).max(SLACK);
        let is_short = length < SHORT * eye.radius.max(target.radius).max(SLACK);
        let slope = if is_short { 0.0 } else { (target.point().y - eye.point().y) / length };
        let mut heights = [eye, target]
            .map(|end| end.extremes(|_, feet| feet.y + end.lift - slope * way.dot(feet.xz() - end.center)));
        if is_short {
            heights = [[heights[0][0].min(heights[1][0]), heights[0][1].max(heights[1][1])]; 2];
        }
        Self {
            sight,
            ends: [eye, target],
            way,
            length,
            half_width,
            reach: eye.radius.max(target.radius),
            heights,
        }
    }

    /// False only if the level or a blocker stops every line in it.
    pub fn may_be_clear(&self) -> bool {
        let ([[eye_low, eye_high], [low, high]], level) = (self.heights, self.sight.level());
        let Some(top) = self.closed([eye_high, high]) else { return true };
        let has_overhangs = !is_grounded(level.properties())
            || self.sight.blockers.any_near(
                self.at(self.length / 2.0),
                self.length / 2.0 + self.half_width,
                |it| it.is_aloft,
            );
        has_overhangs
            && (self.closed([eye_low, low]).is_none_or(|bottom| self.is_open_between(bottom, top, HALVINGS))
                || [[eye_low, high], [eye_high, low]]
                    .into_iter()
                    .any(|heights| self.closed(heights).is_none()))
    }

    /// Whether a plane between two that are closed is open. It looks closer where they are closed by different things,
    /// since a level slit may lie between those.
    fn is_open_between(&self, lower: Closed, upper: Closed, halvings: u32) -> bool {
        let [lows, highs] = [lower, upper].map(|plane| Vec2::from(plane.heights));
        let gap = (highs - lows).max_element();
        if halvings == 0 || (gap < WIDEST_GAP && (lower.metres - upper.metres).abs() < gap) {
            return false;
        }
        self.closed(lows.midpoint(highs).into()).is_none_or(|middle| {
            self.is_open_between(lower, middle, halvings - 1)
                || self.is_open_between(middle, upper, halvings - 1)
        })
    }

    pub fn at(&self, metres: f32) -> Vec2 {
        self.ends[0].center + self.way * metres
    }

    /// The plane that has these heights at the eye and at the target, if there is no way through in it.
    fn closed(&self, heights: [f32; 2]) -> Option<Closed> {
        let [from, to] =
            [0, 1].map(|end| Vec3::new(self.ends[end].center.x, heights[end], self.ends[end].center.y));
        let parts =
            self.sight.level().parts().iter().map(|part| &**part).chain([&*self.sight.blockers as &dyn Part]);
        let metres = self.length * parts.filter_map(|part| part.hit(from, to)).reduce(f32::min)?;
        let (first, last) = (-self.ends[0].radius.max(SLACK), self.length + self.ends[1].radius.max(SLACK));
        let corridor =
            Rect { min: Vec2::new(first, -self.half_width), max: Vec2::new(last, self.half_width) };
        let mut cut = Cut { shaft: self, heights, segments: self.corners().collect() };
        // What the middle line meets first is nearly always enough.
        let stretch = STRETCH.max(2.0 * self.half_width);
        cut.add(metres - stretch / 4.0, stretch / 2.0 + self.half_width);
        let is_closed = barrier::divides(&cut.segments, self.length, corridor) || {
            cut.segments = self.corners().collect();
            (0..((last - first) / stretch).ceil() as u32)
                .for_each(|index| cut.add(first + stretch * index as f32, stretch));
            cut.segments.len() <= MOST_SEGMENTS && barrier::divides(&cut.segments, self.length, corridor)
        };
        is_closed.then_some(Closed { heights, metres })
    }

    /// Segments that cut the corners off its ends, which are round.
    fn corners(&self) -> impl Iterator<Item = [Vec2; 2]> {
        let ends = [(0.0, 180.0, self.ends[0]), (self.length, 0.0, self.ends[1])];
        ends.into_iter().filter(|(_, _, end)| end.radius >= self.half_width).flat_map(|(x, heading, end)| {
            [-60.0, -30.0, 30.0, 60.0].map(|aside| {
                let outward = math::direction(heading + aside) * end.radius;
                [1.0, -1.0].map(|way| Vec2::new(x, 0.0) + outward + outward.perp() * way)
            })
        })
    }
}

/// A plane along a shaft in which there is no way through.
#[derive(Clone, Copy)]
struct Closed {
    /// World Y at the eye and at the target.
    heights: [f32; 2],
    /// To the first thing on its middle line.
    metres: f32,
}

/// Whether all of it stands on the ground, and so stops every line that is under its top.
fn is_grounded(properties: &Properties) -> bool {
    !properties.is_stepped && properties.is_mapped()
}

/// Whether no breach can have taken any of a part's triangle away.
pub(super) fn is_whole(level: &Level, part: &dyn Part, corners: &[Vec3; 3]) -> bool {
    let (properties, over) = (part.properties(), Rect::holding(&corners.map(|corner| corner.xz())));
    !properties.is_breachable || properties.has_faces || !level.breaches().iter().any(|it| it.overlaps(over))
}

/// What one plane cuts out of the level, in a shaft's own coordinates.
struct Cut<'a> {
    shaft: &'a Shaft<'a>,
    heights: [f32; 2],
    segments: Vec<[Vec2; 2]>,
}

impl Cut<'_> {
    /// Adds what stands in the `length` metres of the shaft from `start` on.
    fn add(&mut self, start: f32, length: f32) {
        let (shaft, level) = (self.shaft, self.shaft.sight.level());
        let area = Rect::holding(&[shaft.at(start), shaft.at(start + length)]).grown(shaft.half_width);
        let own_heights = self.heights;
        for part in level.parts() {
            let (properties, mut faces) = (part.properties(), Vec::new());
            // A line can pass between the ground and what hangs over it, so the ground counts only where it stops all.
            self.heights =
                if is_grounded(&properties) { shaft.heights.map(|[_, top]| top) } else { own_heights };
            let ys = [start, start + length].map(|metres| self.height_at(metres));
            if properties.has_unmapped_faces {
                part.faces_in(area, &mut faces);
                faces.into_iter().for_each(|face| self.add_face(face));
                continue;
            }
            part.triangles_in(area.between(ys[0].min(ys[1]), ys[0].max(ys[1])), &mut |corners| {
                if is_whole(level, &**part, &corners) {
                    self.add_triangle(corners);
                }
            });
        }
        self.heights = own_heights;
        shaft.sight.blockers.any_near(area.center(), area.center().distance(area.max), |placed| {
            // A unit can walk out of smoke.
            let is_walked = |end: &&Roam| placed.area().distance(end.center) <= end.radius;
            if placed.blocker.shape != Shape::Smoke || !shaft.ends.iter().any(is_walked) {
                placed.faces(|faces| {
                    faces.iter().for_each(|&face| self.add_face(Face { bottom: placed.bottom, ..face }))
                });
            }
            false
        });
    }

    fn height_at(&self, metres: f32) -> f32 {
        self.heights[0] + (self.heights[1] - self.heights[0]) * metres / self.shaft.length.max(SLACK)
    }

    fn own(&self, point: Vec2) -> Vec2 {
        let away = point - self.shaft.ends[0].center;
        Vec2::new(self.shaft.way.dot(away), self.shaft.way.perp_dot(away))
    }

    fn add_face(&mut self, Face { from, to, bottom, top, sheet }: Face) {
        let (sheet, eye) = (sheet.unwrap_or_default(), self.shaft.ends[0]);
        let stays_behind = || (to - from).normalize_or_zero().perp_dot(eye.center - from) > eye.radius;
        let [from, to] = [from, to].map(|end| self.own(end));
        let [first, last] = [from, to].map(|end| self.height_at(end.x));
        let span = math::clip((0.0, 1.0), first, last - first, bottom.max(f32::MIN), top);
        if let Some((first, last)) = span.filter(|_| !sheet.is_veil && (!sheet.is_one_way || stays_behind()))
        {
            self.segments.push([from.lerp(to, first), from.lerp(to, last)]);
        }
    }

    fn add_triangle(&mut self, corners: [Vec3; 3]) {
        let points = corners.map(|corner| self.own(corner.xz()));
        let rises: [f32; 3] =
            std::array::from_fn(|corner| corners[corner].y - self.height_at(points[corner].x));
        let mut crossings =
            [(0, 1), (1, 2), (2, 0)].into_iter().filter(|&(a, b)| (rises[a] > 0.0) != (rises[b] > 0.0));
        let mut next =
            || crossings.next().map(|(a, b)| points[a].lerp(points[b], rises[a] / (rises[a] - rises[b])));
        self.segments.extend(next().zip(next()).map(<[Vec2; 2]>::from));
    }
}
