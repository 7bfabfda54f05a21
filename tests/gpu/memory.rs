//! Explored state, teams and the mirror on the CPU.

use crate::scenes::{of_team, plain};
use fogline::Viewer;
use fogline::glam::{Vec2, vec2};

const PLACES: [Vec2; 3] = [vec2(10.0, 15.0), vec2(40.0, 15.0), vec2(70.0, 15.0)];

async fn states(rig: &mut crate::rig::Rig) -> Vec<(f32, f32)> {
    rig.sample(&PLACES).await.iter().map(|fog| (fog.sight, fog.explored)).collect()
}

fn field() -> fogline::Sight {
    plain(Vec2::ZERO, vec2(80.0, 30.0))
}

gpu_tests! {
    async fn a_unit_that_spawns_or_teleports_explores_neither_the_origin_nor_the_path(rig) {
        let sight = field();
        (rig.settings.sigma, rig.settings.fade) = (2.0, 0.5);
        rig.show(&sight, &[]);
        rig.show(&sight, &[Viewer::new(PLACES[0], 6.0)]);
        rig.show(&sight, &[Viewer::new(PLACES[2], 6.0)]);
        assert_eq!(states(rig).await, [(0.0, 1.0), (0.0, 0.0), (1.0, 1.0)]);
        assert_eq!(rig.sample(&[Vec2::ZERO]).await[0].explored, 0.0);
        rig.fog.reset_explored();
        rig.show(&sight, &[Viewer::new(PLACES[2], 6.0)]);
        assert_eq!(states(rig).await, [(0.0, 0.0), (0.0, 0.0), (1.0, 1.0)]);
        rig.show(&sight, &[]);
        assert_eq!(states(rig).await, [(0.0, 0.0), (0.0, 0.0), (0.0, 1.0)]);
        rig.settings.memory = false;
        rig.show(&sight, &[]);
        assert_eq!(states(rig).await, [(0.0, 1.0); 3]);
    }

    async fn allies_share_sight_and_switching_the_view_mixes_nothing(rig) {
        let (sight, teams) = (field(), [0, 6, 15]);
        let viewers = [0, 1, 2].map(|index| of_team(teams[index], PLACES[index], 6.0));
        assert_eq!(rig.ask(&sight, &viewers, &PLACES).await, teams.map(|team| 1 << team));
        for view in [1 << 15, 1 | 1 << 6, 0, 1 << 3, u16::MAX, 1] {
            rig.view = view;
            rig.show(&sight, &viewers);
            assert_eq!(states(rig).await, teams.map(|team| f32::from(view >> team & 1)).map(|state| (state, state)));
        }
    }

    async fn explored_ground_regrows_at_the_same_pace_at_any_update_rate(rig) {
        rig.settings.regrowth = 10.0;
        for updates in [1, 40] {
            let sight = field();
            rig.show(&sight, &[Viewer::new(PLACES[0], 6.0)]);
            for left in [0.6, 0.2, 0.0] {
                for _ in 0..updates {
                    rig.update(&sight, &[Viewer::new(PLACES[1], 6.0)], &[], 4.0 / updates as f32).unwrap();
                }
                let states = states(rig).await;
                assert!((states[0].1 - left).abs() < 0.01 && states[1] == (1.0, 1.0), "{states:?}");
            }
        }
    }

    async fn the_mirror_comes_within_a_second_while_units_move(rig) {
        let sight = field();
        let mut last = 0.0;
        for frame in 0..30 {
            rig.advance(0.1);
            rig.show(&sight, &[of_team(2, vec2(5.0 + 2.0 * frame as f32, 15.0), 4.0)]);
            rig.sample(&[]).await;
            while let Some((team, layout, bytes)) = rig.fog.take_explored() {
                let texel = layout.texel_at(vec2(3.0 + 2.0 * frame as f32, 15.0)).unwrap();
                assert_eq!((team, bytes[(texel.y * layout.width + texel.x) as usize]), (2, 255));
                last = frame as f32 * 0.1;
            }
            assert!(frame as f32 * 0.1 - last < 0.9);
        }
    }

    async fn explored_state_of_an_odd_size_survives_a_hundred_trips_bit_for_bit(rig) {
        let sight = field();
        rig.settings.resolution = 101;
        rig.show(&sight, &[]);
        let (layout, mut random) = (rig.layout(), fastrand::Rng::with_seed(5));
        let original: Vec<u8> = (0..layout.width * layout.height).map(|_| random.u8(..)).collect();
        let mut bytes = original.clone();
        for _ in 0..100 {
            rig.fog.load_explored(3, layout, &bytes).unwrap();
            rig.show(&sight, &[of_team(3, Vec2::NAN, 1.0)]);
            bytes = rig.settle().await[3].take().expect("a load is mirrored");
        }
        assert!(bytes == original);
        assert!(rig.fog.load_explored(3, layout, &bytes[1..]).unwrap_err().to_string().contains("101 × 38"));
        assert!(rig.fog.load_explored(16, layout, &bytes).unwrap_err().to_string().contains("team 16"));
    }

    async fn another_resolution_keeps_explored_state_and_another_level_does_not(rig) {
        let sight = field();
        rig.show(&sight, &[Viewer::new(PLACES[2], 6.0)]);
        for resolution in [97, 400] {
            rig.settings.resolution = resolution;
            rig.show(&sight, &[Viewer::new(PLACES[0], 6.0)]);
            assert_eq!(states(rig).await, [(1.0, 1.0), (0.0, 0.0), (0.0, 1.0)]);
        }
        // The old level's mirror is in flight when the level changes.
        rig.advance(1.0);
        rig.show(&field(), &[]);
        assert_eq!(states(rig).await, [(0.0, 0.0); 3]);
        assert_eq!(rig.settle().await[0], None);
    }
}
