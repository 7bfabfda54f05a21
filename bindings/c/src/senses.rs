//! Hiding and finding: a unit's senses and body, reveals, radar, and who sees whom.

use crate::axes::FoglineVec3;
use crate::boundary::{c_string, keep, put, slice, text};
use crate::game::{FoglineGame, with};
use crate::records::{self, FoglineEvent, FoglineRing, viewpoint};
use crate::units::required;
use fogline::Error;
use fogline::glam::Vec2;
use fogline::rules::Body;
use std::ffi::c_char;

/// A flag of senses: the unit shows only to teams that see it and also detect it.
pub const FOGLINE_SENSES_CLOAKED: u32 = 1;
/// In place of the id of the unit that spotted another, where none did.
pub const FOGLINE_NO_UNIT: u64 = u64::MAX;

/// How a unit hides, and finds others. Start from `fogline_senses()`.
#[repr(C)]
pub struct FoglineSenses {
    /// Any of the `FOGLINE_SENSES_` flags.
    pub flags: u32,
    /// How far above its feet it is looked for. A negative value leaves it to the bake.
    pub target_height: f32,
    /// The range in which its team and their allies see cloaked units.
    pub detect: f32,
    /// The range in which it finds unseen enemies as contacts, through any obstacle.
    pub radar: f32,
    /// The range in which it keeps its team's units and their allies off radar.
    pub jammer: f32,
    /// How far it sees with no light, under the setting `darkness`.
    pub darkvision: f32,
}

/// The senses that a new unit has: none.
#[unsafe(no_mangle)]
pub extern "C" fn fogline_senses() -> FoglineSenses {
    FoglineSenses { flags: 0, target_height: -1.0, detect: 0.0, radar: 0.0, jammer: 0.0, darkvision: 0.0 }
}

/// Replaces the senses of the unit `id`. It keeps them until it is removed, however often it is set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_set_senses(
    game: *mut FoglineGame,
    id: u64,
    senses: *const FoglineSenses,
) -> bool {
    unsafe {
        with(game, |game, axes, _| {
            let senses = &slice("senses", senses, 1)?[0];
            let mut unit = *required(game, id)?;
            unit.cloaked = senses.flags & FOGLINE_SENSES_CLOAKED != 0;
            unit.target_height = axes.own_length(senses.target_height);
            [unit.detect, unit.radar, unit.jammer, unit.darkvision] =
                [senses.detect, senses.radar, senses.jammer, senses.darkvision]
                    .map(|range| range / axes.units_per_metre);
            game.set_unit(unit)
        })
    }
}

/// The senses of the unit `id`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_senses(
    game: *mut FoglineGame,
    id: u64,
    senses: *mut FoglineSenses,
) -> bool {
    unsafe {
        with(game, |game, axes, _| {
            let (unit, length) = (required(game, id)?, |metres: f32| metres * axes.units_per_metre);
            let flags = FOGLINE_SENSES_CLOAKED * u32::from(unit.cloaked);
            let target_height = unit.target_height.map_or(-1.0, length);
            let [detect, radar, jammer, darkvision] =
                [unit.detect, unit.radar, unit.jammer, unit.darkvision].map(length);
            put(senses, FoglineSenses { flags, target_height, detect, radar, jammer, darkvision })
        })
    }
}

/// Says what the unit `id` is, until it is removed: the blocker whose id `blocker` points to, or the objects
/// called `object`. That never blocks its own sight, and it is seen when any side of that is. With both NULL,
/// it has no body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_set_body(
    game: *mut FoglineGame,
    id: u64,
    blocker: *const u64,
    object: *const c_char,
) -> bool {
    unsafe {
        with(game, |game, _, _| {
            let body = match (blocker.as_ref(), object.is_null()) {
                (blocker, true) => blocker.copied().map(Body::Blocker),
                (None, false) => Some(Body::Object(text("object", object)?.into())),
                _ => {
                    return Err(Error::Invalid(format!(
                        "unit {id}: a body is a blocker or an object, not both"
                    )));
                }
            };
            game.set_body(id, body)
        })
    }
}

/// The body of the unit `id`, as `fogline_game_set_body` takes it. Both are NULL if it has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_body(
    game: *mut FoglineGame,
    id: u64,
    blocker: *mut *const u64,
    object: *mut *const c_char,
) -> bool {
    unsafe {
        with(game, |game, _, lent| {
            put(blocker, std::ptr::null()).and(put(object, std::ptr::null()))?;
            match game.body(id) {
                Some(Body::Blocker(id)) => put(blocker, id),
                Some(Body::Object(name)) => {
                    lent.text = c_string(name);
                    put(object, lent.text.as_ptr())
                }
                _ => Ok(()),
            }
        })
    }
}

/// Shows the unit `id` to a team and its allies for `seconds`, wherever it is and cloaked or not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_reveal_unit(
    game: *mut FoglineGame,
    id: u64,
    team: u32,
    seconds: f32,
) -> bool {
    unsafe { with(game, |game, _, _| game.reveal_unit(id, records::team(team)?, seconds)) }
}

/// The points on the ground where a team's radar finds enemies that it is not shown.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_contacts(
    game: *mut FoglineGame,
    team: u32,
    points: *mut *const FoglineVec3,
    count: *mut usize,
) -> bool {
    unsafe {
        with(game, |game, axes, lent| {
            let (level, contacts) = (game.sight().level(), game.contacts(viewpoint(team)?).into_iter());
            keep(&mut lent.points, contacts.map(|at| axes.on_ground(level, at)).collect(), points, count)
        })
    }
}

/// The ids of the enemy units that see the unit `id` from where they are now, lowest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_seen_by(
    game: *mut FoglineGame,
    id: u64,
    ids: *mut *const u64,
    count: *mut usize,
) -> bool {
    unsafe { with(game, |game, _, lent| keep(&mut lent.ids, game.seen_by(id)?, ids, count)) }
}

/// As `fogline_game_take_events`, with an id in `by` for each event: that of the unit that spotted the other,
/// or `FOGLINE_NO_UNIT` if it was lost, or was shown by a flare or a reveal alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_take_events_by(
    game: *mut FoglineGame,
    events: *mut *const FoglineEvent,
    by: *mut *const u64,
    count: *mut usize,
) -> bool {
    unsafe {
        with(game, |game, axes, lent| {
            // A refusal must come before the events are taken.
            put(events, std::ptr::null()).and(put(by, std::ptr::null())).and(put(count, 0))?;
            let (taken, level) = (game.take_events(), game.sight().level());
            keep(
                &mut lent.ids,
                taken.iter().map(|it| it.by.unwrap_or(FOGLINE_NO_UNIT)).collect(),
                by,
                count,
            )?;
            keep(
                &mut lent.events,
                taken.iter().map(|it| axes.event_record(level, it)).collect(),
                events,
                count,
            )
        })
    }
}

/// What the unit `id` sees, as rings to draw its cone. Holes run the other way round than the rings around
/// them. `target_height` is that of the targets that count, and a negative one leaves it to the bake. The
/// points are on the ground, or on a level with storeys at the feet of an elevated unit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_outline(
    game: *mut FoglineGame,
    id: u64,
    target_height: f32,
    rings: *mut *const FoglineRing,
    count: *mut usize,
) -> bool {
    unsafe {
        with(game, |game, axes, lent| {
            let (level, outline) = (game.sight().level(), game.outline(id, axes.own_length(target_height))?);
            let feet = game.unit(id).and_then(|unit| unit.elevation).filter(|_| level.has_storeys());
            let placed = |ring: &Vec<Vec2>| ring.iter().map(|&at| axes.feet(level, at, feet)).collect();
            lent.outlines = outline.iter().map(placed).collect();
            let records =
                lent.outlines.iter().map(|it| FoglineRing { points: it.as_ptr(), point_count: it.len() });
            keep(&mut lent.rings, records.collect(), rings, count)
        })
    }
}
