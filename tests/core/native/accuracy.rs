//! Wrong shares on real levels, against answers from Embree.

use crate::common::{shared, truth};
use fogline::{Sight, Viewer, import};
use serde_json::{Value, json};

/// `limits` are the highest wrong shares in per cent: baked, then exact.
fn holds(path: &str, options: Value, limits: [f64; 2]) {
    let (Some(file), Some(pairs)) = (shared(path), truth(path.split(['/', '.']).nth(1).unwrap())) else {
        return;
    };
    let (reading, options) = import::split_options(&options).unwrap();
    let level = import::import(&[(path, std::fs::read(file).unwrap())], &reading, 1.8).unwrap().level;
    let sight = Sight::new(fogline::bake::bake(&level, &options).unwrap());
    let mut pairs = pairs;
    pairs.sort_by_key(|pair| sight.map().unwrap().manifest().tile_at(pair.0));
    for (answer, limit) in [Sight::can_see, Sight::exact].into_iter().zip(limits) {
        let wrong =
            pairs.iter().filter(|&&(from, to, seen)| answer(&sight, &Viewer::new(from, 50.0), to) != seen);
        let share = wrong.count() as f64 * 100.0 / pairs.len() as f64;
        assert!(share <= limit, "{path}: {share}% wrong, over {limit}%");
    }
}

#[test]
fn hills() {
    holds(
        "heightmaps/fovmapping_hills.r16",
        json!({"size": 500, "heightScale": 160, "cellSize": 2}),
        [0.4, 0.1],
    );
}

#[test]
fn stride() {
    holds("heightmaps/stride_16bit.png", json!({"size": 500, "heightScale": 150, "cellSize": 2}), [1.3, 0.1]);
}

#[test]
fn real_terrain() {
    holds(
        "heightmaps/real_terrain_8bit.png",
        json!({"size": 500, "heightScale": 60, "cellSize": 1}),
        [3.5, 0.3],
    );
}

#[test]
fn berlin() {
    holds("grids/city_Berlin_0_256.map", json!({"cellSize": 1}), [0.8, 0.1]);
}

#[test]
fn lost_temple() {
    holds("grids/wc3_losttemple_512.map", json!({"cellSize": 1}), [0.8, 0.1]);
}

#[test]
fn nav_test() {
    holds("meshes/nav_test.obj", json!({"cellSize": 0.5}), [2.0, 0.1]);
}
