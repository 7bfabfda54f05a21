//! Test shapes.

use std::f32::consts::{PI, TAU};

use fogline::exposure::{Object, Shape, ShapeBuilder};
use fogline::glam::{Mat4, Vec3, vec3};

#[derive(Clone, Default)]
pub struct Mesh {
    pub positions: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// A parametric surface over the unit square.
    pub fn grid(columns: u32, rows: u32, point: impl Fn(f32, f32) -> Vec3) -> Self {
        let mut mesh = Self::default();
        for (column, row) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (column, row))) {
            mesh.positions.push(point(column as f32 / columns as f32, row as f32 / rows as f32));
            if column < columns && row < rows {
                let (a, b) = (row * (columns + 1) + column, (row + 1) * (columns + 1) + column);
                mesh.triangles.extend([[a, a + 1, b + 1], [a, b + 1, b]]);
            }
        }
        mesh
    }

    /// One sheet that faces +Z.
    pub fn panel(center: Vec3, width: f32, height: f32) -> Self {
        Self::grid(1, 1, |u, v| center + vec3((u - 0.5) * width, (v - 0.5) * height, 0.0))
    }

    /// Faces in the order +X, +Y, +Z, -X, -Y, -Z, with four positions each.
    pub fn cuboid(center: Vec3, size: Vec3) -> Self {
        (0..6).fold(Self::default(), |mesh, face| {
            let [out, a, b] = [0, 1, 2].map(|turn| Vec3::AXES[(face + turn) % 3]);
            let side = if face < 3 { 1.0 } else { -1.0 };
            mesh.and(&Self::grid(1, 1, |u, v| {
                center + size * (side * (0.5 * out + a * (u - 0.5)) + b * (v - 0.5))
            }))
        })
    }

    /// A ball whose radius depends on the direction.
    pub fn blob(detail: u32, radius: impl Fn(Vec3) -> f32) -> Self {
        Self::grid(2 * detail, detail, |u, v| {
            let (around, ring) = (u.fract() * TAU, (v * PI).sin().max(0.0));
            let direction = vec3(ring * around.cos(), (v * PI).cos(), ring * around.sin());
            direction * radius(direction)
        })
    }

    pub fn torus(tube: f32) -> Self {
        Self::grid(16, 8, |u, v| {
            let (around, through) = (u.fract() * TAU, v.fract() * TAU);
            let out = 1.0 + tube * through.cos();
            vec3(out * around.sin(), tube * through.sin(), out * around.cos())
        })
    }

    /// Open at the top, so that both of its sides show.
    pub fn bowl() -> Self {
        Self::grid(16, 6, |u, v| vec3(v * (u * TAU).cos(), 1.5 * v * v - 0.7, v * (u * TAU).sin()))
    }

    pub fn and(mut self, other: &Self) -> Self {
        let first = self.positions.len() as u32;
        self.positions.extend(&other.positions);
        self.triangles.extend(other.triangles.iter().map(|triangle| triangle.map(|index| first + index)));
        self
    }

    pub fn transformed(&self, transform: Mat4) -> Self {
        let positions = self.positions.iter().map(|point| transform.transform_point3(*point)).collect();
        Self { positions, triangles: self.triangles.clone() }
    }

    pub fn corners(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.triangles.iter().map(|triangle| triangle.map(|index| self.positions[index as usize]))
    }

    pub fn builder(&self) -> ShapeBuilder<'_> {
        Shape::builder(&self.positions, &self.triangles)
    }

    pub fn subject(&self, id: u64) -> Object {
        Object::subject(id, &self.builder().build().unwrap())
    }

    pub fn occluder(&self) -> Object {
        Object::occluder(&self.builder().spots(0).build().unwrap())
    }
}
