//! The meshes that the page puts in the scene, and how a script measures them.

use super::batches::{Batches, Purpose};
use super::surroundings::{Surroundings, lights};
use crate::device::Gpu;
use crate::page::Answer;
use crate::scene::Subject;
use crate::world::World;
use fogline::Result;
use fogline::exposure::{Camera, ExposureInput, Object, Shape};
use fogline::glam::Vec3;
use fogline::level::Bounds;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// Spots for all the subjects of a group together, and the least and most for one.
const SPOT_BUDGET: u32 = 1 << 16;
const LEAST_SPOTS: u32 = 1024;
const MOST_SPOTS: u32 = 8192;

pub(crate) struct Mesh {
    positions: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    colors: Vec<Vec3>,
    pub shape: Shape,
    pub bounds: Bounds,
}

/// World-space meshes. The page keeps their ids, and each is known here by its index.
#[wasm_bindgen]
#[derive(Clone, Default)]
pub struct Subjects(Vec<Rc<Mesh>>);

#[wasm_bindgen]
impl Subjects {
    /// Adds one of `count` meshes, with a linear colour for each position.
    pub fn add(&mut self, positions: &[f32], indices: &[u32], colors: &[f32], count: u32) -> Answer {
        let [positions, colors] =
            [positions, colors].map(|flat| flat.chunks_exact(3).map(Vec3::from_slice).collect::<Vec<_>>());
        let triangles = indices.as_chunks().0.to_vec();
        let spots = (SPOT_BUDGET / count.max(1)).clamp(LEAST_SPOTS, MOST_SPOTS);
        let shape = Shape::builder(&positions, &triangles).colors(&colors).spots(spots).build()?;
        let [min, max] =
            [Vec3::min, Vec3::max].map(|pick| positions.iter().copied().reduce(pick).unwrap_or_default());
        self.0.push(Rc::new(Mesh { positions, triangles, colors, shape, bounds: Bounds { min, max } }));
        Ok(())
    }
}

impl Subjects {
    pub(crate) fn meshes(&self) -> impl Iterator<Item = &Mesh> {
        self.0.iter().map(|mesh| &**mesh)
    }

    pub(crate) fn drawn(&self) -> impl Iterator<Item = Subject<'_>> {
        self.meshes().map(|Mesh { positions, colors, triangles, .. }| Subject {
            positions,
            colors,
            triangles,
        })
    }

    /// Begins a script's `call`, which measures them among the level and its blockers. Says whether the GPU
    /// had room for it.
    pub(crate) fn measure(
        &self,
        call: u32,
        camera: Camera,
        world: &World,
        surroundings: &mut Surroundings,
        gpu: &Gpu,
        batches: &mut Batches,
    ) -> Result<bool> {
        let mut objects: Vec<_> =
            self.meshes().zip(0..).map(|(mesh, id)| Object::subject(id, &mesh.shape)).collect();
        let bounds = self.meshes().map(|mesh| mesh.bounds);
        let corners = bounds.flat_map(|Bounds { min, max }| [min, max.with_y(min.y)]);
        let points: Vec<_> = corners.chain([camera.position]).collect();
        objects.push(surroundings.level(world.level(), false, &points, world.lighting.sun)?);
        surroundings.add_blockers(world.game.sight().placed_blockers(), &mut objects)?;
        let (cameras, lights) = ([camera], lights(&world.lighting));
        batches.submit(gpu, &ExposureInput::new(&cameras, &objects, &lights), Purpose::Script(call))
    }
}
