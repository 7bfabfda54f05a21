//! Redoing only what changed gives what starting afresh would.

use crate::play::{KINDS, game, scout, texels};
use crate::scenes::standing;
use fogline::glam::{Vec2, vec2, vec3};
use fogline::level::{Blocker, Rect};
use fogline::rules::{Game, Unit};
use fogline::{Map, Sight};

const UNITS: u64 = 14;

/// Makes one random change, or none, which lets viewers come to rest.
fn change(game: &mut Game, random: &mut fastrand::Rng) {
    let (at, id) = (standing(random, game.sight().level()), random.u64(..UNITS));
    match random.u8(..12) {
        0 | 1 => {
            let mut unit = Unit::new(id, id as u8 % 3, at);
            (unit.range, unit.angle) = (Some(4.0 + 14.0 * random.f32()), random.bool().then_some(120.0));
            game.set_unit(unit).unwrap();
        }
        2 | 3 => {
            let Some(from) = game.unit(id).map(|unit| unit.position) else { return };
            game.move_unit(id, from + (at - from).clamp_length_max(0.3), random.f32() * 360.0).unwrap();
        }
        4 => drop(game.remove_unit(id)),
        5 | 6 => {
            game.set_blocker(Blocker::new(id % 4, at, vec3(3.0, 1.0 + 2.0 * random.f32(), 1.0))).unwrap()
        }
        7 => drop(game.remove_blocker(id % 4)),
        8 if random.bool() => game.add_breach(Rect { min: at, max: at + 4.0 }).unwrap(),
        8 => game.set_breaches(&[Rect { min: at - 3.0, max: at }]).unwrap(),
        _ => {}
    }
}

#[test]
fn fog_and_visible_units_are_those_of_a_new_game() {
    for (seed, (name, sight)) in (0..).zip(KINDS.iter()) {
        let mut random = fastrand::Rng::with_seed(seed);
        let (sigma, resolution) = [(0.2, 300), (1.0, 200), (0.0, 129)][seed as usize % 3];
        let mut played = game(sight, |s| (s.sigma, s.resolution, s.ghosts) = (sigma, resolution, false));
        played.set_allied(0, 2, true).unwrap();
        for id in 0..UNITS {
            played.set_unit(Unit::new(id, id as u8 % 3, standing(&mut random, sight.level()))).unwrap();
        }
        for step in 0..120 {
            change(&mut played, &mut random);
            let explored = played.save_explored();
            played.update(0.05);
            let mut fresh = Game::new(played.sight().clone(), played.settings().clone()).unwrap();
            fresh.set_allied(0, 2, true).unwrap();
            fresh.set_units(played.units()).unwrap();
            fresh.load_explored(&explored).unwrap();
            fresh.update(0.05);
            // Team 1's picture is asked for only now and then, so that changes pile up.
            for team in [0, 1].into_iter().filter(|&team| team == 0 || step % 7 == 0) {
                assert!(played.team_sight(team) == fresh.team_sight(team), "{name}: sight at step {step}");
                assert!(played.fog(team) == fresh.fog(team), "{name}: fog at step {step}");
                assert_eq!(played.visible_units(team), fresh.visible_units(team), "{name} at step {step}");
            }
        }
    }
}

#[test]
fn a_viewer_that_stands_still_is_drawn_again_when_its_tile_comes() {
    let whole = KINDS[0].1.map().unwrap();
    let streamed = Map::new(whole.manifest().clone(), whole.level_bytes()).unwrap();
    let units = [scout(vec2(10.0, 30.0))];
    let mut waiting = game(&Sight::new(streamed.clone()), |_| {});
    let live = texels(&mut waiting, &units);
    for index in 0..whole.manifest().tile_count() {
        streamed.insert_tile(index, whole.tile_bytes(index).unwrap().to_vec()).unwrap();
    }
    let baked = texels(&mut game(&KINDS[0].1, |_| {}), &units);
    assert!(live != baked && texels(&mut waiting, &units) == baked);
}

#[test]
fn a_team_that_keeps_no_explored_ground_still_sees() {
    let (start, end) = (vec2(2.5, 1.5), vec2(44.5, 37.5));
    let mut game = game(&KINDS[1].1, |s| (s.range, s.iterations) = (8.0, 0));
    game.set_remembers(0, false).unwrap();
    for at in [start, end] {
        game.set_units(&[scout(at), Unit::new(1, 1, at + Vec2::X)]).unwrap();
        game.update(0.05);
        assert_eq!(game.visible_units(0), [1]);
        assert!(game.fog(0).contains(&255) && game.fog(0).chunks(2).all(|texel| texel[0] == texel[1]));
    }
    assert!(game.explored(0).is_none() && game.is_explored(1, start));

    game.set_remembers(0, true).unwrap();
    game.update(0.05);
    assert!(game.remembers(0) && game.is_explored(0, end) && !game.is_explored(0, start));
    assert!(game.set_remembers(16, false).unwrap_err().to_string().contains("16"));
}
