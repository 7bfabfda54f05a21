//! Where a map cannot be sure: who goes live, what the bake warns of, and what is measured.

use crate::common::{baked, boxes, options, terrain};
use fogline::bake::Baker;
use fogline::glam::{Vec2, vec2, vec3};
use fogline::settings::Sampler;
use fogline::sight::{Source, accuracy};
use fogline::{BakeOptions, Level, Sight, Viewer};

fn plain(side: f32) -> Level {
    terrain(Vec2::ZERO, Vec2::splat(side), side / 64.0, |_| 0.0)
}

#[test]
fn short_sight_goes_live_on_a_map_of_long_steps() {
    let source = |baked_range: f32, range: f32| {
        let mut options = options(1.0, baked_range);
        options.directions = 4;
        let baker = Baker::new(&plain(64.0), &options).unwrap();
        Sight::new(baker.empty_map()).observer(&Viewer::new(vec2(8.2, 8.3), range)).source()
    };
    assert_eq!([source(50.0, 10.0), source(1000.0, 10.0)], [Source::Waiting, Source::Live]);
    assert_eq!(source(1000.0, 100.0), Source::Waiting);
}

#[test]
fn viewers_go_live_where_the_ground_is_too_rough_for_the_cells() {
    let bump = |at: Vec2| fastrand::Rng::with_seed((at.x * 64.0 + at.y) as u64).f32();
    let source = |height: f32| {
        let level = terrain(Vec2::ZERO, Vec2::splat(32.0), 1.0, |at| height * bump(at));
        baked(&level, 2.0, 20.0).observer(&Viewer::new(vec2(16.2, 16.3), 20.0)).source()
    };
    assert_eq!([source(0.1), source(1.7)], [Source::Baked, Source::Live]);
}

#[test]
fn a_bake_names_the_option_that_keeps_it_from_serving_the_range() {
    let warnings =
        |level: &Level, options: &BakeOptions| Baker::new(level, options).unwrap().warnings().join(" ");
    let mut options = BakeOptions::default();
    options.directions = 4;
    assert_eq!(warnings(&plain(500.0), &options), "");
    assert_eq!(warnings(&plain(2500.0), &options), "", "the default cells are finer there");
    assert!(warnings(&plain(8000.0), &options).contains("(--cell-size) to less than 8.33 m"));
    options.range = 1000.0;
    assert!(warnings(&plain(500.0), &options).contains("lower the range (--range)"));
}

#[test]
fn measuring_finds_a_small_building_on_a_large_plane() {
    let plane = (vec3(-500.0, -1.0, -500.0), vec3(500.0, 0.0, 500.0));
    let level = boxes(&[plane, (vec3(0.0, 0.0, 0.0), vec3(6.0, 2.0, 6.0))], false);
    // A level ray stops at the wall, and so hides all who stand on the roof.
    let mut options = options(8.0, 20.0);
    (options.sampler, options.directions) = (Sampler::Flat, 16);
    let report = accuracy::measure(&Sight::new(fogline::bake::bake(&level, &options).unwrap()), 4000, 1);
    assert!(report.errors.iter().all(|miss| miss.from.length() < 40.0));
    assert!(report.wrong_share > 0.0 && report.visible_hidden_share >= report.wrongly_hidden, "{report:?}");
}
