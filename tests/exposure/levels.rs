//! Levels of each kind as occluders.

use fogline::Level;
use fogline::exposure::{Camera, Object, Shape};
use fogline::glam::{Vec2, Vec3, vec2, vec3};
use fogline::level::{self, Floor, Heightfield, Rect, Walls};

use crate::meshes::Mesh;

const ORIGIN: Vec3 = vec3(100.0, 7.0, -50.0);

/// Flat ground with a ridge or wall 2 m high across z = 10, as each kind of level.
fn levels() -> [Level; 3] {
    let across = |side: u32| (0..side * side).map(move |index| if index / side == 10 { 2.0 } else { 0.0 });
    let heights = across(21).map(|y| y + ORIGIN.y).collect();
    let terrain = Heightfield::new(21, 21, heights, vec2(ORIGIN.x, ORIGIN.z), Vec2::ONE).unwrap();
    let walls = Walls::new(20, 20, across(20).collect(), ORIGIN, Vec2::ONE).unwrap();
    let floor = Mesh::grid(1, 1, |u, v| ORIGIN + vec3(v, 0.0, u) * 20.0);
    let both = floor.and(&Mesh::panel(ORIGIN + vec3(10.0, 1.0, 10.0), 20.0, 2.0));
    let mesh = level::Mesh::new(both.positions, both.triangles).unwrap();
    [Level::from_heightfield(terrain), Level::from_walls(walls), Level::from_mesh(mesh, Floor::default())]
        .map(Result::unwrap)
}

fn rect(min: Vec2, max: Vec2) -> Rect {
    Rect { min: min + vec2(ORIGIN.x, ORIGIN.z), max: max + vec2(ORIGIN.x, ORIGIN.z) }
}

#[test]
fn a_level_hides_what_is_behind_it_and_under_it() {
    let mut rig = rig!();
    let mut share = |level: &Level, area: Rect, center: Vec3| {
        let objects = [
            Mesh::panel(ORIGIN + center, 2.0, 2.0).subject(1),
            Object::occluder(&Shape::of_level(level, area).unwrap()),
        ];
        rig.first(&Camera::new(ORIGIN + vec3(10.0, 2.0, 19.0), ORIGIN + center, 60.0), &objects).share
    };
    let (behind, sunk) = (vec3(10.0, 2.0, 4.0), vec3(10.0, 0.5, 14.0));
    let everything = rect(Vec2::splat(-1e9), Vec2::splat(1e9));
    for level in levels() {
        for area in [everything, rect(vec2(8.5, 3.0), vec2(11.5, 19.0))] {
            assert_near!(share(&level, area, behind), 0.5, 0.01);
            assert_near!(share(&level, area, sunk), 0.75, 0.01);
        }
        assert_eq!(share(&level, rect(Vec2::splat(40.0), Vec2::splat(50.0)), behind), 1.0);
    }
    let breached = levels()[1].with_breaches(&[rect(vec2(8.0, 9.0), vec2(12.0, 12.0))]);
    assert_eq!(share(&breached, everything, behind), 1.0);
}
