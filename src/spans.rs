//! What is seen along one direction: as stored, and in metres.

/// Boundaries that one direction holds at most.
pub const BOUNDARIES: usize = 8;

/// One direction as stored: ascending boundaries in steps, a byte each from the low end, padded
/// with [`Ray::NONE`]. It starts seen, and flips at each boundary.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Ray(pub u64);

impl Ray {
    /// The byte for a boundary that is not there.
    pub const NONE: u8 = u8::MAX;
    /// Seen to the end.
    pub const CLEAR: Self = Self(u64::MAX);

    /// Seen for `steps`, and hidden from there on.
    pub fn until(steps: u8) -> Self {
        Self::CLEAR.with(0, steps)
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        BOUNDARIES - self.0.leading_ones() as usize / 8
    }

    #[inline(always)]
    pub fn get(self, index: usize) -> u8 {
        (self.0 >> (index * 8)) as u8
    }

    /// With the vacant place `index` filled.
    #[inline(always)]
    pub fn with(self, index: usize, boundary: u8) -> Self {
        Self(self.0 ^ (u64::from(!boundary) << (index * 8)))
    }
}

/// What is seen along one direction. It starts seen, and flips at each boundary.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Spans {
    /// Ascending metres, padded with infinity.
    boundaries: [f32; BOUNDARIES],
    len: usize,
}

impl Spans {
    /// Seen to the end.
    pub(crate) const CLEAR: Self = Self { boundaries: [f32::INFINITY; BOUNDARIES], len: 0 };

    /// The distances in metres at which seen turns to hidden and back, ascending.
    pub fn boundaries(&self) -> &[f32] {
        &self.boundaries[..self.len]
    }

    /// Whether the point `distance` metres out is seen.
    pub fn sees(&self, distance: f32) -> bool {
        self.passed(distance).is_multiple_of(2)
    }

    #[inline]
    fn passed(&self, distance: f32) -> usize {
        self.boundaries.iter().filter(|&&boundary| boundary <= distance).count()
    }

    /// What both see.
    pub(crate) fn intersection(&self, other: &Self) -> Self {
        let mut flips = [self.boundaries(), other.boundaries()].concat();
        flips.sort_unstable_by(f32::total_cmp);
        let (mut both, mut seen) = (Self::CLEAR, true);
        for at in flips {
            if (self.sees(at) && other.sees(at)) != seen {
                both.flip_at(at);
                seen = !seen;
            }
        }
        both
    }

    /// As [`flip_at`](Self::flip_at), but a ninth costs the span that covers the least ground.
    #[inline]
    pub(crate) fn flip_keeping_largest(&mut self, distance: f32) {
        if self.len == BOUNDARIES {
            let end = |span: usize| self.boundaries.get(span + 1).copied().unwrap_or(distance);
            let area =
                |span: usize| (end(span) + self.boundaries[span]) * (end(span) - self.boundaries[span]);
            let least =
                (1..BOUNDARIES).fold(0, |least, span| if area(span) < area(least) { span } else { least });
            if least + 1 < BOUNDARIES {
                self.boundaries.copy_within(least + 2.., least);
                self.len -= 2;
                self.boundaries[self.len..].fill(f32::INFINITY);
            }
        }
        self.flip_at(distance);
    }

    /// Adds a flip. One that is not beyond the last undoes it, and a ninth does too, so that
    /// what comes after stays right.
    #[inline]
    pub(crate) fn flip_at(&mut self, distance: f32) {
        if self.len == BOUNDARIES || self.boundaries().last().is_some_and(|&last| distance <= last) {
            self.len -= 1;
            self.boundaries[self.len] = f32::INFINITY;
        } else {
            self.boundaries[self.len] = distance;
            self.len += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spans(boundaries: &[f32]) -> Spans {
        let mut spans = Spans::CLEAR;
        boundaries.iter().for_each(|&at| spans.flip_at(at));
        spans
    }

    #[test]
    fn a_ninth_boundary_costs_the_smallest_span() {
        let mut nine = spans(&[2.0, 5.0, 9.0, 9.1, 12.0, 15.0, 18.0, 21.0]);
        nine.flip_keeping_largest(30.0);
        assert_eq!(nine.boundaries(), [2.0, 5.0, 12.0, 15.0, 18.0, 21.0, 30.0]);
    }

    #[test]
    fn an_intersection_hides_what_either_hides() {
        let both = spans(&[2.0, 5.0, 9.0, 10.0]).intersection(&spans(&[4.0, 6.0, 10.0]));
        assert_eq!(both.boundaries(), [2.0, 6.0, 9.0]);
    }
}
