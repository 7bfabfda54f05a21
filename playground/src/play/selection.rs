//! Choosing units, and changing those that are chosen.

use crate::modelling::shapes::lift;
use crate::page::{Signals, parse};
use crate::scene::Camera;
use crate::world::{Kind, Spot, UnitSpec, World};
use fogline::Result;
use fogline::glam::{Vec2, Vec3Swizzles};
use serde_json::{Map, Value};

/// A key press moves the selection by this share of the camera's distance.
const NUDGE: f32 = 0.01;

/// Selects those of these units that are shown.
pub fn set(world: &mut World, ids: &[u64], signals: &mut Signals) {
    let shown: Vec<u64> = ids.iter().copied().filter(|&id| world.is_shown(id)).collect();
    world.select(&shown);
    signals.selected(world.selection());
}

/// Selects a unit alone. With `add`, it joins the selection or leaves it.
pub fn toggle(world: &mut World, id: u64, add: bool, signals: &mut Signals) {
    let mut ids = if add { world.selection().to_vec() } else { Vec::new() };
    match ids.iter().position(|&other| other == id) {
        Some(place) => _ = ids.remove(place),
        None => ids.push(id),
    }
    set(world, &ids, signals);
}

/// A unit that fog has hidden must not stay selected, or the inspector would tell where it is.
pub fn drop_hidden(world: &mut World, signals: &mut Signals) {
    if !world.selection().iter().all(|&id| world.is_shown(id)) {
        let ids = world.selection().to_vec();
        set(world, &ids, signals);
    }
}

/// Selects the viewed teams' next unit, and says where it is.
pub fn next(world: &mut World, backwards: bool, signals: &mut Signals) -> Option<Vec2> {
    let (view, current) = (world.viewed_teams(), world.selection().first().copied().unwrap_or(u64::MAX));
    let own = world.game.units().iter().filter(|unit| view >> unit.team & 1 == 1);
    let gap = |id: u64| if backwards { current.wrapping_sub(id) } else { id.wrapping_sub(current) };
    let &next = own.min_by_key(|unit| gap(unit.id).wrapping_sub(1))?;
    set(world, &[next.id], signals);
    Some(next.position)
}

/// The selected units.
pub fn units(world: &World) -> Vec<UnitSpec> {
    world.selection().iter().filter_map(|&id| world.unit(id)).collect()
}

fn edit(world: &mut World, change: impl Fn(&World, UnitSpec) -> Option<UnitSpec>) -> Result<()> {
    let changed: Vec<_> = units(world).into_iter().filter_map(|unit| change(world, unit)).collect();
    changed.into_iter().try_for_each(|unit| world.edit_unit(unit))
}

/// Moves the selection by `steps` to the right and up the camera's picture, where there is a floor.
pub fn nudge(world: &mut World, camera: Camera, steps: Vec2) -> Result<()> {
    let ahead = Vec2::from_angle(camera.yaw.to_radians());
    let step = (ahead.perp() * steps.x + ahead * steps.y) * camera.distance * NUDGE;
    edit(world, |world, unit| {
        let ahead = world.foot(unit.spot()) + lift(step, 0.0);
        let to = if unit.kind == Kind::Flyer {
            Spot { xz: ahead.xz(), ..unit.spot() }
        } else {
            world.spot_under(ahead)
        };
        world.has_floor(to).then(|| unit.at(to))
    })
}

/// Moves the selection to the next floor straight above or below, where there is one.
pub fn change_floor(world: &mut World, upwards: bool) -> Result<()> {
    edit(world, |world, unit| {
        let to = world.spot_beyond(unit.spot(), upwards).filter(|_| unit.kind != Kind::Flyer)?;
        Some(unit.at(to))
    })
}

pub fn turn(world: &mut World, degrees: f32) -> Result<()> {
    edit(world, |_, unit| Some(UnitSpec { heading: (unit.heading + degrees).rem_euclid(360.0), ..unit }))
}

/// Sets these fields, but for the id, on every selected unit.
pub fn set_fields(world: &mut World, mut changes: Map<String, Value>) -> Result<()> {
    changes.remove("id");
    let written = serde_json::to_string(&units(world)).unwrap_or_default();
    let mut fields: Vec<Map<String, Value>> = parse("editSelection", &written)?;
    fields.iter_mut().for_each(|unit| unit.extend(changes.clone()));
    let units: Vec<UnitSpec> = parse("editSelection", &Value::from(fields).to_string())?;
    // All get the same changes, so a refusal comes with the first.
    units.into_iter().try_for_each(|unit| world.edit_unit(unit))
}
