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
mod memory;
mod readback;
mod saves;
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
