//! For the minimap and the stages, which find each floor in the fog's textures themselves.

use super::gpu;
use wgpu::{Device, TextureFormat, TextureView};

/// Gives `fog_floor(world)` to a shader that binds the fog's floor lookup as `fog_floors`.
pub const FLOORS_WGSL: &str = include_str!("../../../shaders/fog/output/floors.wgsl");

/// The lookup of a level with one storey. It is all zero, so it has no columns, and every point is on the ground.
pub fn no_floors(device: &Device) -> TextureView {
    let descriptor = gpu::describe("scene.no_floors", [2, 1], TextureFormat::Rgba8Unorm);
    device.create_texture(&descriptor).create_view(&Default::default())
}
