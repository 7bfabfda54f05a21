//! The GPU against its CPU twin, on every kind of level and by every method.

use crate::common::baked;
use crate::rig::Rig;
use crate::scenes::{self, differing, methods, standing};
use fogline::glam::{FloatExt, Vec2};
use fogline::settings::{Method, Sampler};
use fogline::{Level, Sight, Viewer};

/// Holds drawn sight and the readback to `Sight::can_see`, which is all but exact, and the offset to the CPU's grid.
async fn agrees(rig: &mut Rig, sight: &Sight, most: f32) {
    let mut random = fastrand::Rng::with_seed(1);
    let mut viewers: Vec<_> =
        (0..4).map(|_| Viewer::new(standing(&mut random, sight.level()), 20.0)).collect();
    (viewers[1].angle, viewers[1].heading, viewers[1].near) = (100.0, 200.0, 3.0);
    viewers[2].eye_height = Some(5.0);
    (rig.settings.offset, rig.settings.resolution) = (0.0, 160);
    rig.show(sight, &viewers);
    // The last row's centres may lie outside the level, where the GPU draws what is at its edge.
    let points: Vec<_> =
        rig.centers().into_iter().take_while(|&at| sight.level().bounds().contains(at)).collect();
    let observers: Vec<_> = viewers.iter().map(|viewer| sight.observer(viewer)).collect();
    let expected: Vec<_> =
        points.iter().map(|&point| observers.iter().any(|observer| observer.sees(point))).collect();
    let share = expected.iter().filter(|&&seen| seen).count() as f32 / points.len() as f32;
    assert!((0.1..0.95).contains(&share), "the scene shows {share}");

    let method = sight.method();
    let drawn = differing(&rig.lit(&points).await, &expected);
    assert!(drawn <= most, "drawn sight by {method:?} differs on {drawn}");
    let answers: Vec<_> = rig.ask(sight, &viewers, &points).await.iter().map(|&teams| teams == 1).collect();
    assert!(
        differing(&answers, &expected) <= 0.001,
        "readback by {method:?} differs on {}",
        differing(&answers, &expected)
    );

    rig.settings.offset = 0.5;
    rig.show(sight, &viewers);
    let mut grid = sight.grid(rig.layout());
    grid.reveal(sight, &viewers, 0.5);
    let expected: Vec<_> = grid.bytes()[..points.len()].iter().map(|&byte| byte > 0).collect();
    let drawn = differing(&rig.lit(&points).await, &expected);
    assert!(drawn <= 0.01, "with an offset, drawn sight by {method:?} differs on {drawn}");
}

async fn agrees_by_every_method(rig: &mut Rig, level: Level, cell_size: f32) {
    let mut sight = baked(&level, cell_size, 20.0);
    for sight in methods(&sight) {
        agrees(rig, &sight, if sight.method() == Method::Traced { 0.001 } else { 0.007 }).await;
    }
    sight.set_method(Method::Circle);
    agrees(rig, &sight, 0.001).await;
}

/// Whether the spans that the CPU blends for `viewer` hold `point`, by its signed distance to their boundaries.
fn is_in_profile(sight: &Sight, viewer: &Viewer, point: Vec2, interpolate: bool) -> bool {
    let (observer, along) = (sight.observer(viewer), point - viewer.position);
    let place = fogline::math::turns(along) * sight.map().unwrap().manifest().options.directions as f32;
    let (place, distance) = (if interpolate { place } else { place.round() }, along.length());
    let [first, second] = [0, 1].map(|next| {
        let spans = observer.spans(place as u32 + next);
        let gap =
            spans.boundaries().iter().fold(sight.tolerance().reach, |gap, at| gap.min((at - distance).abs()));
        if spans.sees(distance) { gap } else { -gap }
    });
    distance <= viewer.range
        && sight.level().ground(point).is_some()
        && first.lerp(second, place.fract()) > 0.0
}

gpu_tests! {
    async fn on_terrain(rig) {
        agrees_by_every_method(rig, scenes::hills(), 1.0).await;
    }

    async fn on_a_grid(rig) {
        agrees_by_every_method(rig, scenes::maze(), 1.0).await;
    }

    async fn among_low_walls(rig) {
        agrees_by_every_method(rig, Level::from_walls(scenes::mixed_walls()).unwrap(), 1.0).await;
    }

    async fn on_terrain_with_walls(rig) {
        agrees_by_every_method(rig, scenes::walled_hills(), 1.0).await;
    }

    async fn on_a_mesh(rig) {
        agrees_by_every_method(rig, scenes::town(), 1.0).await;
    }

    async fn with_other_samplers_and_numbers_of_directions(rig) {
        for (sampler, directions) in [(Sampler::Flat, 36), (Sampler::Fan, 7), (Sampler::Sweep, 1000)] {
            let mut options = crate::common::options(3.0, 20.0);
            (options.sampler, options.directions) = (sampler, directions);
            let sight = Sight::new(fogline::bake::bake(&scenes::hills(), &options).unwrap());
            let viewers = [Viewer::new(fogline::glam::vec2(9.3, 33.1), 20.0)];
            for interpolate in [true, false] {
                rig.settings.interpolate = interpolate;
                rig.show(&sight, &viewers);
                let in_profile = |&at: &Vec2| is_in_profile(&sight, &viewers[0], at, interpolate);
                let expected: Vec<_> = rig.centers().iter().map(in_profile).collect();
                let share = differing(&rig.lit(&rig.centers()).await, &expected);
                assert!(share < 0.002, "{sampler:?}, interpolate {interpolate}: {share}");
            }
        }
    }
}
