use crate::*;
use fogline::glam::vec2;
use serde_json::json;

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n@.TW\nSO.G\n";

fn walls(imported: Imported) -> Vec<f32> {
    imported.level.walls().unwrap().heights.clone()
}

#[test]
fn a_moving_ai_map_reads_the_same_however_it_was_saved() {
    let utf16: Vec<u8> = [0xfeff].into_iter().chain(MAP.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let texts = [
        MAP.into(),
        MAP.replace('\n', "\r\n"),
        MAP.replace('\n', "\r"),
        MAP.trim().into(),
        format!("\u{feff}{MAP}\n \n"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(walls(load("My Level.MAP", bytes, json!({}))), [3.0, 0.0, 3.0, 0.0, 0.0, 3.0, 0.0, 0.0]);
    }
}

#[test]
fn tile_types_take_their_own_heights() {
    let options =
        json!({ "wallHeight": 2, "tileHeights": "T=8, W=0.5,O=0", "tileSize": 2, "origin": [10, 1, -4] });
    let imported = load("a.map", MAP, options);
    assert_bounds(&imported.level, [10.0, 1.0, -4.0], [18.0, 9.0, 0.0]);
    assert_eq!(imported.level.ground(vec2(13.0, -3.0)), Some(1.0));
    assert_eq!(walls(imported), [2.0, 0.0, 8.0, 0.5, 0.0, 0.0, 0.0, 0.0]);
    assert!(says(&load("a.map", MAP.replace('G', "#"), json!({})), true, "\"#\""));
}

#[test]
fn a_malformed_map_is_refused_with_its_cause() {
    for (text, cause) in [
        (MAP.replace("octile", "octile-corner"), "type octile-corner"),
        (MAP.replace("SO.G\n", ""), "1 of 2 rows"),
        (MAP.replace("SO.G", "SO."), "line 6: the row has 3 tiles"),
        (format!("{MAP}....\n"), "more rows"),
        (MAP.replace("width 4", "width -4"), "line 3"),
        (MAP.replace("width 4", "width 99999999999"), "over the limit of 8192"),
        ("{ \"classname\" \"worldspawn\" }".into(), "a Quake .map"),
        ("width: wide".into(), "not a Moving AI map"),
    ] {
        assert_refused("a.map", text, json!({}), cause);
    }
}

/// The tiles 1, 0, 2 (flipped), 0, 0, 1.
const PACKED: [(&str, &str); 4] = [
    ("", "AQAAAAAAAAACAACAAAAAAAAAAAABAAAA"),
    ("zlib", "eJxjZIAAJgaGBiiTgRGIAQbUAIU="),
    ("gzip", "H4sIAAAAAAACA2NkgAAmBoYGKJOBEYgBFsiSvRgAAAA="),
    ("zstd", "KLUv/SAYnQAAWAEAAgAAgAABAAAAAgAg6wFgAQ=="),
];
const WALLS: [f32; 6] = [3.0, 0.0, 3.0, 0.0, 0.0, 3.0];

fn tmx(data: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><map orientation="orthogonal" width="3" height="2"><tileset firstgid="1" source="../my tiles.tsx"/>
        <group name="Town"><layer name="Walls" width="3" height="2">{data}</layer></group><objectgroup name="Spawns"/>
        <layer name="Props" width="3" height="2"><data encoding="csv">0,1,0,0,0,0</data></layer></map>"#
    )
}

fn tiled_json(mut layer: Value) -> String {
    (layer["name"], layer["width"], layer["height"]) = ("Collision".into(), 3.into(), 2.into());
    let floor = json!({ "name": "Floor", "width": 3, "height": 2, "data": [5, 5, 5, 5, 5, 5] });
    json!({ "width": 3, "height": 2, "layers": [floor, { "name": "g", "layers": [layer] }, { "objects": [] }] }).to_string()
}

#[test]
fn every_tiled_encoding_gives_the_same_walls() {
    let tiles = r#"<data><tile gid="1"/><tile/><tile gid="2147483650"/><tile/><tile/><tile gid="1"/></data>"#;
    let mut files = vec![
        ("a.tmx", tmx("<data encoding=\"csv\">\r\n1,0,2147483650,\r\n0,0,1\r\n</data>")),
        ("a.TMX", format!("\u{feff}{}", tmx(tiles))),
        ("a.json", tiled_json(json!({ "data": [1, 0, 2_147_483_650_u32, 0, 0, 1] }))),
    ];
    for (compression, data) in PACKED {
        files.push((
            "a.tmx",
            tmx(&format!("<data encoding=\"base64\" compression=\"{compression}\">\n {data}\n</data>")),
        ));
        files.push((
            "a.tmj",
            tiled_json(json!({ "data": data, "encoding": "base64", "compression": compression })),
        ));
    }
    for (name, text) in files {
        let imported = load(name, &text, json!({}));
        assert!(says(&imported, false, "--wall-layer"));
        assert_eq!(walls(imported), WALLS, "{text}");
    }
}

#[test]
fn wall_layers_and_tile_heights_can_be_chosen() {
    let map = tmx("<data encoding=\"csv\">1,0,2,0,0,1</data>");
    assert_eq!(walls(load("a.tmx", &map, json!({ "wallLayer": "props" }))), [0.0, 3.0, 0.0, 0.0, 0.0, 0.0]);
    assert_eq!(
        walls(load("a.tmx", &map, json!({ "wallLayer": ["Town", "Props"] }))),
        [3.0, 3.0, 3.0, 0.0, 0.0, 3.0]
    );
    assert_refused("a.tmx", &map, json!({ "wallLayer": "Roofs" }), "only \"Walls\", \"Spawns\", \"Props\"");
    let tileset =
        br#"<tileset><tile id="0" type="Fence"/><tile id="1"><properties><property name="height" value="7"/>
        </properties></tile></tileset>"#;
    let files = [("tiles.png", &b"\x89PNG"[..]), ("maps/a.tmx", map.as_bytes()), ("my tiles.tsx", tileset)];
    assert_eq!(
        walls(try_files(&files, json!({ "tileHeights": "fence=1" })).unwrap()),
        [1.0, 0.0, 7.0, 0.0, 0.0, 1.0]
    );
    assert_eq!(
        walls(try_files(&files, json!({ "tileHeights": "2=0" })).unwrap()),
        [3.0, 0.0, 0.0, 0.0, 0.0, 3.0]
    );
}

#[test]
fn an_infinite_map_keeps_its_tile_coordinates() {
    let chunk = |x: i32, data: [u32; 2]| json!({ "x": x, "y": -1, "width": 2, "height": 1, "data": data });
    let map = json!({ "infinite": true, "layers": [{ "name": "a", "chunks": [chunk(-4, [1, 0]), chunk(0, [0, 1])] }] });
    let imported = load("a.tmj", map.to_string(), json!({}));
    assert_bounds(&imported.level, [-4.0, 0.0, -1.0], [2.0, 3.0, 0.0]);
    assert_eq!(walls(imported), [3.0, 0.0, 0.0, 0.0, 0.0, 3.0]);
}

#[test]
fn a_malformed_tiled_map_is_refused_with_its_cause() {
    let map = tmx("<data encoding=\"csv\">1,0,2,0,0,1</data>");
    for (name, text, cause) in [
        ("a.tmx", map.replace("orthogonal", "hexagonal"), "hexagonal"),
        ("a.tmx", map.replace("1,0,2,", ""), "does not hold 3 × 2 tiles"),
        ("a.tmx", map[..200].into(), "cut short"),
        ("a.tmx", map.replacen("width=\"3\"", "width=\"900000\"", 1), "over the limit"),
        ("a.tmx", "<map>".repeat(100_000), "nest too deeply"),
        ("a.json", "{\"name\": \"a package\"}".into(), "not a Tiled map"),
        ("a.json", tiled_json(json!({ "data": [1, 1, 1, 1, 1, 1] })), "every tile is a wall"),
    ] {
        assert_refused(name, text, json!({}), cause);
    }
}
