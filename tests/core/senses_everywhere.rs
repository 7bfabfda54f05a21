//! The rules for hiding and finding give the same answers and fog natively and in wasm.

use crate::common::{baked, point_in};
use crate::line_maps::{SIZE, hilly, ruins};
use crate::zones::{scattered_lights, scattered_zones};
use fogline::Settings;
use fogline::glam::{Vec2, vec3};
use fogline::level::Blocker;
use fogline::rules::{Body, Game, LookAhead, Unit};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

#[test]
fn hiding_and_finding_are_the_same_on_every_platform() {
    let (level, mut settings) = (hilly(ruins()), Settings::default());
    (settings.range, settings.resolution, settings.update_rate) = (16.0, 150, 0.0);
    (settings.darkness, settings.high_ground) = (true, 1.5);
    let mut game = Game::new(baked(&level, 2.0, 16.0), settings).unwrap();
    let (mut random, mut hasher) = (fastrand::Rng::with_seed(9), crc32fast::Hasher::new());
    for frame in 0..30 {
        let mut unit = Unit::new(frame % 14, frame as u8 % 2, point_in(&mut random, Vec2::ZERO, SIZE));
        (unit.darkvision, unit.radar, unit.detect) = (5.0, 12.0, 8.0);
        (unit.cloaked, unit.target_height) = (frame % 5 == 0, (frame % 3 == 0).then_some(0.5));
        game.set_unit(unit).unwrap();
        game.set_blocker(Blocker::new(1, game.unit(0).unwrap().position, vec3(2.0, 3.0, 3.0))).unwrap();
        game.set_body(0, Some(Body::Blocker(1))).unwrap();
        game.set_zones(&scattered_zones(&mut random, &level, 6)).unwrap();
        game.set_lights(&scattered_lights(&mut random, &level, 6)).unwrap();
        game.update(0.03);
        hasher.update(game.team_sight(0));
        let told = game.relevant_units(1, LookAhead::new(1.0, 5.0)).unwrap();
        let spotters: Vec<_> = game.take_events().iter().filter_map(|event| event.by).collect();
        hasher.update(
            &[game.visible_units(1), told, spotters].concat().iter().map(|&id| id as u8).collect::<Vec<_>>(),
        );
        let points = game.contacts(1).into_iter().chain(game.outline(unit.id, None).unwrap().concat());
        points.flat_map(|point| point.to_array()).for_each(|number| hasher.update(&number.to_le_bytes()));
    }
    assert!(game.team_sight(0).contains(&255));
    assert_eq!(hasher.finalize(), 259003622);
}
