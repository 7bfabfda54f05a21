//! Sealed rooms stay dark, whatever they are made of and however the fog is tuned.

use crate::rig::Rig;
use crate::rooms::{self, MIDDLE, RANGE, Room};
use crate::scenes::methods;
use fogline::Viewer;
use fogline::glam::vec2;
use fogline::settings::Hiding;

/// Metres of offset: enough to cross any wall here, and too few to cross a cliff of 1 m terrain.
const LONG_OFFSET: f32 = 3.0;
const SHORT_OFFSET: f32 = 0.9;

async fn stay_dark(rig: &mut Rig, rooms: Vec<Room>, offsets: &[f32]) {
    for room in &rooms {
        for &offset in offsets {
            stays_dark(rig, room, offset).await;
        }
    }
}

async fn stays_dark(rig: &mut Rig, room: &Room, offset: f32) {
    let Room { sight, depth } = room;
    let viewers: Vec<_> = room.outside().map(|at| Viewer::new(at, RANGE)).collect();
    (rig.settings.sigma, rig.settings.iterations, rig.settings.offset, rig.settings.threshold) =
        (8.0, 10, offset, 0.05);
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

gpu_tests! {
    async fn a_room_of_thin_tiles(rig) {
        stay_dark(rig, rooms::of_thin_tiles(), &[LONG_OFFSET]).await;
    }

    async fn a_room_whose_tiles_touch_only_at_corners(rig) {
        stay_dark(rig, rooms::of_tiles_that_touch_at_corners(), &[LONG_OFFSET]).await;
    }

    async fn a_room_of_tiles_on_terrain(rig) {
        stay_dark(rig, rooms::of_tiles_on_terrain(), &[SHORT_OFFSET, LONG_OFFSET]).await;
    }

    async fn a_room_on_terrain_with_its_door_shut(rig) {
        stay_dark(rig, rooms::on_terrain_with_the_door_shut(), &[SHORT_OFFSET, LONG_OFFSET]).await;
    }

    async fn a_room_in_a_mesh(rig) {
        stay_dark(rig, rooms::in_a_mesh(), &[LONG_OFFSET]).await;
    }

    async fn a_room_in_a_mesh_with_its_door_shut(rig) {
        stay_dark(rig, rooms::in_a_mesh_with_the_door_shut(), &[LONG_OFFSET]).await;
    }

    async fn a_room_in_a_heightmap(rig) {
        stay_dark(rig, rooms::in_a_heightmap(), &[LONG_OFFSET]).await;
    }

    async fn a_room_in_a_coarse_heightmap(rig) {
        stay_dark(rig, rooms::in_a_coarse_heightmap(), &[LONG_OFFSET]).await;
        stay_dark(rig, rooms::thrown_up_by_edits(), &[SHORT_OFFSET]).await;
    }

    async fn a_room_of_objects(rig) {
        stay_dark(rig, rooms::of_objects(), &[SHORT_OFFSET, LONG_OFFSET]).await;
        stay_dark(rig, rooms::of_objects_with_the_door_shut(), &[SHORT_OFFSET]).await;
    }

    async fn a_room_of_blockers(rig) {
        stay_dark(rig, rooms::of_blockers(), &[LONG_OFFSET]).await;
    }

    async fn a_room_of_tiles_with_its_door_shut(rig) {
        stay_dark(rig, rooms::of_tiles_with_the_door_shut(), &[LONG_OFFSET]).await;
    }
}
