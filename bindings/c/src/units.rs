//! Reading a game's units back, and moving one.

use crate::axes::{Axes, FoglineVec3};
use crate::boundary::{keep, put};
use crate::game::{FoglineGame, with};
use crate::records::{FoglineUnit, viewpoint};
use crate::viewers::FoglineViewer;
use fogline::rules::{Game, Unit};
use fogline::{Error, Result};

pub fn required(game: &Game, id: u64) -> Result<&Unit> {
    game.unit(id).ok_or_else(|| Error::Invalid(format!("there is no unit with the id {id}")))
}

fn records<'a>(game: &Game, axes: Axes, units: impl IntoIterator<Item = &'a Unit>) -> Vec<FoglineUnit> {
    units.into_iter().map(|unit| axes.unit_record(game.sight().level(), unit)).collect()
}

/// Every unit, seen or not. Removing one moves the last into its place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_units(
    game: *mut FoglineGame,
    units: *mut *const FoglineUnit,
    count: *mut usize,
) -> bool {
    unsafe {
        with(game, |game, axes, lent| keep(&mut lent.units, records(game, axes, game.units()), units, count))
    }
}

/// Every unit that is shown to a team, its own included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_shown_units(
    game: *mut FoglineGame,
    team: u32,
    units: *mut *const FoglineUnit,
    count: *mut usize,
) -> bool {
    unsafe {
        with(game, |game, axes, lent| {
            keep(&mut lent.units, records(game, axes, game.shown_units(viewpoint(team)?)), units, count)
        })
    }
}

/// The unit with this id, or NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_unit(
    game: *mut FoglineGame,
    id: u64,
    unit: *mut *const FoglineUnit,
) -> bool {
    unsafe {
        with(game, |game, axes, lent| {
            lent.units = records(game, axes, game.unit(id));
            put(unit, first_or_null(&lent.units))
        })
    }
}

/// The viewer that the unit with this id is, with the settings filled in, or NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_viewer(
    game: *mut FoglineGame,
    id: u64,
    viewer: *mut *const FoglineViewer,
) -> bool {
    unsafe {
        with(game, |game, axes, lent| {
            lent.viewers = Vec::from_iter(game.viewer(id).map(|it| axes.viewer_record(game.sight(), &it)));
            put(viewer, first_or_null(&lent.viewers))
        })
    }
}

fn first_or_null<T>(items: &[T]) -> *const T {
    items.first().map_or(std::ptr::null(), std::ptr::from_ref)
}

/// Moves and turns a unit. The position's height is passed over: an elevated unit keeps its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_move_unit(
    game: *mut FoglineGame,
    id: u64,
    position: FoglineVec3,
    yaw: f32,
) -> bool {
    unsafe { with(game, |game, axes, _| game.move_unit(id, axes.flat(position), axes.heading(yaw))) }
}

/// Moves and turns a unit, and makes it elevated, with its `feet` on any floor or in the air.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_move_unit_at(
    game: *mut FoglineGame,
    id: u64,
    feet: FoglineVec3,
    yaw: f32,
) -> bool {
    unsafe { with(game, |game, axes, _| game.move_unit_at(id, axes.to_map(feet), axes.heading(yaw))) }
}

/// Removes every unit and every ghost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_clear_units(game: *mut FoglineGame) -> bool {
    unsafe {
        with(game, |game, _, _| {
            game.clear_units();
            Ok(())
        })
    }
}
