//! Crowds, a tile budget that is too small, and long runs.

use crate::common::{baked, point_in};
use crate::scenes::{self, differing, of_team, standing};
use fogline::fog::{Fog, FogOptions};
use fogline::glam::{Vec2, vec2};
use fogline::sight::Probe;
use fogline::{Sight, Viewer, limits};

gpu_tests! {
    async fn a_crowd_in_one_spot_overflows_no_list(rig) {
        let mut options = crate::common::options(1.0, 12.0);
        options.directions = 64;
        let sight = Sight::new(fogline::bake::bake(&crate::common::grid(32, 32, 1.0, |x, z| x == 20 && z < 16), &options).unwrap());
        // All but the last look one way, so what only the last sees is lost if any list is cut short.
        let mut random = fastrand::Rng::with_seed(2);
        let mut crowd: Vec<_> = (0..limits::UNITS).map(|_| Viewer::new(point_in(&mut random, vec2(15.0, 15.0), vec2(15.1, 15.1)), 12.0)).collect();
        crowd.iter_mut().rev().skip(1).for_each(|viewer| viewer.angle = 90.0);
        rig.settings.resolution = 32;
        rig.expect(&sight, &crowd, &[(vec2(6.0, 15.0), true), (vec2(23.0, 12.0), false), (vec2(23.0, 20.0), true)]).await;
        let last = sight.observer(&crowd[crowd.len() - 1]);
        assert!(rig.texels().await.iter().all(|(at, fog)| fog.sight == 1.0 || !last.sees(*at)));
        assert_eq!(rig.fog.stats().baked, crowd.len());
    }

    async fn viewers_spread_over_more_than_the_tile_budget_are_served_in_turn(rig) {
        let (sight, mut random) = (baked(&scenes::hills(), 1.0, 14.0), fastrand::Rng::with_seed(4));
        let viewers: Vec<_> = (0..40).map(|_| Viewer::new(standing(&mut random, sight.level()), 14.0)).collect();
        rig.show(&sight, &viewers);
        let (points, roomy_bytes) = (rig.centers(), rig.fog.stats().gpu_bytes);
        let expected = rig.lit(&points).await;

        let mut options = FogOptions::default();
        options.tile_budget = 64 << 10;
        let roomy = std::mem::replace(&mut rig.fog, Fog::new(&rig.device, &rig.queue, options).unwrap());
        rig.show(&sight, &viewers);
        assert!(rig.fog.stats().live > 20 && rig.fog.wants_update());
        assert!(differing(&rig.lit(&points).await, &expected) < 0.002, "those that wait are live meanwhile");
        for _ in 0..12 {
            rig.show(&sight, &viewers);
        }
        assert!(rig.lit(&points).await == expected);
        assert!(rig.fog.stats().baked == 40 && rig.fog.stats().gpu_bytes < roomy_bytes / 2);
        rig.fog = roomy;
    }

    async fn steady_frames_create_no_gpu_objects(rig) {
        let (sight, mut random) = (baked(&scenes::hills(), 2.0, 10.0), fastrand::Rng::with_seed(6));
        (rig.settings.sigma, rig.settings.fade, rig.settings.resolution, rig.view) = (1.0, 0.2, 64, 0b11);
        let mut warm = None;
        for frame in 0..120 {
            let viewers: Vec<_> = (0..12).map(|index| of_team(index % 3, standing(&mut random, sight.level()), 10.0)).collect();
            let probes: Vec<_> = viewers.iter().map(|viewer| Probe::new(0, viewer.position)).collect();
            rig.advance(0.05);
            rig.update(&sight, &viewers, &probes, 0.05).unwrap();
            // Answers are sometimes late.
            if frame % 7 < 3 {
                rig.wait().await;
                while rig.fog.take_sightings().is_some() || rig.fog.take_explored().is_some() {}
            }
            let stats = rig.fog.stats();
            if frame >= 3 {
                assert_eq!(*warm.get_or_insert((stats.gpu_objects, stats.gpu_bytes)), (stats.gpu_objects, stats.gpu_bytes));
            }
        }
    }

    async fn an_encoder_that_is_dropped_leaves_nothing_in_flight(rig) {
        rig.show(&scenes::plain(Vec2::ZERO, Vec2::splat(8.0)), &[]);
        let mut encoder = rig.device.create_command_encoder(&Default::default());
        let samples = rig.fog.sample(&rig.device, &rig.queue, &mut encoder, &[Vec2::ONE]);
        drop(encoder);
        assert!(samples.await.unwrap_err().to_string().contains("not submitted"));
    }
}
