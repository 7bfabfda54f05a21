//! A group of shapes as voxels, a word for each column, and which of them face the outside.
//!
//! Air is outside if it leaves the group in a straight line in two of nine directions: the eight level ones, and
//! up. So the air under a canopy is outside, and that in a room is not, even with a door or with no roof.

use super::join::Member;
use super::sizes::KNEE;
use crate::level::{Bounds, Raster};
use glam::{IVec2, UVec2, Vec3, Vec3Swizzles};

/// The highest slice that is ever solid. The one above is always air.
const TOP_SLICE: u32 = u64::BITS - 2;
/// Metres: the thinnest slice, and how far a flat roof may lie below its parapet.
const THINNEST: f32 = 0.1;
const PARAPET: f32 = 0.8;
/// Metres above its foot from which a surface may be a roof.
const STOREY: f32 = 2.0;
/// Metres by which a floor's height may vary in a cell.
const LEVEL: f32 = 0.05;
const AROUND: [IVec2; 8] = [
    IVec2::NEG_ONE,
    IVec2::NEG_Y,
    IVec2::new(1, -1),
    IVec2::NEG_X,
    IVec2::X,
    IVec2::new(-1, 1),
    IVec2::Y,
    IVec2::ONE,
];

#[derive(Clone, Copy)]
pub(super) struct Column {
    /// The slices that triangles cross in the cell itself, and in it or its margin.
    solid: u64,
    near: u64,
    outside: u64,
    /// World Y of the lowest and highest triangle, and of the ground or a floor on it.
    pub low: f32,
    pub high: f32,
    pub floor: f32,
    /// The stack that the highest triangle is in.
    pub stack: u32,
    /// Whether anything in it is more than a floor.
    pub stands: bool,
    /// Whether a solid shape is over it.
    pub is_solid: bool,
}

pub(super) struct Voxels {
    /// The level's cells that it covers begin at this one. They leave a border where the level has room.
    pub first: UVec2,
    pub raster: Raster,
    pub columns: Vec<Column>,
    pub bounds: Bounds,
    bottom: f32,
    /// Metres in a slice.
    slice: f32,
}

impl Voxels {
    /// `None` if nothing of `members` is higher than a floor.
    pub fn new(members: &[Member], level: Raster) -> Option<Self> {
        let cells = || members.iter().flat_map(|member| &member.scan.cells);
        let first = cells().map(|it| it.cell).reduce(UVec2::min)?.saturating_sub(UVec2::ONE);
        let end = (cells().map(|it| it.cell).reduce(UVec2::max)? + 2).min(level.count);
        let raster = Raster { origin: level.corner(first), size: level.size, count: end - first };
        let boxes = members.iter().map(|member| member.scan.shape.bounds);
        let bounds = boxes.reduce(|one, it| Bounds { min: one.min.min(it.min), max: one.max.max(it.max) })?;
        let bottom = cells().map(|it| it.ground).fold(f32::INFINITY, f32::min).max(bounds.min.y);
        let slice = ((bounds.max.y - bottom) / TOP_SLICE as f32).max(THINNEST);
        let (low, high, floor) = (f32::INFINITY, f32::NEG_INFINITY, f32::NEG_INFINITY);
        let columns = vec![
            Column {
                solid: 0,
                near: 0,
                outside: 0,
                low,
                high,
                floor,
                stack: 0,
                stands: false,
                is_solid: false
            };
            raster.len()
        ];
        let mut voxels = Self { first, raster, columns, bounds, bottom, slice };
        members.iter().for_each(|member| voxels.add(member));
        let is_high = |column: &Column| column.high > column.floor + KNEE;
        voxels.columns.iter().any(is_high).then(|| voxels.find_outside())?;
        for index in 0..voxels.columns.len() {
            // A roof that runs into a hillside is no floor.
            let column = &voxels.columns[index];
            let is_roof = column.high > (bottom + STOREY).max(column.floor) && !voxels.is_enclosed(column);
            voxels.columns[index].stands = is_high(column) || is_roof;
        }
        Some(voxels)
    }

    fn add(&mut self, Member { scan, stack }: &Member) {
        for (hits, cell) in scan.hits.chunk_by(|one, other| one.cell == other.cell).zip(&scan.cells) {
            let index = self.raster.index(cell.cell - self.first);
            let mut column = self.columns[index];
            column.floor = column.floor.max(cell.ground);
            column.is_solid |= scan.shape.is_solid;
            for hit in hits {
                let slices = u64::MAX << self.slice_at(hit.low) & !(!1 << self.slice_at(hit.high));
                column.near |= slices;
                column.solid |= if hit.is_inside { slices } else { 0 };
                column.low = column.low.min(hit.low);
                if hit.high > column.high {
                    (column.high, column.stack) = (hit.high, *stack);
                }
                if hit.high < (cell.ground + KNEE).min(self.bottom + STOREY) && hit.high - hit.low < LEVEL {
                    column.floor = column.floor.max(hit.high);
                }
            }
            self.columns[index] = column;
        }
    }

    fn slice_at(&self, y: f32) -> u32 {
        (((y - self.bottom) / self.slice) as u32).min(TOP_SLICE)
    }

    /// The column one `step` from another, if it has one there.
    pub fn beside(&self, square: UVec2, step: IVec2) -> Option<usize> {
        let next = square.wrapping_add_signed(step);
        next.cmplt(self.raster.count).all().then(|| self.raster.index(next))
    }

    fn find_outside(&mut self) {
        let sky = |column: &Column| u64::MAX << (u64::BITS - column.solid.leading_zeros());
        let mut once: Vec<u64> = self.columns.iter().map(sky).collect();
        let (mut open, count) = (vec![0; once.len()], self.raster.count);
        for (way, step) in AROUND.into_iter().enumerate() {
            // A column follows the one that it looks through. The first four steps lead to earlier columns.
            let in_order = |at: u32, count: u32| if way < AROUND.len() / 2 { at } else { count - 1 - at };
            for z in 0..count.y {
                for x in 0..count.x {
                    let square = UVec2::new(in_order(x, count.x), in_order(z, count.y));
                    let index = self.raster.index(square);
                    let beyond = self.beside(square, step).map_or(u64::MAX, |next| open[next]);
                    open[index] = beyond & !self.columns[index].solid;
                    self.columns[index].outside |= once[index] & open[index];
                    once[index] |= open[index];
                }
            }
        }
        for column in &mut self.columns {
            for _ in 0..(PARAPET / self.slice) as u32 {
                column.outside |= column.outside >> 1 & sky(column);
            }
        }
    }

    /// For each column, the slices that face the outside: sideways or upwards.
    pub fn shell(&self) -> Vec<u64> {
        let around = |index: usize, beyond: u64, of: &dyn Fn(usize) -> u64| {
            let square = self.raster.square(index);
            AROUND.iter().fold(0, |all, &step| all | self.beside(square, step).map_or(beyond, of))
        };
        let faces = |(index, column): (usize, &Column)| match column.solid {
            0 => 0,
            solid => solid & (column.outside >> 1 | around(index, u64::MAX, &|at| self.columns[at].outside)),
        };
        let exact: Vec<u64> = self.columns.iter().enumerate().map(faces).collect();
        let with_margin = |(index, column): (usize, &Column)| match column.near & !column.solid {
            0 => exact[index],
            margin => exact[index] | margin & (column.outside | around(index, 0, &|at| exact[at])),
        };
        self.columns.iter().enumerate().map(with_margin).collect()
    }

    /// World Y down to which a column with these `shell` slices, at least one, is outside.
    pub fn underside(&self, column: &Column, shell: u64) -> f32 {
        // A slope goes on down in its cell, behind the top of the next.
        let (lowest, most) = (shell.trailing_zeros(), (self.raster.size.x / self.slice) as u32 + 1);
        let below = (column.near << (u64::BITS - 1 - lowest)).leading_ones() - 1;
        (self.bottom + (lowest - below.min(most)) as f32 * self.slice).max(column.low)
    }

    /// Whether a column is shut in just above its floor.
    pub fn is_enclosed(&self, column: &Column) -> bool {
        let knee = column.floor + KNEE;
        (column.near == 0 || knee >= self.bottom) && column.outside >> self.slice_at(knee) & 1 == 0
    }

    /// Whether a point on some surface is on one of the group's.
    pub fn holds(&self, point: Vec3) -> bool {
        let (column, Bounds { min, max }) = (&self.columns[self.raster.index_at(point.xz())], self.bounds);
        let is_in_box = point.cmpge(min - LEVEL).all() && point.cmple(max + LEVEL).all();
        is_in_box && (column.low - LEVEL..=column.high + LEVEL).contains(&point.y)
    }
}
