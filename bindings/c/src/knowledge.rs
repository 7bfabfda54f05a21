//! Asking a game what a team sees and knows.

use crate::axes::FoglineVec3;
use crate::boundary::{keep, put};
use crate::game::{FoglineGame, with};
use crate::records::{self, FoglineArea, FoglineBlocker, FoglineEvent, FoglineUnit, viewpoint};
use fogline::glam::{Vec2, Vec3, Vec3Swizzles};
use fogline::rules::{Game, LookAhead};

/// Whether a unit is shown to a team: it is its own or an ally's, it does not hide, or it is spotted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_is_visible(
    game: *mut FoglineGame,
    team: u32,
    id: u64,
    visible: *mut bool,
) -> bool {
    unsafe { with(game, |game, _, _| put(visible, game.is_visible(viewpoint(team)?, id))) }
}

/// The ids of other teams' units that are shown to a team, lowest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_visible_units(
    game: *mut FoglineGame,
    team: u32,
    ids: *mut *const u64,
    count: *mut usize,
) -> bool {
    unsafe {
        with(game, |game, _, lent| keep(&mut lent.ids, game.visible_units(viewpoint(team)?), ids, count))
    }
}

/// The ids that a server may tell a team about: those shown to it, its own included, and those that
/// would be if units moved by up to `distance` and turned by up to `turn` degrees.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_relevant_units(
    game: *mut FoglineGame,
    team: u32,
    distance: f32,
    turn: f32,
    ids: *mut *const u64,
    count: *mut usize,
) -> bool {
    unsafe {
        with(game, |game, axes, lent| {
            let margin = LookAhead::new(distance / axes.units_per_metre, turn);
            keep(&mut lent.ids, game.relevant_units(records::team(team)?, margin)?, ids, count)
        })
    }
}

/// Whether a team sees a target on the ground at `position`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_can_see(
    game: *mut FoglineGame,
    team: u32,
    position: FoglineVec3,
    seen: *mut bool,
) -> bool {
    unsafe { with(game, |game, axes, _| put(seen, game.can_see(viewpoint(team)?, axes.flat(position)))) }
}

/// Whether a unit sees a target on the ground at `position`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_unit_can_see(
    game: *mut FoglineGame,
    id: u64,
    position: FoglineVec3,
    seen: *mut bool,
) -> bool {
    unsafe { with(game, |game, axes, _| put(seen, game.unit_can_see(id, axes.flat(position))?)) }
}

/// Whether a team remembers the ground at `position`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_is_explored(
    game: *mut FoglineGame,
    team: u32,
    position: FoglineVec3,
    explored: *mut bool,
) -> bool {
    unsafe {
        with(game, |game, axes, _| put(explored, game.is_explored(viewpoint(team)?, axes.flat(position))))
    }
}

/// The spotted and lost events since the last call, oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_take_events(
    game: *mut FoglineGame,
    events: *mut *const FoglineEvent,
    count: *mut usize,
) -> bool {
    unsafe {
        with(game, |game, axes, lent| {
            let taken =
                game.take_events().into_iter().map(|event| axes.event_record(game.sight().level(), &event));
            keep(&mut lent.events, taken.collect(), events, count)
        })
    }
}

/// The units that a team has lost, each as it was last shown.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_ghosts(
    game: *mut FoglineGame,
    team: u32,
    units: *mut *const FoglineUnit,
    count: *mut usize,
) -> bool {
    unsafe {
        with(game, |game, axes, lent| {
            let ghosts =
                game.ghosts(viewpoint(team)?).map(|unit| axes.unit_record(game.sight().level(), unit));
            keep(&mut lent.units, ghosts.collect(), units, count)
        })
    }
}

/// The blockers and smoke to draw for a team: each as it last saw it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_known_blockers(
    game: *mut FoglineGame,
    team: u32,
    blockers: *mut *const FoglineBlocker,
    count: *mut usize,
) -> bool {
    unsafe {
        with(game, |game, axes, lent| {
            let (level, known) = (game.sight().level(), game.known_blockers(viewpoint(team)?));
            keep(
                &mut lent.blockers,
                known.iter().map(|it| axes.blocker_record(level, it)).collect(),
                blockers,
                count,
            )
        })
    }
}

/// The destroyed walls that a team knows of.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_known_breaches(
    game: *mut FoglineGame,
    team: u32,
    areas: *mut *const FoglineArea,
    count: *mut usize,
) -> bool {
    unsafe {
        with(game, |game, axes, lent| {
            let (level, known) = (game.sight().level(), game.known_breaches(viewpoint(team)?));
            keep(&mut lent.areas, known.iter().map(|it| axes.area_record(level, it)).collect(), areas, count)
        })
    }
}

/// The centres of the square tiles that a unit sees. Tiles start at the map's lowest x and z. On a level with
/// storeys, they are those of the floor that an elevated unit is on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_visible_tiles(
    game: *mut FoglineGame,
    id: u64,
    tile_size: f32,
    centers: *mut *const FoglineVec3,
    count: *mut usize,
) -> bool {
    unsafe {
        with(game, |game, axes, lent| {
            let (level, size) = (game.sight().level(), tile_size / axes.units_per_metre);
            let tiles = game.visible_tiles(id, size)?.into_iter();
            let points = tiles.map(|tile| level.bounds().min.xz() + (tile.as_vec2() + 0.5) * size);
            let feet = game.unit(id).and_then(|unit| unit.elevation).filter(|_| level.has_storeys());
            let floor = |at| feet.and_then(|feet| nearest_seen_floor(game, id, at, feet));
            keep(&mut lent.points, points.map(|at| axes.feet(level, at, floor(at))).collect(), centers, count)
        })
    }
}

/// Of the floors at `point` that the unit `id` sees, the one that is nearest to world Y `feet`.
fn nearest_seen_floor(game: &Game, id: u64, point: Vec2, feet: f32) -> Option<f32> {
    let mut floors = game.sight().level().floors(point);
    floors.sort_by(|a, b| (a - feet).abs().total_cmp(&(b - feet).abs()));
    floors.into_iter().find(|&y| game.unit_can_see_at(id, Vec3::new(point.x, y, point.y)).unwrap_or(false))
}

/// The share of the unit `target` that is in cover from the unit `viewer`, from 0 to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_cover(
    game: *mut FoglineGame,
    viewer: u64,
    target: u64,
    cover: *mut f32,
) -> bool {
    unsafe { with(game, |game, _, _| put(cover, game.cover(viewer, target)?)) }
}
