//! Settles the easy texels of one viewer in bulk: those far from every boundary of its cells.

use super::word::{WORD_SIDE, Word};
use crate::level::Properties;
use crate::math;
use crate::sight::{GridLayout, Observer};
use fearless_simd::{f32x16, i32x16, prelude::*};
use glam::{UVec2, Vec2};

/// Texels from a word's middle to the centres of its corner texels, rounded up.
const WORD_RADIUS: f32 = 4.96;
/// A word that spans more directions than this is seldom all seen or all hidden.
const NARROW: f32 = 16.0;

/// For each direction and the next, the nearest and the farthest first boundary of a viewer's
/// cells, in steps. One is filled again for each viewer.
#[derive(Default)]
pub(super) struct FirstBoundaries {
    /// For each direction alone, with the first again at the end.
    least: Vec<u8>,
    most: Vec<u8>,
    /// The nearest in the low byte, and the farthest in the high one.
    pairs: Vec<u16>,
}

impl FirstBoundaries {
    #[inline(always)]
    fn fill(&mut self, observer: &Observer) -> &[u16] {
        let count = observer.sight.directions.len();
        for (bytes, start) in [(&mut self.least, u8::MAX), (&mut self.most, 0)] {
            bytes.clear();
            bytes.resize(count + 1, start);
        }
        let (least, most) = (&mut self.least[..=count], &mut self.most[..=count]);
        for planes in observer.cells.iter().flatten().filter_map(|blend| blend.cell.planes().get(..count)) {
            for at in 0..count {
                (least[at], most[at]) = (least[at].min(planes[at]), most[at].max(planes[at]));
            }
        }
        (least[count], most[count]) = (least[0], most[0]);
        self.pairs.resize(count, 0);
        for (at, pair) in self.pairs[..count].iter_mut().enumerate() {
            *pair = u16::from(least[at].min(least[at + 1])) | u16::from(most[at].max(most[at + 1])) << 8;
        }
        &self.pairs
    }
}

/// What a viewer's cells say without any blending or tracing. It agrees with [`Observer::sees`].
pub(super) struct Classifier<'a> {
    observer: &'a Observer<'a>,
    layout: GridLayout,
    offset: f32,
    firsts: &'a [u16],
    /// Whether every ray is hidden for good beyond its first boundary.
    ends: bool,
    /// Whether what its cells see needs no confirming, in open ground of its own region.
    trusted: bool,
    has_faces: bool,
}

/// The texels of a word that are plainly seen, and the others that are not plainly hidden.
#[derive(Default)]
pub(super) struct Classified {
    pub seen: u64,
    pub unsure: u64,
}

impl<'a> Classifier<'a> {
    /// `offset` is how far beyond what is seen a texel can still be lit.
    #[inline(always)]
    pub fn new(
        observer: &'a Observer<'a>,
        layout: GridLayout,
        offset: f32,
        firsts: &'a mut FirstBoundaries,
    ) -> Self {
        let (baked, count) = (observer.trusts_cells, observer.sight.directions.len());
        let ends = baked
            && !observer.doubts_hidden
            && observer.cells.iter().flatten().all(|blend| blend.cell.planes().len() == count);
        let properties @ &Properties { has_faces, .. } = observer.sight.level().properties();
        let trusted = baked
            && observer.gaze.is_none()
            && !observer.near_blockers
            && properties.is_mapped()
            && (observer.surrounded || !has_faces);
        Self { observer, layout, offset, firsts: firsts.fill(observer), ends, trusted, has_faces }
    }

    /// Sorts `texels` of the word at `at`.
    #[inline(always)]
    pub fn classify<S: Simd>(&self, simd: S, at: UVec2, word: &Word, texels: u64) -> Classified {
        let (observer, layout) = (self.observer, self.layout);
        let middle = layout.origin + (at.as_vec2() + 0.5) * (layout.texel * WORD_SIDE as f32);
        let (along, radius) = (middle - observer.viewer.position, WORD_RADIUS * layout.texel);
        let distance = along.length();
        let (seen, maybe) = match self.whole(along, distance, radius) {
            Some(seen) => (u64::from(seen).wrapping_neg(), u64::from(seen).wrapping_neg()),
            None => self.one_by_one(simd, at, texels),
        };
        let roomy = self.has_faces || word.room >= observer.leak(distance + radius);
        let sound = if self.trusted && roomy && word.region == observer.region { word.in_region } else { 0 };
        let seen = seen & sound & texels;
        Classified { seen, unsure: maybe & texels & !seen }
    }

    /// Whether the cells see all of a disc, or hide all of it.
    #[inline(always)]
    fn whole(&self, along: Vec2, distance: f32, radius: f32) -> Option<bool> {
        let (observer, count) = (self.observer, self.firsts.len());
        // In directions. Beyond 1.5 radii, the arcsine is less than 1.1 times its argument.
        let spread = 1.1 / std::f32::consts::TAU * radius / distance * count as f32;
        if distance < 1.5 * radius || 2.0 * spread > NARROW {
            return None;
        }
        let middle = (math::turns(along) + 1.0) * count as f32;
        let [first, last] = [middle - spread, middle + spread].map(|side| side as u32 as usize);
        let (first, end) = (first % count, first % count + (last + 1 - first).min(count));
        let window =
            self.firsts[first..end.min(count)].iter().chain(&self.firsts[..end.saturating_sub(count)]);
        let (least, most) =
            window.fold((u8::MAX, 0), |(least, most), &pair| (least.min(pair as u8), most.max(pair)));
        let (drift, per_step, far) = (observer.drift, observer.sight.per_step, distance + radius);
        if self.ends && f32::from(most >> 8) + 1.0 <= (distance - radius - drift - self.offset) * per_step {
            return Some(false);
        }
        let seen = f32::from(least) - 1.0 > ((far + drift) * per_step).min(253.0);
        (seen && observer.cone.is_none() && far <= observer.viewer.range).then_some(true)
    }

    /// The texels that the cells see, and all that they do not hide, two rows at a time.
    #[inline(always)]
    fn one_by_one<S: Simd>(&self, simd: S, at: UVec2, texels: u64) -> (u64, u64) {
        let (observer, layout, viewer) = (self.observer, self.layout, &self.observer.viewer);
        let (count, corner) = (self.firsts.len(), (at * WORD_SIDE).as_vec2() + 0.5);
        let (drift, per_step) = (observer.drift, observer.sight.per_step);
        let columns = f32x16::from_fn(simd, |lane| (lane as u32 % WORD_SIDE) as f32) + corner.x;
        let rows = f32x16::from_fn(simd, |lane| (lane as u32 / WORD_SIDE) as f32) + corner.y;
        let x = columns * layout.texel + layout.origin.x - viewer.position.x;
        let (mut seen, mut maybe, mut left) = (0, 0, texels);
        while left != 0 {
            let shift = left.trailing_zeros() & 48;
            left &= !(0xffff << shift);
            let z = (rows + (shift / WORD_SIDE) as f32) * layout.texel + layout.origin.y - viewer.position.y;
            let distance = (x * x + z * z).sqrt();
            let mut covered = distance.simd_le(viewer.range);
            if let Some((axis, cosine)) = observer.cone {
                covered &=
                    distance.simd_le(viewer.near) | (x * axis.x + z * axis.y).simd_ge(distance * cosine);
            }
            let turns = f32x16::from_fn(simd, |lane| math::turns(Vec2::new(x[lane], z[lane])));
            let directions: i32x16<S> = (turns * count as f32).to_int();
            let pairs = i32x16::from_fn(simd, |lane| {
                self.firsts[(directions[lane] as u32 as usize).min(count - 1)].into()
            });
            let (least, most): (f32x16<S>, f32x16<S>) = ((pairs & 255).to_float(), (pairs >> 8).to_float());
            let hidden = (most + 1.0).simd_le((distance - drift - self.offset) * per_step);
            let clear = (least - 1.0).simd_gt(((distance + drift) * per_step).min(253.0));
            seen |= (covered & clear).to_bitmask() << shift;
            maybe |= if self.ends { covered & !hidden } else { covered }.to_bitmask() << shift;
        }
        (seen, maybe)
    }
}
