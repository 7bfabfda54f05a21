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
}

impl Floors {
    /// Those over `area`.
    pub(super) fn find(level: Geometry, area: Rect) -> Self {
        let mut floors = Self { raster: columns_over(area, MOST_COLUMNS), first: vec![0], spots: Vec::new() };
        let (raster, step, rule) = (floors.raster, floors.step(), level.rule);
        level.voxelize(raster, |column, Stack { solids, surfaces }| {
            let terrain = level.terrain_at(raster.center(column));
            let mut heights = rule.storeys(surfaces).filter(|&y| rule.allows(y)).peekable();
            let ground = terrain.or_else(|| heights.next()).unwrap_or(f32::NAN);
            let upper = heights.filter(|&y| ground.is_nan() || y > ground + ABOVE_TERRAIN);
            floors.spots.extend([ground].into_iter().chain(upper).map(|height| Spot {
                height,
                column: raster.index(column) as u32,
                is_obstructed:
                    solids.iter().any(|&[low, high]| high > height + step && low < height + rule.headroom),
            }));
            floors.first.push(floors.spots.len() as u32);
        });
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

    /// The spot that one steps onto from `spot`, in the next column along `way`.
    pub fn joined(&self, spot: usize, way: IVec2) -> Option<usize> {
        let next = self.column_of(spot).wrapping_add_signed(way);
        let others = next.cmplt(self.raster.count).all().then(|| self.of(self.raster.index(next)))?;
        let rise = |other: usize| (self.spots[other].height - self.spots[spot].height).abs();
        others.filter(|&other| rise(other) <= self.step()).min_by(|&a, &b| rise(a).total_cmp(&rise(b)))
    }

    pub fn neighbours(&self, spot: usize) -> impl Iterator<Item = usize> {
        WAYS.into_iter().filter_map(move |way| self.joined(spot, way))
    }

    /// Whether it is too steep to stand on. A stair is not, since it is level on one side of each spot.
    pub(super) fn is_steep(&self, spot: usize) -> bool {
        let rise =
            |way| self.joined(spot, way).map(|it| (self.spots[it].height - self.spots[spot].height).abs());
        let along = |axis: IVec2| rise(axis).into_iter().chain(rise(-axis)).reduce(f32::min).unwrap_or(0.0);
        Vec2::new(along(IVec2::X), along(IVec2::Y)).length() > STEEPEST * self.raster.size.x
    }
}

/// The part of a level in which something is high enough above its ground to be a floor; `None` if nothing is.
pub(super) fn stacked_area(level: Geometry) -> Option<Rect> {
    let (raster, mut found) = (columns_over(level.area(), FEWEST_ACROSS * FEWEST_ACROSS), None);
    level.voxelize(raster, |column, Stack { solids, .. }| {
        let span = solids.first().zip(solids.last()).map(|(lowest, highest)| highest[1] - lowest[0]);
        if span.is_some_and(|span| {
            span >= level.rule.headroom || level.terrain_at(raster.center(column)).is_some()
        }) {
            let rect = Rect { min: raster.corner(column), max: raster.corner(column + 1) };
            found = Some(found.map_or(rect, |all: Rect| all.with(rect)));
        }
    });
    found
}

fn columns_over(area: Rect, most: f32) -> Raster {
    let extent = area.max - area.min;
    let fine = (extent.max_element() / FEWEST_ACROSS).clamp(1e-3, COLUMN_SIZE);
    let size = fine.max((extent.element_product() / most).sqrt()).max(extent.max_element() / MOST_ACROSS);
    let count = (extent / size).ceil().as_uvec2().max(UVec2::ONE);
    Raster { origin: area.min, size: Vec2::splat(size), count }
}
