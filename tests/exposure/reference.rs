//! Area-weighted rays on the CPU: random points, every triangle, double precision.

use fogline::glam::{DVec3, Vec3};

use crate::meshes::Mesh;

struct Body {
    center: DVec3,
    radius: f64,
    /// Corners, and the normal at twice the area's length.
    triangles: Vec<([DVec3; 3], DVec3)>,
}

impl Body {
    fn new(mesh: &Mesh) -> Self {
        let center = (mesh.positions.iter().sum::<Vec3>() / mesh.positions.len() as f32).as_dvec3();
        let radius = mesh.positions.iter().map(|point| point.as_dvec3().distance(center)).fold(0.0, f64::max);
        let corners = mesh.corners().map(|corners| corners.map(|corner| corner.as_dvec3()));
        Self {
            center,
            radius,
            triangles: corners.map(|[a, b, c]| ([a, b, c], (b - a).cross(c - a))).collect(),
        }
    }

    /// Cuts the segment with each triangle's plane and looks on which side of the edges that is.
    fn blocks(&self, from: DVec3, to: DVec3) -> bool {
        let direction = (to - from).normalize();
        (self.center - from).cross(direction).length() <= self.radius
            && self.triangles.iter().any(|&([a, b, c], normal)| {
                let (near, far) = ((from - a).dot(normal), (to - a).dot(normal));
                near * far < 0.0 && {
                    let point = from.lerp(to, near / (near - far));
                    [(a, b), (b, c), (c, a)].iter().all(|&(p, q)| (q - p).cross(point - p).dot(normal) >= 0.0)
                }
            })
    }
}

/// A square camera and a white sun of strength 0.8 over an even 0.1.
pub struct View {
    pub eye: Vec3,
    pub target: Vec3,
    pub fov: f32,
    pub sun: Vec3,
}

pub struct Expected {
    pub share: f32,
    pub alone: f32,
    pub lightness: f32,
}

pub fn l_star(luminance: f32) -> f32 {
    if luminance > 0.008856 { 116.0 * luminance.min(1.0).cbrt() - 16.0 } else { 903.3 * luminance }
}

pub fn measure(meshes: &[Mesh], subject: usize, view: &View) -> Expected {
    const POINTS: f64 = 12_000.0;
    let bodies: Vec<_> = meshes.iter().map(Body::new).collect();
    let (eye, sun) = (view.eye.as_dvec3(), view.sun.as_dvec3().normalize());
    let forward = (view.target - view.eye).as_dvec3().normalize();
    let right = forward.cross(DVec3::Y).normalize();
    let framed = |offset: DVec3| {
        let angles = [right, right.cross(forward)].map(|side| offset.dot(side).atan2(offset.dot(forward)));
        angles.iter().all(|angle| angle.abs().to_degrees() <= f64::from(view.fov) / 2.0)
    };
    let body = &bodies[subject];
    let whole: f64 = body.triangles.iter().map(|(_, normal)| normal.length()).sum();
    let mut random = fastrand::Rng::with_seed(1);
    let (mut seen, mut alone, mut lightness) = (0.0, 0.0, 0.0);
    for &([a, b, c], normal) in body.triangles.iter().filter(|(_, normal)| normal.length() > 1e-9 * whole) {
        let count = (POINTS * normal.length() / whole).ceil();
        let weight = normal.length() / whole / count;
        let normal = normal.normalize() * normal.dot(eye - a).signum();
        for stratum in 0..count as u32 {
            let out = ((f64::from(stratum) + random.f64()) / count).sqrt();
            let point = a.lerp(b.lerp(c, random.f64()), out) + normal * (1e-7 * body.radius);
            if body.blocks(point, eye) {
                continue;
            }
            alone += weight;
            let mut others = bodies.iter().enumerate().filter(|(index, _)| *index != subject);
            if framed(point - eye) && !others.any(|(_, other)| other.blocks(point, eye)) {
                let lit =
                    normal.dot(sun) > 0.0 && !bodies.iter().any(|any| any.blocks(point, point + sun * 1e4));
                seen += weight;
                lightness +=
                    weight * f64::from(l_star(0.1 + if lit { 0.8 * normal.dot(sun) as f32 } else { 0.0 }));
            }
        }
    }
    Expected { share: seen as f32, alone: alone as f32, lightness: (lightness / seen) as f32 }
}
