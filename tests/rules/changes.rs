use crate::stage::*;
use fogline::glam::{Vec3, vec2};
use fogline::level::Blocker;
use fogline::rules::Viewpoint;

#[test]
fn a_door_beside_a_still_unit_changes_sight_at_the_next_update() {
    let mut game = game(&[unit(1, 0, 38.0, 24.0), unit(2, 1, 50.0, 24.0)]);
    game.set_blocker(door()).unwrap();
    assert!(step(&mut game).is_empty());
    assert_eq!(fog_at(&mut game, 0, 50.0, 24.0), [0, 0]);
    assert!(game.remove_blocker(door().id));
    assert_eq!(step(&mut game), [2]);
    assert_eq!(fog_at(&mut game, 0, 50.0, 24.0), [255, 255]);
    assert!(game.known_blockers(0).is_empty());
    game.set_blocker(door()).unwrap();
    assert!(step(&mut game).is_empty());
    assert_eq!(game.known_blockers(0), [door()]);
}

#[test]
fn smoke_blocks_until_it_clears_and_outlasts_set_blockers() {
    let mut game = game(&[unit(1, 0, 10.0, 10.0), unit(2, 1, 25.0, 10.0), unit(3, 2, 70.0, 40.0)]);
    step(&mut game);
    let id = game.add_smoke(vec2(18.0, 10.0), 2.0, 4.0, 3.0).unwrap();
    game.set_blockers(&[]).unwrap();
    assert!(step(&mut game).is_empty());
    assert_eq!(game.known_blockers(0)[0].id, id);
    assert!(game.known_blockers(2).is_empty());
    game.update(3.0);
    assert_eq!(game.visible_units(0), [2]);
    assert!(game.known_blockers(0).is_empty());
}

#[test]
fn a_unit_that_smoke_blinds_knows_of_the_smoke() {
    let mut game = game(&[unit(1, 0, 10.0, 10.0), unit(3, 2, 70.0, 40.0)]);
    step(&mut game);
    game.add_smoke(vec2(11.0, 10.0), 4.0, 4.0, 30.0).unwrap();
    step(&mut game);
    assert!(!game.can_see(0, vec2(16.0, 10.0)));
    assert_eq!([0, 2].map(|team| game.known_blockers(team).len()), [1, 0]);
}

#[test]
fn a_destroyed_wall_lets_sight_through_at_the_next_update() {
    let mut game = game(&[unit(1, 0, 35.0, 10.0), unit(2, 1, 48.0, 10.0)]);
    assert!(step(&mut game).is_empty());
    game.add_breach(STRETCH).unwrap();
    assert_eq!(step(&mut game), [2]);
    assert_eq!(fog_at(&mut game, 0, 48.0, 10.0), [255, 255]);
    assert_eq!(game.known_breaches(0), [STRETCH]);
    game.set_breaches(&[]).unwrap();
    assert!(step(&mut game).is_empty() && game.known_breaches(0).is_empty());
}

#[test]
fn a_wall_removed_in_explored_fog_stands_until_it_is_seen_again() {
    let mut game = game(&[unit(1, 0, 35.0, 10.0), unit(2, 1, 48.0, 10.0)]);
    step(&mut game);
    go(&mut game, 1, 5.0, 10.0);
    let fog = game.fog(0).to_vec();
    game.add_breach(STRETCH).unwrap();
    step(&mut game);
    assert!(game.known_breaches(0).is_empty());
    assert_eq!(game.fog(0), fog);
    assert_eq!(game.known_breaches(1), [STRETCH]);
    assert_eq!(game.known_breaches(Viewpoint::Spectator), [STRETCH]);
    go(&mut game, 1, 35.0, 10.0);
    go(&mut game, 1, 5.0, 10.0);
    assert_eq!(game.known_breaches(0), [STRETCH]);
}

#[test]
fn a_door_opened_in_fog_looks_shut_until_it_is_seen_or_announced() {
    for announce in [false, true] {
        let mut game = game(&[unit(1, 0, 5.0, 24.0)]);
        game.set_blocker(door()).unwrap();
        step(&mut game);
        game.remove_blocker(door().id);
        step(&mut game);
        assert_eq!(game.known_blockers(0), [door()]);
        if announce {
            game.announce_changes();
        } else {
            go(&mut game, 1, 30.0, 24.0);
        }
        assert!(game.known_blockers(0).is_empty());
    }
}

#[test]
fn a_box_moves_smoothly_in_sight_and_is_not_followed_into_fog() {
    let at = |x| Blocker::new(3, vec2(x, 10.0), Vec3::splat(2.0));
    let mut game = game(&[unit(1, 0, 10.0, 14.0)]);
    game.set_blocker(at(15.0)).unwrap();
    step(&mut game);
    game.set_blocker(at(16.0)).unwrap();
    step(&mut game);
    game.set_blocker(at(16.2)).unwrap();
    assert_eq!(game.known_blockers(0), [at(16.2)], "between updates too");
    game.set_blocker(at(60.0)).unwrap();
    step(&mut game);
    assert!(game.known_blockers(0).is_empty(), "its old place is seen to be empty");
    go(&mut game, 1, 60.0, 20.0);
    assert_eq!(game.known_blockers(0), [at(60.0)]);
}

#[test]
fn bad_blockers_are_refused_and_change_nothing() {
    let mut game = game(&[]);
    game.set_blocker(door()).unwrap();
    assert!(game.set_blockers(&[door(), door()]).unwrap_err().to_string().contains("id 7"));
    assert!(game.add_smoke(vec2(f32::NAN, 0.0), 1.0, 1.0, 1.0).is_err());
    assert!(game.add_smoke(vec2(1.0, 1.0), -1.0, 1.0, 1.0).is_err());
    assert_eq!(game.sight().blockers(), [door()]);
}
