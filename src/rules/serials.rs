//! Numbers that tell a unit, flare or cloud from every other that a game has had or will have.

use super::checks::COUNTS;
use crate::{Result, limits};

#[derive(Default, Clone, serde::Serialize, serde::Deserialize)]
pub(super) struct Serials(u64);

impl Serials {
    /// Refuses a count from a save that no game could have reached.
    pub fn checked(self) -> Result<Self> {
        limits::check("units, flares and clouds", self.0, COUNTS).map(|()| self)
    }

    pub fn next(&mut self) -> u64 {
        self.0 += 1;
        self.0
    }
}
