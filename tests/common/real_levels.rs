//! Levels of each kind with default options.

use crate::common::{boxes, point_in, shared};
use fogline::bake::Baker;
use fogline::glam::{Vec2, Vec3Swizzles, vec3};
use fogline::level::Rect;
use fogline::{BakeOptions, Level, Sight, import};
use serde_json::json;

/// A level, and viewers on it with the tiles that they need.
pub struct Sample {
    pub name: &'static str,
    pub sight: Sight,
    pub places: Vec<Vec2>,
    /// Where they stand, and where their sight is judged.
    pub area: Rect,
}

impl Sample {
    fn new(name: &'static str, level: &Level, area: Rect, viewers: usize) -> Self {
        let (baker, mut random) =
            (Baker::new(level, &BakeOptions::default()).unwrap(), fastrand::Rng::with_seed(6));
        let points = std::iter::repeat_with(|| point_in(&mut random, area.min, area.max));
        let places: Vec<_> = points.filter(|&at| level.ground(at).is_some()).take(viewers).collect();
        let map = baker.empty_map();
        for tile in places.iter().flat_map(|&at| baker.manifest().tiles_around(at)) {
            if !map.has_tile(tile) {
                map.insert_tile(tile, baker.tile(tile)).unwrap();
            }
        }
        Self { name, sight: Sight::new(map), places, area }
    }
}

/// A room of 10 m with thin walls, a partition and a table, on a plane of 1 km.
fn room_on_a_plane(viewers: usize) -> Sample {
    let solids = [
        (vec3(-500.0, -1.0, -500.0), vec3(500.0, 0.0, 500.0)),
        (vec3(0.0, 0.0, 0.0), vec3(10.0, 3.0, 0.2)),
        (vec3(0.0, 0.0, 9.8), vec3(10.0, 3.0, 10.0)),
        (vec3(0.0, 0.0, 0.0), vec3(0.2, 3.0, 10.0)),
        (vec3(9.8, 0.0, 0.0), vec3(10.0, 3.0, 10.0)),
        (vec3(4.0, 0.0, 3.0), vec3(4.2, 3.0, 10.0)),
        (vec3(6.0, 0.0, 2.0), vec3(7.5, 0.8, 3.0)),
    ];
    let inside = Rect { min: Vec2::splat(0.3), max: Vec2::splat(9.7) };
    Sample::new("a room on a plane", &boxes(&solids, false), inside, viewers)
}

/// Cliffs, rough terrain, a mesh and an interior where the shared levels are there, and a room on a plane.
pub fn samples(viewers: usize) -> impl Iterator<Item = Sample> {
    let files = [
        ("heightmaps/stride_16bit.png", json!({ "size": 500, "heightScale": 150 })),
        ("heightmaps/real_terrain_8bit.png", json!({ "size": 500, "heightScale": 60 })),
        ("meshes/nav_test.obj", json!({})),
        ("meshes/fantasy_game_inn.glb", json!({ "floor": "lowest" })),
    ];
    let read = move |(path, options): (&'static str, _)| {
        let (files, (reading, _)) =
            ([(path, std::fs::read(shared(path)?).unwrap())], import::split_options(&options).unwrap());
        let level = import::import(&files, &reading, 1.8).unwrap().level;
        let area = Rect { min: level.bounds().min.xz(), max: level.bounds().max.xz() };
        Some(Sample::new(path, &level, area, viewers))
    };
    files.into_iter().filter_map(read).chain([room_on_a_plane(viewers)])
}
