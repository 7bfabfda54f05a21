//! Lightness and focus.

use fogline::exposure::{Camera, Lights, Object, PointLight};
use fogline::glam::{Vec3, vec3};

use crate::meshes::Mesh;
use crate::reference::l_star;
use crate::share::from_z;

#[test]
fn an_evenly_lit_grey_card_is_l_49_5() {
    let mut rig = rig!();
    let card = Mesh::panel(Vec3::ZERO, 1.0, 1.0);
    let painted = Object::subject(1, &card.builder().colors(&[Vec3::splat(0.18); 4]).build().unwrap());
    for distance in [3.0, 3000.0] {
        for grey in [painted.clone(), card.subject(1).colored(Vec3::splat(0.18))] {
            assert_near!(
                rig.lit(&from_z(distance), &[grey], &Lights::even(Vec3::ONE))[0].lightness,
                49.5,
                0.2
            );
        }
    }
    let cases = [(Vec3::ZERO, 0.0), (Vec3::splat(0.004), 3.6), (Vec3::X, 53.2), (Vec3::splat(9.0), 100.0)];
    for (light, expected) in cases {
        assert_near!(
            rig.lit(&from_z(3.0), &[card.subject(1)], &Lights::even(light))[0].lightness,
            expected,
            0.1
        );
    }
}

#[test]
fn the_sun_lights_by_its_angle_and_casts_shadows() {
    let mut rig = rig!();
    let mut lights = Lights::even(Vec3::splat(0.05));
    (lights.sun, lights.sun_direction) = (Vec3::splat(0.5), vec3(0.0, 4.0, 3.0));
    let (lit, shaded) = (l_star(0.05 + 0.5 * 0.6), l_star(0.05));
    let card = Mesh::panel(Vec3::ZERO, 2.0, 2.0).subject(1);
    // The awning is far outside the frame.
    let awning = |x| Mesh::panel(vec3(x, 40.0, 30.0), 10.0, 10.0).occluder();
    for (x, expected) in [(20.0, lit), (5.0, (lit + shaded) / 2.0), (0.0, shaded)] {
        assert_near!(
            rig.lit(&from_z(5.0), &[card.clone(), awning(x)], &lights)[0].lightness,
            expected,
            0.5,
            x
        );
    }
    assert_near!(rig.lit(&from_z(-5.0), &[card], &lights)[0].lightness, shaded, 0.1);
}

#[test]
fn lamps_add_up_and_fade_with_distance() {
    let mut rig = rig!();
    let card = [Mesh::panel(Vec3::ZERO, 0.02, 0.02).subject(1)];
    for (places, luminance) in [(&[2.0][..], 0.225), (&[2.0, 2.0], 0.45), (&[4.1], 0.0), (&[-2.0], 0.0)] {
        let mut lights = Lights::even(Vec3::ZERO);
        lights.points = places.iter().map(|z| PointLight::new(Vec3::Z * *z, Vec3::splat(0.4), 4.0)).collect();
        assert_near!(rig.lit(&from_z(5.0), &card, &lights)[0].lightness, l_star(luminance), 0.1, places);
    }
}

#[test]
fn focus_is_one_at_the_focal_distance_and_falls_on_both_sides() {
    let mut rig = rig!();
    let mut camera = Camera::new(Vec3::ZERO, Vec3::NEG_Z * 4.0, 30.0);
    let mut focus = |camera: &Camera, depth: f32| {
        rig.first(camera, &[Mesh::panel(Vec3::NEG_Z * depth, 0.4, 0.4).subject(1)]).focus
    };
    assert_eq!(focus(&camera, 4.0), 1.0);
    for depths in [[4.0, 3.8, 3.0, 2.0, 1.0], [4.0, 4.2, 6.0, 10.0, 100.0]] {
        let found = depths.map(|depth| focus(&camera, depth));
        assert!(found.is_sorted_by(|a, b| a > b) && found[4] < 0.05, "{found:?}");
    }

    // The cone from the aperture to the point's own image, cut by the sensor.
    let focal = 0.012 / 15.0_f64.to_radians().tan();
    let image = |depth: f64| 1.0 / (1.0 / focal - 1.0 / depth);
    for (f_number, depth) in [(2.0, 4.5), (8.0, 4.5), (8.0, 3.0)] {
        camera.lens.f_number = f_number as f32;
        let circle = focal / f_number * (image(4.0) - image(depth)).abs() / image(depth);
        let expected = (1.0 / (1.0 + (circle / 0.03e-3).powi(2))) as f32;
        assert_near!(focus(&camera, depth as f32), expected, 0.001);
        assert_near!(camera.lens.focus(30.0, depth as f32), expected, 0.001);
    }
}
