//! What lasts as long as a level: its geometry on the GPU, and the uniform that lights it.

use super::frame::{Frame, Lighting, Prop};
use super::gpu::{self, Geometry};
use super::gpu_art::GpuArt;
use super::gpu_strokes::GpuStrokes;
use super::gpu_surface::GpuSurface;
use super::object_look::is_cut_away;
use super::objects::GpuObjects;
use super::pipelines::{Draw, Pipelines};
use super::shadow::ShadowFit;
use super::stroke::Stroke;
use crate::modelling::art::Art;
use crate::modelling::buildings;
use crate::modelling::section::section;
use crate::modelling::shapes::{Shapes, hash, lift};
use crate::modelling::site::Site;
use crate::parts::{Overlaid, Parts};
use bytemuck::{Pod, Zeroable};
use fogline::Level;
use fogline::glam::{Mat4, Vec2, Vec3, Vec3Swizzles, Vec4};
use fogline::level::Bounds;
use std::rc::Rc;
use wgpu::{Device, Queue, RenderPass, TextureView};

/// Triangles that a surface is simplified to, on a software adapter and on any other.
const SOFTWARE_TRIANGLES: usize = 24_000;
const HARDWARE_TRIANGLES: usize = 300_000;
/// Rectangles of paving: min x, min z, max x, max z.
const EVERYWHERE: [f32; 4] = [-1e30, -1e30, 1e30, 1e30];
const NOWHERE: [f32; 4] = [1.0, 1.0, 0.0, 0.0];
/// Stones of rubble in each breach.
const STONES: u32 = 14;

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

pub struct GpuLevel {
    level: Level,
    /// Its bounds set the ground's colours, so that edits do not shift them.
    unedited: Level,
    site: Rc<Site>,
    paved: [f32; 4],
    surfaces: Vec<GpuSurface>,
    art: Option<GpuArt>,
    structures: Geometry,
    /// The walls that are left out of those, and their outlines.
    overlaid: Overlaid,
    pub outlines: GpuStrokes,
    objects: GpuObjects,
    /// The height at which it is cut, with the faces that this lays bare.
    section: Option<(f32, Geometry)>,
    globals: wgpu::Buffer,
}

impl Drop for GpuLevel {
    fn drop(&mut self) {
        self.globals.destroy();
    }
}

impl GpuLevel {
    pub fn new(
        device: &Device,
        queue: &Queue,
        pipelines: &Pipelines,
        patterns: &TextureView,
        level: &Level,
        Frame { site, unedited, overlaid, .. }: &Frame,
    ) -> Self {
        let mut shown = Self {
            level: level.clone(),
            unedited: unedited.as_ref().unwrap_or(level).clone(),
            site: site.clone(),
            paved: site.paved.unwrap_or(if Parts::of(level).properties().outdoors {
                NOWHERE
            } else {
                EVERYWHERE
            }),
            surfaces: Vec::new(),
            art: None,
            structures: Geometry::new::<Vec3>(device, queue, "scene.structures", &[], &[]),
            overlaid: *overlaid,
            outlines: GpuStrokes::new(device),
            objects: GpuObjects::default(),
            section: None,
            globals: gpu::uniform::<Globals>(device, "scene.globals"),
        };
        shown.upload_surfaces(device, queue, pipelines, patterns);
        shown.upload_structures(device, queue);
        shown.objects.update(device, queue, level);
        shown
    }

    fn upload_surfaces(
        &mut self,
        device: &Device,
        queue: &Queue,
        pipelines: &Pipelines,
        patterns: &TextureView,
    ) {
        let upload = |surface| GpuSurface::new(device, queue, pipelines, patterns, &self.globals, surface);
        let budget = if pipelines.options.software { SOFTWARE_TRIANGLES } else { HARDWARE_TRIANGLES };
        self.surfaces = Parts::of(&self.level)
            .surfaces(&self.site, &self.unedited, budget)
            .into_iter()
            .map(upload)
            .collect();
    }

    fn upload_structures(&mut self, device: &Device, queue: &Queue) {
        let (mut shapes, outlines) = Parts::of(&self.level).structures(&self.site, self.overlaid);
        if self.overlaid == Overlaid::Nothing {
            add_furniture(&mut shapes, &self.level, &self.site);
        }
        self.structures =
            Geometry::new(device, queue, "scene.structures", &shapes.vertices, &shapes.triangles);
        let ground = self.level.bounds().min.y;
        let mut strokes: Vec<_> = outlines.iter().flat_map(|segment| Stroke::of(segment, ground)).collect();
        // Doors and windows lie over the walls that they join.
        strokes.sort_by(|a, b| a.pen.width.total_cmp(&b.pen.width));
        self.outlines.upload(device, queue, &strokes);
    }

    /// Changes which walls are only outlines, and says whether that is news.
    pub fn set_overlaid(&mut self, device: &Device, queue: &Queue, overlaid: Overlaid) -> bool {
        let is_news = std::mem::replace(&mut self.overlaid, overlaid) != overlaid;
        if is_news {
            self.upload_structures(device, queue);
        }
        is_news
    }

    /// Whether a picture takes the place of its ground.
    pub fn has_art(&self) -> bool {
        self.art.is_some()
    }

    /// The level that it shows.
    pub fn source(&self) -> &Level {
        &self.level
    }

    /// Whether `level` differs from this one in its edits and breaches at most.
    pub fn is_version_of(&self, level: &Level, site: &Rc<Site>) -> bool {
        self.level.has_geometry_of(level) && (Rc::ptr_eq(site, &self.site) || *site == self.site)
    }

    /// Shows another version of its level, and makes again only what differs.
    pub fn follow(
        &mut self,
        device: &Device,
        queue: &Queue,
        pipelines: &Pipelines,
        patterns: &TextureView,
        level: &Level,
    ) {
        let before = std::mem::replace(&mut self.level, level.clone());
        let (is_reshaped, is_breached) =
            (!Parts::of(level).has_surfaces_of(&before), level.breaches() != before.breaches());
        if is_reshaped {
            let shade = |area| Parts::of(level).shade_again(&self.site, &self.unedited, area);
            if !self.surfaces.iter_mut().all(|surface| surface.reshape(device, queue, level, shade)) {
                self.upload_surfaces(device, queue, pipelines, patterns);
            }
        } else if is_breached {
            self.surfaces.iter_mut().for_each(|surface| surface.mark_breaches(queue, level));
        }
        if is_reshaped || is_breached || Parts::of(level).lines() != Parts::of(&before).lines() {
            self.upload_structures(device, queue);
        }
        self.objects.update(device, queue, level);
        self.section = None;
    }

    /// Shows another picture in place of its ground, or none, and says whether that is news.
    pub fn set_art(
        &mut self,
        device: &Device,
        queue: &Queue,
        pipelines: &Pipelines,
        art: Option<&Rc<Art>>,
    ) -> bool {
        let is_news = self.art.as_ref().map(|shown| Rc::as_ptr(&shown.source)) != art.map(Rc::as_ptr);
        if is_news {
            self.art = art.map(|art| GpuArt::new(device, queue, pipelines, art, &self.level));
        }
        is_news
    }

    /// Cuts it at another height or not at all, and says whether that is news.
    pub fn set_cut(&mut self, device: &Device, queue: &Queue, cut: Option<f32>) -> bool {
        if cut == self.section.as_ref().map(|&(y, _)| y) {
            return false;
        }
        self.section = cut.map(|y| {
            let is_mesh = Parts::of(&self.level).properties().has_free_walls;
            let objects = self.level.objects().into_iter().filter(|object| is_mesh || is_cut_away(object));
            let lids = section(&self.level, objects, y);
            (y, Geometry::new(device, queue, "scene.section", &lids.vertices, &lids.triangles))
        });
        true
    }

    /// A prop moved from the true ground to the ground as it is drawn, which may be metres off on a vast level.
    pub fn seat(&self, prop: &Prop) -> Prop {
        let excess: f32 = self.surfaces.iter().map(|surface| surface.excess(prop.position.xz())).sum();
        Prop { position: prop.position + Vec3::Y * excess, ground: prop.ground + excess, ..*prop }
    }

    /// The box around everything that casts a shadow.
    pub fn bounds(&self) -> Bounds {
        gpu::union(self.level.bounds(), self.structures.bounds())
    }

    pub fn bytes(&self) -> u64 {
        self.structures.bytes()
            + self.outlines.bytes()
            + self.objects.bytes()
            + self.art.as_ref().map_or(0, GpuArt::bytes)
            + self.section.as_ref().map_or(0, |(_, lids)| lids.bytes())
            + self.surfaces.iter().map(GpuSurface::bytes).sum::<u64>()
    }

    /// Writes the uniform.
    pub fn light(&self, queue: &Queue, lighting: &Lighting, shadow: ShadowFit) {
        let bounds = self.level.bounds();
        let extent = (bounds.max - bounds.min).max(Vec3::splat(1e-6));
        let side = extent.xz().max_element();
        let (lowest, highest) = (self.unedited.bounds().min.y, self.unedited.bounds().max.y);
        let mut lamps = [[Vec4::ZERO; 2]; Lighting::LAMPS];
        for (slot, lamp) in lamps.iter_mut().zip(&lighting.lamps) {
            *slot = [lamp.position.extend(lamp.radius), lamp.color.extend(0.0)];
        }
        let to_texture =
            Mat4::from_translation(Vec3::new(0.5, 0.5, 0.0)) * Mat4::from_scale(Vec3::new(0.5, -0.5, 1.0));
        let globals = Globals {
            to_shadow: to_texture * shadow.view_projection,
            sun: lighting.sun.normalize_or(Vec3::Y),
            shadow_texel: shadow.texel,
            sun_color: lighting.sun_color,
            shadow_spread: shadow.spread,
            sky: lighting.sky,
            lamp_count: lighting.lamps.len().min(Lighting::LAMPS) as u32,
            bounce: lighting.bounce,
            water: self.site.water.unwrap_or(-1e30),
            origin: bounds.min.extend(0.0),
            per_extent: extent.recip().extend(0.0),
            paved: self.paved.into(),
            // Gentle land stays green, and only a level that is steep for its size has snow.
            palette: Vec4::new(
                1.0 / (highest - lowest).max(side * 0.17),
                1.0 / (side / 600.0).max(1.0),
                lowest,
                0.0,
            ),
            lamps,
        };
        queue.write_buffer(&self.globals, 0, bytemuck::bytes_of(&globals));
    }

    /// Binds the uniform. Only surfaces read the map that comes with it, so any surface's group serves.
    pub fn bind(&self, pass: &mut RenderPass) {
        pass.set_bind_group(1, self.surfaces.first().map(|surface| &surface.group), &[]);
    }

    /// Draws its colours, or with `shadows` its depth alone, in a pass that it is bound to.
    pub fn draw(&self, pass: &mut RenderPass, pipelines: &Pipelines, view_projection: Mat4, shadows: bool) {
        let solid = pipelines.get(if shadows { Draw::SolidShadow } else { Draw::Solid });
        self.structures.draw(pass, solid, view_projection);
        if let Some((_, lids)) = &self.section {
            lids.draw(pass, solid, view_projection);
        }
        self.objects.draw(pass, pipelines, view_projection, shadows, self.section.is_some());
        match &self.art {
            Some(_) if shadows => {}
            Some(art) => art.draw(pass, pipelines),
            None => self.surfaces.iter().for_each(|it| it.draw(pass, pipelines, view_projection, shadows)),
        }
    }
}

/// Adds lamp posts and rubble.
fn add_furniture(shapes: &mut Shapes, level: &Level, site: &Site) {
    for &lamp in &site.lamps {
        if let Some(ground) = level.ground(lamp) {
            buildings::lamp_post(shapes, lift(lamp, ground));
        }
    }
    for (index, breach) in (0..).zip(level.breaches()) {
        for stone in 0..STONES {
            let share = Vec2::new(hash(index, stone), hash(index, stone + 100));
            let at = breach.min + (breach.max - breach.min) * share;
            if let Some(ground) = level.ground(at) {
                buildings::rubble(shapes, lift(at, ground), hash(index, stone + 200));
            }
        }
    }
}
