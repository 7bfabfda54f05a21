//! Drawn sight against exact rays.

use crate::play::{KINDS, game, scout, texels};
use crate::scenes::{methods, standing};
use fogline::glam::{Vec2, vec3};
use fogline::level::{Blocker, Rect, Shape};
use fogline::rules::{Game, Unit};
use fogline::settings::Method;

const EVERYWHERE: Rect = Rect { min: Vec2::MIN, max: Vec2::MAX };

/// Of the texels with ground in each viewer's range, the share that one exact ray answers otherwise.
fn wrong_share(game: &mut Game, viewers: usize, shape: impl Fn(&mut Unit, &mut fastrand::Rng)) -> f32 {
    let mut random = fastrand::Rng::with_seed(5);
    let unit = |_| {
        let mut unit = scout(standing(&mut random, game.sight().level()));
        shape(&mut unit, &mut random);
        unit
    };
    let units = (0..viewers).map(unit).collect();
    wrong_share_of(game, units, EVERYWHERE, 3)
}

/// The same for these units, on one texel in `stride` of `area`.
fn wrong_share_of(game: &mut Game, units: Vec<Unit>, area: Rect, stride: usize) -> f32 {
    let (mut tried, mut seen, mut wrong) = (0, 0, 0);
    for unit in units {
        let drawn = texels(game, &[unit]);
        let (sight, viewer) = (game.sight(), game.viewers()[0]);
        let exact = sight.observer_by(&viewer, Method::Traced);
        for (at, lit) in drawn.into_iter().step_by(stride) {
            if at.distance(viewer.position) > viewer.range + 0.01 {
                assert!(!lit, "{at} is lit from {}, out of range", viewer.position);
            } else if area.contains(at) && sight.level().ground(at).is_some() {
                let expected = exact.sees(at);
                (tried, seen, wrong) =
                    (tried + 1, seen + u32::from(expected), wrong + u32::from(lit != expected));
            }
        }
    }
    assert!(seen > tried / 20, "too little is seen to tell");
    wrong as f32 / tried as f32
}

/// `limits` are the highest wrong shares in per cent, one for each of the `KINDS`.
fn assert_right(
    what: &str,
    limits: [f32; 5],
    prepare: impl Fn(&mut Game),
    shape: impl Fn(&mut Unit, &mut fastrand::Rng),
) {
    let mut missed = Vec::new();
    assert_eq!(KINDS.len(), limits.len());
    for ((name, sight), most) in KINDS.iter().zip(limits.map(|limit| limit / 100.0)) {
        for sight in methods(sight) {
            let mut game = game(&sight, |settings| settings.offset = 0.0);
            prepare(&mut game);
            let (share, method) = (wrong_share(&mut game, 12, &shape), sight.method());
            println!("{what} on {name} by {method:?}: {:.2}%", 100.0 * share);
            missed.extend(
                (share > if method == Method::Traced { 0.0 } else { most }).then_some((name, method, share)),
            );
        }
    }
    assert_eq!(missed, [], "{what}");
}

#[test]
fn all_round_sight_is_right_on_every_kind_of_level() {
    assert_right("all round", [1.15, 0.2, 0.25, 1.2, 0.55], |_| {}, |_, _| {});
}

#[test]
fn cones_and_towers_are_right() {
    let shape = |unit: &mut Unit, random: &mut fastrand::Rng| {
        (unit.heading, unit.angle, unit.near) =
            (random.f32() * 720.0 - 360.0, Some(60.0 + random.f32() * 280.0), Some(3.0));
        unit.eye_height = random.bool().then_some(6.0);
    };
    assert_right("cones", [0.4, 0.15, 0.15, 0.75, 0.35], |_| {}, shape);
}

#[test]
fn boxes_and_smoke_cast_the_right_shadows() {
    let place = |game: &mut Game| {
        let mut random = fastrand::Rng::with_seed(2);
        for id in 0..12 {
            let size = vec3(0.5 + 2.0 * random.f32(), [0.7, 1.4, 2.2, 5.0][id % 4], 1.0);
            let mut blocker = Blocker::new(id as u64, standing(&mut random, game.sight().level()), size);
            (blocker.heading, blocker.shape) =
                (random.f32() * 360.0, [Shape::Box, Shape::Box, Shape::Smoke][id % 3]);
            game.set_blocker(blocker).unwrap();
        }
    };
    assert_right("blockers", [1.25, 0.2, 0.25, 1.2, 0.5], place, |_, _| {});
}

#[test]
fn the_offset_lights_a_walls_face_and_nothing_behind_it() {
    let sight = crate::common::baked(&crate::common::grid(20, 20, 1.0, |x, _| x == 10), 1.0, 20.0);
    for (offset, lit_to) in [(0.0, 10.0), (0.5, 10.5), (3.0, 11.0)] {
        let drawn =
            texels(&mut game(&sight, |settings| settings.offset = offset), &[scout(Vec2::new(5.0, 10.0))]);
        let ahead = drawn.iter().filter(|(at, _)| (at.y - 10.0).abs() < 0.5);
        assert!(ahead.clone().all(|&(at, lit)| lit == (at.x < lit_to)), "offset {offset}");
    }
}

#[cfg(feature = "import")]
#[test]
fn default_fog_on_real_levels_is_within_its_bounds() {
    let hills = serde_json::json!({ "size": 500, "heightScale": 160 });
    let levels = [
        ("heightmaps/fovmapping_hills.r16", hills, 0.0075),
        ("grids/wc3_losttemple_512.map", serde_json::json!({}), 0.001),
    ];
    for (path, options, most) in levels {
        let Some(file) = crate::common::shared(path) else { continue };
        let (reading, options) = fogline::import::split_options(&options).unwrap();
        let files = [(path, std::fs::read(file).unwrap())];
        let level = fogline::import::import(&files, &reading, options.eye_height).unwrap().level;
        let sight = fogline::Sight::new(fogline::bake::bake(&level, &options).unwrap());
        let mut game = Game::new(sight, fogline::Settings::default()).unwrap();
        let share = wrong_share(&mut game, 150, |_, _| {});
        println!("{path}: {:.2}%", 100.0 * share);
        assert!(share <= most, "{path}: {share}");
    }
}

#[cfg(feature = "import")]
#[test]
fn default_fog_is_at_most_two_in_a_hundred_wrong_on_hard_levels() {
    for crate::real_levels::Sample { name, sight, places, area } in crate::real_levels::samples(10) {
        let mut settings = fogline::Settings::default();
        settings.offset = 0.0;
        let mut game = Game::new(sight, settings).unwrap();
        let stride = if game.layout().texel < 0.2 { 101 } else { 3 };
        let share = wrong_share_of(&mut game, places.into_iter().map(scout).collect(), area, stride);
        println!("{name}: {:.2}%", 100.0 * share);
        assert!(share <= 0.02, "{name}: {share}");
    }
}
