//! The level from above, under the fog.

use super::camera::Lens;
use super::gpu;
use super::pipelines::{Draw, Pipelines};
use super::props::Props;
use super::view::View;
use bytemuck::{Pod, Zeroable};
use fogline::glam::{Mat4, Vec2, Vec3Swizzles, Vec4};
use fogline::level::Bounds;
use wgpu::{BindingResource, Device, Queue, RenderPass, TextureView};

/// Pixels along each side of the picture under the fog.
const BACKDROP_SIDE: u32 = 256;
/// Metres above and below the level's bounds that it takes in, for roofs and skirts.
const CLEARANCE: f32 = 20.0;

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

impl Minimap {
    /// Whether it has an area, and lies wholly on `surface`.
    pub(super) fn fits(&self, surface: &TextureView) -> bool {
        let [x, y, width, height] = self.rect;
        let room = Vec2::new(surface.texture().width() as f32, surface.texture().height() as f32);
        x >= 0.0 && y >= 0.0 && width >= 1.0 && height >= 1.0 && x + width <= room.x && y + height <= room.y
    }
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
pub(super) struct MinimapPass {
    backdrop: View,
    /// The backdrop shows another level or light than the present.
    dirty: bool,
    uniform: wgpu::Buffer,
    group: Option<wgpu::BindGroup>,
}

/// A level's size along X and Z, which is never 0.
fn extent(bounds: Bounds) -> Vec2 {
    bounds.extent().max(Vec2::splat(1e-6))
}

impl MinimapPass {
    pub fn new(device: &Device, pipelines: &Pipelines) -> Self {
        let uniform = gpu::uniform::<MinimapUniform>(device, "scene.minimap");
        Self { backdrop: View::new(device, pipelines, [BACKDROP_SIDE; 2]), dirty: true, uniform, group: None }
    }

    pub fn backdrop(&self) -> &View {
        &self.backdrop
    }

    pub fn invalidate(&mut self) {
        self.dirty = true;
    }

    /// If the backdrop is out of date, the lens through which the caller is now to draw it.
    pub fn redraw_backdrop(&mut self, bounds @ Bounds { min, max }: Bounds) -> Option<Lens> {
        let center = min.midpoint(max);
        let (eye, depth) = (center.with_y(max.y + CLEARANCE), max.y - min.y + 2.0 * CLEARANCE);
        std::mem::take(&mut self.dirty).then(|| Lens::parallel(eye, center, extent(bounds) / 2.0, depth))
    }

    pub fn has_fog(&self) -> bool {
        self.group.is_some()
    }

    pub fn set_fog(
        &mut self,
        device: &Device,
        pipelines: &Pipelines,
        fog: &TextureView,
        floors: &TextureView,
    ) {
        let resources = [
            self.uniform.as_entire_binding(),
            BindingResource::TextureView(self.backdrop.color()),
            BindingResource::TextureView(fog),
            BindingResource::Sampler(&pipelines.clamped),
            BindingResource::TextureView(floors),
        ];
        self.group = Some(gpu::bind(device, "scene.minimap", &pipelines.minimap_layout, &resources));
    }

    /// Writes the uniform. The dots of a crowd are smaller.
    pub fn prepare(&self, queue: &Queue, minimap: &Minimap, bounds: Bounds, lens: &Lens, crowded: bool) {
        let [_, _, width, height] = minimap.rect;
        let dot = width.max(height) / if crowded { 300.0 } else { 100.0 };
        let uniform = MinimapUniform {
            view_projection: lens.view_projection(),
            level: (bounds.min.xz(), extent(bounds)).into(),
            fog: (minimap.fog_origin, minimap.fog_size).into(),
            shade: Vec4::new(minimap.shade[0], minimap.shade[1], 1.0 / width, 1.0 / height),
            marks: Vec4::new(lens.target.y, dot.max(0.5), lens.cut.unwrap_or(bounds.max.y + CLEARANCE), 0.0),
        };
        queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&uniform));
    }

    pub fn draw(&self, pass: &mut RenderPass, pipelines: &Pipelines, minimap: &Minimap, props: &Props) {
        let [x, y, width, height] = minimap.rect;
        pass.set_viewport(x, y, width, height, 0.0, 1.0);
        pass.set_bind_group(0, self.group.as_ref(), &[]);
        pass.set_pipeline(pipelines.get(Draw::MinimapGround));
        pass.draw(0..3, 0..1);
        pass.set_pipeline(pipelines.get(Draw::MinimapDots));
        props.draw_dots(pass);
    }
}
