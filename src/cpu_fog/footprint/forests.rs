//! The shadows of forests, direction by direction.

use super::angles::{Arc, TURN, nth_of};
use super::profile::Profile;
use crate::level::{Rect, SECTORS};
use crate::sight::senses::{Gaze, Shape, Woods};
use crate::spans::Spans;
use glam::{Vec2, Vec3Swizzles};

/// Directions that a profile needs for the edge of a forest's shadow.
const DIRECTIONS: usize = 240;
/// Targets that are tried in a direction in which some may show over the trees.
const TARGETS: u32 = 12;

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

    /// `target` gives the world Y at which a point is looked for, and no slope to one is above `steepest`.
    pub fn hide(&self, profile: &mut Profile, steepest: f32, target: impl Fn(Vec2) -> f32) {
        let (Gaze { level, eye, .. }, count) = (self.gaze, profile.directions());
        let (reaches, mut woods) = (profile.reaches(), Woods::default());
        for direction in 0..count {
            let (tick, reach) =
                ((direction * TURN as usize / count) as u32, reaches[direction * SECTORS / count]);
            let is_met =
                |it: &&(&Shape, Arc, f32)| tick.wrapping_sub(it.1.first) % TURN < it.1.count && it.2 < reach;
            let mut met = self.near.iter().filter(is_met).map(|it| it.0).peekable();
            if met.peek().is_none() {
                continue;
            }
            let way = nth_of(direction, count);
            woods.find(met, level, eye, way, reach);
            let Some(end) = woods.soonest_end() else { continue };
            let within = woods.steepest_within(end);
            if steepest <= within {
                profile.hide(direction, &[end]);
                continue;
            }
            let (stride, mut spans) = ((reach - end) / TARGETS as f32, Spans::CLEAR);
            for begin in (0..TARGETS).map(|step| end + stride * step as f32) {
                let distance = begin + stride / 2.0;
                let slope = (target(eye.xz() + way * distance) - eye.y) / distance;
                let is_hidden =
                    slope <= within || woods.end_of_sight(slope).is_some_and(|end| end < distance);
                if !slope.is_nan() && is_hidden == spans.boundaries().len().is_multiple_of(2) {
                    spans.flip_keeping_largest(begin);
                }
            }
            profile.hide(direction, spans.boundaries());
        }
    }
}
