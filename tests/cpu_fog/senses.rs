//! Drawn sight under brush, forest, high ground and darkness.

use crate::play::{KINDS, game, texels, wrong_per_cent};
use crate::scenes::standing;
use crate::zones::{scattered_lights, scattered_zones};
use fogline::glam::{Vec2, vec3};
use fogline::level::Blocker;
use fogline::rules::Unit;

#[test]
fn each_rule_shades_the_ground_as_it_hides_units() {
    for (name, sight) in KINDS.iter() {
        let (level, mut random) = (sight.level(), fastrand::Rng::with_seed(2));
        let plain = wrong_per_cent(&mut game(sight, |s| s.offset = 0.0));
        for rule in ["zones", "high ground", "darkness"] {
            let mut game = game(sight, |s| {
                (s.offset, s.darkness, s.high_ground) =
                    (0.0, rule == "darkness", f32::from(rule == "high ground"));
            });
            game.set_zones(&scattered_zones(&mut random, level, 12 * u64::from(rule == "zones"))).unwrap();
            game.set_lights(&scattered_lights(&mut random, level, 8)).unwrap();
            let wrong = wrong_per_cent(&mut game);
            println!("{name}, {rule}: {wrong:.2}% wrong, and {plain:.2}% without");
            assert!(wrong <= plain + 0.5);
        }
    }
}

#[test]
fn sight_that_is_kept_while_zones_and_lights_move_is_what_a_new_game_draws() {
    for (name, sight) in KINDS.iter().step_by(2) {
        let (level, mut random) = (sight.level(), fastrand::Rng::with_seed(3));
        let (mut zones, mut lights) =
            (scattered_zones(&mut random, level, 12), scattered_lights(&mut random, level, 6));
        let mut units: Vec<_> = (0..5).map(|id| Unit::new(id, 0, standing(&mut random, level))).collect();
        units[0].darkvision = 6.0;
        let (mut kept, mut boxes, mut before, mut changes) = (game(sight, |_| {}), Vec::new(), Vec::new(), 0);
        for step in 0..24 {
            let mut settings = kept.settings().clone();
            (settings.darkness, settings.high_ground) =
                (step / 6 % 2 == 1, if step > 15 { 1.0 } else { 0.0 });
            match step % 3 {
                0 => zones[step / 3].points.iter_mut().for_each(|point| *point += Vec2::splat(3.0)),
                1 => lights[step % 6].position = standing(&mut random, level),
                _ => boxes = vec![Blocker::new(1, lights[step % 6].position + 1.5, vec3(1.0, 3.0, 1.0))],
            }
            let mut fresh = game(sight, |_| {});
            let [now, expected] = [&mut kept, &mut fresh].map(|game| {
                game.set_settings(settings.clone()).unwrap();
                (game.set_zones(&zones).and(game.set_lights(&lights)).and(game.set_blockers(&boxes)))
                    .unwrap();
                texels(game, &units)
            });
            assert!(now == expected, "{name}, step {step}");
            changes += u32::from(std::mem::replace(&mut before, now) != before);
        }
        assert!(changes >= 10);
    }
}
