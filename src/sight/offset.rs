//! The obstacle offset for one point: what is lit for drawing though it is not seen.

use super::Observer;
use crate::level::Placed;
use glam::Vec2;

impl Observer<'_> {
    /// Whether `point` is drawn as lit: it is seen, or `offset` carries sight into it.
    #[inline]
    pub(crate) fn lights(&self, point: Vec2, offset: f32, interpolate: bool) -> bool {
        self.sees_with(point, interpolate) || (offset > 0.0 && self.in_offset(point, offset, interpolate))
    }

    /// Whether a hidden point is within `offset` of a seen one on its way to the viewer, and is part
    /// of the obstacle, not ground behind it.
    fn in_offset(&self, point: Vec2, offset: f32, interpolate: bool) -> bool {
        let (sight, level, toward) = (self.sight, self.sight.level(), self.viewer.position - point);
        if !self.covers(point) || !level.bounds().contains(point) {
            return false;
        }
        let distance = toward.length().max(1e-6);
        let before = [1.0, 0.5].map(|share| point + toward * ((offset * share).min(distance) / distance));
        before.into_iter().filter(|&before| self.sees_with(before, interpolate)).any(|before| {
            let (Some(from), Some(to)) = (sight.target(before), sight.target(point)) else {
                return level.wall_at(point).is_some();
            };
            // A level line at the point's own height passes over a face, and not through a thin wall.
            let (columns, from) = (level.columns(), from.with_y(to.y));
            let passed = |placed: &Placed| placed.blocks(from, to) && !placed.blocks(to, to);
            (columns.room(columns.index_at(point)) >= offset || level.clear_through(from, to))
                && !(self.near_blockers && sight.blockers.any_along(from, to, passed))
        })
    }
}
