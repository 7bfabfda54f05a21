//! Viewers that the bake cannot serve, and levels that change.

use crate::common::{baked, boxes, grid, options};
use fogline::{
    Sight, Viewer,
    bake::Baker,
    glam::{Vec2, vec2, vec3},
    level::{Blocker, Rect, Shape},
    sight::Source,
};

#[test]
fn a_destroyed_wall_lets_sight_through_the_gap_alone() {
    let slab = (vec3(0.0, -1.0, 0.0), vec3(60.0, 0.0, 12.0));
    let mesh = boxes(&[slab, (vec3(10.0, 0.0, 0.0), vec3(11.0, 3.0, 12.0))], false);
    for level in [grid(60, 12, 1.0, |x, _| x == 10), mesh] {
        let (mut sight, viewer) = (baked(&level, 1.0, 15.0), Viewer::new(vec2(5.0, 6.0), 15.0));
        let answers = |sight: &Sight| {
            [vec2(15.0, 6.0), vec2(10.5, 6.0), vec2(12.0, 1.0)].map(|to| sight.can_see(&viewer, to))
        };
        assert!(!answers(&sight)[0]);
        sight.set_breaches(&[Rect { min: vec2(9.8, 5.0), max: vec2(11.2, 7.0) }]).unwrap();
        assert_eq!(answers(&sight), [true, true, false]);
        assert_eq!(sight.level().ground(vec2(10.5, 6.0)), Some(0.0));
        assert!(sight.clear(vec3(10.5, 0.5, 6.0), vec3(10.5, 50.0, 6.0)));
        assert_eq!(sight.observer(&Viewer::new(vec2(50.0, 6.0), 15.0)).source(), Source::Baked);
        sight.set_breaches(&[]).unwrap();
        assert!(!answers(&sight)[0]);
    }
}

#[test]
fn blockers_hide_by_their_shape_heading_and_height() {
    let (mut sight, viewer) =
        (baked(&grid(30, 30, 1.0, |_, _| false), 1.0, 30.0), Viewer::new(vec2(5.0, 15.0), 30.0));
    let mut answers = |edit: &dyn Fn(&mut Blocker)| {
        let mut blocker = Blocker::new(1, vec2(15.0, 15.0), vec3(6.0, 3.0, 0.2));
        edit(&mut blocker);
        sight.set_blockers(vec![blocker]).unwrap();
        [15.0, 19.0, 24.0].map(|z| sight.can_see(&viewer, vec2(25.0, z)))
    };
    assert_eq!(answers(&|_| ()), [false, true, true]);
    assert_eq!(answers(&|blocker| blocker.heading = 90.0), [false, false, true]);
    assert_eq!(answers(&|blocker| blocker.shape = Shape::Smoke), [false, false, true]);
    assert_eq!(answers(&|blocker| blocker.size.y = 1.0), [true; 3]);
    assert!(
        sight
            .set_blockers(vec![Blocker::new(7, Vec2::NAN, vec3(1.0, 1.0, 1.0))])
            .unwrap_err()
            .to_string()
            .contains("blocker 7")
    );
}

#[test]
fn towers_see_over_walls_and_flares_ignore_them() {
    let (sight, behind) = (baked(&grid(30, 9, 1.0, |x, _| x == 10), 1.0, 30.0), vec2(20.0, 4.0));
    for position in [vec2(5.0, 4.0), vec2(10.5, 4.0)] {
        let ground = Viewer::new(position, 30.0);
        let (mut tower, mut flare) = (ground, ground);
        (tower.eye_height, flare.ignores_obstacles) = (Some(12.0), true);
        assert_eq!([ground, tower, flare].map(|viewer| sight.can_see(&viewer, behind)), [false, true, true]);
    }
}

#[test]
fn a_viewer_whose_tile_has_not_come_reveals_nothing_wrongly() {
    let baker = Baker::new(&grid(40, 9, 1.0, |x, _| x == 10), &options(1.0, 30.0)).unwrap();
    let (map, viewer) = (baker.empty_map(), Viewer::new(vec2(5.0, 4.0), 30.0));
    let sight = Sight::new(map.clone());
    for source in [Source::Waiting, Source::Baked] {
        assert_eq!(sight.observer(&viewer).source(), source);
        assert!(sight.can_see(&viewer, vec2(9.0, 4.0)) && !sight.can_see(&viewer, vec2(12.0, 4.0)));
        map.insert_tile(0, baker.tile(0)).unwrap();
    }
}

#[test]
fn tiles_are_wanted_under_viewers_then_ahead_of_them_then_by_distance() {
    let baker = Baker::new(&grid(112, 112, 1.0, |_, _| false), &options(1.0, 10.0)).unwrap();
    let mut order = baker.manifest().tile_order(&[(vec2(24.0, 24.0), vec2(16.0, 0.0))]);
    assert_eq!(order[..4], [8, 9, 10, 11]);
    assert!(order[42..].iter().all(|tile| tile / 7 == 6));
    order.sort_unstable();
    assert_eq!(order, (0..49).collect::<Vec<_>>());
}
