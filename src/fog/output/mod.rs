//! The ways to use the finished fog: from a host's material, projected over its picture, or read back at points.

mod material;
mod project;
mod sample;

pub(super) use material::Material;
pub use project::ProjectInput;
pub(super) use project::Projector;
pub(super) use sample::record_samples;
pub use sample::{FogSample, Samples};
#[cfg(all(test, not(target_arch = "wasm32")))]
pub(super) use {material::LookUniform, project::CameraUniform};
