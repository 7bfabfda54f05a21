//! Each parser of ours as a function of arbitrary bytes, with inputs to start from. The fuzz targets
//! and the seeded property tests in tests/import share it.
//!
//! A parser may refuse anything. What it accepts is then used, and nothing may panic. Checksums are
//! repaired first, or no changed input would get past them.

use fogline::glam::{Vec2, Vec3Swizzles};
use fogline::import::{LevelOptions, from_heights, from_tiles, from_triangles, import};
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
pub const PARSERS: [Parser; 8] = [
    Parser { name: "tile", run: tile, seeds: || vec![MAP.tile_bytes(0).unwrap().to_vec()] },
    Parser { name: "manifest", run: manifest, seeds: manifest_seeds },
    Parser { name: "level", run: level, seeds: || levels().iter().map(Level::to_bytes).collect() },
    Parser { name: "movingai", run: |bytes| file("a.map", bytes), seeds: || vec![GRID.into()] },
    Parser { name: "raw", run: raw, seeds: raw_seeds },
    Parser { name: "save", run: save, seeds: save_seeds },
    Parser { name: "settings", run: settings, seeds: || vec![Settings::default().to_json().into()] },
    Parser { name: "scene", run: scene, seeds: scene_seeds },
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

/// Sets the length and checksum in a tile's or level's header to suit what follows.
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
