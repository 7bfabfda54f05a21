//! A frame of fog, copied into images that JavaScript owns.
#![allow(missing_docs, reason = "js/types.js documents it, and so does fogline::rules::FogFrame")]

use fogline::rules::FogFrame;
use js_sys::Uint8Array;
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
