//! What moves: instanced models, and the blended quads that go with them.

use super::gpu::{self, Stream};
use super::pipelines::{Draw, Pipelines};
use super::shapes::{Shapes, hash, lift};
use super::stage::Stage;
use super::{Effect, Frame, Half, Lighting, Model, Prop};
use bytemuck::{Pod, Zeroable};
use fogline::glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use std::ops::Range;
use wgpu::{BufferUsages, Device, Queue, RenderPass};

/// See `Instance` in solid.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Instance {
    position: Vec3,
    stride: f32,
    heading: Vec2,
    scale: Vec3,
    color: [u8; 4],
}

/// See `Decal` in decal.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Decal {
    anchor: Vec4,
    u: Vec4,
    v: Vec4,
    color: Vec4,
}

/// In the order of decal.wgsl's constants.
#[derive(Clone, Copy)]
enum Shape {
    Shadow,
    Badge,
    Ring,
    Puff,
    Glow,
    Line,
}

impl Decal {
    fn new(shape: Shape, anchor: Vec3, u: Vec3, v: Vec3, color: Vec4) -> Self {
        Self { anchor: anchor.extend(f32::from(shape as u8)), u: u.extend(0.0), v: v.extend(0.0), color }
    }

    /// An ellipse on the ground under a prop, with half axes `u` and `v`.
    fn under(prop: &Prop, shape: Shape, u: Vec2, v: Vec2, color: Vec4) -> Self {
        let [u, v] = [u, v].map(|axis| lift(axis, axis.dot(prop.slope)));
        let mut decal = Self::new(shape, prop.position.with_y(prop.ground), u, v, color);
        decal.u.w = prop.model.growth();
        decal
    }

    fn circle(prop: &Prop, shape: Shape, radii: f32, color: Vec4) -> Self {
        let ahead = prop.heading * radii * prop.model.extent().0 * prop.scale.x;
        Self::under(prop, shape, ahead, ahead.perp(), color)
    }

    fn badge(prop: &Prop) -> Self {
        let color = Vec3::from(prop.color.map(|byte| (f32::from(byte) / 255.0).powi(2)));
        Self::circle(
            prop,
            Shape::Badge,
            if prop.model == Model::Flyer { 1.0 } else { 2.3 },
            color.extend(0.9),
        )
    }

    fn selection_ring(prop: &Prop) -> Self {
        let radii = if prop.model == Model::Soldier { 2.3 } else { 1.5 };
        Self::circle(prop, Shape::Ring, radii, Vec4::new(1.4, 1.4, 1.2, 1.0))
    }

    fn shadow(prop: &Prop, lighting: &Lighting) -> Self {
        let (radius, height) = prop.model.extent();
        let size = prop.scale * Vec3::new(radius, height, radius) * 1.15;
        let cast = -lighting.sun.xz() / lighting.sun.y.max(0.5) * size.y * 0.4;
        let away = cast.normalize_or(Vec2::X);
        let reach = |way: Vec2| {
            Vec2::new(way.dot(prop.heading) * size.x, way.perp_dot(prop.heading) * size.z).length()
        };
        let length = reach(away) + cast.length();
        let across = away.perp() * reach(away.perp());
        let mut decal =
            Self::under(prop, Shape::Shadow, away * length, across, Vec4::new(0.0, 0.0, 0.01, 0.55));
        decal.v.w = cast.length() / length;
        decal
    }
}

/// One instanced draw.
struct Batch {
    model: Model,
    ghosts: bool,
    half: Half,
    instances: Range<usize>,
}

/// The decals of the props in one half.
struct Marks {
    half: Half,
    shadows: Range<usize>,
    badges: Range<usize>,
    rings: Range<usize>,
}

pub struct Props {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    /// Each model's indices.
    models: [Range<u32>; Model::ALL.len()],
    /// With more props than this, soldiers are drawn as darts, with no shadow or badge.
    crowd: usize,
    /// The frame's props, on the ground as it is drawn.
    seated: Vec<Prop>,
    instances: Stream<Instance>,
    batches: Vec<Batch>,
    decals: Stream<Decal>,
    marks: Vec<Marks>,
    /// The decals of effects and lines.
    overlay: Range<usize>,
    split: Option<[[u32; 4]; 3]>,
}

impl Props {
    pub fn new(device: &Device, queue: &Queue, crowd: usize) -> Self {
        let mut all = Shapes::default();
        let models = Model::ALL.map(|model| {
            let (shapes, base, first) =
                (model.shapes(), all.vertices.len() as u32, all.triangles.len() as u32);
            all.vertices.extend(shapes.vertices);
            all.triangles.extend(shapes.triangles.iter().map(|triangle| triangle.map(|index| index + base)));
            first * 3..all.triangles.len() as u32 * 3
        });
        Self {
            vertices: gpu::filled(
                device,
                queue,
                "scene.models.vertices",
                &all.vertices,
                BufferUsages::VERTEX,
            ),
            indices: gpu::filled(device, queue, "scene.models.indices", &all.triangles, BufferUsages::INDEX),
            models,
            crowd,
            instances: Stream::new(device, "scene.instances", 16_384),
            batches: Vec::new(),
            seated: Vec::new(),
            decals: Stream::new(device, "scene.decals", 16_384),
            marks: Vec::new(),
            overlay: 0..0,
            split: None,
        }
    }

    pub fn bytes(&self) -> u64 {
        self.vertices.size() + self.indices.size() + self.instances.buffer.size() + self.decals.buffer.size()
    }

    pub fn upload(&mut self, device: &Device, queue: &Queue, frame: &Frame, stage: &Stage) {
        self.seated.clear();
        self.seated.extend(frame.props.iter().map(|prop| stage.seat(prop)));
        let seated = &self.seated;
        let crowded = seated.len() > self.crowd;
        let drawn_as =
            |prop: &Prop| if crowded && prop.model == Model::Soldier { Model::Dart } else { prop.model };
        self.split = frame.split;
        let halves =
            if self.split.is_some() { &[Half::Left, Half::Right, Half::Both][..] } else { &[Half::Both] };
        let instances = &mut self.instances.items;
        instances.clear();
        self.batches.clear();
        let kinds = Model::ALL.into_iter().flat_map(|model| [(model, false), (model, true)]);
        for ((model, ghosts), &half) in kinds.flat_map(|kind| std::iter::repeat(kind).zip(halves)) {
            let first = instances.len();
            let props = seated
                .iter()
                .filter(|prop| drawn_as(prop) == model && prop.ghost == ghosts && prop.half == half);
            instances.extend(props.map(
                |&Prop { position, stride, heading, scale, color: [r, g, b], .. }| Instance {
                    position,
                    stride,
                    heading,
                    scale,
                    color: [r, g, b, (255.0 * model.growth()) as u8],
                },
            ));
            if instances.len() > first {
                self.batches.push(Batch { model, ghosts, half, instances: first..instances.len() });
            }
        }

        let decals = &mut self.decals.items;
        decals.clear();
        self.marks.clear();
        for &half in halves {
            let props = || seated.iter().filter(|prop| prop.half == half);
            let detailed = || props().filter(|prop| !prop.ghost && drawn_as(prop) != Model::Dart);
            let mut append = |more: &mut dyn Iterator<Item = Decal>| {
                let first = decals.len();
                decals.extend(more);
                first..decals.len()
            };
            self.marks.push(Marks {
                half,
                shadows: append(&mut detailed().map(|prop| Decal::shadow(prop, &frame.lighting))),
                badges: append(&mut detailed().filter(|prop| prop.model.grows()).map(Decal::badge)),
                rings: append(&mut props().filter(|prop| prop.selected).map(Decal::selection_ring)),
            });
        }
        let first = decals.len();
        frame.effects.iter().for_each(|effect| add_effect(decals, effect, &frame.lighting));
        let lines = frame.lines.iter();
        decals.extend(
            lines.map(|line| Decal::new(Shape::Line, line.from, line.to, Vec3::ZERO, line.color.into())),
        );
        self.overlay = first..decals.len();

        self.instances.upload(device, queue);
        self.decals.upload(device, queue);
    }

    /// Draws either the solid props or the ghosts.
    pub fn draw_models(&self, pass: &mut RenderPass, pipelines: &Pipelines, ghosts: bool) {
        for batch in self.batches.iter().filter(|batch| batch.ghosts == ghosts) {
            pass.set_pipeline(pipelines.get(if ghosts { Draw::Ghost } else { Draw::Prop }));
            pass.set_vertex_buffer(0, self.vertices.slice(..));
            pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
            let instances = self.instances.bind(pass, 1, &batch.instances);
            self.clip(pass, batch.half);
            pass.draw_indexed(self.models[batch.model as usize].clone(), 0, instances);
        }
        self.clip(pass, Half::Both);
    }

    fn clip(&self, pass: &mut RenderPass, half: Half) {
        if let Some([x, y, width, height]) = self.split.map(|areas| areas[half as usize]) {
            pass.set_scissor_rect(x, y, width, height);
        }
    }

    /// Draws shadows, and in an overview the teams' badges.
    pub fn draw_ground_marks(&self, pass: &mut RenderPass, pipelines: &Pipelines, overview: bool) {
        for Marks { half, shadows, badges, .. } in &self.marks {
            self.clip(pass, *half);
            self.draw_decals(
                pass,
                pipelines,
                &(shadows.start..if overview { badges.end } else { shadows.end }),
            );
        }
    }

    pub fn has_overlay(&self) -> bool {
        !self.overlay.is_empty()
            || self.marks.iter().any(|marks| !marks.rings.is_empty())
            || self.batches.iter().any(|batch| batch.ghosts)
    }

    pub fn draw_overlay(&self, pass: &mut RenderPass, pipelines: &Pipelines) {
        self.draw_models(pass, pipelines, true);
        for marks in &self.marks {
            self.clip(pass, marks.half);
            self.draw_decals(pass, pipelines, &marks.rings);
        }
        self.draw_decals(pass, pipelines, &self.overlay);
    }

    fn draw_decals(&self, pass: &mut RenderPass, pipelines: &Pipelines, range: &Range<usize>) {
        if !range.is_empty() {
            pass.set_pipeline(pipelines.get(Draw::Decal));
            let instances = self.decals.bind(pass, 0, range);
            pass.draw(0..4, instances);
        }
    }

    pub fn is_crowded(&self) -> bool {
        self.instances.items.len() > self.crowd
    }

    /// Draws a quad for each unit, with the pipeline that is set.
    pub fn draw_dots(&self, pass: &mut RenderPass) {
        let is_dot = |batch: &&Batch| batch.model.is_unit() && !batch.ghosts && batch.half != Half::Right;
        for batch in self.batches.iter().filter(is_dot) {
            let instances = self.instances.bind(pass, 0, &batch.instances);
            pass.draw(0..4, instances);
        }
    }
}

fn add_effect(decals: &mut Vec<Decal>, effect: &Effect, lighting: &Lighting) {
    match *effect {
        Effect::Smoke { base, radius, height } => {
            const PUFFS: u32 = 22;
            let color = ((lighting.sky + lighting.sun_color * 0.3) * 0.75).extend(0.6);
            decals.extend((0..PUFFS).map(|puff| {
                let rise = puff as f32 / PUFFS as f32;
                let around = Vec2::from_angle(puff as f32 * 2.4);
                let center =
                    base + lift(around * radius * 0.7 * (1.0 - rise * rise), height * (0.15 + 0.7 * rise));
                Decal::new(
                    Shape::Puff,
                    center,
                    Vec3::X * radius * (0.42 + 0.2 * hash(puff, 2)),
                    Vec3::ZERO,
                    color,
                )
            }));
        }
        Effect::Glow { position, radius, color } => {
            decals.push(Decal::new(Shape::Glow, position, Vec3::X * radius, Vec3::ZERO, color.extend(1.0)));
        }
        Effect::Marker { position, radius, color } => {
            decals.push(Decal::new(Shape::Ring, position, Vec3::X * radius, Vec3::Z * radius, color.into()));
        }
    }
}
