//! What the baselines that draw from Fogline's profiles share.

use super::Target;
use crate::gpu::rig::Gpu;
use fogline::fog::FogInput;
use fogline::sight::GridLayout;
use fogline::wgpu;

/// The most viewers that `profiles.wgsl` holds.
const MAX_VIEWERS: usize = 1024;
/// Bytes of its uniform: two vectors, and one for each viewer.
const UNIFORM_BYTES: u64 = 16 * (2 + MAX_VIEWERS as u64);

/// What a baseline draws from.
pub struct Frame<'a> {
    pub input: &'a FogInput<'a>,
    pub layout: GridLayout,
    pub profiles: &'a wgpu::TextureView,
}

/// A way from profiles to a texture of sight.
pub trait Baseline {
    fn draw(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, frame: &Frame);
    fn target(&self) -> &Target;
}

/// Group 0 of `profiles.wgsl`.
pub(super) struct ProfileBindings {
    uniform: wgpu::Buffer,
    layout: wgpu::BindGroupLayout,
    /// Made at the first frame. A match keeps its number of viewers, and so its profiles' texture.
    group: Option<wgpu::BindGroup>,
}

impl ProfileBindings {
    pub fn new(gpu: &Gpu, layout: wgpu::BindGroupLayout, viewers: usize) -> Self {
        assert!(viewers <= MAX_VIEWERS);
        Self { uniform: gpu.buffer(UNIFORM_BYTES, wgpu::BufferUsages::UNIFORM), layout, group: None }
    }

    /// Uploads `frame`, and returns the group that reads it.
    pub fn set(&mut self, gpu: &Gpu, frame: &Frame) -> &wgpu::BindGroup {
        let Frame { input, layout, profiles } = *frame;
        let directions = input.sight.map().expect("the level is baked").manifest().options.directions;
        let texels = |metres: f32| metres / layout.texel;
        let mut vectors = vec![
            [layout.width as f32, layout.height as f32, directions as f32, texels(input.settings.offset)],
            [texels(input.sight.tolerance().reach), 0.0, 0.0, 0.0],
        ];
        vectors.extend(input.viewers.iter().map(|viewer| {
            let at = viewer.position - layout.origin;
            [at.x, at.y, viewer.range, 0.0].map(texels)
        }));
        gpu.queue.write_buffer(&self.uniform, 0, bytemuck::cast_slice(&vectors));
        let resources = [self.uniform.as_entire_binding(), wgpu::BindingResource::TextureView(profiles)];
        self.group.get_or_insert_with(|| gpu.bind(&self.layout, &resources))
    }
}
