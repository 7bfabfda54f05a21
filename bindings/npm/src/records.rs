//! Units, blockers and areas as JavaScript writes them. JSON has no NaN, so a number that is
//! missing or not finite becomes one here, for the game to refuse by name.

use fogline::glam::{DVec2, DVec3, Vec2};
use fogline::level::{Blocker, Rect, Shape};
use fogline::rules::{Event, EventKind, Flare, ShownUnit, Unit, Viewpoint};
use fogline::sight::Probe;
use fogline::{Sight, Viewer};
use fogline_wasm::Result;
use serde_json::{Value, json};
use wasm_bindgen::JsError;

/// The team number that stands for a spectator.
const SPECTATOR: f64 = f64::INFINITY;
/// Stands for no elevation among packed numbers, where NaN is one to refuse.
const NO_ELEVATION: f64 = f64::INFINITY;
/// Stands for no spotter in an event.
const NO_UNIT: f64 = -1.0;

pub fn id(id: f64) -> Result<u64> {
    let whole = id.fract() == 0.0 && (0.0..2f64.powi(53)).contains(&id);
    whole
        .then_some(id as u64)
        .ok_or_else(|| JsError::new(&format!("id: expected a whole number from 0, got {id}")))
}

pub fn team(team: f64) -> Result<u8> {
    let known = team.fract() == 0.0 && (0.0..fogline::limits::TEAMS as f64).contains(&team);
    known.then_some(team as u8).ok_or_else(|| JsError::new(&format!("team: expected 0 to 15, got {team}")))
}

pub fn viewpoint(number: f64) -> Result<Viewpoint> {
    if number == SPECTATOR { Ok(Viewpoint::Spectator) } else { team(number).map(Viewpoint::Team) }
}

pub fn viewpoint_number(viewpoint: Viewpoint) -> f64 {
    if let Viewpoint::Team(team) = viewpoint { team.into() } else { SPECTATOR }
}

fn number(record: &Value, key: &str) -> f64 {
    record[key].as_f64().unwrap_or(f64::NAN)
}

fn optional(record: &Value, key: &str) -> Option<f32> {
    record.get(key).map(|_| number(record, key) as f32)
}

fn point(record: &Value, x: &str, z: &str) -> Vec2 {
    Vec2::new(number(record, x) as f32, number(record, z) as f32)
}

/// Reads each record of a JSON array.
pub fn list<T>(json: &str, read: fn(&Value) -> Result<T>) -> Result<Vec<T>> {
    serde_json::from_str::<Vec<Value>>(json)?.iter().map(read).collect()
}

pub fn unit(record: &Value) -> Result<Unit> {
    let mut unit =
        Unit::new(id(number(record, "id"))?, team(number(record, "team"))?, point(record, "x", "z"));
    [unit.elevation, unit.range, unit.angle, unit.near, unit.eye_height, unit.threshold] =
        ["elevation", "range", "angle", "near", "eyeHeight", "threshold"].map(|key| optional(record, key));
    [unit.heading, unit.radius] = ["heading", "radius"].map(|key| optional(record, key).unwrap_or(0.0));
    [unit.gives_sight, unit.hides] = ["givesSight", "hides"].map(|key| record[key] != false);
    Ok(unit)
}

pub fn unit_record(unit: &Unit) -> Value {
    let [detect, radar, jammer, darkvision] =
        [unit.detect, unit.radar, unit.jammer, unit.darkvision].map(|range| (range > 0.0).then_some(range));
    without_nulls(json!({
        "id": unit.id, "team": unit.team, "x": unit.position.x, "z": unit.position.y, "heading": unit.heading,
        "range": unit.range, "angle": unit.angle, "near": unit.near, "eyeHeight": unit.eye_height,
        "threshold": unit.threshold, "radius": unit.radius, "givesSight": unit.gives_sight, "hides": unit.hides,
        "elevation": unit.elevation, "targetHeight": unit.target_height, "cloaked": unit.cloaked.then_some(true),
        "detect": detect, "radar": radar, "jammer": jammer, "darkvision": darkvision,
    }))
}

pub fn viewer_record(sight: &Sight, viewer: &Viewer) -> Value {
    without_nulls(json!({
        "id": viewer.id, "team": viewer.team, "x": viewer.position.x, "z": viewer.position.y,
        "elevation": viewer.elevation, "heading": viewer.heading, "range": viewer.range, "angle": viewer.angle,
        "near": viewer.near, "eyeHeight": viewer.eye_height.unwrap_or(sight.eye_height()),
        "darkvision": viewer.darkvision, "ignoresObstacles": viewer.ignores_obstacles,
    }))
}

pub fn probe_record(sight: &Sight, probe: &Probe) -> Value {
    without_nulls(json!({
        "x": probe.position.x, "z": probe.position.y, "elevation": probe.elevation,
        "targetHeight": probe.target_height.unwrap_or(sight.target_height()), "threshold": probe.threshold,
    }))
}

pub fn flare_record(&Flare { team, position, radius, remaining, .. }: &Flare) -> Value {
    json!({ "team": team, "x": position.x, "z": position.y, "radius": radius, "remaining": remaining })
}

fn without_nulls(mut record: Value) -> Value {
    if let Some(record) = record.as_object_mut() {
        record.retain(|_, value| !value.is_null());
    }
    record
}

/// Blockers are set on every frame, so they come as numbers, in the order that js/records.js has.
pub fn blocker(
    &[number, x, z, width, depth, height, heading, shape, elevation]: &[f64; 9],
) -> Result<Blocker> {
    let size = DVec3::new(width, height, depth).as_vec3();
    let mut blocker = Blocker::new(id(number)?, DVec2::new(x, z).as_vec2(), size);
    blocker.heading = heading as f32;
    blocker.elevation = (elevation != NO_ELEVATION).then_some(elevation as f32);
    blocker.shape = if shape == 0.0 { Shape::Box } else { Shape::Smoke };
    Ok(blocker)
}

pub fn blocker_record(&Blocker { id, center, elevation, size, heading, shape, .. }: &Blocker) -> Value {
    without_nulls(json!({
        "id": id, "x": center.x, "z": center.y, "heading": heading, "shape": shape,
        "width": size.x, "height": size.y, "depth": size.z, "elevation": elevation,
    }))
}

/// An event in the order that js/records.js reads.
pub fn event_numbers(event: &Event) -> [f64; 7] {
    let (spotted, DVec2 { x, y: z }) = (event.kind == EventKind::Spotted, event.position.as_dvec2());
    [
        spotted.into(),
        event.team.into(),
        event.unit as f64,
        x,
        z,
        event.elevation.map_or(NO_ELEVATION, f64::from),
        event.by.map_or(NO_UNIT, |id| id as f64),
    ]
}

/// A client's unit, in the order that js/records.js reads.
pub fn shown_unit_numbers(unit: &ShownUnit) -> [f64; 6] {
    let (DVec2 { x, y: z }, elevation) =
        (unit.position.as_dvec2(), unit.elevation.map_or(NO_ELEVATION, f64::from));
    [unit.id as f64, unit.team.into(), x, z, unit.heading.into(), elevation]
}

pub fn area(record: &Value) -> Result<Rect> {
    Ok(Rect { min: point(record, "minX", "minZ"), max: point(record, "maxX", "maxZ") })
}

pub fn area_record(Rect { min, max }: &Rect) -> Value {
    json!({ "minX": min.x, "minZ": min.y, "maxX": max.x, "maxZ": max.y })
}
