//! The level from above, under the fog.

use super::pipelines::{Draw, Pipelines};
use super::{Lens, Scene, View, gpu};
use bytemuck::{Pod, Zeroable};
use fogline::glam::{Mat4, Vec2, Vec3Swizzles, Vec4};
use fogline::level::Bounds;
use wgpu::{BindingResource, CommandEncoder, Device, Queue, TextureView};

/// Where the minimap goes, and how its fog is read.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Minimap {
    /// Left, top, width and height in pixels of the surface. The level is stretched over it, with +Z down.
    pub rect: [f32; 4],
    /// The corner of the fog texture, in x and z.
    pub fog_origin: Vec2,
    /// Its extent, in metres.
    pub fog_size: Vec2,
    /// The share of light left in unexplored and in explored ground.
    pub shade: [f32; 2],
}

/// The point of the level at `uv` in the minimap, from (0, 0) at its top left to (1, 1).
pub fn minimap_point(bounds: Bounds, uv: Vec2) -> Vec2 {
    bounds.min.xz() + uv.clamp(Vec2::ZERO, Vec2::ONE) * (bounds.max - bounds.min).xz()
}

/// See `Minimap` in minimap.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct MinimapUniform {
    pub view_projection: Mat4,
    pub level: Vec4,
    pub fog: Vec4,
    pub shade: Vec4,
    pub marks: Vec4,
}

/// The picture under the minimap's fog, and its bindings.
pub(super) struct Overview {
    pub view: View,
    /// The picture shows the present level.
    pub fresh: bool,
    uniform: wgpu::Buffer,
    group: Option<wgpu::BindGroup>,
}

impl Overview {
    pub fn new(device: &Device, pipelines: &Pipelines, format: wgpu::TextureFormat) -> Self {
        let uniform = gpu::uniform::<MinimapUniform>(device, "scene.minimap");
        Self { view: View::with(device, pipelines, format, [256; 2]), fresh: false, uniform, group: None }
    }
}

impl Scene {
    /// Sets the minimap's fog: sight in red and explored ground in green. Call it when the texture is replaced.
    pub fn set_minimap_fog(&mut self, device: &Device, fog: &TextureView) {
        let resources = [
            self.overview.uniform.as_entire_binding(),
            BindingResource::TextureView(self.overview.view.color()),
            BindingResource::TextureView(fog),
            BindingResource::Sampler(&self.pipelines.clamped),
        ];
        self.overview.group =
            Some(gpu::bind(device, "scene.minimap", &self.pipelines.minimap_layout, &resources));
    }

    /// Draws the minimap over a finished picture, with the outline of what `lens` sees.
    pub fn minimap(
        &mut self,
        queue: &Queue,
        encoder: &mut CommandEncoder,
        surface: &TextureView,
        minimap: &Minimap,
        lens: &Lens,
    ) {
        let (Some(stage), Some(group)) = (&self.stage, &self.overview.group) else { return };
        let [x, y, width, height] = minimap.rect;
        let room = Vec2::new(surface.texture().width() as f32, surface.texture().height() as f32);
        if !(x >= 0.0
            && y >= 0.0
            && width >= 1.0
            && height >= 1.0
            && x + width <= room.x
            && y + height <= room.y)
        {
            return;
        }
        let Bounds { min, max } = stage.level.bounds();
        let extent = (max - min).xz().max(Vec2::splat(1e-6));
        if !self.overview.fresh {
            let (center, view) = (min.midpoint(max), &self.overview.view);
            let above =
                Lens::parallel(center.with_y(max.y + 20.0), center, extent / 2.0, max.y - min.y + 40.0);
            view.camera.write(queue, &above, view.size());
            let mut pass = gpu::pass(encoder, "scene.overview", Some(view.color()), Some(view.depth()), true);
            self.bind(&mut pass, stage, view);
            stage.draw(&mut pass, &self.pipelines, above.view_projection(), false);
            self.overview.fresh = true;
        }
        let dot = width.max(height) / if self.props.is_crowded() { 300.0 } else { 100.0 };
        let uniform = MinimapUniform {
            view_projection: lens.view_projection(),
            level: (min.xz(), extent).into(),
            fog: (minimap.fog_origin, minimap.fog_size).into(),
            shade: Vec4::new(minimap.shade[0], minimap.shade[1], 1.0 / width, 1.0 / height),
            marks: Vec4::new(lens.target.y, dot.max(0.5), 0.0, 0.0),
        };
        queue.write_buffer(&self.overview.uniform, 0, bytemuck::bytes_of(&uniform));

        let mut pass = gpu::pass(encoder, "scene.minimap", Some(surface), None, false);
        pass.set_viewport(x, y, width, height, 0.0, 1.0);
        pass.set_bind_group(0, group, &[]);
        pass.set_pipeline(self.pipelines.get(Draw::MinimapGround));
        pass.draw(0..3, 0..1);
        pass.set_pipeline(self.pipelines.get(Draw::MinimapDots));
        self.props.draw_dots(&mut pass);
    }
}
