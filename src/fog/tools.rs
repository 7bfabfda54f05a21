//! What the render passes need of a device, whatever the level and resolution.

use super::shaders::Shader;
use crate::gpu::{Gpu, Image, Pipelines};

pub(super) struct Tools {
    pub pipelines: Pipelines<Shader>,
    pub sampler: wgpu::Sampler,
    /// One black texel, for a binding that a pass does not read.
    pub blank: Image,
    pub blank_integers: Image,
}

impl Tools {
    pub fn new(gpu: Gpu) -> Self {
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("fog.bilinear"),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        Self {
            pipelines: Pipelines::default(),
            sampler: gpu.counted(sampler),
            blank: gpu.filled("fog.blank", [1, 1], wgpu::TextureFormat::Rg8Unorm, &[0_u16]),
            blank_integers: gpu.filled("fog.blank.integers", [1, 1], wgpu::TextureFormat::R32Uint, &[0_u32]),
        }
    }
}
