//! What each sampler stores, on ground whose answers can be worked out by hand.

use crate::common::{grid, options, terrain};
use fogline::{
    BakeOptions, Level,
    bake::{Baker, bake},
    glam::{Vec2, vec2},
    settings::Sampler,
};

/// The boundaries towards +X from the cell centred on (1, 1).
fn boundaries(level: &Level, edit: impl Fn(&mut BakeOptions)) -> Vec<f32> {
    let mut options = options(2.0, 50.0);
    (options.directions, options.sampler) = (4, Sampler::Fan);
    edit(&mut options);
    bake(level, &options).unwrap().cell(0, 0).unwrap().spans(0).boundaries().to_vec()
}

#[track_caller]
fn assert_near(found: Vec<f32>, expected: &[f32]) {
    let close =
        found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= 0.5);
    assert!(close, "{found:?} is not {expected:?}");
}

/// Rises at 1 in 5 from the cell to a crest 20 m away, then falls.
fn hill() -> Level {
    terrain(Vec2::ZERO, vec2(60.0, 4.0), 1.0, |at| 4.0 - (at.x - 21.0).abs() / 5.0)
}

#[test]
fn a_level_ray_goes_blind_on_a_slope_where_the_fan_finds_the_crest() {
    assert_near(boundaries(&hill(), |options| options.sampler = Sampler::Flat), &[9.0]);
    assert_near(boundaries(&hill(), |_| ()), &[20.0]);
    assert_near(boundaries(&hill(), |options| options.fan_bisections = 0), &[9.0]);
    // A target stands 1 m up, so it shows for 1 / (0.11 + 0.2) m beyond the crest.
    assert_near(boundaries(&hill(), |options| options.sampler = Sampler::Sweep), &[23.2]);
}

#[test]
fn the_fan_has_a_level_ray_at_any_sample_count() {
    let low_wall = grid(60, 4, 1.0, |x, _| x == 41);
    for samples in [1, 2, 8, 9] {
        assert_near(boundaries(&low_wall, |options| options.fan_samples = samples), &[40.0]);
        assert_near(
            boundaries(&grid(60, 4, 1.0, |_, _| false), |options| options.fan_samples = samples),
            &[],
        );
    }
}

#[test]
fn the_fan_stops_at_a_steep_surface_by_its_thresholds() {
    // A 3 m bank at 10 m, at 85.2°, and a high slope that shows over it.
    let ground = |x: f32| if (11.0..12.0).contains(&x) { 3.0 } else { (x - 21.0).clamp(0.0, 20.0) };
    let level = terrain(Vec2::ZERO, vec2(60.0, 4.0), 0.25, |at| ground(at.x));
    assert_near(boundaries(&level, |_| ()), &[10.0]);
    assert_near(boundaries(&level, |options| options.fan_steepness = 88.0), &[40.0]);
    assert_near(boundaries(&level, |options| options.fan_pitch = 10.0), &[40.0]);
    assert_near(boundaries(&level, |options| (options.fan_pitch, options.fan_angle) = (10.0, 4.0)), &[10.0]);
}

#[test]
fn cells_far_finer_than_the_range_are_swept_one_by_one() {
    let level = terrain(Vec2::ZERO, vec2(60.0, 0.1), 0.1, |at| 4.0 - (at.x - 20.0).abs() / 5.0);
    let mut options = options(0.02, 50.0);
    options.directions = 4;
    let baker = Baker::new(&level, &options).unwrap();
    let map = baker.empty_map();
    map.insert_tile(0, baker.tile(0)).unwrap();
    assert_near(map.cell(0, 0).unwrap().spans(0).boundaries().to_vec(), &[23.2]);
}

#[test]
fn nonsense_options_are_refused_by_name() {
    for (cell_size, range, name) in [
        (0.0, 50.0, "cellSize"),
        (f32::INFINITY, 50.0, "cellSize"),
        (0.001, 50.0, "cellSize"),
        (1.0, f32::NAN, "range"),
    ] {
        assert!(Baker::new(&hill(), &options(cell_size, range)).unwrap_err().to_string().starts_with(name));
    }
}
