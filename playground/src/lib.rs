//! The Fogline playground: a small game under fog, which web/core drives in the browser.

#[cfg(target_arch = "wasm32")]
mod app;
pub mod scene;
pub mod settings;
pub mod world;
