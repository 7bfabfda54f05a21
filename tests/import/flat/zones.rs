//! Brush and forest in Tiled maps and LDtk levels.

use super::shapes::{objects, square, tiles};
use super::*;
use fogline::level::ZoneKind::{self, Brush, Forest};

/// Tile 1 is plain, 2 is brush, 3 is low forest, 4 is brush that collides, and 5 is a wall.
const TILESET: &str = r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="1" class="TallGrass"/>
    <tile id="2"><properties><property name="forest" value="true"/><property name="height" value="5"/></properties></tile>
    <tile id="3" type="bush"><properties><property name="collides" value="true"/></properties></tile>
    <tile id="4" class="wall"/></tileset>"#;

fn with_options(layers: &[String], options: Value) -> Imported {
    let head = r#"<map orientation="orthogonal" width="8" height="4" tilewidth="16" tileheight="16">"#;
    load("a.tmx", format!("{head}{TILESET}{}</map>", layers.concat()), options)
}

fn of(layers: &[String]) -> Imported {
    with_options(layers, json!({}))
}

/// Each zone's kind, and its least and greatest x and z.
fn zones(map: &Imported) -> Vec<(ZoneKind, [f32; 4])> {
    let extent = |points: &[Vec2]| {
        let [min, max] = [Vec2::min, Vec2::max].map(|end| points.iter().copied().reduce(end).unwrap());
        [min.x, min.y, max.x, max.y]
    };
    map.level.zones().iter().map(|zone| (zone.kind, extent(&zone.points))).collect()
}

fn first_square(kind: ZoneKind, column: f32) -> (ZoneKind, [f32; 4]) {
    (kind, [column, 0.0, column + 1.0, 1.0])
}

#[test]
fn objects_are_zones_by_class_name_or_layer() {
    let things = [
        square(0, r#"class="brush""#),
        square(1, r#"name="Dark woods 2""#),
        square(2, r#"name="forest" class="warp""#),
        square(3, r#"name="wood""#),
    ];
    let bushes = [square(4, ""), square(5, r#"class="spawn""#), square(6, r#"gid="1""#)];
    let map = of(&[objects("Things", &things.concat()), objects("Bushes", &bushes.concat())]);
    assert_eq!(zones(&map), [first_square(Brush, 0.0), first_square(Forest, 1.0), first_square(Brush, 4.0)]);
    assert!(says(&map, false, "3 zones"));
    assert_eq!(first_row(&of(&[objects("Forest", &square(0, ""))])), "........");

    let brush = [square(0, r#"type="brush""#), square(1, "")].concat();
    let (walls, collisions) = (of(&[objects("Walls", &brush)]), of(&[objects("Collisions", &brush)]));
    assert_eq!((&*first_row(&walls), zones(&walls).len()), (".#......", 1));
    assert_eq!((&*first_row(&collisions), zones(&collisions).len()), ("##......", 0));
}

#[test]
fn a_zone_has_its_properties_and_is_placed_with_the_map() {
    let forest = r#"<object class="forest" width="32" height="16"><properties>
        <property name="height" value="6"/><property name="depth" value="150 cm"/></properties></object>"#;
    let map = with_options(&[objects("Things", forest)], json!({ "tileSize": 2, "flipX": true }));
    assert_eq!(zones(&map), [(Forest, [12.0, 0.0, 16.0, 2.0])]);
    assert_eq!((map.level.zones()[0].height, map.level.zones()[0].depth), (6.0, 1.5));
}

#[test]
fn a_faulty_shape_is_left_out_with_a_warning() {
    let knot = r#"<object id="7"><polygon points="0,0 16,16 16,0 0,16"/></object>"#;
    let map = of(&[objects("Brush", &[knot, &square(2, ""), &square(20, "")].concat())]);
    assert_eq!(zones(&map), [first_square(Brush, 2.0)]);
    assert!(says(&map, true, "object 7 on layer \"Brush\" is left out: its outline crosses itself"));
    assert!(says(&map, false, "off the map"));
}

#[test]
fn tiles_merge_into_rectangles_and_block_only_if_they_collide() {
    let rows = [2, 2, 3, 4, 0, 0, 0, 0, 2, 2, 3];
    let map = of(&[tiles("Plants", &rows), tiles("Above", &rows[..3])]);
    assert_eq!(zones(&map), [(Brush, [0.0, 0.0, 2.0, 2.0]), (Forest, [2.0, 0.0, 3.0, 2.0])]);
    assert_eq!((&*first_row(&map), map.level.zones()[1].height), ("...#....", 5.0));

    let row = |name, row: &[u32], options| first_row(&with_options(&[tiles(name, row)], options));
    assert_eq!(row("Tiles", &[1, 2, 3], json!({})), "#.......");
    assert_eq!(row("Walls", &[1, 2, 3], json!({})), "###.....");
    assert_eq!(row("Walls", &[5, 2, 3], json!({})), "#.......");
    assert_eq!(row("Tiles", &[1, 2, 3], json!({ "tileHeights": "TallGrass=1" })), "##......");
}

#[test]
fn a_tile_layer_needs_more_than_a_name() {
    let (walls, bushes) = (tiles("Walls", &[1]), tiles("Bushes", &[0, 1]));
    let named = of(&[walls.clone(), bushes.clone()]);
    assert!(zones(&named).is_empty() && says(&named, false, "\"Bushes\" hide no units"));
    let classed = of(&[walls, bushes.replace("<layer", r#"<layer class="brush""#)]);
    assert_eq!(zones(&classed), [first_square(Brush, 1.0)]);
}

fn ldtk(layer: &str, width: usize, values: &[u32]) -> Imported {
    let names = (1..).zip(["wall", "tall_grass", "forest"]);
    let names: Vec<Value> =
        names.map(|(value, name)| json!({ "value": value, "identifier": name })).collect();
    let depth = values.len() / width;
    let layer = json!({
        "__identifier": layer, "layerDefUid": 1, "__gridSize": 16, "__cWid": width, "__cHei": depth, "intGridCsv": values,
    });
    let level =
        json!({ "identifier": "A", "pxWid": 16 * width, "pxHei": 16 * depth, "layerInstances": [layer] });
    let defs = json!({ "layers": [{ "uid": 1, "intGridValues": names }] });
    load("a.ldtk", json!({ "defaultGridSize": 16, "defs": defs, "levels": [level] }).to_string(), json!({}))
}

#[test]
fn ldtk_values_are_zones_by_their_names() {
    for (layer, first, row) in [("Collisions", 1, "#...."), ("IntGrid", 0, ".....")] {
        let map = ldtk(layer, 5, &[first, 2, 2, 3, 0]);
        assert_eq!(zones(&map), [(Brush, [1.0, 0.0, 3.0, 1.0]), first_square(Forest, 3.0)]);
        assert_eq!(first_row(&map), row);
    }
}

#[test]
fn zones_beyond_the_limit_are_told_of() {
    let chequered: Vec<u32> = (0..101 * 82).map(|index| index % 2 * 2).collect();
    let map = ldtk("IntGrid", 101, &chequered);
    assert!(
        map.level.zones().len() == 4096 && says(&map, true, "45 patches of brush or forest are left out")
    );
}
