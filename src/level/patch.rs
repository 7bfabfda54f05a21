//! New heights for a part of a level's terrain.

use super::raster::Squares;
use crate::{Error, Result, limits};
use glam::UVec2;

/// A rectangle of height samples. Column is +X and row is +Z.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct TerrainPatch {
    /// The terrain's column of its first sample.
    pub column: u32,
    /// The terrain's row of its first sample.
    pub row: u32,
    /// Samples along X.
    pub width: u32,
    /// Samples along Z.
    pub depth: u32,
    /// World Y of each sample, row by row. NaN makes a hole.
    pub heights: Vec<f32>,
}

impl TerrainPatch {
    /// Puts the parts together. They are checked when the patch is applied.
    pub fn new(column: u32, row: u32, width: u32, depth: u32, heights: Vec<f32>) -> Self {
        Self { column, row, width, depth, heights }
    }

    /// Whether both have the same heights and the same holes.
    pub(crate) fn has_heights_of(&self, other: &Self) -> bool {
        self.heights.iter().map(|y| y.to_bits()).eq(other.heights.iter().map(|y| y.to_bits()))
    }

    /// The samples that it replaces in a terrain of `size` of them, or why it cannot.
    pub(crate) fn samples_in(&self, size: UVec2) -> Result<Squares> {
        let Self { column, row, width, depth, ref heights } = *self;
        let refuse =
            |cause: String| Err(Error::invalid(format!("a patch of {width} × {depth} samples {cause}")));
        let first = UVec2::new(column, row);
        let end = first.saturating_add(UVec2::new(width, depth));
        if width == 0 || depth == 0 {
            return refuse("is empty".into());
        }
        if end.cmpgt(size).any() {
            let [columns, rows] = size.to_array();
            return refuse(format!("at column {column}, row {row} leaves the terrain's {columns} × {rows}"));
        }
        if heights.len() as u64 != u64::from(width) * u64::from(depth) {
            return refuse(format!("was given {} heights", heights.len()));
        }
        match heights.iter().find(|y| y.abs() > limits::COORDINATE) {
            Some(y) => refuse(format!("has a height of {y} m, over the limit of {} m", limits::COORDINATE)),
            None => Ok(Squares { first, end }),
        }
    }
}
