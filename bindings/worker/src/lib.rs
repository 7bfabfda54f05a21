//! Imports, bakes and exports for the playground, off its main thread. web/level/worker.js calls it.

#![cfg(target_arch = "wasm32")]

mod opened;

use fogline::export::ExportOptions;
use fogline::import::{self, LevelOptions};
use fogline::settings::Options;
use fogline::{BakeOptions, Error, Level, Map, Settings, limits, store};
use js_sys::{Float32Array, Uint8Array, Uint32Array};
use opened::{describe, from_json, with};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

type Result<T> = std::result::Result<T, JsError>;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

/// Files in the module's memory, by path.
#[wasm_bindgen]
#[derive(Default)]
pub struct Files(store::Files);

#[wasm_bindgen]
impl Files {
    /// No files yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds one.
    pub fn add(&mut self, path: String, bytes: Vec<u8>) {
        self.0.push((path, bytes));
    }
}

impl Files {
    fn into_map(self) -> Result<Map> {
        Ok(store::find(&self.0)?.ok_or_else(|| JsError::new("the files hold no map"))?.map)
    }
}

/// The options that say how a file is read.
#[wasm_bindgen(js_name = levelFields)]
pub fn level_fields() -> JsValue {
    from_json(&json!(LevelOptions::fields()))
}

/// The options of an export.
#[wasm_bindgen(js_name = exportFields)]
pub fn export_fields() -> JsValue {
    from_json(&json!(ExportOptions::fields()))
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

/// Reads a level, a baked folder or a zip of either. `options` is JSON, as `fogline bake` takes them.
#[wasm_bindgen]
pub fn open(Files(mut files): Files, options: &str) -> Result<JsValue> {
    let (level_options, bake_options) = import::split_options(&serde_json::from_str(options)?)?;
    // The same for the same files in any order, whatever the options.
    let checksum = files.iter().fold(0_u32, |sum, (_, bytes)| sum.wrapping_add(crc32fast::hash(bytes)));
    let lineage = format!("{checksum:08x}");
    if let [(name, bytes)] = &files[..]
        && store::is_zip(bytes)
    {
        files = store::unzip(bytes).map_err(|cause: Error| JsError::new(&format!("{name}: {cause}")))?;
    }

    if let Some(bundle) = store::find(&files)? {
        let unused = level_options != LevelOptions::default() || bake_options != BakeOptions::default();
        let note =
            unused.then(|| json!({ "text": "This map is baked already, so the options were not used." }));
        return Ok(describe(&bundle.map, json!({ "notes": note.as_slice(), "settings": bundle.settings })));
    }

    let imported = import::import(&files, &level_options, bake_options.eye_height)?;
    drop(files);
    let map = fogline::bake::Baker::new(&imported.level, &bake_options)?.empty_map();
    Ok(describe(
        &map,
        json!({ "notes": imported.notes, "applied": imported.options.values(), "lineage": lineage }),
    ))
}

/// Reads a mesh file as `{positions, indices}`, in world space.
#[wasm_bindgen(js_name = readMesh)]
pub fn read_mesh(files: Files) -> Result<JsValue> {
    // A subject is whole, with its skinned and see-through parts.
    let mut options = LevelOptions::default();
    options.keep = "*".into();
    let level = import::import(&files.0, &options, BakeOptions::default().eye_height)?.level;
    let mesh = level.mesh().ok_or_else(|| JsError::new("that is not a mesh: give a GLB, glTF or OBJ"))?;
    let positions: Vec<f32> = mesh.positions.iter().flat_map(|position| position.to_array()).collect();
    let arrays = [
        ("positions", Float32Array::from(&positions[..]).into()),
        ("indices", Uint32Array::from(mesh.triangles.as_flattened()).into()),
    ];
    Ok(with(from_json(&json!({})), arrays))
}

/// Bakes one level's tiles, in any order.
#[wasm_bindgen]
pub struct Baker(fogline::bake::Baker);

#[wasm_bindgen]
impl Baker {
    /// Takes a level's bytes, and bake options as JSON.
    #[wasm_bindgen(constructor)]
    pub fn new(level: &[u8], options: &str) -> Result<Self> {
        let (_, options) = import::split_options(&serde_json::from_str(options)?)?;
        Ok(Self(fogline::bake::Baker::new(&Level::from_bytes(level)?, &options)?))
    }

    /// The map with no tiles yet, as [`open`] gives it.
    pub fn opened(&self) -> JsValue {
        describe(&self.0.empty_map(), json!({ "notes": [] }))
    }

    /// One tile's file.
    pub fn tile(&self, index: u32) -> Vec<u8> {
        self.0.tile(index)
    }
}

/// Packs a map's files and a settings file as one zip.
#[wasm_bindgen]
pub fn zip(map: Files, settings: &str) -> Result<Vec<u8>> {
    Ok(store::pack(&map.into_map()?, Some(settings))?)
}

/// The map as the classic texture array holds it, with one distance a direction.
#[wasm_bindgen(js_name = singleDistance)]
pub fn single_distance(map: Files) -> Result<JsValue> {
    Ok(describe(&fogline::export::single_distance(&map.into_map()?)?, json!({ "notes": [] })))
}

/// Exports the classic texture array as `{zip, report}`.
#[wasm_bindgen(js_name = exportTextures)]
pub fn export_textures(map: Files, settings: &str, options: &str) -> Result<JsValue> {
    let mut chosen = ExportOptions::default();
    for (key, value) in serde_json::from_str::<serde_json::Map<String, Value>>(options)? {
        chosen.set(&key, value)?;
    }
    let export = fogline::export::export(&map.into_map()?, &Settings::from_json(settings)?, &chosen)?;
    let report = from_json(&json!({ "report": export.report.to_string() }));
    Ok(with(report, [("zip", Uint8Array::from(&store::zip(export.files)?[..]).into())]))
}
