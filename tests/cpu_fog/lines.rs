//! Drawn sight among lines.

use crate::common::{baked, grid, point_in};
use crate::line_maps::{CELL, SIZE, cell, flat, hilly, is_in_cell, ruins};
use crate::play::{RANGE, game, scout, texels, wrong_per_cent};
use fogline::glam::{Vec2, vec2};
use fogline::level::Rect;
use fogline::rules::Unit;

#[test]
fn the_shadows_of_lines_are_right() {
    // With the default offset on level ground, since that lights nothing behind a line.
    for (name, level, offset, most) in
        [("flat", flat(ruins()), 1.0, 0.15), ("hills", hilly(ruins()), 0.0, 1.0)]
    {
        let mut game = game(&baked(&level, 1.0, RANGE), |settings| settings.offset = offset);
        for breach in [None, Some(Rect { min: vec2(8.0, 7.0), max: vec2(30.0, 14.0) })] {
            game.set_breaches(breach.as_slice()).unwrap();
            let wrong = wrong_per_cent(&mut game);
            println!("{name}, breached {}: {wrong:.2}%", breach.is_some());
            assert!(wrong <= most);
        }
    }
}

#[test]
fn no_texel_is_lit_through_a_shut_room() {
    for level in [flat(cell()), hilly(cell())] {
        let (mut game, mut random) = (game(&baked(&level, 1.0, RANGE), |_| {}), fastrand::Rng::with_seed(4));
        for _ in 0..60 {
            let at = point_in(&mut random, CELL - 5.0, CELL + 5.0);
            let lit: Vec<_> = texels(&mut game, &[scout(at)]).into_iter().filter(|texel| texel.1).collect();
            assert!(
                lit.len() > 100 && lit.iter().all(|texel| is_in_cell(texel.0) == is_in_cell(at)),
                "from {at}"
            );
        }
    }
}

#[test]
fn sight_that_is_kept_through_doors_and_new_lines_is_what_a_new_game_draws() {
    for level in [flat(Vec::new()), hilly(Vec::new()), grid(40, 30, 1.0, |x, z| x == 9 && z < 9)] {
        let (mut kept, mut random) = (game(&baked(&level, 2.0, RANGE), |_| {}), fastrand::Rng::with_seed(3));
        let units: Vec<_> =
            (0..3).map(|id| Unit::new(id, 0, point_in(&mut random, Vec2::ZERO, SIZE))).collect();
        let (mut before, mut changes) = (texels(&mut kept, &units), 0);
        for step in 0..10 {
            match step {
                0 => kept.set_lines(ruins()).unwrap(),
                7 => kept.set_lines([ruins(), cell()].concat()).unwrap(),
                8 => kept.set_lines(cell()).unwrap(),
                9 => kept.set_lines(Vec::new()).unwrap(),
                _ => kept.set_door(&(step - 1).to_string(), true).unwrap(),
            }
            let now = texels(&mut kept, &units);
            assert!(now == texels(&mut game(kept.sight(), |_| {}), &units), "in step {step}");
            changes += u32::from(std::mem::replace(&mut before, now) != before);
        }
        assert!(changes >= 7);
    }
}
