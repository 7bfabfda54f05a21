//! Levels whose walls are lines.
#![allow(dead_code, reason = "each binary uses its own part")]

use crate::common::{point_in, terrain};
use fogline::Level;
use fogline::glam::{Vec2, Vec3, vec2, vec3};
use fogline::level::{Bounds, Line, LineKind, Scene};
use fogline::math::direction;

pub const SIZE: Vec2 = vec2(40.0, 30.0);

pub fn line<const N: usize>(kind: LineKind, points: [[f32; 2]; N]) -> Line {
    Line::new(kind, points.map(Vec2::from))
}

pub fn with(mut line: Line, change: impl FnOnce(&mut Line)) -> Line {
    change(&mut line);
    line
}

/// A closed ring of `sides`.
pub fn ring(kind: LineKind, center: Vec2, radius: f32, sides: u32) -> Line {
    let corner = |index: u32| center + direction((index % sides * 360 / sides) as f32 + 13.0) * radius;
    Line::new(kind, (0..=sides).map(corner))
}

/// `lines` on level ground of [`SIZE`].
pub fn flat(lines: Vec<Line>) -> Level {
    let mut scene = Scene::default();
    (scene.ground, scene.lines) = (Some(Bounds { min: Vec3::ZERO, max: vec3(SIZE.x, 0.0, SIZE.y) }), lines);
    Level::from_scene(scene).unwrap()
}

/// The same on gentle hills.
pub fn hilly(lines: Vec<Line>) -> Level {
    let ground =
        terrain(Vec2::ZERO, SIZE, 1.0, |at| 1.5 * direction(at.x * 11.0).y * direction(at.y * 14.0).y);
    let mut scene = Scene::default();
    (scene.terrain, scene.lines) = (ground.heightfield().cloned(), lines);
    Level::from_scene(scene).unwrap()
}

/// Every kind of line, at every angle: some crossing, some low or hanging, and some leaving the level.
pub fn ruins() -> Vec<Line> {
    let mut random = fastrand::Rng::with_seed(17);
    let kinds = [LineKind::Wall, LineKind::Door, LineKind::Window, LineKind::OneWay, LineKind::Wall];
    let mut lines = Vec::new();
    for index in 0..30 {
        let (from, way) = (point_in(&mut random, Vec2::ZERO, SIZE), direction(random.f32() * 360.0));
        let mut line = Line::new(kinds[index % 5], [from, from + way * (2.0 + 6.0 * random.f32())]);
        match index % 15 {
            4 => line.height = 1.3,
            7 => line.sill = 1.2,
            9 => line.bottom = 1.4,
            _ => {}
        }
        lines.push(line);
    }
    for index in 0..6 {
        let solid = index % 2 == 0;
        let kind = if solid { LineKind::Wall } else { LineKind::Terrain };
        lines.push(with(ring(kind, point_in(&mut random, Vec2::ZERO, SIZE), 1.7, 4 + index), |it| {
            it.solid = solid
        }));
    }
    lines
}

/// The middle of the sealed room of [`cell`].
pub const CELL: Vec2 = vec2(20.3, 15.2);

/// A slanted room of single strokes that meet in corners and Ts, with the door "gate" on its side towards +X.
pub fn cell() -> Vec<Line> {
    let (across, along) = (direction(23.0), direction(113.0));
    let stroke =
        |kind, ends: [[f32; 2]; 2]| Line::new(kind, ends.map(|[x, z]| CELL + across * x + along * z));
    vec![
        stroke(LineKind::Wall, [[-7.0, -3.0], [3.0, -3.0]]),
        stroke(LineKind::Wall, [[-3.0, -3.0], [-3.0, 3.0]]),
        stroke(LineKind::Wall, [[-3.0, 3.0], [9.0, 3.0]]),
        stroke(LineKind::Wall, [[3.0, 3.0], [3.0, 1.0]]),
        with(stroke(LineKind::Door, [[3.0, 1.0], [3.0, -1.0]]), |door| door.id = "gate".into()),
        stroke(LineKind::Wall, [[3.0, -3.0], [3.0, -1.0]]),
    ]
}

pub fn is_in_cell(point: Vec2) -> bool {
    [23.0, 113.0].iter().all(|&angle| (point - CELL).dot(direction(angle)).abs() < 3.0)
}
