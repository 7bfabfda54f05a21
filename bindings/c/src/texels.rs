//! Where the fog's texels lie, and each team's own sight and memory on them.

use crate::axes::{Axes, FoglineVec3};
use crate::boundary::{lend, put};
use crate::game::{FoglineGame, with};
use crate::records;
use fogline::glam::{Vec3, Vec3Swizzles};
use fogline::sight::GridLayout;

/// Where the fog's texels lie. The ground's are at their true place, and those of other floors beside them.
#[repr(C)]
#[derive(PartialEq)]
pub struct FoglineLayout {
    pub width: u32,
    pub height: u32,
    /// The outer corner of the first texel, at a height of 0.
    pub origin: FoglineVec3,
    /// From one column to the next, and from one row to the next.
    pub column_step: FoglineVec3,
    pub row_step: FoglineVec3,
}

impl Axes {
    pub fn layout_record(self, GridLayout { width, height, origin, texel }: GridLayout) -> FoglineLayout {
        let [origin, column_step, row_step] =
            [origin.extend(0.0).xzy(), Vec3::X * texel, Vec3::Z * texel].map(|at| self.to_engine(at));
        FoglineLayout { width, height, origin, column_step, row_step }
    }
}

/// The texels that fog, sight and explored state are laid out on. Settings change them, and so can an edit that
/// builds a floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_layout(game: *mut FoglineGame, layout: *mut FoglineLayout) -> bool {
    unsafe { with(game, |game, axes, _| put(layout, axes.layout_record(game.layout()))) }
}

/// The texel that holds the fog of the highest floor at or just below `feet`. Outside the level, both are -1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_texel_at(
    game: *mut FoglineGame,
    feet: FoglineVec3,
    column: *mut i32,
    row: *mut i32,
) -> bool {
    unsafe {
        with(game, |game, axes, _| {
            let [x, y] = game.texel_at(axes.to_map(feet)).map_or([-1; 2], |at| at.as_ivec2().into());
            put(column, x).and(put(row, y))
        })
    }
}

/// What a team's own viewers saw in the latest update, with no blur: 0 or 255 for each texel of the layout.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_team_sight(
    game: *mut FoglineGame,
    team: u32,
    bytes: *mut *const u8,
    length: *mut usize,
) -> bool {
    unsafe { with(game, |game, _, _| lend(game.team_sight(records::team(team)?), bytes, length)) }
}

/// What a team itself has explored, a byte for each texel of the layout: 255 when just seen, falling to 0 with
/// regrowth. The length is 0 if it has explored nothing yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_explored(
    game: *mut FoglineGame,
    team: u32,
    bytes: *mut *const u8,
    length: *mut usize,
) -> bool {
    unsafe {
        with(game, |game, _, _| lend(game.explored(records::team(team)?).unwrap_or_default(), bytes, length))
    }
}
