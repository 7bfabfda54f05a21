//! Angles in whole ticks, so that sets of them are bits and their directions are a table.

use crate::level::Rect;
use crate::math;
use glam::{UVec4, Vec2, Vec4, Vec4Swizzles};
use std::ops::Range;
use std::sync::LazyLock;

/// Ticks in a turn. One is 3 cm wide at 40 m.
pub(super) const TURN: u32 = 8192;
const WORDS: usize = (TURN / u64::BITS) as usize;
/// Ticks by which [`math::turns`] can be off, with a margin.
const ERROR: f32 = 0.05;

/// The unit vector at each tick, and the first again.
pub(super) static DIRECTIONS: LazyLock<Box<[Vec2]>> =
    LazyLock::new(|| (0..=TURN).map(|tick| math::nth_direction(tick, TURN)).collect());

/// The direction `index` of `count`, to the nearest tick.
#[inline]
pub(super) fn nth_of(index: usize, count: usize) -> Vec2 {
    DIRECTIONS[(index * TURN as usize + count / 2) / count]
}

/// `count` ticks from `first`, which may run on past a whole turn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Arc {
    pub first: u32,
    pub count: u32,
}

impl Arc {
    /// The least that holds the directions from `from` round to `to`, which is at most half a turn.
    /// Rounding outwards leaves no gap between two that share an end.
    #[inline]
    pub fn between(from: Vec2, to: Vec2) -> Self {
        let ticks = (math::turns_of_two(from, to) + 1.0) * TURN as f32;
        let (first, end) = ((ticks.x - ERROR) as u32, (ticks.y + ERROR) as u32 + 1);
        Self { first: first % TURN, count: end.wrapping_sub(first) % TURN }
    }

    /// The same of four pairs, from their x and their z.
    #[inline(always)]
    pub fn four_between(from: [Vec4; 2], to: [Vec4; 2]) -> [Self; 4] {
        let ticks = |[x, z]: [Vec4; 2]| (math::turns_of_four(x, z) + 1.0) * TURN as f32;
        let (first, end) = (whole(ticks(from) - ERROR), whole(ticks(to) + ERROR) + 1);
        let (first, count) = (first % TURN, end.wrapping_sub(first) % TURN);
        std::array::from_fn(|lane| Self { first: first[lane], count: count[lane] })
    }

    /// The arc between the nearest ticks, so that two which share an end neither overlap nor leave a gap.
    pub fn nearest([from, to]: [Vec2; 2]) -> Self {
        let ticks = (math::turns_of_two(from, to) * TURN as f32 + 0.5).as_uvec2();
        Self { first: ticks.x % TURN, count: ticks.y.wrapping_sub(ticks.x) % TURN }
    }

    /// The directions in which a rectangle lies from an eye outside it.
    #[inline]
    pub fn of_rect(rect: Rect, eye: Vec2) -> Self {
        let (min, max) = (rect.min - eye, rect.max - eye);
        let (min, max) = (Vec4::from((min, min)), Vec4::from((max, max)));
        // Which corners are outermost follows from the sides that the eye is beyond. Beside the rectangle
        // they are the ends of the nearer side.
        let (before, after) = (min.cmpgt(Vec4::ZERO), max.cmplt(Vec4::ZERO));
        let turn = Vec4::new(1.0, -1.0, -1.0, 1.0);
        let beyond = Vec4::select(before, Vec4::ONE, Vec4::select(after, Vec4::NEG_ONE, Vec4::ZERO));
        let outward = 2.0 * beyond.yxwz() * turn - beyond;
        let ends = Vec4::select(outward.cmpgt(Vec4::ZERO), max, min);
        Self::between(ends.xy(), ends.zw())
    }

    pub fn end(self) -> u32 {
        (self.first + self.count) % TURN
    }

    /// Its ticks before the turn ends, and those after.
    #[inline]
    pub fn parts(self) -> impl Iterator<Item = Range<u32>> {
        let end = self.first + self.count;
        [self.first..end.min(TURN), 0..end.saturating_sub(TURN)].into_iter().filter(|part| !part.is_empty())
    }

    /// As [`parts`](Self::parts), and quicker.
    #[inline(always)]
    pub fn for_each_part(self, mut visit: impl FnMut(Range<u32>)) {
        let end = self.first + self.count;
        visit(self.first..end.min(TURN));
        if end > TURN {
            visit(0..end - TURN);
        }
    }

    /// Cut into equal arcs of at most `widest` ticks.
    pub fn slices(self, widest: u32) -> impl Iterator<Item = Self> {
        let slices = self.count.div_ceil(widest);
        (0..slices).map(move |index| {
            let [start, end] = [index, index + 1].map(|index| index * self.count / slices);
            Self { first: (self.first + start) % TURN, count: end - start }
        })
    }
}

/// A set of ticks.
#[derive(Clone)]
pub(super) struct Ticks([u64; WORDS]);

impl Ticks {
    pub const NONE: Self = Self([0; WORDS]);

    #[inline]
    pub fn insert(&mut self, tick: u32) {
        self.0[(tick / u64::BITS) as usize] |= 1 << (tick % u64::BITS);
    }

    #[inline(always)]
    pub fn add(&mut self, arc: Arc) {
        all_words_of(arc, |word, bits| {
            self.0[word] |= bits;
            true
        });
    }

    #[inline(always)]
    pub fn holds(&self, arc: Arc) -> bool {
        all_words_of(arc, |word, bits| self.0[word] & bits == bits)
    }

    pub fn is_full(&self) -> bool {
        self.0 == [u64::MAX; WORDS]
    }

    /// The ticks above 0, lowest first, and then the whole turn.
    #[inline]
    pub fn ends(mut self) -> Vec<u16> {
        /// Ticks that are taken from a word whether it has them or not, which saves a branch for each.
        const AT_ONCE: usize = 4;
        self.0[0] &= !1;
        let mut ends = vec![0; self.0.iter().map(|word| word.count_ones() as usize).sum::<usize>() + AT_ONCE];
        let mut count = 0;
        for (first, mut bits) in (0..).step_by(u64::BITS as usize).zip(self.0) {
            while bits != 0 {
                let taken = AT_ONCE.min(bits.count_ones() as usize);
                for end in &mut ends[count..count + AT_ONCE] {
                    (*end, bits) = (first + bits.trailing_zeros() as u16, bits & bits.wrapping_sub(1));
                }
                count += taken;
            }
        }
        ends[count] = TURN as u16;
        ends.truncate(count + 1);
        ends
    }
}

/// Whether `test` holds for each word that holds a part of `arc`, with the arc's bits in it.
#[inline(always)]
fn all_words_of(arc: Arc, mut test: impl FnMut(usize, u64) -> bool) -> bool {
    let (mut word, mut end) = ((arc.first / u64::BITS) as usize, arc.first % u64::BITS + arc.count);
    let mut bits = u64::MAX << (arc.first % u64::BITS);
    while end >= u64::BITS {
        if !test(word % WORDS, bits) {
            return false;
        }
        (word, end, bits) = (word + 1, end - u64::BITS, u64::MAX);
    }
    test(word % WORDS, bits & !(u64::MAX << end))
}

/// The whole parts of numbers from 0 to 2²², with no test of their range.
#[inline(always)]
fn whole(numbers: Vec4) -> UVec4 {
    /// Adding this rounds a number to a whole one, and leaves that in its low bits.
    const ROUNDER: f32 = (1 << 23) as f32;
    let rounded = numbers + ROUNDER;
    let down = rounded - Vec4::select((rounded - ROUNDER).cmpgt(numbers), Vec4::ONE, Vec4::ZERO);
    bytemuck::cast::<_, UVec4>(down).wrapping_sub(UVec4::splat(ROUNDER.to_bits()))
}
