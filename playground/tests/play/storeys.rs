//! Walking, pointing and looking on a level whose floors lie over each other.

use crate::levels::{demo, look, real, unit};
use crate::pictures::{HEIGHT, WIDTH, differing};
use crate::studio::Studio;
use crate::walking::walk;
use fogline::glam::{Vec2, Vec3};
use fogline_playground::scene::{Camera, Lens};
use fogline_playground::world::{Kind, LevelEdit, Spot, Target, UnitSpec, World};
use serde_json::json;

/// The house's floors.
const FLOORS: [f32; 3] = [2.0, 5.4, 8.8];
/// Open floor on each of them.
const HALL: Vec2 = Vec2::new(38.0, 41.0);

fn in_hall(floor: usize) -> Vec3 {
    Vec3::new(HALL.x, FLOORS[floor], HALL.y)
}

fn lens_on(world: &World, floor: Option<f32>) -> Lens {
    let mut camera = Camera { target: in_hall(0), distance: 30.0, pitch: 75.0, ..Camera::default() };
    camera.settle(world.level());
    Lens { cut: world.cut_above(floor), ..camera.lens(1.5, world.level().bounds()) }
}

#[test]
fn an_order_leads_up_the_stairs_and_down_again_and_under_the_bridge() {
    let mut world = demo("storeys");
    assert_eq!(world.storeys(), FLOORS);
    world.set_units(&[unit(1, 0, 35.0, 50.0)]).unwrap();
    world.select(&[1]);
    let bridge = Vec2::new(53.0, 24.0);
    for goal in
        [Spot::from(in_hall(2)), in_hall(1).into(), bridge.into(), Spot { xz: bridge, elevation: Some(5.44) }]
    {
        world.order_move(goal);
        assert_eq!(world.state().placed[0].spot(), goal, "a link holds where the order ends");
        assert!(walk(&mut world, 15)[0] > 10.0, "{goal:?}");
        assert!(world.foot(world.game.unit(1).unwrap()).distance(world.foot(goal)) < 0.01, "{goal:?}");
        assert_eq!(world.game.unit(1).unwrap().elevation.is_some(), goal.elevation.is_some());
    }
}

#[test]
fn the_pointer_finds_the_floor_that_is_shown_and_only_the_units_on_it() {
    let mut world = demo("storeys");
    let units = [0, 1, 2].map(|floor| UnitSpec::new(floor as u64, 0, world.spot_under(in_hall(floor))));
    world.set_units(&units).unwrap();
    for (index, floor) in FLOORS.into_iter().enumerate() {
        let lens = lens_on(&world, Some(floor));
        let pick = |point: Vec3| world.pick(&lens, lens.project(point).unwrap(), 0.02).unwrap();
        assert_eq!(pick(in_hall(index) + Vec3::Y).what, Target::Unit(index as u64));
        let beside = in_hall(index) + Vec3::X * 3.0;
        assert!(pick(beside).what == Target::Ground && pick(beside).at.distance(beside) < 0.02, "{floor}");
        assert!(world.ground_at(&lens, lens.project(beside).unwrap()).unwrap().distance(beside) < 0.15);
    }
    let whole = lens_on(&world, None);
    assert!(world.pick(&whole, whole.project(in_hall(2)).unwrap(), 0.02).unwrap().at.y > 12.0, "the roof");
}

#[test]
fn a_cut_leaves_out_what_is_above_it_and_a_floor_hides_what_is_below() {
    let Some(mut studio) = Studio::new(WIDTH, HEIGHT) else { return };
    let mut world = demo("storeys");
    let lens = lens_on(&world, Some(FLOORS[1]));
    let mut with = |floor: Option<usize>| {
        world.set_units(floor.map(|floor| UnitSpec::new(1, 0, in_hall(floor))).as_slice()).unwrap();
        studio.shoot(&world, &lens)
    };
    let [empty, on_it, above] = [None, Some(1), Some(2)].map(&mut with);
    assert!(differing(&empty, &on_it) > 20);
    assert_eq!(differing(&empty, &above), 0);

    // Without the roof, and so without its shadow, the picture is the same.
    assert!(world.edit_level(LevelEdit::RemoveObject("plaster_roof_1".into())).unwrap());
    world.fire_flare(0, HALL).unwrap();
    (0..5).for_each(|_| look(&mut world));
    let (roofless, whole) = (studio.shoot(&world, &lens), studio.shoot(&world, &lens_on(&world, None)));
    assert!(differing(&empty, &roofless) * 10 < differing(&empty, &whole));
}

#[test]
fn boxes_and_smoke_stand_on_their_floor_and_a_scene_keeps_that() {
    let mut world = demo("storeys");
    let across =
        |id: u64, team: u8, floor: usize, x: f32| UnitSpec::new(id, team, in_hall(floor) + Vec3::X * x);
    let units = [across(1, 0, 1, -4.5), across(2, 1, 1, 4.5), across(3, 0, 2, -4.5), across(4, 1, 2, 4.5)];
    world.set_units(&units).unwrap();
    let seen = |world: &mut World| {
        look(world);
        world.game.visible_units(0)
    };
    assert_eq!(seen(&mut world), [2, 4]);
    let crate_id = world.place_box(in_hall(2)).unwrap();
    assert_eq!(seen(&mut world), [2]);
    assert!(world.drag(Target::Box(crate_id), world.spot_under(in_hall(0))));
    world.throw_smoke(in_hall(1)).unwrap();
    assert_eq!(seen(&mut world), [4], "the smoke ends at its ceiling");

    let written = serde_json::to_string(&world.state()).unwrap();
    assert!(written.contains(r#""smoke":[[38.0,41.0,5.4]]"#), "{written}");
    let mut copy = demo("storeys");
    copy.set_state(&serde_json::from_str(&written).unwrap()).unwrap();
    assert_eq!((seen(&mut copy), copy.state()), (vec![4], world.state()));
}

#[test]
fn a_unit_falls_with_its_floor_and_one_in_the_air_stays() {
    let mut world = demo("storeys");
    world.set_units(&[UnitSpec::new(1, 0, in_hall(2)), UnitSpec::new(2, 0, in_hall(2) + Vec3::Y)]).unwrap();
    assert!(world.edit_level(LevelEdit::RemoveObject("timber_floor_2".into())).unwrap());
    assert_eq!([1, 2].map(|id| world.game.unit(id).unwrap().elevation), [Some(5.4), Some(9.8)]);
}

#[test]
fn a_tower_and_a_flyer_are_seen_over_a_wall_that_hides_a_soldier() {
    let mut world = demo("town");
    for (kind, is_seen) in [(Kind::Soldier, false), (Kind::Tower, true), (Kind::Flyer, true)] {
        // Outside and inside a courtyard.
        let inside = UnitSpec { kind, ..unit(2, 1, 110.0, 77.5) };
        world.set_units(&[unit(1, 0, 93.0, 85.0), inside]).unwrap();
        look(&mut world);
        assert_eq!(world.is_shown(2), is_seen, "{kind:?}");
    }
}

#[test]
fn units_drive_from_the_bottom_of_a_real_car_park_to_its_roof() {
    let Some(mut world) = real("meshes/parking_garage.obj", json!({"zUp": true, "floor": "all"})) else {
        return;
    };
    let (storeys, first) = (world.storeys().to_vec(), world.units().remove(0));
    assert!(storeys.len() >= 4, "{storeys:?}");
    let roof = Spot::from(Vec3::new(14.5, 14.0, 4.4));
    world.set_units(std::slice::from_ref(&first)).unwrap();
    world.select(&[first.id]);
    world.order_move(roof);
    walk(&mut world, 120);
    assert!(world.foot(world.units()[0].spot()).distance(world.foot(roof)) < 0.01, "{:?}", world.units());
}
