//! The ways in which authors mark the walls of a Tiled map.

use super::*;

/// Tile 1 is plain, 2 collides, 3 says that it does not, 4 is filled by its shape, and 5 has its top left half.
const TILESET: &str = r#"<tileset firstgid="1" tilewidth="16" tileheight="16" margin="1" spacing="2"><image source="t.png"/>
    <tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
    <tile id="2"><properties><property name="collides" type="bool" value="false"/></properties></tile>
    <tile id="3"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>
    <tile id="4"><objectgroup><object x="0" y="0"><polygon points="0,0 16,0 0,8"/></object></objectgroup></tile></tileset>"#;

/// 8 × 4 squares of 16 pixels.
fn tmx(layers: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="8" height="4" tilewidth="16" tileheight="16">{TILESET}{layers}</map>"#
    )
}

/// A layer whose first row starts with `row`.
pub fn tiles(name: &str, row: &[u32]) -> String {
    let numbers: Vec<String> = (0..32).map(|at| row.get(at).unwrap_or(&0).to_string()).collect();
    format!(
        r#"<layer name="{name}" width="8" height="4"><data encoding="csv">{}</data></layer>"#,
        numbers.join(",")
    )
}

pub fn objects(name: &str, objects: &str) -> String {
    format!(r#"<objectgroup name="{name}">{objects}</objectgroup>"#)
}

fn of(layers: &[String]) -> Imported {
    load("a.tmx", tmx(&layers.concat()), json!({}))
}

/// A box on the square at `column` of the first row.
pub fn square(column: u32, attributes: &str) -> String {
    format!(r#"<object x="{}" y="0" width="16" height="16" {attributes}/>"#, 16 * column)
}

#[test]
fn names_tell_walls_from_what_is_only_drawn() {
    let names = [
        "Walls",
        "Wall shadows",
        "NoCollision",
        "innerwalls",
        "non-solid",
        "WallDecor",
        "COLLIDERS",
        "Above",
    ];
    let layers: Vec<String> =
        (0..).zip(names).map(|(at, name)| tiles(name, &[vec![0; at], vec![1]].concat())).collect();
    assert_eq!(first_row(&of(&layers)), "#..#..#.");
}

#[test]
fn a_property_or_a_shape_marks_a_tile_on_any_layer_that_is_walked_on() {
    let map = of(&[
        tiles("Ground", &[1; 32]),
        tiles("World", &[2, 3, 1, 4]),
        tiles("Above Player", &[0, 0, 0, 0, 2]),
    ]);
    assert_eq!((&*first_row(&map), kinds(&map)), ("#..#....", vec![]));
    assert!(map.notes.iter().all(|note| !note.warning));
    assert_eq!(first_row(&of(&[tiles("Walls", &[1, 3, 4])])), "#.#.....");
}

#[test]
fn a_tiles_shape_follows_its_flips() {
    let (x, y, diagonal) = (1 << 31, 1 << 30, 1 << 29);
    for (flips, inside) in [
        (0, [0.6, 0.1]),
        (x, [0.4, 0.1]),
        (y, [0.6, 0.9]),
        (diagonal, [0.1, 0.6]),
        (diagonal | x, [0.9, 0.6]),
    ] {
        let map = of(&[tiles("World", &[0, 5 | flips])]);
        assert!(
            is_solid(&map, 1.0 + inside[0], inside[1]) && !is_solid(&map, 2.0 - inside[0], 1.0 - inside[1]),
            "{flips:x}"
        );
    }
}

#[test]
fn shapes_of_every_kind_are_walls_and_closed_ones_are_solid() {
    let shapes = r#"<object x="32" y="0" width="32" height="8" rotation="90"/>
        <object x="48" y="0" width="32" height="16"><ellipse/></object>
        <object x="48" y="32" width="48" height="16"><capsule/></object>
        <object x="112" y="0"><polyline points="0,0 0,32 16,32"/></object>
        <object x="0" y="64" gid="1" width="32" height="16"/>
        <object x="100" y="60"><point/></object><object x="5" y="5"/>"#;
    let map = of(&[format!(r#"<group name="Collisions" offsetx="8">{}</group>"#, objects("a", shapes))]);
    let solid = |x: f32, z| is_solid(&map, x + 0.5, z);
    assert!(solid(1.75, 1.9) && !solid(2.25, 0.25) && solid(4.0, 0.05) && !solid(3.1, 0.1));
    assert!(solid(3.6, 2.05) && !solid(3.05, 2.05) && solid(1.9, 3.1) && !solid(1.9, 2.9));
    assert!(!solid(7.25, 1.0) && !sees(&map, [7.0, 1.0], [7.75, 1.0]) && kinds(&map).len() == 5);
}

#[test]
fn objects_say_what_they_are() {
    let with = |name, value| {
        format!(r#"><properties><property name="{name}" value="{value}"/></properties></object"#)
    };
    let marked = |column, attributes: &str, name, value| {
        square(column, &(attributes.to_owned() + &with(name, value))).replace("</object/>", "</object>")
    };
    let walls = [
        square(0, r#"name="Player house""#),
        square(1, r#"type="trigger""#),
        marked(2, "", "collides", "false"),
    ]
    .concat();
    let things = [
        square(3, r#"name="Spawn point""#),
        square(4, r#"class="Wall""#),
        marked(5, "", "isSolid", "true"),
        marked(6, r#"name="front" type="Door""#, "open", "true"),
        marked(7, r#"type="door""#, "targetMap", "cellar"),
        square(7, r#"id="9" type="window""#),
        r#"<object type="one_way" x="0" y="48"><polyline points="0,0 32,0"/></object>"#.into(),
        marked(3, "", "kind", "terrain"),
    ];
    let map = of(&[objects("Collision", &walls), objects("Things", &things.concat())]);
    assert_eq!((&*first_row(&map), doors(&map)), ("#...##..", vec![("front".into(), true)]));
    assert_eq!(kinds(&map)[3..], [LineKind::Door, LineKind::Window, LineKind::OneWay, LineKind::Terrain]);
}

#[test]
fn a_wall_layer_counts_beside_shapes_unless_it_is_their_picture() {
    let shapes = objects("Collisions", &[square(0, ""), square(1, "")].concat());
    assert_eq!(first_row(&of(&[tiles("Walls", &[0, 0, 0, 1]), shapes.clone()])), "##.#....");
    assert_eq!(first_row(&of(&[tiles("Walls", &[1, 1, 1]), shapes])), "##......");
}

#[test]
fn where_nothing_marks_the_walls_the_layers_are_offered() {
    let layers = [
        tiles("Ground", &[1; 32]),
        tiles("Trees", &[1]),
        tiles("Foreground", &[0, 1]),
        objects("Zones", &square(2, "")),
    ];
    let map = of(&layers);
    assert_eq!(
        (&*first_row(&map), choices(&map, "wallLayer")),
        ("#.......", vec!["Ground", "Trees", "Foreground", "Zones"])
    );
    assert!(says(&map, true, "Nothing marks the walls"));
    assert_eq!(first_row(&load("a.tmx", tmx(&layers.concat()), json!({ "wallLayer": "zones" }))), "..#.....");
    assert_eq!(first_row(&of(&[layers[1].clone(), objects("Object Layer 1", &square(3, ""))])), "...#....");
    assert_eq!(first_row(&of(&layers[..1])), "........");
}

#[test]
fn a_side_view_has_its_platforms_or_its_foreground() {
    assert_eq!(first_row(&of(&[tiles("Platforms", &[1, 4]), tiles("Coins", &[0, 0, 4])])), "##......");
    assert_eq!(first_row(&of(&[tiles("Background", &[1]), tiles("Foreground", &[0, 1])])), ".#......");
    assert_eq!(first_row(&of(&[tiles("Back", &[1]), tiles("Foreground", &[1, 2])])), ".#......");
}

#[test]
fn tilesets_and_templates_come_from_their_own_files() {
    let linked =
        |layers: &str| tmx(layers).replace(TILESET, r#"<tileset firstgid="11" source="sets/t.tsx"/>"#);
    let map = linked(&objects(
        "Things",
        r#"<object template="box.tj" x="16" y="0"/><object template="rock.tx" x="48" y="16"/>"#,
    ));
    let files: [(&str, &[u8]); 4] = [
        ("a.tmx", map.as_bytes()),
        ("sets/t.tsx", TILESET.as_bytes()),
        ("box.tj", br#"{"object": {"type": "wall", "width": 16, "height": 16}}"#),
        ("rock.tx", br#"<template><tileset firstgid="1" source="sets/t.tsx"/><object gid="4"/></template>"#),
    ];
    assert_eq!(first_row(&try_files(&files, json!({})).unwrap()), ".#.#....");
    let without = load("a.tmx", linked(&tiles("Walls", &[11])), json!({}));
    assert!(first_row(&without) == "#......." && says(&without, true, "sets/t.tsx"));
    assert_refused("a.tmx", linked(&tiles("Ground", &[11; 32])), json!({}), "sets/t.tsx");
}

#[test]
fn an_isometric_maps_shapes_lie_on_its_squares() {
    let map =
        tmx(&objects("Walls", &square(2, ""))).replacen("orthogonal", "isometric", 1).replacen("16", "32", 1);
    assert_eq!(first_row(&load("a.tmx", map, json!({}))), "..#.....");
}

#[test]
fn visible_layers_are_the_art() {
    let hidden = tiles("Collision", &[1]).replace("<layer", r#"<layer visible="0""#);
    let backdrop = r#"<imagelayer offsetx="16"><image source="t.png"/></imagelayer>"#.into();
    let map = tmx(&[
        backdrop,
        tiles("Ground", &[0, 3]),
        hidden,
        objects("Props", r#"<object gid="2" x="0" y="32"/>"#),
    ]
    .concat());
    let map = try_files(&[("a.tmx", map.as_bytes()), ("t.png", &sheet(36, 36))], json!({})).unwrap();
    let expected = [
        (None, [vec2(1.0, 0.0), vec2(3.25, 2.25)]),
        (Some([1, 19, 16, 16]), [vec2(1.0, 0.0), vec2(2.0, 1.0)]),
        (Some([19, 1, 16, 16]), [vec2(0.0, 1.0), vec2(1.0, 2.0)]),
    ];
    assert_eq!(stamps(&map), expected);
}

/// With the keys of Tiled before 1.2 in its tileset.
pub fn as_json() -> Value {
    let corner = |x, y| json!({ "x": x, "y": y });
    let objects = json!([
        { "x": 32, "y": 0, "polygon": [corner(0, 0), corner(16, 0), corner(16, 16), corner(-4, 16)] },
        { "id": 7, "class": "door", "x": 64, "y": 0, "polyline": [corner(0, 0), corner(0, 16)] },
    ]);
    let shape = json!({ "objectgroup": { "objects": [{ "width": 16, "height": 16, "ellipse": true }] } });
    json!({
        "width": 5, "height": 1, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{ "firstgid": 1, "tileproperties": { "0": { "solid": true } }, "tiles": { "1": shape } }],
        "layers": [{ "name": "Map", "width": 5, "height": 1, "data": [1, 3, 3, 2, 3] }, { "name": "Obstacles", "objects": objects }],
    })
}

#[test]
fn json_has_the_same_marks() {
    let map = load("a.tmj", as_json().to_string(), json!({}));
    assert_eq!((&*first_row(&map), doors(&map)), ("#.##.", vec![("7".into(), false)]));
}
