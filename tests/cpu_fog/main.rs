//! Fog drawn on the CPU, through the calls that a game makes.
#![cfg(not(target_arch = "wasm32"))]

mod accuracy;
mod changes;
#[path = "../common/mod.rs"]
mod common;
mod extremes;
mod frames;
#[path = "../common/line_maps.rs"]
mod line_maps;
mod lines;
mod objects;
mod play;
#[cfg(feature = "import")]
#[path = "../common/real_levels.rs"]
mod real_levels;
#[path = "../common/rooms.rs"]
mod rooms;
#[path = "../gpu/scenes.rs"]
#[allow(dead_code, reason = "the GPU's tests use the rest")]
mod scenes;
mod sealed;
mod senses;
#[path = "../common/storeys.rs"]
mod storeyed;
mod storeys;
#[path = "../common/village.rs"]
mod village;
#[path = "../common/zones.rs"]
mod zones;
