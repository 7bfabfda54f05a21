//! Objects and edits give the same files, answers and fog natively and in wasm.

use crate::common::{options, point_in};
use crate::village::{SIZE, raised, village};
use fogline::glam::{Affine3A, Vec2, vec3};
use fogline::rules::{Game, Unit};
use fogline::{BakeOptions, Settings, Sight};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

#[test]
fn a_game_among_objects_is_the_same_on_every_platform() {
    let (level, mut settings) = (village(), Settings::default());
    (settings.range, settings.resolution, settings.update_rate) = (16.0, 150, 0.0);
    let options: BakeOptions = options(3.0, 16.0);
    let mut game = Game::new(Sight::new(fogline::bake::bake(&level, &options).unwrap()), settings).unwrap();
    let (mut random, mut hasher) = (fastrand::Rng::with_seed(9), crc32fast::Hasher::new());
    for frame in 0..30 {
        game.set_unit(Unit::new(frame % 9, frame as u8 % 2, point_in(&mut random, Vec2::ZERO, SIZE)))
            .unwrap();
        game.move_object(&format!("fir {}", 6 + frame), Affine3A::from_translation(vec3(0.7, 0.1, -0.3)))
            .unwrap();
        if frame % 10 == 3 {
            game.set_terrain(&raised(game.sight().level(), [frame as u32 * 3, 30], 6, 2.5)).unwrap();
        }
        game.rebake(1).unwrap();
        game.update(0.03);
        hasher.update(game.team_sight(0));
        hasher.update(&game.visible_units(1).iter().map(|&id| id as u8).collect::<Vec<_>>());
    }
    assert!(game.team_sight(0).contains(&255));
    assert_eq!(
        [crc32fast::hash(&game.sight().level().to_bytes()), hasher.finalize()],
        [3471357576, 1979245081]
    );
}
