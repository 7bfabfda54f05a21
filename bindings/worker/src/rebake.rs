//! Bakes the tiles that edits have outdated.

use fogline::Level;
use fogline::bake::Baker;
use fogline::map::Manifest;
use fogline_wasm::Result;
use wasm_bindgen::prelude::*;

/// Bakes tiles for one map again, in any order.
#[wasm_bindgen]
pub struct Rebake(Baker);

#[wasm_bindgen]
impl Rebake {
    /// For the map of `manifest`, from the file of its level as edited.
    #[wasm_bindgen(constructor)]
    pub fn new(manifest: &[u8], level: &[u8]) -> Result<Self> {
        Ok(Self(Baker::after_edits(&Level::from_bytes(level)?, &Manifest::from_json(manifest)?)?))
    }

    /// One tile's file.
    pub fn tile(&self, index: u32) -> Vec<u8> {
        self.0.tile(index)
    }
}
