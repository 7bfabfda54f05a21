//! Edits in a game, and what each team knows of them.

use crate::common::{baked, terrain};
use crate::stage::{go, step, tune, unit};
use crate::village::{block, on, raised};
use fogline::glam::{Affine3A, Vec2, Vec3, vec2, vec3};
use fogline::level::Object;
use fogline::rules::{Game, Viewpoint};
use fogline::{Level, Settings, Sight};

fn hut(name: &str, x: f32) -> Object {
    block(name, vec3(x, 0.0, 8.0), vec3(x + 2.0, 4.0, 12.0))
}

fn level() -> Level {
    on(&terrain(Vec2::ZERO, vec2(120.0, 20.0), 1.0, |_| 0.0), vec![hut("near", 10.0), hut("far", 100.0)])
}

/// Team 0 is at the west end, and team 1 behind the hut there.
fn game_on(sight: Sight) -> Game {
    let mut game = Game::new(sight, Settings::default()).unwrap();
    tune(&mut game, |s| (s.range, s.resolution, s.update_rate, s.hysteresis) = (15.0, 120, 0.0, 0.0));
    game.set_units(&[unit(1, 0, 5.0, 10.0), unit(2, 1, 16.0, 10.0)]).unwrap();
    assert_eq!(step(&mut game), [0; 0]);
    game
}

fn game() -> Game {
    game_on(baked(&level(), 4.0, 15.0))
}

/// Where the huts are that a viewpoint knows of.
fn known(game: &Game, viewpoint: impl Into<Viewpoint>) -> Vec<f32> {
    let level = game.known_level(viewpoint).unwrap();
    let mut places: Vec<_> = level.objects().iter().map(|it| it.bounds().min.x).collect();
    places.sort_by(f32::total_cmp);
    places
}

#[test]
fn units_that_stand_still_see_each_edit_at_the_next_update() {
    let mut game = game();
    assert!(game.remove_object("near").unwrap());
    assert_eq!(step(&mut game), [2]);
    game.set_terrain(&raised(game.sight().level(), [9, 8], 4, 3.0)).unwrap();
    assert_eq!(step(&mut game), [0; 0]);
    game.set_terrain(&raised(game.sight().level(), [9, 8], 4, -3.0)).unwrap();
    assert_eq!((game.rebake(9).unwrap(), step(&mut game)), (0, vec![2]));
    game.add_object(hut("new", 9.0)).unwrap();
    assert_eq!(step(&mut game), [0; 0]);
}

#[test]
fn a_team_knows_an_object_as_it_last_saw_it() {
    let mut game = game();
    game.remove_object("far").unwrap();
    game.add_object(hut("new", 60.0)).unwrap();
    step(&mut game);
    assert_eq!([known(&game, 0), known(&game, Viewpoint::Spectator)], [[10.0, 100.0], [10.0, 60.0]]);
    go(&mut game, 1, 55.0, 10.0);
    assert_eq!((known(&game, 0), known(&game, 1)), (vec![10.0, 60.0, 100.0], vec![10.0, 100.0]));
    go(&mut game, 1, 95.0, 10.0);
    assert_eq!(known(&game, 0), [10.0, 60.0]);

    // Seeing where it has come to is enough.
    game.move_object("new", Affine3A::from_translation(Vec3::X * -20.0)).unwrap();
    step(&mut game);
    assert_eq!(known(&game, 0), [10.0, 60.0]);
    game.move_object("new", Affine3A::from_translation(Vec3::X * 50.0)).unwrap();
    step(&mut game);
    assert_eq!((known(&game, 0), known(&game, 1)), (vec![10.0, 90.0], vec![10.0, 100.0]));
    game.set_allied(0, 1, true).unwrap();
    step(&mut game);
    assert_eq!(known(&game, 1), [10.0, 90.0]);
}

#[test]
fn an_edit_behind_a_hut_stays_unknown_until_the_hut_goes() {
    let mut game = game();
    game.add_object(block("well", vec3(14.0, 0.0, 9.5), vec3(15.0, 1.0, 10.5))).unwrap();
    step(&mut game);
    assert_eq!((known(&game, 0), known(&game, 1)), (vec![10.0, 100.0], vec![10.0, 14.0, 100.0]));
    game.remove_object("near").unwrap();
    step(&mut game);
    assert_eq!(known(&game, 0), [14.0, 100.0]);
}

#[test]
fn a_corner_in_plain_view_is_enough() {
    let mut game = game();
    game.add_object(block("barn", vec3(13.0, 0.0, 6.0), vec3(19.0, 4.0, 11.0))).unwrap();
    step(&mut game);
    assert_eq!(known(&game, 0), [10.0, 13.0, 100.0]);
}

#[test]
fn a_team_knows_the_ground_as_it_last_saw_it() {
    let mut game = game();
    let depth = |game: &Game, team: u8| game.known_level(team).unwrap().ground(vec2(62.0, 10.0)).unwrap();
    for x in [58.0, 5.0] {
        go(&mut game, 1, x, 10.0);
        game.set_terrain(&raised(game.sight().level(), [60, 8], 5, -0.5)).unwrap();
        step(&mut game);
    }
    assert_eq!([depth(&game, 0), depth(&game, 1)], [-0.5, 0.0]);
    game.announce_changes();
    assert_eq!([depth(&game, 0), depth(&game, 1)], [-1.0; 2]);
}

#[test]
fn edits_carry_over_to_a_bake_of_the_same_level() {
    let mut game = game_on(Sight::live(level(), &Default::default()));
    game.remove_object("far").unwrap();
    game.set_terrain(&raised(game.sight().level(), [60, 8], 5, 2.0)).unwrap();
    game.set_sight(baked(&Level::from_bytes(&level().to_bytes()).unwrap(), 4.0, 15.0)).unwrap();
    assert_eq!((known(&game, 0), known(&game, Viewpoint::Spectator)), (vec![10.0, 100.0], vec![10.0]));
    assert_eq!((game.sight().level().ground(vec2(62.0, 10.0)), game.rebake(0).unwrap()), (Some(2.0), 2));

    game.set_sight(baked(&on(&level(), vec![hut("other", 30.0)]), 4.0, 15.0)).unwrap();
    assert_eq!(known(&game, 0), [30.0]);
}
