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
use glam::{Vec2, Vec3, Vec3A, Vec3Swizzles, Vec4};
use segment::{Run, Segment};
use std::ops::Range;

/// Turns by which a triangle's directions are widened, against the error of the arctangent.
const SLACK_TURNS: f32 = 2e-5;
/// Metres between two shadows, at most, for them to be one.
const CRACK: f32 = 0.01;
/// Boundaries in one direction, at most. Each more undoes the last.
const MOST_BOUNDARIES: usize = 24;

/// What is seen in one direction.
#[derive(Default)]
pub(crate) struct Boundaries {
    /// Metres at which it turns from seen to hidden and back, from the eye on.
    pub flips: Vec<f32>,
    /// Those on one run, kept for their memory.
    shadows: Vec<[f32; 2]>,
}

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

    /// Finds what is seen of `targets` in direction `index`, between two distances. Over holes and beyond those
    /// distances, the nearest answer goes on.
    pub fn look(&self, index: usize, targets: &Targets, [near, far]: [f32; 2], found: &mut Boundaries) {
        let (segments, Boundaries { flips, shadows }) = (&self.segments[index], found);
        flips.clear();
        if near >= far {
            return;
        }
        let nearest = segments.iter().map(Segment::nearest).fold(far, least);
        if nearest >= far {
            return;
        }
        let mut is_hidden = |run: Run| {
            find_shadows(segments, run, shadows);
            let covered =
                shadows.iter().fold(
                    run.0.x,
                    |to, &[begins, ends]| if begins <= to + CRACK { greatest(to, ends) } else { to },
                );
            covered + CRACK >= run.1.x
        };
        // Most of the floors in range are behind a ceiling or a wall, which is far sooner told of all their targets at once.
        if targets.front(self.eye, [near, far]).is_some_and(|mut runs| runs.all(&mut is_hidden)) {
            return flips.push(0.0);
        }
        // A shadow that covers the far edge of a hole begins at its near edge, so that no offset carries sight over.
        let mut floor_ends = if nearest > near { nearest } else { 0.0 };
        targets.runs(self.eye, self.directions[index], [greatest(nearest, near), far], |run| {
            find_shadows(segments, run, shadows);
            let mut set = |distance: f32, is_seen: bool| {
                if flips.len().is_multiple_of(2) != is_seen {
                    let is_full = flips.len() == MOST_BOUNDARIES;
                    if flips.pop_if(|&mut last| is_full || distance <= last).is_none() {
                        flips.push(distance);
                    }
                }
            };
            let mut passed = run.0.x;
            for &[begins, ends] in &*shadows {
                if begins > passed + CRACK {
                    set(passed, true);
                    set(begins, false);
                } else {
                    set(least(passed, floor_ends), false);
                }
                passed = greatest(passed, ends);
            }
            if run.1.x > passed + CRACK {
                set(passed, true);
            }
            floor_ends = run.1.x;
        });
    }

    #[inline]
    fn add_triangle(&mut self, triangle: [Vec3; 3], bounds: Bounds) {
        let [a, b, c] = triangle;
        let along = |axis: usize| Vec3A::new(a[axis], b[axis], c[axis]) - self.eye[axis];
        let (xs, ys, zs) = (along(0), along(1), along(2));
        let (lowest, highest) = (bounds.min.y - self.eye.y, bounds.max.y - self.eye.y);
        if ys.max_element() < lowest || ys.min_element() > highest {
            return;
        }
        let count = self.directions.len();
        for index in self.directions_around(Vec4::from((xs, xs.x)), Vec4::from((zs, zs.x))) {
            let index = if index >= count { index % count } else { index };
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

    /// At least the directions in which a convex shape lies, whose four corners are given from the eye. They may
    /// run on past the last, into a second turn.
    #[inline(always)]
    fn directions_around(&self, xs: Vec4, zs: Vec4) -> Range<usize> {
        let (count, turns) = (self.directions.len(), math::turns_of_four(xs, zs));
        let by = turns - turns.x;
        let by = by - Vec4::select(by.abs().cmpgt(Vec4::splat(0.5)), Vec4::ONE.copysign(by), Vec4::ZERO);
        let (first, last) = (by.min_element(), by.max_element());
        if last - first >= 0.5 - SLACK_TURNS || (xs.abs() + zs.abs()).cmpeq(Vec4::ZERO).any() {
            return 0..count;
        }
        let turn = turns.x + f32::from(turns.x + first < SLACK_TURNS);
        let after = |by: f32| ((turn + by) * count as f32) as i32 as usize + 1;
        after(first - SLACK_TURNS)..after(last + SLACK_TURNS)
    }

    fn directions_towards(&self, Rect { min, max }: Rect) -> impl Iterator<Item = usize> + use<> {
        let (xs, zs) = (Vec4::new(min.x, min.x, max.x, max.x), Vec4::new(min.y, max.y, max.y, min.y));
        let count = self.directions.len();
        self.directions_around(xs - self.eye.x, zs - self.eye.z).map(move |index| index % count)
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
