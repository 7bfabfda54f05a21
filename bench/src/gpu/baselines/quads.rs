//! A quad for each viewer, in one instanced draw.

use super::Target;
use super::profiles::{Baseline, Frame, ProfileBindings};
use crate::gpu::rig::Gpu;
use fogline::sight::GridLayout;
use fogline::wgpu;

pub struct Quads {
    target: Target,
    pipeline: wgpu::RenderPipeline,
    profiles: ProfileBindings,
}

impl Quads {
    pub fn new(gpu: &Gpu, layout: GridLayout, viewers: usize) -> Self {
        let target = Target::with_depth(gpu, layout);
        let module = gpu.shader(concat!(include_str!("profiles.wgsl"), include_str!("quads.wgsl")));
        let pipeline = target.pipeline(gpu, &module, &[]);
        let profiles = ProfileBindings::new(gpu, pipeline.get_bind_group_layout(0), viewers);
        Self { target, pipeline, profiles }
    }
}

impl Baseline for Quads {
    fn draw(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, frame: &Frame) {
        let mut pass = self.target.begin(encoder);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, self.profiles.set(gpu, frame), &[]);
        pass.draw(0..6, 0..frame.input.viewers.len() as u32);
    }

    fn target(&self) -> &Target {
        &self.target
    }
}
