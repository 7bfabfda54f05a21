use crate::*;
use fogline::glam::vec2;
use serde_json::json;

/// A 4 × 2 m floor as a strip of bytes, then two instance translations.
pub const BUFFER: [u8; 20] = [0, 0, 0, 0, 0, 2, 4, 0, 0, 4, 0, 2, 10, 0, 0, 0, 3, 20, 0, 0];

pub fn document(nodes: Value) -> Value {
    json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": nodes,
        "meshes": [{ "primitives": [
            { "attributes": { "POSITION": 0, "_CUSTOM": 9 }, "mode": 5 },
            { "attributes": { "POSITION": 1 }, "mode": 1 },
        ] }],
        "accessors": [
            { "bufferView": 0, "componentType": 5121, "count": 4, "type": "VEC3" },
            { "bufferView": 0, "byteOffset": 12, "componentType": 5121, "count": 2, "type": "VEC3" },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 20 }],
        "buffers": [{ "byteLength": 20, "uri": "data/my%20floor.bin" }],
        "images": [{ "uri": "gone.png" }],
        "materials": [{ "alphaMode": 7 }],
    })
}

fn read(document: &Value, options: Value) -> Result<Level> {
    try_files(&[("My Floor.BIN", &BUFFER), ("a.gltf", document.to_string().as_bytes())], options)
        .map(|it| it.level)
}

#[test]
fn node_transforms_nest_and_mirrors_keep_floors_facing_up() {
    let half = 0.5_f32.sqrt();
    let nodes = json!([
        { "translation": [100, 1, 0], "children": [1, 2] },
        { "mesh": 0, "scale": [-2, 1, 1] },
        { "name": "Bushes", "rotation": [0, half, 0, half], "children": [3] },
        { "mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5, 2, 0, 1] },
        { "mesh": 0, "name": "not in the scene" },
    ]);
    let level = read(&document(nodes.clone()), json!({ "floor": "lowest" })).unwrap();
    assert_bounds(&level, [92.0, 1.0, -9.0], [102.0, 3.0, 2.0]);
    let ground = [(93.0, 0.2), (93.0, 1.9), (99.0, 0.1), (101.0, -7.0)]
        .map(|at| level.ground(at.into()).map(f32::round));
    assert_eq!(ground, [1.0, 1.0, 1.0, 3.0].map(Some));
    assert_bounds(
        &read(&document(nodes), json!({ "ignore": "bush" })).unwrap(),
        [92.0, 1.0, 0.0],
        [100.0, 1.0, 2.0],
    );
}

#[test]
fn instances_and_normalised_positions_are_applied() {
    let instancing = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": 1 } } });
    let level = read(&document(json!([{ "mesh": 0, "extensions": instancing }])), json!({})).unwrap();
    assert_eq!(level.mesh().unwrap().triangles.len(), 4);
    assert_eq!(
        [vec2(11.0, 1.0), vec2(1.0, 21.0), vec2(1.0, 1.0)].map(|at| level.ground(at)),
        [Some(0.0), Some(3.0), None]
    );
    let mut quantised = document(json!([{ "mesh": 0, "scale": [510, 1, 255] }]));
    quantised["accessors"][0]["normalized"] = true.into();
    assert_bounds(&read(&quantised, json!({})).unwrap(), [0.0; 3], [8.0, 0.0, 2.0]);
}

#[test]
fn a_sparse_accessor_replaces_single_vertices() {
    let mut sparse = document(json!([{ "mesh": 0 }]));
    sparse["accessors"][0]["sparse"] = json!({
        "count": 1,
        "indices": { "bufferView": 0, "byteOffset": 16, "componentType": 5121 },
        "values": { "bufferView": 0, "byteOffset": 15 },
    });
    assert_bounds(&read(&sparse, json!({})).unwrap(), [0.0; 3], [4.0, 3.0, 20.0]);
}

#[test]
fn both_versions_of_meshopt_are_decoded() {
    // A floor and a shelf, packed by gltfpack with -cc, and with -cz -vpf.
    for bytes in
        [&include_bytes!("../fixtures/meshopt-ext.glb")[..], include_bytes!("../fixtures/meshopt-khr.glb")]
    {
        let level = load("a.glb", bytes, json!({})).level;
        assert_bounds(&level, [10.0, 0.0, 20.0], [16.0, 2.0, 28.0]);
        assert_eq!(level.mesh().unwrap().triangles.len(), 3);
        for length in [3, 11, 30, bytes.len() - 8] {
            assert_refused("a.glb", &bytes[..length], json!({}), "a.glb: the glTF is damaged or cut short");
        }
    }
}

#[test]
fn draco_is_decoded() {
    // The same floor and shelf, packed by glTF Transform.
    let level = load("a.glb", include_bytes!("../fixtures/draco.glb"), json!({})).level;
    assert_bounds(&level, [10.0, 0.0, 20.0], [16.0, 2.0, 28.0]);
    assert_eq!(level.mesh().unwrap().triangles.len(), 3);
}

#[test]
fn a_required_extension_is_refused_by_name_unless_it_leaves_geometry_alone() {
    let requiring = |name: &str| {
        let mut document = document(json!([{ "mesh": 0 }]));
        document["extensionsRequired"] = json!(["KHR_mesh_quantization", name]);
        read(&document, json!({}))
    };
    for name in ["KHR_texture_basisu", "KHR_materials_unlit", "KHR_lights_punctual"] {
        assert_bounds(&requiring(name).unwrap(), [0.0; 3], [4.0, 0.0, 2.0]);
    }
    assert!(requiring("CESIUM_RTC").unwrap_err().to_string().contains("the extension CESIUM_RTC"));
}

#[test]
fn a_malformed_gltf_is_refused_with_its_cause() {
    let draco = json!({ "KHR_draco_mesh_compression": { "bufferView": 0, "attributes": { "POSITION": 0 } } });
    for (changes, cause) in [
        (vec![("/nodes/0", json!({ "children": [0] }))], "its own ancestor"),
        (vec![("/nodes/0/mesh", json!(4))], "no mesh 4"),
        (vec![("/accessors/0/count", json!(40))], "past the end"),
        (vec![("/accessors/0/count", json!(4_000_000_000_u64))], "triangles is over the limit"),
        (vec![("/accessors/0/type", json!("VEC2"))], "wrong type"),
        (vec![("/buffers/0/uri", json!("other.bin"))], "needs the file other.bin"),
        (vec![("/asset/version", json!("1.0"))], "glTF 1.0"),
        (
            vec![
                ("/meshes/0/primitives/0", json!({ "attributes": { "POSITION": 0 }, "extensions": draco })),
                ("/accessors/0/bufferView", Value::Null),
            ],
            "a Draco mesh does not decode",
        ),
    ] {
        let mut changed = document(json!([{ "mesh": 0 }]));
        for (pointer, value) in changes {
            *changed.pointer_mut(pointer).unwrap() = value;
        }
        let message = read(&changed, json!({})).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
