//! The sun's shadow map. Only what stands still is in it, so it is drawn again only when that or the sun changes.

use super::camera::Lens;
use super::gpu;
use super::pipelines::{Pipelines, SHADOW_FORMAT};
use super::view::CameraBinding;
use fogline::glam::{BVec3, Mat4, Vec2, Vec3};
use fogline::level::Bounds;
use wgpu::{BindingResource, Device, Queue};

/// How the shadow map lies over the level.
#[derive(Clone, Copy)]
pub struct ShadowFit {
    /// From the world to the sun's clip space.
    pub view_projection: Mat4,
    /// A texel's side, in metres.
    pub texel: f32,
    /// How far the filter's taps lie apart, in texture coordinates.
    pub spread: f32,
}

pub struct Shadow {
    pub map: wgpu::TextureView,
    pub camera: CameraBinding,
    pub group: wgpu::BindGroup,
    size: u32,
    soft: bool,
    /// The sun that the map holds; `None` when it is out of date.
    pub sun: Option<Vec3>,
    pub fit: ShadowFit,
}

impl Shadow {
    pub fn new(device: &Device, pipelines: &Pipelines, software: bool) -> Self {
        let size = device.limits().max_texture_dimension_2d.min(if software { 2048 } else { 4096 });
        let map = gpu::target(device, "scene.shadow", [size; 2], SHADOW_FORMAT);
        let resources = [BindingResource::TextureView(&map), BindingResource::Sampler(&pipelines.comparing)];
        Self {
            group: gpu::bind(device, "scene.shadow", &pipelines.shadow_layout, &resources),
            camera: CameraBinding::new(device, pipelines),
            map,
            size,
            soft: !software,
            sun: None,
            fit: ShadowFit { view_projection: Mat4::IDENTITY, texel: 1.0, spread: 0.0 },
        }
    }

    /// Points the sun's camera at a box. What lies above `cut` casts no shadow.
    pub fn aim(&mut self, queue: &Queue, sun: Vec3, Bounds { min, max }: Bounds, cut: Option<f32>) {
        // The margin leaves room for units that stand on the highest ground.
        let (center, reach) = (min.midpoint(max), min.distance(max) * 0.5 + 20.0);
        let eye = center + sun.normalize_or(Vec3::Y) * reach;
        let view = Lens::parallel(eye, center, Vec2::ONE, 1.0).view;
        let corner = |i: u32| Vec3::select(BVec3::new(i & 1 > 0, i & 2 > 0, i & 4 > 0), min, max);
        let half = (0..8)
            .fold(Vec2::splat(1e-3), |half, i| half.max(view.transform_point3(corner(i)).truncate().abs()));
        let lens = Lens { cut, ..Lens::parallel(eye, center, half * 1.01, 2.0 * reach) };
        self.camera.write(queue, &lens, [self.size; 2]);
        let spread = if self.soft { 0.8 / self.size as f32 } else { 0.0 };
        let texel = 2.0 * half.max_element() / self.size as f32;
        self.fit = ShadowFit { view_projection: lens.view_projection(), texel, spread };
        self.sun = Some(sun);
    }
}
