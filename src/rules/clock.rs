//! A game's time, and when its sight updates are due.

use super::checks::COUNTS;
use crate::cpu_fog::Timing;
use crate::{Error, Result, limits};
use serde::{Deserialize, Serialize};

/// Seconds by which frame times that add up to an interval may fall short of it by rounding.
const ROUNDING: f64 = 1e-5;

/// The seconds that pass in `dt`: none in a negative or infinite time.
pub(super) fn seconds(dt: f32) -> f32 {
    if dt.is_finite() { dt.max(0.0) } else { 0.0 }
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub(super) struct Clock {
    /// Seconds since the game began.
    now: f64,
    /// When the latest update began, and when the next is due.
    last: f64,
    due: f64,
    /// The latest update that began, and the latest that was answered.
    ticket: u64,
    answered: u64,
    /// Answers skip hysteresis until one has come for this ticket or a later one.
    settling: u64,
}

impl Clock {
    /// Refuses one from a save that no game could have had.
    pub fn checked(self) -> Result<Self> {
        limits::check("updates", self.ticket, COUNTS)?;
        let is_in_order = (0.0..=self.now).contains(&self.last)
            && self.answered <= self.ticket
            && self.settling <= self.ticket + 1;
        let is_sound = is_in_order && self.now.is_finite() && self.due.is_finite();
        is_sound.then_some(self).ok_or_else(|| Error::invalid("its clock is out of order"))
    }

    pub fn now(&self) -> f64 {
        self.now
    }

    pub fn ticket(&self) -> u64 {
        self.ticket
    }

    /// Lets `dt` seconds pass, and gives [those that did](seconds).
    pub fn advance(&mut self, dt: f32) -> f32 {
        let dt = seconds(dt);
        self.now += f64::from(dt);
        dt
    }

    pub fn is_due(&self) -> bool {
        self.now + ROUNDING >= self.due || !self.is_settled()
    }

    /// Makes an update due.
    pub fn hurry(&mut self) {
        self.due = self.due.min(self.now);
    }

    /// Begins one of `rate` updates a second, and gives the seconds since the one before.
    pub fn begin_update(&mut self, rate: f32) -> f32 {
        let interval = if rate == 0.0 { 0.0 } else { 1.0 / f64::from(rate) };
        // Keep to the beat, unless this update is the first, early, or a whole interval late.
        let on_beat = self.ticket > 0 && (-ROUNDING..interval).contains(&(self.now - self.due));
        self.due = interval + if on_beat { self.due } else { self.now };
        self.ticket += 1;
        ((self.now - std::mem::replace(&mut self.last, self.now)) as f32).min(f32::MAX)
    }

    /// Notes that an update was answered, and says whether it is the one that settles the game.
    pub fn finish_update(&mut self, ticket: u64) -> bool {
        let settles = !self.is_settled() && ticket >= self.settling;
        self.answered = ticket;
        settles
    }

    pub fn settle(&mut self) {
        self.settling = self.ticket + 1;
    }

    pub fn is_settled(&self) -> bool {
        self.answered >= self.settling
    }

    /// For a fade of `length` seconds, which an update that settles the game skips.
    pub fn fade(&self, length: f32) -> Timing {
        Timing {
            now: self.now,
            updated: self.last,
            length: if self.settling == self.ticket { 0.0 } else { length },
        }
    }
}
