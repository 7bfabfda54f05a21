//! The fog's passes on a real device: natively, and in headless Chromium through wasm-bindgen-test.
#![cfg(any(feature = "backends", all(feature = "gpu", target_arch = "wasm32")))]

/// Declares tests whose bodies run natively and in the browser. Each is handed a `Rig`.
macro_rules! gpu_tests {
    ($($(#[$meta:meta])* async fn $name:ident($rig:ident) $body:block)*) => {$(
        $(#[$meta])*
        #[cfg(not(target_arch = "wasm32"))]
        #[test]
        fn $name() {
            crate::rig::run(async |$rig: &mut crate::rig::Rig| $body);
        }

        $(#[$meta])*
        #[cfg(target_arch = "wasm32")]
        #[wasm_bindgen_test::wasm_bindgen_test]
        async fn $name() {
            crate::rig::run(async |$rig: &mut crate::rig::Rig| $body).await;
        }
    )*};
}

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

mod agreement;
mod blur;
mod changes;
#[path = "../common/mod.rs"]
mod common;
#[cfg(all(feature = "import", not(target_arch = "wasm32")))]
#[path = "../common/demos.rs"]
mod demos;
mod game;
#[cfg(not(target_arch = "wasm32"))]
mod growth;
#[path = "../common/line_maps.rs"]
mod line_maps;
mod lines;
mod memory;
mod mesh_edits;
#[path = "../common/mesh_town.rs"]
mod mesh_town;
mod objects;
mod projection;
mod readback;
#[cfg(all(feature = "import", not(target_arch = "wasm32")))]
#[path = "../common/real_levels.rs"]
mod real_levels;
mod rig;
#[path = "../common/rooms.rs"]
mod rooms;
mod scenes;
mod sealed;
mod shells;
mod sight;
mod stacked;
#[path = "../common/storeys.rs"]
mod storeys;
#[cfg(all(feature = "import", not(target_arch = "wasm32")))]
mod truth;
#[path = "../common/village.rs"]
mod village;
mod webgl;
#[path = "../common/zones.rs"]
mod zones;
