//! Objects: named meshes, each placed in the world. Many can share one model.

use super::bounds::{Bounds, Rect};
use super::mesh::Mesh;
use super::prisms::SharedStacks;
use super::tracer::Tracer;
use crate::{Error, Result};
use glam::{Affine3A, Mat3, Vec3};
use std::sync::{Arc, OnceLock};

/// A placing that shrinks a unit cube to less than this share of its longest edge cubed has no inverse
/// that rays could trust.
const FLATTEST: f32 = 1e-6;

/// What the instances of one mesh share.
pub(super) struct Model {
    pub mesh: Mesh,
    bounds: Bounds,
    tracer: OnceLock<Tracer>,
    pub stacks: SharedStacks,
}

impl Model {
    pub fn tracer(&self) -> &Tracer {
        self.tracer.get_or_init(|| Tracer::new(&self.mesh))
    }
}

/// An affine map in scalar arithmetic, which gives the same bits on every platform.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Placing {
    pub axes: Mat3,
    pub origin: Vec3,
}

impl Placing {
    const IDENTITY: Self = Self { axes: Mat3::IDENTITY, origin: Vec3::ZERO };

    fn of(transform: Affine3A) -> Self {
        Self { axes: transform.matrix3.into(), origin: transform.translation.into() }
    }

    #[inline(always)]
    pub fn apply(&self, point: Vec3) -> Vec3 {
        self.axes * point + self.origin
    }

    /// The box around where it takes `bounds`.
    fn apply_to_box(&self, Bounds { min, max }: Bounds) -> Bounds {
        let (middle, half) = (self.apply((min + max) / 2.0), self.axes.abs() * ((max - min) / 2.0));
        Bounds { min: middle - half, max: middle + half }
    }
}

/// A building, a tree or any other mesh that has a name and a place. Clones and
/// [instances](Self::instance) share their triangles, in memory and in a map.
#[derive(Clone)]
pub struct Object {
    name: Arc<str>,
    parents: Arc<[Arc<str>]>,
    pub(super) shared: Arc<Model>,
    pub(super) placing: Placing,
}

impl std::fmt::Debug for Object {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Object").field("name", &self.name).finish_non_exhaustive()
    }
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.parents, self.placing) == (&other.name, &other.parents, other.placing)
            && (self.model_id() == other.model_id() || self.model() == other.model())
    }
}

impl Object {
    /// An object whose triangles are `mesh`, where they are.
    pub fn new(name: &str, mesh: Mesh) -> Result<Self> {
        Self::of_mesh(name, mesh).map_err(|error| in_object(name, error))
    }

    /// The same, with an error that does not speak of an object.
    pub(super) fn of_mesh(name: &str, mesh: Mesh) -> Result<Self> {
        let bounds = mesh.measure()?;
        let shared =
            Arc::new(Model { mesh, bounds, tracer: OnceLock::new(), stacks: SharedStacks::default() });
        Ok(Self { name: name.into(), parents: Arc::default(), shared, placing: Placing::IDENTITY })
    }

    /// Another object of the same [model](Self::model), which `transform` takes to its place in the world.
    pub fn instance(&self, name: &str, transform: Affine3A) -> Result<Self> {
        Self { name: name.into(), parents: Arc::default(), ..self.clone() }.placed(Placing::of(transform))
    }

    /// Itself, after `motion` has moved it in the world.
    pub(crate) fn moved(&self, motion: Affine3A) -> Result<Self> {
        let (motion, Placing { axes, origin }) = (Placing::of(motion), self.placing);
        self.clone().placed(Placing { axes: motion.axes * axes, origin: motion.apply(origin) })
    }

    fn placed(self, placing: Placing) -> Result<Self> {
        if !(placing.axes.is_finite() && placing.origin.is_finite()) {
            return Err(in_object(&self.name, Error::invalid("its transform is not all numbers")));
        }
        let placed = Self { placing, ..self };
        placed.bounds().checked().map_err(|error| in_object(&placed.name, error))?;
        let longest = [0, 1, 2].map(|axis| placing.axes.col(axis).length()).into_iter().fold(0.0, f32::max);
        if placing.axes.determinant().abs() > (FLATTEST * longest * longest * longest).max(f32::MIN_POSITIVE)
        {
            return Ok(placed);
        }
        Ok(Self { parents: placed.parents.clone(), ..Self::new(&placed.name, placed.to_mesh())? })
    }

    /// Itself as a part of the named nodes `parents`, whose names then stand for it too.
    #[doc(hidden)]
    pub fn within(self, parents: Arc<[Arc<str>]>) -> Self {
        Self { parents, ..self }
    }

    /// What edits call it. Several objects of a file may have one name, and some none.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The named nodes that it is a part of, outermost first.
    #[doc(hidden)]
    pub fn parents(&self) -> &[Arc<str>] {
        &self.parents
    }

    /// Its triangles, before its [transform](Self::transform).
    pub fn model(&self) -> &Mesh {
        &self.shared.mesh
    }

    /// Equal for objects that share a model, for as long as one of them lasts.
    #[doc(hidden)]
    pub fn model_id(&self) -> usize {
        Arc::as_ptr(&self.shared).addr()
    }

    /// From its model's space to the world.
    pub fn transform(&self) -> Affine3A {
        Affine3A::from_mat3_translation(self.placing.axes, self.placing.origin)
    }

    /// A box that holds it in the world.
    pub fn bounds(&self) -> Bounds {
        self.placing.apply_to_box(self.shared.bounds)
    }

    /// The least box that holds its triangles, which takes a look at each unless it is placed along the axes.
    pub(super) fn tight_bounds(&self) -> Bounds {
        let (axes, model) = (self.placing.axes, self.shared.bounds);
        let around = |corners: &mut dyn Iterator<Item = Vec3>| {
            let none = Bounds { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };
            let placed = corners.map(|corner| self.placing.apply(corner));
            placed.fold(none, |Bounds { min, max }, at| Bounds { min: min.min(at), max: max.max(at) })
        };
        if axes == Mat3::from_diagonal(axes.diagonal()) {
            return around(&mut [model.min, model.max].into_iter());
        }
        let Mesh { positions, triangles } = self.model();
        around(&mut triangles.as_flattened().iter().map(|&index| positions[index as usize]))
    }

    /// World Y of the lowest of its corners, and of the highest.
    pub(super) fn heights(&self) -> [f32; 2] {
        let Mat3 { x_axis, z_axis, .. } = self.placing.axes;
        if x_axis.y != 0.0 || z_axis.y != 0.0 {
            let Bounds { min, max } = self.tight_bounds();
            return [min.y, max.y];
        }
        let [one, other] =
            [self.shared.bounds.min, self.shared.bounds.max].map(|it| self.placing.apply(it).y);
        [one.min(other), one.max(other)]
    }

    /// The ground under its [box](Self::bounds).
    pub(crate) fn area(&self) -> Rect {
        self.bounds().rect()
    }

    /// Its triangles in the world.
    pub fn to_mesh(&self) -> Mesh {
        let (mut positions, mut triangles) = Default::default();
        self.append_to(&mut positions, &mut triangles);
        Mesh { positions, triangles }
    }

    /// The fraction of a segment at which it first meets it.
    pub(crate) fn hit(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let [from, to] = [from, to].map(|point| self.placing.axes.inverse() * (point - self.placing.origin));
        self.shared.tracer().nearest(from, to - from, |_, _| true).map(|(fraction, _)| fraction)
    }

    /// Adds its triangles in the world to two lists. A mirrored one's still face outwards.
    pub(super) fn append_to(&self, positions: &mut Vec<Vec3>, triangles: &mut Vec<[u32; 3]>) {
        let (first, is_mirrored) = (positions.len() as u32, self.placing.axes.determinant() < 0.0);
        positions.extend(self.model().positions.iter().map(|&corner| self.placing.apply(corner)));
        triangles.extend(
            self.model()
                .triangles
                .iter()
                .map(|&[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] }.map(|index| first + index)),
        );
    }
}

fn in_object(name: &str, error: Error) -> Error {
    match error {
        Error::Invalid(cause) => Error::Invalid(format!("the object {name:.200?}: {cause}")),
        Error::TooLarge(cause) => Error::TooLarge(format!("the object {name:.200?}: {cause}")),
        other => other,
    }
}
