use crate::stage::*;
use fogline::glam::vec2;

#[test]
fn ground_is_unexplored_then_in_sight_then_explored() {
    let mut game = game(&[unit(1, 0, 70.0, 10.0)]);
    step(&mut game);
    assert_eq!(fog_at(&mut game, 0, 20.0, 10.0), [0, 0]);
    go(&mut game, 1, 20.0, 10.0);
    assert_eq!(fog_at(&mut game, 0, 20.0, 10.0), [255, 255]);
    go(&mut game, 1, 70.0, 10.0);
    assert_eq!(fog_at(&mut game, 0, 20.0, 10.0), [0, 255]);
    assert_eq!(fog_at(&mut game, 1, 20.0, 10.0), [0, 0]);
}

#[test]
fn spawning_and_teleporting_leave_the_origin_and_the_path_unexplored() {
    let mut game = game(&[]);
    tune(&mut game, |s| s.range = 5.0);
    step(&mut game);
    game.set_unit(unit(1, 0, 0.0, 0.0)).unwrap();
    go(&mut game, 1, 10.0, 24.0);
    go(&mut game, 1, 70.0, 24.0);
    assert!(game.is_explored(0, vec2(10.0, 24.0)) && game.is_explored(0, vec2(70.0, 24.0)));
    assert!(!game.is_explored(0, vec2(0.2, 0.2)));
    assert!((17..63).all(|x| !game.is_explored(0, vec2(x as f32, 24.0))));
}

#[test]
fn regrowth_takes_its_time_at_any_update_rate() {
    for dt in [0.004, 0.1, 1.0] {
        let mut game = game(&[unit(1, 0, 20.0, 10.0), unit(2, 0, 70.0, 10.0)]);
        tune(&mut game, |s| s.regrowth = 4.0);
        step(&mut game);
        game.remove_unit(1);
        let mut after = |seconds: f32| {
            (0..(seconds / dt).round() as u32).for_each(|_| assert!(game.update(dt)));
            [20.0, 70.0].map(|x| game.explored(0).unwrap()[texel(&game, x, 10.0)])
        };
        let [half, watched] = after(2.0);
        assert!(half.abs_diff(128) <= 3 && watched == 255, "{half} and {watched} at {dt} s");
        assert_eq!(after(3.0), [0, 255]);
    }
}

#[test]
fn reveal_all_shows_everything_and_explores_nothing() {
    let mut game = game(&[unit(1, 0, 20.0, 10.0), unit(2, 1, 70.0, 10.0)]);
    tune(&mut game, |s| s.reveal_all = true);
    assert_eq!(step(&mut game), [2]);
    assert_eq!(fog_at(&mut game, 0, 70.0, 10.0), [255, 255]);
    tune(&mut game, |s| s.reveal_all = false);
    assert!(step(&mut game).is_empty());
    assert_eq!(fog_at(&mut game, 0, 70.0, 10.0), [0, 0]);
}

#[test]
fn reset_forgets_all_but_what_is_in_sight() {
    let mut game = game(&[unit(1, 0, 20.0, 10.0)]);
    step(&mut game);
    go(&mut game, 1, 70.0, 10.0);
    assert_eq!(fog_at(&mut game, 0, 20.0, 10.0), [0, 255]);
    game.reset_explored();
    assert_eq!(fog_at(&mut game, 0, 20.0, 10.0), [0, 0]);
    step(&mut game);
    assert!(game.is_explored(0, vec2(70.0, 10.0)) && !game.is_explored(0, vec2(20.0, 10.0)));
}

#[test]
fn without_memory_all_ground_counts_as_explored() {
    let mut game = game(&[unit(1, 0, 20.0, 10.0)]);
    tune(&mut game, |s| s.memory = false);
    step(&mut game);
    assert_eq!(fog_at(&mut game, 0, 70.0, 10.0), [0, 255]);
    assert!(game.explored(0).is_none());
}

#[test]
fn explored_ground_survives_a_change_of_resolution_and_of_map() {
    let mut game = game(&[unit(1, 0, 20.0, 10.0)]);
    step(&mut game);
    game.remove_unit(1);
    for resolution in [333, 97, 160] {
        tune(&mut game, |s| s.resolution = resolution);
        game.set_sight(fogline::Sight::live(level(), &Default::default())).unwrap();
        step(&mut game);
        assert_eq!(game.layout().width, resolution);
        assert!(game.is_explored(0, vec2(20.0, 28.0)) && !game.is_explored(0, vec2(20.0, 32.0)));
        assert!(game.is_explored(0, vec2(38.0, 10.0)) && !game.is_explored(0, vec2(43.0, 10.0)));
    }
}
