//! The browser's clock.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Milliseconds since the page opened.
    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;
}
