//! Sight among objects, and through edits.

use crate::common::{baked, point_in};
use crate::scenes::{differing, methods, standing};
use crate::village::{SIZE, block, meadow, raised, village};
use fogline::Viewer;
use fogline::glam::{Vec2, Vec3, vec2, vec3};
use fogline::level::{Rect, Scene};

const RANGE: f32 = 20.0;

/// Of the texels in some viewers' range, the per cent that are drawn wrongly, and that are read back wrongly.
pub async fn wrong_per_cent(rig: &mut crate::rig::Rig, sight: &fogline::Sight, range: f32) -> [f32; 2] {
    let (mut random, mut exact, mut lit, mut answers) =
        (fastrand::Rng::with_seed(5), Vec::new(), Vec::new(), Vec::new());
    for _ in 0..12 {
        let viewers = [Viewer::new(standing(&mut random, sight.level()), range)];
        rig.show(sight, &viewers);
        let counts =
            |&at: &Vec2| at.distance(viewers[0].position) < range && sight.level().ground(at).is_some();
        let points: Vec<_> = rig.centers().into_iter().step_by(5).filter(counts).collect();
        exact.extend(points.iter().map(|&at| sight.exact(&viewers[0], at)));
        lit.extend(rig.lit(&points).await);
        answers.extend(rig.ask(sight, &viewers, &points).await.iter().map(|&teams| teams != 0));
    }
    let [drawn, read] = [lit, answers].map(|found| 100.0 * differing(&found, &exact));
    println!("by {:?}: {drawn:.2}% drawn and {read:.2}% read back wrongly", sight.method());
    [drawn, read]
}

gpu_tests! {
    #[cfg(all(feature = "import", not(target_arch = "wasm32")))]
    async fn drawn_sight_and_the_readback_are_right_in_a_real_village(rig) {
        let Some(sight) = crate::village::real_village() else { return };
        rig.settings.resolution = 1024;
        let [drawn, read] = wrong_per_cent(rig, &sight, 50.0).await;
        assert!(drawn <= 2.0 && read <= 0.4);
    }

    async fn drawn_sight_and_the_readback_are_right_among_objects(rig) {
        let mut sight = baked(&village(), 2.0, RANGE);
        sight.set_breaches(&[Rect { min: vec2(8.0, 7.0), max: vec2(30.0, 14.0) }]).unwrap();
        for sight in methods(&sight) {
            let [drawn, read] = wrong_per_cent(rig, &sight, RANGE).await;
            assert!(drawn <= 2.0 && read <= 0.4);
        }
    }

    async fn sight_that_is_kept_through_edits_is_what_a_full_update_gives(rig) {
        (rig.settings.resolution, rig.settings.offset) = (128, 0.5);
        let (mut sight, mut random) = (baked(&meadow(), 2.0, RANGE), fastrand::Rng::with_seed(3));
        let viewers: Vec<_> = (0..5).map(|_| Viewer::new(point_in(&mut random, Vec2::ZERO, SIZE), RANGE)).collect();
        rig.show(&sight, &viewers);
        let (points, mut changes) = (rig.centers(), 0);
        let mut before = rig.lit(&points).await;
        for step in 0..7 {
            let at = (viewers[step % 5].position + 3.0).min(SIZE - 6.0);
            match step % 4 {
                0 => sight.add_object(block("hut", vec3(at.x, -4.0, at.y), vec3(at.x + 3.0, 6.0, at.y + 2.0))).unwrap(),
                1 => sight.set_terrain(&raised(sight.level(), at.as_uvec2().into(), 5, 3.0)).unwrap(),
                2 => assert_eq!(sight.rebake(99).unwrap(), 0),
                _ => assert!(sight.remove_object("hut").unwrap()),
            }
            rig.show(&sight, &viewers);
            let kept = rig.lit(&points).await;
            rig.show(&sight, &[]);
            rig.show(&sight, &viewers);
            assert_eq!(differing(&kept, &rig.lit(&points).await), 0.0, "in step {step}");
            changes += u32::from(std::mem::replace(&mut before, kept) != before);
        }
        assert!(changes >= 5);

        // What was kept on the device is what a new level gives.
        let level = fogline::Level::from_bytes(&sight.level().to_bytes()).unwrap();
        rig.show(&baked(&level, 2.0, RANGE), &viewers);
        assert!(differing(&before, &rig.lit(&points).await) < 0.001);
    }

    async fn an_edit_to_objects_that_are_the_ground_shows_at_the_next_update(rig) {
        let mut scene = Scene::default();
        scene.objects = vec![block("ground", Vec3::NEG_Y, vec3(20.0, 0.0, 12.0))];
        let viewers = [Viewer::new(vec2(4.0, 6.0), RANGE)];
        rig.settings.resolution = 64;
        for mut sight in methods(&baked(&fogline::Level::from_scene(scene).unwrap(), 2.0, RANGE)) {
            rig.expect(&sight, &viewers, &[(vec2(15.0, 6.0), true)]).await;
            sight.add_object(block("shed", vec3(9.0, 0.0, 3.0), vec3(11.0, 3.0, 9.0))).unwrap();
            for tiles in [0, 9] {
                sight.rebake(tiles).unwrap();
                rig.expect(&sight, &viewers, &[(vec2(15.0, 6.0), false), (vec2(7.0, 6.0), true)]).await;
            }
        }
    }
}
