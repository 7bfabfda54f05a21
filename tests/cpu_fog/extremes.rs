//! Settings, levels and viewers at the ends of what is allowed.

use crate::common::{grid, options, terrain};
use crate::play::{KINDS, game, scout, texels};
use crate::scenes::{self, methods};
use fogline::glam::{Vec2, Vec3Swizzles, vec2, vec3};
use fogline::level::Blocker;
use fogline::settings::Method;
use fogline::{BakeOptions, Sight};

fn lit_share(texels: &[(Vec2, bool)]) -> f32 {
    texels.iter().filter(|(_, lit)| *lit).count() as f32 / texels.len() as f32
}

#[test]
fn a_plain_of_any_size_and_place_is_lit_whole() {
    let plains =
        [(Vec2::ZERO, vec2(0.5, 0.5)), (vec2(-9e4, 7e4), vec2(600.0, 4.0)), (Vec2::ZERO, vec2(2.0, 700.0))];
    for (origin, size) in plains {
        let sight = Sight::live(terrain(origin, size, size.min_element(), |_| 3.0), &BakeOptions::default());
        for (resolution, sigma) in [(16, 8.0), (65, 0.01), (1000, 8.0)] {
            let mut game = game(&sight, |s| {
                (s.range, s.resolution, s.sigma, s.iterations) = (1000.0, resolution, sigma, 10)
            });
            let drawn = texels(&mut game, &[scout(origin + size * 0.01)]);
            assert!(
                drawn.iter().all(|&(at, lit)| lit == sight.level().ground(at).is_some()),
                "{size} at {resolution}"
            );
            assert_eq!(game.fog(0).len(), 2 * drawn.len());
        }
    }
}

#[test]
fn any_number_of_directions_is_drawn_as_units_are_seen() {
    for (directions, interpolate, percent) in [(7, true, 6), (36, false, 2), (361, true, 2), (1024, true, 2)]
    {
        let mut options = options(4.0, 20.0);
        options.directions = directions;
        let sight = Sight::new(fogline::bake::bake(&scenes::hills(), &options).unwrap());
        let mut game = game(&sight, |s| (s.offset, s.interpolate) = (0.0, interpolate));
        let drawn = texels(&mut game, &[scout(vec2(9.3, 33.1))]);
        let differing = drawn.iter().filter(|&&(at, lit)| lit != game.can_see(0, at)).count();
        assert!(
            differing < drawn.len() * percent / 100,
            "{directions} directions: {differing} of {}",
            drawn.len()
        );
    }
}

#[test]
fn viewers_on_corners_and_edges_or_with_no_sight_are_drawn_as_they_see() {
    let sight = crate::common::baked(&grid(16, 16, 1.0, |x, z| x % 4 == 2 && z % 4 == 2), 1.0, 20.0);
    let mut game = game(&sight, |s| s.offset = 0.0);
    for at in
        [vec2(0.0, 0.0), vec2(16.0, 16.0), vec2(3.0, 3.0), vec2(3.0, 2.5), vec2(1.9, 2.0), vec2(8.0, 8.0)]
    {
        let drawn = texels(&mut game, &[scout(at)]);
        let differing =
            drawn.iter().filter(|&&(at, lit)| lit != game.sight().exact(&game.viewers()[0], at)).count();
        assert!(differing < drawn.len() / 50, "{at}: {differing}");
    }
    for at in [vec2(2.5, 2.5), vec2(-1.0, 5.0), vec2(1e6, 1e6)] {
        assert_eq!(lit_share(&texels(&mut game, &[scout(at)])), 0.0, "{at}");
    }
    for (range, angle) in [(0.0, 360.0), (20.0, 0.0)] {
        let mut unit = scout(vec2(8.3, 8.3));
        (unit.range, unit.angle) = (Some(range), Some(angle));
        assert_eq!(lit_share(&texels(&mut game, &[unit])), 0.0);
    }
}

#[test]
fn blockers_of_no_size_or_of_any_size_are_drawn() {
    for sight in
        KINDS.iter().flat_map(|(_, sight)| methods(sight)).filter(|sight| sight.method() != Method::Traced)
    {
        let mut game = game(&sight, |s| s.resolution = 100);
        let eye = sight.level().bounds().min.xz() + vec2(19.5, 16.5);
        let open = lit_share(&texels(&mut game, &[scout(eye)]));
        let mut lit_with = |center: Vec2, size| {
            game.set_blocker(Blocker::new(1, center, size)).unwrap();
            lit_share(&texels(&mut game, &[scout(eye)]))
        };
        assert!((lit_with(eye + 2.0, vec3(0.0, 0.0, 0.0)) - open).abs() < 0.002);
        assert!(lit_with(eye + Vec2::X, vec3(0.0, 1e4, 1e4)) < open);
        assert_eq!(lit_with(eye, vec3(1e4, 1e4, 1e4)), 0.0);
    }
}

#[test]
fn a_flare_lights_its_disc_through_walls() {
    let (center, mut game) = (vec2(20.0, 20.0), game(&KINDS[1].1, |s| s.offset = 0.0));
    game.add_flare(0, center, 9.0, 1.0).unwrap();
    for (at, lit) in
        texels(&mut game, &[]).into_iter().filter(|(at, _)| (at.distance(center) - 9.0).abs() > 0.01)
    {
        assert_eq!(lit, at.distance(center) < 9.0 && game.sight().level().ground(at).is_some(), "{at}");
    }
}
