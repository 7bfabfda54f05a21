//! What lasts as long as a level: its geometry on the GPU, and the uniform that lights it.

use super::gpu::{self, Geometry};
use super::ground_map::GroundMap;
use super::pipelines::{Draw, Pipelines};
use super::shapes::{Shapes, corners, hash, lift};
use super::{Lighting, Prop, Scene, Site, buildings, patterns, terrain, walls};
use bytemuck::{Pod, Zeroable};
use fogline::Level;
use fogline::glam::{Mat4, Vec2, Vec3, Vec3Swizzles, Vec4};
use std::rc::Rc;
use wgpu::{BindingResource, Device, Queue};

/// See `Globals` in common.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Globals {
    pub to_shadow: Mat4,
    pub sun: Vec3,
    pub shadow_texel: f32,
    pub sun_color: Vec3,
    pub shadow_spread: f32,
    pub sky: Vec3,
    pub lamp_count: u32,
    pub bounce: Vec3,
    pub water: f32,
    pub origin: Vec4,
    pub per_extent: Vec4,
    pub paved: Vec4,
    pub palette: Vec4,
    pub lamps: [[Vec4; 2]; Lighting::LAMPS],
}

pub struct Stage {
    pub level: Level,
    site: Rc<Site>,
    /// The terrain, a grid's floor, or a mesh.
    ground: Geometry,
    network: Option<terrain::Network>,
    skirt: Geometry,
    structures: Geometry,
    ground_map: wgpu::TextureView,
    /// A mesh's map, kept for breaches to be drawn into.
    cutaway: Option<GroundMap>,
    globals: wgpu::Buffer,
    pub group: wgpu::BindGroup,
}

impl Drop for Stage {
    fn drop(&mut self) {
        self.ground_map.texture().destroy();
        self.globals.destroy();
    }
}

impl Stage {
    pub fn new(device: &Device, queue: &Queue, scene: &Scene, level: &Level, site: &Rc<Site>) -> Self {
        let (bounds, mut skirt) = (level.bounds(), Shapes::default());
        let budget = if scene.options.software { 24_000 } else { 300_000 };
        let network = level.heightfield().map(|field| terrain::Network::new(field, budget));
        let (ground, map) = if let Some(mesh) = level.mesh() {
            (
                Geometry::new(device, queue, "scene.mesh", &mesh.positions, &mesh.triangles),
                GroundMap::cutaway(level),
            )
        } else {
            let (positions, triangles) = match level.heightfield().zip(network.as_ref()) {
                Some((field, network)) => network.mesh(field),
                None => {
                    let floor =
                        corners(bounds.min.xz(), bounds.max.xz()).map(|corner| lift(corner, bounds.min.y));
                    (floor.to_vec(), vec![[0, 2, 1], [0, 3, 2]])
                }
            };
            terrain::skirt(&mut skirt, &positions, &triangles, bounds.min, bounds.max);
            (
                Geometry::new(device, queue, "scene.terrain", &positions, &triangles),
                GroundMap::terrain(level, site),
            )
        };
        let ground_map = gpu::image(device, queue, "scene.ground_map", map.size, &map.texels);
        let globals = gpu::uniform::<Globals>(device, "scene.globals");
        let resources = [
            globals.as_entire_binding(),
            BindingResource::TextureView(&ground_map),
            BindingResource::TextureView(&scene.patterns),
            BindingResource::Sampler(&scene.pipelines.clamped),
            BindingResource::Sampler(&scene.pipelines.repeated),
        ];
        Self {
            level: level.clone(),
            site: site.clone(),
            ground,
            network,
            skirt: Geometry::new(device, queue, "scene.skirt", &skirt.vertices, &skirt.triangles),
            structures: structures(device, queue, level, site),
            group: gpu::bind(device, "scene.level", &scene.pipelines.level_layout, &resources),
            ground_map,
            cutaway: level.mesh().map(|_| map),
            globals,
        }
    }

    /// Whether `level` differs from this one in its breaches at most.
    pub fn has_ground_of(&self, level: &Level, site: &Rc<Site>) -> bool {
        self.level.has_geometry_of(level) && (Rc::ptr_eq(site, &self.site) || *site == self.site)
    }

    pub fn set_breached(&mut self, device: &Device, queue: &Queue, level: &Level) {
        self.level = level.clone();
        self.structures = structures(device, queue, level, &self.site);
        if let Some(map) = &mut self.cutaway {
            map.mark_breaches(level);
            let texture = self.ground_map.texture();
            let layout =
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(map.size[0] * 4), ..Default::default() };
            queue.write_texture(texture.as_image_copy(), map.texels.as_flattened(), layout, texture.size());
        }
    }

    /// A prop moved from the true ground to the ground as it is drawn, which may be metres off on a vast level.
    pub fn seat(&self, prop: &Prop) -> Prop {
        let terrain = self.level.heightfield().zip(self.network.as_ref());
        let excess = terrain.map_or(0.0, |(field, network)| network.excess(field, prop.position.xz()));
        Prop { position: prop.position + Vec3::Y * excess, ground: prop.ground + excess, ..*prop }
    }

    /// The box around everything that casts a shadow.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let (level, (min, max)) = (self.level.bounds(), self.structures.bounds());
        (level.min.min(min), level.max.max(max))
    }

    pub fn bytes(&self) -> u64 {
        self.ground.bytes()
            + self.skirt.bytes()
            + self.structures.bytes()
            + gpu::texture_bytes(&self.ground_map)
    }

    /// Writes the uniform. `shadow` is the sun's matrix, a shadow texel in metres, and the spread of its taps.
    pub fn light(&self, queue: &Queue, lighting: &Lighting, shadow: (Mat4, f32, f32)) {
        let bounds = self.level.bounds();
        let extent = (bounds.max - bounds.min).max(Vec3::splat(1e-6));
        let side = extent.xz().max_element();
        let is_grid = self.level.heightfield().is_none();
        let everywhere = [-1e30, -1e30, 1e30, 1e30];
        let mut lamps = [[Vec4::ZERO; 2]; Lighting::LAMPS];
        for (slot, lamp) in lamps.iter_mut().zip(&lighting.lamps) {
            *slot = [lamp.position.extend(lamp.radius), lamp.color.extend(0.0)];
        }
        let to_texture =
            Mat4::from_translation(Vec3::new(0.5, 0.5, 0.0)) * Mat4::from_scale(Vec3::new(0.5, -0.5, 1.0));
        let globals = Globals {
            to_shadow: to_texture * shadow.0,
            sun: lighting.sun.normalize_or(Vec3::Y),
            shadow_texel: shadow.1,
            sun_color: lighting.sun_color,
            shadow_spread: shadow.2,
            sky: lighting.sky,
            lamp_count: lighting.lamps.len().min(Lighting::LAMPS) as u32,
            bounce: lighting.bounce,
            water: self.site.water.unwrap_or(-1e30),
            origin: bounds.min.extend(0.0),
            per_extent: extent.recip().extend(0.0),
            paved: self.site.paved.unwrap_or(if is_grid { everywhere } else { [1.0, 1.0, 0.0, 0.0] }).into(),
            // Gentle land stays green, and only a level that is steep for its size has snow.
            palette: Vec4::new(1.0 / extent.y.max(side * 0.17), 1.0 / (side / 600.0).max(1.0), 0.0, 0.0),
            lamps,
        };
        queue.write_buffer(&self.globals, 0, bytemuck::bytes_of(&globals));
    }

    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        pipelines: &Pipelines,
        view_projection: Mat4,
        shadows: bool,
    ) {
        let (ground, solid) = match (self.level.mesh().is_some(), shadows) {
            (false, false) => (Draw::Terrain, Draw::Solid),
            (true, false) => (Draw::Mesh, Draw::Solid),
            (false, true) => (Draw::TerrainShadow, Draw::SolidShadow),
            (true, true) => (Draw::MeshShadow, Draw::SolidShadow),
        };
        self.structures.draw(pass, pipelines.get(solid), view_projection);
        self.skirt.draw(pass, pipelines.get(solid), view_projection);
        self.ground.draw(pass, pipelines.get(ground), view_projection);
    }
}

/// The texture of [`patterns`].
pub fn pattern_texture(device: &Device, queue: &Queue) -> wgpu::TextureView {
    gpu::image(device, queue, "scene.patterns", [patterns::SIZE; 2], &patterns::texels())
}

fn structures(device: &Device, queue: &Queue, level: &Level, site: &Site) -> Geometry {
    let mut shapes = Shapes::default();
    walls::add(&mut shapes, level, site);
    for &lamp in &site.lamps {
        if let Some(ground) = level.ground(lamp) {
            buildings::lamp_post(&mut shapes, lift(lamp, ground));
        }
    }
    for (index, breach) in (0..).zip(level.breaches()) {
        for stone in 0..14 {
            let share = Vec2::new(hash(index, stone), hash(index, stone + 100));
            let at = breach.min + (breach.max - breach.min) * share;
            if let Some(ground) = level.ground(at) {
                buildings::rubble(&mut shapes, lift(at, ground), hash(index, stone + 200));
            }
        }
    }
    Geometry::new(device, queue, "scene.structures", &shapes.vertices, &shapes.triangles)
}
