//! Where units start, and where they go.

use crate::levels::{DEMOS, demo, real, unit};
use fogline::glam::{Vec2, Vec3};
use fogline::level::Walls;
use fogline::{BakeOptions, Level, Settings, Sight};
use fogline_playground::world::{Kind, Population, UnitSpec, World, presets};
use serde_json::json;

/// Steps the world, holding each walker to a floor, and gives the metres that each unit went.
pub fn walk(world: &mut World, seconds: u32) -> Vec<f32> {
    let mut walked = vec![0.0; world.units().len()];
    for _ in 0..seconds * 5 {
        let before = world.units();
        world.step(0.2);
        let sight = world.game.sight();
        for (index, (from, to)) in before.iter().zip(world.units()).enumerate() {
            let distance = from.position().distance(to.position());
            walked[index] += distance;
            if to.kind != Kind::Flyer {
                let floor = |end: &UnitSpec| match end.elevation {
                    Some(y) => {
                        sight.level().floors(end.position()).into_iter().find(|it| (it - y).abs() < 0.01)
                    }
                    None => sight.level().ground(end.position()),
                };
                let waist = |end: &UnitSpec| floor(end).map(|y| Vec3::new(end.x, y + 0.9, end.z));
                let [a, b] =
                    [from, &to].map(|end| waist(end).unwrap_or_else(|| panic!("off the ground: {end:?}")));
                assert!(sight.level().clear(a, b), "through a wall: {a} to {b}");
                assert!((a.y - b.y).abs() <= 0.7 + 1.2 * distance, "over a cliff: {a} to {b}");
            }
        }
    }
    walked
}

fn population(values: serde_json::Value) -> Population {
    serde_json::from_value(values).unwrap()
}

#[test]
fn patrols_keep_off_walls_and_cliffs() {
    for name in DEMOS {
        let mut world = demo(name);
        world.set_population(&population(json!({"units": 30, "enemies": 30}))).unwrap();
        let walked = walk(&mut world, 60);
        assert!(walked.iter().filter(|&&metres| metres > 30.0).count() >= 50, "{name}: {walked:?}");
    }
    for preset in presets().iter().filter(|preset| preset.name != "crowd") {
        let mut world = demo(preset.level);
        world.set_state(&preset.state).unwrap();
        let walked = walk(&mut world, 60);
        assert!(walked.iter().all(|&metres| metres == 0.0 || metres > 60.0), "{}: {walked:?}", preset.name);
    }
}

#[test]
fn a_crowd_walks_and_stops_at_the_limit() {
    let mut world = demo("town");
    world.set_population(&population(json!({"units": 10_000, "enemies": 10_000, "teams": 9}))).unwrap();
    assert_eq!(world.game.units().len(), 16_384);
    assert_eq!(world.units().iter().fold(0, |teams, unit| teams | 1 << unit.team), 0x1ff);
    assert!(walk(&mut world, 3).iter().filter(|&&metres| metres > 0.5).count() > 15_000);

    world.set_population(&population(json!({"patrol": false, "boxes": 100}))).unwrap();
    assert!(!world.step(0.1));
    world.set_population(&population(json!({"boxes": 100}))).unwrap();
    let before = world.game.sight().blockers().to_vec();
    walk(&mut world, 3);
    assert!(
        world.game.sight().blockers().iter().zip(&before).filter(|(a, b)| a.center != b.center).count() > 90
    );
}

#[test]
fn an_order_goes_round_the_cliff_and_waits_at_a_shut_door() {
    let mut hills = demo("hills");
    hills.set_units(&[unit(1, 0, 170.0, 135.0)]).unwrap();
    hills.select(&[1]);
    hills.order_move(Vec2::new(172.0, 97.0));
    assert!(walk(&mut hills, 40)[0] > 70.0);
    assert_eq!(hills.unit(1).unwrap().position(), Vec2::new(172.0, 97.0));

    let (mut dungeon, cell) = (demo("dungeon"), Vec2::new(29.0, 57.0));
    dungeon.set_units(&[unit(1, 0, 40.0, 49.5)]).unwrap();
    dungeon.select(&[1]);
    dungeon.order_move(cell);
    walk(&mut dungeon, 15);
    assert!(dungeon.unit(1).unwrap().z < 51.0);
    dungeon.toggle_door(10).unwrap();
    dungeon.order_move(cell);
    walk(&mut dungeon, 15);
    assert_eq!(dungeon.unit(1).unwrap().position(), cell);
}

#[test]
fn a_breach_opens_a_way() {
    let (mut world, vault) = (demo("dungeon"), Vec2::new(82.5, 22.5));
    assert!(!world.destroy_wall(Vec2::new(55.0, 32.0)).unwrap());
    for z in [28.5, 26.5] {
        assert!(world.destroy_wall(Vec2::new(82.5, z)).unwrap());
    }
    world.set_units(&[unit(1, 0, 76.0, 32.0)]).unwrap();
    world.select(&[1]);
    world.order_move(vault);
    walk(&mut world, 10);
    assert_eq!(world.unit(1).unwrap().position(), vault);
}

fn grid(side: u32, wall: impl Fn(u32, u32) -> bool) -> World {
    let heights = (0..side * side).map(|i| 3.0 * f32::from(wall(i % side, i / side))).collect();
    let level =
        Level::from_walls(Walls::new(side, side, heights, Vec3::new(100.0, 5.0, -40.0), Vec2::ONE).unwrap());
    let sight = Sight::live(level.unwrap(), &BakeOptions::default());
    World::new(sight, Settings::default(), None, &Population::default()).unwrap()
}

#[test]
fn units_and_camera_start_on_the_largest_ground() {
    // The middle of the level is a small closed room.
    let world = grid(60, |x, _| x == 25 || x == 33);
    let units = world.units();
    assert_eq!([0, 1].map(|team| units.iter().filter(|unit| unit.team == team).count()), [4, 8]);
    assert!(units.iter().all(|unit| unit.x > 134.0) && world.home().target.x > 134.0);
}

#[test]
fn a_level_with_no_room_does_not_fail() {
    for mut world in [grid(1, |_, _| false), grid(8, |_, _| true)] {
        world.select(&[1, 2]);
        world.order_move(Vec2::splat(1e9));
        (0..20).for_each(|_| _ = world.step(0.2));
        assert!(
            world.home().target.is_finite() && world.units().iter().all(|unit| unit.position().is_finite())
        );
    }
}

#[test]
fn real_levels_start_with_a_squad_that_walks_and_enemies_near_it() {
    for (file, options) in [
        ("heightmaps/fovmapping_hills.r16", json!({"size": 500, "heightScale": 160})),
        ("grids/city_Berlin_0_256.map", json!({})),
        ("meshes/nav_test.obj", json!({})),
        ("meshes/dungeon.gltf", json!({"floor": "lowest"})),
    ] {
        let Some(mut world) = real(file, options) else { return };
        let (home, units) = (world.home().target, world.units());
        let near = units.iter().filter(|unit| unit.position().distance(Vec2::new(home.x, home.z)) < 60.0);
        assert!(near.count() >= 10, "{file}");
        let walked = walk(&mut world, 30);
        assert!(walked.iter().all(|&metres| metres > 5.0), "{file}: {walked:?}");
    }
}
