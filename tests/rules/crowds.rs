use crate::stage::*;
use fogline::limits;

#[test]
fn a_full_game_gives_the_answers_of_trying_every_pair() {
    let (level, mut random) = (level(), fastrand::Rng::with_seed(3));
    let units: Vec<_> = (0..limits::UNITS)
        .map(|id| {
            let at = anywhere(&level, &mut random);
            let range = if id % 500 == 0 { 12.0 } else { 0.2 + 0.4 * random.f32() };
            with(unit(id, random.u8(..4), at.x, at.y), |u| u.range = Some(range))
        })
        .collect();
    let mut game = game(&units);
    step(&mut game);
    assert!(game.set_unit(unit(1 << 40, 0, 1.0, 1.0)).unwrap_err().to_string().contains("16384"));
    let sample: Vec<_> = units.iter().filter(|unit| unit.team != 0).take(600).collect();
    let seen = sample.iter().filter(|unit| game.is_visible(0, unit.id)).count();
    assert!((100..590).contains(&seen), "{seen}");
    assert!(sample.iter().all(|unit| game.is_visible(0, unit.id) == game.can_see(0, unit.position)));
}

#[test]
fn a_crowd_in_one_spot_is_all_seen() {
    let mut game = game(&(0..limits::UNITS).map(|id| unit(id, id as u8 % 2, 20.0, 20.0)).collect::<Vec<_>>());
    tune(&mut game, |s| s.memory = false);
    assert_eq!(step(&mut game).len(), 8192);
    assert_eq!(game.take_events().len(), 16_384);
}
