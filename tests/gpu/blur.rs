//! The blur's width and centre, and that redrawing only what changed loses nothing.

use crate::scenes::{of_team, plain};
use fogline::Viewer;
use fogline::glam::{Vec2, vec2};

gpu_tests! {
    async fn its_width_is_sigma_times_the_root_of_the_iterations_and_it_is_centred(rig) {
        let sight = plain(vec2(-100.0, -100.0), vec2(200.0, 200.0));
        rig.settings.resolution = 400;
        for (sigma, iterations) in [(0.6, 2), (0.4, 10), (1.5, 1), (1.5, 4), (3.0, 3), (8.0, 1), (8.0, 10)] {
            (rig.settings.sigma, rig.settings.iterations) = (sigma, iterations);
            for axis in [Vec2::X, Vec2::Y] {
                // Half the level is in sight, so the fog's slope across the edge is the kernel.
                let mut viewer = Viewer::new(axis * 3.0, 1000.0);
                (viewer.angle, viewer.heading, viewer.ignores_obstacles) = (180.0, axis.to_angle().to_degrees(), true);
                rig.show(&sight, &[viewer]);
                let width = sigma * (iterations as f32).sqrt();
                let places: Vec<f32> = (-200..=200).map(|step| step as f32 * width * 3.6 / 200.0).collect();
                let fog = rig.sample(&places.iter().map(|place| axis * (3.0 + place)).collect::<Vec<_>>()).await;
                let moment = |power: i32| -> f32 {
                    let rises = places.windows(2).zip(fog.windows(2));
                    rises.map(|(at, fog)| ((at[0] + at[1]) / 2.0).powi(power) * (fog[1].blurred - fog[0].blurred)).sum()
                };
                let (mean, measured) = (moment(1), (moment(2) - moment(1).powi(2)).sqrt());
                assert!((measured / width - 1.0).abs() < 0.1, "{sigma} m × {iterations} measures {measured} m");
                assert!(mean.abs() < 0.02 * width + 0.01, "{sigma} m × {iterations} is off centre by {mean} m");
            }
        }
    }

    async fn without_it_the_blurred_fog_is_the_raw_fog(rig) {
        (rig.settings.sigma, rig.settings.iterations) = (3.0, 0);
        rig.show(&plain(Vec2::ZERO, Vec2::splat(64.0)), &[Viewer::new(Vec2::splat(30.0), 12.0)]);
        assert!(rig.texels().await.iter().all(|(_, fog)| (fog.blurred - fog.sight).abs() < 0.01));
    }

    async fn updates_that_redraw_only_what_changed_give_the_same_fog_as_a_whole_one(rig) {
        let sight = plain(Vec2::ZERO, vec2(160.0, 100.0));
        let mut random = fastrand::Rng::with_seed(3);
        for (sigma, iterations) in [(0.3, 1), (0.6, 2), (2.0, 5)] {
            (rig.settings.sigma, rig.settings.iterations, rig.settings.resolution, rig.view) = (sigma, iterations, 333, 0b101);
            let mut viewers: Vec<_> = (0..9).map(|index| of_team(index % 3, vec2(20.0 + 15.0 * f32::from(index), 50.0), 9.0)).collect();
            for _ in 0..8 {
                viewers[random.usize(..9)].position = crate::scenes::standing(&mut random, sight.level());
                rig.show(&sight, &viewers);
            }
            let piecemeal = rig.texels().await;
            for view in [0, 0b101] {
                rig.view = view;
                rig.fog.invalidate();
                rig.show(&sight, &viewers);
            }
            assert!(piecemeal == rig.texels().await, "{sigma} m × {iterations}");
        }
    }
}
