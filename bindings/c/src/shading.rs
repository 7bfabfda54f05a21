//! What a shader needs beyond `FoglineLook` to draw as the playground does: every look, and buildings lit whole.

use crate::boundary::put;
use crate::game::{FoglineGame, with};
use crate::picture::{FoglineShading, Picture};
use crate::records::{FoglineTexelRect, texel_rect, viewpoint};

/// Pieces in a row of their texture.
pub const FOGLINE_PIECES_ACROSS: u32 = 256;

/// The fog of buildings and trees, which shaders/fog/output/shells.wgsl reads.
#[repr(C)]
pub struct FoglineShellFrame {
    /// Names all of this. Pass it as `since` on the next frame.
    pub revision: u64,
    /// Four numbers a cell, for an RGBA16UI texture: a piece's number and a height, then those of the piece under it.
    pub cells: *const u16,
    /// Where they differ from the revision `since`.
    pub changed: *const FoglineTexelRect,
    pub changed_count: usize,
    /// Four bytes a piece, for an RGBA8 texture that is `FOGLINE_PIECES_ACROSS` wide: sight and explored state at the
    /// start of the fade, then at its end. NULL if they are those of the revision `since`.
    pub pieces: *const u8,
    pub piece_rows: u32,
    /// Cells along the map's x and z. Both are 0 while nothing stands on the level.
    pub width: u32,
    pub height: u32,
    /// On the map, as `FoglineShading` finds it: the first cell's outer corner, at the height whose code is 0.
    pub origin: [f32; 3],
    /// Metres from one cell to the next along x and z, and from one height code to the next along y.
    pub step: [f32; 3],
    /// How far the fade has come, from 0 to 1.
    pub blend: f32,
}

/// How to draw the look that the settings name. It changes when `fogline_game_look` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_shading(game: *mut FoglineGame, shading: *mut FoglineShading) -> bool {
    unsafe { with(game, |game, axes, _| put(shading, Picture::of(game, axes).shading())) }
}

/// The fog of the buildings and trees that a team knows of, by which a shader lights each of them whole. Ask as for
/// `fogline_game_fog_frame`, whose fog is the ground's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_shell_frame(
    game: *mut FoglineGame,
    team: u32,
    since: u64,
    frame: *mut FoglineShellFrame,
) -> bool {
    unsafe {
        with(game, |game, _, lent| {
            let shells = game.shell_frame(viewpoint(team)?, since)?;
            lent.texels = shells.changed.iter().copied().map(texel_rect).collect();
            let pieces = shells.pieces.map_or(0, |bytes| bytes.as_chunks::<4>().0.len() as u32);
            let record = FoglineShellFrame {
                revision: shells.revision,
                cells: shells.cells.as_ptr(),
                changed: lent.texels.as_ptr(),
                changed_count: lent.texels.len(),
                pieces: shells.pieces.map_or(std::ptr::null(), <[u8]>::as_ptr),
                piece_rows: pieces / FOGLINE_PIECES_ACROSS,
                width: shells.width,
                height: shells.height,
                origin: shells.origin.into(),
                step: shells.step.into(),
                blend: shells.blend,
            };
            put(frame, record)
        })
    }
}
