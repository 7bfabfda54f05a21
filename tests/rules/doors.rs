//! A level's doors in a game, and what each team knows of them.

use crate::common::baked;
use crate::line_maps::{flat, line, with};
use crate::stage::{go, step, tune, unit};
use fogline::Settings;
use fogline::level::LineKind::{Door, Wall};
use fogline::rules::{Game, Viewpoint};

/// A wall at x 20 has a door from z 14 to 16, with team 0 to its west and team 1 to its east. Another wall ends at its
/// western jamb.
fn game() -> Game {
    let lines = vec![
        line(Wall, [[20.0, 0.0], [20.0, 14.0], [0.0, 14.0]]),
        with(line(Door, [[20.0, 14.0], [20.0, 16.0]]), |door| door.id = "gate".into()),
        line(Wall, [[20.0, 16.0], [20.0, 30.0]]),
    ];
    let mut game = Game::new(baked(&flat(lines), 4.0, 15.0), Settings::default()).unwrap();
    tune(&mut game, |s| (s.range, s.resolution, s.update_rate, s.hysteresis) = (15.0, 120, 0.0, 0.0));
    game.set_units(&[unit(1, 0, 15.0, 15.0), unit(2, 1, 25.0, 15.0)]).unwrap();
    assert_eq!(step(&mut game), [0; 0]);
    game
}

fn believes_open(game: &Game, viewpoint: impl Into<Viewpoint>) -> bool {
    game.known_level(viewpoint).unwrap().doors()[0].open
}

#[test]
fn a_door_shows_and_hides_at_the_next_update() {
    let mut game = game();
    for (open, seen) in [(true, vec![2]), (false, vec![])] {
        game.set_door("gate", open).unwrap();
        assert_eq!((step(&mut game), believes_open(&game, 0)), (seen, open));
    }
}

#[test]
fn a_team_knows_a_door_as_it_last_saw_it() {
    let mut game = game();
    go(&mut game, 1, 19.5, 13.5);
    game.set_door("gate", true).unwrap();
    step(&mut game);
    assert_eq!([0, 1].map(|team| believes_open(&game, team)), [false, true]);

    // It is right again by chance, and then wrong again.
    for open in [false, true] {
        game.set_door("gate", open).unwrap();
        step(&mut game);
        assert_eq!([0, 1].map(|team| believes_open(&game, team)), [false, open]);
    }
    let lines = [game.sight().level().lines(), vec![line(Wall, [[1.0, 1.0], [2.0, 2.0]])]].concat();
    game.set_lines(lines).unwrap();
    assert_eq!((game.known_level(0).unwrap().lines().len(), believes_open(&game, 0)), (4, false));
    go(&mut game, 1, 12.0, 20.0);
    assert!(believes_open(&game, 0));
}
