//! Cases of sight whose answers follow from geometry alone.

use crate::common::{baked, boxes, grid, terrain};
use crate::scenes::{self, methods, plain};
use fogline::glam::{Vec2, vec2, vec3};
use fogline::{Map, Sight, Viewer};

gpu_tests! {
    async fn no_sight_passes_between_walls_that_touch_at_a_corner(rig) {
        // The line of walls is open at one end, so both sides are one region.
        let sight = baked(&grid(24, 24, 1.0, |x, z| x + z == 20 && x > 1), 1.0, 30.0);
        for sight in methods(&sight) {
            for position in [vec2(7.0, 8.0), vec2(9.5, 10.5), vec2(9.99, 10.99)] {
                let behind = [vec2(10.2, 11.2), vec2(13.0, 14.0), vec2(19.0, 20.0)].map(|point| (point + 0.3, false));
                let viewers = [Viewer::new(position, 30.0)];
                rig.expect(&sight, &viewers, &[&behind[..], &[(vec2(4.0, 4.0), true)]].concat()).await;
                assert_eq!(rig.ask(&sight, &viewers, &[vec2(13.0, 14.0)]).await, [0]);
            }
        }
    }

    async fn a_viewer_that_hugs_a_thin_wall_sees_nothing_behind_it(rig) {
        let floor = (vec3(0.0, -1.0, 0.0), vec3(24.0, 0.0, 24.0));
        let mesh = boxes(&[floor, (vec3(11.0, 0.0, 2.0), vec3(11.2, 3.0, 22.0))], false);
        // The centres of 2 m cells lie in the wall.
        for level in [grid(120, 120, 0.2, |x, z| x == 55 && (10..110).contains(&z)), mesh] {
            for sight in methods(&baked(&level, 2.0, 20.0)) {
                (rig.settings.offset, rig.settings.resolution) = (3.0, 128);
                rig.expect(&sight, &[Viewer::new(vec2(10.98, 12.0), 20.0)], &[(vec2(5.0, 12.0), true), (vec2(10.5, 20.0), true)]).await;
                let behind = |at: Vec2| at.x > 11.4 && (2.0..22.0).contains(&at.y);
                let leaks = rig.texels().await.into_iter().filter(|(at, fog)| behind(*at) && fog.sight > 0.0).count();
                assert_eq!(leaks, 0, "{:?} on {level:?}", sight.method());
            }
        }
    }

    async fn a_doorway_lights_the_faces_towards_it_and_the_floor_under_what_it_sees(rig) {
        let level = grid(24, 16, 1.0, |x, z| (x == 8 && z != 8) || x == 20 || x == 21);
        rig.settings.offset = 0.5;
        for sight in methods(&baked(&level, 1.0, 20.0)) {
            let viewers = [Viewer::new(vec2(8.5, 8.5), 20.0)];
            rig.show(&sight, &viewers);
            let faces = [vec2(8.5, 7.85), vec2(8.5, 9.15), vec2(20.15, 8.5), vec2(20.15, 3.0)];
            assert_eq!(rig.lit(&faces).await, [true; 4]);
            assert_eq!(rig.lit(&[vec2(21.0, 8.5), vec2(22.5, 8.5)]).await, [false; 2]);
            let units: Vec<_> = rig.centers().into_iter().step_by(7).collect();
            let (seen, lit) = (rig.ask(&sight, &viewers, &units).await, rig.lit(&units).await);
            let in_the_dark = seen.iter().zip(&lit).filter(|&(&teams, &lit)| teams != 0 && !lit).count();
            assert!(in_the_dark * 200 < units.len(), "{in_the_dark} units stand on dark floor by {:?}", sight.method());
        }
    }

    async fn a_walls_face_does_not_flicker_as_a_viewer_walks_along_it(rig) {
        let level = grid(40, 12, 1.0, |_, z| z == 4);
        rig.settings.offset = 0.5;
        let before = (8..32).map(|x| vec2(x as f32, 5.05));
        let face: Vec<_> = before.chain((18..23).map(|x| vec2(x as f32, 4.95))).collect();
        for sight in methods(&baked(&level, 1.0, 20.0)) {
            for step in 0..12 {
                rig.show(&sight, &[Viewer::new(vec2(19.0 + step as f32 * 0.17, 6.2), 20.0)]);
                assert_eq!(rig.lit(&face).await, vec![true; face.len()], "{:?}, step {step}", sight.method());
            }
        }
    }

    async fn a_ridge_hides_its_valley_and_not_the_higher_slope_beyond(rig) {
        let height = |at: Vec2| (4.0 - (at.x - 15.0).abs()).max(0.0) + (at.x - 30.0).max(0.0) * 1.2;
        let sight = baked(&terrain(Vec2::ZERO, vec2(48.0, 12.0), 0.5, height), 2.0, 45.0);
        for sight in methods(&sight) {
            let expected = [(vec2(12.0, 6.0), true), (vec2(24.0, 6.0), false), (vec2(44.0, 6.0), true)];
            rig.expect(&sight, &[Viewer::new(vec2(3.0, 6.0), 45.0)], &expected).await;
        }
    }

    async fn a_cliffs_foot_is_hidden_from_its_top_and_a_steep_bank_hides_what_is_behind(rig) {
        let cliff = terrain(Vec2::ZERO, vec2(48.0, 12.0), 0.5, |at| if at.x <= 14.0 { 20.0 } else { 0.0 });
        let bank = terrain(Vec2::ZERO, vec2(48.0, 12.0), 0.5, |at| if (14.0..16.0).contains(&at.x) { 2.5 } else { 0.0 });
        for level in [cliff, bank] {
            for sight in methods(&baked(&level, 2.0, 40.0)) {
                let expected = [(vec2(12.0, 6.0), true), (vec2(17.0, 6.0), false), (vec2(40.0, 6.0), false)];
                rig.expect(&sight, &[Viewer::new(vec2(4.0, 6.0), 40.0)], &expected).await;
            }
        }
    }

    async fn sight_passes_under_a_bridge(rig) {
        for sight in methods(&baked(&scenes::town(), 2.0, 20.0)) {
            let expected = [(vec2(10.0, 22.5), true), (vec2(10.0, 29.0), true), (vec2(18.0, 14.0), false)];
            rig.expect(&sight, &[Viewer::new(vec2(10.0, 15.0), 20.0)], &expected).await;
        }
    }

    async fn viewers_in_a_wall_outside_the_level_or_nowhere_see_nothing(rig) {
        let places = [vec2(5.5, 5.5), vec2(-3.0, 5.0), vec2(1e9, 0.0), Vec2::NAN, Vec2::INFINITY];
        let mut viewers = places.map(|position| Viewer::new(position, 20.0)).to_vec();
        viewers.extend([f32::NAN, -1.0].map(|range| Viewer::new(vec2(2.5, 2.5), range)));
        rig.settings.offset = 1.0;
        for sight in methods(&baked(&scenes::maze(), 2.0, 20.0)) {
            assert_eq!(rig.ask(&sight, &viewers, &[vec2(2.5, 2.5), Vec2::NAN, vec2(-3.0, 5.0)]).await, [0; 3]);
            assert!(rig.texels().await.iter().all(|(_, fog)| fog.sight == 0.0));
            assert_eq!(rig.fog.stats().blind, viewers.len());
        }
    }

    async fn discs_are_round_and_clear_the_corners_of_an_oblong_level_off_the_origin(rig) {
        let (origin, size) = (vec2(-120.0, 3500.0), vec2(300.0, 100.0));
        let sight = baked(&terrain(origin, size, 2.0, |_| 7.0), 10.0, 25.0);
        rig.settings.resolution = 301;
        for sight in methods(&sight) {
            for corner in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE, vec2(0.43, 0.5)].map(|share| origin + size * share) {
                rig.expect(&sight, &[Viewer::new(corner, 25.0)], &[(corner, true)]).await;
                for (at, fog) in rig.texels().await {
                    let distance = at.distance(corner);
                    assert!((distance - 25.0).abs() < 0.01 || (fog.sight == 1.0) == (distance < 25.0), "{at} from {corner}");
                }
            }
        }
    }

    async fn cones_have_no_seam_at_any_width(rig) {
        let sight = baked(plain(Vec2::ZERO, Vec2::splat(32.0)).level(), 4.0, 15.0);
        rig.settings.resolution = 128;
        for sight in methods(&sight) {
            for (heading, angle, near) in [(0.0, 90.0, 0.0), (350.0, 60.0, 3.0), (-90.0, 0.0, 0.0), (10.0, 360.0, 0.0), (720.0, 359.0, 0.0), (90.0, 179.0, 0.0), (225.0, 4.0, 6.0), (180.0, 20.0, 1.0)] {
                // A texel's centre lies exactly at the viewer.
                let mut viewer = Viewer::new(Vec2::splat(16.125), 15.0);
                (viewer.heading, viewer.angle, viewer.near) = (heading, angle, near);
                rig.expect(&sight, &[viewer], &[(viewer.position, true)]).await;
                for (at, fog) in rig.texels().await {
                    let (along, distance) = (at - viewer.position, at.distance(viewer.position));
                    let off = Vec2::from_angle(f32::to_radians(heading)).angle_to(along).abs().to_degrees();
                    let on_an_edge = (off - angle / 2.0).abs() < 0.05 && angle < 360.0 || (distance - 15.0).abs() < 1e-3 || (distance - near).abs() < 1e-3;
                    let expected = distance < 15.0 && (distance <= near || off <= angle / 2.0 + 0.01);
                    assert!(on_an_edge || (fog.sight == 1.0) == expected, "{at} for a cone of {angle}° at {heading}°");
                }
            }
        }
    }

    async fn a_range_beyond_the_bake_comes_from_live_sight(rig) {
        let sight = baked(&grid(60, 12, 1.0, |x, z| x == 40 && z < 6), 1.0, 10.0);
        let expected = [(vec2(50.0, 10.0), true), (vec2(45.0, 3.0), false), (vec2(57.0, 10.0), false)];
        rig.expect(&sight, &[Viewer::new(vec2(5.0, 6.0), 50.0)], &expected).await;
        assert_eq!(rig.fog.stats().live, 1);
        rig.expect(&sight, &[Viewer::new(vec2(5.0, 6.0), f32::INFINITY)], &[(vec2(57.0, 10.0), true), expected[1]]).await;
    }

    async fn towers_see_over_walls_and_flares_ignore_them(rig) {
        for sight in methods(&baked(&grid(40, 12, 1.0, |x, _| x == 10), 1.0, 35.0)) {
            let (mut tower, mut flare) = (Viewer::new(vec2(4.0, 6.0), 35.0), Viewer::new(vec2(4.0, 6.0), 35.0));
            (tower.eye_height, flare.ignores_obstacles) = (Some(6.0), true);
            rig.expect(&sight, &[tower], &[(vec2(12.0, 6.0), false), (vec2(25.0, 6.0), true)]).await;
            rig.expect(&sight, &[flare], &[(vec2(12.0, 6.0), true), (vec2(10.5, 6.0), false)]).await;
        }
    }

    async fn a_viewer_whose_tile_has_not_come_is_live_until_it_does(rig) {
        let whole = fogline::bake::bake(&scenes::maze(), &crate::common::options(1.0, 20.0)).unwrap();
        let map = Map::new(whole.manifest().clone(), whole.level_bytes()).unwrap();
        let (sight, viewers) = (Sight::new(map.clone()), [Viewer::new(vec2(3.3, 5.2), 20.0)]);
        let expected = [(vec2(2.0, 15.0), true), (vec2(8.0, 5.5), false)];
        rig.expect(&sight, &viewers, &expected).await;
        assert_eq!(rig.fog.stats().waiting, 1);
        map.insert_tile(0, whole.tile_bytes(0).unwrap().to_vec()).unwrap();
        rig.expect(&sight, &viewers, &expected).await;
        assert_eq!(rig.fog.stats().baked, 1);
    }
}
