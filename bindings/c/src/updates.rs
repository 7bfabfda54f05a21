//! The steps of a sight update, for a host that works out sight itself, as on its own GPU.

use crate::boundary::{keep, put, put_if_wanted, slice};
use crate::game::{FoglineGame, with};
use crate::records;
use crate::texels::FoglineLayout;
use crate::viewers::{FoglineProbe, FoglineViewer};
use fogline::sight::Sighting;

/// A sight update that has begun.
#[repr(C)]
pub struct FoglineUpdate {
    /// Names the update when its answers come back. Each is higher than the one before.
    pub ticket: u64,
    /// Since the update before.
    pub seconds: f32,
    /// The teams whose sight the game's viewpoint has, with a bit for each.
    pub view: u16,
}

/// Lets `seconds` pass, and says whether a sight update is due, without running it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_advance(game: *mut FoglineGame, seconds: f32, due: *mut bool) -> bool {
    unsafe { with(game, |game, _, _| put_if_wanted(due, game.advance(seconds))) }
}

/// Begins a sight update for the host to answer, from its viewers and its probes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_begin_update(
    game: *mut FoglineGame,
    update: *mut FoglineUpdate,
) -> bool {
    unsafe {
        with(game, |game, _, _| {
            // A refusal must come before the update begins.
            put(update, FoglineUpdate { ticket: 0, seconds: 0.0, view: 0 })?;
            let begun = game.begin_update();
            put(update, FoglineUpdate { ticket: begun.ticket, seconds: begun.dt, view: begun.view })
        })
    }
}

/// The viewers of the latest update: units that give sight, then flares.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_viewers(
    game: *mut FoglineGame,
    viewers: *mut *const FoglineViewer,
    count: *mut usize,
) -> bool {
    unsafe {
        with(game, |game, axes, lent| {
            let records = game.viewers().iter().map(|viewer| axes.viewer_record(game.sight(), viewer));
            keep(&mut lent.viewers, records.collect(), viewers, count)
        })
    }
}

/// The points that the latest update asks about.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_probes(
    game: *mut FoglineGame,
    probes: *mut *const FoglineProbe,
    count: *mut usize,
) -> bool {
    unsafe {
        with(game, |game, axes, lent| {
            let records = game.probes().iter().map(|probe| axes.probe_record(game.sight(), probe));
            keep(&mut lent.probes, records.collect(), probes, count)
        })
    }
}

/// Takes the answers to an update: for each of its probes, in order, a bit for each team whose own viewers see it.
/// They may come late. They are not `used` if later ones came first, or if they are not as many as the probes.
/// `used` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_finish_update(
    game: *mut FoglineGame,
    ticket: u64,
    seen_by: *const u16,
    count: usize,
    used: *mut bool,
) -> bool {
    unsafe {
        with(game, |game, _, _| {
            let answers = slice("seen_by", seen_by, count)?.iter().map(|&teams| Sighting::new(0, teams));
            put_if_wanted(used, game.finish_update(ticket, &Vec::from_iter(answers)))
        })
    }
}

/// Takes the host's copy of what a team has explored, a byte a texel. It is not `used` if it dates from another
/// layout or has another length, or if the team keeps none. `used` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_mirror_explored(
    game: *mut FoglineGame,
    team: u32,
    layout: *const FoglineLayout,
    bytes: *const u8,
    length: usize,
    used: *mut bool,
) -> bool {
    unsafe {
        with(game, |game, axes, _| {
            let (team, bytes) = (records::team(team)?, slice("bytes", bytes, length)?);
            // Compared in the engine's terms, since the way back to metres would round.
            let is_current = slice("layout", layout, 1)?[0] == axes.layout_record(game.layout());
            put_if_wanted(used, is_current && game.mirror_explored(team, game.layout(), bytes))
        })
    }
}

/// As `fogline_game_settle`, but leaves the update to come: one is due until it has been answered.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_request_settle(game: *mut FoglineGame) -> bool {
    unsafe {
        with(game, |game, _, _| {
            game.settle();
            Ok(())
        })
    }
}

/// Whether an update that began since the last request to settle has been answered.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_is_settled(game: *mut FoglineGame, settled: *mut bool) -> bool {
    unsafe { with(game, |game, _, _| put(settled, game.is_settled())) }
}
