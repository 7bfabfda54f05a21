//! `setSubjects` and `measureExposure`.

use super::{Purpose, lights};
use crate::app::{Answer, App};
use crate::scene::Subject;
use fogline::Error;
use fogline::exposure::{Camera, ExposureInput, Object, Shape};
use fogline::glam::Vec3;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// Spots for all the subjects of a group together, and the least and most for one.
const SPOT_BUDGET: u32 = 1 << 16;
const SPOTS: (u32, u32) = (1024, 8192);

pub(super) struct Mesh {
    positions: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    colors: Vec<Vec3>,
    pub shape: Shape,
    /// The least and the greatest corner.
    pub bounds: [Vec3; 2],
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
        let spots = (SPOT_BUDGET / count.max(1)).clamp(SPOTS.0, SPOTS.1);
        let shape = Shape::builder(&positions, &triangles).colors(&colors).spots(spots).build()?;
        let bounds =
            [Vec3::min, Vec3::max].map(|pick| positions.iter().copied().reduce(pick).unwrap_or_default());
        self.0.push(Rc::new(Mesh { positions, triangles, colors, shape, bounds }));
        Ok(())
    }
}

impl Subjects {
    pub(super) fn meshes(&self) -> impl Iterator<Item = &Mesh> {
        self.0.iter().map(|mesh| &**mesh)
    }

    pub(super) fn drawn(&self) -> impl Iterator<Item = Subject<'_>> {
        self.meshes().map(|Mesh { positions, colors, triangles, .. }| Subject {
            positions,
            colors,
            triangles,
        })
    }
}

#[wasm_bindgen]
impl App {
    /// An empty list.
    #[wasm_bindgen(js_name = newSubjects)]
    pub fn new_subjects(&self) -> Subjects {
        Subjects::default()
    }

    /// Replaces the subjects in the scene: the script's, or photo mode's own.
    #[wasm_bindgen(js_name = showSubjects)]
    pub fn show_subjects(&mut self, subjects: &Subjects, photo: bool) {
        self.studio.groups[usize::from(photo)] = subjects.clone();
        self.studio.edition += 1;
        self.pace.redraw = true;
    }

    /// Measures `subjects` among the level and its blockers, unless the GPU is busy. `camera` holds the
    /// position, the target, the field of view, the focus distance and the f-number.
    #[wasm_bindgen(js_name = beginExposure)]
    pub fn begin_exposure(&mut self, call: u32, subjects: &Subjects, camera: &[f32]) -> Answer<bool> {
        let (Some(play), Some(gpu)) = (&self.play, &mut self.gpu) else { return Ok(false) };
        let &[x, y, z, u, v, w, fov, focus, f_number] = camera else { return Err(JsError::new("no camera")) };
        let mut camera = Camera::new(Vec3::new(x, y, z), Vec3::new(u, v, w), fov);
        (camera.lens.focus_distance, camera.lens.f_number) = (focus, f_number);

        let (lighting, surroundings) = (&play.world.lighting, &mut self.studio.surroundings);
        let mut objects: Vec<_> =
            subjects.meshes().zip(0..).map(|(mesh, id)| Object::subject(id, &mesh.shape)).collect();
        let corners = subjects.meshes().flat_map(|Mesh { bounds: [min, max], .. }| [*min, max.with_y(min.y)]);
        let points: Vec<_> = corners.chain([camera.position]).collect();
        objects.push(surroundings.level(play.level(), false, &points, lighting.sun)?);
        surroundings.add_blockers(play.world.game.sight().placed_blockers(), &mut objects)?;
        let (cameras, lights) = ([camera], lights(lighting));
        let input = ExposureInput::new(&cameras, &objects, &lights);
        Ok(gpu.darkroom.submit((&gpu.device, &gpu.queue), &input, Purpose::Script(call))?)
    }

    /// The share, relative share, lightness and focus of each subject, once they have arrived.
    #[wasm_bindgen(js_name = finishExposure)]
    pub fn finish_exposure(&mut self, call: u32) -> Answer<Option<Vec<f32>>> {
        let lost = || Error::Gpu("the device was lost".into());
        let darkroom = &mut self.gpu.as_mut().ok_or_else(lost)?.darkroom;
        if darkroom
            .waiting
            .iter()
            .any(|purpose| matches!(purpose, Purpose::Script(waiting) if *waiting == call))
        {
            return Ok(None);
        }
        let (_, answer) = darkroom.answer.take_if(|(answered, _)| *answered == call).ok_or_else(lost)?;
        Ok(Some(
            answer?
                .iter()
                .flat_map(|seen| [seen.share, seen.relative_share, seen.lightness, seen.focus])
                .collect(),
        ))
    }
}
