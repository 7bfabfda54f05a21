//! A true, centred Gaussian in whole numbers, and the scale at which it is applied.

use super::chunks::CHUNK;

/// What a kernel's weights add up to, so that a weighted sum of bytes fits 16 bits.
pub(super) const WHOLE: u16 = 256;
/// A blur runs on a smaller copy for as long as it stays this many of that copy's texels wide.
const NARROWEST: f32 = 1.7;
/// Texels of the smallest copy beyond which a blur is no wider. That is a third of the largest level.
const WIDEST: f32 = 21.0;
/// Below this width, sampling the curve makes a kernel too narrow.
const SAMPLED: f32 = 0.55;
/// Texels squared of the smaller copy that averaging blocks and interpolating back add to the variance.
const RESAMPLING: f32 = 1.0 / 12.0 + 1.0 / 6.0;

/// Texels of a row that are weighed at once: as many as a SIMD register holds bytes.
pub(super) const STRIP: usize = 16;
pub(super) type Strip = [u16; STRIP];

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Kernel {
    /// Texels on the side of one of the smaller copy's: a power of two, up to a chunk.
    pub factor: u32,
    /// From the centre outwards.
    weights: Vec<u16>,
}

impl Kernel {
    /// Passes of a Gaussian add up to one wider pass, so `sigma` is the total width, in texels.
    pub fn new(sigma: f32) -> Self {
        let factor = 1 << ((sigma / NARROWEST) as u32).clamp(1, CHUNK).ilog2();
        let (sigma, scale) = (sigma / factor as f32, 1.0 / factor as f32);
        let sigma = (sigma * sigma - RESAMPLING * (1.0 - scale * scale)).sqrt().min(WIDEST);
        let curve: Vec<f32> = if sigma < SAMPLED {
            // Three taps can have the exact variance.
            vec![1.0 - sigma * sigma, sigma * sigma / 2.0]
        } else {
            let taps = 0..=(4.0 * sigma) as u32;
            taps.map(|tap| libm::expf(-((tap * tap) as f32) / (2.0 * sigma * sigma))).collect()
        };
        // Rounding the running sum, from the tail inwards, keeps the weight of the tail.
        let total = 2.0 * curve.iter().sum::<f32>() - curve[0];
        let (mut weights, mut exact, mut given) = (vec![0; curve.len()], 0.0, 0);
        for tap in (1..curve.len()).rev() {
            exact += curve[tap] / total * f32::from(WHOLE);
            weights[tap] = (exact + 0.5) as u16 - given;
            given += weights[tap];
        }
        weights[0] = WHOLE - 2 * given;
        weights.truncate(weights.iter().rposition(|&weight| weight > 0).map_or(1, |last| last + 1));
        Self { factor, weights }
    }

    /// Taps on each side of the centre.
    pub fn radius(&self) -> usize {
        self.weights.len() - 1
    }

    /// The weighted mean of the rows `tap(0)` to `tap(2 * radius)`.
    #[inline(always)]
    pub fn weigh<'a, T: Copy + Into<u16> + 'a>(&self, tap: impl Fn(usize) -> &'a [T]) -> Strip {
        let radius = self.radius();
        let centre = &tap(radius)[..STRIP];
        let mut sums: Strip = std::array::from_fn(|x| centre[x].into() * self.weights[0] + WHOLE / 2);
        for (away, &weight) in self.weights.iter().enumerate().skip(1) {
            let (before, after) = (&tap(radius - away)[..STRIP], &tap(radius + away)[..STRIP]);
            for x in 0..STRIP {
                sums[x] += (before[x].into() + after[x].into()) * weight;
            }
        }
        sums.map(|sum| sum / WHOLE)
    }
}
