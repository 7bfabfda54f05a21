//! Exports the classic texture array, and makes its preview.

use fogline::export::{self, ExportOptions};
use fogline::settings::Options;
use fogline::{Settings, store};
use fogline_wasm::object::{bytes, from_json, map_parts, with};
use fogline_wasm::{LoadedMap, Result};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// The options of an export.
#[wasm_bindgen(js_name = exportFields)]
pub fn export_fields() -> JsValue {
    from_json(&json!(ExportOptions::fields()))
}

/// The map as the classic texture array holds it, with one distance a direction.
#[wasm_bindgen(js_name = singleDistance)]
pub fn single_distance(map: &LoadedMap) -> Result<JsValue> {
    Ok(map_parts(&export::single_distance(map.map())?, json!({ "notes": [] })))
}

/// Exports the classic texture array as `{zip, report}`.
#[wasm_bindgen(js_name = exportTextures)]
pub fn export_textures(map: &LoadedMap, settings: &str, options: &str) -> Result<JsValue> {
    let mut chosen = ExportOptions::default();
    for (key, value) in serde_json::from_str::<serde_json::Map<String, Value>>(options)? {
        chosen.set(&key, value)?;
    }
    let export = export::export(map.map(), &Settings::from_json(settings)?, &chosen)?;
    let report = from_json(&json!({ "report": export.report.to_string() }));
    Ok(with(report, [("zip", bytes(&store::zip(export.files)?))]))
}
