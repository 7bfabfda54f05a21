//! The module of the page's workers: `fogline_wasm`, and what only the page needs.
//! web/level/worker.js calls it.

#![cfg(target_arch = "wasm32")]

mod dropped;
mod export;
mod rebake;
mod zip;
