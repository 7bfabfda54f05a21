//! The parts of the level as a team knows them, for an engine that draws them.

use crate::boundary::{c_string, keep, put};
use crate::game::{FoglineGame, with};
use crate::records::{FoglinePlacedObject, viewpoint};

/// The objects to draw for a team: without the edits that it has not seen.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_known_objects(
    game: *mut FoglineGame,
    team: u32,
    objects: *mut *const FoglinePlacedObject,
    count: *mut usize,
) -> bool {
    unsafe {
        with(game, |game, axes, lent| {
            let level = game.known_level(viewpoint(team)?)?;
            let known = level.objects();
            lent.names = known.iter().map(|object| c_string(object.name())).collect();
            let records = known.iter().zip(&lent.names).map(|(object, name)| FoglinePlacedObject {
                name: name.as_ptr(),
                matrix: axes.matrix_record(object.transform()),
            });
            keep(&mut lent.objects, records.collect(), objects, count)
        })
    }
}

/// The terrain's heights as a team knows them, as `fogline_game_set_terrain` takes them. A level without
/// terrain has a width and a depth of 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_known_terrain(
    game: *mut FoglineGame,
    team: u32,
    heights: *mut *const f32,
    width: *mut u32,
    depth: *mut u32,
) -> bool {
    unsafe {
        with(game, |game, _, lent| {
            let level = game.known_level(viewpoint(team)?)?;
            let known = level.heightfield().map(|field| (field.width, field.depth, field.heights.clone()));
            let (columns, rows, values) = known.unwrap_or_default();
            lent.heights = values;
            put(heights, lent.heights.as_ptr()).and(put(width, columns)).and(put(depth, rows))
        })
    }
}
