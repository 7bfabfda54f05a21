//! What is changed by hand, and how it is written down.

use crate::levels::{demo, look, unit};
use fogline::Settings;
use fogline::glam::Vec2;
use fogline::settings::Options;
use fogline_playground::world::{Kind, Population, Target, UnitSpec, WorldState, presets};
use serde_json::json;

#[test]
fn every_edit_survives_being_written_down() {
    let mut world = demo("town");
    world.step(0.2);
    assert_eq!(serde_json::to_string(&world.state()).unwrap(), "{}");

    assert!(world.drag(Target::Unit(1), Vec2::new(70.123, 90.0)));
    assert!(!world.drag(Target::Unit(2), Vec2::new(80.0, 80.0)), "that is the monument");
    assert!(world.remove(Target::Unit(3)));
    let tower = world.place(Kind::Tower, 2, Vec2::new(94.0, 66.0)).unwrap();
    world.edit_unit(UnitSpec { angle: Some(60.0), near: Some(3.0), ..world.unit(tower).unwrap() }).unwrap();
    let crate_id = world.place_box(Vec2::new(75.0, 75.0)).unwrap();
    assert!(world.drag(Target::Box(crate_id), Vec2::new(76.0, 76.0)));
    world.toggle_door(4).unwrap();
    world.throw_smoke(Vec2::new(85.0, 85.0)).unwrap();
    assert!(world.destroy_wall(Vec2::new(50.0, 16.5)).unwrap());

    let mut copy = demo("town");
    copy.set_state(&serde_json::from_str(&serde_json::to_string(&world.state()).unwrap()).unwrap()).unwrap();
    assert_eq!(copy.state(), world.state());
    for id in [1, 3, tower] {
        assert_eq!(copy.game.unit(id), world.game.unit(id));
    }
    let shapes = |world: &fogline_playground::world::World| {
        world.game.sight().blockers().iter().map(|blocker| (blocker.center, blocker.size)).collect::<Vec<_>>()
    };
    assert_eq!(shapes(&copy), shapes(&world));
    assert_eq!(copy.game.sight().level().breaches(), world.game.sight().level().breaches());

    world.set_state(&WorldState::default()).unwrap();
    assert_eq!((world.units(), shapes(&world)), (demo("town").units(), shapes(&demo("town"))));
}

#[test]
fn a_refused_state_keeps_the_last() {
    let mut world = demo("dungeon");
    world.place_box(Vec2::new(50.0, 30.0)).unwrap();
    let (before, blockers) = (world.state(), world.game.sight().blockers().to_vec());
    for bad in [
        json!({"doors": [99]}),
        json!({"placed": [{"id": 1, "team": 40, "x": 0, "z": 0}]}),
        json!({"placed": [{"id": 1, "team": 0, "x": 0, "z": 0}, {"id": 1, "team": 0, "x": 1, "z": 0}]}),
        json!({"blockers": [{"id": 1, "x": 0, "z": 0, "width": -1, "depth": 1, "height": 1}]}),
        json!({"smoke": [[1e30, 0]]}),
        json!({"breaches": [[0, 0, 1e39, 0]]}),
    ] {
        if let Ok(state) = serde_json::from_value(bad.clone()) {
            assert!(world.set_state(&state).is_err(), "{bad}");
        }
        assert_eq!((&world.state(), world.game.sight().blockers()), (&before, &blockers[..]), "{bad}");
    }
}

#[test]
fn set_units_stand_still_until_a_count_is_asked_for() {
    let (mut world, units) = (demo("hills"), [unit(7, 0, 130.0, 146.0), unit(8, 1, -50.0, 0.0)]);
    world.set_units(&units).unwrap();
    assert!(!world.step(0.2));
    assert_eq!(world.units(), units);
    world.set_population(&serde_json::from_value(json!({"units": 3, "enemies": 0})).unwrap()).unwrap();
    assert_eq!(world.units().len(), 5);
}

#[test]
fn doors_smoke_towers_and_flares_change_what_is_seen() {
    let mut world = demo("town");
    let sees = |world: &mut fogline_playground::world::World| {
        look(world);
        world.game.visible_units(0) == [2]
    };
    // Outside and inside a courtyard.
    let pair = [unit(1, 0, 93.0, 77.5), unit(2, 1, 110.0, 77.5)];
    world.set_units(&pair).unwrap();
    assert!(!sees(&mut world));
    world.toggle_door(8).unwrap();
    assert!(sees(&mut world));
    world.throw_smoke(Vec2::new(103.0, 77.5)).unwrap();
    assert!(!sees(&mut world));
    (0..10).for_each(|_| look(&mut world));
    assert!(sees(&mut world) && world.state().smoke.is_empty());
    world.toggle_door(8).unwrap();
    for kind in [Kind::Tower, Kind::Flyer] {
        let id = world.place(kind, 0, Vec2::new(93.0, 85.0)).unwrap();
        assert!(sees(&mut world));
        world.remove(Target::Unit(id));
        assert!(!sees(&mut world));
    }
    world.fire_flare(0, Vec2::new(108.0, 80.0)).unwrap();
    assert!(sees(&mut world));
}

#[test]
fn presets_hold_valid_settings_and_open_on_a_seen_enemy() {
    for preset in presets() {
        let (mut settings, mut population) = (Settings::default(), Population::default());
        settings.resolution = 64;
        for (key, value) in preset
            .settings
            .as_object()
            .unwrap()
            .iter()
            .filter(|(key, _)| !["team", "detection", "minimap"].contains(&key.as_str()))
        {
            settings.set(key, value.clone()).or_else(|_| population.set(key, value.clone())).unwrap();
        }
        let mut world = demo(preset.level);
        world.game.set_settings(settings).unwrap();
        world.set_population(&population).unwrap();
        world.set_state(&preset.state).unwrap();
        assert_eq!(world.state(), preset.state);
        look(&mut world);
        let team = preset.settings["team"].as_u64().unwrap_or(0) as u8;
        assert!(!world.game.visible_units(team).is_empty(), "{}", preset.name);
    }
}
