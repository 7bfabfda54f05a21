use crate::stage::*;
use fogline::glam::{Vec2, vec2};
use fogline::level::Heightfield;
use fogline::rules::Game;
use fogline::{Error, Level, Settings, Sight};

/// Two teams' explored ground at an odd size, part of it half regrown.
fn played() -> Game {
    let mut game = game(&[unit(1, 0, 20.0, 10.0), unit(2, 15, 60.0, 30.0)]);
    tune(&mut game, |s| (s.resolution, s.regrowth) = (37, 10.0));
    step(&mut game);
    game.move_unit(1, vec2(70.0, 10.0), 0.0).unwrap();
    game.update(5.0);
    game
}

fn fresh(resolution: u32) -> Game {
    let mut game = game(&[]);
    tune(&mut game, |s| s.resolution = resolution);
    game
}

#[test]
fn a_hundred_round_trips_at_an_odd_size_change_no_bit() {
    let original = played();
    assert_eq!((original.layout().width % 2, original.layout().height % 2), (1, 1));
    let mut saved = original.save_explored();
    for _ in 0..100 {
        let mut game = fresh(37);
        game.load_explored(&saved).unwrap();
        assert!((0..16).all(|team| game.explored(team) == original.explored(team)));
        saved = game.save_explored();
    }
    assert_eq!(saved, original.save_explored());
}

#[test]
fn version_1_opens_at_any_resolution() {
    for resolution in [37, 160] {
        let mut game = fresh(resolution);
        game.load_explored(include_bytes!("../fixtures/explored-v1.bin")).unwrap();
        let at = |team, x, z| game.explored(team).unwrap()[texel(&game, x, z)];
        assert_eq!([at(0, 20.0, 10.0), at(0, 70.0, 10.0), at(0, 5.0, 45.0)], [128, 255, 0]);
        assert_eq!([at(15, 60.0, 30.0), at(15, 20.0, 10.0)], [255, 0]);
        assert!(game.explored(1).is_none());
    }
}

#[test]
fn a_newer_save_or_another_levels_is_refused_by_name() {
    let mut game = played();
    let saved = game.save_explored();
    let mut newer = saved.clone();
    newer[4] = 3;
    assert!(matches!(game.load_explored(&newer), Err(Error::Newer { found: 3, .. })));
    assert!(game.load_explored(b"<!doctype html>").unwrap_err().to_string().contains("HTML page"));

    let plain = Heightfield::new(2, 2, vec![0.0; 4], Vec2::ZERO, Vec2::splat(9.0)).unwrap();
    let sight = Sight::live(Level::from_heightfield(plain).unwrap(), &Default::default());
    let other = Game::new(sight, Settings::default()).unwrap().save_explored();
    assert!(game.load_explored(&other).unwrap_err().to_string().contains("another level"));
    assert_eq!(game.save_explored(), saved);
}

#[test]
fn damage_is_refused_and_never_panics() {
    let mut game = played();
    let saved = game.save_explored();
    assert!((0..saved.len()).all(|length| game.load_explored(&saved[..length]).is_err()));
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..2000 {
        let mut bytes = saved.clone();
        bytes[random.usize(12..saved.len())] ^= random.u8(1..);
        assert!(game.load_explored(&bytes).is_err());
        // With the checksum put right, the damage reaches the parser.
        let checksum = crc32fast::hash(&bytes[16..]);
        bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
        if game.load_explored(&bytes).is_ok() {
            assert!((0..16).filter_map(|team| game.explored(team)).all(|plane| plane.len() == 37 * 23));
        }
    }
}
