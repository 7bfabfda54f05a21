//! Faults that users of other fog systems reported, as they apply on the CPU.

use crate::common::{baked, boxes, grid, options, point_in, terrain};
use fogline::{
    Sight, Viewer,
    glam::{Vec2, vec2, vec3},
    math,
    sight::{GridLayout, Source, accuracy},
};

/// The answer that baked and exact sight agree on.
fn sees(sight: &Sight, from: Vec2, to: Vec2) -> bool {
    let viewer = Viewer::new(from, 50.0);
    assert_eq!(sight.can_see(&viewer, to), sight.exact(&viewer, to), "from {from} to {to}");
    sight.exact(&viewer, to)
}

/// Whether each point is drawn as lit, on texels of a quarter metre.
fn drawn(sight: &Sight, viewers: &[Viewer], offset: f32) -> impl Fn(Vec2) -> bool + use<> {
    let bounds = sight.level().bounds();
    let layout = GridLayout::new(bounds, (bounds.extent().max_element() * 4.0) as u32);
    let mut fog = sight.grid(layout);
    fog.reveal(sight, viewers, offset);
    move |point| {
        layout.texel_at(point).is_some_and(|at| fog.bytes()[(at.y * layout.width + at.x) as usize] == 255)
    }
}

fn profile(height: impl Fn(f32) -> f32) -> Sight {
    baked(&terrain(Vec2::ZERO, vec2(60.0, 16.0), 0.5, |point| height(point.x)), 1.0, 50.0)
}

#[test]
fn no_sight_passes_between_walls_that_touch_at_a_corner() {
    let sight = baked(&grid(16, 16, 1.0, |x, z| x + z == 15), 1.0, 50.0);
    for (from, to) in [(2.5, 12.5), (7.0, 9.0), (7.9, 8.0), (0.0, 16.0)] {
        assert!(!sees(&sight, Vec2::splat(from), Vec2::splat(to)));
        assert!(!sees(&sight, Vec2::splat(to), Vec2::splat(from)));
    }
}

#[test]
fn a_viewer_that_hugs_a_wall_sees_nothing_behind_it() {
    let slab = (vec3(0.0, -1.0, 0.0), vec3(20.0, 0.0, 30.0));
    // The wall stops short of the far edge, so both its sides are one region.
    let tiles = grid(100, 150, 0.2, |x, z| x == 52 && z < 140);
    let mesh = boxes(&[slab, (vec3(10.4, 0.0, 0.0), vec3(10.6, 3.0, 28.0))], false);
    let mut random = fastrand::Rng::with_seed(1);
    // With cells of 1 m and 3 m, a row of centres lies inside the wall.
    for sight in [tiles, mesh].iter().flat_map(|level| [1.0, 3.0, 4.0].map(|cell| baked(level, cell, 30.0))) {
        for _ in 0..40 {
            let viewer = Viewer::new(point_in(&mut random, vec2(10.0, 0.0), vec2(10.39, 25.0)), 30.0);
            let observer = sight.observer(&viewer);
            assert!(observer.sees(viewer.position - vec2(5.0, 0.0)));
            for far in [11.0, 20.0].repeat(50) {
                let behind = point_in(&mut random, vec2(10.61, 0.0), vec2(far, 27.0));
                assert!(!observer.sees(behind), "{} sees {behind}", viewer.position);
            }
        }
    }
}

#[test]
fn swapping_places_changes_no_exact_answer_and_baked_disagreement_is_reported() {
    let hills =
        terrain(Vec2::ZERO, Vec2::splat(40.0), 1.0, |at| 2.0 * (at.x * 0.4).sin() * (at.y * 0.3).cos());
    let mesh = fogline::Level::from_mesh(hills.to_mesh(), Default::default()).unwrap();
    let mut options = options(2.0, 30.0);
    options.target_height = options.eye_height;
    let mut random = fastrand::Rng::with_seed(2);
    for level in [hills, mesh, grid(40, 40, 1.0, |x, z| (x * 7 + z * 13) % 37 == 0)] {
        let sight = Sight::new(fogline::bake::bake(&level, &options).unwrap());
        for _ in 0..2000 {
            let [a, b] =
                [(); 2].map(|()| (point_in(&mut random, Vec2::ZERO, Vec2::splat(80.0))).round() / 2.0);
            assert_eq!(
                sight.exact(&Viewer::new(a, 30.0), b),
                sight.exact(&Viewer::new(b, 30.0), a),
                "{a} and {b}"
            );
        }
        let report = accuracy::measure(&sight, 4000, 1);
        assert!(report.wrong_share <= 0.001 && report.asymmetric_share <= 0.002, "{report:?}");
        // One distance a direction errs enough to be measured.
        let mut flat = options.clone();
        flat.sampler = fogline::settings::Sampler::Flat;
        let report = accuracy::measure(&Sight::new(fogline::bake::bake(&level, &flat).unwrap()), 4000, 1);
        assert!(
            (report.asymmetric_share > 0.0 || level.walls().is_some())
                && report.asymmetric_share <= 3.0 * report.wrong_share,
            "{report:?}"
        );
    }
}

#[test]
fn from_a_doorway_wall_faces_and_the_floor_under_seen_units_are_lit() {
    let sight = baked(&grid(21, 21, 1.0, |x, z| (x == 10 && z != 10) || x == 0 || x == 20), 1.0, 50.0);
    let viewer = Viewer::new(vec2(10.5, 10.5), 30.0);
    let lit = drawn(&sight, &[viewer], 0.5);
    assert!([vec2(10.5, 9.9), vec2(10.5, 11.1), vec2(0.9, 10.5), vec2(20.1, 6.0)].into_iter().all(&lit));
    let units = (0..84 * 84).map(|at| vec2((at % 84) as f32 + 0.5, (at / 84) as f32 + 0.5) / 4.0);
    let seen: Vec<Vec2> = units.filter(|&unit| sight.can_see(&viewer, unit)).collect();
    assert!(seen.len() > 2000 && seen.into_iter().all(&lit));
}

#[test]
fn a_wall_face_does_not_flicker_as_a_viewer_walks_along_it() {
    let sight = baked(&grid(30, 8, 1.0, |_, z| z == 5), 1.0, 50.0);
    for step in 0..40 {
        let lit = drawn(&sight, &[Viewer::new(vec2(13.0 + step as f32 * 0.1, 3.3), 20.0)], 0.5);
        assert!((0..12).all(|along| lit(vec2(13.5 + along as f32 * 0.25, 5.1))), "at step {step}");
        assert!(!lit(vec2(15.0, 6.1)));
    }
}

#[test]
fn a_valley_is_hidden_and_the_higher_ridge_behind_it_is_seen() {
    let peak = |x: f32, at: f32, height: f32| (height - (x - at).abs()).max(0.0);
    let sight = profile(|x| peak(x, 15.0, 3.0) + peak(x, 50.0, 15.0));
    let answers = [12.0, 25.0, 32.0, 47.0, 53.0].map(|x| sees(&sight, vec2(5.0, 8.0), vec2(x, 8.0)));
    assert_eq!(answers, [true, false, false, true, false]);
}

#[test]
fn the_foot_of_a_cliff_is_hidden_from_ten_metres_back() {
    let sight = profile(|x| if x <= 20.0 { 20.0 } else { 0.0 });
    assert_eq!([19.0, 22.0, 50.0].map(|x| sees(&sight, vec2(10.0, 8.0), vec2(x, 8.0))), [true, false, false]);
    assert!(sees(&sight, vec2(19.9, 8.0), vec2(40.0, 8.0)));
}

#[test]
fn a_steep_bank_below_eye_level_hides_what_is_behind_it() {
    let sight = profile(|x| if (20.0..=21.0).contains(&x) { 1.6 } else { 0.0 });
    assert_eq!([18.0, 23.0, 40.0].map(|x| sees(&sight, vec2(5.0, 8.0), vec2(x, 8.0))), [true, false, false]);
}

#[test]
fn a_viewer_in_a_wall_or_outside_the_level_sees_nothing() {
    let sight = baked(&grid(12, 12, 1.0, |x, _| x == 5), 1.0, 50.0);
    for from in [vec2(5.5, 5.5), vec2(-0.1, 3.0), vec2(3.0, 1e30), Vec2::NAN, Vec2::INFINITY] {
        assert!(!sees(&sight, from, vec2(2.0, 2.0)) && !sees(&sight, from, vec2(8.0, 8.0)));
        assert!(!sees(&sight, vec2(2.0, 2.0), from));
        assert!(!drawn(&sight, &[Viewer::new(from, 50.0)], 1.0)(vec2(6.1, 5.5)));
    }
}

#[test]
fn discs_are_round_and_centred_on_a_long_level_away_from_the_origin() {
    let sight = baked(&terrain(vec2(-700.0, 1234.0), vec2(300.0, 100.0), 5.0, |_| 42.0), 5.0, 50.0);
    let center = vec2(-480.3, 1281.6);
    let lit = drawn(&sight, &[Viewer::new(center, 20.0)], 0.0);
    for direction in (0..72).map(|index| math::nth_direction(index, 72)) {
        assert!(lit(center + direction * 19.8) && !lit(center + direction * 20.2));
    }
}

#[test]
fn a_viewer_in_each_corner_clears_that_corner_and_no_other() {
    let sight = baked(&grid(33, 21, 1.0, |_, _| false), 2.0, 50.0);
    let corners = [vec2(0.0, 0.0), vec2(33.0, 0.0), vec2(0.0, 21.0), vec2(33.0, 21.0)];
    for corner in corners {
        let lit = drawn(&sight, &[Viewer::new(corner, 8.0)], 0.5);
        assert_eq!(corners.map(lit), corners.map(|other| other == corner));
    }
}

#[test]
fn cones_have_no_seam() {
    let sight = baked(&grid(30, 30, 1.0, |_, _| false), 1.0, 50.0);
    let mut viewer = Viewer::new(Vec2::splat(15.0), 12.0);
    for (heading, angle) in [(0.0, 60.0), (350.0, 90.0), (-725.0, 200.0), (90.0, 0.0), (10.0, 360.0)] {
        (viewer.heading, viewer.angle, viewer.near) = (heading, angle, 0.0);
        assert!(sight.can_see(&viewer, viewer.position));
        for degrees in (0..360).map(|degrees| degrees as f32 + 0.5) {
            let off = ((degrees - heading + 180.0).rem_euclid(360.0) - 180.0).abs();
            let at = |distance: f32| Vec2::splat(15.0) + math::direction(degrees) * distance;
            viewer.near = 3.0;
            assert_eq!(
                sight.can_see(&viewer, at(10.0)),
                off <= angle / 2.0,
                "{degrees}° in {angle}° at {heading}°"
            );
            assert!(sight.can_see(&viewer, at(2.9)));
        }
    }
}

#[test]
fn a_range_beyond_the_bake_is_served_live() {
    let sight = baked(&grid(90, 5, 1.0, |x, _| x == 70), 1.0, 20.0);
    let observer = sight.observer(&Viewer::new(vec2(2.0, 2.0), 80.0));
    assert_eq!(observer.source(), Source::Live);
    assert!(observer.sees(vec2(69.0, 2.0)) && !observer.sees(vec2(72.0, 2.0)));
}

#[test]
fn a_team_grid_holds_exactly_what_its_viewers_can_see() {
    let hills =
        terrain(Vec2::ZERO, vec2(41.0, 30.0), 1.0, |at| 2.0 * (at.x * 0.4).sin() * (at.y * 0.3).cos());
    let tiles = grid(41, 30, 1.0, |x, z| (x * 7 + z * 13) % 37 == 0);
    let mesh = fogline::Level::from_mesh(tiles.to_mesh(), Default::default()).unwrap();
    let mut random = fastrand::Rng::with_seed(4);
    for sight in [hills, tiles, mesh].map(|level| baked(&level, 1.0, 20.0)) {
        let mut viewers = [8.0, 12.0, 20.0, 25.0]
            .map(|range| Viewer::new(point_in(&mut random, Vec2::ZERO, vec2(41.0, 30.0)), range));
        (viewers[0].position, viewers[2].angle, viewers[3].angle) = (vec2(10.5, 3.5), 90.0, 30.0);
        // At the finest, whole blocks are settled at once.
        for width in [13, 101, 331] {
            let mut fog = sight.grid(GridLayout::new(sight.level().bounds(), width));
            for viewers in [&viewers[..], &viewers[..2]] {
                fog.reveal(&sight, viewers, 0.0);
                let observers: Vec<_> = viewers.iter().map(|viewer| sight.observer(viewer)).collect();
                for (index, &byte) in (0..).zip(fog.bytes()) {
                    let point = fog.layout().center(index % width, index / width);
                    assert_eq!(
                        byte == 255,
                        observers.iter().any(|observer| observer.sees(point)),
                        "at {point}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_viewer_that_hugs_a_post_on_terrain_gets_its_whole_shadow_and_no_more() {
    let ground =
        terrain(Vec2::ZERO, Vec2::splat(30.0), 1.0, |at| at.x * 0.05).heightfield().cloned().unwrap();
    let post = grid(30, 30, 1.0, |x, z| (x, z) == (14, 14)).walls().cloned().unwrap();
    let sight = baked(&fogline::Level::from_terrain(ground, post).unwrap(), 1.0, 50.0);
    for from in [vec2(15.0, 15.0), vec2(15.1, 14.8)] {
        let targets = (0..90).map(|index| from + math::nth_direction(index, 90) * 12.0);
        assert!((20..45).contains(&targets.filter(|&to| !sees(&sight, from, to)).count()));
    }
}
