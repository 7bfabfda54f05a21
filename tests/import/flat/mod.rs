//! Flat maps in each format.

mod foundry;
mod ldtk;
mod saved;
mod shapes;
mod uvtt;
mod zones;

use crate::*;
use fogline::glam::{Vec2, vec2, vec3};
use fogline::level::{Line, LineKind};
use serde_json::json;

fn sees(map: &Imported, [x0, z0]: [f32; 2], [x1, z1]: [f32; 2]) -> bool {
    map.level.clear(vec3(x0, 1.8, z0), vec3(x1, 1.0, z1))
}

fn is_solid(map: &Imported, x: f32, z: f32) -> bool {
    map.level.ground(vec2(x, z)).is_none()
}

/// For each square of the first row, `#` if its middle is in a wall.
fn first_row(map: &Imported) -> String {
    let columns = 0..map.level.bounds().max.x as u32;
    columns.map(|column| if is_solid(map, column as f32 + 0.5, 0.5) { '#' } else { '.' }).collect()
}

fn doors(map: &Imported) -> Vec<(String, bool)> {
    map.level.doors().into_iter().map(|Line { id, open, .. }| (id, open)).collect()
}

fn kinds(map: &Imported) -> Vec<LineKind> {
    map.level.lines().iter().map(|line| line.kind).collect()
}

fn lights(map: &Imported) -> Vec<(Vec2, f32)> {
    map.level.lights().iter().map(|light| (light.position, light.range)).collect()
}

fn choices<'a>(map: &'a Imported, option: &str) -> Vec<&'a str> {
    let notes = map.notes.iter().filter(|note| note.option.as_deref() == Some(option));
    notes.flat_map(|note| &note.choices).map(String::as_str).collect()
}

fn sheet(width: u32, height: u32) -> Vec<u8> {
    png(width, height, png::ColorType::Grayscale, 8, &vec![0; (width * height) as usize])
}

/// For each stamp, its pixels and where their top left and bottom right corners go.
fn stamps(map: &Imported) -> Vec<(Option<[u32; 4]>, [Vec2; 2])> {
    let stamps = map.art.iter().flat_map(|art| &art.stamps);
    stamps
        .map(|it| (it.source, [Vec2::ZERO, Vec2::ONE].map(|corner| it.place.transform_point2(corner))))
        .collect()
}

#[test]
fn the_shared_tabletop_maps_give_their_true_answers() {
    for name in ["red_tower", "headmasters_quarters"] {
        let Some(file) = common::shared(&format!("flat/{name}.dd2vtt")) else { continue };
        let map = load("a.dd2vtt", std::fs::read(&file).unwrap(), json!({}));
        let truth = std::fs::read_to_string(common::shared(&format!("truth/{name}.csv")).unwrap()).unwrap();
        let is_wrong = |row: &&str| {
            let row: Vec<f32> = row.split(',').map(|cell| cell.parse().unwrap()).collect();
            sees(&map, [row[0], row[1]], [row[2], row[3]]) != (row[4] == 1.0)
        };
        let wrong = truth.lines().skip(1).filter(is_wrong).count();
        assert!(wrong <= 10 && map.art.is_some(), "{name}: {wrong} of 10,000 are wrong");
    }
}

#[test]
fn the_shared_town_has_the_walls_that_its_game_collides_with() {
    let Some(file) = common::shared("flat/tuxemon-town.json") else { return };
    let bytes = std::fs::read(file).unwrap();
    let town: Value = serde_json::from_slice(&bytes).unwrap();
    let tiles = town["tilesets"][0]["tiles"].as_array().unwrap();
    let colliding = tiles.iter().filter(|tile| tile["properties"][0]["value"] == true);
    let colliding: Vec<u64> = colliding.map(|tile| tile["id"].as_u64().unwrap() + 1).collect();
    let world = town["layers"][1]["data"].as_array().unwrap().iter();
    let expected = world.map(|number| if colliding.contains(&number.as_u64().unwrap()) { 3.0 } else { 0.0 });
    let map = load("town.json", bytes, json!({}));
    assert_eq!(map.level.walls().unwrap().heights, expected.collect::<Vec<f32>>());
}
