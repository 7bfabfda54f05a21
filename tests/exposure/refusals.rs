//! Bad input gets an error that names the cause.

use fogline::exposure::{Camera, Exposure, ExposureInput, Lights, PointLight, Shape};
use fogline::glam::{Mat4, Vec2, Vec3};
use fogline::wgpu;

use crate::meshes::Mesh;
use crate::share::from_z;

#[track_caller]
fn refused<T>(result: fogline::Result<T>, cause: &str) {
    let message = result.err().expect("a refusal").to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn bad_meshes_are_refused() {
    let panel = Mesh::panel(Vec3::ZERO, 1.0, 1.0);
    refused(Shape::builder(&panel.positions, &[[0, 1, 4]]).build(), "index 4");
    refused(Shape::builder(&[Vec3::ZERO, Vec3::NAN, Vec3::X], &[[0, 1, 2]]).build(), "position 1");
    refused(panel.builder().spots(u32::MAX).build(), "spots");
    refused(panel.builder().colors(&[Vec3::ONE]).build(), "colors");
    refused(panel.builder().stands_in(-1.0).build(), "gap");
    refused(panel.builder().visibility_uvs(&[Vec2::splat(2.0); 4]).build(), "from 0 to 1");
    refused(panel.builder().visibility_uvs(&[Vec2::ZERO; 4]).build(), "no area");
    let layers = [[0, 1, 2]; 100];
    let uvs = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
    refused(Shape::builder(&panel.positions, &layers).visibility_uvs(&uvs).build(), "overlap");
}

#[test]
fn bad_cameras_lights_and_transforms_are_refused_and_leave_it_working() {
    let mut rig = rig!();
    let panel = Mesh::panel(Vec3::ZERO, 1.0, 1.0).subject(1);
    let mut run = |camera: Camera, transform: Mat4, lights: &Lights| {
        rig.run(&ExposureInput::new(&[camera], &[panel.clone().placed(transform)], lights))
    };
    let mut lights = Lights::default();
    for fov in [0.0, 180.0, f32::NAN] {
        refused(run(Camera::new(Vec3::Z, Vec3::ZERO, fov), Mat4::IDENTITY, &lights), "fov");
    }
    refused(run(Camera::new(Vec3::Z, Vec3::Z, 60.0), Mat4::IDENTITY, &lights), "target");
    refused(run(Camera::new(Vec3::NAN, Vec3::Z, 60.0), Mat4::IDENTITY, &lights), "position");
    for transform in [Mat4::from_scale(Vec3::X), Mat4::NAN] {
        refused(run(from_z(3.0), transform, &lights), "transform");
    }
    assert_eq!(run(from_z(3.0), Mat4::IDENTITY, &lights).unwrap().measurements[0].share, 1.0);
    lights.points = vec![PointLight::new(Vec3::ZERO, Vec3::ONE, 1.0); 65];
    refused(run(from_z(3.0), Mat4::IDENTITY, &lights), "point lights");
}

#[test]
fn a_device_with_webgl2s_limits_is_refused() {
    rig!();
    let required_limits = wgpu::Limits::downlevel_webgl2_defaults();
    let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
    let (device, _) =
        pollster::block_on(crate::rig::ADAPTER.as_ref().unwrap().request_device(&descriptor)).unwrap();
    refused(Exposure::new(&device), "WebGL2");
}
