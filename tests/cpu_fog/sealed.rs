//! Sealed rooms stay dark, whatever they are made of, at any offset and resolution.

use crate::play::{game, texels};
use crate::rooms::{self, Room};
use crate::scenes::methods;
use fogline::rules::Unit;

fn stays_dark(room: &Room) {
    let units: Vec<_> = (0..).zip(room.outside()).map(|(id, at)| Unit::new(id, 0, at)).collect();
    let [baked, live, traced] = methods(&room.sight);
    for (sight, resolution) in [(&baked, 24), (&baked, 163), (&baked, 512), (&live, 160), (&traced, 48)] {
        for offset in [0.0, 0.5, 0.9, 1.9, 3.0] {
            let mut game = game(sight, |s| (s.resolution, s.offset) = (resolution, offset));
            let lit: Vec<_> = texels(&mut game, &units).into_iter().filter(|&(_, lit)| lit).collect();
            assert!(lit.len() > (resolution * resolution / 2) as usize, "too little is lit outside");
            let leak = lit.iter().find(|(at, _)| (room.depth)(*at) > 0.0);
            assert_eq!(leak, None, "by {:?} at {resolution} with an offset of {offset}", sight.method());
        }
    }
}

macro_rules! rooms {
    ($($make:ident),*) => {$(
        #[test]
        fn $make() {
            rooms::$make().iter().for_each(stays_dark);
        }
    )*};
}

rooms!(
    of_thin_tiles,
    of_tiles_that_touch_at_corners,
    of_tiles_on_terrain,
    in_a_mesh,
    in_a_heightmap,
    in_a_coarse_heightmap,
    thrown_up_by_edits,
    of_blockers,
    of_objects,
    of_objects_with_the_door_shut,
    of_tiles_with_the_door_shut,
    on_terrain_with_the_door_shut,
    in_a_mesh_with_the_door_shut
);
