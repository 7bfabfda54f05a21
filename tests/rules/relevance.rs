//! What a server tells a client, against exact rays.

use crate::common::point_in;
use crate::line_maps::{flat, hilly, line, ruins};
use crate::scenes::{hills, mixed_walls, standing, town, walled_hills};
use crate::stage::{tune, unit, with};
use crate::storeyed::{house, on_a_floor, tower};
use crate::village::village;
use crate::zones::{scattered_lights, scattered_zones};
use fogline::glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use fogline::level::LineKind::Wall;
use fogline::rules::{Game, LookAhead, Unit};
use fogline::{Level, Settings, Sight};

/// Metres and degrees.
const DISTANCE: f32 = 0.8;
const TURN: f32 = 10.0;
/// Metres that a walker steps up or down.
const STEP: f32 = 0.4;
/// Metres that a walker stops short of a face. A ray ignores a face at its very end, so one who stood on it could pass.
const CLEARANCE: f32 = 0.005;

fn game_on(level: &Level) -> Game {
    let mut game = Game::new(Sight::live(level.clone(), &Default::default()), Settings::default()).unwrap();
    tune(&mut game, |s| (s.range, s.resolution, s.memory) = (20.0, 16, false));
    game
}

/// Where a unit is after two random steps through nothing. They are often as long as the margin lets them be.
fn walked(unit: Unit, level: &Level, random: &mut fastrand::Rng) -> Unit {
    let way = Vec2::from_angle(7.0 * random.f32());
    let (mut at, mut elevation) = (unit.position, unit.elevation);
    for way in [way, Vec2::from_angle(random.f32().powi(3) * 3.0).rotate(way)] {
        let to = at + way * DISTANCE / 2.0 * (1.5 * random.f32()).min(1.0);
        let floor = |at: Vec2| match elevation {
            Some(y) => level.floors(at).into_iter().find(|floor| (floor - y).abs() < STEP),
            None => level.ground(at),
        };
        let (Some(from_y), Some(to_y)) = (floor(at), floor(to)) else { break };
        let is_clear = |up: f32| {
            let [from, to] = [at.extend(from_y), (to + way * CLEARANCE).extend(to_y)]
                .map(|feet| feet.xzy() + Vec3::Y * up);
            level.clear(from, to) && level.clear(to, from)
        };
        if (to_y - from_y).abs() < STEP && [0.3, 1.0, 1.8].into_iter().all(is_clear) {
            (at, elevation) = (to, elevation.map(|_| to_y));
        }
    }
    let heading = unit.heading + TURN * (2.0 * random.f32() - 1.0);
    with(unit, |it| (it.position, it.elevation, it.heading) = (at, elevation, heading))
}

#[test]
fn no_unit_on_a_random_path_is_seen_before_it_is_told_of_and_few_are_told_in_vain() {
    let levels = [
        ("lines", flat(ruins())),
        ("lines on hills", hilly(ruins())),
        ("hills", hills()),
        ("low walls", Level::from_walls(mixed_walls()).unwrap()),
        ("walls on hills", walled_hills()),
        ("mesh", town()),
        ("village", village()),
    ];
    let mut random = fastrand::Rng::with_seed(11);
    for ((name, level), has_rules) in levels.iter().flat_map(|level| [(level, false), (level, true)]) {
        let (mut game, mut soon_seen, mut in_vain, mut withheld) = (game_on(level), 0, 0, 0);
        for round in 0..24 {
            if has_rules {
                tune(&mut game, |s| (s.darkness, s.high_ground) = (round % 3 == 0, (round % 2) as f32 * 1.5));
                game.set_zones(&scattered_zones(&mut random, level, 8)).unwrap();
                game.set_lights(&scattered_lights(&mut random, level, 6)).unwrap();
            }
            let guard = with(Unit::new(0, 0, standing(&mut random, level)), |it| {
                (it.heading, it.angle) = (360.0 * random.f32(), Some([360.0, 100.0][round % 2]));
                (it.darkvision, it.detect) = (4.0, 9.0);
            });
            let near = std::iter::repeat_with(|| {
                point_in(&mut random, guard.position - 17.0, guard.position + 17.0)
            });
            let enemy = |(at, id): (Vec2, u64)| {
                with(Unit::new(id, 1, at), |it| {
                    (it.cloaked, it.target_height) = (has_rules && id % 7 == 0, (id % 3 == 0).then_some(0.5));
                })
            };
            let enemies: Vec<_> =
                near.filter(|&at| level.ground(at).is_some()).zip(1..30).map(enemy).collect();
            game.set_units(&[&enemies[..], &[guard]].concat()).unwrap();
            let told = game.relevant_units(0, LookAhead::new(DISTANCE, TURN)).unwrap();
            for &enemy in &enemies {
                let seen = (0..60).find_map(|_| {
                    let moved = [guard, enemy].map(|unit| walked(unit, level, &mut random));
                    game.set_units(&moved).unwrap();
                    (!game.seen_by(enemy.id).unwrap().is_empty()).then(|| moved.map(|unit| unit.position))
                });
                let (is_told, is_seen) = (told.contains(&enemy.id), seen.is_some());
                assert!(is_told || !is_seen, "{name}, round {round}: {guard:?} sees {enemy:?} at {seen:?}");
                *[&mut withheld, &mut in_vain, &mut soon_seen]
                    [usize::from(is_told) + usize::from(is_seen)] += 1;
            }
        }
        println!("{name}, rules {has_rules}: {soon_seen} seen, {in_vain} told in vain, {withheld} withheld");
        assert!(soon_seen > 30 && in_vain * 2 < withheld);
    }
}

#[test]
fn no_unit_on_another_floor_is_seen_before_it_is_told_of() {
    let mut random = fastrand::Rng::with_seed(13);
    for level in [house(), tower(4)] {
        let (mut game, mut soon_seen, mut withheld) = (game_on(&level), 0, 0);
        for _ in 0..400 {
            let mut feet = std::iter::repeat_with(|| on_a_floor(&mut random, &level, 5));
            let upstairs = feet.find(|it| it.y > 1.0).unwrap();
            let other =
                feet.find(|it| it.xz().distance(upstairs.xz()) < 6.0 && (it.y - upstairs.y).abs() > 1.0);
            let units = [(0, upstairs), (1, other.unwrap())]
                .map(|(id, feet)| with(Unit::new(id, id as u8, feet.xz()), |it| it.elevation = Some(feet.y)));
            game.set_units(&units).unwrap();
            let is_told = game.relevant_units(0, LookAhead::new(DISTANCE, TURN)).unwrap().contains(&1);
            let is_seen = (0..60).any(|_| {
                game.set_units(&units.map(|unit| walked(unit, &level, &mut random))).unwrap();
                !game.seen_by(1).unwrap().is_empty()
            });
            assert!(is_told || !is_seen, "{units:?}");
            (soon_seen, withheld) = (soon_seen + u32::from(is_seen), withheld + u32::from(!is_told));
        }
        println!("{soon_seen} seen, {withheld} withheld");
        assert!(soon_seen > 10 && withheld > 200);
    }
}

#[test]
fn no_slit_is_missed_and_a_shut_one_tells_nothing() {
    let mut random = fastrand::Rng::with_seed(12);
    for _ in 0..200 {
        let (slit, x) = (14.3 + 1.4 * random.f32(), 7.0 + 11.0 * random.f32());
        for width in [0.01, 0.0] {
            let halves = [[[x, 0.0], [x, slit]], [[x, slit + width], [x, 30.0]]];
            let mut game = game_on(&flat(halves.map(|ends| line(Wall, ends)).into()));
            game.set_units(&[unit(1, 0, 5.0, 15.0), Unit::new(2, 1, vec2(20.0, 15.0))]).unwrap();
            assert_eq!(
                game.relevant_units(0, LookAhead::new(DISTANCE, TURN)).unwrap().contains(&2),
                width > 0.0
            );
        }
    }
}
