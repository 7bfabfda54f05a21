//! Walls as tiles with vertical faces.

use super::{Bounds, Columns, Heightfield, Rect, check_extent, check_raster};
use crate::{Error, Result, limits};
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

/// A grid of tiles, each open or a wall. Column is +X and row is +Z.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Walls {
    /// Tiles along X.
    pub width: u32,
    /// Tiles along Z.
    pub depth: u32,
    /// Height of each tile's wall above its ground, row by row; 0 is open.
    pub heights: Vec<f32>,
    /// The outer corner of the first tile. Its Y is the ground's, unless there is terrain.
    pub origin: Vec3,
    /// A tile's size along X and Z, in metres.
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
    pub(super) fn measure(&self) -> Result<Bounds> {
        check_raster("grid", self.size(), 1, limits::GRID_SIDE, self.heights.len(), self.tile)?;
        if let Some(height) = self.heights.iter().find(|height| !(0.0..f32::INFINITY).contains(*height)) {
            return Err(Error::invalid(format!("a wall is {height} m high: expected 0 or more")));
        }
        let extent = self.size().as_vec2() * self.tile;
        let highest = self.heights.iter().copied().fold(0.0, f32::max);
        check_extent(Bounds { min: self.origin, max: self.origin + Vec3::new(extent.x, highest, extent.y) })
    }

    pub(crate) fn size(&self) -> UVec2 {
        UVec2::new(self.width, self.depth)
    }

    /// `point` in tiles from the origin.
    #[inline]
    fn local(&self, point: Vec2) -> Vec2 {
        (point - self.origin.xz()) / self.tile
    }

    #[inline]
    pub(crate) fn index(&self, tile: UVec2) -> usize {
        (tile.y * self.width + tile.x) as usize
    }

    /// The index of the tile that holds `point`; the far edges belong to the last tiles.
    #[inline]
    pub(super) fn index_at(&self, point: Vec2) -> Option<usize> {
        let at = self.local(point);
        let inside = at.cmpge(Vec2::ZERO).all() && at.cmple(self.size().as_vec2() + 1e-3).all();
        inside.then(|| self.index(at.as_uvec2().min(self.size() - 1)))
    }

    fn center(&self, index: usize) -> Vec2 {
        let tile = UVec2::new(index as u32 % self.width, index as u32 / self.width);
        self.origin.xz() + (tile.as_vec2() + 0.5) * self.tile
    }

    /// World Y of each tile's top; minus infinity for an open tile.
    pub(super) fn tops(&self, terrain: Option<&Heightfield>) -> Vec<f32> {
        let top = |(index, &height): (usize, &f32)| {
            if height == 0.0 {
                return f32::NEG_INFINITY;
            }
            let ground = terrain.map(|field| field.height(self.center(index))).filter(|y| !y.is_nan());
            ground.unwrap_or(self.origin.y) + height
        };
        self.heights.iter().enumerate().map(top).collect()
    }

    /// The tiles whose centres lie in `rect`, and the one under its own centre.
    pub(super) fn within(&self, rect: Rect) -> impl Iterator<Item = usize> {
        let covered = rect.covered(self.origin.xz(), self.tile, self.size()).map(|tile| self.index(tile));
        covered.chain(self.index_at((rect.min + rect.max) / 2.0))
    }

    /// The fraction of the segment at which it first enters a wall.
    #[inline]
    pub(super) fn hit(&self, tops: &[f32], columns: &Columns, from: Vec3, to: Vec3) -> Option<f32> {
        let rise = to.y - from.y;
        columns.walk_near_barriers(from.xz(), to.xz(), |tile, enter, leave| {
            let top = tops[self.index(tile)];
            if top == f32::NEG_INFINITY {
                None
            } else if from.y + rise * enter < top {
                Some(enter)
            } else {
                (from.y + rise * leave < top).then(|| (top - from.y) / rise)
            }
        })
    }
}
