//! Whose sight a team has, and the team that the host draws for.

use crate::FOGLINE_SPECTATOR;
use crate::boundary::put;
use crate::game::{FoglineGame, with};
use crate::records::viewpoint;
use fogline::rules::Viewpoint;

/// The teams whose sight a team has, itself included, with a bit for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_teams_of(game: *mut FoglineGame, team: u32, teams: *mut u16) -> bool {
    unsafe { with(game, |game, _, _| put(teams, game.teams_of(viewpoint(team)?))) }
}

/// The team that the host draws for, or `FOGLINE_SPECTATOR`. It is 0 at first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_viewpoint(game: *mut FoglineGame, team: *mut u32) -> bool {
    unsafe {
        with(game, |game, _, _| match game.viewpoint() {
            Viewpoint::Team(number) => put(team, number.into()),
            _ => put(team, FOGLINE_SPECTATOR),
        })
    }
}

/// Switches the team that the host draws for, which makes an update due. No team's knowledge changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_set_viewpoint(game: *mut FoglineGame, team: u32) -> bool {
    unsafe { with(game, |game, _, _| game.set_viewpoint(viewpoint(team)?)) }
}
