//! Each parser of ours as a function of arbitrary bytes, with inputs to start from. The fuzz targets
//! and the seeded property tests in tests/import share it.
//!
//! A parser may refuse anything. What it accepts is then used, and nothing may panic. Checksums are
//! repaired first, or no changed input would get past them.

#[path = "matches.rs"]
mod matches;

use fogline::glam::{Vec2, Vec3Swizzles};
use fogline::import::{LevelOptions, from_heights, from_tiles, from_triangles, import, import_with};
use fogline::map::Manifest;
use fogline::rules::Game;
use fogline::{BakeOptions, Level, Map, Result, Settings, Sight, Viewer};
use std::sync::LazyLock;

/// A parser, and valid inputs for it.
pub struct Parser {
    /// The name of its fuzz target.
    pub name: &'static str,
    /// Parses the bytes and uses the result.
    pub run: fn(&[u8]) -> Result<()>,
    /// Inputs that `run` accepts.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

/// Every parser.
pub const PARSERS: [Parser; 14] = [
    Parser { name: "tile", run: tile, seeds: || vec![MAP.tile_bytes(0).unwrap().to_vec()] },
    Parser { name: "manifest", run: manifest, seeds: manifest_seeds },
    Parser { name: "level", run: level, seeds: || levels().iter().map(Level::to_bytes).collect() },
    Parser { name: "movingai", run: |bytes| file("a.map", bytes), seeds: || vec![GRID.into()] },
    Parser { name: "raw", run: raw, seeds: raw_seeds },
    Parser { name: "save", run: save, seeds: save_seeds },
    Parser {
        name: "match",
        run: |bytes| matches::saved_match(&resealed(bytes)),
        seeds: matches::match_seeds,
    },
    Parser {
        name: "message",
        run: |bytes| matches::message(&resealed(bytes)),
        seeds: matches::message_seeds,
    },
    Parser { name: "settings", run: settings, seeds: || vec![Settings::default().to_json().into()] },
    Parser { name: "scene", run: scene, seeds: scene_seeds },
    Parser {
        name: "tiled",
        run: |bytes| flat("a.tmx", bytes),
        seeds: || vec![TMX.into(), TILED_JSON.into()],
    },
    Parser { name: "uvtt", run: |bytes| flat("a.uvtt", bytes), seeds: || vec![UVTT.into()] },
    Parser { name: "foundry", run: |bytes| flat("a.json", bytes), seeds: || vec![FOUNDRY.into()] },
    Parser { name: "ldtk", run: |bytes| flat("a.ldtk", bytes), seeds: || vec![LDTK.into()] },
];

const GRID: &str = "type octile\nheight 3\nwidth 5\nmap\n.@..T\n..W..\nO..S.\n";
const OBJECTS: &str = "o a\nv 0 0 0\nv 0 0 9\nv 2 1 2\nv 9 0 0\nf 2/1/1 3 4 1\ng b\nf -1 -2 -3\n";
const DECKS: &str = "v 0 0 0\nv 0 0 9\nv 9 0 0\nv 0 3 0\nv 0 3 5\nv 5 2 0\nf 1 2 3\nf 4 5 6\n";

fn levels() -> [Level; 6] {
    let options = LevelOptions::default();
    let mut all_floors = options.clone();
    all_floors.floor = fogline::import::FloorRule::All;
    let corners = [0.0, 0.0, 0.0, 0.0, 0.0, 6.0, 6.0, 0.0, 0.0, 6.0, 3.0, 6.0];
    [
        from_tiles(6, 5, (0..30).map(|tile| if tile % 7 == 3 { 3.0 } else { 0.0 }).collect(), &options),
        from_heights(4, 3, (0..12).map(|sample| (sample % 5) as f32).collect(), &options),
        from_triangles(&corners, &[0, 1, 2, 2, 1, 3], &options, 1.8),
        import(&[("a.obj", OBJECTS)], &options, 1.8),
        import(&[("a.obj", OBJECTS), ("a.map", GRID)], &options, 1.8),
        import(&[("a.obj", DECKS)], &all_floors, 1.8),
    ]
    .map(|imported| imported.unwrap().level)
}

static MAP: LazyLock<Map> = LazyLock::new(|| {
    let mut options = BakeOptions::default();
    (options.cell_size, options.directions, options.range) = (Some(1.0), 12, 8.0);
    fogline::bake::bake(&levels()[0], &options).unwrap()
});

fn manifest_seeds() -> Vec<Vec<u8>> {
    let (plain, floor) = (MAP.manifest().to_json(), r#"{"origin": [1, 2], "cells": [20, 3], "checksum": 7}"#);
    let with_floors = plain.replace(r#""version": 1"#, &format!(r#""version": 2, "floors": [{floor}]"#));
    vec![plain.into(), with_floors.into()]
}

/// Sets the length and checksum in a file's header to suit what follows.
fn resealed(bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    if let Some((header, payload)) = bytes.split_at_mut_checked(16) {
        header[8..12].copy_from_slice(&(payload.len() as u32).to_le_bytes());
        header[12..].copy_from_slice(&crc32fast::hash(payload).to_le_bytes());
    }
    bytes
}

fn points(level: &Level) -> [Vec2; 3] {
    let bounds = level.bounds();
    [0.0, 0.45, 1.0].map(|share| bounds.min.xz() + bounds.extent() * share)
}

fn look_around(map: Map) {
    let (points, sight) = (points(map.level()), Sight::new(map));
    for from in points {
        let observer = sight.observer(&Viewer::new(from, 8.0));
        std::hint::black_box(points.map(|to| observer.sees(to + 0.3)));
    }
}

fn use_level(level: &Level) {
    let [a, b, c] = points(level).map(|at| at.extend(level.ground(at).unwrap_or(0.0) + 1.0).xzy());
    std::hint::black_box((level.clear(a, b), level.clear(c, a), level.has_storeys()));
}

fn tile(bytes: &[u8]) -> Result<()> {
    let map = Map::new(MAP.manifest().clone(), MAP.level_bytes())?;
    map.insert_tile(0, bytes.to_vec()).or_else(|_| map.insert_tile(0, resealed(bytes)))?;
    look_around(map);
    Ok(())
}

fn manifest(bytes: &[u8]) -> Result<()> {
    let manifest = Manifest::from_json(bytes)?;
    let path = manifest.tile_path(manifest.tile_count() - 1);
    assert!(!path.contains("..") && !path.starts_with('/'), "{path} leads outside the map");
    assert_eq!(Manifest::from_json(manifest.to_json().as_bytes()).as_ref(), Ok(&manifest));
    assert_eq!(manifest.tile_order(&[(Vec2::ZERO, Vec2::ONE)]).len() as u32, manifest.tile_count());
    let map = Map::new(manifest, MAP.level_bytes())?;
    map.insert_tile(0, MAP.tile_bytes(0).unwrap().to_vec())?;
    look_around(map);
    Ok(())
}

fn level(bytes: &[u8]) -> Result<()> {
    Level::from_bytes(bytes).or_else(|_| Level::from_bytes(&resealed(bytes))).map(|level| use_level(&level))
}

fn file(name: &str, bytes: &[u8]) -> Result<()> {
    import(&[(name, bytes)], &LevelOptions::default(), 1.8).map(|imported| use_level(&imported.level))
}

/// Reads a flat map with the image and the template that the seeds name.
fn flat(name: &str, bytes: &[u8]) -> Result<()> {
    const IMAGE: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR\0\0\0\x20\0\0\0\x10\x08\0\0\0\0";
    const TEMPLATE: &[u8] =
        br#"<template><tileset firstgid="1" source="b.tsx"/><object gid="1"/></template>"#;
    let sidecars = |_: &str, path: &str| Ok(if path.ends_with(".png") { IMAGE } else { TEMPLATE }.into());
    import_with(&[(name, bytes)], &sidecars, &LevelOptions::default(), 1.8).map(|it| use_level(&it.level))
}

const TMX: &str = r#"<map width="3" height="2" tilewidth="8" tileheight="8"><tileset firstgid="1" tilewidth="8"
    tileheight="9" margin="1"><image source="a.png"/><tile id="0"><objectgroup><object width="5" height="4"><ellipse/>
    </object></objectgroup></tile></tileset><layer name="a" width="3" height="2" offsetx="4"><data encoding="csv">
    1,0,2,0,536870913,0</data></layer><objectgroup name="walls"><object x="9" y="2" rotation="30"><polygon
    points="0,0 9,1 3,7"/></object><object type="door" width="2" height="8"/><object template="a.tx" y="9"/>
    </objectgroup></map>"#;
const TILED_JSON: &str = r#"{"width":3,"height":1,"tilewidth":8,"tileheight":4,"orientation":"isometric",
    "tilesets":[{"firstgid":1,"image":"a.png","columns":2,"tiles":[{"id":0,"properties":[{"name":"solid","value":1}]}]}],
    "layers":[{"width":3,"height":1,"data":[1,2,0]},{"image":"a.png"},{"name":"walls","objects":[{"gid":2,"x":5,"y":3},
    {"x":7,"width":4,"height":2,"capsule":true},{"polyline":[{"x":1,"y":1},{"x":9,"y":2}]}]}]}"#;
const UVTT: &str = r#"{"resolution":{"map_origin":{"x":1,"y":2},"map_size":{"x":6,"y":4},"pixels_per_grid":64},
    "line_of_sight":[[{"x":0,"y":3},{"x":4.5,"y":3},{"x":5,"y":9}]],"lights":[{"position":{"x":2,"y":4},"range":3}],
    "portals":[{"bounds":[{"x":2,"y":3},{"x":2,"y":5}],"closed":true}],"image":"iVBORw0KGgoAAAANSUhEUgAAACAAAAAQCAAAAAA="}"#;
const FOUNDRY: &str = r#"{"grid":{"size":50,"type":2},"width":400,"height":300,"padding":0.1,"img":"a.png",
    "walls":[{"c":[60,70,300,200],"sight":10,"dir":1},{"_id":"a","c":[90,10,90,900],"sense":1,"door":1,"ds":0}],
    "lights":[{"x":99,"y":99,"config":{"dim":20}}],"tiles":[{"img":"a.png","width":30,"height":20,"rotation":15}]}"#;
const LDTK: &str = r#"{"defs":{"layers":[{"uid":1,"intGridValues":[{"value":1,"identifier":"wall"},{"identifier":"door"}]}]},
    "levels":[{"pxWid":24,"pxHei":16,"layerInstances":[{"layerDefUid":1,"__gridSize":8,"__cWid":3,"__cHei":2,
    "__pxTotalOffsetX":4,"intGridCsv":[1,0,2,0,0,3],"__tilesetRelPath":"a.png","gridTiles":[{"px":[8,0],"f":3}],
    "entityInstances":[{"__identifier":"Door","px":[8,8],"width":4},{"__identifier":"Lamp","px":[1,1]}]}]}]}"#;

/// Reads the rest of `bytes` under the name that their first picks.
fn one_of(names: &[&str], bytes: &[u8]) -> Result<()> {
    let (choice, rest) = bytes.split_first().unwrap_or((&0, &[]));
    file(names[usize::from(*choice) % names.len()], rest)
}

fn raw(bytes: &[u8]) -> Result<()> {
    one_of(&["a.raw", "a.r8", "a.r16", "a.r32"], bytes)
}

fn raw_seeds() -> Vec<Vec<u8>> {
    let heights = || (0..36_u16).map(|at| at % 6 * (at / 6) * 9);
    vec![
        [0].into_iter().chain(heights().flat_map(u16::to_be_bytes)).collect(),
        [1].into_iter().chain(heights().map(|height| height as u8)).collect(),
        [3].into_iter().chain(heights().flat_map(|height| f32::from(height).to_le_bytes())).collect(),
    ]
}

fn game() -> Game {
    let mut settings = Settings::default();
    settings.resolution = 17;
    Game::new(Sight::new(MAP.clone()), settings).unwrap()
}

fn save(bytes: &[u8]) -> Result<()> {
    let (mut game, body) = (game(), &bytes[..bytes.len().saturating_sub(4)]);
    game.load_explored(bytes)
        .or_else(|_| game.load_explored(&[body, &crc32fast::hash(body).to_le_bytes()].concat()))?;
    let saved = game.save_explored();
    game.load_explored(&saved).unwrap();
    assert_eq!(game.save_explored(), saved);
    Ok(())
}

fn save_seeds() -> Vec<Vec<u8>> {
    let mut game = game();
    let (empty, layout) = (game.save_explored(), game.layout());
    let texels: Vec<u8> = (0..layout.width * layout.height).map(|texel| (texel * 37) as u8).collect();
    assert!(game.mirror_explored(2, layout, &texels));
    vec![empty, game.save_explored()]
}

fn settings(bytes: &[u8]) -> Result<()> {
    let settings = Settings::from_json(&String::from_utf8_lossy(bytes))?;
    assert_eq!(Settings::from_json(&settings.to_json()), Ok(settings));
    Ok(())
}

fn scene(bytes: &[u8]) -> Result<()> {
    one_of(&["a.obj", "a.gltf", "a.tmx", "a.tmj"], bytes)
}

fn scene_seeds() -> Vec<Vec<u8>> {
    let texts = [
        OBJECTS,
        r#"{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"children":[1],"scale":[9,1,-9]},{"mesh":0}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0},"mode":5}]}],
        "accessors":[{"bufferView":0,"componentType":5121,"count":4,"type":"VEC3","sparse":{"count":1,
        "indices":{"bufferView":0,"componentType":5121},"values":{"bufferView":0,"byteOffset":3}}}],
        "bufferViews":[{"buffer":0,"byteLength":12}],"buffers":[{"byteLength":12,"uri":"data:;base64,AAAAAQAAAAABAQAB"}]}"#,
        r#"<map width="2" height="2" infinite="1"><tileset firstgid="1"><tile id="0" type="a"/></tileset>
        <group name="g"><layer name="w"><data encoding="csv"><chunk x="-2" y="0" width="2" height="1">1,0</chunk>
        </data></layer></group></map>"#,
        r#"{"width":2,"height":1,"layers":[{"name":"a","width":2,"height":1,"data":[0,1]},
        {"name":"wall","width":2,"height":1,"data":"AQAAAAAAAAA=","compression":""}]}"#,
    ];
    texts.iter().zip(0..).map(|(text, choice)| [&[choice], text.as_bytes()].concat()).collect()
}
