//! The bake's sweep: from a row of cells at once, outwards in one direction.

use super::mask::{ROW_CELLS, StepMask};
use glam::{UVec2, Vec2};
use std::panic::{RefUnwindSafe, UnwindSafe};

/// The dimensions of a bake.
pub(crate) struct SweepPlan {
    pub cell_size: f32,
    /// Cells along X and Z.
    pub cells: UVec2,
    pub directions: Vec<Vec2>,
    pub steps: usize,
    /// Metres in a step.
    pub step: f32,
    pub range: f32,
    pub eye_height: f32,
    pub target_height: f32,
    pub simd: fearless_simd::Level,
}

impl SweepPlan {
    /// Metres to the target of step `step`.
    #[inline(always)]
    pub fn distance(&self, step: usize) -> f32 {
        (step as f32 + 0.5) * self.step
    }
}

/// Where one cell looks from.
pub(crate) struct Site {
    pub cell: UVec2,
    pub position: Vec2,
    /// World Y of its eye; `None` where it has no ground.
    pub eye: Option<f32>,
}

/// One row of a tile's cells, in one direction.
pub(crate) struct Row<'a> {
    /// Its number within the tile.
    pub number: usize,
    pub sites: &'a [Site],
    /// An index into [`SweepPlan::directions`].
    pub direction: usize,
}

/// What parts are told of the tile that is baked next.
pub(crate) struct TileSetup {
    /// The centre of its first cell.
    pub first: Vec2,
    /// No ground in range of it is higher. A level's ground lowers this for the parts after it.
    pub highest_ground: f32,
}

/// Adds the steps that a part hides from each cell of a row to that cell's mask.
pub(crate) type RowSweep<'a> = Box<dyn Fn(&Row, &mut [StepMask; ROW_CELLS]) + 'a>;

/// What a part shares between all tiles of one bake.
pub(crate) trait BakeSweep: Send + Sync + UnwindSafe + RefUnwindSafe {
    fn for_tile<'a>(&'a self, plan: &'a SweepPlan, tile: &mut TileSetup) -> RowSweep<'a>;

    /// Directions in which to sweep one row before the next. Neighbouring directions and rows read
    /// nearly the same memory, and this many should keep it in the cache.
    fn directions_at_once(&self) -> usize {
        24
    }

    /// Whether an eye at world Y `eye` over `cell` is inside a solid, so that the sweep cannot tell
    /// which side of it the cell is on.
    fn is_buried(&self, _cell: UVec2, _eye: f32) -> bool {
        false
    }
}
