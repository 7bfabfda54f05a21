//! Universal VTT, as Dungeondraft, DungeonFog, Dungeon Alchemist and Arkenforge export it.

use super::flat::collage::Collage;
use super::flat::{Flat, rectangle};
use super::json::{self, List, Number, Point, Text};
use super::notes::Notes;
use super::options::LevelOptions;
use super::text;
use crate::level::LineKind;
use crate::{Error, Result};
use glam::Vec2;
use serde::Deserialize;

/// Pixels to a square where the file does not say: Dungeondraft's own.
const USUAL_PIXELS: f32 = 256.0;

/// All lengths are in squares.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Map {
    resolution: Resolution,
    line_of_sight: List<List<Point>>,
    objects_line_of_sight: List<List<Point>>,
    portals: List<Portal>,
    lights: List<Lamp>,
    image: Text,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Resolution {
    map_origin: Option<Point>,
    map_size: Option<Point>,
    pixels_per_grid: Number,
}

#[derive(Deserialize)]
struct Portal {
    bounds: Vec<Point>,
    closed: Option<Number>,
}

#[derive(Deserialize)]
struct Lamp {
    position: Point,
    #[serde(default)]
    range: Number,
}

pub(super) fn read(text: &str, options: &LevelOptions, notes: &mut Notes) -> Result<Flat> {
    let map: Map = json::parse("Universal VTT file", text)?;
    let Resolution { map_origin, map_size, pixels_per_grid } = map.resolution;
    let no_size = || Error::invalid("this is not a Universal VTT map: it has no resolution.map_size");
    let size = map_size.ok_or_else(no_size)?.vec2();
    let mut flat = Flat::new(size, options)?;
    let on_map = |point: &Point| (point.exact() - map_origin.unwrap_or_default().exact()).as_vec2();

    for points in map.line_of_sight.iter().chain(&*map.objects_line_of_sight) {
        flat.add(flat.line(LineKind::Wall, points.iter().map(on_map).collect()))?;
    }
    for (index, portal) in map.portals.iter().enumerate() {
        let mut door = flat.line(LineKind::Door, portal.bounds.iter().map(on_map).collect());
        (door.id, door.open) = (index.to_string(), portal.closed.is_some_and(|closed| !closed.is_set()));
        flat.add(door)?;
    }
    for (index, lamp) in map.lights.iter().enumerate() {
        flat.add_light(index, on_map(&lamp.position), lamp.range.f32());
    }
    if flat.lines.is_empty() {
        notes.warn(None, "The map has no walls or doors, so nothing blocks sight.");
    }

    let mut collage = Collage::default();
    // Some exporters write a data URL.
    let encoded = map.image.rsplit(',').next().unwrap_or_default();
    let picture = text::base64(encoded).ok().and_then(|bytes| collage.add_image("picture", bytes));
    match picture {
        Some(image) => collage.stamp(image, None, rectangle(Vec2::ZERO, size), 1.0),
        None if encoded.is_empty() => {}
        None => {
            _ = notes.tell(None, "The map's picture is left out: it is not a PNG, JPEG or WebP in base64.")
        }
    }
    let pixels = Some(pixels_per_grid.f32()).filter(|pixels| pixels.is_normal() && *pixels > 0.0);
    if let Some(pixels) = pixels.or(picture.map(|image| collage.size(image).x / size.x)) {
        flat.set_square_pixels(pixels);
    }
    flat.art = collage.finish(flat.area, pixels.unwrap_or(USUAL_PIXELS), "", notes);
    Ok(flat)
}
