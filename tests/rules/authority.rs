use crate::stage::*;
use fogline::glam::{Vec2, Vec3Swizzles};
use fogline::rules::LookAhead;

#[allow(dead_code, reason = "the example's main is not called here")]
#[path = "../../examples/server/main.rs"]
mod server;

#[test]
fn the_margin_adds_what_is_about_to_be_seen_and_nothing_sealed_or_far() {
    let guard = with(unit(1, 0, 14.0, 33.0), |u| u.angle = Some(180.0));
    let ahead = [unit(2, 1, 30.0, 33.0), unit(3, 1, 37.0, 33.0), unit(4, 1, 70.0, 33.0)];
    let mut game = game(&[&ahead[..], &[guard, unit(5, 1, 15.0, 37.3), unit(6, 1, 5.0, 20.0)]].concat());
    step(&mut game);
    let told = |distance, turn| game.relevant_units(0, LookAhead::new(distance, turn)).unwrap();
    assert_eq!(told(0.0, 0.0), [1, 2]);
    assert_eq!(told(2.0, 0.0), [1, 2, 3]);
    assert_eq!(told(2.0, 45.0), [1, 2, 3, 6]);
    assert!(game.relevant_units(0, LookAhead::new(f32::NAN, 0.0)).is_err());
}

#[test]
fn no_unit_that_moves_within_the_margin_pops_in() {
    let (level, mut random) = (level(), fastrand::Rng::with_seed(8));
    let mut came_into_sight = 0;
    for _ in 0..300 {
        let spawn = |id| fogline::rules::Unit::new(id, u8::from(id > 0), anywhere(&level, &mut random));
        let units: Vec<_> = (0..80).map(spawn).collect();
        let mut game = game(&units);
        tune(&mut game, |s| s.memory = false);
        let before = step(&mut game);
        let told = game.relevant_units(0, LookAhead::new(1.5, 0.0)).unwrap();
        for unit in &units {
            let to = unit.position + Vec2::from_angle(7.0 * random.f32()) * 1.5 * random.f32().sqrt();
            if level.clear(unit.position.extend(1.0).xzy(), to.extend(1.0).xzy()) {
                game.move_unit(unit.id, to, 0.0).unwrap();
            }
        }
        for id in step(&mut game).into_iter().filter(|id| !before.contains(id)) {
            assert!(told.contains(&id), "{:?} and {:?}", units[0].position, units[id as usize].position);
            came_into_sight += 1;
        }
    }
    assert!(came_into_sight > 100, "{came_into_sight}");
}

#[test]
fn the_example_matchs_messages_hold_no_unit_that_a_client_may_not_know_of() {
    let (with_margin, without) = (server::play(true).unwrap(), server::play(false).unwrap());
    assert_eq!((with_margin.leaks, with_margin.late), (0, 0), "{with_margin:?}");
    assert!(with_margin.spotted > 20 && with_margin.withheld > with_margin.sent, "{with_margin:?}");
    assert!(without.late > 10, "{without:?}");
}
