//! A frame of fog, copied into images that JavaScript owns, and where its texels lie.
#![allow(missing_docs, reason = "js/types.js documents it, and so does fogline::rules::FogFrame")]

use fogline::glam::Vec2;
use fogline::rules::{FloorLookup, FogFrame};
use fogline::sight::GridLayout;
use fogline_wasm::object::{from_json, with};
use js_sys::{Float32Array, Uint8Array};
use serde_json::json;
use wasm_bindgen::prelude::*;

const BYTES_PER_TEXEL: u32 = 2;

/// All of a frame but its images.
#[wasm_bindgen(getter_with_clone)]
pub struct Frame {
    pub revision: u64,
    pub blend: f32,
    /// The x, y, width and height of each rectangle.
    pub changed: Vec<u32>,
}

impl Frame {
    /// Copies what has changed into images that are `width` texels wide.
    pub fn copy(frame: &FogFrame, width: u32, current: &Uint8Array, previous: &Uint8Array) -> Self {
        // A call into JavaScript costs more than a row does, so each rectangle's rows are copied whole
        // and at once. Rectangles come from the top down, and may share rows.
        let mut copied = 0;
        for rect in &frame.changed {
            let [first, end] =
                [rect.y, rect.y + rect.height].map(|row| copied.max(row * width * BYTES_PER_TEXEL));
            for (image, bytes) in [(current, frame.current), (previous, frame.previous)] {
                image.subarray(first, end).copy_from(&bytes[first as usize..end as usize]);
            }
            copied = end;
        }
        let changed =
            frame.changed.iter().flat_map(|rect| [rect.x, rect.y, rect.width, rect.height]).collect();
        Self { revision: frame.revision, blend: frame.blend, changed }
    }
}

pub fn layout_json(GridLayout { width, height, origin, texel }: GridLayout) -> String {
    json!({ "width": width, "height": height, "x": origin.x, "z": origin.y, "texel": texel }).to_string()
}

/// `end` is the level's far corner.
pub fn lookup_record(lookup: Option<&FloorLookup>, end: Vec2) -> JsValue {
    lookup.map_or(JsValue::UNDEFINED, |lookup| {
        let record = json!({ "width": lookup.width, "height": lookup.height, "maxX": end.x, "maxZ": end.y });
        with(from_json(&record), [("data", Float32Array::from(lookup.texels.as_flattened()).into())])
    })
}
