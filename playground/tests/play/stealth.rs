//! The stealth preset, played.

use crate::levels::{demo, look, unit};
use fogline::glam::{Vec2, Vec3Swizzles};
use fogline_playground::scene::ConeVertex;
use fogline_playground::settings::AllSettings;
use fogline_playground::stealth::{Cones, Outcome, Watch};
use fogline_playground::world::{UnitSpec, World, WorldState, presets};

const INTRUDER: u64 = 1;
const SENTRY: u64 = 100_001;
/// Seconds.
const TICK: f32 = 0.05;

fn game() -> World {
    let preset = presets().into_iter().find(|preset| preset.name == "stealth").unwrap();
    let mut settings = AllSettings::default().with(preset.settings.as_object().unwrap()).unwrap().0.fog;
    settings.resolution = 64;
    let mut world = demo(preset.level);
    world.game.set_settings(settings).unwrap();
    world.set_state(&preset.state).unwrap();
    world
}

/// Where to walk, whether crouched, and the seconds until the next order.
type Leg = ([f32; 2], bool, f32);

/// How it ends, and the most that a meter held.
fn play(world: &mut World, legs: &[Leg]) -> (Option<Outcome>, f32) {
    let (mut watch, mut highest) = (Watch::default(), 0.0_f32);
    for &(to, crouching, seconds) in legs {
        world.order_move(Vec2::from(to));
        world.set_crouching(crouching).unwrap();
        for _ in 0..(seconds / TICK) as u32 {
            world.step(TICK);
            watch.look(&world.game);
            watch.advance(TICK);
            watch.judge(world);
            highest = world.game.units().iter().map(|unit| watch.level(unit.id)).fold(highest, f32::max);
        }
    }
    (watch.outcome(), highest)
}

const START: [f32; 2] = [80.5, 93.5];
const GOAL: [f32; 2] = [84.5, 68.3];
/// Behind the patrol's back, round the lamp to a bush; on to the next bush once it has passed; and low along the wall.
const WAY: [Leg; 7] = [
    (START, false, 12.0),
    ([74.0, 92.5], false, 1.8),
    ([71.0, 84.0], false, 8.6),
    ([70.5, 78.0], false, 1.7),
    ([74.0, 68.3], false, 3.5),
    ([77.0, 68.5], true, 1.6),
    (GOAL, true, 5.0),
];

#[test]
fn the_game_is_won_by_cover_bushes_and_dark_and_lost_without_any_of_them() {
    let mut world = game();
    let start = world.state();
    // A meter that stays under half would not fill at the fastest rate of exposure either.
    let (outcome, highest) = play(&mut world, &WAY);
    assert!(outcome == Some(Outcome::Won) && highest < 0.5, "{outcome:?} with a meter at {highest}");

    let mut ends = |change: fn(&mut World), legs: &[Leg]| {
        world.set_state(&start).unwrap();
        change(&mut world);
        play(&mut world, legs).0
    };
    assert_eq!(ends(|_| (), &WAY.map(|(to, _, seconds)| (to, false, seconds))), Some(Outcome::Lost));
    assert_eq!(ends(|world| world.set_boxes(&[]).unwrap(), &WAY), Some(Outcome::Lost));
    assert_eq!(ends(|world| world.set_zones(&[]).unwrap(), &WAY), Some(Outcome::Lost));
    let dawn = |world: &mut World| {
        let mut settings = world.game.settings().clone();
        settings.darkness = false;
        world.game.set_settings(settings).unwrap();
    };
    assert_eq!(ends(dawn, &WAY), Some(Outcome::Lost));
}

#[test]
fn walking_straight_loses_whenever_one_sets_off() {
    let mut world = game();
    let start = world.state();
    assert_eq!(play(&mut world, &[(START, false, 40.0)]), (None, 0.0));
    for wait in 0..13 {
        world.set_state(&start).unwrap();
        let legs = [(START, false, wait as f32), (GOAL, false, 12.0)];
        assert_eq!(play(&mut world, &legs).0, Some(Outcome::Lost), "after {wait} s");
        assert!(!world.is_at_goal(world.unit(INTRUDER).unwrap().position()));
    }
}

/// Whether the triangle over `at` is striped, if there is one.
fn stripes_at(vertices: &[ConeVertex], at: Vec2) -> Option<bool> {
    let holds = |corners: &&[ConeVertex]| {
        let [a, b, c] = [0, 1, 2].map(|index| corners[index].position.xz() - at);
        [a.perp_dot(b), b.perp_dot(c), c.perp_dot(a)].iter().all(|&turn| turn > 0.0)
    };
    vertices.chunks(3).find(holds).map(|corners| corners[0].striped == 1.0)
}

fn drawn(world: &mut World) -> Vec<ConeVertex> {
    let (mut cones, mut vertices) = (Cones::default(), Vec::new());
    look(world);
    cones.update(world);
    cones.show(world, &Watch::default(), &mut vertices);
    vertices
}

#[test]
fn a_meter_rises_where_its_cone_says_and_nowhere_else() {
    let mut world = game();
    let intruder = world.unit(INTRUDER).unwrap();
    let guard = UnitSpec { darkvision: 7.0, heading: 110.0, angle: Some(140.0), ..unit(7, 1, 77.5, 78.5) };
    world.set_units(&[intruder.clone(), guard]).unwrap();
    let vertices = drawn(&mut world);

    let (mut random, mut counts, mut wrong) = (fastrand::Rng::with_seed(3), [0; 3], 0);
    for _ in 0..600 {
        let at = Vec2::new(68.0 + 20.0 * random.f32(), 76.0 + 18.0 * random.f32());
        world.edit_unit(intruder.at(at.into())).unwrap();
        let rises = [false, true].map(|crouching| {
            world.set_crouching(crouching).unwrap();
            let mut watch = Watch::default();
            watch.look(&world.game);
            watch.advance(TICK);
            watch.level(7) > 0.0
        });
        let stripes = stripes_at(&vertices, at);
        counts[stripes.map_or(2, usize::from)] += 1;
        wrong += u32::from(rises != [stripes.is_some(), stripes == Some(false)]);
    }
    // An outline cuts corners by a few centimetres.
    assert!(wrong <= 3 && counts.iter().all(|&count| count > 15), "{wrong} wrong of {counts:?}");
}

#[test]
fn cones_are_traced_again_only_after_a_change_and_only_for_guards_in_sight() {
    let (mut world, mut cones) = (game(), Cones::default());
    look(&mut world);
    assert_eq!([cones.update(&world), cones.update(&world)], [4, 0]);
    world.edit_unit(UnitSpec { heading: 0.0, ..world.unit(SENTRY).unwrap() }).unwrap();
    assert_eq!(cones.update(&world), 1);
    world.set_lights(&[]).unwrap();
    assert_eq!(cones.update(&world), 4);

    world.edit_unit(UnitSpec { darkvision: 0.0, ..world.unit(INTRUDER).unwrap() }).unwrap();
    assert_eq!(drawn(&mut world), []);
}

#[test]
fn a_cone_lies_on_the_terrain() {
    let mut world = demo("hills");
    let guard = UnitSpec { angle: Some(90.0), hides_in_fog: false, ..unit(2, 1, 166.0, 134.0) };
    world.set_units(&[UnitSpec { heading: -80.0, ..guard }]).unwrap();
    let heights: Vec<_> = drawn(&mut world).iter().map(|it| it.position).collect();
    assert!(heights.iter().all(|&at| (world.foot(at.xz()).y - at.y).abs() < 1e-3));
    assert!(heights.iter().any(|at| (at.y - heights[0].y).abs() > 1.0));
}

#[test]
fn a_link_to_the_cones_at_dusk_keeps_its_cast() {
    let mut world = demo("town");
    world.set_state(&WorldState { scenario: Some("stealth".into()), ..Default::default() }).unwrap();
    assert_eq!((world.units().len(), world.boxes().len(), world.goal()), (6, 4, None));
    assert_eq!(world.unit(INTRUDER).unwrap().position(), Vec2::new(75.5, 88.5));
}
