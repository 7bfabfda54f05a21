//! Making a game, and changing it.

use crate::axes::{Axes, FoglineVec3};
use crate::boundary::{attempt, c_string, create, destroy, handle, json, keep, put, put_if_wanted, slice};
use crate::lines::LentLines;
use crate::map::{FoglineMap, fogline_map_free, fogline_map_from_zip, fogline_map_open};
use crate::records::{
    self, FoglineArea, FoglineBlocker, FoglineEvent, FoglineFlare, FoglinePlacedObject, FoglineRing,
    FoglineTexelRect, FoglineUnit, FoglineZone,
};
use crate::viewers::{FoglineProbe, FoglineViewer};
use fogline::import::arrays::RecentModels;
use fogline::rules::{Game, Unit};
use fogline::{Result, Settings, Sight};
use std::ffi::{CString, c_char};

/// Units and teams on a map, and what each team sees and remembers.
pub struct FoglineGame {
    pub(crate) game: Game,
    pub(crate) axes: Axes,
    pub(crate) lent: Lent,
    pub(crate) models: RecentModels,
}

/// The lists that were last handed back.
#[derive(Default)]
pub struct Lent {
    pub ids: Vec<u64>,
    pub bytes: Vec<u8>,
    pub points: Vec<FoglineVec3>,
    pub units: Vec<FoglineUnit>,
    pub blockers: Vec<FoglineBlocker>,
    pub areas: Vec<FoglineArea>,
    pub events: Vec<FoglineEvent>,
    pub texels: Vec<FoglineTexelRect>,
    pub objects: Vec<FoglinePlacedObject>,
    pub names: Vec<CString>,
    pub lines: LentLines,
    pub zones: Vec<FoglineZone>,
    pub rings: Vec<FoglineRing>,
    /// The points of those zones or rings.
    pub outlines: Vec<Vec<FoglineVec3>>,
    pub heights: Vec<f32>,
    pub flares: Vec<FoglineFlare>,
    pub viewers: Vec<FoglineViewer>,
    pub probes: Vec<FoglineProbe>,
    pub text: CString,
    pub warnings: CString,
}

fn warnings(settings: &str) -> CString {
    c_string(&Settings::warnings(settings).join("\n"))
}

/// `unit` with the senses that `game` has for its id, since a `FoglineUnit` has no room for them.
fn with_senses(game: &Game, mut unit: Unit) -> Unit {
    if let Some(old) = game.unit(unit.id) {
        (unit.target_height, unit.cloaked, unit.darkvision) =
            (old.target_height, old.cloaked, old.darkvision);
        (unit.detect, unit.radar, unit.jammer) = (old.detect, old.radar, old.jammer);
    }
    unit
}

pub unsafe fn with(
    game: *mut FoglineGame,
    call: impl FnOnce(&mut Game, Axes, &mut Lent) -> Result<()>,
) -> bool {
    attempt(|| {
        let FoglineGame { game, axes, lent, .. } = unsafe { handle("game", game) }?;
        call(game, *axes, lent)
    })
}

/// Makes a game. `settings` is the JSON that the playground saves; without it, those saved with the
/// map apply, or else the defaults. `axes` is a `FOGLINE_AXES_` constant, and holds for every
/// position, length and yaw that is passed to the game or comes from it. Settings stay in metres.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_new(
    map: *mut FoglineMap,
    settings: *const c_char,
    axes: u32,
) -> *mut FoglineGame {
    create(|| unsafe {
        let map = handle("map", map)?;
        let saved = map.settings.as_deref().filter(|_| settings.is_null());
        let settings = saved.unwrap_or(json("settings", settings)?);
        let game = Game::new(Sight::new(map.map.clone()), Settings::from_json(settings)?)?;
        let lent = Lent { warnings: warnings(settings), ..Lent::default() };
        Ok(FoglineGame { game, axes: Axes::new(axes)?, lent, models: RecentModels::default() })
    })
}

/// A game on a map that has just been opened, unless that failed. The map is freed.
unsafe fn on_opened(map: *mut FoglineMap, axes: u32) -> *mut FoglineGame {
    if map.is_null() {
        return std::ptr::null_mut();
    }
    let game = unsafe { fogline_game_new(map, std::ptr::null(), axes) };
    unsafe { fogline_map_free(map) };
    game
}

/// Makes a game on the map in a saved zip or folder, with the settings that were saved beside it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_open(path: *const c_char, axes: u32) -> *mut FoglineGame {
    unsafe { on_opened(fogline_map_open(path), axes) }
}

/// The same from the bytes of a zip.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_from_zip(
    bytes: *const u8,
    length: usize,
    axes: u32,
) -> *mut FoglineGame {
    unsafe { on_opened(fogline_map_from_zip(bytes, length), axes) }
}

/// Frees a game. NULL is passed over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_free(game: *mut FoglineGame) {
    unsafe { destroy(game) }
}

/// Swaps in another map, such as a finer bake. Settings, units, blockers and breaches carry over. So do edits if it
/// is the same level, and explored ground if it has the same extent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_set_sight(game: *mut FoglineGame, map: *mut FoglineMap) -> bool {
    unsafe { with(game, |game, _, _| game.set_sight(Sight::new(handle("map", map)?.map.clone()))) }
}

/// The settings in force, as JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_settings(game: *mut FoglineGame, settings: *mut *const c_char) -> bool {
    unsafe {
        with(game, |game, _, lent| {
            lent.text = c_string(&game.settings().to_json());
            put(settings, lent.text.as_ptr())
        })
    }
}

/// Replaces the settings. Those that the JSON leaves out return to their defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_set_settings(game: *mut FoglineGame, settings: *const c_char) -> bool {
    unsafe {
        with(game, |game, _, lent| {
            let settings = json("settings", settings)?;
            game.set_settings(Settings::from_json(settings)?)?;
            lent.warnings = warnings(settings);
            Ok(())
        })
    }
}

/// A line for each key in the game's latest settings that is no setting, such as a mistyped one;
/// empty if there is none. The text lasts until the settings are replaced.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_warnings(game: *mut FoglineGame, text: *mut *const c_char) -> bool {
    unsafe { with(game, |_, _, lent| put(text, lent.warnings.as_ptr())) }
}

/// Lets `seconds` pass, and runs a sight update if one is due. `updated` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_update(
    game: *mut FoglineGame,
    seconds: f32,
    updated: *mut bool,
) -> bool {
    unsafe { with(game, |game, _, _| put_if_wanted(updated, game.update(seconds))) }
}

/// Runs a sight update now, with no hysteresis and no fade.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_settle(game: *mut FoglineGame) -> bool {
    unsafe {
        with(game, |game, _, _| {
            game.settle();
            game.update(0.0);
            Ok(())
        })
    }
}

/// Makes or breaks an alliance, which shares sight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_set_allied(
    game: *mut FoglineGame,
    a: u32,
    b: u32,
    allied: bool,
) -> bool {
    unsafe { with(game, |game, _, _| game.set_allied(records::team(a)?, records::team(b)?, allied)) }
}

/// Adds a unit, or changes the one with its id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_set_unit(game: *mut FoglineGame, unit: *const FoglineUnit) -> bool {
    unsafe {
        with(game, |game, axes, _| game.set_unit(with_senses(game, axes.unit(&slice("unit", unit, 1)?[0])?)))
    }
}

/// Makes these the game's units. Those whose ids were there before are the same units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_set_units(
    game: *mut FoglineGame,
    units: *const FoglineUnit,
    count: usize,
) -> bool {
    unsafe {
        with(game, |game, axes, _| {
            let units =
                slice("units", units, count)?.iter().map(|unit| Ok(with_senses(game, axes.unit(unit)?)));
            game.set_units(&units.collect::<Result<Vec<_>>>()?)
        })
    }
}

/// Removes a unit, if there is one with this id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_remove_unit(game: *mut FoglineGame, id: u64) -> bool {
    unsafe {
        with(game, |game, _, _| {
            game.remove_unit(id);
            Ok(())
        })
    }
}

/// Replaces the boxes and shut doors with ones that stand on the ground. Smoke stays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_set_blockers(
    game: *mut FoglineGame,
    blockers: *const FoglineBlocker,
    count: usize,
) -> bool {
    unsafe {
        with(game, |game, axes, _| {
            let blockers = slice("blockers", blockers, count)?.iter().map(|blocker| axes.blocker(blocker));
            game.set_blockers(&blockers.collect::<Vec<_>>())
        })
    }
}

/// Replaces the list of areas in which the level's own walls are destroyed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_set_breaches(
    game: *mut FoglineGame,
    areas: *const FoglineArea,
    count: usize,
) -> bool {
    unsafe {
        with(game, |game, axes, _| {
            game.set_breaches(
                &slice("areas", areas, count)?.iter().map(|area| axes.area(area)).collect::<Vec<_>>(),
            )
        })
    }
}

/// Tells every team how the blockers, walls, objects and terrain stand now, seen or not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_announce_changes(game: *mut FoglineGame) -> bool {
    unsafe {
        with(game, |game, _, _| {
            game.announce_changes();
            Ok(())
        })
    }
}

/// Raises a column of smoke on the ground, which clears after `seconds`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_add_smoke(
    game: *mut FoglineGame,
    position: FoglineVec3,
    radius: f32,
    height: f32,
    seconds: f32,
) -> bool {
    unsafe {
        with(game, |game, axes, _| {
            game.add_smoke(
                axes.flat(position),
                radius / axes.units_per_metre,
                height / axes.units_per_metre,
                seconds,
            )
            .map(drop)
        })
    }
}

/// Lets a team see a disc for `seconds`, ignoring obstacles, and so on every floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_add_flare(
    game: *mut FoglineGame,
    team: u32,
    position: FoglineVec3,
    radius: f32,
    seconds: f32,
) -> bool {
    unsafe {
        with(game, |game, axes, _| {
            game.add_flare(records::team(team)?, axes.flat(position), radius / axes.units_per_metre, seconds)
        })
    }
}

/// Says whether a team keeps explored ground; all do at first. One that does not has no fog drawn
/// unless that is asked for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_set_remembers(
    game: *mut FoglineGame,
    team: u32,
    remembers: bool,
) -> bool {
    unsafe { with(game, |game, _, _| game.set_remembers(records::team(team)?, remembers)) }
}

/// Whether a team keeps explored ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_remembers(
    game: *mut FoglineGame,
    team: u32,
    remembers: *mut bool,
) -> bool {
    unsafe { with(game, |game, _, _| put(remembers, game.remembers(records::team(team)?))) }
}

/// Makes every team forget the ground that it explored, and its ghosts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_reset_explored(game: *mut FoglineGame) -> bool {
    unsafe {
        with(game, |game, _, _| {
            game.reset_explored();
            Ok(())
        })
    }
}

/// Every team's explored ground, in a versioned format.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_save_explored(
    game: *mut FoglineGame,
    bytes: *mut *const u8,
    length: *mut usize,
) -> bool {
    unsafe { with(game, |game, _, lent| keep(&mut lent.bytes, game.save_explored(), bytes, length)) }
}

/// Replaces every team's explored ground with a save of the same level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_load_explored(
    game: *mut FoglineGame,
    bytes: *const u8,
    length: usize,
) -> bool {
    unsafe { with(game, |game, _, _| game.load_explored(slice("bytes", bytes, length)?)) }
}
