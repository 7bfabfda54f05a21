//! Lays the fog over a finished picture in one draw, by its depth.

use super::material::Material;
use crate::fog::shaders::Shader;
use crate::gpu::{Binder, Blend, Buffer, Draw, Gpu, Pipelines, Recorder, Resource, Slot};
use bytemuck::{Pod, Zeroable};
use glam::Mat4;

/// Projections that one submission can hold, each with its own camera.
const CAMERAS: u32 = 16;
/// Bytes from one camera to the next: the alignment that every device accepts.
const STRIDE: u32 = 256;

/// What [`Fog::project`](crate::fog::Fog::project) draws from and into. The three textures have one size.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct ProjectInput<'a> {
    /// The scene in linear light, before tone mapping.
    pub color: &'a wgpu::TextureView,
    /// Its depth: one sample a pixel, no stencil aspect, and made with `TEXTURE_BINDING`.
    pub depth: &'a wgpu::TextureView,
    /// Where the scene under fog goes. It is not `color`.
    pub target: &'a wgpu::TextureView,
    /// The format of `target`; by default its texture's.
    pub format: wgpu::TextureFormat,
    /// From clip space, with depth from 0 to 1, to the world. Perspective or orthographic.
    pub inverse_view_projection: Mat4,
    /// The depth of the sky, which gets no fog: 1 by default, and 0 for reversed depth.
    pub far_depth: f32,
    /// The x, y, width and height in pixels that the scene was drawn into; by default all of it.
    pub viewport: Option<[u32; 4]>,
    /// The x, y, width and height in pixels to write; the rest of `target` is kept.
    pub scissor: Option<[u32; 4]>,
}

impl<'a> ProjectInput<'a> {
    /// A projection over the whole of `target`.
    pub fn new(
        color: &'a wgpu::TextureView,
        depth: &'a wgpu::TextureView,
        target: &'a wgpu::TextureView,
        inverse_view_projection: Mat4,
    ) -> Self {
        let format = target.texture().format();
        Self {
            color,
            depth,
            target,
            format,
            inverse_view_projection,
            far_depth: 1.0,
            viewport: None,
            scissor: None,
        }
    }
}

/// The uniform of `project.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::fog) struct CameraUniform {
    pub inverse_view_projection: [f32; 16],
    pub viewport: [f32; 4],
    pub far_depth: f32,
    pub padding: [f32; 3],
}

pub(in crate::fog) struct Projector {
    binder: Binder,
    cameras: Buffer,
    nearest: wgpu::Sampler,
    next: u32,
}

impl Projector {
    pub fn new(gpu: Gpu) -> Self {
        const SLOTS: &[Slot] = &[
            Slot::UniformAt(size_of::<CameraUniform>() as u64),
            Slot::Floats,
            Slot::Floats,
            Slot::NearestSampler,
        ];
        Self {
            binder: Binder::new(gpu, "fog.project", wgpu::ShaderStages::FRAGMENT, SLOTS, 4),
            cameras: gpu.buffer(
                "fog.project.cameras",
                (CAMERAS * STRIDE).into(),
                wgpu::BufferUsages::UNIFORM,
            ),
            nearest: gpu.counted(gpu.device.create_sampler(&Default::default())),
            next: 0,
        }
    }

    pub fn record(
        &mut self,
        gpu: Gpu,
        recorder: &mut Recorder,
        pipelines: &mut Pipelines<Shader>,
        material: &Material,
        input: &ProjectInput,
    ) {
        let size = input.target.texture().size();
        let viewport = input.viewport.unwrap_or([0, 0, size.width, size.height]);
        let [x, y, width, height] = input.scissor.unwrap_or(viewport);
        let (width, height) =
            (width.min(size.width.saturating_sub(x)), height.min(size.height.saturating_sub(y)));
        if width == 0 || height == 0 {
            return;
        }
        let camera = CameraUniform {
            inverse_view_projection: input.inverse_view_projection.to_cols_array(),
            viewport: viewport.map(|pixels| pixels as f32),
            far_depth: input.far_depth,
            padding: [0.0; 3],
        };
        self.next = (self.next + 1) % CAMERAS;
        gpu.queue.write_buffer(
            &self.cameras.buffer,
            (self.next * STRIDE).into(),
            bytemuck::bytes_of(&camera),
        );
        let shader =
            Shader::Project { look: material.values.look, has_floors: material.values.has_floors != 0 };
        let draw = Draw { shader, fragment: "project", format: input.format, blend: Blend::Replace };
        let resources = [
            (&self.cameras).into(),
            Resource::View(input.color.clone()),
            Resource::View(input.depth.clone()),
            (&self.nearest).into(),
        ];
        let mut pass = recorder.render("project", input.target);
        pass.set_pipeline(&pipelines.render(gpu, draw, &[&material.binder, &self.binder]));
        pass.set_bind_group(0, &material.group, &[]);
        pass.set_bind_group(1, &self.binder.bind(gpu, &resources), &[self.next * STRIDE]);
        pass.set_scissor_rect(x, y, width, height);
        pass.draw(0..3, 0..1);
    }
}
