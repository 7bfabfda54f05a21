//! Scenes from Foundry Virtual Tabletop, as "Export Data" and map makers write them.

mod scene;

use super::flat::collage::Collage;
use super::flat::{Flat, rectangle, turn};
use super::format::file_name;
use super::json::{self, Number};
use super::notes::Notes;
use super::options::LevelOptions;
use super::sidecars::Sidecars;
use super::text::unescape;
use crate::level::{Line, LineKind};
use crate::{Error, Result};
use glam::{Affine2, DVec2, Vec2};
use scene::{Scene, Wall};

/// The `dir` of a wall that lets through those at lower x when it runs towards +Z. Ours stop those.
const LEFT: u32 = 1;
/// The `ds` of an open door. The others are closed and locked.
const OPEN: u32 = 1;

/// What a wall does to sight.
#[derive(Clone, Copy, PartialEq)]
enum Sense {
    None,
    Limited,
    Normal,
    /// It blocks only those beyond some distance, or only those within it.
    ByDistance,
}

pub(super) fn read(
    name: &str,
    text: &str,
    sidecars: Sidecars,
    options: &LevelOptions,
    notes: &mut Notes,
) -> Result<Flat> {
    let scene: Scene = json::parse("Foundry scene", text)?;
    let (corner, pixels) = (scene.corner(), scene.square_pixels());
    if !scene.width.is_set() || !scene.height.is_set() {
        return Err(Error::invalid(
            "the Foundry scene has no width and height: set them in its configuration",
        ));
    } else if pixels < 1.0 {
        return Err(Error::invalid(format!(
            "the Foundry scene's grid size is {pixels} pixels, and must be 1 or more"
        )));
    }
    let size = DVec2::new(scene.width.0, scene.height.0) / pixels;
    let mut flat = Flat::new(size.as_vec2(), options)?;
    flat.set_square_pixels(pixels as f32);
    let on_map = |x: Number, y: Number| ((DVec2::new(x.0, y.0) - corner) / pixels).as_vec2();

    for wall in scene.walls.iter() {
        let [x0, y0, x1, y1] = wall.c;
        if let Some(line) = line(wall, vec![on_map(x0, y0), on_map(x1, y1)], &flat)? {
            flat.add(line)?;
        }
    }
    report(&scene.walls, notes);
    for (index, lamp) in scene.lights.iter().enumerate() {
        let config = lamp.config.as_deref().unwrap_or(lamp);
        if !lamp.hidden.is_set() && !config.negative.is_set() {
            let range = config.dim.0.max(config.bright.0) / scene.square_distance();
            flat.add_light(index, on_map(lamp.x, lamp.y), range as f32);
        }
    }

    let mut collage = Collage::default();
    if let Some(image) = background(name, &scene, sidecars, &mut collage) {
        collage.stamp(image, None, rectangle(Vec2::ZERO, flat.area.max), 1.0);
    }
    // Roofs would hide the rooms under them.
    for tile in
        scene.tiles.iter().filter(|it| !it.hidden.is_set() && !it.overhead.is_set() && it.elevation.0 <= 0.0)
    {
        let path = tile.texture.as_ref().map_or(&tile.img, |texture| &texture.src);
        let Some(image) = collage.image(&unescape(path), sidecars) else { continue };
        let size = tile.width.with(tile.height) / pixels as f32;
        let mirror = tile.texture.as_ref().map_or(Vec2::ONE, |it| it.scale_x.with(it.scale_y).signum());
        let middle = Affine2::from_translation(on_map(tile.x, tile.y) + size.abs() / 2.0);
        let place = middle * turn(tile.rotation.0) * rectangle(-size * mirror / 2.0, size * mirror);
        collage.stamp(image, None, place, tile.alpha.map_or(1.0, Number::f32));
    }
    flat.art = collage.finish(flat.area, pixels as f32, &scene.background_color, notes);
    Ok(flat)
}

fn sense(wall: &Wall) -> Result<Sense> {
    let has_distance = wall.threshold.as_ref().is_none_or(|threshold| threshold.sight.0 > 0.0);
    // Before version 9 the codes were 0, 1 and 2.
    Ok(match wall.sight.or(wall.sense).map(Number::u32) {
        Some(0) => Sense::None,
        Some(2 | 10) => Sense::Limited,
        Some(30 | 40) if has_distance => Sense::ByDistance,
        None | Some(1 | 20 | 30 | 40) => Sense::Normal,
        Some(code) => {
            return Err(Error::invalid(format!(
                "a wall's sight is {code}, and Foundry's are 0, 10, 20, 30 and 40"
            )));
        }
    })
}

fn line(wall: &Wall, ends: Vec<Vec2>, flat: &Flat) -> Result<Option<Line>> {
    let (is_one_way, is_open) = (wall.dir.is_set(), wall.door.is_set() && wall.ds.u32() == OPEN);
    let kind = match sense(wall)? {
        Sense::None => return Ok(None),
        Sense::ByDistance if !is_open => LineKind::Window,
        _ if wall.door.is_set() => LineKind::Door,
        Sense::Limited => LineKind::Terrain,
        _ if is_one_way => LineKind::OneWay,
        _ => LineKind::Wall,
    };
    let mut line = flat.line(kind, ends);
    line.one_way = is_one_way && kind != LineKind::OneWay;
    if wall.dir.u32() == LEFT {
        line.points.reverse();
    }
    if kind == LineKind::Door {
        (line.id, line.open) = (wall.id.0.clone(), is_open);
    }
    Ok(Some(line))
}

/// Tells of the walls that are not read as Foundry has them.
fn report(walls: &[Wall], notes: &mut Notes) {
    let count = |wanted| walls.iter().filter(|wall| sense(wall) == Ok(wanted)).count();
    if count(Sense::None) == walls.len() {
        notes.warn(None, "The scene has no walls that block sight.");
    } else if let clear @ 1.. = count(Sense::None) {
        notes.tell(None, format!("Walls and doors that do not block sight are left out: {clear}."));
    }
    if let near @ 1.. = count(Sense::ByDistance) {
        notes.tell(
            None,
            format!("Walls that block sight by distance are windows here, at any distance: {near}."),
        );
    }
    let has_heights = |wall: &&Wall| wall.flags.as_ref().is_some_and(|flags| flags.has_heights());
    if let raised @ 1.. = walls.iter().filter(has_heights).count() {
        notes.warn(None, format!("The Wall Height module's heights are not read, so {raised} walls stand on the ground at full height."));
    }
}

/// The picture that the scene names. Map makers name none, and save it under the name of the scene's file.
fn background(name: &str, scene: &Scene, sidecars: Sidecars, collage: &mut Collage) -> Option<u32> {
    let named = unescape(scene.picture());
    let stem = file_name(name).rsplit_once('.').map_or(name, |(stem, _)| stem);
    let namesakes = ["webp", "jpg", "jpeg", "png"].map(|extension| format!("{stem}.{extension}"));
    let mut paths = [&named, file_name(&named)].into_iter().chain(namesakes.iter().map(String::as_str));
    let found = paths.find(|path| !path.is_empty() && sidecars(path).is_ok());
    collage.image(found.unwrap_or(&named), sidecars)
}
