//! Results as plain JavaScript objects, which a worker can post.

use fogline::Map;
use fogline::settings::Options;
use js_sys::{Array, JSON, Reflect, Uint8Array};
use serde_json::Value;
use wasm_bindgen::prelude::*;

/// `value` as `JSON.parse` gives it.
pub fn from_json(value: &Value) -> JsValue {
    JSON::parse(&value.to_string()).expect_throw("serde_json writes JSON")
}

/// A copy of `bytes` that JavaScript owns.
pub fn bytes(bytes: &[u8]) -> JsValue {
    Uint8Array::from(bytes).into()
}

/// Copies of files, as `[path, bytes]` pairs.
pub fn files(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Array {
    files.into_iter().map(|(path, contents)| Array::of2(&path.into(), &bytes(&contents))).collect()
}

/// `object` with more properties.
pub fn with<const N: usize>(object: JsValue, properties: [(&str, JsValue); N]) -> JsValue {
    for (key, value) in properties {
        Reflect::set(&object, &key.into(), &value).expect_throw("a plain object takes properties");
    }
    object
}

/// The `MapParts` of web/common/jobs.js: `map` with the tiles that it has, added to `facts`.
pub fn map_parts(map: &Map, mut facts: Value) -> JsValue {
    let manifest = map.manifest();
    facts["id"] = manifest.id.as_str().into();
    facts["bakeOptions"] = manifest.options.values();
    let tiles: Array = (0..manifest.tile_count())
        .filter_map(|index| Some(Array::of2(&index.into(), &bytes(map.tile_bytes(index)?))))
        .collect();
    let files = [
        ("manifest", bytes(manifest.to_json().as_bytes())),
        ("level", bytes(map.level_bytes())),
        ("tiles", tiles.into()),
    ];
    with(from_json(&facts), files)
}
