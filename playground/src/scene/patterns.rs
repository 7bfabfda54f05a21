//! The one tiling texture that surfaces take their detail from.

use crate::modelling::shapes::hash;

/// Texels a side.
pub const SIZE: u32 = 256;

/// Noise, masonry, roof tiles and cobbles in the four channels, with every mip level after the first.
pub fn texels() -> Vec<[u8; 4]> {
    let mut all: Vec<[u8; 4]> = (0..SIZE * SIZE)
        .map(|index| {
            let (x, y) = (index % SIZE, index / SIZE);
            let octaves = [(64, 0.42), (32, 0.34), (16, 0.26), (8, 0.2), (4, 0.16), (2, 0.1)];
            let grain = octaves.iter().map(|&(cell, weight)| (noise(x, y, cell) - 0.5) * weight).sum::<f32>();
            let shingle = stones(x, y, [16, 32], 1) - 0.1 + 0.24 * (1.0 - (y % 32) as f32 / 32.0);
            [0.5 + grain, stones(x, y, [64, 32], 2), shingle, stones(x, y, [32, 32], 1) + grain * 0.2]
                .map(|value| (value * 255.0) as u8)
        })
        .collect();
    let (mut start, mut size) = (0, SIZE as usize);
    while size > 1 {
        for index in 0..size * size / 4 {
            let corner = start + index / (size / 2) * 2 * size + index % (size / 2) * 2;
            let four = [0, 1, size, size + 1].map(|offset| all[corner + offset]);
            all.push(
                [0, 1, 2, 3].map(|c| ((four.iter().map(|t| u32::from(t[c])).sum::<u32>() + 2) / 4) as u8),
            );
        }
        (start, size) = (start + size * size, size / 2);
    }
    all
}

fn noise(x: u32, y: u32, cell: u32) -> f32 {
    let at = |dx, dy| hash((x / cell + dx) % (SIZE / cell) + cell * 999, (y / cell + dy) % (SIZE / cell));
    let [u, v] = [x, y].map(|t| (t % cell) as f32 / cell as f32).map(|t| t * t * (3.0 - 2.0 * t));
    (at(0, 0) * (1.0 - u) + at(1, 0) * u) * (1.0 - v) + (at(0, 1) * (1.0 - u) + at(1, 1) * u) * v
}

/// Staggered courses of stones, each of its own shade, with dark joints.
fn stones(x: u32, y: u32, [width, height]: [u32; 2], joint: u32) -> f32 {
    let course = y / height;
    let x = (x + course % 2 * width / 2) % SIZE;
    if x % width <= joint || y % height <= joint {
        0.33
    } else {
        0.45 + 0.14 * hash(x / width, course + width)
    }
}
