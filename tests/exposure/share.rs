//! The share of the surface that is seen.

use fogline::exposure::{Camera, Lights, Object};
use fogline::glam::{Mat4, Quat, Vec3, vec3};

use crate::meshes::Mesh;
use crate::reference::{self, View};

/// Two percentage points.
const TOLERANCE: f32 = 0.02;

pub fn from_z(distance: f32) -> Camera {
    Camera::new(Vec3::Z * distance, Vec3::ZERO, 60.0)
}

#[test]
fn a_cube_face_on_is_a_sixth_at_any_distance() {
    let mut rig = rig!();
    for (size, distance) in [(1.0, 2.0), (1.0, 5.0), (1.0, 300.0), (0.05, 2000.0), (400.0, 1000.0)] {
        let seen = rig.first(&from_z(distance), &[Mesh::cuboid(Vec3::ZERO, Vec3::splat(size)).subject(1)]);
        assert_near!(seen.share, 1.0 / 6.0, 0.002, distance);
        assert_eq!(seen.relative_share, 1.0);
    }
}

#[test]
fn a_cube_shows_three_faces_from_a_corner_and_one_from_straight_above() {
    let mut rig = rig!();
    let center = vec3(4000.0, 30.0, -9000.0);
    let cube = [Mesh::cuboid(center, Vec3::ONE).subject(1)];
    assert_near!(rig.first(&Camera::new(center + 5.0, center, 60.0), &cube).share, 0.5, 0.002);
    assert_near!(
        rig.first(&Camera::new(center + 5.0 * Vec3::Y, center, 60.0), &cube).share,
        1.0 / 6.0,
        0.002
    );
}

#[test]
fn a_sphere_shows_its_cap() {
    let mut rig = rig!();
    for (radius, distance) in [(1.0, 1.5), (1.0, 2.0), (2.0, 10.0), (0.1, 500.0)] {
        for direction in [Vec3::Z, Vec3::Y, vec3(0.48, 0.6, -0.64)] {
            let camera = Camera::new(direction * distance, Vec3::ZERO, 100.0);
            let seen = rig.first(&camera, &[Mesh::blob(96, |_| radius).subject(1)]);
            assert_near!(seen.share, (1.0 - radius / distance) / 2.0, TOLERANCE, (distance, direction));
        }
    }
}

#[test]
fn a_panel_half_behind_a_wall_is_a_half_however_small() {
    let mut rig = rig!();
    for (size, distance) in [(2.0, 6.0), (2.0, -6.0), (0.1, 800.0_f32)] {
        for gap in [0.01, 0.5 * distance.abs()] {
            let wall = Mesh::panel(vec3(10.0, 0.0, gap * distance.signum()), 20.0, 20.0);
            let seen = rig
                .first(&from_z(distance), &[Mesh::panel(Vec3::ZERO, size, size).subject(1), wall.occluder()]);
            assert_near!(seen.share, 0.5, 0.01, (distance, gap));
            assert_near!(seen.relative_share, 0.5, 0.01);
        }
    }
}

#[test]
fn a_panel_half_out_of_frame_is_a_half() {
    let mut rig = rig!();
    for (aspect, side) in [(1.0, Vec3::X), (1.0, Vec3::NEG_Y), (2.0, Vec3::NEG_X * 2.0), (2.0, Vec3::Y)] {
        let mut camera = Camera::new(Vec3::Z * 5.0, Vec3::ZERO, 90.0);
        camera.aspect = aspect;
        let seen = rig.first(&camera, &[Mesh::panel(side * 5.0, 2.0, 2.0).subject(1)]);
        assert_near!(seen.share, 0.5, 0.01, side);
        assert_near!(seen.relative_share, 0.5, 0.01, side);
    }
}

#[test]
fn what_is_hidden_or_behind_the_camera_is_exactly_zero() {
    let mut rig = rig!();
    let ball = Mesh::blob(12, |_| 1.0);
    let wall = Mesh::grid(40, 40, |u, v| vec3(6.0 * u - 3.0, 6.0 * v - 3.0, 1.05));
    let crate_around = Mesh::cuboid(Vec3::ZERO, Vec3::splat(2.01));
    let hidden = [
        rig.first(&from_z(7.0), &[ball.subject(1), wall.occluder()]),
        rig.first(&from_z(900.0), &[ball.subject(1), wall.subject(2)]),
        rig.first(&from_z(7.0), &[ball.subject(1), crate_around.subject(2)]),
        rig.first(&Camera::new(Vec3::Z * 7.0, Vec3::Z * 9.0, 170.0), &[ball.subject(1)]),
    ];
    for seen in hidden {
        assert_eq!([seen.share, seen.relative_share, seen.lightness, seen.focus], [0.0; 4]);
    }
}

#[test]
fn a_camera_inside_a_room_sees_the_wall_that_it_faces() {
    let mut rig = rig!();
    let room = [Mesh::cuboid(Vec3::ZERO, Vec3::splat(4.0)).subject(1)];
    let seen = rig.first(&Camera::new(Vec3::ZERO, Vec3::X, 90.0), &room);
    assert_near!(seen.share, 1.0 / 6.0, 0.002);
    assert_near!(seen.relative_share, 1.0 / 6.0, 0.002);
    assert_eq!(rig.first(&Camera::all_round(Vec3::ZERO), &room).share, 1.0);
}

#[test]
fn area_counts_and_not_triangles() {
    let mut rig = rig!();
    let fine = Mesh::grid(60, 60, |u, v| vec3(-u, v, 0.0));
    let panel = fine.and(&Mesh::panel(vec3(1.5, 0.5, 0.0), 3.0, 1.0));
    let wall = Mesh::panel(vec3(-5.0, 0.0, 1.0), 10.0, 10.0);
    assert_near!(rig.first(&from_z(9.0), &[panel.subject(1), wall.occluder()]).share, 0.75, 0.005);

    let stretched =
        Mesh::cuboid(Vec3::ZERO, Vec3::ONE).subject(1).placed(Mat4::from_scale(vec3(-4.0, 2.0, 1.0)));
    assert_near!(rig.first(&from_z(9.0), &[stretched]).share, 8.0 / 28.0, 0.005);
}

fn concave(random: &mut fastrand::Rng) -> Mesh {
    let mut point = || vec3(random.f32(), random.f32(), random.f32());
    let waves = point() * 4.0 + 2.0;
    let mut mesh = match (point().x * 5.0) as u32 {
        0 => Mesh::torus(0.2 + 0.3 * point().x),
        1 => Mesh::bowl(),
        2 => Mesh::blob(9, |d| 1.0 + 0.15 * (d * waves).map(f32::sin).element_sum()),
        3 => (0..5)
            .fold(Mesh::default(), |mesh, _| mesh.and(&Mesh::cuboid(point() * 1.5 - 0.75, point() + 0.1))),
        _ => Mesh {
            positions: (0..60).map(|_| point() * 2.0 - 1.0).collect(),
            triangles: (0..20).map(|index| [3 * index, 3 * index + 1, 3 * index + 2]).collect(),
        },
    };
    if random.bool() {
        mesh.triangles.iter_mut().for_each(|triangle| triangle.swap(0, 1));
    }
    mesh
}

#[test]
fn random_concave_scenes_match_rays_on_the_cpu() {
    let mut rig = rig!();
    let (mut partly_hidden, mut worst) = (0, [[0.0_f32; 3]; 2]);
    let scenes = std::env::var("EXPOSURE_SCENES").map_or(12, |count| count.parse().unwrap());
    for seed in 0..scenes {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut meshes: Vec<_> = (0..5).map(|_| concave(&mut random)).collect();
        let mut signed = || vec3(random.f32(), random.f32(), random.f32()) * 2.0 - 1.0;
        let (mut objects, mut finer) = (Vec::new(), Vec::new());
        for (mesh, id) in meshes.iter_mut().zip(0..) {
            let turn = Quat::from_scaled_axis(signed() * 3.0);
            let transform = Mat4::from_scale_rotation_translation(1.0 + 0.3 * signed(), turn, signed() * 2.0);
            objects.push(mesh.subject(id).placed(transform));
            finer.push(Object::subject(id, &mesh.builder().spots(4096).build().unwrap()).placed(transform));
            *mesh = mesh.transformed(transform);
        }
        meshes.push(Mesh::grid(8, 8, |u, v| {
            vec3(u * 12.0 - 6.0, (u * 9.0).sin() * (v * 7.0).cos() - 1.8, v * 12.0 - 6.0)
        }));
        objects.push(meshes[5].occluder());
        finer.push(meshes[5].occluder());
        // Every third scene is so far off that an object is about one pixel of a thousand.
        let distance = if seed % 3 == 2 { 2500.0 } else { 7.0 };
        let eye = (signed() * vec3(1.0, 0.3, 1.0) + vec3(0.0, 0.3, 0.0)).normalize() * distance;
        let view = View { eye, target: signed(), fov: 45.0, sun: signed() + Vec3::Y * 1.2 };
        let mut lights = Lights::even(Vec3::splat(0.1));
        (lights.sun, lights.sun_direction) = (Vec3::splat(0.8), view.sun);

        let camera = Camera::new(view.eye, view.target, view.fov);
        let by_default = rig.lit(&camera, &objects, &lights);
        for (coarse, seen) in by_default.iter().zip(rig.lit(&camera, &finer, &lights)) {
            let expected = reference::measure(&meshes, seen.id as usize, &view);
            let errors = [*coarse, seen].map(|seen| {
                let lightness =
                    if expected.share > 0.1 { (seen.lightness - expected.lightness) / 100.0 } else { 0.0 };
                [
                    seen.share - expected.share,
                    seen.relative_share - expected.share / expected.alone,
                    lightness,
                ]
                .map(f32::abs)
            });
            let held = errors[1].iter().chain(&errors[0][..1]).all(|error| *error <= TOLERANCE);
            assert!(held, "seed {seed}: {seen:?} is off by {errors:?}");
            for (worst, error) in worst.as_flattened_mut().iter_mut().zip(errors.as_flattened()) {
                *worst = worst.max(*error);
            }
            partly_hidden += u32::from((0.1..0.9).contains(&seen.relative_share));
        }
    }
    println!("worst share, relative share and lightness, at 1024 and 4096 spots: {worst:?}");
    assert!(partly_hidden >= 20, "only {partly_hidden} subjects were partly hidden");
}
