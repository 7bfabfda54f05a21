use crate::*;
use fogline::glam::{vec2, vec3};
use fogline::import::{LevelOptions, from_heights, from_tiles, from_triangles};
use fogline::{Sight, Viewer};
use serde_json::json;

/// Closed boxes as an OBJ, on a slab of ground 40 m square.
fn obj(boxes: &[([f32; 3], [f32; 3])]) -> String {
    let all = [([0.0, -1.0, 0.0], [40.0, 0.0, 40.0])].iter().chain(boxes);
    let level = common::boxes(&all.map(|&(min, max)| (min.into(), max.into())).collect::<Vec<_>>(), false);
    let mesh = level.mesh().unwrap();
    let vertices = mesh.positions.iter().map(|at| format!("v {} {} {}\n", at.x, at.y, at.z));
    vertices
        .chain(mesh.triangles.iter().map(|[a, b, c]| format!("f {} {} {}\n", a + 1, b + 1, c + 1)))
        .collect()
}

/// The baked and the exact answer.
fn sees(sight: &Sight, from: [f32; 2], to: [f32; 2]) -> [bool; 2] {
    let viewer = Viewer::new(from.into(), 20.0);
    [sight.can_see(&viewer, to.into()), sight.exact(&viewer, to.into())]
}

#[test]
fn with_the_lowest_floor_sight_passes_under_a_bridge_an_arch_and_a_roof() {
    let bridge = obj(&[([18.0, 4.0, 0.0], [22.0, 4.5, 40.0])]);
    let arch = obj(&[
        ([19.9, 0.0, 0.0], [20.1, 6.0, 18.0]),
        ([19.9, 3.0, 18.0], [20.1, 6.0, 22.0]),
        ([19.9, 0.0, 22.0], [20.1, 6.0, 40.0]),
    ]);
    let roofed = obj(&[([0.0, 3.0, 0.0], [40.0, 3.3, 40.0]), ([19.9, 0.0, 0.0], [20.1, 3.0, 18.0])]);
    for (text, walled) in [(bridge, false), (arch, true), (roofed, true)] {
        let level = load("a.obj", text, json!({ "floor": "lowest" })).level;
        assert_eq!(level.ground(vec2(20.0, 20.0)), Some(0.0));
        let sight = common::baked(&level, 2.0, 20.0);
        assert_eq!(sees(&sight, [13.0, 20.0], [27.0, 20.0]), [true; 2]);
        assert_eq!(sees(&sight, [13.0, 9.0], [27.0, 9.0]), [!walled; 2]);
    }
}

#[test]
fn roofs_and_stacked_floors_are_reported() {
    let roofed = obj(&[([0.0, 3.0, 0.0], [40.0, 3.3, 40.0])]);
    let top = load("a.obj", &roofed, json!({}));
    assert!(says(&top, true, "--floor lowest") && says(&top, false, "--floor all"));
    assert_eq!(cures(&top), [("floor", "lowest"), ("floor", "all")]);
    assert_eq!(cures(&load("a.obj", &roofed, json!({ "floor": "lowest" }))), [("floor", "all")]);
    let all = load("a.obj", &roofed, json!({ "floor": "all" }));
    assert!(all.notes.is_empty(), "{:?}", all.notes);
    assert_eq!(all.level.ground(vec2(5.0, 6.0)), Some(0.0));
    let below = load("a.obj", &roofed, json!({ "floorBelow": 2 }));
    assert_eq!(below.level.ground(vec2(5.0, 6.0)), Some(0.0));
    assert!(below.notes.is_empty(), "{:?}", below.notes);
    assert!(load("a.obj", obj(&[([5.0, 0.0, 5.0], [9.0, 4.0, 9.0])]), json!({})).notes.is_empty());
}

#[test]
fn a_concave_face_keeps_its_notch() {
    let text = "v 0 0 0\nv 0 0 9\nv 3 0 9\nv 3 0 3\nv 6 0 3\nv 6 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4 5 6 7 8\n";
    let level = load("a.obj", text, json!({ "floor": "lowest" })).level;
    assert_eq!(level.mesh().unwrap().triangles.len(), 6);
    let ground = [(4.5, 6.0), (4.5, 3.5), (1.0, 8.0), (8.0, 8.0), (4.5, 1.0)]
        .map(|at| level.ground(at.into()).is_some());
    assert_eq!(ground, [false, false, true, true, true]);
}

/// The area vector of each triangle of an OBJ with one face.
fn areas(corners: &[Vec3]) -> Vec<Vec3> {
    let vertices: String = corners.iter().map(|at| format!("v {} {} {}\n", at.x, at.y, at.z)).collect();
    let face: String = (1..=corners.len()).map(|corner| format!(" {corner}")).collect();
    let level = load("a.obj", format!("{vertices}f{face}\n"), json!({})).level;
    let mesh = level.mesh().unwrap();
    let corners = mesh.triangles.iter().map(|triangle| triangle.map(|index| mesh.positions[index as usize]));
    corners.map(|[a, b, c]| (b - a).cross(c - a) / 2.0).collect()
}

#[test]
fn a_concave_face_keeps_its_area_and_its_side_in_any_plane() {
    let outline = [[0, 0], [4, 0], [9, 0], [9, 9], [6, 9], [6, 3], [3, 3], [3, 9], [0, 9]];
    let slanted = (vec3(0.6, 0.8, 0.0), Vec3::Z);
    for (u, v) in [(Vec3::X, Vec3::Y), (Vec3::X, Vec3::Z), (Vec3::Y, Vec3::Z), slanted] {
        for (u, v) in [(u, v), (v, u)] {
            let found = areas(&outline.map(|[x, y]| u * x as f32 + v * y as f32));
            let facing: Vec<f32> = found.iter().map(|area| area.dot(u.cross(v))).collect();
            assert!(facing.iter().all(|&area| area > -1e-3), "{u} {v}: {facing:?}");
            assert!((facing.iter().sum::<f32>() - 63.0).abs() < 1e-3, "{u} {v}: {facing:?}");
        }
    }
}

#[test]
fn a_face_that_crosses_itself_loses_no_triangle() {
    let bow_tie = [[0.0, 0.0], [9.0, 6.0], [9.0, 0.0], [0.0, 2.0]];
    assert_eq!(areas(&bow_tie.map(|[x, z]| vec3(x, 0.0, z))).len(), 2);
}

#[test]
fn an_obj_in_a_legacy_code_page_is_read_with_a_note() {
    let imported = load("a.obj", b"v 0 0 0\nv 0 0 8\no B\xe4ume\nv 6 0 0\nf 1 2 3\n", json!({}));
    assert_bounds(&imported.level, [0.0; 3], [6.0, 0.0, 8.0]);
    assert!(says(&imported, false, "on line 3. Save the file as UTF-8"));

    let two = b"v 0 0 0\nv 0 0 8\nv 6 0 0\nv 0 9 0\nf 1 2 3\no B\xe4ume\nf 1 2 4\n";
    assert_bounds(&load("a.obj", two, json!({ "ignore": "Bäume" })).level, [0.0; 3], [6.0, 0.0, 8.0]);
}

const SCENE: &str = "\u{feff}mtllib gone.mtl\r\no Ground\r\nv 0 0 0 1 1 1 1\r\nv 0 0 8\r\nv 6 0 0 # corner\r\nv 99 99 99\r\n\
    vt 0\r\nusemtl\r\nf 1/1/1 2//1 \\\r\n 3\r\nl 1 4\r\no Oak_Tree.001\r\nv 1 5 1\r\ng leaves\r\nf -1 1 2\r\n\r\n";

#[test]
fn only_faces_make_an_obj_and_nodes_can_be_ignored() {
    assert_bounds(&load("a.OBJ", SCENE, json!({})).level, [0.0; 3], [6.0, 5.0, 8.0]);
    for pattern in ["tree", "oak*1", "rock, LEAVES"] {
        assert_bounds(&load("a.obj", SCENE, json!({ "ignore": pattern })).level, [0.0; 3], [6.0, 0.0, 8.0]);
    }
    assert!(says(&load("a.obj", SCENE, json!({ "ignore": "tree*" })), true, "matches no node"));
    assert_refused("a.obj", SCENE, json!({ "ignore": "*" }), "no triangles that --ignore leaves");
}

#[test]
fn a_mesh_is_scaled_flipped_turned_and_moved_in_that_order() {
    let options = json!({ "scale": 2, "flipX": true, "rotate": 90, "origin": "100,1,0", "ignore": "oak", "floor": "lowest" });
    let level = load("a.obj", SCENE, options).level;
    assert_bounds(&level, [84.0, 1.0, -12.0], [100.0, 1.0, 0.0]);
    assert_eq!(level.ground(vec2(98.0, -2.0)), Some(1.0), "a mirrored floor still faces up");
    assert_bounds(&load("a.obj", SCENE, json!({ "zUp": true })).level, [0.0, 0.0, -5.0], [6.0, 8.0, 0.0]);
}

#[test]
fn a_malformed_obj_is_refused_with_its_line() {
    for (text, cause) in [
        ("v 0 0 0\nv 1 nan 0\n", "line 2: a vertex needs three numbers"),
        ("v 0 0 0\nf 1 1 2\n", "line 2: a face names a vertex that is not there"),
        ("v 0 0 0\nf 1 1", "three corners"),
        ("hello", "no triangles"),
        ("v 0 0 0\nv 1 0 0\nv 0 0 1e9\nf 1 2 3", "limit"),
    ] {
        assert_refused("a.obj", text, json!({}), cause);
    }
}

#[test]
fn arrays_keep_their_orientation() {
    let options = LevelOptions::default();
    let values = vec![0.0, 0.0, 4.0, 0.0, 0.0, 0.0];
    assert_eq!(from_heights(3, 2, values.clone(), &options).unwrap().level.ground(vec2(2.0, 0.0)), Some(4.0));
    assert_eq!(from_tiles(3, 2, values.clone(), &options).unwrap().level.wall_top(2, 0), Some(4.0));
    assert!(from_tiles(2, 2, values, &options).unwrap_err().to_string().contains("6 values"));
    let corners = [0.0, 1.0, 0.0, 0.0, 1.0, 5.0, 7.0, 1.0, 0.0];
    assert_eq!(from_triangles(&corners, &[], &options, 1.8).unwrap().level.bounds().max, vec3(7.0, 1.0, 5.0));
    assert!(
        from_triangles(&corners, &[0, 1, 3], &options, 1.8).unwrap_err().to_string().contains("vertex 3")
    );
}
