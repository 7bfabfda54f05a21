//! Where a Tiled map's walls stand, and how high.

use crate::*;
use fogline::glam::vec2;
use serde_json::json;

/// 8 × 2 tiles with one wall, at column 1 of row 0, in a layer within a group: as TMX, and as JSON.
fn maps([width, depth]: [u32; 2], [of_group, of_layer]: [[f32; 2]; 2], height: &str) -> [Imported; 2] {
    let data = (0..16).map(|at| u32::from(at == 1)).collect::<Vec<_>>();
    let csv = data.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
    let offset = |[x, y]: [f32; 2]| format!(r#"offsetx="{x}" offsety="{y}""#);
    let tmx = format!(
        r#"<map orientation="orthogonal" width="8" height="2" tilewidth="{width}" tileheight="{depth}">
        <tileset firstgid="1"><tile id="0"><properties><property name="Height" value="{height}"/></properties></tile></tileset>
        <group {}><layer name="Walls" width="8" height="2" {}><data encoding="csv">{csv}</data></layer></group></map>"#,
        offset(of_group),
        offset(of_layer)
    );
    let layer = json!({ "name": "Walls", "width": 8, "height": 2, "data": data, "offsetx": of_layer[0], "offsety": of_layer[1] });
    let tileset = json!({ "firstgid": 1, "tiles": [{ "id": 0, "properties": [{ "name": "height", "value": height }] }] });
    let group = json!({ "offsetx": of_group[0], "offsety": of_group[1], "layers": [layer] });
    let map = json!({ "width": 8, "height": 2, "tilewidth": width, "tileheight": depth, "tilesets": [tileset], "layers": [group] });
    [load("a.tmx", tmx, json!({})), load("a.tmj", map.to_string(), json!({}))]
}

fn is_wall(imported: &Imported, x: f32, z: f32) -> bool {
    imported.level.ground(vec2(x, z)).is_none()
}

#[test]
fn offsets_of_layers_and_groups_add_up() {
    for map in maps([16, 16], [[32.0, 16.0], [24.0, 0.0]], "3") {
        assert_eq!(
            [1.5, 4.4, 4.6, 5.4, 5.6].map(|x| is_wall(&map, x, 1.5)),
            [false, false, true, true, false]
        );
        assert!(!is_wall(&map, 1.5, 0.5) && map.notes.iter().all(|note| !note.warning));
    }
    assert!(maps([16, 16], [[0.0; 2], [1.0, 0.0]], "3").iter().all(|map| says(map, true, "rounded")));
    assert!(maps([16, 16], [[0.0; 2], [-64.0, 0.0]], "3").iter().all(|map| says(map, true, "off the map")));
}

#[test]
fn tiles_that_are_not_square_keep_their_shape() {
    for map in maps([32, 16], [[0.0; 2]; 2], "3") {
        assert_bounds(&map.level, [0.0; 3], [8.0, 3.0, 1.0]);
        assert!(is_wall(&map, 1.5, 0.4) && !is_wall(&map, 1.5, 0.6) && says(&map, false, "32 × 16"));
    }
}

#[test]
fn a_height_is_read_as_people_type_it_or_named() {
    for typed in ["0.5", "0,5", "0.5 m", " 0,500M ", "50cm"] {
        assert!(
            maps([16, 16], [[0.0; 2]; 2], typed).iter().all(|map| map.level.bounds().max.y == 0.5),
            "{typed}"
        );
    }
    for typed in ["low", "1,500", "-1", "2 tiles"] {
        for map in maps([16, 16], [[0.0; 2]; 2], typed) {
            assert!(map.level.bounds().max.y == 3.0 && says(&map, true, typed), "{typed}");
        }
    }
}
