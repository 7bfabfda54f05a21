//! One level from several files.

use crate::*;
use fogline::glam::{vec2, vec3};
use png::ColorType::{Grayscale, Rgb};
use serde_json::json;

/// An OBJ's object: an upright square of 4 m that faces along X, with its foot's middle at `at`.
fn screen(name: &str, [x, y, z]: [f32; 3]) -> String {
    let corners = [(0.0, -2.0), (0.0, 2.0), (4.0, 2.0), (4.0, -2.0)];
    let corners = corners.map(|(up, along)| format!("v {x} {} {}\n", y + up, z + along));
    format!("o {name}\n{}f -4 -3 -2 -1\n", corners.concat())
}

/// Level ground, which is 2 m high with a height scale of 10.
fn plain() -> Vec<u8> {
    png(3, 3, Grayscale, 8, &[51; 9])
}

fn on_plain(files: &[(&str, &[u8])], mut options: Value) -> Result<Imported> {
    (options["size"], options["heightScale"]) = (20.into(), 10.into());
    try_files(&[files, &[("land.png", &plain())]].concat(), options)
}

fn grid(rows: &[&str]) -> Vec<u8> {
    format!("type octile\nheight {}\nwidth {}\nmap\n{}", rows.len(), rows[0].len(), rows.join("\n")).into()
}

fn names(level: &Level) -> Vec<&str> {
    level.objects().iter().map(|object| object.name()).collect()
}

#[test]
fn terrain_meshes_and_grids_make_one_level_that_units_stand_on() {
    let (west, east) = (screen("west", [5.0, 2.0, 10.0]), screen("east", [15.0, 2.0, 10.0]));
    let (first, second) = (grid(&["@.", ".."]), grid(&["...", "..@"]));
    let files =
        [("w.obj", west.as_bytes()), ("a.map", &first), ("e.obj", east.as_bytes()), ("b.map", &second)];
    let imported = on_plain(&files, json!({ "tileSize": 2 })).unwrap();
    let level = &imported.level;
    assert_eq!(names(level), ["west", "east"]);
    assert_bounds(level, [0.0, 2.0, 0.0], [20.0, 6.0, 20.0]);
    let tops = [(1.0, 1.0), (3.0, 1.0), (5.0, 3.0), (5.0, 10.0)].map(|(x, z)| level.surface(vec2(x, z)));
    assert_eq!(tops, [5.0, 2.0, 5.0, 2.0].map(Some));
    let is_clear = |from: f32, to: f32| level.clear(vec3(from, 3.0, 10.0), vec3(to, 3.0, 10.0));
    assert_eq!([is_clear(1.0, 9.0), is_clear(6.0, 14.0), is_clear(11.0, 19.0)], [false, true, false]);
    assert!(says(&imported, false, "laid over each other") && !says(&imported, true, "no effect"));
}

#[test]
fn placement_lays_the_ground_under_meshes_and_scale_converts_their_units() {
    let mesh = screen("a", [-10.0, 4.0, 0.0]);
    let options = json!({ "origin": "-10,0,-10", "flipX": true, "scale": 0.5, "floor": "lowest" });
    let imported = on_plain(&[("a.obj", mesh.as_bytes())], options).unwrap();
    assert_bounds(&imported.level, [-10.0, 2.0, -10.0], [10.0, 4.0, 10.0]);
    assert_eq!(imported.level.objects()[0].bounds().min, vec3(-5.0, 2.0, -1.0));
    assert!(says(&imported, false, "--origin places the terrain"));
    assert!(says(&imported, true, "--floor has no effect") && !says(&imported, true, "Objects lie"));
}

/// A wall that holds up two decks, at 5 and 8 m.
fn decks() -> String {
    let deck = |y| format!("v 5 {y} 5\nv 5 {y} 15\nv 15 {y} 15\nv 15 {y} 5\nf -4 -3 -2 -1\n");
    screen("decks", [5.0, 2.0, 10.0]) + &deck(5) + &deck(8)
}

#[test]
fn the_floors_of_objects_on_terrain_are_offered() {
    let read = |mesh: String, options| on_plain(&[("a.obj", mesh.as_bytes())], options).unwrap();
    assert_eq!(cures(&read(decks(), json!({}))), [("floor", "all")]);
    assert_eq!(cures(&read(screen("wall", [5.0, 2.0, 10.0]), json!({}))), []);
    let all = read(decks(), json!({ "floor": "all", "floorBelow": 6 }));
    assert_eq!(all.level.floors(vec2(10.0, 10.0)), [2.0, 5.0]);
    assert_eq!(read(decks(), json!({ "floor": "all" })).level.floors(vec2(10.0, 10.0)), [2.0, 5.0, 8.0]);
    assert!(all.level.has_storeys() && !read(decks(), json!({})).level.has_storeys());
    assert!(!all.notes.iter().any(|note| note.text.contains("--floor")), "{:?}", all.notes);
}

#[test]
fn objects_and_walls_that_miss_the_terrain_are_warned_of() {
    let misses = |mesh: String| {
        let imported = on_plain(&[("a.obj", mesh.as_bytes())], json!({})).unwrap();
        ["outside", "above", "under"].map(|place| says(&imported, true, &format!("Objects lie {place}")))
    };
    assert_eq!(misses(screen("a", [25.0, 2.0, 5.0])), [true, false, false]);
    assert_eq!(misses(screen("a", [5.0, 4.0, 5.0])), [false, true, false]);
    assert_eq!(misses(screen("a", [5.0, -4.0, 5.0])), [false, false, true]);
    assert_eq!(misses(screen("trunk", [5.0, 2.0, 5.0]) + &screen("crown", [5.0, 6.0, 5.0])), [false; 3]);
    let imported = on_plain(&[("a.map", &grid(&["@.@"]))], json!({ "tileSize": 15 })).unwrap();
    assert!(says(&imported, true, "1 walls lie outside the terrain"));
}

#[test]
fn a_mask_and_a_grid_are_merged_only_where_their_squares_line_up() {
    let files = [("walls.png", &png(2, 1, Grayscale, 8, &[0, 255])[..]), ("a.map", &grid(&["@."]))];
    let level = on_plain(&files, json!({ "tileSize": 5 })).unwrap().level;
    let tops = [(2.0, 2.0), (7.0, 2.0), (2.0, 7.0), (12.0, 17.0)].map(|(x, z)| level.surface(vec2(x, z)));
    assert_eq!(tops, [5.0, 2.0, 2.0, 5.0].map(Some));
    let refusal = on_plain(&files, json!({ "tileSize": 3 })).unwrap_err().to_string();
    assert!(refusal.contains("cannot be merged") && refusal.contains("a.map"), "{refusal}");
}

#[test]
fn an_image_beside_a_mesh_is_its_heightmap_unless_it_is_a_texture_and_none_goes_unmentioned() {
    let mesh = format!("mtllib a.mtl\n{}", screen("a", [1.0, 0.0, 1.0]));
    let (grey, colour) = (plain(), png(2, 2, Rgb, 8, &[200, 90, 0].repeat(4)));
    let materials = b"newmtl stone\nmap_Kd maps\\Old Stone.png";
    for (name, image, has_materials, options, is_terrain) in [
        ("land.png", &grey, true, json!({}), true),
        ("one.png", &grey, true, json!({}), true),
        ("old stone.png", &grey, true, json!({ "size": 9 }), false),
        ("land.png", &colour, true, json!({}), false),
        ("land.png", &colour, true, json!({ "size": 9 }), true),
        ("rockRoughness.png", &grey, true, json!({}), false),
        ("wall.png", &grey, true, json!({}), false),
        ("Textures/land.png", &grey, true, json!({}), false),
        ("land.png", &grey, false, json!({}), false),
        ("height.png", &grey, false, json!({}), true),
    ] {
        let files = [("a.obj", mesh.as_bytes()), (name, image), ("a.mtl", materials)];
        let imported = try_files(&files[..2 + usize::from(has_materials)], options).unwrap();
        assert_eq!(imported.level.heightfield().is_some(), is_terrain, "{name}");
        assert_eq!(says(&imported, false, name), !is_terrain, "{name}");
    }
    let extras =
        [("a.obj", mesh.as_bytes()), ("b.fbx", b"Kaydara"), ("read me.txt", b"Hello"), ("c.obj", b"v 0 0 0")];
    let imported = on_plain(&extras, json!({})).unwrap();
    assert!(says(&imported, true, "b.fbx is left out") && says(&imported, false, "read me.txt"));
    assert!(says(&imported, true, "c.obj adds nothing"));
    let refusal = on_plain(&[extras[0], ("more.png", &grey)], json!({})).unwrap_err().to_string();
    assert!(refusal.contains("at most one heightmap") && refusal.contains("more.png"), "{refusal}");
}

#[test]
fn a_gltfs_nodes_keep_their_names_and_share_their_models_through_a_map() {
    let copies = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": 1 } } });
    let document = gltf::document(json!([
        { "name": "farm", "children": [1, 2, 4] },
        { "name": "barn", "mesh": 0, "translation": [0, 2, 5] },
        { "name": "yard", "children": [3] },
        { "mesh": 0, "scale": [-1, 1, 1] },
        { "name": "tree", "mesh": 0, "extensions": copies },
    ]));
    let text = document.to_string();
    let files = [("a.gltf", text.as_bytes()), ("my floor.bin", &gltf::BUFFER), ("gone.png", &plain())];
    for imported in [try_files(&files, json!({})), on_plain(&files, json!({}))] {
        let level = Level::from_bytes(&imported.unwrap().level.to_bytes()).unwrap();
        assert_eq!(names(&level), ["barn", "yard", "tree[0]", "tree[1]"]);
        let objects = level.objects();
        assert!(objects.iter().all(|object| object.model_id() == objects[0].model_id()));
        assert_eq!(objects[3].bounds().min, vec3(0.0, 3.0, 20.0));
        assert_eq!(["farm", "tree", "tree[1]"].map(|name| level.objects_named(name).len()), [4, 2, 1]);
    }
}

#[test]
fn an_objs_groups_are_parts_of_its_objects_and_can_be_opened_again() {
    let obj =
        "v 0 0 0\nv 0 0 9\nv 9 0 0\nv 0 2 0\no house\ng wall\nf 1 2 4\ng floor\nf 1 2 3\ng wall\nf 1 3 4\n";
    let level = load("a.obj", obj, json!({})).level;
    assert_eq!(names(&level), ["wall", "floor"]);
    assert_eq!(level.objects_named("wall")[0].model().triangles.len(), 2);
    assert_eq!(level.objects_named("house").len(), 2);
}

#[test]
fn models_in_two_folders_each_read_their_own_buffer() {
    let text = gltf::document(json!([{ "mesh": 0 }])).to_string();
    let doubled = gltf::BUFFER.map(|byte| 2 * byte);
    let files = [
        ("a/scene.gltf", text.as_bytes()),
        ("a/data/my floor.bin", &gltf::BUFFER),
        ("b/scene.gltf", text.as_bytes()),
        ("b/data/my floor.bin", &doubled),
    ];
    assert_bounds(&try_files(&files, json!({})).unwrap().level, [0.0; 3], [8.0, 0.0, 4.0]);
}

#[test]
fn the_shared_village_stands_on_its_hills_only_at_their_true_size() {
    let paths = ["heightmaps/fovmapping_hills.r16", "meshes/hills_village.glb"];
    let [Some(hills), Some(village)] = paths.map(|path| std::fs::read(common::shared(path)?).ok()) else {
        return;
    };
    let read = |size: u32, height: u32| {
        try_files(&[(paths[0], &hills), (paths[1], &village)], json!({ "size": size, "heightScale": height }))
            .unwrap()
    };
    let right = read(500, 160);
    assert!(right.notes.iter().all(|note| !note.warning), "{:?}", right.notes);
    let models: std::collections::HashSet<_> = right.level.objects().iter().map(|it| it.model_id()).collect();
    assert!(right.level.objects().len() > 20 * models.len());
    assert!(
        says(&read(250, 160), true, "outside the terrain") && says(&read(500, 50), true, "above the terrain")
    );
}
