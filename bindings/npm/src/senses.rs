//! Zones, lights and units' senses, as the numbers that js/senses.js has checked and packed.

use fogline::glam::{DVec2, Vec2};
use fogline::level::{Light, Zone, ZoneKind};
use fogline::rules::{Body, Unit};
use fogline_wasm::Result;
use wasm_bindgen::JsError;

/// Stands for a number that is left out.
const NONE: f64 = f64::INFINITY;
/// The kinds of body.
const BLOCKER: f64 = 1.0;
const OBJECT: f64 = 2.0;

fn optional(number: f64) -> Option<f32> {
    (number != NONE).then_some(number as f32)
}

fn garbled() -> JsError {
    JsError::new("internal error in Fogline: the packed numbers do not fit together")
}

/// Gives `units` their senses, and returns the body of each.
pub fn give(units: &mut [Unit], records: &[f64], names: &[String]) -> Result<Vec<Option<Body>>> {
    let mut bodies = vec![None; units.len()];
    for &[index, target_height, detect, radar, jammer, darkvision, cloaked, kind, body] in
        records.as_chunks().0
    {
        let unit = units.get_mut(index as usize).ok_or_else(garbled)?;
        (unit.target_height, unit.cloaked) = (optional(target_height), cloaked != 0.0);
        [unit.detect, unit.radar, unit.jammer, unit.darkvision] =
            [detect, radar, jammer, darkvision].map(|range| optional(range).unwrap_or(0.0));
        bodies[index as usize] = match kind {
            BLOCKER => Some(Body::Blocker(body as u64)),
            OBJECT => Some(Body::Object(names.get(body as usize).ok_or_else(garbled)?.clone())),
            _ => None,
        };
    }
    Ok(bodies)
}

/// `points` has those of each zone in turn.
pub fn zones(records: &[f64], points: &[f32]) -> Result<Vec<Zone>> {
    let mut points = points.as_chunks().0.iter().copied().map(Vec2::from_array);
    let zone = |&[id, kind, count, height, depth, elevation]: &[f64; 6]| {
        let kind = ZoneKind::of_number(kind as u32).ok_or_else(garbled)?;
        let mut zone = Zone::new(id as u64, kind, points.by_ref().take(count as usize));
        zone.height = optional(height).unwrap_or(zone.height);
        zone.depth = optional(depth).unwrap_or(zone.depth);
        zone.elevation = optional(elevation);
        Ok(zone)
    };
    records.as_chunks().0.iter().map(zone).collect()
}

pub fn light(&[id, x, z, range, elevation]: &[f64; 5]) -> Light {
    let mut light = Light::new(id as u64, DVec2::new(x, z).as_vec2(), range as f32);
    light.elevation = optional(elevation);
    light
}
