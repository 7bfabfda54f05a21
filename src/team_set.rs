//! Sets of teams, as a `u16` with a bit for each.

use crate::limits;

pub(crate) const TEAMS: usize = limits::TEAMS as usize;

/// The set that holds `team` alone; empty if there is no such team.
pub(crate) fn bit(team: u8) -> u16 {
    1u16.checked_shl(team.into()).unwrap_or(0)
}

/// The teams in a set, lowest first.
pub(crate) fn members(mut teams: u16) -> impl Iterator<Item = u8> + Clone {
    std::iter::from_fn(move || {
        let team = (teams != 0).then(|| teams.trailing_zeros() as u8)?;
        teams &= teams - 1;
        Some(team)
    })
}
