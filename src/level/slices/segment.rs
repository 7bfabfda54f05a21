//! A triangle's cut with one direction's upright plane, and its shadow in that plane.
//!
//! A point there is its distance from the eye along the ground, and its height above the eye.

use crate::math::{greatest, least};
use glam::{Vec2, Vec4, Vec4Swizzles};

/// A line between two points, at which targets stand. The first is the nearer.
#[derive(Clone, Copy)]
pub(super) struct Run(pub Vec2, pub Vec2);

#[derive(Clone, Copy)]
pub(super) struct Segment {
    /// Its two ends: the one that is lower as the eye sees it, and then the other.
    ends: Vec4,
    /// Minus the first one's pitch, the second one's, and minus the least distance. So it can hide part of
    /// a run only if all are at least that run's [`extent`](Run::extent).
    extent: Vec4,
}

/// A number from -1 to 1 that rises with the angle above level, for the two points in `ends`.
#[inline(always)]
fn pitches(ends: Vec4) -> Vec4 {
    ends.yyww() / (ends.yyww().abs() + ends.xxzz().max(Vec4::splat(1e-12)))
}

impl Run {
    #[inline(always)]
    pub fn extent(self) -> Vec4 {
        let pitches = pitches((self.0, self.1).into());
        Vec4::new(-greatest(pitches.x, pitches.z), least(pitches.x, pitches.z), -self.1.x, 0.0)
    }
}

impl Segment {
    #[inline(always)]
    pub fn new(a: Vec2, b: Vec2) -> Self {
        let ends: Vec4 = if a.perp_dot(b) > 0.0 { (a, b).into() } else { (b, a).into() };
        let pitches = pitches(ends);
        Self { ends, extent: Vec4::new(-pitches.x, pitches.z, -least(a.x, b.x), 0.0) }
    }

    pub fn nearest(&self) -> f32 {
        -self.extent.z
    }

    #[inline(always)]
    pub fn may_hide(&self, extent: Vec4) -> bool {
        self.extent.cmpge(extent).all()
    }

    /// The distances between which `run` is in its shadow; in the wrong order if none of it is.
    #[inline(always)]
    pub fn shadow_on(&self, Run(from, to): Run) -> [f32; 2] {
        // The shadow lies above one end, below the other, and beyond the line between them. These say how far
        // inside each of those borders a point is.
        let (a, b) = (self.ends.xy(), self.ends.zw());
        let (across, up) = (Vec4::new(-a.y, b.y, b.y - a.y, 0.0), Vec4::new(a.x, -b.x, a.x - b.x, 0.0));
        let inside = |at: Vec2| across * at.x + up * at.y + Vec4::new(0.0, 0.0, -a.perp_dot(b), 1.0);
        let (first, last) = (inside(from), inside(to));
        let (starts_out, ends_out) = (first.cmplt(Vec4::ZERO), last.cmplt(Vec4::ZERO));
        if (starts_out & ends_out).any() {
            return [to.x, from.x];
        }
        let crossings = from.x + (to.x - from.x) * first / (first - last);
        let enters = Vec4::select(starts_out, crossings, Vec4::splat(from.x));
        [enters.max_element(), Vec4::select(ends_out, crossings, Vec4::splat(to.x)).min_element()]
    }

    /// What is left of it without all that is above `ceiling` between two distances.
    pub fn without(self, [near, far]: [f32; 2], ceiling: f32) -> impl Iterator<Item = Self> {
        let (a, along) = (self.ends.xy(), self.ends.zw() - self.ends.xy());
        let gone = crate::math::clip((0.0, 1.0), a.x, along.x, near, far)
            .and_then(|span| crate::math::clip(span, a.y, along.y, ceiling, f32::MAX));
        let (first, last) = gone.unwrap_or((1.0, 1.0));
        let whole = gone.is_none().then_some(self);
        let parts =
            [(0.0, first), (last, 1.0)].into_iter().filter(move |(from, to)| from < to && gone.is_some());
        whole.into_iter().chain(parts.map(move |(from, to)| Self::new(a + along * from, a + along * to)))
    }
}
