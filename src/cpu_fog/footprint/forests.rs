//! The shadows of forests, direction by direction.

use super::angles::{Arc, TURN, nth_of};
use super::profile::Profile;
use crate::level::{Level, Rect, SECTORS};
use crate::sight::senses::{Gaze, Shape, Woods};
use crate::spans::Spans;
use glam::Vec3Swizzles;

/// Directions that a profile needs for the edge of a forest's shadow.
const DIRECTIONS: usize = 240;
/// Targets that are tried in a direction, for whether they show over the trees.
const TARGETS: usize = 8;
/// While all of them are this many metres under that, only so many directions all round are tried.
const WELL_UNDER: f32 = 0.5;
const TRIED_DIRECTIONS: usize = 48;

/// The forests in one viewer's range.
pub(super) struct Forests<'a> {
    gaze: Gaze<'a>,
    /// Each with the directions in which it lies, and the metres to it.
    near: Vec<(&'a Shape, Arc, f32)>,
}

impl<'a> Forests<'a> {
    /// `None` if there are none.
    pub fn around(gaze: Gaze<'a>, range: f32) -> Option<Self> {
        let (forests, eye) = (&gaze.senses.zones.forests, gaze.eye.xz());
        let seen = |index: usize| {
            let (shape, area) = (&*forests.all[index], forests.all[index].outline.area);
            let arc =
                if area.contains(eye) { Arc { first: 0, count: TURN } } else { Arc::of_rect(area, eye) };
            Some((shape, arc, area.distance(eye))).filter(|&(_, _, metres)| metres + shape.zone.depth < range)
        };
        let near: Vec<_> = forests.over(Rect::around(eye, range)).into_iter().filter_map(seen).collect();
        (!near.is_empty()).then_some(Self { gaze, near })
    }

    /// The directions that a profile needs among `forests`.
    pub fn directions(forests: Option<&Self>) -> usize {
        forests.map_or(1, |_| DIRECTIONS)
    }

    /// Targets stand `lift` metres above the ground of `floor`.
    pub fn hide(&self, profile: &mut Profile, floor: &Level, lift: f32) {
        let (Gaze { level, eye, .. }, count) = (self.gaze, profile.directions());
        let (reaches, mut woods) = (profile.reaches(), Woods::default());
        // Directions that are left of those in which nothing is taken to show over the trees.
        let mut trusted = 0;
        for direction in 0..count {
            let (tick, reach) =
                ((direction * TURN as usize / count) as u32, reaches[direction * SECTORS / count]);
            let is_met =
                |it: &&(&Shape, Arc, f32)| tick.wrapping_sub(it.1.first) % TURN < it.1.count && it.2 < reach;
            let mut met = self.near.iter().filter(is_met).map(|it| it.0).peekable();
            if met.peek().is_none() {
                trusted = 0;
                continue;
            }
            let way = nth_of(direction, count);
            woods.find(met, eye, way, reach);
            let Some(end) = woods.soonest_end() else {
                trusted = 0;
                continue;
            };
            if trusted > 0 {
                trusted -= 1;
                profile.hide(direction, &[end]);
                continue;
            }
            woods.measure(level, eye, way);
            let (within, stride, mut grounds) =
                (woods.steepest_within(end), (reach - end) / TARGETS as f32, [0.0; TARGETS]);
            floor.ground_part().rough_grounds(
                eye.xz() + way * (end + stride / 2.0),
                way * stride,
                &mut grounds,
            );
            let (mut spans, mut is_well_hidden) = (Spans::CLEAR, true);
            for (step, ground) in grounds.into_iter().enumerate() {
                let (begin, rise) = (end + stride * step as f32, ground + lift - eye.y);
                let distance = begin + stride / 2.0;
                is_well_hidden &= rise + WELL_UNDER <= within * distance;
                let is_hidden = rise <= within * distance
                    || woods.end_of_sight(rise / distance).is_some_and(|end| end < distance);
                if !rise.is_nan() && is_hidden == spans.boundaries().len().is_multiple_of(2) {
                    spans.flip_keeping_largest(begin);
                }
            }
            trusted = if is_well_hidden { count / TRIED_DIRECTIONS } else { 0 };
            profile.hide(direction, spans.boundaries());
        }
    }
}
