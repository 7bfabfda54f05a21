//! The Fogline playground: a small game under fog, which web/core drives in the browser.

#[cfg(target_arch = "wasm32")]
mod app;
mod modelling;
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
mod parts;
#[cfg(target_arch = "wasm32")]
mod photo;
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
mod photo_passes;
pub mod scene;
pub mod settings;
#[cfg(target_arch = "wasm32")]
mod stealth;
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
mod stealth_meters;
pub mod world;

// `app` needs a browser, but its shader can be checked without one.
#[cfg(all(test, not(target_arch = "wasm32")))]
#[allow(dead_code, reason = "only its layout is looked at")]
#[path = "app/stage/shader.rs"]
mod stage_shader;
