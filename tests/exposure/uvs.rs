//! Visibility UVs.

use fogline::exposure::{Camera, Object};
use fogline::glam::{Vec2, Vec3, vec2, vec3};

use crate::meshes::Mesh;
use crate::share::from_z;

/// A cube whose faces cover the rectangles `(corner, size)` of UV space.
fn cube(island: impl Fn(usize) -> (Vec2, Vec2)) -> [Object; 1] {
    let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
    let uvs: Vec<_> =
        (0..6).map(island).flat_map(|(first, size)| corners.map(|uv| first + uv * size)).collect();
    let shape = Mesh::cuboid(Vec3::ZERO, Vec3::ONE).builder().visibility_uvs(&uvs).build().unwrap();
    [Object::subject(1, &shape)]
}

#[test]
fn an_even_atlas_measures_as_area_does_whatever_it_leaves_empty() {
    let mut rig = rig!();
    for size in [0.3, 0.04] {
        let cube = cube(|face| (vec2((face % 3) as f32, (face / 3) as f32) / 3.0, Vec2::splat(size)));
        assert_near!(rig.first(&from_z(900.0), &cube).share, 1.0 / 6.0, 0.01);
        let wall = Mesh::panel(vec3(5.0, 0.0, 2.0), 10.0, 10.0).occluder();
        assert_near!(rig.first(&from_z(5.0), &[cube[0].clone(), wall]).relative_share, 0.5, 0.02);
    }
}

#[test]
fn the_uvs_say_what_matters() {
    let mut rig = rig!();
    // The front has three quarters, the back one, and the rest nothing.
    let cube = cube(|face| match face {
        2 => (Vec2::ZERO, vec2(0.75, 1.0)),
        5 => (vec2(0.75, 0.0), vec2(0.25, 1.0)),
        _ => (Vec2::ZERO, Vec2::ZERO),
    });
    assert_near!(rig.first(&from_z(5.0), &cube).share, 0.75, 0.01);
    assert_near!(rig.first(&from_z(-5.0), &cube).share, 0.25, 0.01);
    assert_eq!(rig.first(&Camera::new(Vec3::X * 5.0, Vec3::ZERO, 60.0), &cube).share, 0.0);
}

#[test]
fn a_shared_texel_is_seen_when_either_side_shows_it() {
    let mut rig = rig!();
    let mirrored = cube(|face| (vec2((face % 3) as f32 / 3.0, 0.0), vec2(0.33, 0.33)));
    for distance in [5.0, -5.0] {
        assert_near!(rig.first(&from_z(distance), &mirrored).share, 1.0 / 3.0, 0.01);
    }
    assert_eq!(rig.first(&Camera::new(Vec3::splat(-5.0), Vec3::ZERO, 60.0), &mirrored).share, 1.0);
}
