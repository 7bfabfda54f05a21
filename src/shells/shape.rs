//! Shapes: connected triangles that stand on the ground or on each other.

use super::sets::Sets;
use crate::level::{Bounds, Mesh};
use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

/// Metres within which corners are one.
pub(super) const WELD: f32 = 1e-3;

pub(super) type Triangle = [Vec3; 3];

#[derive(Clone)]
pub(super) struct Shape {
    pub triangles: Arc<[Triangle]>,
    transform: Affine3A,
    /// In the world.
    pub bounds: Bounds,
    /// Whether it is solid from the ground up, and stands for art that a host draws a little otherwise.
    pub is_solid: bool,
}

impl Shape {
    pub fn new(triangles: Vec<Triangle>) -> Self {
        let bounds = box_of(triangles.iter().copied());
        Self { triangles: triangles.into(), transform: Affine3A::IDENTITY, bounds, is_solid: false }
    }

    pub fn solid(triangles: Vec<Triangle>) -> Self {
        Self { is_solid: true, ..Self::new(triangles) }
    }

    /// An upright box over four corners in order, without its bottom.
    pub fn prism(corners: [Vec2; 4], bottom: f32, top: f32) -> Self {
        let sides = (0..4).flat_map(|side| upright(corners[side], corners[(side + 1) % 4], bottom, top));
        Self::solid(sides.chain(flat(corners, top)).collect())
    }

    /// A copy of a shape in a model's space, at its place in the world.
    pub fn placed(&self, transform: Affine3A) -> Self {
        let placed = Self { transform, ..self.clone() };
        if transform == Affine3A::IDENTITY {
            placed
        } else {
            Self { bounds: box_of(placed.in_world()), ..placed }
        }
    }

    pub fn in_world(&self) -> impl Iterator<Item = Triangle> {
        self.triangles.iter().map(|corners| corners.map(|corner| self.transform.transform_point3(corner)))
    }

    /// Whether the two are placed as one, as the shapes of one object are.
    pub fn is_placed_with(&self, other: &Self) -> bool {
        self.transform == other.transform
    }

    /// Roughly the cells of `cell` metres that finding its shell visits, within a level of `most` cells.
    pub fn cost(&self, cell: f32, most: f32) -> f32 {
        let under = |[a, b, c]: Triangle| {
            let [one, other] = [b, c].map(|corner| (corner - a).xz() / cell);
            (one.perp_dot(other).abs() / 2.0 + one.abs().max(other.abs()).element_sum() + 1.0).min(most)
        };
        self.in_world().map(under).sum::<f32>() + (self.bounds.extent() / cell).element_product().min(most)
    }

    /// Metres along its longer side on the ground.
    pub fn length(&self) -> f32 {
        self.bounds.extent().max_element()
    }
}

pub(super) fn box_of(triangles: impl Iterator<Item = Triangle>) -> Bounds {
    let none = Bounds { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };
    triangles.flatten().fold(none, |Bounds { min, max }, at| Bounds { min: min.min(at), max: max.max(at) })
}

/// A wall from one point of the ground to another.
pub(super) fn upright(from: Vec2, to: Vec2, bottom: f32, top: f32) -> [Triangle; 2] {
    quad([(from, bottom), (to, bottom), (to, top), (from, top)].map(|(at, y)| at.extend(y).xzy()))
}

pub(super) fn flat(corners: [Vec2; 4], y: f32) -> [Triangle; 2] {
    quad(corners.map(|at| at.extend(y).xzy()))
}

fn quad([a, b, c, d]: [Vec3; 4]) -> [Triangle; 2] {
    [[a, b, c], [a, c, d]]
}

/// A mesh in which corners at one place have one index.
pub(super) struct Welded<'a> {
    positions: &'a [Vec3],
    pub triangles: Vec<[u32; 3]>,
}

impl<'a> Welded<'a> {
    /// One unit of `mesh` is `scale` metres.
    pub fn new(mesh: &'a Mesh, scale: f32) -> Self {
        let mut places = HashMap::with_capacity(mesh.positions.len());
        let place = |at: &Vec3| (*at * (scale / WELD)).round().as_i64vec3();
        let first: Vec<u32> = mesh
            .positions
            .iter()
            .zip(0..)
            .map(|(at, index)| *places.entry(place(at)).or_insert(index))
            .collect();
        let triangles =
            mesh.triangles.iter().map(|corners| corners.map(|index| first[index as usize])).collect();
        Self { positions: &mesh.positions, triangles }
    }

    pub fn corners(&self, triangle: [u32; 3]) -> Triangle {
        triangle.map(|index| self.positions[index as usize])
    }

    /// `triangles` in sets that are connected by their corners.
    pub fn connected(&self, triangles: &[[u32; 3]]) -> Vec<Vec<[u32; 3]>> {
        let (mut sets, mut found) = (Sets::new(self.positions.len()), BTreeMap::<u32, Vec<_>>::new());
        for &[a, b, c] in triangles {
            sets.join(a, b);
            sets.join(a, c);
        }
        triangles
            .iter()
            .for_each(|&triangle| found.entry(sets.root(triangle[0])).or_default().push(triangle));
        found.into_values().collect()
    }

    pub fn shape(&self, triangles: &[[u32; 3]]) -> Shape {
        Shape::new(triangles.iter().map(|&triangle| self.corners(triangle)).collect())
    }
}
