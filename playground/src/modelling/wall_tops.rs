//! Merges a grid's wall squares into blocks.

use super::shapes::sides;
use fogline::glam::{IVec2, Vec2, Vec3Swizzles};
use fogline::level::Walls;

/// Metres by which the tops of one block's squares may differ.
const LEVEL_WITHIN: f32 = 0.02;
/// The steps from a square to those beside it.
pub const NEIGHBOURS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// A rectangle of wall squares of one height.
#[derive(Clone, Copy)]
pub struct Block {
    pub first: IVec2,
    /// One past the last square, along each axis.
    pub end: IVec2,
}

/// The tops of wall squares, NaN where there is none.
pub struct WallTops {
    size: IVec2,
    tops: Vec<f32>,
    origin: Vec2,
    square: Vec2,
}

impl WallTops {
    /// Every `stride`th square of `walls` along each axis. `top` takes a column and a row.
    pub fn new(walls: &Walls, stride: usize, top: impl Fn(u32, u32) -> Option<f32>) -> Self {
        let (width, depth) =
            ((walls.width as usize).div_ceil(stride), (walls.depth as usize).div_ceil(stride));
        let top = |i: usize| top((i % width * stride) as _, (i / width * stride) as _);
        Self {
            size: IVec2::new(width as i32, depth as i32),
            tops: (0..width * depth).map(|index| top(index).unwrap_or(f32::NAN)).collect(),
            origin: walls.origin.xz(),
            square: walls.tile
                * Vec2::new(walls.width as f32 / width as f32, walls.depth as f32 / depth as f32),
        }
    }

    pub fn index(&self, square: IVec2) -> Option<usize> {
        (square.min_element() >= 0 && square.cmplt(self.size).all())
            .then(|| (square.y * self.size.x + square.x) as usize)
    }

    pub fn at(&self, square: IVec2) -> f32 {
        self.index(square).map_or(f32::NAN, |index| self.tops[index])
    }

    pub fn corner(&self, square: IVec2) -> Vec2 {
        self.origin + square.as_vec2() * self.square
    }

    /// Blocks that cover the walls.
    pub fn blocks(&self) -> Vec<Block> {
        let mut left = self.tops.clone();
        let width = self.size.x as usize;
        let mut blocks = Vec::new();
        for first in 0..left.len() {
            let (top, x, z) = (left[first], first % width, first / width);
            let matches = |other: &f32| (other - top).abs() < LEVEL_WITHIN;
            let run = left[first..(z + 1) * width].iter().take_while(|other| matches(other)).count();
            let mut end = z;
            while run > 0
                && left.get(end * width + x..end * width + x + run).is_some_and(|row| row.iter().all(matches))
            {
                left[end * width + x..][..run].fill(f32::NAN);
                end += 1;
            }
            if run > 0 {
                blocks.push(Block {
                    first: IVec2::new(x as i32, z as i32),
                    end: IVec2::new((x + run) as i32, end as i32),
                });
            }
        }
        blocks
    }

    /// For each wall square, a number that all squares joined to it share.
    pub fn groups(&self) -> Vec<u32> {
        let mut groups = vec![0; self.tops.len()];
        let mut stack = Vec::new();
        for first in 0..self.tops.len() as i32 {
            stack.push(IVec2::new(first % self.size.x, first / self.size.x));
            while let Some(square) = stack.pop() {
                if let Some(index) = self.index(square).filter(|&i| groups[i] == 0 && !self.tops[i].is_nan())
                {
                    groups[index] = first as u32 + 1;
                    stack.extend(NEIGHBOURS.map(|step| square + step));
                }
            }
        }
        groups
    }

    /// Visits the stretches of a block's sides that no wall as high as `top` covers, with the way that each faces.
    pub fn visit_sides(&self, Block { first, end }: Block, top: f32, mut visit: impl FnMut([Vec2; 2], Vec2)) {
        for ([from, to], outwards) in sides(first.as_vec2(), end.as_vec2()) {
            let (length, step) = (from.distance(to) as usize, (to - from).signum() * outwards.perp().abs());
            let point = |along: usize| from + step * along as f32;
            let mut start = 0;
            for along in 0..=length {
                let beyond = (point(along) + (step + outwards) * 0.5).floor().as_ivec2();
                if along == length || self.at(beyond) >= top {
                    if along > start {
                        let ends = [start, along].map(|along| self.corner(point(along).as_ivec2()));
                        visit(ends, outwards);
                    }
                    start = along + 1;
                }
            }
        }
    }
}
