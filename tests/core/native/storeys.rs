//! Elevations, and the floors of levels and maps.

use crate::common::{baked, grid, options};
use crate::storeyed::*;
use fogline::bake::bake;
use fogline::glam::{Vec3, Vec3Swizzles, vec2, vec3};
use fogline::level::{Blocker, Floor, Object};
use fogline::sight::Source;
use fogline::{BakeOptions, Level, Map, Sight, Viewer};

fn at(feet: Vec3) -> Viewer {
    let mut viewer = Viewer::new(feet.xz(), 20.0);
    viewer.elevation = Some(feet.y);
    viewer
}

fn coarse() -> BakeOptions {
    let mut options = options(2.0, 20.0);
    options.directions = 16;
    options
}

#[test]
fn a_flyer_sees_and_is_seen_over_a_wall_and_a_unit_can_stand_on_it() {
    let mut sight = baked(&grid(20, 9, 1.0, |x, _| x == 10), 1.0, 20.0);
    let (west, east, on_wall) = (vec3(5.0, 0.0, 4.0), vec3(15.0, 0.0, 4.0), vec3(10.5, 3.0, 4.0));
    let sees = |sight: &Sight, from, to| sight.can_see_at(&at(from), to);
    assert!(
        !sees(&sight, west, east)
            && sees(&sight, west.with_y(6.0), east)
            && sees(&sight, east, west.with_y(6.0))
    );
    assert!([west, east].into_iter().all(|side| sees(&sight, side, on_wall) && sees(&sight, on_wall, side)));
    assert_eq!(
        [0.0, 6.0].map(|y| sight.observer(&at(west.with_y(y))).source()),
        [Source::Baked, Source::Live]
    );

    sight.set_blockers(vec![Blocker::new(1, west.xz(), Vec3::new(2.0, 5.0, 2.0))]).unwrap();
    assert!(sees(&sight, west.with_y(5.0), east) && !sees(&sight, west, on_wall));
    assert!(
        [f32::NAN, f32::INFINITY]
            .into_iter()
            .all(|y| !sees(&sight, east.with_y(y), east) && !sees(&sight, east, east.with_y(y)))
    );
}

#[test]
fn without_an_elevation_a_unit_is_on_the_lowest_floor_and_no_ceiling_is_seen_through() {
    for level in [house(), house_on_terrain()] {
        assert_eq!(level.floors(HALL.xz()), [0.0, 1.0, 2.0, 3.0].map(|storey| storey * STOREY));
        let (sight, beside) = (Sight::live(level, &coarse()), HALL + Vec3::X);
        let downstairs = Viewer::new(HALL.xz(), 20.0);
        assert!(
            sight.can_see(&downstairs, beside.xz()) && !sight.can_see_at(&downstairs, beside.with_y(STOREY))
        );
        let upstairs = at(HALL.with_y(STOREY));
        assert!(!sight.can_see(&upstairs, beside.xz()) && sight.can_see_at(&upstairs, beside.with_y(STOREY)));
    }
}

#[test]
fn a_level_keeps_its_floors_in_its_bytes() {
    let plain = Level::from_mesh(house().to_mesh(), house().floor()).unwrap();
    for level in [house(), house_on_terrain(), plain] {
        let back = Level::from_bytes(&level.to_bytes()).unwrap();
        assert!(back.has_storeys() && back.floor().all);
        assert_eq!((back.to_bytes(), back.floors(BRIDGE.xz())), (level.to_bytes(), vec![0.0, STOREY]));
    }
}

#[test]
fn a_level_of_one_storey_has_the_same_tiles_whatever_is_asked() {
    let mesh =
        solid(&[(vec3(0.0, -1.0, 0.0), vec3(20.0, 0.0, 20.0)), (vec3(5.0, 0.0, 5.0), vec3(8.0, 3.0, 8.0))]);
    let [one, all] =
        [Floor::default(), house().floor()].map(|floor| Level::from_mesh(mesh.clone(), floor).unwrap());
    assert!(!all.has_storeys());
    let [one, all] = [one, all].map(|level| bake(&level, &coarse()).unwrap());
    assert_eq!(one.manifest().tile_count(), all.manifest().tile_count());
    assert_eq!(one.cell(1, 1).unwrap().planes(), all.cell(1, 1).unwrap().planes());
}

#[test]
fn every_floor_has_tiles_which_are_fetched_once_each() {
    let (map, ground) = (bake(&tower(16), &coarse()).unwrap(), 2);
    let (manifest, files) = (map.manifest(), map.files().collect::<std::collections::HashMap<_, _>>());
    assert!(manifest.tile_count() >= ground + 16 && files.len() as u32 == manifest.tile_count() + 2);
    assert_eq!(Map::load(|path| Ok(files[path].clone())).unwrap().manifest(), manifest);
    assert!(
        manifest.tiles_around(HALL.xz()).count() > 16 && manifest.tiles_around(vec2(38.0, 20.0)).count() == 1
    );
    let mut order = manifest.tile_order(&[(vec2(38.0, 20.0), vec2(0.0, 0.0))]);
    order.sort_unstable();
    assert_eq!(order, Vec::from_iter(0..manifest.tile_count()));
}

#[test]
fn a_map_with_floors_is_the_same_as_a_fresh_bake_after_any_edit() {
    let post = (vec3(20.0, 0.0, 3.0), vec3(20.4, 4.0, 3.4));
    let platform = (vec3(26.0, 4.8, 2.0), vec3(34.0, 5.0, 10.0));
    let screen = (HALL.with_y(STOREY), HALL + vec3(2.0, 5.0, 0.2));
    for block in [post, platform, screen] {
        let mut sight = Sight::new(bake(&house(), &coarse()).unwrap());
        sight.add_object(Object::new("new", solid(&[block])).unwrap()).unwrap();
        assert!(sight.rebake(1).unwrap() > 0 && sight.rebake(u32::MAX).unwrap() == 0);
        let fresh = bake(&Level::from_bytes(&sight.level().to_bytes()).unwrap(), &coarse()).unwrap();
        assert!(sight.edited_map().unwrap().files().eq(fresh.files()), "{block:?}");
    }
}

#[test]
fn a_version_2_map_opens_whole() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/map-v2");
    let blocks = [(vec3(0.0, -1.0, 0.0), vec3(12.0, 0.0, 8.0)), (vec3(4.0, 2.8, 0.0), vec3(12.0, 3.0, 8.0))];
    let level = Level::from_scene(all_floors(vec![Object::new("decks", solid(&blocks)).unwrap()])).unwrap();
    let map = Map::load(|path| Ok(std::fs::read(folder.join(path)).unwrap())).unwrap();
    assert_eq!((map.tiles_loaded(), map.level().to_mesh()), (2, level.to_mesh()));
    let (sight, upstairs) = (Sight::new(map), at(vec3(9.0, 3.0, 4.0)));
    assert_eq!([3.0, 0.0].map(|y| sight.can_see_at(&upstairs, vec3(7.0, y, 4.0))), [true, false]);
}

#[test]
fn the_lowest_floor_of_a_tall_building_is_baked_with_room_over_it() {
    let deck = |storey: u8| {
        (vec3(0.0, 4.0 * f32::from(storey) - 0.2, 0.0), vec3(12.0, 4.0 * f32::from(storey), 12.0))
    };
    let sight = baked(&crate::common::boxes(&(0..6).map(deck).collect::<Vec<_>>(), true), 1.0, 10.0);
    let observer = sight.observer(&Viewer::new(vec2(3.2, 6.1), 8.0));
    assert_eq!((observer.source(), observer.spans(0).boundaries()), (Source::Baked, &[][..]));
}
