//! One blocker, breach or cloud of smoke at a time, and the flares that burn.

use crate::axes::FoglineVec3;
use crate::boundary::{keep, put, put_if_wanted, slice};
use crate::game::{FoglineGame, with};
use crate::records::{FoglineArea, FoglineBlocker, FoglineFlare};

/// Adds a blocker that stands on the ground, or changes the one with its id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_set_blocker(
    game: *mut FoglineGame,
    blocker: *const FoglineBlocker,
) -> bool {
    unsafe { with(game, |game, axes, _| game.set_blocker(axes.blocker(&slice("blocker", blocker, 1)?[0]))) }
}

/// The same for one that stands at the height of its position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_set_blocker_at(
    game: *mut FoglineGame,
    blocker: *const FoglineBlocker,
) -> bool {
    unsafe {
        with(game, |game, axes, _| game.set_blocker(axes.elevated_blocker(&slice("blocker", blocker, 1)?[0])))
    }
}

/// Removes a blocker or a cloud of smoke. `found` says whether there was one, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_remove_blocker(
    game: *mut FoglineGame,
    id: u64,
    found: *mut bool,
) -> bool {
    unsafe { with(game, |game, _, _| put_if_wanted(found, game.remove_blocker(id))) }
}

/// Destroys the level's own walls within `area`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_add_breach(game: *mut FoglineGame, area: *const FoglineArea) -> bool {
    unsafe { with(game, |game, axes, _| game.add_breach(axes.area(&slice("area", area, 1)?[0]))) }
}

/// As `fogline_game_add_smoke`, or with `elevated` as `fogline_game_add_smoke_at`, and gives the smoke's id as a
/// blocker.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_add_smoke_with_id(
    game: *mut FoglineGame,
    position: FoglineVec3,
    elevated: bool,
    radius: f32,
    height: f32,
    seconds: f32,
    id: *mut u64,
) -> bool {
    unsafe {
        with(game, |game, axes, _| {
            // A refusal must come before the smoke is raised.
            put(id, 0)?;
            let [radius, height] = [radius, height].map(|length| length / axes.units_per_metre);
            let raised = match elevated {
                true => game.add_smoke_at(axes.to_map(position), radius, height, seconds),
                false => game.add_smoke(axes.flat(position), radius, height, seconds),
            };
            put(id, raised?)
        })
    }
}

/// The flares that are burning.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_flares(
    game: *mut FoglineGame,
    flares: *mut *const FoglineFlare,
    count: *mut usize,
) -> bool {
    unsafe {
        with(game, |game, axes, lent| {
            let records = game.flares().iter().map(|flare| FoglineFlare {
                team: flare.team.into(),
                position: axes.on_ground(game.sight().level(), flare.position),
                radius: flare.radius * axes.units_per_metre,
                remaining: flare.remaining,
            });
            keep(&mut lent.flares, records.collect(), flares, count)
        })
    }
}
