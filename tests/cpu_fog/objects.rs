//! Drawn sight among objects, and through edits.

use crate::common::{baked, point_in};
use crate::play::{RANGE, game, texels, wrong_per_cent};
use crate::scenes::{self, methods};
use crate::village::{SIZE, block, meadow, on, raised, village};
use fogline::Level;
use fogline::glam::{Affine3A, Vec2, vec2, vec3};
use fogline::level::{Object, Rect};
use fogline::rules::Unit;

/// A town with a bridge, a thin wall and a crate, as one object on flat ground.
fn one_large_object() -> Level {
    let ground = scenes::plain(Vec2::ZERO, vec2(40.0, 32.0));
    on(ground.level(), vec![Object::new("town", scenes::town().to_mesh()).unwrap()])
}

#[test]
fn the_shadows_of_objects_are_right() {
    let firs = village().objects().into_iter().cloned().collect();
    let levels = [
        ("village", village(), 0.8),
        ("one object", one_large_object(), 0.3),
        ("grid", on(&scenes::maze(), firs), 0.3),
    ];
    for (name, level, most) in levels {
        for sight in &methods(&baked(&level, 1.0, RANGE))[..2] {
            let mut game = game(sight, |settings| settings.offset = 0.0);
            for breach in [None, Some(Rect { min: vec2(8.0, 7.0), max: vec2(30.0, 14.0) })] {
                game.set_breaches(breach.as_slice()).unwrap();
                let wrong = wrong_per_cent(&mut game);
                println!("{name} by {:?}, breached {}: {wrong:.2}%", sight.method(), breach.is_some());
                assert!(wrong <= most);
            }
        }
    }
}

#[test]
fn sight_that_is_kept_through_edits_is_what_a_new_game_draws() {
    for level in [village(), meadow()] {
        let (mut kept, mut random) = (game(&baked(&level, 2.0, RANGE), |_| {}), fastrand::Rng::with_seed(3));
        let units: Vec<_> =
            (0..8).map(|id| Unit::new(id, 0, point_in(&mut random, Vec2::ZERO, SIZE))).collect();
        let (mut before, mut changes) = (texels(&mut kept, &units), 0);
        for step in 0..20 {
            let at = (units[step % 8].position + 3.0).min(SIZE - 6.0);
            match step % 5 {
                0 => kept
                    .add_object(block("hut", vec3(at.x, -4.0, at.y), vec3(at.x + 3.0, 6.0, at.y + 2.0)))
                    .unwrap(),
                1 => kept.set_terrain(&raised(kept.sight().level(), at.as_uvec2().into(), 5, 3.0)).unwrap(),
                2 => assert!(
                    kept.move_object("hut", Affine3A::from_translation(vec3(-2.0, 0.0, 1.0))).unwrap()
                ),
                3 => assert_eq!(kept.rebake(99).unwrap(), 0),
                _ => assert!(kept.remove_object("hut").unwrap()),
            }
            let now = texels(&mut kept, &units);
            assert!(now == texels(&mut game(kept.sight(), |_| {}), &units), "in step {step}");
            changes += u32::from(std::mem::replace(&mut before, now) != before);
        }
        assert!(changes >= 16);
    }
}

#[cfg(feature = "import")]
#[test]
fn the_shadows_of_other_people_s_models_are_right() {
    let models = [
        ("tower-big.glb", 1.0),
        ("fantasy_game_inn.glb", 1.75),
        ("nav_test.obj", 2.0),
        ("proto_level.glb", 0.6),
        ("dungeon.gltf", 0.1),
    ];
    for (name, most) in models {
        let Some(path) = crate::common::shared(&format!("meshes/{name}")) else { return };
        let files = [(name, std::fs::read(path).unwrap())];
        let model = fogline::import::import(&files, &Default::default(), 1.8).unwrap().level;
        // The ground is a little above the model's foot, and reaches beyond it.
        let fogline::level::Bounds { min, max } = model.bounds();
        let ground = crate::common::terrain(
            vec2(min.x, min.z) - 6.0,
            vec2(max.x - min.x, max.z - min.z) + 12.0,
            2.0,
            |_| min.y + 0.3,
        );
        let level = on(&ground, model.objects().into_iter().cloned().collect());
        let mut game =
            game(&fogline::Sight::live(level, &Default::default()), |settings| settings.offset = 0.0);
        let wrong = wrong_per_cent(&mut game);
        println!("{name}: {wrong:.2}%");
        assert!(wrong <= most);
    }
}

#[cfg(feature = "import")]
#[test]
fn the_shadows_in_a_real_village_are_right() {
    let Some(sight) = crate::village::real_village() else { return };
    let wrong = wrong_per_cent(&mut game(&sight, |s| (s.offset, s.range, s.resolution) = (0.0, 50.0, 1024)));
    println!("hills_village: {wrong:.2}%");
    assert!(wrong <= 1.5);
}
