//! Blends the spans of the four cells around a viewer. The GPU's profile pass is its twin.

use crate::math::least;
use crate::spans::{Ray, Spans};

/// Where a ray's boundaries have run out.
const NEVER: f32 = 1e9;

/// One direction of a viewer, from the same direction of four cells.
///
/// `weights` sum to 1. `shifts` are the metres by which each cell lies ahead of the viewer, which
/// keeps a ridge in its place while the viewer moves. The cells vote on each stretch; where the
/// vote turns, the boundary moves by their mean signed distance, limited to `reach`. So boundaries
/// that are close are averaged, and one far off, as at a silhouette, does not drag the others.
#[inline]
pub(super) fn blend(rays: [Ray; 4], weights: [f32; 4], shifts: [f32; 4], step: f32, reach: f32) -> Spans {
    let mut rays = rays.map(|ray| ray.0);
    let front = |ray: u64, shift: f32| {
        if ray as u8 == Ray::NONE { NEVER } else { f32::from(ray as u8) * step + shift }
    };
    let mut next: [f32; 4] = std::array::from_fn(|cell| front(rays[cell], shifts[cell]));
    let (mut last, mut votes) = ([-NEVER; 4], weights);
    let sum = |[a, b, c, d]: [f32; 4]| (a + b) + (c + d);
    let (mut spans, mut seen) = (Spans::CLEAR, true);
    loop {
        let cell = (1..4).fold(0, |nearest, cell| if next[cell] < next[nearest] { cell } else { nearest });
        let at = next[cell];
        if at == NEVER {
            return spans;
        }
        rays[cell] = rays[cell] >> 8 | u64::from(Ray::NONE) << 56;
        (last[cell], next[cell], votes[cell]) = (at, front(rays[cell], shifts[cell]), -votes[cell]);
        if (sum(votes) > 0.0) != seen {
            let mean = sum(std::array::from_fn(|cell| {
                votes[cell] * least(least(at - last[cell], next[cell] - at), reach)
            }));
            spans.flip_at(if seen { at + mean } else { at - mean });
            seen = !seen;
        }
    }
}
