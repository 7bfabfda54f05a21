//! Links the playground with wgpu's WebGPU backend alone, so that a visitor downloads one backend.

#[cfg(target_arch = "wasm32")]
extern crate fogline_playground;
