//! The hidden steps of one direction, and their reduction to a few boundaries.

use crate::map::{BOUNDARIES, Ray};

/// Bit `i` is set when a target `i + 0.5` steps out is hidden.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Mask(pub [u64; 4]);

impl Mask {
    /// Hides the steps from `first` up to `end`.
    pub fn hide(&mut self, first: usize, end: usize) {
        let from = |step: usize, word: usize| u64::MAX.unbounded_shl(step.saturating_sub(word * 64) as u32);
        for (word, bits) in self.0.iter_mut().enumerate() {
            *bits |= from(first, word) & !from(end, word);
        }
    }

    /// The boundaries within the first `steps`. Where there are too many, the spans that cover
    /// the least ground go.
    #[inline]
    pub fn to_ray(self, steps: usize) -> Ray {
        let (mut ray, mut count, mut carry) = (Ray::CLEAR, 0, 0);
        for (word, bits) in self.0.into_iter().enumerate().take(steps.div_ceil(64)) {
            let mut flips =
                (bits ^ (bits << 1 | carry)) & !u64::MAX.unbounded_shl((steps - word * 64) as u32);
            carry = bits >> 63;
            while flips != 0 {
                if count == BOUNDARIES {
                    return self.simplified(steps);
                }
                ray = ray.with(count, (word as u32 * 64 + flips.trailing_zeros()) as u8);
                (count, flips) = (count + 1, flips & (flips - 1));
            }
        }
        ray
    }

    #[cold]
    fn simplified(self, steps: usize) -> Ray {
        let hidden = |step: usize| self.0[step / 64] >> (step % 64) & 1 == 1;
        let mut flips: Vec<usize> =
            (0..steps).filter(|&step| hidden(step) != (step > 0 && hidden(step - 1))).collect();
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
        let mut mask = Mask::default();
        for (first, end) in [(2, 3), (10, 20), (60, 70), (120, 130), (131, 140), (200, 220), (250, 254)] {
            mask.hide(first, end);
        }
        let ray = mask.to_ray(254);
        let boundaries: Vec<u8> = (0..ray.len()).map(|index| ray.get(index)).collect();
        assert_eq!(boundaries, [60, 70, 120, 140, 200, 220, 250]);
    }
}
