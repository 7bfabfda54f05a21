//! The camera, and what lies under the pointer.

use crate::levels::{demo, look, unit};
use fogline::glam::{Vec2, Vec3};
use fogline_playground::scene::Camera;
use fogline_playground::world::Target;

#[test]
fn only_what_is_shown_can_be_picked() {
    let mut world = demo("dungeon");
    world.set_units(&[unit(1, 0, 78.0, 32.0), unit(2, 1, 82.0, 23.0), unit(3, 1, 84.0, 32.0)]).unwrap();
    let crate_id = world.place_box(Vec2::new(68.0, 34.0)).unwrap();
    look(&mut world);
    for orthographic in [false, true] {
        let camera = Camera {
            target: Vec3::new(78.0, 0.0, 28.0),
            distance: 40.0,
            pitch: 80.0,
            orthographic,
            yaw: -70.0,
            floor: None,
        };
        let lens = camera.lens(1.6, world.game.sight().level().bounds());
        for (point, expected) in [
            ([78.0, 1.0, 32.0], Target::Unit(1)),
            ([84.0, 1.0, 32.0], Target::Unit(3)),
            ([82.0, 1.0, 23.0], Target::Ground),
            ([72.5, 2.9, 32.0], Target::Door(1)),
            ([68.0, 2.0, 34.0], Target::Box(crate_id)),
            ([76.0, 3.0, 26.0], Target::Wall),
        ] {
            let picked = world.pick(&lens, lens.project(point.into()).unwrap(), 0.02);
            assert_eq!(picked.unwrap().what, expected, "{point:?}");
        }
        world.select_within(&lens, Vec2::ONE, Vec2::NEG_ONE);
        assert_eq!(world.selection(), [1]);
    }
}

#[test]
fn the_ground_follows_a_pan_and_a_ray_finds_it() {
    let world = demo("hills");
    let level = world.game.sight().level();
    let mut camera = Camera { orthographic: true, ..world.home() };
    let point = Vec3::new(130.0, level.ground(Vec2::new(130.0, 146.0)).unwrap(), 146.0);
    let before = camera.lens(2.0, level.bounds()).project(point).unwrap();
    camera.pan(Vec2::new(0.2, -0.1));
    let lens = camera.lens(2.0, level.bounds());
    let after = lens.project(point).unwrap();
    assert!((after - before).abs_diff_eq(Vec2::new(0.1, -0.1), 1e-3), "{before} to {after}");
    assert!(world.ground_at(&lens, after).unwrap().distance(point) < 0.05);
}

#[test]
fn any_camera_settles_over_the_level_and_stays_there() {
    let world = demo("hills");
    let level = world.game.sight().level();
    for value in [f32::NAN, f32::INFINITY, -1e30, 0.0, 150.0] {
        let mut camera = Camera {
            target: Vec3::splat(value),
            distance: value,
            yaw: value,
            pitch: value,
            floor: Some(value),
            orthographic: false,
        };
        camera.settle(level);
        let (settled, lens) = (camera, camera.lens(0.0, level.bounds()));
        assert!(lens.view_projection().is_finite());
        assert!(level.bounds().contains(Vec2::new(camera.target.x, camera.target.z)));
        camera.settle(level);
        assert_eq!(camera, settled);
    }
}
