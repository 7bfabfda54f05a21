//! What edits leave on the device, where only what differs is sent, against exact rays and a new level.

use crate::common::{options, point_in};
use crate::mesh_town::{MANY, SIZE, edit, of_objects, town};
use crate::rig::Rig;
use crate::scenes::differing;
use crate::village::{block, fir, on};
use fogline::glam::{Affine3A, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use fogline::level::Rect;
use fogline::rules::{Game, Unit};
use fogline::settings::Method;
use fogline::{Level, Sight, Viewer};

const RANGE: f32 = 25.0;

fn live(level: Level) -> Sight {
    Sight::live(level, &options(1.0, RANGE))
}

/// Shows `sight` after each of many edits, and holds the rays that the device ends with. Gives the share of texels
/// that are drawn otherwise than on a new level.
async fn follows_edits(rig: &mut Rig, mut sight: Sight) -> f32 {
    rig.settings.resolution = 128;
    let mut random = fastrand::Rng::with_seed(7);
    let viewers = [vec2(15.0, 20.0), vec2(36.0, 12.0), vec2(58.0, 26.0)].map(|at| Viewer::new(at, RANGE));
    let breaches = [Rect { min: vec2(24.0, 8.0), max: vec2(32.0, 30.0) }];
    for step in 0..60 {
        rig.show(&sight, &viewers[..0]);
        edit(&mut sight, &mut random);
        // Enough new models and objects that their tables run out of room.
        let at = point_in(&mut random, Vec2::ZERO, SIZE).extend(0.0).xzy();
        let place = Affine3A::from_translation(at) * Affine3A::from_scale(Vec3::splat(0.2));
        sight.add_object(fir().instance(&format!("shrub {step}"), place).unwrap()).unwrap();
        if step == 30 {
            sight.set_breaches(&breaches).unwrap();
        }
    }
    rig.show(&sight, &viewers);
    let points = rig.centers();
    let kept = rig.lit(&points).await;

    let traced = |sight: &Sight| {
        let mut traced = sight.clone();
        traced.set_method(Method::Traced);
        traced
    };
    let answers = rig.ask(&traced(&sight), &viewers, &points).await;
    let exact: Vec<_> =
        points.iter().map(|&at| u16::from(viewers.iter().any(|it| sight.exact(it, at)))).collect();

    let mut fresh = live(Level::from_bytes(&sight.level().to_bytes()).unwrap());
    fresh.set_breaches(&breaches).unwrap();
    rig.show(&fresh, &viewers);
    let drawn = differing(&kept, &rig.lit(&points).await);
    let traced = differing(&answers, &rig.ask(&traced(&fresh), &viewers, &points).await);
    let (wrong, seen) = (differing(&answers, &exact), differing(&exact, &vec![0; exact.len()]));
    println!("unlike a new level: {drawn} drawn and {traced} traced; {wrong} wrong; {seen} seen");
    assert!(traced < 0.001 && wrong <= 0.004 && (0.1..0.9).contains(&seen));
    drawn
}

gpu_tests! {
    async fn a_level_of_meshes_is_kept_right_through_edits(rig) {
        assert!(follows_edits(rig, live(town(0))).await < 0.001);
        // Among so many instances llvmpipe draws some words partly dark, most likely at its limit on a shader's loops.
        assert!(follows_edits(rig, live(town(MANY))).await < 0.01);
    }

    async fn so_are_objects_on_terrain(rig) {
        let things = town(0).objects().into_iter().skip(1).cloned().collect();
        let level = on(&crate::common::terrain(Vec2::ZERO, SIZE, 2.0, |_| 0.0), things);
        assert!(follows_edits(rig, live(level)).await < 0.001);
    }

    async fn the_shells_of_a_mesh_change_only_near_an_edit_and_are_those_of_a_new_level(rig) {
        rig.settings.resolution = 256;
        let start = |level: Level| {
            let mut game = Game::new(live(level), rig.settings.clone()).unwrap();
            game.set_unit(Unit::new(1, 0, vec2(40.0, 20.0))).unwrap();
            game.update(1.0);
            game
        };
        // The wall goes right round, so its box holds every edit.
        let corners = [[0.0, 0.0, 100.0, 1.0], [0.0, 39.0, 100.0, 40.0], [0.0, 0.0, 1.0, 40.0], [99.0, 0.0, 100.0, 40.0]];
        let mut objects = corners.map(|[x, z, far_x, far_z]| block("wall", vec3(x, 0.0, z), vec3(far_x, 3.0, far_z))).to_vec();
        objects.push(block("ground", Vec3::NEG_Y, vec3(100.0, 0.0, 40.0)));
        objects.push(block("hut", vec3(30.0, 0.0, 12.0), vec3(33.0, 3.0, 15.0)));
        let mut game = start(of_objects(objects));
        let mut revision = game.shell_frame(0, 0).unwrap().revision;
        for step in 0..4 {
            match step {
                0 => game.add_object(block("crate", vec3(44.0, 0.0, 22.0), vec3(46.0, 2.0, 24.0))).unwrap(),
                1 => assert!(game.move_object("hut", Affine3A::from_translation(Vec3::Z * 2.0)).unwrap()),
                2 => game.add_object(block("porch", vec3(33.0, 0.0, 15.0), vec3(34.5, 2.0, 16.0))).unwrap(),
                _ => assert!(game.remove_object("crate").unwrap()),
            }
            game.announce_changes();
            game.update(1.0);
            let frame = game.shell_frame(0, revision).unwrap();
            let changed: u32 = frame.changed.iter().map(|rect| rect.width * rect.height).sum();
            assert!(changed > 0 && changed < frame.width * frame.height / 50, "{changed} cells in step {step}");
            let heights = |cells: &[u16]| cells.iter().skip(1).step_by(2).copied().collect::<Vec<_>>();
            let followed = heights(frame.cells);
            revision = frame.revision;
            let mut fresh = start(game.sight().level().clone());
            assert!(followed == heights(fresh.shell_frame(0, 0).unwrap().cells), "in step {step}");
        }
    }
}
