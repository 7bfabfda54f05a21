//! Worlds to test on.

use fogline::glam::Vec2;
use fogline::import::{import, split_options};
use fogline::{Settings, Sight};
use fogline_playground::world::{Population, UnitSpec, World};
use serde_json::Value;
use std::path::{Path, PathBuf};

pub const DEMOS: [&str; 5] = ["hills", "town", "dungeon", "village", "storeys"];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn open(paths: &[PathBuf], options: &Value, demo: Option<&str>) -> World {
    let read = |path: &PathBuf| {
        (path.file_name().unwrap().to_str().unwrap().to_owned(), std::fs::read(path).unwrap())
    };
    let files: Vec<_> = paths.iter().map(read).collect();
    let (level_options, bake) = split_options(options).unwrap();
    let level = import(&files, &level_options, bake.eye_height).unwrap().level;
    let mut settings = Settings::default();
    settings.resolution = 64;
    World::new(Sight::live(level, &bake), settings, demo, &Population::default()).unwrap()
}

pub fn demo(name: &str) -> World {
    let maps = root().join("maps");
    let index: Value = serde_json::from_slice(&std::fs::read(maps.join("levels.json")).unwrap()).unwrap();
    let files = index[name]["files"].as_array().unwrap().iter().map(|file| maps.join(file.as_str().unwrap()));
    open(&files.collect::<Vec<_>>(), &index[name]["options"], Some(name))
}

/// A level from ../shared/levels, if that folder is there.
pub fn real(file: &str, options: Value) -> Option<World> {
    let path = crate::skip::shared(file)?;
    let sidecar = Some(path.with_extension("bin")).filter(|sidecar| sidecar.exists());
    Some(open(&[path].into_iter().chain(sidecar).collect::<Vec<_>>(), &options, None))
}

pub fn unit(id: u64, team: u8, x: f32, z: f32) -> UnitSpec {
    UnitSpec::new(id, team, Vec2::new(x, z))
}

/// Brings sight up to date, with no hysteresis left.
pub fn look(world: &mut World) {
    for _ in 0..3 {
        world.game.update(1.0);
    }
}
