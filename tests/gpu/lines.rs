//! Sight among lines.

use crate::common::{baked, point_in};
use crate::line_maps::{CELL, cell, flat, hilly, is_in_cell, ruins};
use crate::objects::wrong_per_cent;
use fogline::Viewer;
use fogline::glam::vec2;

const RANGE: f32 = 20.0;

gpu_tests! {
    async fn drawn_sight_and_the_readback_are_right_among_lines(rig) {
        // On level ground the offset lights nothing behind a line.
        for (level, offset, most) in [(flat(ruins()), 1.0, 0.05), (hilly(ruins()), 0.0, 0.5)] {
            rig.settings.offset = offset;
            let [drawn, read] = wrong_per_cent(rig, &baked(&level, 1.0, RANGE), RANGE).await;
            assert!(drawn <= most && read <= 0.05);
        }
    }

    async fn a_room_of_lines_is_dark_until_its_door_opens(rig) {
        (rig.settings.resolution, rig.settings.offset) = (160, 1.0);
        let (mut sight, mut random) = (baked(&flat(Vec::new()), 2.0, RANGE), fastrand::Rng::with_seed(4));
        let around = std::iter::repeat_with(|| point_in(&mut random, CELL - 9.0, CELL + 9.0));
        let places = around.filter(|&at| !is_in_cell(at)).take(30).chain([CELL + vec2(6.0, 2.5)]);
        let viewers: Vec<_> = places.map(|at| Viewer::new(at, RANGE)).collect();
        rig.expect(&sight, &viewers, &[(CELL, true)]).await;
        sight.set_lines(cell()).unwrap();
        for open in [false, true, false] {
            sight.set_door("gate", open).unwrap();
            rig.expect(&sight, &viewers, &[(CELL, open)]).await;
            let inside: Vec<_> = rig.centers().into_iter().filter(|&at| is_in_cell(at)).collect();
            assert_eq!(rig.lit(&inside).await.contains(&true), open);
        }
    }
}
