//! Levels, bakes, maps and sight on the CPU. What needs no files also runs in wasm.

#[path = "../common/mod.rs"]
mod common;
#[cfg(all(feature = "import", not(target_arch = "wasm32")))]
#[path = "../common/demos.rs"]
mod demos;
mod determinism;
#[path = "../common/line_maps.rs"]
mod line_maps;
mod lines_everywhere;
#[path = "../common/mesh_town.rs"]
mod mesh_town;
#[cfg(not(target_arch = "wasm32"))]
mod native {
    #[cfg(feature = "import")]
    mod accuracy;
    mod changes;
    mod doubt;
    mod edits;
    mod formats;
    mod geometry;
    mod lines;
    mod mesh_edits;
    mod samplers;
    mod scenarios;
    mod scenes;
    mod sealed_rooms;
    mod settings;
    mod storeys;
    mod structure;
}
mod objects_everywhere;
mod senses_everywhere;
#[path = "../common/storeys.rs"]
mod storeyed;
mod storeys_everywhere;
mod traits;
#[path = "../common/village.rs"]
mod village;
#[path = "../common/zones.rs"]
mod zones;
