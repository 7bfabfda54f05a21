//! Editing a game's level. An edit holds from the next update, and a refusal changes nothing.

use crate::boundary::{attempt, create, handle, put_if_wanted, slice, text};
use crate::game::{FoglineGame, with};
use crate::map::{FoglineMap, raster};
use crate::objects::FoglineObject;
use fogline::import::arrays;
use fogline::level::TerrainPatch;
use fogline::limits;
use std::ffi::c_char;

/// Adds an object to the level, in place of any that have its name. Like every edit, it holds from the
/// next update, and a team knows of it once it has seen it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_add_object(
    game: *mut FoglineGame,
    object: *const FoglineObject,
) -> bool {
    attempt(|| unsafe {
        let FoglineGame { game, axes, models, .. } = handle("game", game)?;
        let object = &slice("object", object, 1)?[0];
        game.add_object(models.object(object.name()?, object.model(*axes)?, &axes.matrix(object.matrix))?)
    })
}

/// Removes the objects that have this name, or are part of a node of their file that has. `found` says
/// whether there were any, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_remove_object(
    game: *mut FoglineGame,
    name: *const c_char,
    found: *mut bool,
) -> bool {
    unsafe { with(game, |game, _, _| put_if_wanted(found, game.remove_object(text("name", name)?)?)) }
}

/// Moves those objects from where they are by `motion`: a matrix as `FoglineObject` has, in the world's
/// axes. `found` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_move_object(
    game: *mut FoglineGame,
    name: *const c_char,
    motion: *const f32,
    found: *mut bool,
) -> bool {
    unsafe {
        with(game, |game, axes, _| {
            let motion = arrays::transform(&axes.matrix(slice("motion", motion, 16)?.as_ptr()))?;
            put_if_wanted(found, game.move_object(text("name", name)?, motion)?)
        })
    }
}

/// Replaces `width` × `depth` of the terrain's samples, from its `column` and `row` on. `heights` are the
/// map's Y in metres, row by row, whatever the game's axes are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_set_terrain(
    game: *mut FoglineGame,
    column: u32,
    row: u32,
    heights: *const f32,
    width: u32,
    depth: u32,
) -> bool {
    unsafe {
        with(game, |game, _, _| {
            let heights = raster(heights, width, depth, limits::IMAGE_SIDE)?;
            game.set_terrain(&TerrainPatch::new(column, row, width, depth, heights))
        })
    }
}

/// Bakes up to `tiles` of the tiles that edits have outdated. `left` gets how many remain, and may be NULL.
/// Until then sight near an edit is live, which is as right and costs more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_rebake(game: *mut FoglineGame, tiles: u32, left: *mut u32) -> bool {
    unsafe { with(game, |game, _, _| put_if_wanted(left, game.rebake(tiles)?)) }
}

/// A new map of the level with its edits, as a fresh bake would give it, and with the game's settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_edited_map(game: *mut FoglineGame) -> *mut FoglineMap {
    create(|| {
        let game = &unsafe { handle("game", game) }?.game;
        Ok(FoglineMap::new(game.sight().edited_map()?, Some(game.settings().to_json())))
    })
}
