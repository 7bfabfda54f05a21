//! The playground's world and its pictures, with no browser.
#![cfg(not(target_arch = "wasm32"))]

mod building;
mod edits;
mod levels;
mod lines;
mod pictures;
mod pointing;
#[path = "../../../tests/common/skip.rs"]
mod skip;
mod stealth;
mod storeys;
mod studio;
mod walking;
