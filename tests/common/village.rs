//! Terrain with objects on it.
#![allow(dead_code, reason = "each binary uses its own part")]

use crate::common::{boxes, point_in, terrain};
use fogline::glam::{Affine3A, Mat3, Vec2, Vec3, vec2, vec3};
use fogline::level::{Mesh, Object, Scene, TerrainPatch};
use fogline::{Level, math};

pub const SIZE: Vec2 = vec2(96.0, 64.0);

/// A closed box.
pub fn block(name: &str, min: Vec3, max: Vec3) -> Object {
    Object::new(name, boxes(&[(min, max)], false).to_mesh()).unwrap()
}

/// A trunk under a cone.
pub fn fir() -> Object {
    let rings = [[0.35, -2.0], [0.35, 2.2], [2.0, 2.2], [0.0, 8.0]];
    let corner = |index: u32| {
        let ([radius, y], way) = (rings[index as usize / 7], math::nth_direction(index % 7, 7));
        vec3(way.x * radius, y, way.y * radius)
    };
    let quad = |at: u32| [at, at / 7 * 7 + (at + 1) % 7];
    let triangles = (0..21).map(quad).flat_map(|[a, b]| [[a, a + 7, b], [b, a + 7, b + 7]]);
    Object::new("fir", Mesh::new((0..28).map(corner).collect(), triangles.collect()).unwrap()).unwrap()
}

/// `objects` on the terrain and the walls of `ground`.
pub fn on(ground: &Level, objects: Vec<Object>) -> Level {
    let mut scene = Scene::default();
    (scene.terrain, scene.walls, scene.objects) =
        (ground.heightfield().cloned(), ground.walls().cloned(), objects);
    Level::from_scene(scene).unwrap()
}

/// What stands an upright model on the ground at a point, turned by some degrees.
pub fn standing_at(ground: &Level, at: Vec2, heading: f32, scale: f32) -> Affine3A {
    let (x, y) = (math::direction(heading) * scale, ground.ground(at).unwrap());
    let axes = Mat3::from_cols(vec3(x.x, 0.0, x.y), Vec3::Y * scale, vec3(-x.y, 0.0, x.x));
    Affine3A::from_mat3_translation(axes, vec3(at.x, y, at.y))
}

pub fn meadow() -> Level {
    let wave = |at: Vec2| 3.0 * math::direction(at.x * 7.0).y * math::direction(at.y * 5.0 + at.x * 2.0).x;
    terrain(Vec2::ZERO, SIZE, 1.0, wave)
}

/// Six houses and fifty firs on the meadow. Some are mirrored, some lean, and some are modelled with Z up.
pub fn village() -> Level {
    let (ground, mut random) = (meadow(), fastrand::Rng::with_seed(4));
    let (house, fir) = (block("", vec3(-4.0, -3.0, -3.0), vec3(4.0, 4.0, 3.0)), fir());
    let lay = Affine3A::from_mat3(Mat3::from_cols(Vec3::X, Vec3::Z, Vec3::NEG_Y));
    let lying = Object::new("", fir.instance("", lay).unwrap().to_mesh()).unwrap();
    let lean = Affine3A::from_mat3(Mat3::from_cols(vec3(0.96, -0.28, 0.0), vec3(0.28, 0.96, 0.0), Vec3::Z));
    let object = |index: usize| {
        let at = point_in(&mut random, Vec2::splat(3.0), SIZE - 3.0);
        let place = standing_at(&ground, at, random.f32() * 360.0, 0.75 + random.f32() / 2.0);
        let (name, model, first) = match index {
            ..6 => ("house", &house, Affine3A::IDENTITY),
            6..12 => ("fir", &lying, lay.inverse()),
            12..18 => ("fir", &fir, Affine3A::from_scale(vec3(-1.0, 1.0, 1.0))),
            18..22 => ("fir", &fir, lean),
            _ => ("fir", &fir, Affine3A::IDENTITY),
        };
        model.instance(&format!("{name} {index}"), place * first).unwrap()
    };
    on(&ground, (0..56).map(object).collect())
}

/// The samples of a level's terrain from a column and a row on, each raised by `rise` metres.
pub fn raised(level: &Level, [column, row]: [u32; 2], side: u32, rise: f32) -> TerrainPatch {
    let field = level.heightfield().unwrap();
    let height =
        |at: u32| field.heights[((row + at / side) * field.width + column + at % side) as usize] + rise;
    TerrainPatch::new(column, row, side, side, (0..side * side).map(height).collect())
}

/// fovmapping_hills with hills_village's houses and trees, baked with default options.
#[cfg(all(feature = "import", not(target_arch = "wasm32")))]
pub fn real_village() -> Option<fogline::Sight> {
    let read = |name: &'static str| Some((name, std::fs::read(crate::common::shared(name)?).unwrap()));
    let files = [read("heightmaps/fovmapping_hills.r16")?, read("meshes/hills_village.glb")?];
    let (reading, options) =
        fogline::import::split_options(&serde_json::json!({ "size": 500, "heightScale": 160 })).unwrap();
    let level = fogline::import::import(&files, &reading, options.eye_height).unwrap().level;
    Some(fogline::Sight::new(fogline::bake::bake(&level, &options).unwrap()))
}
