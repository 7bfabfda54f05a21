//! What in a mesh file blocks no sight.

use crate::*;
use serde_json::json;

/// The corners of a cube of side 1, then its triangles.
const CUBE: [u8; 60] = [
    0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 0, 1, 1, 0, 1, 0, 1, 1, 1, 1, 1, //
    0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7,
    5,
];

fn floor() -> Value {
    json!({ "name": "Floor", "mesh": 0, "translation": [0, -1, 0], "scale": [16, 1, 16] })
}

/// A wall 3 m high, with `extra` keys. Its mesh has the material.
fn wall(extra: Value) -> Value {
    let mut node = json!({ "mesh": 1, "translation": [8, 0, 0], "scale": [1, 3, 16] });
    node.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
    node
}

fn scene(nodes: &[Value], material: &Value, options: Value) -> Imported {
    let cube = json!({ "attributes": { "POSITION": 0 }, "indices": 1 });
    let painted = json!({ "attributes": { "POSITION": 0 }, "indices": 1, "material": 0 });
    let document = json!({
        "asset": { "version": "2.0" }, "nodes": nodes, "materials": [material],
        "meshes": [{ "primitives": [cube] }, { "primitives": [painted] }],
        "accessors": [
            { "bufferView": 0, "componentType": 5121, "count": 8, "type": "VEC3" },
            { "bufferView": 0, "byteOffset": 24, "componentType": 5121, "count": 36, "type": "SCALAR" },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 60 }], "buffers": [{ "byteLength": 60, "uri": "a.bin" }],
    });
    try_files(&[("a.gltf", document.to_string().as_bytes()), ("a.bin", &CUBE)], options).unwrap()
}

fn top(imported: &Imported) -> f32 {
    imported.level.bounds().max.y
}

fn tinted(mode: &str, alpha: f32) -> Value {
    json!({ "alphaMode": mode, "pbrMetallicRoughness": { "baseColorFactor": [1, 1, 1, alpha] } })
}

#[test]
fn what_a_player_sees_past_is_left_out_with_a_note_that_brings_it_back() {
    let clear = json!({ "extensions": { "KHR_materials_transmission": { "transmissionFactor": 1 } } });
    for (extra, material, reason) in [
        (json!({ "extensions": { "KHR_node_visibility": { "visible": false } } }), json!({}), "hidden"),
        (json!({ "name": "UCX_Fence_00" }), json!({}), "never drawn"),
        (json!({ "name": "Limit-colonly.001" }), json!({}), "never drawn"),
        (json!({ "name": "SM_Sky_Sphere" }), json!({}), "sky"),
        (json!({ "name": "Guard", "skin": 0 }), json!({}), "skinned"),
        (json!({ "name": "Pane, left" }), tinted("BLEND", 0.1), "see-through"),
        (json!({}), tinted("MASK", 0.4), "see-through"),
        (json!({}), clear, "see-through"),
    ] {
        let nodes = [floor(), wall(extra)];
        let imported = scene(&nodes, &material, json!({}));
        let note = imported.notes.iter().find(|note| note.text.contains(reason)).unwrap();
        assert_eq!(top(&imported), 0.0, "{}", note.text);
        assert_eq!(top(&scene(&nodes, &material, json!({ "keep": note.cure }))), 3.0, "{}", note.text);
        assert_eq!(top(&scene(&nodes[1..], &material, json!({}))), 3.0, "nothing else is there");
    }
}

#[test]
fn what_only_resembles_those_stays() {
    for name in ["Skyscraper", "Sky bridge", "Wall-col", "Skylight"] {
        assert_eq!(
            top(&scene(&[floor(), wall(json!({ "name": name }))], &json!({}), json!({}))),
            3.0,
            "{name}"
        );
    }
    for material in [tinted("BLEND", 0.8), tinted("OPAQUE", 0.1)] {
        assert_eq!(top(&scene(&[floor(), wall(json!({}))], &material, json!({}))), 3.0);
    }
}

#[test]
fn children_go_with_their_parent() {
    let nodes = [floor(), json!({ "name": "Skybox", "children": [2] }), wall(json!({ "name": "Cube" }))];
    assert_eq!(top(&scene(&nodes, &json!({}), json!({}))), 0.0);
    assert_eq!(top(&scene(&nodes, &json!({}), json!({ "keep": "SKYBOX" }))), 3.0);
    assert!(says(&scene(&nodes, &json!({}), json!({ "keep": "roof" })), true, "matches no node"));
}

#[test]
fn a_shell_with_no_name_is_sky_only_if_a_level_floats_in_it() {
    let shell = |low: f32| json!({ "mesh": 0, "translation": [-30, low, -30], "scale": [80, 60, 80] });
    let lamp = json!({ "mesh": 0 });
    assert_eq!(top(&scene(&[floor(), shell(-30.0)], &json!({}), json!({}))), 0.0);
    assert_eq!(top(&scene(&[floor(), shell(-1.0)], &json!({}), json!({}))), 59.0, "a hall around a stage");
    assert_eq!(top(&scene(&[lamp, shell(-30.0)], &json!({}), json!({}))), 30.0);
}

#[test]
fn an_obj_has_the_same_by_names_and_by_its_materials() {
    let obj = "mtllib a.mtl\nv 0 0 0\nv 0 0 9\nv 9 0 0\nv 0 2 0\nv 0 5 0\nf 1 2 3\n\
               usemtl Glass\nf 1 2 4\nusemtl Stone\no UCX_wall\nf 1 2 5\n";
    let files = [("a.obj", obj.as_bytes()), ("a.mtl", b"newmtl Glass\r\n\td 0.2\r\nnewmtl Stone\r\nd 1")];
    assert_eq!(top(&try_files(&files, json!({})).unwrap()), 0.0);
    assert_eq!(top(&try_files(&files, json!({ "keep": "glass" })).unwrap()), 2.0);
    assert_eq!(top(&try_files(&files[..1], json!({})).unwrap()), 2.0);
}
