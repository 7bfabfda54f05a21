//! Storeys give the same files, answers and fog natively and in wasm.

use crate::common::options;
use crate::storeyed::{house, on_a_floor};
use fogline::glam::Vec3Swizzles;
use fogline::rules::{Game, Unit};
use fogline::{Settings, Sight};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

#[test]
fn a_game_on_several_floors_is_the_same_on_every_platform() {
    let (level, mut settings) = (house(), Settings::default());
    (settings.range, settings.resolution, settings.update_rate) = (16.0, 150, 0.0);
    let map = fogline::bake::bake(&level, &options(2.0, 16.0)).unwrap();
    let files: Vec<u8> = map.files().flat_map(|(_, bytes)| bytes).collect();
    let mut game = Game::new(Sight::new(map), settings).unwrap();
    let (mut random, mut hasher) = (fastrand::Rng::with_seed(9), crc32fast::Hasher::new());
    for frame in 0..30 {
        let feet = on_a_floor(&mut random, &level, 4);
        let mut unit = Unit::new(frame % 8, frame as u8 % 2, feet.xz());
        unit.elevation = Some(feet.y);
        game.set_unit(unit).unwrap();
        game.update(0.03);
        hasher.update(game.fog(0));
        hasher.update(&game.visible_units(1).iter().map(|&id| id as u8).collect::<Vec<_>>());
    }
    assert!(game.team_sight(0).contains(&255));
    hasher.update(&game.save_explored());
    assert_eq!([crc32fast::hash(&files), hasher.finalize()], [1143223896, 3012723527]);
}
