//! The ring that shows where the latest order was given.

use super::spot::Spot;

/// Seconds that it shows.
const SECONDS: f32 = 0.6;

/// The default has run out.
#[derive(Debug, Clone, Copy, Default)]
pub struct Ping {
    pub spot: Spot,
    /// Seconds that it has left.
    remaining: f32,
}

impl Ping {
    pub fn at(spot: impl Into<Spot>) -> Self {
        Self { spot: spot.into(), remaining: SECONDS }
    }

    /// Lets `dt` seconds pass, and says whether it was showing.
    pub fn advance(&mut self, dt: f32) -> bool {
        let was_showing = self.remaining > 0.0;
        self.remaining -= dt;
        was_showing
    }

    /// The share of its time that is left, while it can be seen.
    pub fn share_left(&self) -> Option<f32> {
        (self.remaining >= 0.001).then_some(self.remaining / SECONDS)
    }
}
