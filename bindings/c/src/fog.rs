//! Fog as the bytes of a texture, and what a shader needs to apply it.

use crate::boundary::{lend, put};
use crate::game::{FoglineGame, with};
use crate::records::{FoglineFogFrame, FoglineLook, texel_rect, viewpoint};
use fogline::glam::{Vec2, Vec3};
use fogline::rules::FogFrame;
use fogline::settings::{Color, Look};
use fogline::sight::GridLayout;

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
            let GridLayout { width, height, .. } = game.layout();
            let FogFrame { current, previous, blend, revision, changed, .. } =
                game.fog_frame(viewpoint(team)?, since);
            lent.texels = changed.into_iter().map(texel_rect).collect();
            let (current, previous) = (current.as_ptr(), previous.as_ptr());
            let (changed, changed_count) = (lent.texels.as_ptr(), lent.texels.len());
            put(
                frame,
                FoglineFogFrame { revision, current, previous, changed, changed_count, width, height, blend },
            )
        })
    }
}

/// The fog texture's size and place, and the colours to apply it with. Settings change them, and an edit
/// that builds a floor can change the size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_look(game: *mut FoglineGame, look: *mut FoglineLook) -> bool {
    unsafe {
        with(game, |game, axes, _| {
            let (layout, settings) = (game.layout(), game.settings());
            let (width, height) = (layout.width, layout.height);
            let [u, v] = axes.uv_rows(layout.origin, Vec2::new(width as f32, height as f32) * layout.texel);
            let tint = |color: Color, strength| Vec3::from(color.linear()).extend(strength).to_array();
            let unexplored = tint(settings.unexplored_color, settings.unexplored_strength);
            let explored = tint(settings.fog_color, settings.fog_strength);
            let in_sight = tint(settings.sight_color, settings.sight_strength);
            let desaturate = f32::from(settings.look == Look::Desaturate);
            put(look, FoglineLook { width, height, u, v, unexplored, explored, in_sight, desaturate })
        })
    }
}
