//! Guards' cones on the GPU.

use super::frame::ConeVertex;
use super::gpu::Stream;
use super::pipelines::{Draw, Pipelines};
use wgpu::{Device, Queue, RenderPass};

pub struct GpuCones(Stream<ConeVertex>);

impl GpuCones {
    pub fn new(device: &Device) -> Self {
        Self(Stream::new(device, "scene.cones", 3))
    }

    pub fn upload(&mut self, device: &Device, queue: &Queue, vertices: &[ConeVertex]) {
        vertices.clone_into(&mut self.0.items);
        self.0.upload(device, queue);
    }

    pub fn is_empty(&self) -> bool {
        self.0.items.is_empty()
    }

    pub fn bytes(&self) -> u64 {
        self.0.buffer.size()
    }

    pub fn draw(&self, pass: &mut RenderPass, pipelines: &Pipelines) {
        if !self.is_empty() {
            pass.set_pipeline(pipelines.get(Draw::Cone));
            let vertices = self.0.bind(pass, 0, &(0..self.0.items.len()));
            pass.draw(vertices, 0..1);
        }
    }
}
