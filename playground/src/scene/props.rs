//! What moves: instanced models, and the blended quads that go with them.

use super::frame::{Frame, Half, Prop};
use super::gpu::{self, Stream};
use super::gpu_level::GpuLevel;
use super::instances::{Decal, Instance, add_effect};
use super::models::Model;
use super::pipelines::{Draw, Pipelines};
use crate::modelling::shapes::Shapes;
use crate::parts::Overlaid;
use std::ops::Range;
use wgpu::{BufferUsages, Device, Queue, RenderPass};

/// The ways in which a prop is drawn.
const DRAWS: [Draw; 3] = [Draw::Prop, Draw::Ghost, Draw::SeeThrough];

fn draw_of(prop: &Prop) -> Draw {
    match prop {
        Prop { ghost: true, .. } => Draw::Ghost,
        Prop { see_through: true, .. } => Draw::SeeThrough,
        _ => Draw::Prop,
    }
}

/// One instanced draw.
struct Batch {
    model: Model,
    /// One of [`DRAWS`].
    draw: Draw,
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
    crowded: bool,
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
            crowded: false,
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

    pub fn upload(&mut self, device: &Device, queue: &Queue, frame: &Frame, level: &GpuLevel) {
        self.seated.clear();
        self.seated.extend(frame.props.iter().chain(&frame.plants).map(|prop| level.seat(prop)));
        let seated = &self.seated;
        self.crowded = frame.props.len() > self.crowd;
        let crowded = self.crowded;
        let drawn_as =
            |prop: &Prop| if crowded && prop.model.is_soldier() { Model::Dart } else { prop.model };
        self.split = frame.split;
        let halves =
            if self.split.is_some() { &[Half::Left, Half::Right, Half::Both][..] } else { &[Half::Both] };
        let instances = &mut self.instances.items;
        instances.clear();
        self.batches.clear();
        let kinds = Model::ALL.into_iter().flat_map(|model| DRAWS.map(|draw| (model, draw)));
        for ((model, draw), &half) in kinds.flat_map(|kind| std::iter::repeat(kind).zip(halves)) {
            let first = instances.len();
            let props = seated
                .iter()
                .filter(|prop| drawn_as(prop) == model && draw_of(prop) == draw && prop.half == half);
            instances.extend(props.map(|prop| Instance::new(prop, model)));
            if instances.len() > first {
                self.batches.push(Batch { model, draw, half, instances: first..instances.len() });
            }
        }

        let shadow = |prop: &Prop| match frame.overlaid {
            Overlaid::Nothing => Decal::shadow(prop, &frame.lighting),
            _ => Decal::halo(prop),
        };
        let decals = &mut self.decals.items;
        decals.clear();
        self.marks.clear();
        for &half in halves {
            let props = || seated.iter().filter(|prop| prop.half == half);
            let detailed = || props().filter(|prop| !prop.ghost && drawn_as(prop) != Model::Dart);
            // Bushes stand too close for shadows to show, and a cloaked unit casts none.
            let casts =
                |prop: &&Prop| prop.model == Model::Tree || !(prop.see_through || prop.model == Model::Bush);
            let mut append = |more: &mut dyn Iterator<Item = Decal>| {
                let first = decals.len();
                decals.extend(more);
                first..decals.len()
            };
            self.marks.push(Marks {
                half,
                shadows: append(&mut detailed().filter(casts).map(shadow)),
                badges: append(&mut detailed().filter(|prop| prop.model.grows()).map(Decal::badge)),
                rings: append(&mut props().filter(|prop| prop.selected).map(Decal::selection_ring)),
            });
        }
        let first = decals.len();
        frame.effects.iter().for_each(|effect| add_effect(decals, effect, &frame.lighting));
        decals.extend(frame.lines.iter().map(Decal::line));
        self.overlay = first..decals.len();

        self.instances.upload(device, queue);
        self.decals.upload(device, queue);
    }

    /// Draws either the solid props or those that lie over the fog.
    pub fn draw_models(&self, pass: &mut RenderPass, pipelines: &Pipelines, over_fog: bool) {
        let is_solid = |batch: &Batch| batch.draw == Draw::Prop || batch.model.is_plant();
        for batch in
            self.batches.iter().filter(|it| if over_fog { it.draw != Draw::Prop } else { is_solid(it) })
        {
            pass.set_pipeline(pipelines.get(if over_fog { batch.draw } else { Draw::Prop }));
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
            || self.batches.iter().any(|batch| batch.draw != Draw::Prop)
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
        self.crowded
    }

    /// Draws a quad for each unit, with the pipeline that is set.
    pub fn draw_dots(&self, pass: &mut RenderPass) {
        let is_dot =
            |batch: &&Batch| batch.model.is_unit() && batch.draw != Draw::Ghost && batch.half != Half::Right;
        for batch in self.batches.iter().filter(is_dot) {
            let instances = self.instances.bind(pass, 0, &batch.instances);
            pass.draw(0..4, instances);
        }
    }
}
