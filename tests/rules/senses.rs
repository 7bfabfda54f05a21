//! The rules beyond line of sight, one by one.

use crate::common::terrain;
use crate::line_maps::{self, flat, line};
use crate::stage::{go, step, tune, unit, with};
use crate::village::{block, on};
use crate::zones::patch;
use fogline::glam::{Vec2, Vec3, vec2, vec3};
use fogline::level::ZoneKind::{Brush, Forest};
use fogline::level::{Blocker, Light, Line, LineKind, Scene, Zone};
use fogline::rules::{Body, EventKind, Game, LookAhead, Unit};
use fogline::settings::Hiding;
use fogline::{Level, Settings, Sight};

const NOBODY: [u64; 0] = [];

fn game_on(level: Level, units: &[Unit]) -> Game {
    let mut game = Game::new(Sight::live(level, &Default::default()), Settings::default()).unwrap();
    tune(&mut game, |s| (s.range, s.resolution, s.update_rate, s.hysteresis) = (25.0, 120, 0.0, 0.0));
    game.set_units(units).unwrap();
    game
}

/// The guard 1 at x 5 and the enemy 2 at x 20, both at z 15.
fn duel(lines: Vec<Line>) -> Game {
    game_on(flat(lines), &[unit(1, 0, 5.0, 15.0), unit(2, 1, 20.0, 15.0)])
}

fn wall_at(x: f32, height: f32) -> Line {
    line_maps::with(line(LineKind::Wall, [[x, 0.0], [x, 30.0]]), |wall| wall.height = height)
}

/// Changes a unit, and gives what team 0 then sees. A server tells of just that.
fn change(game: &mut Game, id: u64, change: impl FnOnce(&mut Unit)) -> Vec<u64> {
    game.set_unit(with(*game.unit(id).unwrap(), change)).unwrap();
    let seen = step(game);
    let told = game.relevant_units(0, LookAhead::new(0.1, 0.0)).unwrap();
    assert_eq!(told.into_iter().filter(|&id| game.unit(id).unwrap().team != 0).collect::<Vec<_>>(), seen);
    seen
}

fn look(game: &mut Game) -> Vec<u64> {
    change(game, 1, |_| {})
}

#[test]
fn low_cover_hides_one_who_crouches() {
    for hiding in [Hiding::Exact, Hiding::Threshold] {
        let mut game = duel(vec![wall_at(19.0, 0.9)]);
        tune(&mut game, |s| s.hiding = hiding);
        assert_eq!(look(&mut game), [2]);
        assert_eq!(change(&mut game, 2, |it| it.target_height = Some(0.5)), NOBODY);
        assert_eq!(change(&mut game, 2, |it| it.position.x = 29.5), [2]);
    }
}

#[test]
fn brush_hides_from_outside_and_zones_that_touch_are_one() {
    let mut game = duel(Vec::new());
    let [near, far] = [patch(7, Brush, [3.0, 10.0, 12.0, 20.0]), patch(8, Brush, [18.0, 10.0, 22.0, 20.0])];
    game.set_zones(std::slice::from_ref(&far)).unwrap();
    assert_eq!((change(&mut game, 1, |it| it.detect = 30.0), game.visible_units(1)), (vec![], vec![1]));
    assert!(game.can_see(0, vec2(24.0, 15.0)) && !game.can_see(0, vec2(21.0, 15.0)));
    assert_eq!(change(&mut game, 1, |it| it.eye_height = Some(4.8)), NOBODY);
    assert_eq!(change(&mut game, 1, |it| it.eye_height = Some(5.2)), [2]);

    game.set_zones(&[near.clone(), far.clone()]).unwrap();
    assert_eq!(change(&mut game, 1, |it| it.eye_height = None), NOBODY);
    game.set_zones(&[near, far.clone(), patch(9, Brush, [12.0, 18.0, 18.0, 19.0])]).unwrap();
    assert_eq!(look(&mut game), [2]);

    game.set_zones(&[far]).unwrap();
    assert_eq!(change(&mut game, 2, |it| it.elevation = Some(3.0)), [2], "it flies over the brush");
}

#[test]
fn one_sees_into_a_forest_and_not_through_it() {
    let mut game = duel(Vec::new());
    let belt = |id, from: f32, to: f32| patch(id, Forest, [from, 0.0, to, 30.0]);
    let cases = [
        (vec![belt(1, 16.8, 25.0)], true),
        (vec![belt(1, 15.0, 25.0)], false),
        (vec![belt(1, 7.0, 10.0), belt(2, 12.0, 15.0)], false),
        (vec![belt(1, 7.0, 10.0), belt(2, 7.2, 10.2)], true),
        (vec![changed(belt(1, 7.0, 19.0), |it| it.depth = 13.0)], true),
        (vec![changed(belt(1, 7.0, 19.0), |it| it.height = 0.8)], true),
    ];
    for (zones, is_seen) in cases {
        game.set_zones(&zones).unwrap();
        assert_eq!(look(&mut game) == [2], is_seen, "{zones:?}");
    }
}

fn changed(mut zone: Zone, change: impl FnOnce(&mut Zone)) -> Zone {
    change(&mut zone);
    zone
}

#[test]
fn high_ground_sees_down_and_is_not_seen() {
    let slope = terrain(Vec2::ZERO, vec2(40.0, 30.0), 1.0, |at| 0.2 * at.x);
    let flyer = with(unit(3, 1, 8.0, 15.0), |it| it.elevation = Some(12.0));
    let mut game = game_on(slope, &[unit(1, 0, 5.0, 15.0), unit(2, 1, 20.0, 15.0), flyer]);
    assert_eq!(look(&mut game), [2, 3]);
    tune(&mut game, |s| s.high_ground = 2.0);
    assert_eq!((look(&mut game), game.seen_by(1).unwrap()), (vec![3], vec![2, 3]));
    assert_eq!(go(&mut game, 1, 10.5, 15.0), [2, 3]);
}

#[test]
fn a_cloaked_unit_needs_both_sight_and_a_detector() {
    let mut game = duel(vec![wall_at(22.0, 3.0)]);
    assert_eq!(change(&mut game, 2, |it| it.cloaked = true), NOBODY);
    assert_eq!(change(&mut game, 1, |it| it.detect = 14.0), NOBODY);
    assert_eq!((change(&mut game, 1, |it| it.detect = 16.0), game.seen_by(2).unwrap()), (vec![2], vec![1]));
    change(&mut game, 1, |it| it.detect = 0.0);
    assert_eq!(game.seen_by(2).unwrap(), NOBODY);

    // An ally's detector behind the wall serves, and is no use alone.
    game.set_unit(with(unit(3, 2, 24.0, 15.0), |it| it.detect = 5.0)).unwrap();
    assert_eq!((step(&mut game), game.visible_units(2)), (vec![], vec![]));
    game.set_allied(0, 2, true).unwrap();
    assert_eq!(step(&mut game), [2, 3]);
}

#[test]
fn radar_finds_the_unseen_unless_they_are_jammed() {
    let mut game = duel(vec![wall_at(10.0, 3.0)]);
    for (id, team, x) in [(3, 1, 8.0), (4, 2, 15.0), (5, 1, 35.0)] {
        game.set_unit(unit(id, team, x, 15.0)).unwrap();
    }
    assert_eq!(change(&mut game, 1, |it| it.radar = 20.0), [3]);
    assert_eq!((game.contacts(0), game.contacts(1)), (vec![vec2(15.0, 15.0), vec2(20.0, 15.0)], vec![]));
    assert_eq!(change(&mut game, 5, |it| it.jammer = 30.0), [3]);
    assert_eq!(game.contacts(0), [vec2(15.0, 15.0)]);
    game.set_allied(1, 2, true).unwrap();
    assert_eq!(game.contacts(0), []);
}

#[test]
fn in_darkness_a_spot_needs_light_or_darkvision() {
    let mut game = duel(vec![wall_at(22.0, 3.0)]);
    tune(&mut game, |s| s.darkness = true);
    assert_eq!(look(&mut game), NOBODY);
    for (x, range, is_lit) in [(17.0, 4.0, true), (17.0, 2.0, false), (23.0, 9.0, false)] {
        game.set_lights(&[Light::new(1, vec2(x, 15.0), range)]).unwrap();
        assert_eq!(look(&mut game) == [2], is_lit);
    }
    assert_eq!(change(&mut game, 1, |it| it.darkvision = 14.0), NOBODY);
    assert_eq!(change(&mut game, 1, |it| it.darkvision = 16.0), [2]);
}

#[test]
fn a_reveal_shows_one_unit_to_one_team_for_a_time() {
    let mut game = duel(vec![wall_at(10.0, 3.0)]);
    game.set_unit(unit(3, 2, 5.0, 5.0)).unwrap();
    change(&mut game, 2, |it| it.cloaked = true);
    game.take_events();
    for (seconds, updates) in [(0.0, 1), (0.22, 4)] {
        game.reveal_unit(2, 0, seconds).unwrap();
        assert!(game.relevant_units(0, LookAhead::default()).unwrap().contains(&2));
        assert_eq!(
            (0..9).filter(|_| step(&mut game).contains(&2) && !game.is_visible(2, 2)).count(),
            updates
        );
        assert_eq!(
            game.take_events().iter().map(|it| (it.kind, it.by)).next(),
            Some((EventKind::Spotted, None))
        );
    }
    assert!(game.reveal_unit(9, 0, 1.0).is_err() && game.reveal_unit(2, 0, -1.0).is_err());
}

#[test]
fn an_event_names_the_lowest_id_that_saw() {
    let mut game = duel(vec![wall_at(10.0, 3.0)]);
    for (id, x) in [(9, 19.0), (4, 38.0), (6, 12.0)] {
        game.set_unit(unit(id, 0, x, 15.0)).unwrap();
    }
    step(&mut game);
    let spotted: Vec<_> =
        game.take_events().iter().filter(|it| it.team == 0).map(|it| (it.unit, it.by)).collect();
    assert_eq!((spotted, game.seen_by(2).unwrap()), (vec![(2, Some(4))], vec![4, 6, 9]));
}

#[test]
fn a_building_sees_out_of_its_body_and_is_seen_by_any_side() {
    let hall = || block("hall", vec3(16.0, 0.0, 11.0), vec3(24.0, 6.0, 19.0));
    let mut meshes = Scene::default();
    meshes.objects = vec![block("ground", Vec3::NEG_Y, vec3(40.0, 0.0, 30.0)), hall()];
    let levels = [
        (flat(Vec::new()), Body::Blocker(7)),
        (on(&terrain(Vec2::ZERO, vec2(40.0, 30.0), 1.0, |_| 0.0), vec![hall()]), Body::Object("hall".into())),
        (Level::from_scene(meshes).unwrap(), Body::Object("hall".into())),
    ];
    for (level, body) in levels {
        let barracks = with(unit(2, 1, 20.0, 15.0), |it| it.elevation = Some(0.0));
        let mut game = game_on(level, &[unit(1, 0, 5.0, 15.0), barracks, unit(3, 2, 30.0, 15.0)]);
        let building = Blocker::new(7, vec2(20.0, 15.0), vec3(8.0, 6.0, 8.0));
        let own = if body == Body::Blocker(7) { vec![building] } else { Vec::new() };
        game.set_blockers(&own).unwrap();
        assert_eq!((step(&mut game), game.visible_units(1)), (vec![], vec![]));

        game.set_body(2, Some(body.clone())).unwrap();
        assert_eq!((look(&mut game), game.visible_units(1)), (vec![2], vec![1, 3]), "{body:?}");
        let texel = crate::stage::texel(&game, 8.0, 15.0);
        assert_eq!(game.team_sight(1)[texel], 255);

        // Only a corner shows past one screen, only the top over another, and nothing over a third.
        for (depth, height, is_seen) in [(3.0, 9.0, true), (30.0, 3.0, true), (30.0, 9.0, false)] {
            let screen = Blocker::new(8, vec2(10.0, 15.0), vec3(0.2, height, depth));
            game.set_blockers(&[&own[..], &[screen]].concat()).unwrap();
            assert_eq!(look(&mut game) == [2], is_seen, "{body:?} behind {screen:?}");
        }
        change(&mut game, 2, |it| it.team = 3);
        assert_eq!(game.body(2), Some(&body));
        game.remove_unit(2);
        game.set_unit(barracks).unwrap();
        assert_eq!(game.body(2), None);
    }
}

#[test]
fn a_zone_hides_only_on_its_own_floor() {
    let deck = block("deck", vec3(0.0, 2.8, 0.0), vec3(40.0, 3.0, 30.0));
    let level = crate::storeyed::all_floors(vec![block("ground", Vec3::NEG_Y, vec3(40.0, 0.0, 30.0)), deck]);
    let upstairs = |id, team, x| with(unit(id, team, x, 15.0), |it| it.elevation = Some(3.0));
    let units = [unit(1, 0, 5.0, 15.0), unit(2, 1, 20.0, 15.0), upstairs(3, 0, 5.0), upstairs(4, 1, 20.0)];
    let mut game = game_on(Level::from_scene(level).unwrap(), &units);
    for (elevation, seen) in [(None, 4), (Some(3.0), 2)] {
        game.set_zones(&[changed(patch(1, Brush, [18.0, 10.0, 22.0, 20.0]), |it| it.elevation = elevation)])
            .unwrap();
        assert_eq!(look(&mut game), [seen]);
        let lit = [0.0, 3.0].map(|y| {
            let (texel, width) = (game.texel_at(vec3(20.0, y, 15.0)).unwrap(), game.layout().width);
            game.team_sight(0)[(texel.y * width + texel.x) as usize] > 0
        });
        assert_eq!(lit, [seen == 2, seen == 4]);
    }
}

#[test]
fn a_game_starts_with_the_zones_and_lights_of_its_level() {
    let mut scene = Scene::default();
    scene.lines = vec![wall_at(0.0, 3.0), wall_at(40.0, 3.0)];
    scene.zones =
        vec![changed(patch(1 << 40, Brush, [18.0, 10.0, 22.0, 20.0]), |it| it.elevation = Some(0.0))];
    scene.lights = vec![Light::new(3, vec2(2.0, 3.0), 7.5)];
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/level-v2-zones.bin");
    let level = Level::from_bytes(&std::fs::read(path).unwrap()).unwrap();
    let mut game = game_on(level, &[unit(1, 0, 5.0, 15.0), unit(2, 1, 20.0, 15.0)]);
    assert!(game.zones().eq(&scene.zones) && game.lights() == scene.lights && look(&mut game).is_empty());
}

#[test]
fn a_bad_zone_light_or_range_is_named_and_changes_nothing() {
    let (mut game, good) = (duel(Vec::new()), patch(1, Brush, [18.0, 10.0, 22.0, 20.0]));
    game.set_zones(std::slice::from_ref(&good)).unwrap();
    let ring = |points: &[[f32; 2]]| Zone::new(2, Forest, points.iter().copied().map(Vec2::from));
    let cases = [
        (ring(&[[0.0, 0.0], [1.0, 1.0]]), "2 points"),
        (ring(&[[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]), "no area"),
        (ring(&[[0.0, 0.0], [1.0, f32::NAN], [2.0, 0.0]]), "NaN"),
        (ring(&[[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [0.0, 2.0]]), "crosses itself"),
        (changed(patch(2, Forest, [0.0, 0.0, 1.0, 1.0]), |it| it.depth = -1.0), "depth"),
        (patch(1, Forest, [0.0, 0.0, 1.0, 1.0]), "another zone"),
    ];
    for (bad, cause) in cases {
        let refusal = game.set_zones(&[good.clone(), bad.clone()]).unwrap_err().to_string();
        assert!(refusal.contains(&format!("zone {}", bad.id)) && refusal.contains(cause), "{refusal}");
        assert!(game.zones().eq([&good]));
    }
    assert!(
        game.set_lights(&[Light::new(4, Vec2::ZERO, -1.0)])
            .unwrap_err()
            .to_string()
            .contains("light 4 has a range")
    );
    let refusal =
        game.set_unit(with(unit(1, 0, 1.0, 1.0), |it| it.radar = f32::NAN)).unwrap_err().to_string();
    assert!(refusal.contains("unit 1") && refusal.contains("radar"), "{refusal}");
}
