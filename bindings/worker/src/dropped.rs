//! Reads the files that a visitor drops or picks.

use fogline::import::{self, LevelOptions};
use fogline::limits;
use fogline::settings::Options;
use fogline_wasm::object::{from_json, map_parts, with};
use fogline_wasm::{Bake, Files, LoadedMap, Result};
use js_sys::{Float32Array, Uint32Array};
use serde_json::json;
use wasm_bindgen::prelude::*;

/// The options that say how a file is read.
#[wasm_bindgen(js_name = levelFields)]
pub fn level_fields() -> JsValue {
    from_json(&json!(LevelOptions::fields()))
}

/// Refuses files that are too large, before any is read.
#[wasm_bindgen(js_name = checkSizes)]
pub fn check_sizes(paths: Vec<String>, sizes: &[f64]) -> Result<()> {
    let check = |what: &str, size: f64, limit: u64| match size as u64 {
        size if size > limit => {
            Err(JsError::new(&format!("{what}: {size} bytes is over the limit of {limit}")))
        }
        _ => Ok(()),
    };
    paths.iter().zip(sizes).try_for_each(|(path, &size)| check(path, size, limits::FILE_BYTES))?;
    check("the files together", sizes.iter().sum(), limits::UNPACKED_BYTES)
}

/// Reads a level, a baked folder or a zip of either, as the `Opened` of web/level/worker.js.
/// `options` is JSON, as `fogline bake` takes them.
#[wasm_bindgen]
pub fn open(files: Files, options: &str) -> Result<JsValue> {
    let has_options = import::split_options(&serde_json::from_str(options)?)? != Default::default();
    // The same for the same files in any order, whatever the options.
    let lineage = files.list().iter().fold(0_u32, |sum, (_, bytes)| sum.wrapping_add(crc32fast::hash(bytes)));
    let files = files.unzipped()?;

    if let Some(baked) = LoadedMap::find(&files)? {
        let note = has_options
            .then(|| json!({ "text": "This map is baked already, so the options were not used." }));
        return Ok(map_parts(baked.map(), json!({ "notes": note.as_slice(), "settings": baked.settings() })));
    }

    let (map, mut facts) = Bake::of_files(files, options)?.map_and_report();
    facts["lineage"] = format!("{lineage:08x}").into();
    // The group of level options that the panel unfolds.
    facts["group"] = map.level().describe().first().map(|ground| ground.name).into();
    Ok(map_parts(&map, facts))
}

/// Reads a mesh file as `{positions, indices}`, in world space.
#[wasm_bindgen(js_name = readMesh)]
pub fn read_mesh(files: Files) -> Result<JsValue> {
    let mesh = import::import_mesh(files.list())?;
    let positions: Vec<f32> = mesh.positions.iter().flat_map(|position| position.to_array()).collect();
    let arrays = [
        ("positions", Float32Array::from(&positions[..]).into()),
        ("indices", Uint32Array::from(mesh.triangles.as_flattened()).into()),
    ];
    Ok(with(from_json(&json!({})), arrays))
}
