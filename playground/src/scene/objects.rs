//! A level's standing objects on the GPU. Those that share a model are instanced, and the rest are merged,
//! so that neither a forest nor a town of unique houses takes many draws.

use super::gpu::{self, Geometry, Patch};
use super::instances::{ObjectInstance, ObjectVertex};
use super::object_look::Look;
use super::pipelines::{Draw, Pipelines};
use crate::modelling::clipping::{gaps_in, without};
use crate::parts::Parts;
use fogline::Level;
use fogline::glam::Mat4;
use fogline::level::{Bounds, Object};
use std::collections::BTreeMap;
use wgpu::{BufferUsages, Device, Queue, RenderPass};

/// Instancing must save this many triangles to be worth a model's own draws.
const LEAST_SAVED_TRIANGLES: usize = 256;

/// One model, with all its whole instances.
struct Instanced {
    /// Keeps the model's id from being reused.
    example: Object,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    instances: wgpu::Buffer,
    patches: Vec<Patch>,
}

impl Drop for Instanced {
    fn drop(&mut self) {
        [&self.vertices, &self.indices, &self.instances].into_iter().for_each(wgpu::Buffer::destroy);
    }
}

impl Instanced {
    fn new(device: &Device, queue: &Queue, example: &Object) -> Self {
        let model = example.model();
        Self {
            example: example.clone(),
            vertices: gpu::filled(device, queue, "scene.object", &model.positions, BufferUsages::VERTEX),
            indices: gpu::filled(device, queue, "scene.object", &model.triangles, BufferUsages::INDEX),
            instances: gpu::filled::<u32>(device, queue, "scene.object.instances", &[], BufferUsages::VERTEX),
            patches: Vec::new(),
        }
    }

    fn place(&mut self, device: &Device, queue: &Queue, objects: &[&Object], level: Bounds) {
        let placed = objects.iter().map(|object| (object.bounds(), [ObjectInstance::of(object)]));
        let instances;
        (instances, self.patches) = gpu::sort_into_patches(level, placed);
        self.instances.destroy();
        self.instances =
            gpu::filled(device, queue, "scene.object.instances", &instances, BufferUsages::VERTEX);
    }

    fn draw(&self, pass: &mut RenderPass, view_projection: Mat4) {
        let indices = 3 * self.example.model().triangles.len() as u32;
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        gpu::visit_runs_in_view(&self.patches, view_projection, |run| {
            // WebGL2 cannot start a draw at a later instance.
            let offset = u64::from(run.start) * size_of::<ObjectInstance>() as u64;
            pass.set_vertex_buffer(1, self.instances.slice(offset..));
            pass.draw_indexed(0..indices, 0, 0..run.end - run.start);
        });
    }
}

/// An object that is drawn from its own vertices.
#[derive(PartialEq)]
struct Single {
    object: Object,
    /// What breaches have taken out of it.
    gaps: Vec<Bounds>,
}

#[derive(Default)]
pub struct GpuObjects {
    /// By their models' ids.
    instanced: BTreeMap<usize, Instanced>,
    singles: Vec<Single>,
    merged: Option<Geometry>,
}

impl GpuObjects {
    /// Shows the objects of `level`, and keeps the buffers that still hold.
    pub fn update(&mut self, device: &Device, queue: &Queue, level: &Level) {
        let parts = Parts::of(level);
        let (mut whole, mut singles) = (BTreeMap::<usize, Vec<&Object>>::new(), Vec::new());
        for object in parts.objects(None) {
            match gaps_in(object, level.cuts()) {
                gaps if gaps.is_empty() => whole.entry(object.model_id()).or_default().push(object),
                gaps => singles.push(Single { object: object.clone(), gaps }),
            }
        }
        let mut before = std::mem::take(&mut self.instanced);
        for (id, objects) in whole {
            if (objects.len() - 1) * objects[0].model().triangles.len() < LEAST_SAVED_TRIANGLES {
                singles.extend(
                    objects.iter().map(|&object| Single { object: object.clone(), gaps: Vec::new() }),
                );
                continue;
            }
            let mut model = before.remove(&id).unwrap_or_else(|| Instanced::new(device, queue, objects[0]));
            model.place(device, queue, &objects, level.bounds());
            self.instanced.insert(id, model);
        }
        if singles != self.singles {
            self.merged = Some(merge(device, queue, &singles));
            self.singles = singles;
        }
    }

    pub fn bytes(&self) -> u64 {
        let model = |it: &Instanced| it.vertices.size() + it.indices.size() + it.instances.size();
        self.instanced.values().map(model).chain(self.merged.as_ref().map(Geometry::bytes)).sum()
    }

    /// Draws their colours, or with `shadows` their depth alone. Only shaders for a `cut` discard, which is dear.
    pub fn draw(
        &self,
        pass: &mut RenderPass,
        pipelines: &Pipelines,
        view_projection: Mat4,
        shadows: bool,
        cut: bool,
    ) {
        let (single, instanced) = match (shadows, cut) {
            (false, false) => (Draw::Object, Draw::Instanced),
            (false, true) => (Draw::CutObject, Draw::CutInstanced),
            (true, false) => (Draw::ObjectShadow, Draw::InstancedShadow),
            (true, true) => (Draw::CutObjectShadow, Draw::CutInstancedShadow),
        };
        if let Some(merged) = &self.merged {
            merged.draw(pass, pipelines.get(single), view_projection);
        }
        if !self.instanced.is_empty() {
            pass.set_pipeline(pipelines.get(instanced));
        }
        self.instanced.values().for_each(|model| model.draw(pass, view_projection));
    }
}

fn merge(device: &Device, queue: &Queue, singles: &[Single]) -> Geometry {
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for Single { object, gaps } in singles {
        let (mesh, look, first) = (without(object, gaps), Look::of(object), vertices.len() as u32);
        vertices.extend(mesh.positions.iter().map(|&position| ObjectVertex { position, look }));
        triangles.extend(mesh.triangles.iter().map(|triangle| triangle.map(|index| first + index)));
    }
    Geometry::new(device, queue, "scene.objects", &vertices, &triangles)
}
