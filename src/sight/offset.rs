//! The obstacle offset for one point: what is lit for drawing though it is not seen.

use super::{Observer, Source};
use crate::level::{Placed, Position};
use glam::Vec2;

impl Observer<'_> {
    /// Whether `point` is drawn as lit: it is seen, or `offset` carries sight into it.
    #[inline]
    pub(crate) fn lights(&self, point: Vec2, offset: f32, interpolate: bool) -> bool {
        let in_offset = || {
            self.covers(point)
                && self.sight.level().bounds().contains(point)
                && (self.is_just_behind_sight(point, offset, interpolate)
                    || self.sees_over_rim(point, offset))
        };
        self.sees_with(point.into(), interpolate) || (offset > 0.0 && in_offset())
    }

    /// Whether `point` is on the rim of a wall so low that a target there would show above it.
    fn sees_over_rim(&self, point: Vec2, offset: f32) -> bool {
        let level = self.sight.level();
        let in_wall = || Position { xz: point, elevation: Some(level.rough_ground(point)) };
        self.source != Source::Disc
            && level.is_on_rim(point, offset)
            && self.trace(in_wall().into(), |eye, to| level.clear(eye, to))
    }

    /// Whether a hidden point is within `offset` of a seen one on its way to the viewer, and is part
    /// of the obstacle, not ground behind it.
    fn is_just_behind_sight(&self, point: Vec2, offset: f32, interpolate: bool) -> bool {
        let (sight, level, toward) = (self.sight, self.sight.level(), self.viewer.position - point);
        let distance = toward.length().max(1e-6);
        let before = [1.0, 0.5]
            .map(|share| Position::from(point + toward * ((offset * share).min(distance) / distance)));
        before.into_iter().filter(|&before| self.sees_with(before, interpolate)).any(|before| {
            let (Some(from), Some(to)) = (sight.target(before), sight.target(Position::from(point))) else {
                return level.wall_at(point).is_some();
            };
            // A level line at the point's own height passes over a face, and not through a thin wall.
            let from = from.with_y(to.y);
            let in_the_open = self.columns.room_at(point) >= offset && level.properties().is_mapped();
            let passed = |placed: &Placed| placed.blocks(from, to) && !placed.blocks(to, to);
            (in_the_open || level.clear_through(from, to))
                && !(self.near_blockers && sight.blockers.any_along(from, to, passed))
        })
    }
}
