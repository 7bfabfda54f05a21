//! The buildings of a grid: walls that touch, where they are few enough to be lit as one. The walls of a
//! maze or a dungeon are none.

use crate::Level;
use crate::level::{Raster, Rect};
use crate::shells::shape::{Shape, flat, upright};
use crate::shells::sizes::{LARGE, Plan};
use glam::{IVec2, UVec2, Vec2, Vec2Swizzles, Vec3Swizzles};

/// Walls that span this share of the level both ways are its layout, however small it is.
const LAYOUT_SPAN: f32 = 0.6;
/// Metres: a wall at least this tall may be drawn as a house, with eaves this wide and this far below its top.
const HOUSE: f32 = 3.5;
const EAVES: f32 = 0.45;
const EAVES_BELOW: f32 = 0.7;
/// From a square to the one beyond each side, in the order of its corners.
const SIDES: [IVec2; 4] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];

/// At least those whose boxes reach over any of `areas`.
pub(super) fn buildings_near(level: &Level, areas: &[Rect]) -> Vec<Shape> {
    let Some(walls) = level.walls() else { return Vec::new() };
    let raster =
        Raster { origin: walls.origin.xz(), size: walls.tile, count: UVec2::new(walls.width, walls.depth) };
    let mut tiles = Tiles { level, raster, floods: vec![0; raster.len()], flood: 0 };
    let squares = areas.iter().flat_map(|area| raster.touched(area.grown(LARGE)).iter());
    squares.filter_map(|square| tiles.building_at(square)).collect()
}

struct Tiles<'a> {
    level: &'a Level,
    raster: Raster,
    /// For each square, the number of the flood that reached it, or 0.
    floods: Vec<u32>,
    flood: u32,
}

impl Tiles<'_> {
    fn top(&self, square: UVec2) -> Option<f32> {
        square.cmplt(self.raster.count).all().then(|| self.level.wall_top(square.x, square.y))?
    }

    fn building_at(&mut self, start: UVec2) -> Option<Shape> {
        if self.floods[self.raster.index(start)] != 0 || self.top(start).is_none() {
            return None;
        }
        self.flood += 1;
        self.floods[self.raster.index(start)] = self.flood;
        let (mut squares, mut done, mut perimeter) = (vec![start], 0, 0.0);
        let (mut min, mut max, mut extent, size) = (start, start, Vec2::ZERO, self.raster.size);
        while let Some(&square) = squares.get(done) {
            (min, max, done) = (min.min(square), max.max(square), done + 1);
            extent = (max - min + 1).as_vec2() * size;
            for side in SIDES {
                let next = square.wrapping_add_signed(side);
                if self.top(next).is_none() {
                    perimeter += side.abs().as_vec2().dot(size.yx());
                    continue;
                }
                let flood = &mut self.floods[self.raster.index(next)];
                if *flood == 0 {
                    *flood = self.flood;
                    squares.push(next);
                } else if *flood != self.flood || extent.max_element() > LARGE {
                    // Only a flood that gave up leaves a neighbour for a later one.
                    return None;
                }
            }
        }
        let area = squares.len() as f32 * size.element_product();
        let is_layout = extent.cmpge(self.level.bounds().extent() * LAYOUT_SPAN).all();
        let is_building = !is_layout && Plan { length: extent.max_element(), area, perimeter }.is_lit_whole();
        is_building.then(|| self.shape_of(&squares))
    }

    fn shape_of(&self, squares: &[UVec2]) -> Shape {
        let mut triangles = Vec::new();
        for (&square, top) in squares.iter().filter_map(|square| Some((square, self.top(*square)?))) {
            let corners =
                [UVec2::ZERO, UVec2::X, UVec2::ONE, UVec2::Y].map(|to| self.raster.corner(square + to));
            let ground = corners.iter().map(|&at| self.level.rough_ground(at)).fold(top, f32::min);
            triangles.extend(flat(corners, top));
            for (index, side) in SIDES.into_iter().enumerate() {
                let bottom = self.top(square.wrapping_add_signed(side)).unwrap_or(ground);
                if bottom + HOUSE < top {
                    let (out, ends) = (side.as_vec2() * EAVES, [corners[index], corners[(index + 1) % 4]]);
                    let [from, to] = [ends[0] - out.perp(), ends[1] + out.perp()];
                    triangles.extend(flat([from, to, to + out, from + out], top - EAVES_BELOW));
                }
                if bottom < top {
                    triangles.extend(upright(corners[index], corners[(index + 1) % 4], bottom, top));
                }
            }
        }
        Shape::solid(triangles)
    }
}
