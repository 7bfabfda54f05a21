//! Teams and alliances.

use crate::team_set::{TEAMS, bit, members};
use crate::{Error, Result};

/// Whose knowledge a question is about. A team's number converts into one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Viewpoint {
    /// A team, together with its allies. A number that is no team's knows nothing.
    Team(u8),
    /// Every team's sight at once, and every unit.
    Spectator,
}

impl From<u8> for Viewpoint {
    fn from(team: u8) -> Self {
        Self::Team(team)
    }
}

pub(super) fn check(team: u8) -> Result<()> {
    if bit(team) == 0 {
        return Err(Error::option("team", format!("expected 0 to {}, got {team}", TEAMS - 1)));
    }
    Ok(())
}

/// Who shares sight with whom. An alliance is mutual, and does not extend to an ally's allies.
#[derive(Debug, Clone, serde::Serialize, serde::Deserialize)]
pub(super) struct Alliances([u16; TEAMS]);

impl Alliances {
    pub fn new() -> Self {
        Self(std::array::from_fn(|team| 1 << team))
    }

    /// Refuses those from a save that are not mutual.
    pub fn checked(self) -> Result<Self> {
        let is_mutual = |team| members(self.of(team) | bit(team)).all(|ally| self.of(ally) & bit(team) != 0);
        let are_mutual = members(u16::MAX).all(is_mutual);
        are_mutual.then_some(self).ok_or_else(|| Error::invalid("an alliance is not mutual"))
    }

    pub fn set(&mut self, a: u8, b: u8, allied: bool) -> Result<()> {
        check(a)?;
        check(b)?;
        for (team, other) in [(a, b), (b, a)] {
            let allies = &mut self.0[usize::from(team)];
            *allies = if allied { *allies | bit(other) } else { *allies & !bit(other) | bit(team) };
        }
        Ok(())
    }

    /// `team` and its allies.
    pub fn of(&self, team: u8) -> u16 {
        self.0.get(usize::from(team)).copied().unwrap_or(0)
    }

    /// `teams` and all their allies.
    pub fn spread(&self, teams: u16) -> u16 {
        members(teams).fold(0, |all, team| all | self.of(team))
    }

    /// The teams whose sight `viewpoint` has.
    pub fn view(&self, viewpoint: Viewpoint) -> u16 {
        match viewpoint {
            Viewpoint::Team(team) => self.of(team),
            Viewpoint::Spectator => u16::MAX,
        }
    }
}
