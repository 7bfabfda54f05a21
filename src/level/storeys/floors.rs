//! Every floor of a level, in columns, and which of them are joined.

use crate::level::bounds::Rect;
use crate::level::part::Part;
use crate::level::parts::Floor;
use crate::level::raster::{Raster, Squares};
use crate::level::voxels::{Stack, TriangleVisitor, voxelize};
use glam::{IVec2, UVec2, Vec2};
use std::ops::Range;
use std::sync::Arc;

/// Columns are this many metres wide, or finer so that a small area has `FEWEST_ACROSS` on its longer side.
const COLUMN_SIZE: f32 = 0.125;
const FEWEST_ACROSS: f32 = 128.0;
/// They are coarser where there would be more than this many on the longer side, or in all.
const MOST_ACROSS: f32 = 4096.0;
const MOST_COLUMNS: f32 = 1.0e6;
/// They are coarser too where they would hold more floors than this.
const MOST_SPOTS: f32 = 4.0e6;
/// Metres that one climbs in a step, beside what a slope of 45° gains in a column.
const STEP: f32 = 0.5;
/// Metres above terrain from which an object's surface is a floor of its own.
pub(in crate::level) const ABOVE_TERRAIN: f32 = 0.3;
/// The slope of the steepest upper floor, 55°. A tree's crown is steeper.
const STEEPEST: f32 = 1.43;

pub(super) const WAYS: [IVec2; 4] = [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y];

/// A level's parts, the ground first, and the rule that says which of their surfaces are floors.
#[derive(Clone, Copy)]
pub(in crate::level) struct Geometry<'a> {
    pub parts: &'a [Arc<dyn Part>],
    pub rule: Floor,
}

impl Geometry<'_> {
    pub(super) fn area(self) -> Rect {
        self.parts[0].bounds().rect()
    }

    /// World Y of the terrain or the flat ground, which is NaN over a hole; `None` where meshes are the ground.
    pub fn terrain_at(self, point: Vec2) -> Option<f32> {
        (!self.parts[0].properties().is_stepped).then(|| self.parts[0].rough_ground(point))
    }

    /// Visits the triangles over `area` that may be floors.
    pub fn triangles_over(self, area: Rect, visit: &mut TriangleVisitor) {
        let meshes =
            self.parts.iter().filter(|part| part.properties().is_stepped || part.properties().is_unmapped);
        meshes.for_each(|part| part.triangles_in(area.upright(), visit));
    }

    fn voxelize(self, raster: Raster, visit: impl FnMut(UVec2, &mut Stack)) {
        let all = Squares { first: UVec2::ZERO, end: raster.count };
        voxelize(raster, all, |area, visit| self.triangles_over(area, visit), visit);
    }
}

/// Stands for no join. No more floors than this are kept for a column.
const UNJOINED: u8 = u8::MAX;

/// One floor in one column.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    /// World Y; NaN for a column's ground where it has none.
    pub height: f32,
    pub(super) column: u32,
    /// Whether something solid in the column is at the height of a body that stands there.
    pub(super) is_obstructed: bool,
}

pub(crate) struct Floors {
    pub raster: Raster,
    /// Column `i` owns `spots[first[i]..first[i + 1]]`: its ground, and then its upper floors from the lowest.
    first: Vec<u32>,
    pub spots: Vec<Spot>,
    /// For each spot and each of the `WAYS`, which spot of the next column it is joined to, counted from its ground.
    joins: Vec<[u8; 4]>,
}

impl Floors {
    /// Those over `area`, in at most `most_columns`.
    pub(super) fn find(level: Geometry, area: Rect, most_columns: f32) -> Self {
        let mut floors = Self {
            raster: columns_over(area, most_columns.min(MOST_COLUMNS)),
            first: vec![0],
            spots: Vec::new(),
            joins: Vec::new(),
        };
        let (raster, step, rule) = (floors.raster, floors.step(), level.rule);
        level.voxelize(raster, |column, Stack { solids, surfaces }| {
            let terrain = level.terrain_at(raster.center(column));
            let mut heights = rule.storeys(surfaces).filter(|&y| rule.allows(y)).peekable();
            let ground = terrain.or_else(|| heights.next()).unwrap_or(f32::NAN);
            let upper = heights.filter(|&y| ground.is_nan() || y > ground + ABOVE_TERRAIN);
            floors.spots.extend([ground].into_iter().chain(upper).take(UNJOINED.into()).map(|height| Spot {
                height,
                column: raster.index(column) as u32,
                is_obstructed:
                    solids.iter().any(|&[low, high]| high > height + step && low < height + rule.headroom),
            }));
            floors.first.push(floors.spots.len() as u32);
        });
        let columns = Squares { first: UVec2::ZERO, end: raster.count }.iter();
        let spots =
            columns.flat_map(|column| floors.of(raster.index(column)).map(move |spot| (spot, column)));
        floors.joins = spots
            .map(|(spot, column)| WAYS.map(|way| floors.find_join(spot, column.wrapping_add_signed(way))))
            .collect();
        floors
    }

    /// Metres between floors of neighbouring columns, at most, for them to be joined.
    pub fn step(&self) -> f32 {
        STEP + self.raster.size.x
    }

    /// A column's spots, of which the first is its ground.
    pub fn of(&self, column: usize) -> Range<usize> {
        self.first[column] as usize..self.first[column + 1] as usize
    }

    pub fn is_ground(&self, spot: usize) -> bool {
        self.first[self.spots[spot].column as usize] as usize == spot
    }

    pub(super) fn column_of(&self, spot: usize) -> UVec2 {
        self.raster.square(self.spots[spot].column as usize)
    }

    /// Which of the spots in the column `next` one steps onto from `spot`.
    fn find_join(&self, spot: usize, next: UVec2) -> u8 {
        if next.cmpge(self.raster.count).any() {
            return UNJOINED;
        }
        let (others, height) = (&self.spots[self.of(self.raster.index(next))], self.spots[spot].height);
        let rises = others
            .iter()
            .map(|other| (other.height - height).abs())
            .zip(0..)
            .filter(|&(rise, _)| rise <= self.step());
        rises.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(UNJOINED, |(_, place)| place)
    }

    /// The spot that one steps onto from `spot`, along `WAYS[way]`.
    #[inline]
    fn joined(&self, spot: usize, way: usize) -> Option<usize> {
        let place = Some(self.joins[spot][way]).filter(|&place| place != UNJOINED)?;
        let next = self.spots[spot]
            .column
            .wrapping_add_signed(WAYS[way].x + WAYS[way].y * self.raster.count.x as i32);
        Some(self.first[next as usize] as usize + usize::from(place))
    }

    pub fn neighbours(&self, spot: usize) -> impl Iterator<Item = usize> {
        (0..WAYS.len()).filter_map(move |way| self.joined(spot, way))
    }

    /// Whether it is too steep to stand on. A stair is not, since it is level on one side of each spot.
    pub(super) fn is_steep(&self, spot: usize) -> bool {
        let rise =
            |way| self.joined(spot, way).map(|it| (self.spots[it].height - self.spots[spot].height).abs());
        let along = |axis: usize| {
            rise(2 * axis).into_iter().chain(rise(2 * axis + 1)).reduce(f32::min).unwrap_or(0.0)
        };
        Vec2::new(along(0), along(1)).length() > STEEPEST * self.raster.size.x
    }
}

/// The part of a level in which something is high enough above its ground to be a floor, and the columns that it
/// can afford; `None` if nothing is.
pub(super) fn stacked_area(level: Geometry) -> Option<(Rect, f32)> {
    let mut floors = 0;
    let (raster, mut found) = (columns_over(level.area(), FEWEST_ACROSS * FEWEST_ACROSS), None);
    level.voxelize(raster, |column, Stack { solids, surfaces }| {
        floors += level.rule.storeys(surfaces).skip(1).count();
        let span = solids.first().zip(solids.last()).map(|(lowest, highest)| highest[1] - lowest[0]);
        if span.is_some_and(|span| {
            span >= level.rule.headroom || level.terrain_at(raster.center(column)).is_some()
        }) {
            let rect = Rect { min: raster.corner(column), max: raster.corner(column + 1) };
            found = Some(found.map_or(rect, |all: Rect| all.with(rect)));
        }
    });
    let depth = |area: Rect| {
        1.0 + floors as f32 * raster.size.element_product() / (area.max - area.min).element_product()
    };
    found.map(|area| (area, MOST_SPOTS / depth(area)))
}

fn columns_over(area: Rect, most: f32) -> Raster {
    let extent = area.max - area.min;
    let fine = (extent.max_element() / FEWEST_ACROSS).clamp(1e-3, COLUMN_SIZE);
    let size = fine.max((extent.element_product() / most).sqrt()).max(extent.max_element() / MOST_ACROSS);
    let count = (extent / size).ceil().as_uvec2().max(UVec2::ONE);
    Raster { origin: area.min, size: Vec2::splat(size), count }
}
