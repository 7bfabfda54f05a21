//! A town that is only meshes, and edits to it.
#![allow(dead_code, reason = "each binary uses its own part")]

use crate::common::point_in;
use crate::village::{block, fir};
use fogline::glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};
use fogline::level::{Object, Scene};
use fogline::{Level, Sight};

pub const SIZE: Vec2 = vec2(72.0, 40.0);
/// Enough saplings that the level keeps no copies of them.
pub const MANY: u32 = 1600;

pub fn of_objects(objects: Vec<Object>) -> Level {
    let mut scene = Scene::default();
    scene.objects = objects;
    Level::from_scene(scene).unwrap()
}

/// What stands a model at a point: turned, leaning a little, and perhaps mirrored.
fn placing(random: &mut fastrand::Rng, at: Vec2, scale: f32) -> Affine3A {
    let turn = Quat::from_rotation_y(random.f32() * 6.0) * Quat::from_rotation_x(random.f32() * 0.2);
    let scale = vec3(if random.bool() { scale } else { -scale }, scale, scale);
    Affine3A::from_scale_rotation_translation(scale, turn, vec3(at.x, 0.0, at.y))
}

/// Twelve walls and twelve firs on a slab. `saplings` are more instances of the fir, in a corner.
pub fn town(saplings: u32) -> Level {
    let (fir, mut random) = (fir(), fastrand::Rng::with_seed(8));
    let mut objects = vec![block("ground", Vec3::NEG_Y * 3.0, vec3(SIZE.x, 0.0, SIZE.y))];
    for index in 0..24 {
        let (name, at) = (format!("thing {index}"), point_in(&mut random, Vec2::splat(6.0), SIZE - 6.0));
        objects.push(match index % 2 {
            0 => block(&name, vec3(at.x, 0.0, at.y), vec3(at.x + 0.2, 3.0, at.y + 5.0)),
            _ => fir.instance(&name, placing(&mut random, at, 1.0)).unwrap(),
        });
    }
    for _ in 0..saplings {
        let at = point_in(&mut random, Vec2::ONE, Vec2::splat(5.0));
        objects.push(fir.instance("sapling", placing(&mut random, at, 0.02)).unwrap());
    }
    of_objects(objects)
}

/// Adds, moves or removes one of the things. Some come to reach out of the level.
pub fn edit(sight: &mut Sight, random: &mut fastrand::Rng) {
    let (name, at) = (format!("thing {}", random.u32(..30)), point_in(random, Vec2::ZERO, SIZE));
    match random.u8(..4) {
        0 => {
            sight.add_object(block(&name, vec3(at.x, 0.0, at.y), vec3(at.x + 4.0, 2.5, at.y + 1.5))).unwrap()
        }
        1 => sight.add_object(fir().instance(&name, placing(random, at, 1.3)).unwrap()).unwrap(),
        2 => _ = sight.move_object(&name, Affine3A::from_translation(vec3(1.7, 0.0, -2.1))).unwrap(),
        _ => _ = sight.remove_object(&name).unwrap(),
    }
}
