//! A game whose updates are answered elsewhere, and late, as a GPU answers them.

use crate::stage::*;
use fogline::glam::vec2;
use fogline::rules::Game;
use fogline::sight::Sighting;

/// Begins an update, and answers it by trying every viewer on every probe.
pub fn ask(game: &mut Game, dt: f32) -> (u64, Vec<Sighting>) {
    assert!(game.advance(dt));
    let ticket = game.begin_update().ticket;
    let sightings = game.probes().iter().map(|probe| {
        let seeing = game.viewers().iter().filter(|viewer| game.sight().can_see(viewer, probe.position));
        Sighting::new(probe.id, seeing.fold(0, |teams, viewer| teams | 1 << viewer.team))
    });
    (ticket, sightings.collect())
}

fn pair() -> Game {
    game(&[unit(1, 0, 10.0, 10.0), unit(2, 1, 15.0, 10.0), unit(3, 1, 70.0, 10.0)])
}

#[test]
fn a_unit_removed_in_flight_gives_nobody_its_answer() {
    let replacements: [fn(&mut Game); 4] = [
        |game| assert!(game.remove_unit(2).is_some()),
        |game| {
            game.remove_unit(2);
            game.set_unit(unit(2, 1, 70.0, 40.0)).unwrap();
        },
        |game| game.set_unit(unit(2, 2, 70.0, 40.0)).unwrap(),
        |game| {
            game.clear_units();
            game.set_units(&[unit(1, 0, 10.0, 10.0), unit(2, 1, 70.0, 40.0)]).unwrap();
        },
    ];
    for replace in replacements {
        let mut game = pair();
        let (ticket, sightings) = ask(&mut game, 0.05);
        replace(&mut game);
        assert!(game.finish_update(ticket, &sightings));
        assert!(game.visible_units(0).is_empty() && events(&mut game, 0).is_empty());
    }
}

#[test]
fn answers_that_are_stale_repeated_or_misshapen_are_dropped() {
    let mut game = pair();
    let early = ask(&mut game, 0.05);
    game.move_unit(2, vec2(70.0, 40.0), 0.0).unwrap();
    let late = ask(&mut game, 0.05);
    assert!(!game.finish_update(late.0, &late.1[1..]));
    assert!(game.finish_update(late.0, &late.1));
    assert!(!game.finish_update(late.0, &late.1) && !game.finish_update(early.0, &early.1));
    assert!(game.visible_units(0).is_empty());
}

#[test]
fn settling_waits_for_an_answer_about_the_present() {
    let mut game = pair();
    tune(&mut game, |s| (s.hysteresis, s.update_rate) = (5.0, 1.0));
    let before = ask(&mut game, 0.0);
    assert!(!game.advance(0.0));
    game.move_unit(1, vec2(10.0, 33.0), 0.0).unwrap();
    game.settle();
    let (_never_answered, after) = (ask(&mut game, 0.0), ask(&mut game, 0.0));
    game.finish_update(before.0, &before.1);
    assert!(game.is_visible(0, 2) && !game.is_settled());
    game.finish_update(after.0, &after.1);
    assert!(!game.is_visible(0, 2) && game.is_settled() && !game.advance(0.0));
}

#[test]
fn the_gpus_explored_state_is_kept_unless_its_layout_is_stale() {
    let mut game = pair();
    let layout = game.layout();
    let bytes = vec![200; (layout.width * layout.height) as usize];
    assert!(game.mirror_explored(4, layout, &bytes));
    assert_eq!(fog_at(&mut game, 4, 5.0, 5.0), [0, 200]);
    assert!(!game.mirror_explored(4, layout, &bytes[1..]) && !game.mirror_explored(16, layout, &bytes));
    tune(&mut game, |s| s.resolution = 80);
    assert!(!game.mirror_explored(4, layout, &bytes));
}

#[test]
fn late_answers_give_what_the_cpu_gave_over_random_play() {
    let (level, mut random) = (level(), fastrand::Rng::with_seed(11));
    let mut games = [game(&[]), game(&[])];
    games.iter_mut().for_each(|game| tune(game, |s| s.memory = false));
    let (mut in_flight, mut sightings) = (Vec::new(), 0);
    for turn in 1..=600 {
        let (id, at, action) = (random.u64(..30), anywhere(&level, &mut random), random.u8(..10));
        let (radius, team, other) = (f32::from(random.u8(..2)), random.u8(..4), random.u8(..4));
        for game in &mut games {
            match action {
                0 => _ = game.remove_unit(id),
                1 => game.set_blocker(door()).unwrap(),
                2 => _ = game.remove_blocker(door().id),
                3 => game.set_allied(team, other, id < 8).unwrap(),
                4..7 => game.set_unit(with(unit(id, team, at.x, at.y), |u| u.radius = radius)).unwrap(),
                _ => drop(game.move_unit(id, at, 0.0)),
            }
        }
        let [cpu, gpu] = &mut games;
        cpu.update(0.05);
        in_flight.push(ask(gpu, 0.05));
        if turn % 3 == 0 {
            in_flight.drain(..).for_each(|(ticket, answers)| assert!(gpu.finish_update(ticket, &answers)));
            assert!((0..4).all(|team| cpu.visible_units(team) == gpu.visible_units(team)), "turn {turn}");
            sightings += cpu.take_events().len();
        }
    }
    assert!(sightings > 500);
}
