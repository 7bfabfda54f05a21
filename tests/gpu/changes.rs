//! Doors, boxes, smoke and destroyed walls.

use crate::common::{baked, grid, point_in};
use crate::scenes::{self, differing, methods, of_team, standing};
use fogline::Viewer;
use fogline::glam::{Vec2, vec2, vec3};
use fogline::level::{Blocker, Rect, Shape};

gpu_tests! {
    async fn a_door_that_opens_beside_a_still_unit_shows_at_the_next_update(rig) {
        let viewers = [Viewer::new(vec2(7.0, 6.5), 20.0)];
        for mut sight in methods(&baked(&grid(24, 12, 1.0, |x, z| x == 10 && z != 6), 1.0, 20.0)) {
            for shut in [true, false, true] {
                let door = Blocker::new(1, vec2(10.5, 6.5), vec3(0.2, 2.5, 1.0));
                sight.set_blockers(Vec::from_iter(shut.then_some(door))).unwrap();
                rig.expect(&sight, &viewers, &[(vec2(15.0, 6.5), !shut), (vec2(9.0, 6.5), true)]).await;
            }
        }
    }

    async fn smoke_hides_what_is_in_and_behind_it_and_a_low_box_only_what_is_close(rig) {
        let mut sight = baked(scenes::plain(Vec2::ZERO, Vec2::splat(40.0)).level(), 4.0, 20.0);
        let mut smoke = Blocker::new(1, vec2(28.0, 20.0), vec3(6.0, 4.0, 6.0));
        smoke.shape = Shape::Smoke;
        sight.set_blockers(vec![smoke, Blocker::new(2, vec2(16.0, 20.0), vec3(1.0, 1.5, 2.0))]).unwrap();
        let behind_smoke = [(vec2(24.0, 20.0), true), (vec2(28.0, 20.0), false), (vec2(36.0, 20.0), false), (vec2(25.3, 22.8), true)];
        let behind_box = [(vec2(14.0, 20.0), false), (vec2(3.0, 20.0), true)];
        for sight in methods(&sight) {
            rig.expect(&sight, &[Viewer::new(Vec2::splat(20.0), 20.0)], &[&behind_smoke[..], &behind_box].concat()).await;
        }
    }

    async fn a_destroyed_wall_opens_sight_at_the_next_update(rig) {
        let viewers = [Viewer::new(vec2(12.0, 12.5), 20.0), Viewer::new(vec2(38.0, 2.0), 5.0)];
        let gap = Rect { min: vec2(15.6, 11.0), max: vec2(17.0, 14.0) };
        for level in [grid(40, 20, 1.0, |x, _| x == 16), scenes::town()] {
            for mut sight in methods(&baked(&level, 2.0, 20.0)) {
                for broken in [false, true, false] {
                    sight.set_breaches(&Vec::from_iter(broken.then_some(gap))).unwrap();
                    rig.expect(&sight, &viewers, &[(vec2(20.0, 12.5), broken), (vec2(16.6, 12.5), broken), (vec2(18.0, 7.0), false)]).await;
                }
            }
        }
    }

    async fn many_moving_blockers_are_as_exact_rays_have_them(rig) {
        let (mut sight, mut random) = (baked(&scenes::town(), 0.5, 20.0), fastrand::Rng::with_seed(7));
        let viewers: Vec<_> = (0..3).map(|_| Viewer::new(standing(&mut random, sight.level()), 20.0)).collect();
        rig.settings.resolution = 128;
        // More than 128 share the bits of a sector.
        for count in [100, 100, 300] {
            let blocker = |id| {
                let size = vec3(0.2 + random.f32() * 0.6, 0.5 + random.f32() * 2.0, 0.2 + random.f32() * 0.6);
                let mut blocker = Blocker::new(id, point_in(&mut random, Vec2::ZERO, vec2(40.0, 32.0)), size);
                blocker.heading = random.f32() * 360.0;
                blocker
            };
            sight.set_blockers((0..count).map(blocker).collect()).unwrap();
            rig.show(&sight, &viewers);
            let points: Vec<_> = rig.centers().into_iter().filter(|&at| sight.level().ground(at).is_some() && viewers.iter().any(|viewer| viewer.position.distance(at) < 20.0)).collect();
            let exact: Vec<_> = points.iter().map(|&at| viewers.iter().any(|viewer| sight.exact(viewer, at))).collect();
            let answers: Vec<_> = rig.ask(&sight, &viewers, &points).await.iter().map(|&teams| teams != 0).collect();
            for wrong in [differing(&rig.lit(&points).await, &exact), differing(&answers, &exact)] {
                assert!(wrong < 0.009, "{wrong} is wrong with {count} blockers");
            }
        }
    }

    async fn sight_that_is_kept_between_updates_is_what_a_full_update_gives(rig) {
        (rig.settings.resolution, rig.settings.offset) = (256, 0.5);
        for (level, seed) in [scenes::maze(), scenes::hills()].into_iter().zip(1..) {
            let (mut sight, mut random) = (baked(&level, 1.0, 16.0), fastrand::Rng::with_seed(seed));
            let mut viewers: Vec<_> = (0..10).map(|_| Viewer::new(standing(&mut random, &level), 16.0)).collect();
            rig.show(&sight, &viewers);
            let (points, mut door) = (rig.centers(), Blocker::new(1, Vec2::ZERO, vec3(3.0, 2.5, 0.3)));
            let first = rig.lit(&points).await;
            for step in 0..8 {
                viewers[step].position += point_in(&mut random, -Vec2::ONE, Vec2::ONE);
                viewers[step / 2].angle = 140.0;
                viewers.truncate(10 - step / 3);
                door.center = standing(&mut random, &level);
                sight.set_blockers(Vec::from_iter((step % 4 > 1).then_some(door))).unwrap();
                rig.show(&sight, &viewers);
            }
            let kept = rig.lit(&points).await;
            rig.show(&sight, &[]);
            rig.show(&sight, &viewers);
            assert_eq!(differing(&kept, &rig.lit(&points).await), 0.0);
            assert!(differing(&kept, &first) > 0.05);
        }
    }

    async fn cpu_and_gpu_see_the_same_units_through_random_moves_spawns_removals_and_doors(rig) {
        rig.settings.resolution = 64;
        for (level, seed) in [scenes::maze(), scenes::hills(), scenes::town()].into_iter().zip(1..) {
            let (mut sight, mut random) = (baked(&level, 1.0, 16.0), fastrand::Rng::with_seed(seed));
            let doors: Vec<_> = (0..8).map(|id| Blocker::new(id, standing(&mut random, &level), vec3(3.0, 2.5, 0.3))).collect();
            let (mut units, mut compared, mut seen) = (Vec::<Viewer>::new(), 0, 0);
            for step in 0..60 {
                match if units.len() < 12 { 0 } else { random.u8(..5) } {
                    0 => {
                        let mut unit = of_team(random.u8(..3), standing(&mut random, &level), 8.0 + random.f32() * 10.0);
                        (unit.angle, unit.heading, unit.near) = ([360.0, 120.0][random.usize(..2)], random.f32() * 360.0, 2.0);
                        units.push(unit);
                    }
                    1 => drop(units.remove(random.usize(..units.len()))),
                    2 => sight.set_blockers(doors.iter().copied().filter(|_| random.bool()).collect()).unwrap(),
                    3 => units.iter_mut().step_by(3).for_each(|unit| unit.heading += 50.0),
                    _ => units.iter_mut().skip(step % 2).step_by(2).for_each(|unit| unit.position += point_in(&mut random, -Vec2::ONE, Vec2::ONE)),
                }
                let cpu = |at: Vec2| units.iter().filter(|unit| sight.can_see(unit, at)).fold(0, |teams, unit| teams | 1 << unit.team);
                let points: Vec<_> = units.iter().map(|unit| unit.position).collect();
                for (&at, teams) in points.iter().zip(rig.ask(&sight, &units, &points).await) {
                    if [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].iter().all(|&side| cpu(at + side * 0.2) == cpu(at)) {
                        assert_eq!(teams, cpu(at), "at {at} in step {step} of seed {seed}");
                        (compared, seen) = (compared + 1, seen + u32::from(teams.count_ones() > 1));
                    }
                }
            }
            assert!(compared > 400 && seen > 20, "{compared} units were compared, and {seen} seen by others");
        }
    }
}
