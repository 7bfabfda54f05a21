//! Maps as files: what was stored keeps opening, and damage is named.

use crate::common::{boxes, grid, options, terrain};
use fogline::{
    Error, Level, Map, Sight, Viewer,
    bake::bake,
    glam::{Vec2, Vec3, vec2},
    map::Manifest,
};
use std::{collections::HashMap, path::PathBuf};

fn fixture(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn files(range: f32) -> HashMap<String, Vec<u8>> {
    bake(&grid(20, 9, 1.0, |x, z| x == 10 && z < 6), &options(1.0, range)).unwrap().files().collect()
}

/// Why the map does not load once the file whose path ends in `name` has been through `damage`.
fn refusal(name: &str, damage: impl Fn(&mut Vec<u8>)) -> Error {
    let mut files = files(20.0);
    damage(files.iter_mut().find(|file| file.0.ends_with(name)).unwrap().1);
    Map::load(|path| Ok(files[path].clone())).unwrap_err()
}

#[test]
fn a_version_1_map_opens_whole() {
    let folder = fixture("map-v1");
    let map = Map::load(|path| Ok(std::fs::read(folder.join(path)).unwrap())).unwrap();
    let cells = (0..8).flat_map(|z| (0..18).map(move |x| (x, z)));
    let planes: Vec<u8> = cells.flat_map(|(x, z)| map.cell(x, z).unwrap().planes().to_vec()).collect();
    assert_eq!((planes.len(), crc32fast::hash(&planes)), (4104, 1_056_673_304));
    let (sight, viewer) = (Sight::new(map), Viewer::new(vec2(2.0, 2.0), 16.0));
    assert_eq!([vec2(4.0, 2.0), vec2(13.0, 2.0)].map(|to| sight.can_see(&viewer, to)), [true, false]);
}

#[test]
fn a_version_1_mesh_level_opens_whole() {
    let level = Level::from_bytes(&std::fs::read(fixture("level-v1-mesh.bin")).unwrap()).unwrap();
    let expected = boxes(&[(Vec3::ZERO, Vec3::new(3.0, 1.0, 2.0))], true);
    assert_eq!((level.mesh(), level.floor()), (expected.mesh(), expected.floor()));
}

#[test]
fn levels_come_back_exactly() {
    let hills = terrain(vec2(3.0, -9.0), vec2(2.0, 7.0), 1.0, |at| at.x.sin() * at.y);
    for level in [hills, grid(3, 5, 0.5, |x, z| x == z), boxes(&[(Vec3::NEG_ONE, Vec3::ONE)], false)] {
        let back = Level::from_bytes(&level.to_bytes()).unwrap();
        assert_eq!(
            (back.heightfield(), back.walls(), back.mesh()),
            (level.heightfield(), level.walls(), level.mesh())
        );
    }
}

#[test]
fn damage_is_refused_with_the_file_and_the_cause() {
    let swap =
        |range: f32, name: &str| files(range).into_iter().find(|file| file.0.ends_with(name)).unwrap().1;
    let other_level = terrain(Vec2::ZERO, Vec2::ONE, 1.0, |_| 0.0).to_bytes();
    let mut cases = vec![
        ("1_0.bin", refusal("1_0.bin", |bytes| *bytes = swap(21.0, "1_0.bin")), "another bake"),
        ("1_0.bin", refusal("1_0.bin", |bytes| *bytes = swap(20.0, "0_0.bin")), "another part"),
        ("level.bin", refusal("level.bin", |bytes| bytes.clone_from(&other_level)), "another bake"),
        ("manifest.json", refusal(".json", |bytes| bytes.truncate(40)), "not JSON"),
        ("manifest.json", refusal(".json", |bytes| *bytes = b"{}".to_vec()), "not a Fogline map"),
        ("manifest.json", refusal(".json", |bytes| *bytes = b"<html>".to_vec()), "HTML page"),
    ];
    for name in ["1_0.bin", "level.bin"] {
        cases.extend([
            (name, refusal(name, |bytes| bytes.truncate(30)), "cut short"),
            (name, refusal(name, Vec::clear), "cut short"),
            (name, refusal(name, |bytes| bytes[40] ^= 1), "corrupt"),
            (name, refusal(name, |bytes| *bytes = b"\n<!DOCTYPE html>".to_vec()), "HTML page"),
            (name, refusal(name, |bytes| bytes[0] = b'P'), "other kind of file"),
        ]);
        assert!(matches!(refusal(name, |bytes| bytes[4] = 3), Error::Newer { found: 3, .. }));
    }
    for (name, error, cause) in cases {
        assert!(error.to_string().contains(name) && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_manifest_cannot_lead_outside_the_map_or_ask_for_too_much() {
    let good: serde_json::Value = serde_json::from_slice(&files(20.0)[Manifest::PATH]).unwrap();
    let bad = serde_json::json!({"id": "../../../../etc/", "cells": [100000, 100000], "steps": 0, "version": 2, "codec": "x"});
    for (key, value) in bad.as_object().unwrap() {
        let mut manifest = good.clone();
        manifest[key] = value.clone();
        assert!(
            Manifest::from_json(manifest.to_string().as_bytes()).unwrap_err().to_string().contains(key),
            "{key}"
        );
    }
}
