//! Reads the files that a visitor drops or picks.

use fogline::import::{self, LevelOptions, Note};
use fogline::settings::Options;
use fogline::store::{self, ArtFiles};
use fogline::{Level, limits};
use fogline_wasm::object::{self, from_json, map_parts, with};
use fogline_wasm::{Bake, Files, LoadedMap, Result};
use js_sys::{Float32Array, Uint32Array};
use serde_json::{Value, json};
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
        let mut notes = Vec::new();
        if has_options {
            notes.push(json!({ "text": "This map is baked already, so the options were not used." }));
        }
        let art = store::find_art(files.list()).unwrap_or_else(|cause| {
            notes.push(json!(Note::warning(format!("The level's art is left out: {cause}."))));
            ArtFiles::default()
        });
        return Ok(with_art(
            map_parts(baked.map(), json!({ "notes": notes, "settings": baked.settings() })),
            &art,
        ));
    }

    let bake = Bake::of_files(files, options)?;
    let (map, mut facts) = bake.map_and_report();
    facts["lineage"] = format!("{lineage:08x}").into();
    facts["group"] = group_of(map.level(), &facts["applied"]).into();
    Ok(with_art(map_parts(&map, facts), &ArtFiles::new(bake.art())))
}

fn with_art(opened: JsValue, art: &ArtFiles) -> JsValue {
    with(opened, [("art", object::files(art.files().to_vec()).into())])
}

/// The group of level options that the panel unfolds.
fn group_of(level: &Level, applied: &Value) -> Option<&'static str> {
    if applied["picture"] == true {
        Some("Picture")
    } else if level.is_flat() {
        Some("Grid")
    } else {
        level.describe().first().map(|ground| ground.name)
    }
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
