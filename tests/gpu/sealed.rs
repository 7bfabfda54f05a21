//! Sealed rooms stay dark, whatever they are made of and however the fog is tuned.

use crate::common::{baked, boxes, grid, terrain};
use crate::rig::Rig;
use crate::scenes::methods;
use fogline::glam::{Vec2, vec2, vec3};
use fogline::level::Blocker;
use fogline::settings::Hiding;
use fogline::{Level, Sight, Viewer};

const MIDDLE: Vec2 = Vec2::splat(12.0);

/// Viewers stand all around a room whose floor is where `depth` is positive.
async fn stays_dark(rig: &mut Rig, sight: &Sight, depth: impl Fn(Vec2) -> f32) {
    let ring = |index: u32| {
        let direction = Vec2::from_angle(index as f32 * 0.53);
        let wall = (0..)
            .map(|step| step as f32 * 0.01)
            .find(|&far| depth(MIDDLE + direction * far) < -0.25)
            .unwrap();
        Viewer::new(MIDDLE + direction * (wall + [0.0, 1.1, 6.0][index as usize % 3]), 20.0)
    };
    let viewers: Vec<_> = (0..18).map(ring).collect();
    (rig.settings.sigma, rig.settings.iterations, rig.settings.offset, rig.settings.threshold) =
        (8.0, 10, 3.0, 0.05);
    for (sight, resolution) in methods(sight).into_iter().zip([160, 160, 64]).chain([(sight.clone(), 24)]) {
        rig.settings.resolution = resolution;
        rig.fog.reset_explored();
        let lattice = (0..400).map(|at| MIDDLE + (vec2((at % 20) as f32, (at / 20) as f32) - 9.5) * 0.315);
        let mut units: Vec<_> = lattice.filter(|&at| depth(at) > 0.0).step_by(3).collect();
        units.push(vec2(3.0, 12.0));
        for hiding in [Hiding::Exact, Hiding::Threshold] {
            rig.settings.hiding = hiding;
            let mut answers = rig.ask(&sight, &viewers, &units).await;
            assert_eq!(answers.pop(), Some(1), "the unit outside is hidden");
            assert!(
                answers.iter().all(|&teams| teams == 0),
                "{hiding:?} hiding by {:?} shows a unit",
                sight.method()
            );
        }
        for (at, fog) in rig.texels().await.into_iter().filter(|(at, _)| depth(*at) > 0.0) {
            assert_eq!((fog.sight, fog.explored), (0.0, 0.0), "{at} by {:?} at {resolution}", sight.method());
        }
    }
}

fn square(at: Vec2) -> f32 {
    3.0 - (at - MIDDLE).abs().max_element()
}

/// Walls 0.2 m thick around `square`, as centre and size.
fn walls() -> [(Vec2, Vec2); 4] {
    [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
        .map(|side| (MIDDLE + side * 3.1, side.abs() * 0.2 + side.perp().abs() * 6.4))
}

fn mesh_room(floor_height: f32, lowest: bool) -> Level {
    let wall = |(center, size): (Vec2, Vec2)| {
        let (min, max) = (center - size / 2.0, center + size / 2.0);
        (vec3(min.x, 0.0, min.y), vec3(max.x, 3.0, max.y))
    };
    let floors = [
        (vec3(0.0, -1.0, 0.0), vec3(24.0, 0.0, 24.0)),
        (vec3(9.0, -0.5, 9.0), vec3(15.0, floor_height, 15.0)),
    ];
    boxes(&[&walls().map(wall)[..], &floors].concat(), lowest)
}

gpu_tests! {
    async fn a_room_of_thin_tiles(rig) {
        let level = grid(120, 120, 0.2, |x, z| (-0.2..0.0).contains(&square((vec2(x as f32, z as f32) + 0.5) * 0.2)));
        for cell_size in [1.0, 5.0] {
            stays_dark(rig, &baked(&level, cell_size, 20.0), square).await;
        }
    }

    async fn a_room_whose_tiles_touch_only_at_corners(rig) {
        let level = grid(120, 120, 0.2, |x, z| x.abs_diff(60) + z.abs_diff(60) == 16);
        let diamond = |at: Vec2| (3.0 - (at - MIDDLE - 0.1).abs().element_sum()) / 2.0;
        stays_dark(rig, &baked(&level, 2.0, 20.0), diamond).await;
    }

    async fn a_room_in_a_mesh(rig) {
        for level in [mesh_room(0.0, true), mesh_room(0.6, false)] {
            stays_dark(rig, &baked(&level, 2.0, 20.0), square).await;
        }
    }

    async fn a_room_in_a_heightmap(rig) {
        let level = terrain(Vec2::ZERO, Vec2::splat(24.0), 0.1, |at| if (-0.25..-0.05).contains(&square(at)) { 4.0 } else { 0.0 });
        stays_dark(rig, &baked(&level, 2.0, 20.0), |at| square(at).min(square(at) * 0.7)).await;
    }

    async fn a_room_in_a_coarse_heightmap(rig) {
        let level = terrain(Vec2::ZERO, Vec2::splat(24.0), 1.0, |at| if square(at) == -1.0 { 6.0 } else { 0.0 });
        // Some viewers stand on the wall's outer slope.
        stays_dark(rig, &baked(&level, 2.0, 20.0), |at| if square(at) > 0.0 { square(at) } else { square(at) * 0.14 }).await;
    }

    async fn a_room_of_blockers(rig) {
        let mut sight = baked(&terrain(Vec2::ZERO, Vec2::splat(24.0), 1.0, |_| 0.0), 2.0, 20.0);
        sight.set_blockers(walls().map(|(center, size)| Blocker::new(0, center, vec3(size.x, 3.0, size.y))).into()).unwrap();
        stays_dark(rig, &sight, square).await;
    }

    async fn a_room_of_tiles_with_its_door_shut(rig) {
        let wall = |x: u32, z: u32| (-0.2..0.0).contains(&square((vec2(x as f32, z as f32) + 0.5) * 0.2));
        let mut sight = baked(&grid(120, 120, 0.2, |x, z| wall(x, z) && !(x < 60 && (55..65).contains(&z))), 2.0, 20.0);
        sight.set_blockers(vec![Blocker::new(0, vec2(8.9, 12.0), vec3(0.2, 3.0, 2.0))]).unwrap();
        stays_dark(rig, &sight, square).await;
    }
}
