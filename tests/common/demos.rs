//! The playground's demo levels, which every clone has.

use crate::common::point_in;
use fogline::bake::Baker;
use fogline::glam::{Vec2, Vec3Swizzles};
use fogline::sight::Source;
use fogline::{Sight, Viewer, import};

/// One tile in this many is baked. It shares no factor with a row of tiles, so they spread over the level.
const TILE_STRIDE: usize = 7;

/// A demo level as the page bakes it, but with only some of its tiles, and `count` places that those serve.
pub fn demo(name: &str, count: usize) -> (Sight, Vec<Vec2>) {
    let read = |file: &str| std::fs::read(format!("{}/maps/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let entry = serde_json::from_slice::<serde_json::Value>(&read("levels.json")).unwrap()[name].take();
    let names = entry["files"].as_array().unwrap().iter().map(|name| name.as_str().unwrap());
    let files: Vec<_> = names.map(|name| (name, read(name))).collect();
    let (reading, options) = import::split_options(&entry["options"]).unwrap();
    let level = import::import(&files, &reading, options.eye_height).unwrap().level;

    let baker = Baker::new(&level, &options).unwrap();
    let map = baker.empty_map();
    for index in (0..map.manifest().tile_count()).step_by(TILE_STRIDE) {
        map.insert_tile(index, baker.tile(index)).unwrap();
    }
    let (sight, bounds, mut random) = (Sight::new(map), level.bounds(), fastrand::Rng::with_seed(3));
    let is_served = |&at: &Vec2| {
        ![Source::Waiting, Source::Blind].contains(&sight.observer(&Viewer::new(at, options.range)).source())
    };
    let places = std::iter::repeat_with(|| point_in(&mut random, bounds.min.xz(), bounds.max.xz()));
    let places = places.filter(is_served).take(count).collect();
    (sight, places)
}
