//! Small levels and the shared real ones, for every test binary.
#![allow(dead_code, reason = "each binary uses its own part")]

pub mod skip;

use fogline::{
    BakeOptions, Level, Sight,
    glam::{Vec2, Vec3, vec2, vec3},
    level::{Floor, Heightfield, Mesh, Walls},
};

pub use skip::shared;

/// The viewer, target and expected answer of each row of a truth file.
pub fn truth(name: &str) -> Option<Vec<(Vec2, Vec2, bool)>> {
    let text = std::fs::read_to_string(shared(&format!("truth/{name}.csv"))?).unwrap();
    let row = |line: &str| {
        let cells: Vec<f32> = line.split(',').map(|cell| cell.trim().parse().unwrap()).collect();
        (vec2(cells[0], cells[1]), vec2(cells[2], cells[3]), cells[4] == 1.0)
    };
    Some(text.lines().skip(1).map(row).collect())
}

/// Terrain of `size` from `origin`, with a sample every `spacing` metres.
pub fn terrain(origin: Vec2, size: Vec2, spacing: f32, height: impl Fn(Vec2) -> f32) -> Level {
    let count = (size / spacing).round().as_uvec2() + 1;
    let at = |index: u32| origin + vec2((index % count.x) as f32, (index / count.x) as f32) * spacing;
    let heights = (0..count.x * count.y).map(|index| height(at(index))).collect();
    Level::from_heightfield(
        Heightfield::new(count.x, count.y, heights, origin, Vec2::splat(spacing)).unwrap(),
    )
    .unwrap()
}

/// A grid from (0, 0) with a 3 m wall on each tile for which `wall(column, row)` holds.
pub fn grid(width: u32, depth: u32, tile: f32, wall: impl Fn(u32, u32) -> bool) -> Level {
    let heights = (0..width * depth).map(|index| if wall(index % width, index / width) { 3.0 } else { 0.0 });
    Level::from_walls(Walls::new(width, depth, heights.collect(), Vec3::ZERO, Vec2::splat(tile)).unwrap())
        .unwrap()
}

/// A mesh of closed boxes, each from its least to its greatest corner.
pub fn boxes(boxes: &[(Vec3, Vec3)], lowest_floor: bool) -> Level {
    let (mut positions, mut triangles) = (Vec::new(), Vec::new());
    for &(min, max) in boxes {
        let first = positions.len() as u32;
        let pick = |corner: usize, axis: usize| if corner >> axis & 1 == 1 { max[axis] } else { min[axis] };
        positions.extend((0..8).map(|corner| vec3(pick(corner, 0), pick(corner, 1), pick(corner, 2))));
        for [a, b, c, d] in
            [[2, 6, 7, 3], [0, 1, 5, 4], [0, 4, 6, 2], [1, 3, 7, 5], [0, 2, 3, 1], [4, 5, 7, 6]]
        {
            triangles.extend([[a, b, c], [a, c, d]].map(|triangle| triangle.map(|corner| first + corner)));
        }
    }
    let mut floor = Floor::default();
    floor.lowest = lowest_floor;
    Level::from_mesh(Mesh::new(positions, triangles).unwrap(), floor).unwrap()
}

pub fn options(cell_size: f32, range: f32) -> BakeOptions {
    let mut options = BakeOptions::default();
    (options.cell_size, options.range) = (Some(cell_size), range);
    options
}

pub fn baked(level: &Level, cell_size: f32, range: f32) -> Sight {
    Sight::new(fogline::bake::bake(level, &options(cell_size, range)).unwrap())
}

/// A point uniform over the rectangle from `min` to `max`.
pub fn point_in(random: &mut fastrand::Rng, min: Vec2, max: Vec2) -> Vec2 {
    min + (max - min) * vec2(random.f32(), random.f32())
}
