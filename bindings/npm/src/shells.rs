//! What has changed in the fog of buildings and trees, for `js/shells.js` to copy into its images.
#![allow(missing_docs, reason = "fogline::rules::ShellFrame documents it")]

use fogline::rules::{ShellFrame, TexelRect};
use wasm_bindgen::prelude::*;

const CHANNELS: usize = 4;

#[wasm_bindgen(getter_with_clone)]
pub struct ShellChanges {
    pub revision: u64,
    pub blend: f32,
    pub width: u32,
    pub height: u32,
    pub origin: Vec<f32>,
    pub step: Vec<f32>,
    /// The x, y, width and height of each rectangle, and the cells of one after another.
    pub changed: Vec<u32>,
    pub rows: Vec<u16>,
    /// Empty if they have not changed.
    pub pieces: Vec<u8>,
}

impl From<ShellFrame<'_>> for ShellChanges {
    fn from(frame: ShellFrame) -> Self {
        let ShellFrame { revision, blend, width, height, .. } = frame;
        let (mut changed, mut rows) = (Vec::new(), Vec::new());
        for &TexelRect { x, y, width: across, height: down } in &frame.changed {
            changed.extend([x, y, across, down]);
            for first in (y..y + down).map(|row| (row * width + x) as usize) {
                rows.extend(&frame.cells[first * CHANNELS..][..across as usize * CHANNELS]);
            }
        }
        let [origin, step] = [frame.origin, frame.step].map(|vector| vector.to_array().into());
        let pieces = frame.pieces.unwrap_or_default().into();
        Self { revision, blend, width, height, origin, step, changed, rows, pieces }
    }
}
