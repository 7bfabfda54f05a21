use crate::*;
use serde_json::json;

/// The numbers in `text`, in order.
fn numbers(text: &str) -> Vec<f32> {
    text.split(|letter: char| !letter.is_ascii_digit() && !"-.".contains(letter))
        .flat_map(str::parse)
        .collect()
}

#[test]
fn every_shared_level_has_its_measured_facts() {
    let Some(sources) = common::shared("SOURCES.tsv") else { return };
    let read = |path: &str| std::fs::read(sources.with_file_name(path)).unwrap_or_default();
    for line in std::fs::read_to_string(&sources).unwrap().lines().skip(1) {
        let (path, facts) = (line.split('\t').next().unwrap(), line.rsplit('\t').next().unwrap());
        if common::shared(path).is_none() || path.ends_with(".bin") {
            continue;
        } else if path.starts_with("flat/") {
            let map = load(path, read(path), json!({}));
            if let Some(size) =
                facts.split_once("size ").or(facts.split_once("JSON ")).map(|(_, rest)| numbers(rest))
            {
                assert_bounds(&map.level, [0.0; 3], [size[0], 3.0, size[1]]);
            }
            continue;
        } else if facts.contains("octile-corner") {
            assert_refused(path, read(path), json!({}), "octile-corner");
            continue;
        }
        let buffer = path.replace(".gltf", ".bin");
        let files = [(path, &read(path)[..]), (&buffer, &read(&buffer)[..])];
        let files = &files[..if path.contains("PrimitiveMode") { 2 } else { 1 }];
        let scale = if facts.contains("8-bit") {
            255
        } else if facts.contains("16-bit") {
            65535
        } else {
            1
        };
        let options = json!({ "heightScale": scale, "zUp": facts.contains("Z up"), "keep": "*" });
        let level = try_files(files, options).unwrap().level;
        let stated = numbers(facts);
        if let Some(mesh) = level.mesh() {
            if let Some((before, _)) = facts.split_once(" triangles") {
                assert_eq!(Some(mesh.triangles.len() as f32), numbers(before).pop(), "{path}");
            }
            if let Some(bounds) = facts.split_once("world bounds").map(|(_, rest)| numbers(rest)) {
                assert_bounds(&level, [bounds[0], bounds[1], bounds[2]], [bounds[3], bounds[4], bounds[5]]);
            }
        } else if let Some(walls) = level.walls() {
            assert_bounds(&level, [0.0; 3], [stated[0], 3.0, stated[1]]);
            let count = |kind: &str| facts.split_once(kind).map_or(0.0, |(_, rest)| numbers(rest)[0]);
            assert_eq!(walls.heights.iter().sum::<f32>(), 3.0 * (count("@=") + count("T=")), "{path}");
        } else {
            let field = level.heightfield().unwrap();
            assert_eq!([field.width, field.depth].map(|side| side as f32), stated[..2], "{path}");
            if let Some(range) = facts.split_once("; min ").map(|(_, rest)| numbers(rest)) {
                let (low, high) = (level.bounds().min.y, level.bounds().max.y);
                assert!(
                    (low - range[0]).abs() < 0.01 && (high - range[1]).abs() < 0.01,
                    "{path}: {low} to {high}"
                );
            }
        }
    }
}

#[test]
fn the_traps_in_the_shared_levels_are_pointed_out() {
    for (path, warning) in [
        ("meshes/dungeon.gltf", "--floor lowest"),
        ("heightmaps/volcano.tif", "--no-data 0"),
        ("heightmaps/terrain3d_mountain.exr", "implausibly flat"),
    ] {
        let Some(file) = common::shared(path) else { continue };
        assert!(says(&load(path, std::fs::read(file).unwrap(), json!({})), true, warning), "{path}");
    }
}
