//! The live sweep among triangles. They are cut with each direction's upright plane into [`segment`]s, whose
//! shadows are exact. So one set of slices serves the [`targets`] of every floor.

mod segment;
mod targets;

pub(crate) use targets::Targets;

use super::blocker::Placed;
use super::bounds::{Bounds, Rect};
use super::breaches::Cut;
use super::part::Part;
use crate::math::{self, clip, greatest, least};
use crate::spans::Spans;
use glam::{Vec2, Vec3, Vec3A, Vec3Swizzles};
use segment::{Run, Segment};
use std::ops::Range;

/// Turns by which a triangle's directions are widened, against the error of the arctangent.
const SLACK_TURNS: f32 = 2e-5;
/// Metres between two shadows, at most, for them to be one.
const CRACK: f32 = 0.01;

/// What stands around one eye.
#[derive(Default)]
pub(crate) struct Slices {
    eye: Vec3,
    /// Holds every line of sight.
    bounds: Option<Bounds>,
    directions: Vec<Vec2>,
    /// For each direction, the metres that matter, and what is within them.
    reaches: Vec<f32>,
    segments: Vec<Vec<Segment>>,
}

impl Slices {
    /// Empties it, for an eye that looks as far as `reaches` says in each of some evenly spaced directions, at
    /// targets between two world Ys.
    pub fn start(&mut self, eye: Vec3, reaches: &[f32], [lowest, highest]: [f32; 2]) {
        let count = reaches.len() as u32;
        if self.directions.len() != reaches.len() {
            self.directions = (0..count).map(|index| math::nth_direction(index, count)).collect();
            self.segments.resize_with(reaches.len(), Vec::new);
        }
        self.segments.iter_mut().for_each(Vec::clear);
        reaches.clone_into(&mut self.reaches);
        let ends = self.directions.iter().zip(reaches).map(|(&way, &reach)| eye.xz() + way * reach);
        let area = ends.fold(Rect::around(eye.xz(), 0.0), |all, end| all.with(Rect::around(end, 0.0)));
        (self.eye, self.bounds) = (eye, Some(area.between(lowest.min(eye.y), highest.max(eye.y))));
    }

    pub fn directions(&self) -> usize {
        self.directions.len()
    }

    /// Adds `parts`, without what `cuts` have destroyed of them.
    pub fn add_parts<'a>(&mut self, parts: impl Iterator<Item = &'a dyn Part> + Clone, cuts: &[Cut]) {
        let Some(bounds) = self.bounds else { return };
        for is_breachable in [true, false] {
            for part in parts.clone().filter(|part| part.properties().is_breachable == is_breachable) {
                part.triangles_in(bounds, &mut |triangle| self.add_triangle(triangle, bounds));
            }
            cuts.iter()
                .filter(|cut| is_breachable && cut.rect.overlaps(bounds.rect()))
                .for_each(|cut| self.carve(cut));
        }
    }

    pub fn add_blocker(&mut self, placed: &Placed) {
        let [bottom, top] = [placed.bottom, placed.top].map(|y| y - self.eye.y);
        for index in self.directions_towards(placed.area()) {
            let (from, reach) = (self.eye.xz(), self.reaches[index]);
            if let Some((enter, leave)) = placed.crossing(from, from + self.directions[index] * reach) {
                let corners = [(enter, bottom), (enter, top), (leave, top), (leave, bottom)]
                    .map(|(at, y)| Vec2::new(at * reach, y));
                self.segments[index]
                    .extend((0..4).map(|side| Segment::new(corners[side], corners[(side + 1) % 4])));
            }
        }
    }

    /// Visits each direction that crosses `area` within its reach, with the distances at which it does.
    pub fn crossings(&self, area: Rect, mut visit: impl FnMut(usize, [f32; 2])) {
        for index in self.directions_towards(area) {
            let (way, from) = (self.directions[index], self.eye.xz());
            let span = clip((0.0, self.reaches[index]), from.x, way.x, area.min.x, area.max.x);
            let span = span.and_then(|span| clip(span, from.y, way.y, area.min.y, area.max.y));
            span.into_iter().filter(|(near, far)| near < far).for_each(|span| visit(index, span.into()));
        }
    }

    /// What is seen of `targets` in direction `index`, between two distances. Before them all is seen, and beyond
    /// them and over holes the last answer goes on.
    pub fn spans(
        &self,
        index: usize,
        targets: &Targets,
        [near, far]: [f32; 2],
        shadows: &mut Vec<[f32; 2]>,
    ) -> Spans {
        let (segments, mut spans) = (&self.segments[index], Spans::CLEAR);
        let near = greatest(segments.iter().map(Segment::nearest).fold(far, least), near);
        if near >= far {
            return spans;
        }
        targets.runs(self.eye, self.directions[index], [near, far], |run| {
            find_shadows(segments, run, shadows);
            let mut set = |distance: f32, is_seen: bool| {
                if spans.boundaries().len().is_multiple_of(2) != is_seen {
                    spans.flip_keeping_largest(distance);
                }
            };
            let mut passed = run.0.x;
            for &[begins, ends] in &*shadows {
                if begins > passed + CRACK {
                    set(passed, true);
                }
                set(greatest(begins, passed), false);
                passed = greatest(passed, ends);
            }
            if run.1.x > passed + CRACK {
                set(passed, true);
            }
        });
        spans
    }

    #[inline]
    fn add_triangle(&mut self, triangle: [Vec3; 3], bounds: Bounds) {
        let corners = triangle.map(|corner| corner - self.eye);
        let [xs, ys, zs] = [0, 1, 2].map(|axis| Vec3A::from_array(corners.map(|corner| corner[axis])));
        let (lowest, highest) = (bounds.min.y - self.eye.y, bounds.max.y - self.eye.y);
        if ys.max_element() < lowest || ys.min_element() > highest {
            return;
        }
        let count = self.directions.len();
        for index in self.directions_around(corners.map(|corner| corner.xz())) {
            let index = if index >= count { index - count } else { index };
            let way = self.directions[index];
            let (sides, distances) = (zs * way.x - xs * way.y, xs * way.x + zs * way.y);
            // Two edges run from a corner on one side of the plane to one on the other. Each is cut in the same way
            // for both its triangles, so no gap opens between them.
            let [one, other] = match sides.cmplt(Vec3A::ZERO).bitmask() {
                0b001 => [[0, 1], [0, 2]],
                0b010 => [[1, 0], [1, 2]],
                0b100 => [[2, 0], [2, 1]],
                0b110 => [[1, 0], [2, 0]],
                0b101 => [[0, 1], [2, 1]],
                0b011 => [[0, 2], [1, 2]],
                _ => continue,
            };
            let (sides, distances, ys) = (sides.to_array(), distances.to_array(), ys.to_array());
            let cut = |[from, to]: [usize; 2]| {
                let (start, end) = (Vec2::new(distances[from], ys[from]), Vec2::new(distances[to], ys[to]));
                start + (end - start) * (sides[from] / (sides[from] - sides[to]))
            };
            let (a, b) = (cut(one), cut(other));
            let (min, max) = (
                Vec2::new(least(a.x, b.x), least(a.y, b.y)),
                Vec2::new(greatest(a.x, b.x), greatest(a.y, b.y)),
            );
            if (max.x > 0.0) & (min.x < self.reaches[index]) & (max.y >= lowest) & (min.y <= highest) {
                self.segments[index].push(Segment::new(a, b));
            }
        }
    }

    fn carve(&mut self, cut: &Cut) {
        let mut crossed = Vec::new();
        self.crossings(cut.rect, |index, distances| crossed.push((index, distances)));
        for (index, distances) in crossed {
            let left =
                self.segments[index].iter().flat_map(|it| it.without(distances, cut.ceiling - self.eye.y));
            self.segments[index] = left.collect();
        }
    }

    /// At least the directions in which a convex shape lies, whose corners are given from the eye. They may run
    /// on past the last, into a second turn.
    #[inline(always)]
    fn directions_around<const N: usize>(&self, corners: [Vec2; N]) -> Range<usize> {
        let (count, turns) = (self.directions.len(), corners.map(math::turns));
        let from_first =
            turns.map(|it| it - turns[0]).map(|by| by - f32::from(by > 0.5) + f32::from(by < -0.5));
        let (first, last) =
            (from_first.into_iter().fold(0.0, least), from_first.into_iter().fold(0.0, greatest));
        if last - first >= 0.5 - SLACK_TURNS || corners.contains(&Vec2::ZERO) {
            return 0..count;
        }
        let after = |turn: f32| ((turns[0] + 1.0 + turn) * count as f32) as usize + 1;
        let (first, end) = (after(first - SLACK_TURNS), after(last + SLACK_TURNS));
        first % count..first % count + (end - first)
    }

    fn directions_towards(&self, Rect { min, max }: Rect) -> impl Iterator<Item = usize> + use<> {
        let (corners, count) =
            ([min, Vec2::new(min.x, max.y), max, Vec2::new(max.x, min.y)], self.directions.len());
        self.directions_around(corners.map(|corner| corner - self.eye.xz())).map(move |index| index % count)
    }
}

/// Replaces `shadows` with those that `segments` cast on `run`, in the order in which they begin.
#[inline]
fn find_shadows(segments: &[Segment], run: Run, shadows: &mut Vec<[f32; 2]>) {
    let extent = run.extent();
    shadows.clear();
    for segment in segments.iter().filter(|segment| segment.may_hide(extent)) {
        let [begins, ends] = segment.shadow_on(run);
        if begins <= run.0.x && ends >= run.1.x {
            shadows.clear();
            return shadows.push([begins, ends]);
        }
        shadows.extend((begins < ends).then_some([begins, ends]));
    }
    shadows.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
}
