//! Merges a grid's wall tiles into blocks, and draws each as what it stands for.

use super::shapes::{Paint, Shapes, corners, hash, sides};
use super::{Site, buildings, ground_map::height_at};
use fogline::Level;
use fogline::glam::{IVec2, Vec2, Vec3Swizzles};
use fogline::level::Walls;

/// A grid that makes more blocks than this is thinned until it does not.
const MOST_BLOCKS: usize = 120_000;
const ROOFS: [u32; 5] = [0xa06c52, 0x5f7d78, 0x69758a, 0xb08a5c, 0x855a52];

/// The tops of wall tiles, NaN where there is none.
struct Tops {
    size: IVec2,
    tops: Vec<f32>,
    origin: Vec2,
    tile: Vec2,
}

impl Tops {
    fn new(level: &Level, walls: &Walls, stride: usize) -> Self {
        let (width, depth) =
            ((walls.width as usize).div_ceil(stride), (walls.depth as usize).div_ceil(stride));
        let top = |i: usize| level.wall_top((i % width * stride) as _, (i / width * stride) as _);
        Self {
            size: IVec2::new(width as i32, depth as i32),
            tops: (0..width * depth).map(|index| top(index).unwrap_or(f32::NAN)).collect(),
            origin: walls.origin.xz(),
            tile: walls.tile
                * Vec2::new(walls.width as f32 / width as f32, walls.depth as f32 / depth as f32),
        }
    }

    fn index(&self, tile: IVec2) -> Option<usize> {
        (tile.min_element() >= 0 && tile.cmplt(self.size).all())
            .then(|| (tile.y * self.size.x + tile.x) as usize)
    }

    fn at(&self, tile: IVec2) -> f32 {
        self.index(tile).map_or(f32::NAN, |index| self.tops[index])
    }

    fn corner(&self, tile: IVec2) -> Vec2 {
        self.origin + tile.as_vec2() * self.tile
    }

    /// Rectangles of one height that cover the walls: first tile, and one past the last.
    fn blocks(&self) -> Vec<(IVec2, IVec2)> {
        let mut left = self.tops.clone();
        let width = self.size.x as usize;
        let mut blocks = Vec::new();
        for first in 0..left.len() {
            let (top, x, z) = (left[first], first % width, first / width);
            let matches = |other: &f32| (other - top).abs() < 0.02;
            let run = left[first..(z + 1) * width].iter().take_while(|other| matches(other)).count();
            let mut end = z;
            while run > 0
                && left.get(end * width + x..end * width + x + run).is_some_and(|row| row.iter().all(matches))
            {
                left[end * width + x..][..run].fill(f32::NAN);
                end += 1;
            }
            if run > 0 {
                blocks.push((IVec2::new(x as i32, z as i32), IVec2::new((x + run) as i32, end as i32)));
            }
        }
        blocks
    }

    /// For each wall tile, a number that all tiles joined to it share.
    fn groups(&self) -> Vec<u32> {
        let mut groups = vec![0; self.tops.len()];
        let mut stack = Vec::new();
        for first in 0..self.tops.len() as i32 {
            stack.push(IVec2::new(first % self.size.x, first / self.size.x));
            while let Some(tile) = stack.pop() {
                if let Some(index) = self.index(tile).filter(|&i| groups[i] == 0 && !self.tops[i].is_nan()) {
                    groups[index] = first as u32 + 1;
                    stack.extend([IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| tile + step));
                }
            }
        }
        groups
    }

    /// Adds the stretches of a block's sides that no wall as high covers.
    fn add_sides(&self, shapes: &mut Shapes, (first, end): (IVec2, IVec2), heights: [f32; 2], paint: Paint) {
        for ([from, to], outwards) in sides(first.as_vec2(), end.as_vec2()) {
            let (length, step) = (from.distance(to) as usize, (to - from).signum() * outwards.perp().abs());
            let point = |along: usize| from + step * along as f32;
            let mut start = 0;
            for along in 0..=length {
                let beyond = (point(along) + (step + outwards) * 0.5).floor().as_ivec2();
                if along == length || self.at(beyond) >= heights[1] {
                    if along > start {
                        let ends = [start, along].map(|along| self.corner(point(along).as_ivec2()));
                        shapes.wall(ends, heights, outwards, paint);
                    }
                    start = along + 1;
                }
            }
        }
    }
}

/// Adds the level's standing walls.
pub fn add(shapes: &mut Shapes, level: &Level, site: &Site) {
    let Some(walls) = level.walls() else { return };
    let mut stride = (walls.width.max(walls.depth) as usize).div_ceil(2048);
    let (tops, blocks) = loop {
        let tops = Tops::new(level, walls, stride);
        let blocks = tops.blocks();
        if blocks.len() <= MOST_BLOCKS {
            break (tops, blocks);
        }
        stride *= 2;
    };
    let ground = |at: Vec2| {
        level.heightfield().map_or(walls.origin.y, |field| height_at(field, at).max(level.bounds().min.y))
    };
    let groups = if site.furnished { Vec::new() } else { tops.groups() };
    let outdoors = site.furnished && level.heightfield().is_some();

    for block @ (first, end) in blocks {
        let (min, max, top) = (tops.corner(first), tops.corner(end), tops.at(first));
        let bottom = corners(min, max).map(ground).into_iter().fold(ground(min.midpoint(max)), f32::min);
        let (tiles, seed) = (end - first, hash(first.x as u32, first.y as u32));
        // Asked of the walls as built, so that what a breach leaves standing does not turn into a tree.
        let was_wall = |step| tops.index(first + step).is_some_and(|index| walls.heights[index] > 0.0);
        if outdoors && ![IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].into_iter().any(was_wall) {
            buildings::pine(shapes, min.midpoint(max), [bottom, top], seed);
        } else if outdoors && tiles.min_element() >= 4 && tiles.max_element() <= 5 && top - bottom > 7.5 {
            buildings::tower(shapes, min, max, [bottom, top]);
        } else if outdoors && tiles.min_element() >= 4 {
            buildings::house(shapes, min, max, [bottom, top], seed);
        } else {
            let lid = match tops.index(first).and_then(|index| groups.get(index)) {
                Some(&group) => Paint::rough(ROOFS[(hash(group, 1) * ROOFS.len() as f32) as usize]),
                None => Paint::rough(if outdoors { 0xc2baa8 } else { 0x6b6772 }),
            };
            tops.add_sides(shapes, block, [bottom, top], buildings::STONE);
            shapes.lid(min, max, top, lid);
            if outdoors && top - bottom > 3.2 && tiles.min_element() == 1 && tiles.max_element() > 2 {
                buildings::merlons(shapes, min, max, top);
            }
        }
    }
}
