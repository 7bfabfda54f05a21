//! Importing, baking and opening maps from JavaScript. Two wasm modules export all of it:
//! `bindings/npm` adds the game, and `bindings/worker` what only the page needs.

mod bake;
mod files;
pub mod lines;
mod map;
pub mod object;
mod parts;
pub mod zones;

pub use bake::Bake;
pub use files::Files;
pub use map::LoadedMap;
pub use parts::Parts;

use wasm_bindgen::prelude::*;

/// A result whose error is thrown in JavaScript.
pub type Result<T> = std::result::Result<T, JsError>;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}
