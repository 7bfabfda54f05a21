//! The Fogline playground: a small game under fog, which web/core drives in the browser.
//!
//! A folder uses only those before it:
//!
//! ```text
//! modelling -> parts -> scene -> world -> settings -> page -> play, device
//!   -> fogs, stage, exposure -> photo, stealth -> graphics -> app
//! ```

// `app` and `graphics` need a browser. What they alone call is built without one too, for its tests.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, unused_imports))]

#[cfg(target_arch = "wasm32")]
mod app;
mod device;
mod exposure;
mod fogs;
#[cfg(target_arch = "wasm32")]
mod graphics;
mod modelling;
mod page;
mod parts;
mod photo;
mod play;
pub mod scene;
pub mod settings;
mod stage;
pub mod stealth;
pub mod world;
