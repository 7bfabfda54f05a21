//! Whole-match saves, a server's messages, and the thin client that applies them.

use crate::axes::{Axes, FoglineVec3};
use crate::boundary::{attempt, c_string, create, destroy, handle, keep, put, slice};
use crate::game::{FoglineGame, Lent, with};
use crate::picture::{FoglineShading, Picture, frame_record};
use crate::records::{
    self, FOGLINE_UNIT_ELEVATED, FoglineFloorLookup, FoglineFogFrame, FoglineLook, FoglineUnit, fogline_unit,
};
use fogline::Result;
use fogline::glam::{Vec2, Vec3};
use fogline::rules::{Client, ShownUnit};
use std::ffi::c_char;

/// The whole match, in a versioned format: settings, units, edits, timers, and what each team knows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_save(
    game: *mut FoglineGame,
    bytes: *mut *const u8,
    length: *mut usize,
) -> bool {
    unsafe { with(game, |game, _, lent| keep(&mut lent.bytes, game.save(), bytes, length)) }
}

/// Replaces the match with a saved one of the same level. A refusal changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_load(game: *mut FoglineGame, bytes: *const u8, length: usize) -> bool {
    unsafe { with(game, |game, _, _| game.load(slice("bytes", bytes, length)?)) }
}

/// What has changed in a team's units, ghosts, contacts and fog since its last delta. Take one after each update, and
/// send it to all of the team's clients, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_delta(
    game: *mut FoglineGame,
    team: u32,
    bytes: *mut *const u8,
    length: *mut usize,
) -> bool {
    unsafe {
        with(game, |game, _, lent| keep(&mut lent.bytes, game.delta(records::team(team)?)?, bytes, length))
    }
}

/// All that a team's deltas have told so far, for a client that joins or has missed one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_snapshot(
    game: *mut FoglineGame,
    team: u32,
    bytes: *mut *const u8,
    length: *mut usize,
) -> bool {
    unsafe {
        with(game, |game, _, lent| keep(&mut lent.bytes, game.snapshot(records::team(team)?)?, bytes, length))
    }
}

/// One team's units, ghosts and fog, kept up to date by a server's messages. It lends its results as a game does. It has
/// no map, so a position's height is 0 unless the unit is `FOGLINE_UNIT_ELEVATED`.
pub struct FoglineClient {
    client: Client,
    axes: Axes,
    lent: Lent,
}

unsafe fn with_client(
    client: *mut FoglineClient,
    call: impl FnOnce(&mut Client, Axes, &mut Lent) -> Result<()>,
) -> bool {
    attempt(|| {
        let FoglineClient { client, axes, lent } = unsafe { handle("client", client) }?;
        call(client, *axes, lent)
    })
}

fn picture(client: &Client, axes: Axes) -> Picture<'_> {
    Picture {
        layout: client.layout(),
        area: client.area(),
        settings: client.settings(),
        floors: client.floor_lookup(),
        axes,
    }
}

fn place(axes: Axes, at: Vec2, elevation: Option<f32>) -> FoglineVec3 {
    axes.to_engine(Vec3::new(at.x, elevation.unwrap_or_default(), at.y))
}

fn unit_records(axes: Axes, units: &[ShownUnit]) -> Vec<FoglineUnit> {
    let record = |unit: &ShownUnit| FoglineUnit {
        flags: FOGLINE_UNIT_ELEVATED * u32::from(unit.elevation.is_some()),
        yaw: axes.yaw(unit.heading),
        ..fogline_unit(unit.id, unit.team.into(), place(axes, unit.position, unit.elevation))
    };
    units.iter().map(record).collect()
}

/// A client that knows what a snapshot holds. `axes` is a `FOGLINE_AXES_` constant, and need not be the server's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_client_new(
    snapshot: *const u8,
    length: usize,
    axes: u32,
) -> *mut FoglineClient {
    create(|| {
        let client = Client::new(unsafe { slice("snapshot", snapshot, length) }?)?;
        Ok(FoglineClient { client, axes: Axes::new(axes)?, lent: Lent::default() })
    })
}

/// Frees a client. NULL is passed over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_client_free(client: *mut FoglineClient) {
    unsafe { destroy(client) }
}

/// Takes the next delta, or any snapshot. One that is damaged or out of order is refused, and changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_client_apply(
    client: *mut FoglineClient,
    message: *const u8,
    length: usize,
) -> bool {
    unsafe { with_client(client, |client, _, _| client.apply(slice("message", message, length)?)) }
}

/// Lets time pass, in which the fog fades. Call it on every frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_client_update(client: *mut FoglineClient, seconds: f32) -> bool {
    unsafe {
        with_client(client, |client, _, _| {
            client.update(seconds);
            Ok(())
        })
    }
}

/// The team whose messages it has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_client_team(client: *mut FoglineClient, team: *mut u32) -> bool {
    unsafe { with_client(client, |client, _, _| put(team, client.team().into())) }
}

/// The server's settings, as JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_client_settings(
    client: *mut FoglineClient,
    settings: *mut *const c_char,
) -> bool {
    unsafe {
        with_client(client, |client, _, lent| {
            lent.text = c_string(&client.settings().to_json());
            put(settings, lent.text.as_ptr())
        })
    }
}

/// Every unit that the team is shown, its own included, by lowest id: its id, team, position and yaw.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_client_units(
    client: *mut FoglineClient,
    units: *mut *const FoglineUnit,
    count: *mut usize,
) -> bool {
    unsafe {
        with_client(client, |client, axes, lent| {
            keep(&mut lent.units, unit_records(axes, client.units()), units, count)
        })
    }
}

/// The units that it has lost, each as it was last shown.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_client_ghosts(
    client: *mut FoglineClient,
    units: *mut *const FoglineUnit,
    count: *mut usize,
) -> bool {
    unsafe {
        with_client(client, |client, axes, lent| {
            keep(&mut lent.units, unit_records(axes, client.ghosts()), units, count)
        })
    }
}

/// Where its radar finds enemies that it is not shown.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_client_contacts(
    client: *mut FoglineClient,
    points: *mut *const FoglineVec3,
    count: *mut usize,
) -> bool {
    unsafe {
        with_client(client, |client, axes, lent| {
            let contacts = client.contacts().iter().map(|&at| place(axes, at, None));
            keep(&mut lent.points, contacts.collect(), points, count)
        })
    }
}

/// As `fogline_game_fog_frame`, of its team.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_client_fog_frame(
    client: *mut FoglineClient,
    since: u64,
    frame: *mut FoglineFogFrame,
) -> bool {
    unsafe {
        with_client(client, |client, _, lent| {
            let layout = client.layout();
            put(frame, frame_record(client.fog_frame(since), layout, lent))
        })
    }
}

/// As `fogline_game_look`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_client_look(client: *mut FoglineClient, look: *mut FoglineLook) -> bool {
    unsafe { with_client(client, |client, axes, _| put(look, picture(client, axes).look())) }
}

/// As `fogline_game_shading`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_client_shading(
    client: *mut FoglineClient,
    shading: *mut FoglineShading,
) -> bool {
    unsafe { with_client(client, |client, axes, _| put(shading, picture(client, axes).shading())) }
}

/// As `fogline_game_floor_lookup`, of the floors that the team knows of.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_client_floor_lookup(
    client: *mut FoglineClient,
    lookup: *mut FoglineFloorLookup,
) -> bool {
    unsafe { with_client(client, |client, axes, _| put(lookup, picture(client, axes).floor_lookup())) }
}
