use crate::stage::*;
use fogline::glam::{Vec3, vec2};
use fogline::level::Blocker;
use fogline::rules::EventKind::{Lost, Spotted};
use fogline::settings::Hiding;

#[test]
fn a_unit_is_spotted_once_and_lost_once() {
    let mut game = game(&[unit(1, 0, 10.0, 10.0), unit(2, 1, 35.0, 10.0)]);
    for x in [35.0, 25.0, 24.0, 35.0, 36.0, 25.0] {
        go(&mut game, 2, x, 10.0);
    }
    game.remove_unit(2);
    step(&mut game);
    assert_eq!(events(&mut game, 0), [(Spotted, 2), (Lost, 2), (Spotted, 2), (Lost, 2)]);
    assert!(ghosts(&game).is_empty(), "it was seen to go");
}

#[test]
fn an_enemy_on_a_cones_edge_does_not_blink_at_any_update_rate() {
    for rate in [0.5, 2.0, 10.0, 60.0, 0.0] {
        let guard = with(unit(1, 0, 10.0, 10.0), |u| u.angle = Some(90.0));
        let mut game = game(&[guard, unit(2, 1, 20.0, 20.0)]);
        tune(&mut game, |s| (s.update_rate, s.hysteresis, s.memory) = (rate, 0.3, false));
        let (mut sway, mut misses) = (0.5, 0);
        for _ in 0..600 {
            game.move_unit(1, guard.position, sway).unwrap();
            if game.update(1.0 / 60.0) {
                misses += u32::from(!game.can_see(0, vec2(20.0, 20.0)));
                sway = -sway;
            }
            assert!(game.is_visible(0, 2), "at {rate} Hz");
        }
        assert!(misses >= 2);
        assert_eq!(events(&mut game, 0), [(Spotted, 2)]);
    }
}

#[test]
fn hysteresis_runs_out_or_is_skipped_by_settling() {
    for settle in [false, true] {
        let mut game = game(&[unit(1, 0, 10.0, 10.0), unit(2, 1, 29.5, 10.0)]);
        tune(&mut game, |s| s.hysteresis = 0.48);
        step(&mut game);
        assert_eq!(go(&mut game, 2, 30.5, 10.0), [2]);
        if settle {
            game.settle();
            assert!(!game.is_settled());
        }
        let lingered = (0..50).filter(|_| step(&mut game) == [2]).count();
        assert_eq!(lingered, if settle { 0 } else { 9 });
        assert!(game.is_settled());
        assert_eq!(ghosts(&game), [(2, vec2(30.5, 10.0))]);
    }
}

#[test]
fn neither_hysteresis_nor_a_ghost_tells_where_a_unit_teleported() {
    let mut game = game(&[unit(1, 0, 10.0, 10.0), unit(2, 1, 20.0, 10.0)]);
    tune(&mut game, |s| s.hysteresis = 5.0);
    step(&mut game);
    assert!(go(&mut game, 2, 70.0, 40.0).is_empty());
    assert!(game.take_events().iter().all(|event| event.team != 0 || event.position == vec2(20.0, 10.0)));
    for _ in 0..3 {
        assert!(ghosts(&game).is_empty());
        step(&mut game);
    }
}

#[test]
fn a_buildings_ghost_stays_until_the_spot_is_seen_again() {
    let mut game = game(&[unit(1, 0, 20.0, 10.0), unit(2, 1, 10.0, 10.0)]);
    step(&mut game);
    assert!(go(&mut game, 1, 70.0, 10.0).is_empty());
    assert_eq!(ghosts(&game), [(2, vec2(10.0, 10.0))]);
    assert_eq!(go(&mut game, 1, 20.0, 10.0), [2]);
    assert!(ghosts(&game).is_empty());

    go(&mut game, 1, 70.0, 10.0);
    game.remove_unit(2);
    game.update(1000.0);
    assert_eq!(ghosts(&game), [(2, vec2(10.0, 10.0))], "destroyed out of sight");
    go(&mut game, 1, 20.0, 10.0);
    assert!(ghosts(&game).is_empty());
}

#[test]
fn ghosts_can_be_turned_off() {
    let mut game = game(&[unit(1, 0, 20.0, 10.0), unit(2, 1, 10.0, 10.0)]);
    tune(&mut game, |s| s.ghosts = false);
    step(&mut game);
    go(&mut game, 1, 70.0, 10.0);
    assert!(ghosts(&game).is_empty());
}

#[test]
fn a_hidden_enemy_changes_nothing_that_a_team_is_given() {
    let mut alone = game(&[unit(1, 0, 35.0, 10.0)]);
    let mut stalked = game(&[unit(1, 0, 35.0, 10.0), unit(2, 1, 43.0, 10.0)]);
    step(&mut alone);
    step(&mut stalked);
    assert!(stalked.shown_units(0).eq(alone.shown_units(0)));
    assert_eq!(stalked.fog(0), alone.fog(0));
    assert!(events(&mut stalked, 0).is_empty() && ghosts(&stalked).is_empty());
}

#[test]
fn a_unit_that_does_not_hide_always_shows() {
    let mut game = game(&[unit(1, 0, 10.0, 10.0), with(unit(2, 1, 70.0, 10.0), |u| u.hides = false)]);
    assert_eq!(step(&mut game), [2]);
    assert!(events(&mut game, 0).is_empty());
}

#[test]
fn a_large_unit_shows_by_its_edge_but_never_through_a_wall() {
    let large = |id, x, z| with(unit(id, 1, x, z), |u| u.radius = 3.0);
    let units = [unit(1, 0, 14.0, 24.0), unit(2, 1, 36.0, 24.0), large(3, 36.0, 24.0), large(4, 14.0, 37.2)];
    assert_eq!(step(&mut game(&units)), [3]);
}

#[test]
fn a_building_that_is_also_a_blocker_shows() {
    let mut game = game(&[unit(1, 0, 10.0, 10.0), with(unit(2, 1, 20.0, 10.0), |u| u.radius = 3.0)]);
    game.set_blocker(Blocker::new(2, vec2(20.0, 10.0), Vec3::splat(4.0))).unwrap();
    assert_eq!(step(&mut game), [2]);
}

#[test]
fn a_threshold_follows_the_blurred_fog() {
    let at_edge = |id, x, threshold| with(unit(id, 1, x, 20.0), |u| u.threshold = threshold);
    let enemies = [at_edge(2, 19.0, Some(0.95)), at_edge(3, 21.0, Some(0.1)), at_edge(4, 21.0, None)];
    let mut game = game(&[&[unit(1, 0, 10.0, 20.0), at_edge(5, 19.0, None)], &enemies[..]].concat());
    tune(&mut game, |s| (s.range, s.sigma, s.iterations, s.threshold) = (10.0, 2.0, 1, 0.1));
    assert_eq!(step(&mut game), [3, 5]);
    tune(&mut game, |s| s.hiding = Hiding::Threshold);
    assert_eq!(step(&mut game), [3, 4, 5]);
}

#[test]
fn a_sealed_room_hides_its_unit_at_the_largest_blur_and_offset() {
    let around = [(8.0, 40.0), (20.0, 40.0), (14.0, 34.0), (14.0, 46.0)];
    let mut units: Vec<_> = around.iter().zip(1..).map(|(&(x, z), id)| unit(id, 0, x, z)).collect();
    units.extend([unit(8, 1, IN_ROOM.x, IN_ROOM.y), unit(9, 1, 11.05, 37.05)]);
    for hiding in [Hiding::Exact, Hiding::Threshold] {
        let mut game = game(&units);
        tune(&mut game, |s| (s.sigma, s.iterations, s.offset, s.threshold) = (8.0, 10, 3.0, 0.05));
        tune(&mut game, |s| s.hiding = hiding);
        assert!(step(&mut game).is_empty() && !game.is_explored(0, IN_ROOM));
    }
}

#[test]
fn the_top_of_a_sealed_rooms_wall_gives_away_no_unit_in_it() {
    let slab = |x0, z0, x1, z1, top| (Vec3::new(x0, -1.0, z0), Vec3::new(x1, top, z1));
    let walls = [
        (20.0, 20.0, 21.0, 30.0),
        (29.0, 20.0, 30.0, 30.0),
        (20.0, 20.0, 30.0, 21.0),
        (20.0, 29.0, 30.0, 30.0),
    ];
    let mut slabs = walls.map(|(x0, z0, x1, z1)| slab(x0, z0, x1, z1, 2.5)).to_vec();
    slabs.push(slab(0.0, 0.0, 40.0, 40.0, 0.0));
    let large = with(unit(2, 1, 24.0, 25.0), |u| u.radius = 3.5);
    let faint = with(unit(3, 1, 24.0, 25.0), |u| u.threshold = Some(0.01));
    let mut game = game(&[unit(1, 0, 10.0, 25.0), large, faint]);
    game.set_sight(fogline::Sight::live(crate::common::boxes(&slabs, false), &Default::default())).unwrap();
    tune(&mut game, |s| (s.sigma, s.resolution) = (4.0, 80));
    assert!(step(&mut game).is_empty() && game.can_see(0, vec2(20.5, 25.0)));
    assert_eq!(game.relevant_units(0, fogline::rules::LookAhead::new(3.5, 0.0)).unwrap(), [1]);
}
