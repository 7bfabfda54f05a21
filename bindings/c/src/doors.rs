//! A game's calls on the level's lines: its doors, and all of them for an editor.

use crate::boundary::text;
use crate::game::{FoglineGame, with};
use crate::lines::{FoglineLight, FoglineLine};
use crate::records::viewpoint;
use fogline::Level;
use fogline::import::LevelOptions;
use std::ffi::c_char;

/// Opens or shuts the level's doors that have this id, which needs no rebake. A team knows of it once it
/// has seen the door. An unknown id is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_set_door(
    game: *mut FoglineGame,
    id: *const c_char,
    open: bool,
) -> bool {
    unsafe { with(game, |game, _, _| game.set_door(text("id", id)?, open)) }
}

/// Replaces all of the level's lines, as an editor does. It needs no rebake, and every team knows at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_set_lines(
    game: *mut FoglineGame,
    lines: *const FoglineLine,
    count: usize,
) -> bool {
    let wall_height = LevelOptions::default().wall_height;
    unsafe { with(game, |game, axes, _| game.set_lines(axes.lines(lines, count, wall_height)?)) }
}

/// All of the level's lines, with its doors as they are now. Their points are on the ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_lines(
    game: *mut FoglineGame,
    lines: *mut *const FoglineLine,
    count: *mut usize,
) -> bool {
    unsafe {
        with(game, |game, axes, lent| {
            lent.lines.lend((game.sight().level(), Level::lines), axes, lines, count)
        })
    }
}

/// The doors among those.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_doors(
    game: *mut FoglineGame,
    doors: *mut *const FoglineLine,
    count: *mut usize,
) -> bool {
    unsafe {
        with(game, |game, axes, lent| {
            lent.lines.lend((game.sight().level(), Level::doors), axes, doors, count)
        })
    }
}

/// The doors to draw for a team, each as it last saw it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_known_doors(
    game: *mut FoglineGame,
    team: u32,
    doors: *mut *const FoglineLine,
    count: *mut usize,
) -> bool {
    unsafe {
        with(game, |game, axes, lent| {
            let level = game.known_level(viewpoint(team)?)?;
            lent.lines.lend((&level, Level::doors), axes, doors, count)
        })
    }
}

/// The lights that came with the level's file, for an engine to draw.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_level_lights(
    game: *mut FoglineGame,
    lights: *mut *const FoglineLight,
    count: *mut usize,
) -> bool {
    unsafe {
        with(game, |game, axes, lent| {
            let level = game.sight().level();
            lent.lines.lend_lights((level, level.lights()), axes, lights, count)
        })
    }
}
