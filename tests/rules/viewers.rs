use crate::stage::*;
use fogline::glam::{Vec2, vec2};
use fogline::rules::Unit;

/// What a unit at (20, 20), facing +X, sees of units 2 ahead, 3 behind and near, and 4 far ahead.
fn sees(change: impl FnOnce(&mut Unit)) -> Vec<u64> {
    let viewer = with(unit(1, 0, 20.0, 24.0), change);
    step(&mut game(&[viewer, unit(2, 1, 30.0, 24.0), unit(3, 1, 18.0, 24.0), unit(4, 1, 65.0, 24.0)]))
}

#[test]
fn each_unit_has_its_own_range_cone_and_near_radius() {
    assert_eq!(sees(|_| ()), [2, 3]);
    assert_eq!(sees(|u| u.range = Some(5.0)), [3]);
    assert_eq!(sees(|u| u.range = Some(50.0)), [2, 3, 4], "beyond the baked range");
    assert_eq!(sees(|u| u.angle = Some(60.0)), [2]);
    assert_eq!(sees(|u| (u.angle, u.heading) = (Some(60.0), 180.0)), [3]);
    assert_eq!(sees(|u| (u.angle, u.near) = (Some(60.0), Some(3.0))), [2, 3]);
    assert!(sees(|u| u.gives_sight = false).is_empty());
}

#[test]
fn a_tower_sees_over_a_wall() {
    let mut game = game(&[unit(1, 0, 35.0, 10.0), unit(2, 1, 48.0, 10.0)]);
    assert!(step(&mut game).is_empty());
    game.set_unit(with(unit(1, 0, 35.0, 10.0), |u| u.eye_height = Some(12.0))).unwrap();
    assert_eq!(step(&mut game), [2]);
    assert_eq!(fog_at(&mut game, 0, 48.0, 10.0), [255, 255]);
}

#[test]
fn a_flare_shows_a_disc_through_walls_for_its_time() {
    let mut game = game(&[unit(2, 1, 43.0, 10.0), unit(3, 1, 47.0, 10.0)]);
    game.add_flare(0, vec2(38.0, 10.0), 8.0, 2.0).unwrap();
    game.update(1.9);
    assert_eq!(game.visible_units(0), [2]);
    game.update(0.2);
    assert!(game.visible_units(0).is_empty() && game.flares().is_empty());
    assert_eq!(fog_at(&mut game, 0, 34.0, 10.0), [0, 255]);
}

#[test]
fn a_flare_briefer_than_an_update_still_gets_one() {
    let mut game = game(&[unit(2, 1, 43.0, 10.0)]);
    game.add_flare(0, vec2(43.0, 10.0), 8.0, 0.001).unwrap();
    assert_eq!(step(&mut game), [2]);
    assert!(step(&mut game).is_empty());
}

#[test]
fn updates_keep_their_rate_at_any_frame_rate() {
    for frames in [24, 30, 60, 144] {
        let mut game = game(&[]);
        tune(&mut game, |s| s.update_rate = 10.0);
        assert!(game.update(0.0));
        let updates = (0..10 * frames).filter(|_| game.update(1.0 / frames as f32)).count();
        assert_eq!(updates, 100, "at {frames} frames a second");
        assert!(game.update(60.0) && !game.update(0.01), "a stall owes no burst of updates");
        assert!(!game.update(f32::NAN) && !game.update(-5.0));
    }
}

#[test]
fn bad_units_are_refused_by_name_and_change_nothing() {
    let good = unit(1, 0, 20.0, 10.0);
    let mut game = game(&[good]);
    let bad = unit(2, 0, 1.0, 1.0);
    for (units, cause) in [
        (vec![with(bad, |u| u.position = Vec2::NAN)], "unit 2: x"),
        (vec![with(bad, |u| u.heading = f32::INFINITY)], "heading"),
        (vec![with(bad, |u| u.range = Some(-1.0))], "range"),
        (vec![with(bad, |u| u.threshold = Some(2.0))], "threshold"),
        (vec![bad, bad], "two units have the id 2"),
        ((0..16_385).map(|id| unit(id, 0, 1.0, 1.0)).collect(), "over the limit"),
    ] {
        let refusal = game.set_units(&units).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
        assert_eq!(game.units(), [good]);
    }
    assert!(game.move_unit(5, Vec2::ZERO, 0.0).unwrap_err().to_string().contains("no unit with the id 5"));
}

#[test]
fn units_in_a_wall_or_outside_the_level_neither_see_nor_show() {
    let lost = [unit(2, 1, 40.5, 10.0), unit(3, 1, -3.0, 10.0), unit(4, 1, 9e5, -9e5)];
    let mut game = game(&[&lost[..], &[unit(1, 0, 35.0, 10.0), unit(5, 0, 2.0, 10.0)]].concat());
    assert!(step(&mut game).is_empty() && game.visible_units(1).is_empty());
}
