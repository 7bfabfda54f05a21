use super::*;

/// An IntGrid layer of one row.
fn layer(name: &str, uid: u32, grid: u32, values: &[u32]) -> Value {
    json!({ "__identifier": name, "layerDefUid": uid, "__gridSize": grid, "__cWid": values.len(), "__cHei": 1, "intGridCsv": values })
}

fn level(name: &str, layers: &[Value]) -> Value {
    json!({ "identifier": name, "pxWid": 96, "pxHei": 32, "layerInstances": layers })
}

fn project(levels: &[Value]) -> Value {
    let names = ["stone", "water", "ladder", "walls", "floor"];
    let values: Vec<Value> =
        (1..).zip(names).map(|(value, name)| json!({ "value": value, "identifier": name })).collect();
    let defs = json!({ "layers": [{ "uid": 1, "intGridValues": values }], "tilesets": [{ "uid": 7, "tileGridSize": 16 }] });
    json!({ "jsonVersion": "1.5.3", "defaultGridSize": 16, "defs": defs, "levels": levels })
}

fn of_layers(layers: &[Value], options: Value) -> Imported {
    load("a.ldtk", project(&[level("A", layers)]).to_string(), options)
}

pub fn furnished() -> Value {
    let field = |name, value: Value| json!([{ "__identifier": name, "__value": value }]);
    let entities = json!([
        { "__identifier": "Door", "iid": "d1", "px": [40, 32], "__pivot": [0.5, 1], "width": 16, "height": 32 },
        { "__identifier": "Iron_gate", "iid": "d2", "px": [64, 0], "fieldInstances": field("isOpen", true.into()) },
        { "__identifier": "Torch", "px": [80, 16], "fieldInstances": field("radius", 48.into()) },
        { "__identifier": "DoorKey", "px": [16, 16] },
    ]);
    let mut walls = layer("Collisions", 1, 16, &[4, 0, 0, 0, 0, 0]);
    (walls["__tilesetDefUid"], walls["__tilesetRelPath"]) = (7.into(), "art/t.png".into());
    walls["autoLayerTiles"] = json!([{ "px": [16, 0], "src": [16, 0], "f": 1 }]);
    project(&[level(
        "A",
        &[json!({ "__identifier": "Things", "__gridSize": 16, "entityInstances": entities }), walls],
    )])
}

#[test]
fn values_are_walls_by_their_names_and_their_layers() {
    let row = |name, options| first_row(&of_layers(&[layer(name, 1, 16, &[1, 2, 3, 4, 5, 0])], options));
    assert_eq!(row("Collisions", json!({})), "#..#..");
    assert_eq!(row("IntGrid", json!({})), "...#..");
    assert_eq!(row("Collisions", json!({ "tileHeights": "water=1,1=0" })), ".#.#..");

    let unnamed = [layer("Decor", 2, 16, &[0, 1, 0, 0, 0, 0]), layer("Map", 3, 16, &[1, 0, 0, 0, 0, 2])];
    let guessed = of_layers(&unnamed, json!({}));
    assert_eq!((&*first_row(&guessed), choices(&guessed, "wallLayer")), ("#....#", vec!["Decor", "Map"]));
    assert_eq!(first_row(&of_layers(&unnamed, json!({ "wallLayer": "decor" }))), ".#....");
}

#[test]
fn layers_keep_their_own_grids_and_offsets() {
    let mut fine = layer("Blocks", 2, 8, &[0, 0, 0, 0, 1]);
    fine["__pxTotalOffsetX"] = 3.into();
    let map = of_layers(&[fine, layer("Walls", 1, 16, &[4, 0])], json!({}));
    assert_bounds(&map.level, [0.0; 3], [6.0, 3.0, 2.0]);
    let solid = [15.5, 16.5, 34.5, 35.5, 42.5, 43.5].map(|pixel| is_solid(&map, pixel / 16.0, 0.25));
    assert_eq!(solid, [true, false, false, true, true, false]);
}

#[test]
fn a_level_is_chosen_by_name_from_any_world_or_file() {
    let inner = level("Cave", &[layer("Walls", 1, 16, &[0, 4, 2])]).to_string();
    let mut project = project(&[]);
    let external = json!({ "identifier": "Cave", "layerInstances": null, "externalRelPath": "a/Cave.ldtkl" });
    let first = level("Town", &[layer("Walls", 1, 16, &[4])]);
    project["worlds"] =
        json!([{ "identifier": "Up", "levels": [first] }, { "identifier": "Down", "levels": [external] }]);
    let project = project.to_string();
    let files = [("a/Cave.ldtkl", inner.as_bytes()), ("a.ldtk", project.as_bytes())];
    let town = try_files(&files, json!({})).unwrap();
    assert_eq!((&*first_row(&town), choices(&town, "level")), ("#.....", vec!["Up/Town", "Down/Cave"]));
    for name in ["cave", "Down/Cave"] {
        assert_eq!(first_row(&try_files(&files, json!({ "level": name })).unwrap()), ".#....");
    }
    assert_refused("a.ldtk", &project, json!({ "level": "Cave" }), "needs the file a/Cave.ldtkl");
    assert_refused("a.ldtk", &project, json!({ "level": "Sky" }), "no level \"Sky\", only \"Up/Town\"");
    assert!(says(&load("Cave.ldtkl", &inner, json!({})), true, "project's .ldtk"));
}

#[test]
fn entities_are_doors_and_lights_and_tiles_are_art() {
    let text = furnished().to_string();
    let map = try_files(&[("a.ldtk", text.as_bytes()), ("t.png", &sheet(32, 16))], json!({})).unwrap();
    assert_eq!(doors(&map), [("d1".into(), false), ("d2".into(), true)]);
    assert!(!sees(&map, [1.5, 1.5], [3.5, 1.5]) && sees(&map, [3.5, 0.5], [5.5, 0.5]));
    assert_eq!(lights(&map), [(vec2(5.5, 1.5), 3.0)]);
    assert_eq!(stamps(&map), [(Some([16, 0, 16, 16]), [vec2(2.0, 0.0), vec2(1.0, 1.0)])]);
    assert!(says(&load("a.ldtk", text, json!({})), false, "give \"t.png\""));
}
