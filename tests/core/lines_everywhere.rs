//! Lines and doors give the same files, answers and fog natively and in wasm.

use crate::common::{baked, point_in};
use crate::line_maps::{SIZE, hilly, ruins};
use fogline::Settings;
use fogline::glam::Vec2;
use fogline::rules::{Game, Unit};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

#[test]
fn a_game_among_lines_is_the_same_on_every_platform() {
    let mut settings = Settings::default();
    (settings.range, settings.resolution, settings.update_rate) = (16.0, 150, 0.0);
    let mut game = Game::new(baked(&hilly(ruins()), 2.0, 16.0), settings).unwrap();
    let (mut random, mut hasher) = (fastrand::Rng::with_seed(9), crc32fast::Hasher::new());
    for frame in 0..30 {
        game.set_unit(Unit::new(frame % 9, frame as u8 % 2, point_in(&mut random, Vec2::ZERO, SIZE)))
            .unwrap();
        game.set_door(&(frame % 6).to_string(), random.bool()).unwrap();
        game.update(0.03);
        hasher.update(game.team_sight(0));
        hasher.update(&game.visible_units(1).iter().map(|&id| id as u8).collect::<Vec<_>>());
    }
    assert!(game.team_sight(0).contains(&255));
    assert_eq!(
        [crc32fast::hash(&game.sight().level().to_bytes()), hasher.finalize()],
        [3417872310, 3285555756]
    );
}
