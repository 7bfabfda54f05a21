//! Fogline for Node and browsers. The modules in `js/` are the package's face; records cross to
//! them as JSON, and ids as numbers.

mod frame;
mod game;
mod map;
mod records;

use wasm_bindgen::prelude::*;

type Result<T> = std::result::Result<T, JsError>;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}
