//! The parts of a level, for a host that draws them.

use fogline::Level;
use fogline::glam::Mat4;
use fogline_wasm::object::{from_json, with};
use js_sys::Float32Array;
use serde_json::json;
use wasm_bindgen::JsValue;

/// The `PlacedObject`s of js/types.js.
pub fn objects(level: &Level) -> JsValue {
    let record = |object: &fogline::level::Object| json!({ "name": object.name(), "matrix": Mat4::from(object.transform()).to_cols_array() });
    from_json(&level.objects().into_iter().map(record).collect())
}

/// The `TerrainPatch` of js/types.js that is all of the terrain.
pub fn terrain(level: &Level) -> JsValue {
    level.heightfield().map_or(JsValue::UNDEFINED, |field| {
        let place = json!({ "column": 0, "row": 0, "width": field.width, "depth": field.depth });
        with(from_json(&place), [("heights", Float32Array::from(&field.heights[..]).into())])
    })
}
