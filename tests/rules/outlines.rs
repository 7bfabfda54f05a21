//! A unit's sight as polygons.

use crate::common::point_in;
use crate::line_maps::{SIZE, flat, hilly, ruins};
use crate::stage::{tune, unit, with};
use crate::zones::{scattered_lights, scattered_zones};
use fogline::glam::Vec2;
use fogline::rules::Game;
use fogline::{Settings, Sight};

fn edges(rings: &[Vec<Vec2>]) -> impl Iterator<Item = (Vec2, Vec2)> {
    rings.iter().flat_map(|ring| ring.iter().copied().zip(ring.iter().copied().cycle().skip(1)))
}

/// How many times the rings wind round `point`.
fn winding(rings: &[Vec<Vec2>], point: Vec2) -> i32 {
    let crossed = edges(rings).filter(|(a, b)| (a.y > point.y) != (b.y > point.y));
    let beyond = crossed.filter(|(a, b)| a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y) > point.x);
    beyond.map(|(a, b)| if b.y > a.y { 1 } else { -1 }).sum()
}

#[test]
fn in_the_open_it_is_the_cone_and_the_near_circle() {
    let mut game =
        Game::new(Sight::live(flat(Vec::new()), &Default::default()), Settings::default()).unwrap();
    for (angle, near) in [(360.0, 0.0), (90.0, 0.0), (70.0, 3.0), (300.0, 0.0), (0.0, 0.0)] {
        let guard = with(unit(1, 0, 20.0, 15.0), |it| {
            (it.heading, it.range, it.angle, it.near) = (-200.0, Some(10.0), Some(angle), Some(near));
        });
        game.set_unit(guard).unwrap();
        let rings = game.outline(1, None).unwrap();
        let area: f32 =
            edges(&rings).map(|(a, b)| (a - guard.position).perp_dot(b - guard.position) / 2.0).sum();
        let expected = (100.0 * angle + near * near * (360.0 - angle)).to_radians() / 2.0;
        assert!((area - expected).abs() <= 0.004 * expected + 0.02, "{area} for {expected}");
        assert!(rings.len() == 1 || angle == 0.0);
    }
    assert!(game.outline(2, None).is_err() && game.outline(1, Some(-1.0)).is_err());
}

#[test]
fn it_holds_the_units_of_that_height_that_are_seen() {
    let mut random = fastrand::Rng::with_seed(6);
    for (level, darkness) in [(flat(ruins()), false), (hilly(ruins()), false), (hilly(ruins()), true)] {
        let mut game =
            Game::new(Sight::live(level.clone(), &Default::default()), Settings::default()).unwrap();
        tune(&mut game, |s| (s.range, s.angle, s.near, s.darkness) = (16.0, 140.0, 2.0, darkness));
        game.set_zones(&scattered_zones(&mut random, &level, 4)).unwrap();
        game.set_lights(&scattered_lights(&mut random, &level, 8)).unwrap();
        let (mut seen, mut wrong) = ([0; 2], 0);
        for _ in 0..12 {
            let at = point_in(&mut random, Vec2::ZERO, SIZE);
            game.set_unit(with(unit(1, 0, at.x, at.y), |it| it.heading = 360.0 * random.f32())).unwrap();
            for (stance, height) in [1.6, 0.4].into_iter().enumerate() {
                let rings = game.outline(1, Some(height)).unwrap();
                for _ in 0..1500 {
                    let to = point_in(&mut random, at - 16.0, at + 16.0);
                    game.set_unit(with(unit(2, 1, to.x, to.y), |it| it.target_height = Some(height)))
                        .unwrap();
                    let is_seen = game.seen_by(2).unwrap() == [1];
                    (seen[stance], wrong) = (
                        seen[stance] + i32::from(is_seen),
                        wrong + i32::from(winding(&rings, to) != i32::from(is_seen)),
                    );
                }
            }
        }
        println!("{wrong} wrong, of {seen:?} seen");
        assert!(seen[1] > 400 && wrong * 100 <= seen[0] + seen[1]);
    }
}
