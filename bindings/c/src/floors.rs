//! The calls that take a position's height as an elevation, and those about a level's floors.

use crate::axes::FoglineVec3;
use crate::boundary::{keep, put, slice};
use crate::game::{FoglineGame, with};
use crate::picture::Picture;
use crate::records::{FoglineBlocker, FoglineFloorLookup, viewpoint};
use fogline::glam::Vec3Swizzles;

/// As `fogline_game_set_blockers`, with each standing at the height of its position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_set_blockers_at(
    game: *mut FoglineGame,
    blockers: *const FoglineBlocker,
    count: usize,
) -> bool {
    unsafe {
        with(game, |game, axes, _| {
            let elevated = slice("blockers", blockers, count)?.iter().map(|it| axes.elevated_blocker(it));
            game.set_blockers(&elevated.collect::<Vec<_>>())
        })
    }
}

/// Raises a column of smoke from `foot`, on any floor or in the air, which clears after `seconds`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_add_smoke_at(
    game: *mut FoglineGame,
    foot: FoglineVec3,
    radius: f32,
    height: f32,
    seconds: f32,
) -> bool {
    unsafe {
        with(game, |game, axes, _| {
            let [radius, height] = [radius, height].map(|length| length / axes.units_per_metre);
            game.add_smoke_at(axes.to_map(foot), radius, height, seconds).map(drop)
        })
    }
}

/// Whether a team sees a target whose `feet` are on any floor or in the air.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_can_see_at(
    game: *mut FoglineGame,
    team: u32,
    feet: FoglineVec3,
    seen: *mut bool,
) -> bool {
    unsafe { with(game, |game, axes, _| put(seen, game.can_see_at(viewpoint(team)?, axes.to_map(feet)))) }
}

/// Whether a unit sees a target whose `feet` are on any floor or in the air.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_unit_can_see_at(
    game: *mut FoglineGame,
    id: u64,
    feet: FoglineVec3,
    seen: *mut bool,
) -> bool {
    unsafe { with(game, |game, axes, _| put(seen, game.unit_can_see_at(id, axes.to_map(feet))?)) }
}

/// Whether a team remembers the floor at or just below `feet`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_is_explored_at(
    game: *mut FoglineGame,
    team: u32,
    feet: FoglineVec3,
    explored: *mut bool,
) -> bool {
    unsafe {
        with(game, |game, axes, _| put(explored, game.is_explored_at(viewpoint(team)?, axes.to_map(feet))))
    }
}

/// The point on each floor above or below `position`, lowest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_floors(
    game: *mut FoglineGame,
    position: FoglineVec3,
    points: *mut *const FoglineVec3,
    count: *mut usize,
) -> bool {
    unsafe {
        with(game, |game, axes, lent| {
            let at = axes.to_map(position);
            let floors = game.sight().level().floors(at.xz()).into_iter();
            keep(&mut lent.points, floors.map(|y| axes.to_engine(at.with_y(y))).collect(), points, count)
        })
    }
}

/// The centres of the square tiles that a unit sees on every floor, each at the height of its floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_visible_floor_tiles(
    game: *mut FoglineGame,
    id: u64,
    tile_size: f32,
    centers: *mut *const FoglineVec3,
    count: *mut usize,
) -> bool {
    unsafe {
        with(game, |game, axes, lent| {
            let (level, size) = (game.sight().level(), tile_size / axes.units_per_metre);
            let points = game.visible_floor_tiles(id, size)?.into_iter().map(|(tile, elevation)| {
                axes.feet(level, level.bounds().min.xz() + (tile.as_vec2() + 0.5) * size, Some(elevation))
            });
            keep(&mut lent.points, points.collect(), centers, count)
        })
    }
}

/// The texture that tells where each floor's fog lies in the fog's. It is cheap to ask on every frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_floor_lookup(
    game: *mut FoglineGame,
    lookup: *mut FoglineFloorLookup,
) -> bool {
    unsafe { with(game, |game, axes, _| put(lookup, Picture::of(game, axes).floor_lookup())) }
}
