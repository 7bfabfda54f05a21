//! The view that is drawn and measured: 256 concave objects on rolling ground.

use std::f32::consts::{PI, TAU};

use fogline::exposure::{Camera, Lights, PointLight};
use fogline::glam::{Mat4, Quat, Vec3, vec3};

/// Objects on a side of their square.
const SIDE: u32 = 16;

#[derive(Default)]
pub struct Mesh {
    pub positions: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

/// A mesh and where its copies stand.
pub struct Kind {
    pub mesh: Mesh,
    pub places: Vec<Mat4>,
}

fn surface(columns: u32, rows: u32, point: impl Fn(f32, f32) -> Vec3) -> Mesh {
    let mut mesh = Mesh::default();
    for (column, row) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (column, row))) {
        mesh.positions.push(point(column as f32 / columns as f32, row as f32 / rows as f32));
        if column < columns && row < rows {
            let (a, b) = (row * (columns + 1) + column, (row + 1) * (columns + 1) + column);
            mesh.triangles.extend([[a, a + 1, b + 1], [a, b + 1, b]]);
        }
    }
    mesh
}

fn height(x: f32, z: f32) -> f32 {
    1.5 * (0.11 * x).sin() * (0.13 * z).cos() + 0.3 * (0.5 * x + 0.3 * z).sin()
}

/// 131,072 triangles.
pub fn ground() -> Kind {
    let mesh = surface(256, 256, |u, v| {
        let (x, z) = (256.0 * v - 128.0, 256.0 * u - 128.0);
        vec3(x, height(x, z), z)
    });
    Kind { mesh, places: vec![Mat4::IDENTITY] }
}

/// A ring, a lumpy rock, a spool and an open bowl, of 1,024 triangles each.
pub fn subjects() -> Vec<Kind> {
    let turned =
        |u: f32, out: f32, up: f32| vec3(out * (u.fract() * TAU).cos(), up, out * (u.fract() * TAU).sin());
    let ball = |u: f32, v: f32| turned(u, (v * PI).sin().max(0.0), (v * PI).cos());
    let meshes = [
        surface(32, 16, |u, v| {
            turned(u, 0.9 + 0.35 * (v.fract() * TAU).cos(), -0.35 * (v.fract() * TAU).sin())
        }),
        surface(32, 16, |u, v| ball(u, v) * (1.0 + 0.12 * (ball(u, v) * 5.0).map(f32::sin).element_sum())),
        surface(32, 16, |u, v| ball(u, v) * (1.0 + 0.3 * (v * 4.0 * PI).cos() * (v * PI).sin().max(0.0))),
        surface(32, 16, |u, v| turned(u, 1.1 * v, 1.4 * v * v - 0.7)),
    ];
    let place = |index: u32| {
        let wobble = |rate: f32| (index as f32 * rate).sin();
        let x = 4.0 * (index % SIDE) as f32 - 30.0 + wobble(12.9);
        let z = 4.0 * (index / SIDE) as f32 - 30.0 + wobble(78.2);
        let turn = Quat::from_scaled_axis(vec3(wobble(1.7), 3.0 * wobble(5.3), wobble(9.1)));
        Mat4::from_rotation_translation(turn, vec3(x, height(x, z) + 0.8, z))
    };
    (meshes.into_iter().zip(0..))
        .map(|(mesh, first)| Kind { mesh, places: (first..SIDE * SIDE).step_by(4).map(place).collect() })
        .collect()
}

/// It has every subject in its frame.
pub fn camera() -> Camera {
    let mut camera = Camera::new(vec3(0.0, 32.0, 62.0), vec3(0.0, 0.0, 8.0), 50.0);
    camera.aspect = 16.0 / 9.0;
    camera
}

/// The default sun and four lamps, as in view.wgsl.
pub fn lights() -> Lights {
    let mut lights = Lights::default();
    lights.points = (0..4_u8)
        .map(|index| PointLight::new(vec3(16.0 * f32::from(index) - 24.0, 5.0, 0.0), Vec3::splat(0.5), 20.0))
        .collect();
    lights
}
