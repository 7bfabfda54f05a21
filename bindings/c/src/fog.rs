//! Fog as the bytes of a texture, and what a shader needs to apply it.

use crate::boundary::{lend, put};
use crate::game::{FoglineGame, with};
use crate::picture::{Picture, frame_record};
use crate::records::{FoglineFogFrame, FoglineLook, viewpoint};

/// A team's blurred fog, for a linear RG8 texture of the size in its look: sight, then explored,
/// with 255 for seen. With `faded` it blends from one update to the next; ask on every frame then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_fog(
    game: *mut FoglineGame,
    team: u32,
    faded: bool,
    bytes: *mut *const u8,
    length: *mut usize,
) -> bool {
    unsafe {
        with(game, |game, _, _| {
            let viewpoint = viewpoint(team)?;
            lend(if faded { game.faded_fog(viewpoint) } else { game.fog(viewpoint) }, bytes, length)
        })
    }
}

/// The two ends of the faded fog's blend, for a shader to mix, and where they have changed. Ask on
/// every frame, with the revision of this game's frame before as `since`, or 0 to be given all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_fog_frame(
    game: *mut FoglineGame,
    team: u32,
    since: u64,
    frame: *mut FoglineFogFrame,
) -> bool {
    unsafe {
        with(game, |game, _, lent| {
            let layout = game.layout();
            put(frame, frame_record(game.fog_frame(viewpoint(team)?, since), layout, lent))
        })
    }
}

/// The fog texture's size and place, and the colours to apply it with. Settings change them, and an edit
/// that builds a floor can change the size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_look(game: *mut FoglineGame, look: *mut FoglineLook) -> bool {
    unsafe { with(game, |game, axes, _| put(look, Picture::of(game, axes).look())) }
}
