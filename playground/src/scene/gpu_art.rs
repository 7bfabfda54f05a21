//! A level's [`Art`] on the GPU, where it takes the place of the ground.

use super::gpu;
use super::pipelines::{Draw, Pipelines};
use crate::modelling::art::Art;
use crate::parts::Parts;
use bytemuck::{Pod, Zeroable};
use fogline::Level;
use fogline::glam::{UVec2, Vec2, Vec3Swizzles, Vec4};
use std::rc::Rc;
use wgpu::{
    BindingResource, BufferUsages, Device, Queue, RenderPass, TextureFormat, TextureUsages, TextureView,
};

/// A picture with no more pixels along a square than this is pixel art, whose pixels keep their edges.
const PIXEL_ART_SQUARE: f32 = 64.5;

/// See `Art` in art.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct ArtUniform {
    pub area: Vec4,
    pub ground: Vec4,
    pub size: Vec2,
    pub height: f32,
    pub crisp: f32,
}

pub struct GpuArt {
    pub source: Rc<Art>,
    picture: TextureView,
    uniform: wgpu::Buffer,
    group: wgpu::BindGroup,
}

impl Drop for GpuArt {
    fn drop(&mut self) {
        self.picture.texture().destroy();
        self.uniform.destroy();
    }
}

impl GpuArt {
    pub fn new(device: &Device, queue: &Queue, pipelines: &Pipelines, art: &Rc<Art>, level: &Level) -> Self {
        let (picture, bounds, area) = (upload(device, queue, art), level.bounds(), art.area());
        let square = Parts::of(level).properties().square.unwrap_or(Vec2::ONE);
        let uniform = ArtUniform {
            area: (area.min, area.max - area.min).into(),
            ground: (bounds.min.xz().min(area.min), bounds.max.xz().max(area.max)).into(),
            size: UVec2::new(picture.texture().width(), picture.texture().height()).as_vec2(),
            height: bounds.min.y,
            crisp: f32::from((square / art.pixel()).max_element() <= PIXEL_ART_SQUARE),
        };
        let uniform = gpu::filled(device, queue, "scene.art", &[uniform], BufferUsages::UNIFORM);
        let resources = [
            uniform.as_entire_binding(),
            BindingResource::TextureView(&picture),
            BindingResource::Sampler(&pipelines.mipmapped),
        ];
        let group = gpu::bind(device, "scene.art", &pipelines.art_layout, &resources);
        Self { source: art.clone(), picture, uniform, group }
    }

    pub fn bytes(&self) -> u64 {
        gpu::texture_bytes(&self.picture) * 4 / 3
    }

    pub fn draw(&self, pass: &mut RenderPass, pipelines: &Pipelines) {
        pass.set_pipeline(pipelines.get(Draw::Art));
        pass.set_bind_group(3, &self.group, &[]);
        pass.draw(0..4, 0..1);
    }
}

/// Leaves out the mip levels that are too large for the device.
fn upload(device: &Device, queue: &Queue, art: &Art) -> TextureView {
    let most = device.limits().max_texture_dimension_2d;
    let mut mips = art.mips().skip_while(|(size, _)| size.max_element() > most).peekable();
    let size = mips.peek().map_or(UVec2::ONE, |&(size, _)| size);
    let mut descriptor = gpu::describe("scene.art", size.into(), TextureFormat::Rgba8UnormSrgb);
    descriptor.mip_level_count = size.max_element().ilog2() + 1;
    descriptor.usage |= TextureUsages::COPY_DST;
    let texture = device.create_texture(&descriptor);
    for (mip_level, (size, pixels)) in (0..).zip(mips) {
        gpu::write(
            queue,
            wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() },
            size.into(),
            &pixels,
        );
    }
    texture.create_view(&Default::default())
}
