//! Levels, bakes, maps and sight on the CPU. What needs no files also runs in wasm.

#[path = "../common/mod.rs"]
mod common;
#[cfg(all(feature = "import", not(target_arch = "wasm32")))]
#[path = "../common/demos.rs"]
mod demos;
mod determinism;
#[cfg(not(target_arch = "wasm32"))]
mod native {
    #[cfg(feature = "import")]
    mod accuracy;
    mod changes;
    mod formats;
    mod geometry;
    mod samplers;
    mod scenarios;
    mod sealed_rooms;
    mod settings;
    mod structure;
}
mod traits;
