//! No unit in a sealed room is ever seen, whatever the level is made of and whatever the cell size.

use crate::common::{baked, boxes, grid, point_in, terrain};
use fogline::{
    Level, Sight, Viewer,
    glam::{Vec2, Vec3, vec2, vec3},
    level::Blocker,
    settings::Method,
    sight::GridLayout,
};

const CENTER: Vec2 = vec2(12.1, 12.1);

/// `depth` is the metres by which a point is inside the room's floor; less than `-thickness` is outside.
fn stays_dark(sight: &Sight, depth: impl Fn(Vec2) -> f32, thickness: f32) {
    let mut random = fastrand::Rng::with_seed(3);
    let mut points = |keep: &dyn Fn(f32) -> bool| -> Vec<Vec2> {
        let all = std::iter::repeat_with(|| point_in(&mut random, Vec2::ZERO, Vec2::splat(24.0)));
        all.filter(|&point| keep(depth(point)) && sight.level().ground(point).is_some()).take(60).collect()
    };
    // Half of each hug the walls.
    let inside = [points(&|depth| depth > 0.0), points(&|depth| depth > 0.0 && depth < 0.1)].concat();
    let outside =
        [points(&|depth| depth < -thickness), points(&|depth| (-0.1..0.0).contains(&(depth + thickness)))]
            .concat();
    let viewers: Vec<Viewer> = outside.iter().map(|&at| Viewer::new(at, 30.0)).collect();
    for method in [Method::Baked, Method::Live] {
        for viewer in &viewers {
            let observer = sight.observer_by(viewer, method);
            assert_eq!(
                inside.iter().find(|&&unit| observer.sees(unit)),
                None,
                "seen from {}",
                viewer.position
            );
        }
    }
    assert!(inside[1..].iter().any(|&unit| sight.can_see(&Viewer::new(inside[0], 30.0), unit)));

    let layout = GridLayout::new(sight.level().bounds(), 64);
    let mut fog = sight.grid(layout);
    fog.reveal(sight, &viewers[50..70], 3.0);
    assert!(fog.bytes().contains(&255));
    for (index, &byte) in (0..).zip(fog.bytes()) {
        let point = layout.center(index % layout.width, index / layout.width);
        assert!(byte == 0 || depth(point) <= 0.0, "the floor is lit at {point}");
    }
}

fn at_any_cell_size(level: &Level, depth: impl Fn(Vec2) -> f32, thickness: f32) {
    for cell_size in [0.7, 2.0, 5.0, 17.0] {
        stays_dark(&baked(level, cell_size, 30.0), &depth, thickness);
    }
}

fn square(point: Vec2) -> f32 {
    2.9 - (point - CENTER).abs().max_element()
}

/// Walls of `thickness` around `square`.
fn walls(thickness: f32) -> [(Vec3, Vec3); 4] {
    let (inner, outer) = (2.9, 2.9 + thickness);
    let corners = [
        (-outer, -outer, outer, -inner),
        (-outer, inner, outer, outer),
        (-outer, -outer, -inner, outer),
        (inner, -outer, outer, outer),
    ];
    corners.map(|(x0, z0, x1, z1)| {
        (vec3(CENTER.x + x0, 0.0, CENTER.y + z0), vec3(CENTER.x + x1, 3.0, CENTER.y + z1))
    })
}

const SLAB: (Vec3, Vec3) = (vec3(0.0, -1.0, 0.0), vec3(24.0, 0.0, 24.0));

#[test]
fn of_thin_tiles() {
    at_any_cell_size(&grid(120, 120, 0.2, |x, z| x.abs_diff(60).max(z.abs_diff(60)) == 15), square, 0.2);
}

#[test]
fn of_tiles_that_touch_only_at_corners() {
    let ring = |x: u32, z: u32| x.abs_diff(12) + z.abs_diff(12);
    let depth = |point: Vec2| if ring(point.x as u32, point.y as u32) < 5 { 0.05 } else { -0.05 };
    at_any_cell_size(&grid(24, 24, 1.0, |x, z| ring(x, z) == 5), depth, 0.0);
}

#[test]
fn of_thin_meshes() {
    for (thickness, lowest_floor) in [(0.2, false), (0.2, true), (0.001, false)] {
        at_any_cell_size(&boxes(&[&[SLAB], &walls(thickness)[..]].concat(), lowest_floor), square, thickness);
    }
}

#[test]
fn of_terrain() {
    let ridge = |point: Vec2| if (square(point) + 0.2).abs() < 0.11 { 6.0 } else { 0.0 };
    at_any_cell_size(&terrain(Vec2::ZERO, Vec2::splat(24.0), 0.2, ridge), |point| square(point) - 0.1, 0.6);
}

#[test]
fn of_blockers() {
    let mut sight = baked(&grid(24, 24, 1.0, |_, _| false), 1.0, 30.0);
    let blocker =
        |(min, max): (Vec3, Vec3)| Blocker::new(0, vec2(min.x + max.x, min.z + max.z) / 2.0, max - min);
    sight.set_blockers(walls(0.2).map(blocker).to_vec()).unwrap();
    stays_dark(&sight, square, 0.2);
}
