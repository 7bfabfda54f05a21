//! Turns an input into jobs: culls subjects to each frame and lists what can get in their way.

use bytemuck::Zeroable;
use glam::{Affine3A, DMat4, Mat4, Vec3, Vec3A};

use super::bounds::{Aabb, Shaft};
use super::layout::{Candidate, Job, Lamp, NO_MARKS, Rows, Scene, rows};
use super::pool::Pool;
use super::{Camera, ExposureInput, Measurement, Object, tree};
use crate::{Error, Result, limits};

/// Pairs of a camera and a subject in one batch: one dispatch has at most this many columns.
const MAX_PAIRS: u64 = 65_535;
/// Subtrees listed in one batch.
const MAX_CANDIDATES: u64 = 1 << 23;

/// An object in batch space.
struct Placed<'a> {
    object: &'a Object,
    to_batch: Affine3A,
    to_shape: Affine3A,
    bounds: Aabb,
    first_row: u32,
}

/// What one dispatch reads.
pub(super) struct Batch {
    pub scene: Scene,
    pub jobs: Vec<Job>,
    /// From batch space to each object's shape.
    pub objects: Vec<Rows>,
    pub candidates: Vec<Candidate>,
    /// Every answer, still zero.
    pub measurements: Vec<Measurement>,
    /// For each job, its place in `measurements`.
    pub places: Vec<usize>,
    pub marks: u32,
}

impl Batch {
    pub fn new(input: &ExposureInput<'_>, pool: &Pool) -> Result<Self> {
        input.lights.validate()?;
        input.cameras.iter().try_for_each(Camera::validate)?;
        let origin = input.cameras.first().map_or(Vec3::ZERO, |camera| camera.position);
        let placed = (input.objects.iter().enumerate())
            .map(|(index, object)| place(index, object, origin, pool))
            .collect::<Result<Vec<_>>>()?;
        let mut batch = Self {
            scene: scene(input, origin)?,
            jobs: Vec::new(),
            objects: placed.iter().map(|each| rows(&each.to_shape)).collect(),
            candidates: Vec::new(),
            measurements: Vec::new(),
            places: Vec::new(),
            marks: 0,
        };
        let everything = placed.iter().map(|each| each.bounds).reduce(Aabb::union);
        // Far enough towards the sun to pass every object.
        let sunward = batch.scene.sun_direction * everything.map_or(0.0, |all| 2.0 * all.radius());
        let sunward = (input.lights.sun != Vec3::ZERO).then_some(Vec3A::from(sunward));

        for (view, camera) in input.cameras.iter().enumerate() {
            let (eye, axes) = (camera.position - origin, camera.axes());
            for (index, subject) in placed.iter().enumerate() {
                let Some(id) = subject.object.id.filter(|id| subject.object.measured && wants(camera, *id))
                else {
                    continue;
                };
                batch.measurements.push(Measurement { camera: view, id, ..Measurement::default() });
                limits::check("pairs of a camera and a subject", batch.measurements.len() as u64, MAX_PAIRS)?;
                if subject.object.shape.0.spots == 0 || !in_frame(&subject.bounds.moved((-eye).into()), axes)
                {
                    continue;
                }
                let mut job = job(subject, camera, eye, axes);
                job.has_depth = (view == 0 && input.frame.is_some()).into();
                if input.marks {
                    job.marks = batch.marks;
                    batch.marks = batch.marks.saturating_add(job.spot_count);
                }
                let from = subject.bounds.grown(2.0 * job.lift);
                job.first_blocker = batch.candidates.len() as u32;
                batch.list(&placed, &Shaft { from, to: Aabb::point(eye.into()) }, |other| {
                    other != index && (camera.body.is_none() || camera.body != placed[other].object.id)
                });
                job.first_shadow = batch.candidates.len() as u32;
                if let Some(sunward) = sunward {
                    batch.list(&placed, &Shaft { from, to: from.moved(sunward) }, |other| other != index);
                }
                job.end = batch.candidates.len() as u32;
                limits::check("overlaps between objects", job.end.into(), MAX_CANDIDATES)?;
                batch.places.push(batch.measurements.len() - 1);
                batch.jobs.push(job);
            }
        }
        Ok(batch)
    }

    /// Appends the subtrees in `shaft` of the objects whose index `counts`.
    fn list(&mut self, placed: &[Placed<'_>], shaft: &Shaft, counts: impl Fn(usize) -> bool) {
        for (index, other) in placed.iter().enumerate() {
            if shaft.touches(&other.bounds) && counts(index) {
                let (shape, first) = (&other.object.shape.0, other.first_row);
                let nodes = &shape.rows[..shape.tree_rows as usize];
                tree::search(nodes, &shaft.transformed(&other.to_shape), |begin, end| {
                    self.candidates.push(Candidate {
                        object: index as u32,
                        begin: first + begin,
                        end: first + end,
                        padding: 0,
                    });
                });
            }
        }
    }
}

fn wants(camera: &Camera, id: u64) -> bool {
    camera.body != Some(id) && camera.subjects.as_ref().is_none_or(|ids| ids.contains(&id))
}

/// Whether `bounds`, relative to the camera, reach the inner side of all four planes.
fn in_frame(bounds: &Aabb, [right, up, forward]: [Vec3; 3]) -> bool {
    [right, -right, up, -up].iter().all(|side| bounds.extent_along((forward + *side).into()) >= 0.0)
}

fn place<'a>(index: usize, object: &'a Object, origin: Vec3, pool: &Pool) -> Result<Placed<'a>> {
    let shape = &object.shape.0;
    let to_batch = DMat4::from_translation(-origin.as_dvec3())
        * object.transform.as_dmat4()
        * DMat4::from_translation(shape.center.as_dvec3());
    let Some(to_shape) = invert(to_batch).filter(|_| object.color.is_finite()) else {
        return Err(Error::invalid(format!(
            "object {index} needs a finite colour and an invertible transform"
        )));
    };
    let (to_batch, to_shape) = (Affine3A::from_mat4(to_batch.as_mat4()), Affine3A::from_mat4(to_shape));
    let bounds = shape.bounds.transformed(&to_batch);
    Ok(Placed { object, to_batch, to_shape, bounds, first_row: pool.first_row(&object.shape) })
}

fn invert(matrix: DMat4) -> Option<Mat4> {
    matrix.determinant().is_normal().then(|| matrix.inverse().as_mat4()).filter(Mat4::is_finite)
}

fn job(subject: &Placed<'_>, camera: &Camera, eye: Vec3, [right, up, forward]: [Vec3; 3]) -> Job {
    let shape = &subject.object.shape.0;
    let scale = libm::cbrtf(subject.to_batch.matrix3.determinant().abs());
    let to_shape = rows(&subject.to_shape);
    let reach = subject.bounds.center().length() + subject.bounds.radius();
    Job {
        to_batch: rows(&subject.to_batch),
        to_shape,
        eye,
        right,
        up,
        forward,
        focus_distance: camera.lens.focus_distance,
        blur: camera.fov.map_or(0.0, |fov| camera.lens.blur_at_infinity(fov) / camera.lens.tolerance),
        // No normal grows by more than the matrix's Frobenius norm.
        stretch: to_shape.iter().map(|row| row.truncate().length_squared()).sum::<f32>().sqrt().recip(),
        color: subject.object.color,
        lift: 1e-4 * subject.bounds.radius() + 1e-6 * reach,
        half_size: shape.bounds.max.into(),
        gap: shape.gap * scale,
        tree: subject.first_row,
        first_spot: subject.first_row + shape.tree_rows,
        spot_count: shape.spots,
        marks: NO_MARKS,
        spot_radius: scale * (shape.spot_area / std::f32::consts::PI).sqrt(),
        ..Job::zeroed()
    }
}

fn scene(input: &ExposureInput<'_>, origin: Vec3) -> Result<Scene> {
    let lights = input.lights;
    let mut scene = Scene {
        sun_direction: lights.sun_direction.normalize(),
        lamp_count: lights.points.len() as u32,
        sun: lights.sun,
        sky: lights.sky.extend(0.0),
        ground: lights.ground.extend(0.0),
        origin: origin.extend(0.0),
        ..Scene::zeroed()
    };
    for (lamp, light) in scene.lamps.iter_mut().zip(&lights.points) {
        *lamp =
            Lamp { position: light.position - origin, radius: light.radius, color: light.color.extend(0.0) };
    }
    if let Some(frame) = &input.frame {
        let to_clip = frame.view_projection.as_dmat4() * DMat4::from_translation(origin.as_dvec3());
        scene.to_clip = to_clip.as_mat4();
        scene.from_clip =
            invert(to_clip).ok_or_else(|| Error::option("viewProjection", "must be invertible"))?;
        scene.has_color = frame.color.is_some().into();
    }
    Ok(scene)
}
