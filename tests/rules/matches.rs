//! The whole match in one save.

use crate::common::{baked, options};
use crate::skirmish::{self, act, assert_alike, observe, observe_fog};
use crate::stage::*;
use crate::village::{block, raised};
use crate::zones::patch;
use crate::{line_maps, storeyed};
use fastrand::Rng;
use fogline::glam::{Vec2, Vec3, vec2, vec3};
use fogline::level::{Blocker, Light, Line, LineKind, Rect, Scene, ZoneKind};
use fogline::rules::{Body, EventKind, Game};
use fogline::sight::Sighting;
use fogline::{Error, Level, Sight};

fn loaded(sight: &Sight, saved: &[u8]) -> Game {
    let mut game = Game::new(sight.clone(), Default::default()).unwrap();
    game.load(saved).unwrap();
    game
}

#[test]
fn play_goes_on_bit_for_bit_however_often_it_is_saved_and_loaded() {
    for (index, (name, sight)) in skirmish::levels().iter().enumerate() {
        for seed in skirmish::seeds().map(|seed| 10 * seed + index as u64) {
            let (mut played, mut resumed) = (skirmish::start(sight), skirmish::start(sight));
            let mut random = Rng::with_seed(seed);
            for step in 0..90 {
                let when = format!("on the {name}, at step {step} of seed {seed}");
                act(&mut resumed, &mut random.clone());
                act(&mut played, &mut random);
                // Between a change and its update, and now and then into the game that is running.
                if step % 7 == 3 {
                    let saved = resumed.save();
                    if random.bool() {
                        resumed = loaded(sight, &saved)
                    } else {
                        resumed.load(&saved).unwrap()
                    }
                    assert_alike(&observe(&mut played), &observe(&mut resumed), &when);
                }
                let dt = 0.08 * random.f32();
                let has_updated = played.update(dt);
                assert_eq!(resumed.update(dt), has_updated, "{when}");
                if step % 11 == 5 && has_updated {
                    let saved = resumed.save();
                    resumed = loaded(sight, &saved);
                    assert!(resumed.save() == saved, "{when}");
                }
                assert_alike(&observe(&mut played), &observe(&mut resumed), &when);
                if has_updated {
                    assert_alike(&observe_fog(&mut played), &observe_fog(&mut resumed), &when);
                }
            }
        }
    }
}

/// A small level with terrain, objects and a door.
fn yard() -> Sight {
    let mut scene = Scene::default();
    scene.terrain = crate::common::terrain(Vec2::ZERO, vec2(30.0, 8.0), 2.0, |_| 0.0).heightfield().cloned();
    scene.objects = vec![block("oak", vec3(26.0, 0.0, 1.0), vec3(27.0, 5.0, 2.0))];
    scene.lines =
        vec![line_maps::with(Line::new(LineKind::Door, [vec2(22.0, 0.0), vec2(22.0, 8.0)]), |door| {
            door.id = "gate".into()
        })];
    let mut options = options(2.0, 6.0);
    options.directions = 12;
    Sight::new(fogline::bake::bake(&Level::from_scene(scene).unwrap(), &options).unwrap())
}

/// Team 0 has lost unit 2, and knows nothing of what has happened at the far end.
fn raid() -> Game {
    let mut game = skirmish::start(&yard());
    tune(&mut game, |s| (s.range, s.resolution, s.hysteresis, s.regrowth) = (6.0, 30, 0.0, 0.0));
    game.set_units(&[unit(1, 0, 10.0, 4.0), unit(2, 1, 14.0, 4.0), unit(3, 1, 28.0, 6.0)]).unwrap();
    step(&mut game);
    go(&mut game, 1, 2.0, 4.0);
    game.add_object(block("barracks", vec3(24.0, 0.0, 5.0), vec3(26.0, 3.0, 7.0))).unwrap();
    game.set_body(3, Some(Body::Object("barracks".into()))).unwrap();
    game.remove_object("oak").unwrap();
    game.set_door("gate", true).unwrap();
    game.set_terrain(&raised(game.sight().level(), [13, 0], 2, -1.0)).unwrap();
    game.rebake(1).unwrap();
    game.set_blocker(Blocker::new(7, vec2(20.0, 1.0), Vec3::ONE)).unwrap();
    game.add_breach(Rect { min: vec2(21.0, 7.0), max: vec2(23.0, 8.0) }).unwrap();
    game.add_smoke(vec2(18.0, 7.0), 1.0, 3.0, 2.0).unwrap();
    game.add_flare(1, vec2(16.0, 4.0), 2.0, 1.0).unwrap();
    game.reveal_unit(1, 1, 0.5).unwrap();
    game.set_zones(&[patch(1, ZoneKind::Brush, [17.0, 0.0, 19.0, 2.0])]).unwrap();
    game.set_lights(&[Light::new(1, vec2(5.0, 5.0), 3.0)]).unwrap();
    step(&mut game);
    game
}

fn assert_is_the_raid(mut game: Game) {
    let names = |game: &Game, team: u8| {
        game.known_level(team).unwrap().objects().iter().map(|it| it.name().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(ghosts(&game), [(2, vec2(14.0, 4.0))]);
    assert_eq!([names(&game, 0), names(&game, 1)], [["oak"], ["barracks"]]);
    assert_eq!(game.known_level(0).unwrap().is_door_open("gate"), Some(false));
    assert_eq!((game.known_blockers(0).len(), game.sight().blockers().len()), (0, 2));
    assert_eq!(game.sight().level().ground(vec2(26.0, 0.0)), Some(-1.0));
    assert_eq!((game.zones().len(), game.lights().len(), game.flares().len()), (1, 1, 1));
    assert_eq!((game.body(3), game.settings().resolution), (Some(&Body::Object("barracks".into())), 30));
    assert_eq!([2.0, 12.0, 28.0].map(|x| fog_at(&mut game, 0, x, 4.0)), [[255, 255], [0, 255], [0, 0]]);
    assert_eq!(events(&mut game, 0), [(EventKind::Spotted, 2), (EventKind::Lost, 2)]);
    assert_eq!(game.visible_units(1), [1]);
    game.update(2.5);
    assert_eq!((game.visible_units(1), game.flares().len(), game.sight().blockers().len()), (vec![], 0, 1));
}

#[test]
fn ghosts_stay_and_a_team_learns_of_no_building_that_it_never_saw() {
    assert_is_the_raid(raid());
    assert_is_the_raid(loaded(&yard(), &raid().save()));
}

#[test]
fn version_1_opens_whole() {
    assert_is_the_raid(loaded(&yard(), include_bytes!("../fixtures/match-v1.bin")));
}

#[test]
fn a_save_opens_on_another_bake_of_its_level_or_on_none() {
    let (saved, level) = (raid().save(), Level::from_bytes(yard().map().unwrap().level_bytes()).unwrap());
    let mut rebaked = loaded(&baked(&level, 1.0, 10.0), &saved);
    assert!(rebaked.rebake(0).unwrap() > 0, "the crater's tiles wait for a rebake");
    assert_is_the_raid(rebaked);
    assert_is_the_raid(loaded(&Sight::live(level, &Default::default()), &saved));
}

#[test]
fn a_save_of_a_level_with_the_same_extent_is_refused_and_changes_nothing() {
    let mut other = yard();
    other.remove_object("oak").unwrap();
    let mut game = skirmish::start(&Sight::new(other.edited_map().unwrap()));
    let before = game.save();
    assert!(game.load(&raid().save()).unwrap_err().to_string().contains("another level"));
    assert_eq!(game.save(), before);
}

#[test]
fn damage_is_refused_whole_and_by_name() {
    let mut game = raid();
    let saved = game.save();
    assert!((0..saved.len()).all(|length| game.load(&saved[..length]).is_err()));
    for at in 12..saved.len() {
        let mut bytes = saved.clone();
        bytes[at] ^= 4;
        assert!(game.load(&bytes).unwrap_err().to_string().contains("checksum"));
    }
    let newer = [&saved[..4], &[2], &saved[5..]].concat();
    assert!(matches!(game.load(&newer), Err(Error::Newer { found: 2, .. })));
    assert!(game.load(&game.save_explored()).unwrap_err().to_string().contains("other kind of file"));
    assert_eq!(game.save(), saved);
}

#[test]
fn floors_are_laid_out_as_they_were_whatever_was_built_since() {
    let sight = Sight::live(storeyed::house_on_terrain(), &Default::default());
    let mut game = skirmish::start(&sight);
    game.add_object(block("platform", vec3(20.0, 4.0, 1.0), vec3(26.0, 4.2, 7.0))).unwrap();
    game.add_object(block("pole", vec3(0.1, 0.0, 23.0), vec3(0.2, 9.0, 23.1))).unwrap();
    game.update(0.1);
    assert_alike(&observe_fog(&mut loaded(&sight, &game.save())), &observe_fog(&mut game), "after a load");
}

#[test]
fn a_floor_that_is_breached_is_blurred_alike_whenever_its_fog_was_first_drawn() {
    let sight = Sight::live(storeyed::house(), &Default::default());
    let mut game = skirmish::start(&sight);
    game.set_unit(with(unit(1, 0, 9.0, 8.0), |it| it.elevation = Some(storeyed::STOREY))).unwrap();
    game.fog(0);
    game.add_breach(Rect { min: vec2(12.0, 9.0), max: vec2(15.0, 13.0) }).unwrap();
    game.update(0.1);
    assert_alike(&observe_fog(&mut loaded(&sight, &game.save())), &observe_fog(&mut game), "after a load");
}

#[test]
fn a_load_uploads_all_the_fog_and_drops_answers_that_were_on_their_way() {
    let mut game = game(&[unit(1, 0, 20.0, 10.0), unit(2, 1, 60.0, 40.0)]);
    step(&mut game);
    let saved = game.save();
    go(&mut game, 1, 55.0, 40.0);
    let revision = game.fog_frame(0, 0).revision;
    let mut tickets = [0; 2];
    for ticket in &mut tickets {
        game.load(&saved).unwrap();
        *ticket = game.begin_update().ticket;
    }
    let answers: Vec<_> = game.probes().iter().map(|probe| Sighting::new(probe.id, u16::MAX)).collect();
    assert_eq!(tickets.map(|ticket| game.finish_update(ticket, &answers)), [false, true]);
    let (layout, frame) = (game.layout(), game.fog_frame(0, revision));
    assert_eq!(
        frame.changed.iter().map(|it| it.width * it.height).sum::<u32>(),
        layout.width * layout.height
    );
}

#[test]
fn a_wait_too_long_for_a_float_leaves_a_match_that_loads() {
    let mut game = game(&[unit(1, 0, 20.0, 10.0)]);
    tune(&mut game, |s| s.regrowth = 5.0);
    game.advance(f32::MAX);
    game.update(f32::MAX);
    game.load(&game.save()).unwrap();
}

#[test]
#[ignore = "writes the fixture of a new version"]
fn write_fixture() {
    std::fs::write("tests/fixtures/match-v1.bin", raid().save()).unwrap();
}
