//! Packs the zip that the page saves.

use fogline::store::{self, ArtFiles};
use fogline_wasm::object::{bytes, from_json, with};
use fogline_wasm::{Files, LoadedMap, Result};
use serde_json::json;
use wasm_bindgen::prelude::*;

/// A whole map, its art and the settings as `{zip, problem}`. Damaged art is left out, and `problem` says why.
#[wasm_bindgen(js_name = zipWithArt)]
pub fn zip_with_art(map: &LoadedMap, art: Files, settings: &str) -> Result<JsValue> {
    let art = ArtFiles::checked(art.list().to_vec());
    let facts = from_json(&json!({ "problem": art.as_ref().err().map(ToString::to_string) }));
    let zip = store::pack_with_art(map.map(), &art.unwrap_or_default(), Some(settings))?;
    Ok(with(facts, [("zip", bytes(&zip))]))
}
