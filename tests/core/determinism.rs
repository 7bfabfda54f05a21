//! The same bytes and the same answers everywhere. This file runs natively and in wasm against
//! one set of checksums; a change to a sampler or to sight changes them on purpose.

use crate::common::{grid, options, point_in, terrain};
use fogline::{
    Level, Settings, Sight, Viewer,
    bake::{Baker, bake},
    glam::{Vec2, Vec3, vec2, vec3},
    level::{Blocker, Walls},
    math,
    rules::{Game, Unit},
    settings::{Method, Sampler},
};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

fn levels() -> [Level; 4] {
    let wave = |at: Vec2| 2.0 * math::direction(at.x * 29.0).y * math::direction(at.y * 17.0 + at.x * 5.0).x;
    let hills = terrain(vec2(-3.3, 1.7), vec2(36.0, 27.0), 0.9, wave);
    let heights = (0..36 * 27).map(|at| [0.0, 1.2, 3.0][(at * 7 % 47_usize).saturating_sub(44)]).collect();
    let walls = Walls::new(36, 27, heights, vec3(-3.3, 0.0, 1.7), Vec2::ONE).unwrap();
    let town = Level::from_terrain(hills.heightfield().unwrap().clone(), walls).unwrap();
    let mesh = Level::from_mesh(town.to_mesh(), Default::default()).unwrap();
    [hills, grid(36, 30, 1.0, |x, z| (x * 5 + z * 11) % 23 == 0), town, mesh]
}

/// Checksums of a map's files, and of its answers.
fn checksums(level: &Level, sampler: Sampler) -> [u32; 2] {
    let mut options = options(1.3, 20.0);
    (options.directions, options.sampler) = (60, sampler);
    let map = bake(level, &options).unwrap();
    let files = crc32fast::hash(&map.files().flat_map(|file| file.1).collect::<Vec<u8>>());
    let (mut sight, mut random, mut answers) = (Sight::new(map), fastrand::Rng::with_seed(9), Vec::new());
    let mut blocker = Blocker::new(1, vec2(12.0, 14.0), Vec3::splat(2.5));
    blocker.heading = 33.0;
    sight.set_blockers(vec![blocker]).unwrap();
    for method in [Method::Baked, Method::Traced].repeat(100) {
        let mut viewer = Viewer::new(point_in(&mut random, Vec2::ZERO, Vec2::splat(30.0)), 20.0);
        (viewer.heading, viewer.angle) = (random.f32() * 360.0, 100.0 + random.f32() * 300.0);
        let observer = sight.observer_by(&viewer, method);
        answers.extend(
            (0..100).map(|_| u8::from(observer.sees(point_in(&mut random, Vec2::ZERO, Vec2::splat(30.0))))),
        );
    }
    assert!(answers.iter().filter(|&&seen| seen == 1).count() > 1000);
    [files, crc32fast::hash(&answers)]
}

#[test]
fn bakes_and_answers_are_the_same_on_every_platform() {
    let levels = levels();
    let mut found = levels.each_ref().map(|level| checksums(level, Sampler::Sweep)).to_vec();
    found.push(checksums(&levels[2], Sampler::Fan));
    let expected: [[u32; 2]; 5] = [
        [856736758, 4087680452],
        [1567412203, 1293738597],
        [557710314, 1588244329],
        [3226902208, 3418077033],
        [1424230367, 3536673797],
    ];
    assert_eq!(found, expected);
}

/// A checksum of a few frames of fog, for viewers of every sort among blockers.
fn fog_checksum(level: &Level) -> u32 {
    let mut settings = Settings::default();
    (settings.range, settings.resolution) = (12.0, 150);
    let mut game = Game::new(Sight::new(bake(level, &options(2.0, 12.0)).unwrap()), settings).unwrap();
    let (mut random, mut hasher) = (fastrand::Rng::with_seed(9), crc32fast::Hasher::new());
    for frame in 0..40 {
        let [at, beside] = [(); 2].map(|()| point_in(&mut random, Vec2::splat(2.0), Vec2::splat(28.0)));
        let mut unit = Unit::new(frame % 3, 0, at);
        (unit.heading, unit.angle) = (random.f32() * 360.0, (frame % 2 == 0).then_some(140.0));
        unit.eye_height = (frame % 5 == 0).then_some(4.0);
        game.set_unit(unit).unwrap();
        game.set_blocker(Blocker::new(frame % 4, beside, Vec3::splat(1.0 + 2.0 * random.f32()))).unwrap();
        game.update(0.03);
        hasher.update(game.faded_fog(0));
    }
    assert!(game.fog(0).iter().any(|&byte| byte > 200));
    hasher.finalize()
}

#[test]
fn fog_is_the_same_on_every_platform() {
    assert_eq!(levels().each_ref().map(fog_checksum), [2981983976, 3442279668, 105738318, 2119926801]);
}

#[test]
fn a_bake_on_every_core_equals_one_tile_at_a_time_backwards() {
    for level in levels() {
        let mut options = options(1.0, 10.0);
        options.directions = 24;
        let (map, baker) = (bake(&level, &options).unwrap(), Baker::new(&level, &options).unwrap());
        assert!(
            (0..map.manifest().tile_count())
                .rev()
                .all(|index| map.tile_bytes(index).unwrap() == baker.tile(index))
        );
    }
}
