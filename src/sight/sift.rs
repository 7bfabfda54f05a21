//! Settles the easy texels of one viewer in bulk: those far from every boundary of its cells.

use super::{GridLayout, Observer, Source};
use crate::math;
use glam::{U16Vec2, Vec2, Vec3Swizzles};

/// Texels that are measured together, in a loop that the compiler vectorises.
const BATCH: usize = 16;

/// What a viewer's cells say without any blending or tracing. It agrees with [`Observer::sees`].
pub(super) struct Sieve<'a> {
    observer: &'a Observer<'a>,
    layout: GridLayout,
    offset: f32,
    /// The planes of the cells that have any.
    planes: [&'a [u8]; 4],
    cells: usize,
    /// Whether every ray is hidden for good beyond its first boundary.
    ends: bool,
    /// Whether what its cells see needs no confirming, in open ground of its own region.
    trusted: bool,
    walled: bool,
}

impl<'a> Sieve<'a> {
    /// `offset` is how far beyond what is seen a texel can still be lit.
    #[inline(always)]
    pub fn new(observer: &'a Observer<'a>, layout: GridLayout, offset: f32) -> Self {
        let (mut planes, mut cells, mut ends) = ([&[][..]; 4], 0, observer.source == Source::Baked);
        for own in observer.cells.iter().flatten().map(|blend| blend.cell.planes()) {
            ends &= own.len() == observer.sight.directions.len();
            (planes[cells], cells) = (own, cells + usize::from(!own.is_empty()));
        }
        let walled = observer.sight.level().walls().is_some();
        let trusted = observer.source == Source::Baked
            && observer.region != 0
            && observer.blockers.is_empty()
            && (observer.surrounded || !walled);
        Self { observer, layout, offset, planes, cells, ends, trusted, walled }
    }

    /// Whether rays whose first boundaries lie from `least` to `most` steps out all see `far`
    /// metres, and whether none comes within the offset of `near` metres.
    #[inline(always)]
    fn judge(&self, (least, most): (u8, u8), near: f32, far: f32) -> (bool, bool) {
        let (drift, per_step) = (self.observer.drift, self.observer.sight.per_step);
        let seen = f32::from(least) - 1.0 > ((far + drift) * per_step).min(253.0);
        (seen & self.trusted, self.ends & (f32::from(most) + 1.0 <= (near - drift - self.offset) * per_step))
    }

    /// Whether all of a disc is plainly seen, or plainly hidden.
    #[inline(always)]
    pub fn disc(&self, center: Vec2, radius: f32) -> Option<bool> {
        let (observer, count) = (self.observer, self.observer.sight.directions.len());
        let along = center - observer.viewer.position;
        let distance = along.length();
        if distance < 1.5 * radius {
            return None;
        }
        // At that distance the arcsine is less than 1.1 times its argument.
        let spread = 1.1 * radius / distance / std::f32::consts::TAU;
        let [first, last] =
            [-spread, spread].map(|side| ((math::turns(along) + 1.0 + side) * count as f32) as u32 as usize);
        let (first, width) = (first % count, (last + 2 - first).min(count));
        let mut extremes = (u8::MAX, 0);
        for planes in &self.planes[..self.cells] {
            for part in
                [&planes[first..count.min(first + width)], &planes[..(first + width).saturating_sub(count)]]
            {
                extremes =
                    part.iter().fold(extremes, |(least, most), &steps| (least.min(steps), most.max(steps)));
            }
        }
        let (seen, hidden) = self.judge(extremes, distance - radius, distance + radius);
        if hidden {
            return Some(false);
        }
        let (bounds, column) = (observer.sight.level().bounds(), observer.columns.index_at(center));
        let leak = if self.walled { 0.0 } else { observer.leak(distance + radius) };
        let plain = seen
            && observer.cone.is_none()
            && distance + radius <= observer.viewer.range
            && observer.columns.region[column] == observer.region
            && observer.columns.room(column) >= radius + leak + observer.columns.size.max_element()
            && bounds.contains(center - radius)
            && bounds.contains(center + radius);
        plain.then_some(true)
    }

    /// Gives `visit` each texel that is not plainly hidden, and whether it is plainly seen.
    #[inline(always)]
    pub fn texels(&self, texels: &[U16Vec2], mut visit: impl FnMut(U16Vec2, bool)) {
        let (observer, layout, columns) = (self.observer, self.layout, self.observer.columns);
        let (viewer, count, bounds) =
            (observer.viewer, observer.sight.directions.len(), observer.sight.level().bounds());
        let (min, max) = (bounds.min.xz(), bounds.max.xz());
        for batch in texels.chunks(BATCH) {
            let [mut xs, mut zs, mut directions, mut distances, mut across, mut down] = [[0.0; BATCH]; 6];
            for (at, texel) in batch.iter().enumerate() {
                (xs[at], zs[at]) = texel.as_vec2().into();
            }
            let mut inside = [false; BATCH];
            for at in 0..BATCH {
                let point = layout.origin + (Vec2::new(xs[at], zs[at]) + 0.5) * layout.texel;
                let along = point - viewer.position;
                (directions[at], distances[at]) = (math::turns(along) * count as f32, along.length());
                (across[at], down[at]) = ((point - columns.origin) / columns.size).into();
                inside[at] =
                    (point.x >= min.x) & (point.y >= min.y) & (point.x <= max.x) & (point.y <= max.y);
            }
            for (at, &texel) in batch.iter().enumerate() {
                let (first, distance) = ((directions[at] as u32 as usize).min(count - 1), distances[at]);
                let second = if first + 1 == count { 0 } else { first + 1 };
                let extremes =
                    self.planes[..self.cells].iter().fold((u8::MAX, 0), |(least, most), planes| {
                        let (a, b) = (planes[first], planes[second]);
                        (least.min(a.min(b)), most.max(a.max(b)))
                    });
                let (seen, hidden) = self.judge(extremes, distance, distance);
                if hidden | (distance > viewer.range) | !inside[at]
                    || observer.cone.is_some()
                        && !observer.covers(layout.center(texel.x.into(), texel.y.into()))
                {
                    continue;
                }
                let column = (across[at] as u32).min(columns.width - 1)
                    + (down[at] as u32).min(columns.depth - 1) * columns.width;
                let roomy = self.walled || columns.room(column as usize) >= observer.leak(distance);
                visit(texel, seen & roomy & (columns.region[column as usize] == observer.region));
            }
        }
    }
}
