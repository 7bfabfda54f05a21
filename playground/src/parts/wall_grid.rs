//! A grid of wall squares. Each block of them is drawn as what it stands for.

use super::part::Part;
use super::properties::Properties;
use super::terrain::Terrain;
use crate::modelling::buildings;
use crate::modelling::ground_map::GroundShading;
use crate::modelling::segments::Segment;
use crate::modelling::shapes::{Paint, Shapes, corners, hash};
use crate::modelling::site::Site;
use crate::modelling::wall_tops::{Block, NEIGHBOURS, WallTops};
use fogline::Level;
use fogline::glam::{Vec2, Vec3Swizzles};
use fogline::level::{LineKind, Walls};

/// A grid with more squares along a side, or that makes more blocks, is thinned until it does not.
const MOST_SQUARES: usize = 2048;
const MOST_BLOCKS: usize = 120_000;
/// Squares that a house or a tower has at least along each side, and a tower at most.
const BUILDING_SQUARES: i32 = 4;
const TOWER_SQUARES: i32 = 5;
/// Metres above which such a block is a tower, and above which a thin wall has battlements.
const TOWER_HEIGHT: f32 = 7.5;
const RAMPART_HEIGHT: f32 = 3.2;
const ROOFS: [u32; 5] = [0xa06c52, 0x5f7d78, 0x69758a, 0xb08a5c, 0x855a52];

pub struct WallGrid<'a> {
    level: &'a Level,
    walls: &'a Walls,
    /// What the walls stand on, unless that is flat.
    terrain: Option<Terrain<'a>>,
}

impl<'a> WallGrid<'a> {
    pub fn of(level: &'a Level) -> Option<Self> {
        Some(Self { level, walls: level.walls()?, terrain: Terrain::of(level) })
    }

    fn longer_side(&self) -> usize {
        self.walls.width.max(self.walls.depth) as usize
    }

    fn footing(&self, at: Vec2) -> f32 {
        self.terrain.as_ref().map_or(self.walls.origin.y, |terrain| terrain.footing(at))
    }

    /// Whether the square at a point was built as a wall, destroyed since or not.
    fn was_wall(&self, at: Vec2) -> bool {
        let walls = self.walls;
        let square = (at - walls.origin.xz()) / walls.tile;
        let inside = square.min_element() >= 0.0 && square.x < walls.width as f32;
        let index = square.y as usize * walls.width as usize + square.x as usize;
        inside && walls.heights.get(index).is_some_and(|&height| height > 0.0)
    }

    /// The standing walls, merged.
    fn merged(&self) -> (WallTops, Vec<Block>) {
        let mut stride = self.longer_side().div_ceil(MOST_SQUARES);
        loop {
            let tops = WallTops::new(self.walls, stride, |column, row| self.level.wall_top(column, row));
            let blocks = tops.blocks();
            if blocks.len() <= MOST_BLOCKS {
                return (tops, blocks);
            }
            stride *= 2;
        }
    }
}

impl Part for WallGrid<'_> {
    fn properties(&self) -> Properties {
        Properties {
            square: Some(self.walls.tile),
            square_origin: self.walls.origin.xz(),
            ..Properties::default()
        }
    }

    fn shading_texels(&self) -> usize {
        2 * self.longer_side()
    }

    fn add_occlusion(&self, GroundShading { raster, occlusion, .. }: &mut GroundShading) {
        let walled = raster.sample(|at| f32::from(self.was_wall(at)));
        for (occlusion, nearby) in occlusion.iter_mut().zip(raster.blur(&walled, self.walls.tile.x)) {
            *occlusion += nearby;
        }
    }

    fn outline(&self) -> Option<Vec<Segment>> {
        let (tops, blocks) = self.merged();
        let mut sides = Vec::new();
        for block in blocks {
            tops.visit_sides(block, tops.at(block.first), |ends, _| {
                sides.push(Segment::new(LineKind::Wall, ends))
            });
        }
        Some(sides)
    }

    fn add_structures(&self, shapes: &mut Shapes, site: &Site) {
        let (tops, blocks) = self.merged();
        let groups = if site.furnished { Vec::new() } else { tops.groups() };
        let is_town = site.furnished && self.terrain.is_some();

        for block @ Block { first, end } in blocks {
            let (min, max, top) = (tops.corner(first), tops.corner(end), tops.at(first));
            let feet = corners(min, max).map(|corner| self.footing(corner));
            let bottom = feet.into_iter().fold(self.footing(min.midpoint(max)), f32::min);
            let (width, length) = ((end - first).min_element(), (end - first).max_element());
            let seed = hash(first.x as u32, first.y as u32);
            // Asked of the walls as built, so that what a breach leaves standing does not turn into a tree.
            let adjoins =
                |step| tops.index(first + step).is_some_and(|index| self.walls.heights[index] > 0.0);
            let is_building = is_town && width >= BUILDING_SQUARES;
            if is_town && !NEIGHBOURS.into_iter().any(adjoins) {
                buildings::pine(shapes, min.midpoint(max), [bottom, top], seed);
            } else if is_building && length <= TOWER_SQUARES && top - bottom > TOWER_HEIGHT {
                buildings::tower(shapes, min, max, [bottom, top]);
            } else if is_building {
                buildings::house(shapes, min, max, [bottom, top], seed);
            } else {
                let lid = match tops.index(first).and_then(|index| groups.get(index)) {
                    Some(&group) => Paint::rough(ROOFS[(hash(group, 1) * ROOFS.len() as f32) as usize]),
                    None => Paint::rough(if is_town { 0xc2baa8 } else { 0x6b6772 }),
                };
                tops.visit_sides(block, top, |ends, way| {
                    shapes.wall(ends, [bottom, top], way, buildings::STONE)
                });
                shapes.lid(min, max, top, lid);
                if is_town && top - bottom > RAMPART_HEIGHT && width == 1 && length > 2 {
                    buildings::merlons(shapes, min, max, top);
                }
            }
        }
    }

    /// Looks for a standing wall at 7 × 7 points.
    fn is_breakable_near(&self, center: Vec2, reach: Vec2) -> bool {
        let mut points =
            (0..49).map(|i| center + reach * Vec2::new((i % 7 - 3) as f32, (i / 7 - 3) as f32) / 3.0);
        points.any(|point| self.level.surface(point) != self.level.ground(point))
    }
}
