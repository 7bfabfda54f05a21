//! The hidden steps of one direction, and their reduction to a few boundaries.

use crate::spans::{BOUNDARIES, Ray};

/// Cells that are swept together: one row of a tile.
pub(crate) const ROW_CELLS: usize = 16;

/// Bit `i` is set when a target `i + 0.5` steps out is hidden.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct StepMask(pub [u64; 4]);

impl StepMask {
    /// One lane of the words that a row of cells was swept into.
    #[inline(always)]
    pub fn of_lane(words: &[[u32; ROW_CELLS]; 8], lane: usize) -> Self {
        Self(std::array::from_fn(|at| {
            u64::from(words[at * 2][lane]) | u64::from(words[at * 2 + 1][lane]) << 32
        }))
    }

    /// Hides what `other` hides too.
    #[inline(always)]
    pub fn add(&mut self, other: Self) {
        self.0 = std::array::from_fn(|word| self.0[word] | other.0[word]);
    }

    /// Hides the steps from `first` up to `end`.
    pub fn hide(&mut self, first: usize, end: usize) {
        let from = |step: usize, word: usize| u64::MAX.unbounded_shl(step.saturating_sub(word * 64) as u32);
        for (word, bits) in self.0.iter_mut().enumerate() {
            *bits |= from(first, word) & !from(end, word);
        }
    }

    #[inline]
    pub fn hides(&self, step: usize) -> bool {
        self.0[step / 64] >> (step % 64) & 1 == 1
    }

    /// The step after the last one seen, among the first `steps`.
    #[inline]
    pub fn seen_until(mut self, steps: usize) -> usize {
        self.hide(steps, 256);
        let last = self.0.iter().rposition(|&bits| bits != u64::MAX);
        last.map_or(0, |word| word * 64 + 64 - self.0[word].leading_ones() as usize)
    }

    /// The boundaries within the first `steps`. Where there are too many, the spans that cover
    /// the least ground go.
    #[inline]
    pub fn to_ray(self, steps: usize) -> Ray {
        let (mut ray, mut count) = (Ray::CLEAR, 0);
        self.each_flip(steps, |step| (ray, count) = (ray.with(count % BOUNDARIES, step), count + 1));
        if count > BOUNDARIES { self.simplified(steps) } else { ray }
    }

    /// Visits the steps that differ from the one before, in order.
    #[inline(always)]
    fn each_flip(self, steps: usize, mut visit: impl FnMut(u8)) {
        let mut carry = 0;
        for (word, bits) in self.0.into_iter().enumerate().take(steps.div_ceil(64)) {
            let mut flips =
                (bits ^ (bits << 1 | carry)) & !u64::MAX.unbounded_shl((steps - word * 64) as u32);
            carry = bits >> 63;
            while flips != 0 {
                visit((word as u32 * 64 + flips.trailing_zeros()) as u8);
                flips &= flips - 1;
            }
        }
    }

    #[cold]
    fn simplified(self, steps: usize) -> Ray {
        let mut flips = Vec::with_capacity(32);
        self.each_flip(steps, |step| flips.push(usize::from(step)));
        while flips.len() > BOUNDARIES {
            let area = |span: &usize| flips.get(span + 1).unwrap_or(&steps).pow(2) - flips[*span].pow(2);
            let least = (0..flips.len()).min_by_key(area).unwrap_or(0);
            flips.drain(least..flips.len().min(least + 2));
        }
        flips.iter().enumerate().fold(Ray::CLEAR, |ray, (index, &step)| ray.with(index, step as u8))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_smallest_spans_go_first() {
        let mut mask = StepMask::default();
        for (first, end) in [(2, 3), (10, 20), (60, 70), (120, 130), (131, 140), (200, 220), (250, 254)] {
            mask.hide(first, end);
        }
        let ray = mask.to_ray(254);
        let boundaries: Vec<u8> = (0..ray.len()).map(|index| ray.get(index)).collect();
        assert_eq!(boundaries, [60, 70, 120, 140, 200, 220, 250]);
    }
}
