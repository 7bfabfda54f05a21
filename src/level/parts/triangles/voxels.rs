//! A rectangle of a mesh's columns, each with its ground and its solid intervals.

use super::floor::Floor;
use super::geometry::Geometry;
use crate::level::raster::{Raster, Squares};
use crate::level::voxels::voxelize;

/// Each column holds every triangle that touches it. They are numbered row by row.
pub(super) struct Voxels {
    pub window: Squares,
    /// The ground at each column's centre; NaN for none.
    pub ground: Vec<f32>,
    /// Column `i` owns `intervals[first[i]..first[i + 1]]`.
    pub first: Vec<u32>,
    /// Bottom and top in world Y, lowest first within a column.
    pub intervals: Vec<[f32; 2]>,
}

impl Voxels {
    /// The columns of `raster` must be square.
    pub fn new(geometry: &Geometry, floor: Floor, raster: Raster, window: Squares) -> Self {
        let count = window.size().element_product() as usize;
        let (mut ground, mut first, mut intervals) =
            (Vec::with_capacity(count), Vec::with_capacity(count + 1), Vec::new());
        first.push(0);
        voxelize(
            raster,
            window,
            |area, visit| geometry.triangles_in(area.upright(), visit),
            |_, stack| {
                ground.push(floor.ground(&mut stack.surfaces).unwrap_or(f32::NAN));
                intervals.append(&mut stack.solids);
                first.push(intervals.len() as u32);
            },
        );
        intervals.shrink_to_fit();
        Self { window, ground, first, intervals }
    }

    /// The intervals of column `index`.
    #[inline]
    pub fn of(&self, index: usize) -> &[[f32; 2]] {
        &self.intervals[self.first[index] as usize..self.first[index + 1] as usize]
    }

    /// Replaces each interval by what `left` leaves of it, which is also given its column.
    pub fn trim(&mut self, left: impl Fn(usize, [f32; 2]) -> Option<[f32; 2]>) {
        let (mut first, mut intervals) = (vec![0], Vec::new());
        for index in 0..self.ground.len() {
            intervals.extend(self.of(index).iter().filter_map(|&solid| left(index, solid)));
            first.push(intervals.len() as u32);
        }
        (self.first, self.intervals) = (first, intervals);
    }
}
