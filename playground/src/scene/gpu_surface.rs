//! A [`Surface`] on the GPU.

use super::gpu::{self, Geometry};
use super::pipelines::{Draw, Pipelines};
use crate::modelling::ground_map::GroundMap;
use crate::parts::{Material, Piece, Reshaped, Simplifier, Surface};
use fogline::Level;
use fogline::glam::{Mat4, Vec2};
use fogline::level::Rect;
use wgpu::{BindingResource, Device, Queue, RenderPass, TextureView};

struct GpuPiece {
    geometry: Geometry,
    skirt: Geometry,
}

impl GpuPiece {
    fn new(device: &Device, queue: &Queue, Piece { positions, triangles, skirt }: &Piece) -> Self {
        Self {
            geometry: Geometry::new(device, queue, "scene.surface", positions, triangles),
            skirt: Geometry::new(device, queue, "scene.skirt", &skirt.vertices, &skirt.triangles),
        }
    }
}

pub struct GpuSurface {
    material: Material,
    pieces: Vec<GpuPiece>,
    map: TextureView,
    /// The map's texels, if breaches are drawn into them.
    cutaway: Option<GroundMap>,
    simplifier: Option<Box<dyn Simplifier>>,
    /// The level's uniform, with this surface's map.
    pub group: wgpu::BindGroup,
}

impl Drop for GpuSurface {
    fn drop(&mut self) {
        self.map.texture().destroy();
    }
}

impl GpuSurface {
    pub fn new(
        device: &Device,
        queue: &Queue,
        pipelines: &Pipelines,
        patterns: &TextureView,
        globals: &wgpu::Buffer,
        Surface { material, pieces, map: texels, simplifier }: Surface,
    ) -> Self {
        let map = gpu::image(device, queue, "scene.ground_map", texels.size, &texels.texels);
        let resources = [
            globals.as_entire_binding(),
            BindingResource::TextureView(&map),
            BindingResource::TextureView(patterns),
            BindingResource::Sampler(&pipelines.clamped),
            BindingResource::Sampler(&pipelines.repeated),
        ];
        Self {
            material,
            pieces: pieces.iter().map(|piece| GpuPiece::new(device, queue, piece)).collect(),
            group: gpu::bind(device, "scene.level", &pipelines.level_layout, &resources),
            map,
            cutaway: (material == Material::Cutaway).then_some(texels),
            simplifier,
        }
    }

    /// Redoes the pieces that differ in `level`, and has `shade` redo their area's map. Says whether it could;
    /// if not, it has to be made anew.
    pub fn reshape(
        &mut self,
        device: &Device,
        queue: &Queue,
        level: &Level,
        shade: impl Fn(Rect) -> Option<GroundMap>,
    ) -> bool {
        let reshaped = self.simplifier.as_mut().and_then(|simplifier| simplifier.reshape(level));
        let Some(Reshaped { area, pieces }) = reshaped else { return false };
        for (index, piece) in pieces {
            self.pieces[index] = GpuPiece::new(device, queue, &piece);
        }
        shade(area).inspect(|texels| write(queue, &self.map, texels)).is_some()
    }

    pub fn mark_breaches(&mut self, queue: &Queue, level: &Level) {
        let Some(texels) = &mut self.cutaway else { return };
        texels.mark_breaches(level);
        write(queue, &self.map, texels);
    }

    /// How far its triangles lie above the true ground at a point.
    pub fn excess(&self, at: Vec2) -> f32 {
        self.simplifier.as_ref().map_or(0.0, |simplifier| simplifier.excess(at))
    }

    pub fn bytes(&self) -> u64 {
        let pieces = self.pieces.iter().map(|piece| piece.geometry.bytes() + piece.skirt.bytes());
        pieces.sum::<u64>() + gpu::texture_bytes(&self.map)
    }

    /// Draws its colours, or with `shadows` its depth alone.
    pub fn draw(&self, pass: &mut RenderPass, pipelines: &Pipelines, view_projection: Mat4, shadows: bool) {
        let solid = pipelines.get(if shadows { Draw::SolidShadow } else { Draw::Solid });
        let own = pipelines.get(match (self.material, shadows) {
            (Material::Ground, false) => Draw::Terrain,
            (Material::Ground, true) => Draw::TerrainShadow,
            (Material::Cutaway, false) => Draw::Mesh,
            (Material::Cutaway, true) => Draw::MeshShadow,
        });
        pass.set_bind_group(1, &self.group, &[]);
        self.pieces.iter().for_each(|piece| piece.skirt.draw(pass, solid, view_projection));
        self.pieces.iter().for_each(|piece| piece.geometry.draw(pass, own, view_projection));
    }
}

fn write(queue: &Queue, map: &TextureView, GroundMap { first, size, texels }: &GroundMap) {
    let origin = wgpu::Origin3d { x: first.x, y: first.y, z: 0 };
    gpu::write(queue, wgpu::TexelCopyTextureInfo { origin, ..map.texture().as_image_copy() }, *size, texels);
}
