//! The exported textures, read back as an engine reads them.
#![cfg(all(feature = "export", feature = "import", not(target_arch = "wasm32")))]

#[path = "../common/mod.rs"]
mod common;
mod engines;
#[path = "../common/line_maps.rs"]
mod line_maps;
mod loss;
#[cfg(feature = "backends")]
mod shaders;
#[path = "../common/village.rs"]
mod village;

use fogline::export::{Engine, ExportOptions, export};
use fogline::import::{import, split_options};
use fogline::{Map, Settings};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// Corridors in the shape of an F, two metres a tile, from (100, -40).
const F: [&str; 9] = [
    "@@@@@@@@", "@......@", "@.@@@@@@", "@.@@@@@@", "@....@@@", "@.@@@@@@", "@.@@@@@@", "@.@@@@@@",
    "@@@@@@@@",
];

fn bake_f(directions: u32) -> Map {
    let options = json!({ "tileSize": 2, "origin": [100, 5, -40], "cellSize": 0.5, "range": 16, "directions": directions });
    let (level, bake) = split_options(&options).unwrap();
    let text = format!("type octile\nheight 9\nwidth 8\nmap\n{}", F.join("\n"));
    fogline::bake::bake(&import(&[("f.map", text)], &level, 1.8).unwrap().level, &bake).unwrap()
}

static F_MAP: LazyLock<Map> = LazyLock::new(|| bake_f(120));

struct Bundle {
    files: BTreeMap<String, Vec<u8>>,
    description: Value,
}

impl Bundle {
    fn new(map: &Map, engine: Engine, atlas_size: u32) -> Self {
        let mut options = ExportOptions::default();
        (options.engine, options.atlas_size) = (engine, atlas_size);
        let files: BTreeMap<_, _> =
            export(map, &Settings::default(), &options).unwrap().files.into_iter().collect();
        Self { description: serde_json::from_slice(&files["fovmap.json"]).unwrap(), files }
    }

    fn number(&self, pointer: &str) -> f32 {
        self.description.pointer(pointer).and_then(Value::as_f64).unwrap() as f32
    }

    /// Width, height and layers.
    fn size(&self) -> [usize; 3] {
        ["/width", "/height", "/layers"].map(|pointer| self.number(pointer) as usize)
    }

    fn text(&self, name: &str) -> &str {
        std::str::from_utf8(&self.files[name]).unwrap()
    }

    /// From, to and forward (two each), yaw, angle, range, near radius, distance and visible.
    fn points(&self) -> Vec<[f32; 12]> {
        let row = |line: &str| {
            line.split(',').map(|cell| cell.parse().unwrap()).collect::<Vec<f32>>().try_into().unwrap()
        };
        self.text("test-points.csv").lines().skip(1).map(row).collect()
    }
}
