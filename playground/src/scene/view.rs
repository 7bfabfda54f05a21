//! The textures that one picture is drawn in.

use super::camera::Lens;
use super::gpu;
use super::pipelines::{DEPTH_FORMAT, Pipelines};
use bytemuck::{Pod, Zeroable};
use fogline::glam::{Mat4, Vec3, Vec4};
use wgpu::{BindingResource, Device, Queue, TextureView};

/// See `Camera` in common.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct CameraUniform {
    pub view_projection: Mat4,
    pub inverse: Mat4,
    pub eye: Vec3,
    pub unit_scale: f32,
    pub right: Vec3,
    pub cutaway: f32,
    pub up: Vec3,
    pub perspective: f32,
    pub pixel: Vec3,
    pub cut: f32,
}

/// A lens as the shaders see it.
pub(super) struct CameraBinding {
    buffer: wgpu::Buffer,
    pub group: wgpu::BindGroup,
}

impl CameraBinding {
    pub fn new(device: &Device, pipelines: &Pipelines) -> Self {
        let buffer = gpu::uniform::<CameraUniform>(device, "scene.camera");
        let group =
            gpu::bind(device, "scene.camera", &pipelines.camera_layout, &[buffer.as_entire_binding()]);
        Self { buffer, group }
    }

    pub fn write(&self, queue: &Queue, lens: &Lens, [width, height]: [u32; 2]) {
        // The sky needs directions only, and they keep more precision without the translation.
        let rotation = Mat4 { w_axis: Vec4::W, ..lens.view };
        let uniform = CameraUniform {
            view_projection: lens.view_projection(),
            inverse: (lens.projection * rotation).inverse(),
            eye: lens.eye,
            unit_scale: lens.unit_scale,
            right: lens.view.row(0).truncate(),
            cutaway: f32::from(lens.overview),
            up: lens.view.row(1).truncate(),
            perspective: f32::from(lens.projection.w_axis.w == 0.0),
            pixel: Vec3::new(2.0 / width as f32, 2.0 / height as f32, (height as f32 / 600.0).max(1.3)),
            cut: lens.cut.unwrap_or(f32::MAX),
        };
        queue.write_buffer(&self.buffer, 0, bytemuck::bytes_of(&uniform));
    }
}

/// One of a view's two colour textures.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// What the scene is drawn into.
    Color,
    /// What the fog, or another effect, is drawn into.
    Fogged,
}

/// Linear colour and depth of one size. A view takes one lens for each submission.
pub struct View {
    size: [u32; 2],
    colors: [TextureView; 2],
    depth: TextureView,
    pub(super) pictures: [wgpu::BindGroup; 2],
    pub(super) camera: CameraBinding,
}

impl Drop for View {
    fn drop(&mut self) {
        self.colors.iter().chain([&self.depth]).for_each(|view| view.texture().destroy());
        self.camera.buffer.destroy();
    }
}

impl View {
    pub(super) fn new(device: &Device, pipelines: &Pipelines, size: [u32; 2]) -> Self {
        let format = pipelines.options.hdr_format;
        let size = size.map(|side| side.clamp(1, device.limits().max_texture_dimension_2d));
        let colors = ["scene.color", "scene.fogged"].map(|label| gpu::target(device, label, size, format));
        let pictures = colors.each_ref().map(|color| {
            let resources =
                [BindingResource::TextureView(color), BindingResource::Sampler(&pipelines.clamped)];
            gpu::bind(device, "scene.picture", &pipelines.picture_layout, &resources)
        });
        let depth = gpu::target(device, "scene.depth", size, DEPTH_FORMAT);
        Self { size, colors, depth, pictures, camera: CameraBinding::new(device, pipelines) }
    }

    /// Width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The scene in linear light.
    pub fn color(&self) -> &TextureView {
        &self.colors[Source::Color as usize]
    }

    /// A second texture like it, for the fog to be drawn into.
    pub fn fogged(&self) -> &TextureView {
        &self.colors[Source::Fogged as usize]
    }

    /// Depth, which is 1 in the sky.
    pub fn depth(&self) -> &TextureView {
        &self.depth
    }

    /// The GPU memory that it holds.
    pub fn gpu_bytes(&self) -> u64 {
        2 * gpu::texture_bytes(self.color()) + gpu::texture_bytes(&self.depth)
    }
}
