//! Walls as the squares of a grid, with vertical faces.

use crate::level::bounds::Bounds;
use crate::level::raster::{Raster, check_raster};
use crate::{Error, Result, limits};
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

/// A grid of squares, each open or a wall. Column is +X and row is +Z.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Walls {
    /// Squares along X.
    pub width: u32,
    /// Squares along Z.
    pub depth: u32,
    /// Height of each square's wall above its ground, row by row; 0 is open.
    pub heights: Vec<f32>,
    /// The outer corner of the first square. Its Y is the ground's, unless there is terrain.
    pub origin: Vec3,
    /// A square's size along X and Z, in metres.
    pub tile: Vec2,
}

impl Walls {
    /// Checks the parts and puts them together.
    pub fn new(width: u32, depth: u32, heights: Vec<f32>, origin: Vec3, tile: Vec2) -> Result<Self> {
        let walls = Self { width, depth, heights, origin, tile };
        walls.measure()?;
        Ok(walls)
    }

    /// The bounds on flat ground, or why this is no grid.
    pub(in crate::level) fn measure(&self) -> Result<Bounds> {
        check_raster("grid", self.raster().count, 1, limits::GRID_SIDE, self.heights.len(), self.tile)?;
        if let Some(height) = self.heights.iter().find(|height| !(0.0..f32::INFINITY).contains(*height)) {
            return Err(Error::invalid(format!("a wall is {height} m high: expected 0 or more")));
        }
        let extent = self.raster().count.as_vec2() * self.tile;
        let highest = self.heights.iter().copied().fold(0.0, f32::max);
        Bounds { min: self.origin, max: self.origin + Vec3::new(extent.x, highest, extent.y) }.checked()
    }

    #[inline]
    pub(super) fn raster(&self) -> Raster {
        Raster { origin: self.origin.xz(), size: self.tile, count: UVec2::new(self.width, self.depth) }
    }

    /// Itself, with as many open squares around it as it takes to cover `area`.
    pub(in crate::level::parts) fn covering(self, area: crate::level::bounds::Rect) -> Result<Self> {
        /// The share of a square that may stay uncovered, against rounding.
        const SLACK: f32 = 1e-3;
        let (own, old) = (self.measure()?.rect(), self.raster());
        let [before, after] =
            [own.min - area.min, area.max - own.max].map(|gap| (gap / self.tile - SLACK).ceil().as_uvec2());
        let count = old.count.saturating_add(before).saturating_add(after);
        if count == old.count {
            return Ok(self);
        }
        limits::check("squares of walls across the terrain", count.max_element().into(), limits::GRID_SIDE)?;
        let mut heights = vec![0.0; count.element_product() as usize];
        for (row, z) in self.heights.chunks(self.width as usize).zip(before.y..) {
            heights[(z * count.x + before.x) as usize..][..row.len()].copy_from_slice(row);
        }
        let shift = before.as_vec2() * self.tile;
        Self::new(count.x, count.y, heights, self.origin - Vec3::new(shift.x, 0.0, shift.y), self.tile)
    }
}
