//! Sightings: their order, their thresholds, and a game that runs on them.

use crate::scenes::{differing, of_team, plain};
use fogline::fog::FogInput;
use fogline::glam::{Vec2, vec2};
use fogline::rules::{Game, Unit};
use fogline::settings::Hiding;
use fogline::sight::{Probe, Sighting};
use fogline::{Viewer, limits};

fn field() -> fogline::Sight {
    plain(Vec2::ZERO, Vec2::splat(64.0))
}

gpu_tests! {
    async fn a_unit_removed_while_a_readback_is_in_flight_passes_its_answer_to_no_other(rig) {
        let (sight, viewers) = (field(), [Viewer::new(Vec2::splat(10.0), 8.0)]);
        let (near, far) = (Probe::new(70, Vec2::splat(12.0)), Probe::new(80, Vec2::splat(50.0)));
        let tickets = [&[near, far][..], &[far], &[]].map(|probes| rig.update(&sight, &viewers, probes, 0.0).unwrap());
        rig.settle().await;
        let (seen, hidden) = (Sighting::new(70, 1), Sighting::new(80, 0));
        let answers: Vec<_> = std::iter::from_fn(|| rig.fog.take_sightings()).collect();
        assert_eq!(answers, [(tickets[0], vec![seen, hidden]), (tickets[1], vec![hidden]), (tickets[2], vec![])]);
    }

    async fn looks_and_resolution_never_change_who_is_seen(rig) {
        let (sight, viewers) = (field(), [Viewer::new(Vec2::splat(30.0), 10.0)]);
        (rig.settings.sigma, rig.settings.offset, rig.settings.resolution, rig.settings.reveal_all) = (8.0, 3.0, 16, true);
        assert_eq!(rig.ask(&sight, &viewers, &[vec2(39.99, 30.0), vec2(40.01, 30.0)]).await, [1, 0]);
    }

    async fn a_threshold_is_held_against_each_teams_blurred_sight(rig) {
        let (sight, viewers) = (field(), [Viewer::new(Vec2::splat(30.0), 12.0), of_team(1, vec2(5.0, 58.0), 3.0)]);
        (rig.settings.sigma, rig.settings.hiding) = (1.5, Hiding::Threshold);
        let points: Vec<_> = (0..600).map(|at| Vec2::from_angle(at as f32) * (6.0 + at as f32 * 0.02) + 30.0).collect();
        for threshold in [0.1, 0.5, 0.9] {
            rig.settings.threshold = threshold;
            let answers = rig.ask(&sight, &viewers, &points).await;
            let fog = rig.sample(&points).await;
            for (teams, fog) in answers.iter().zip(&fog).filter(|(_, fog)| (fog.blurred - threshold).abs() > 0.04) {
                assert_eq!(*teams, u16::from(fog.blurred > threshold), "at {} of {threshold}", fog.blurred);
            }
            assert!(differing(&answers, &[0; 600]) > 0.1);
        }
        assert_eq!(rig.ask(&sight, &viewers, &[vec2(-5.0, 30.0)]).await, [0]);
    }

    async fn every_one_of_the_most_units_gets_its_answer(rig) {
        let points: Vec<_> = (0..limits::UNITS).map(|at| vec2((at % 128) as f32, (at / 128) as f32) / 2.0 + 0.1).collect();
        let expected: Vec<_> = points.iter().map(|at| u16::from(at.distance(Vec2::splat(40.0)) <= 20.0)).collect();
        assert!(rig.ask(&field(), &[Viewer::new(Vec2::splat(40.0), 20.0)], &points).await == expected);
    }

    async fn an_enemy_on_a_cones_edge_does_not_blink_in_a_game_on_the_gpu(rig) {
        for rate in [0.0, 5.0] {
            (rig.settings.update_rate, rig.settings.angle, rig.settings.resolution) = (rate, 90.0, 64);
            let mut game = Game::new(field(), rig.settings.clone()).unwrap();
            game.set_units(&[Unit::new(1, 0, Vec2::splat(20.0)), Unit::new(2, 1, vec2(30.0, 29.9))]).unwrap();
            for frame in 0..40 {
                if game.advance(0.05) {
                    let update = game.begin_update();
                    rig.submit(|rig, encoder| {
                        let mut input = FogInput::new(game.sight(), game.settings(), game.viewers());
                        (input.probes, input.ticket) = (game.probes(), update.ticket);
                        rig.fog.update(&rig.device, &rig.queue, encoder, &input).unwrap();
                    });
                    game.move_unit(2, vec2(30.0, if update.ticket.is_multiple_of(2) { 29.9 } else { 30.1 }), 0.0).unwrap();
                }
                rig.sample(&[]).await;
                while let Some((ticket, sightings)) = rig.fog.take_sightings() {
                    game.finish_update(ticket, &sightings);
                }
                assert_eq!(game.visible_units(0), [2], "in frame {frame} at {rate} Hz");
            }
        }
    }

    async fn bad_input_is_refused_by_name_and_leaves_the_fog_as_it_was(rig) {
        let (sight, viewer) = (field(), Viewer::new(Vec2::splat(10.0), 8.0));
        rig.show(&sight, &[viewer]);
        let mut refusal = |viewers: &[Viewer], sigma| {
            rig.settings.sigma = sigma;
            rig.update(&sight, viewers, &[], 0.0).unwrap_err().to_string()
        };
        assert!(refusal(&[of_team(16, Vec2::ZERO, 1.0)], 0.0).contains("team 16"));
        assert!(refusal(&vec![viewer; limits::VIEWERS as usize + 1], 0.0).contains("viewers"));
        assert!(refusal(&[], f32::NAN).contains("sigma"));
        assert_eq!(rig.lit(&[viewer.position, Vec2::NAN, vec2(-1.0, 5.0)]).await, [true, false, false]);
    }

    async fn passes_are_timed_where_the_device_can(rig) {
        let (sight, timed) = (field(), rig.device.features().contains(fogline::wgpu::Features::TIMESTAMP_QUERY));
        rig.settings.sigma = 1.0;
        for step in 0..6 {
            rig.advance(0.1);
            rig.ask(&sight, &[Viewer::new(Vec2::splat(10.0 + step as f32), 8.0)], &[Vec2::ONE]).await;
        }
        let passes = rig.fog.stats().passes;
        for name in ["profile", "reveal", "readback", "memory", "blur"] {
            assert_eq!(passes.iter().any(|&(pass, time)| pass == name && time >= 0.0), timed, "{name} in {passes:?}");
        }
    }
}
