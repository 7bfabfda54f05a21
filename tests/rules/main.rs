//! The game rules, with no GPU.
#![cfg(not(target_arch = "wasm32"))]

mod authority;
mod changes;
#[path = "../common/mod.rs"]
mod common;
mod crowds;
mod doors;
mod edits;
mod fog;
mod hiding;
#[path = "../common/line_maps.rs"]
mod line_maps;
mod matches;
mod memory;
mod messages;
mod outlines;
mod readback;
mod relevance;
mod saves;
#[path = "../gpu/scenes.rs"]
#[allow(dead_code, reason = "the GPU's tests use the rest")]
mod scenes;
mod senses;
mod skirmish;
mod stage;
#[path = "../common/storeys.rs"]
mod storeyed;
mod storeys;
mod tactics;
mod teams;
mod town;
mod viewers;
#[path = "../common/village.rs"]
mod village;
#[path = "../common/zones.rs"]
mod zones;
