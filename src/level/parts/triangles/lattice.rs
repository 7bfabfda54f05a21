//! A mesh's columns laid out for the sweep: a whole number of them to a cell, so that all the cells of a row
//! read contiguous values at each step. Each tile gets a window on them, put together from the blocks in reach.

use super::blocks::{BLOCK_CELLS, Blocks, PLANES, Run};
use super::scale::NOTHING;
use crate::level::raster::Squares;
use crate::level::sweep::ROW_CELLS;
use glam::{IVec2, UVec2};

pub(super) struct Lattice {
    pub blocks: Blocks,
    /// The columns that a sweep goes along X and Z, at most.
    reach: UVec2,
    /// Cells across a window, with room for a row of cells to leave it on either side. Planes lie this far apart.
    pub span: usize,
}

/// What the sweeps from one tile read.
pub(super) struct Window {
    /// The cell along X and the row along Z that it begins with.
    first: UVec2,
    /// By row, then by phase along X, then by plane, then by cell.
    runs: Vec<Run>,
    /// The highest ground in its blocks.
    pub highest: i16,
}

impl Window {
    pub fn values(&self) -> &[i16] {
        self.runs.as_flattened()
    }
}

impl Lattice {
    pub fn new(blocks: Blocks, reach: UVec2) -> Self {
        let across = (2 * reach.x.div_ceil(BLOCK_CELLS * blocks.fine as u32) + 1).min(blocks.count.x);
        Self { blocks, reach, span: (across as usize + 2) * ROW_CELLS }
    }

    pub fn window(&self, tile: UVec2) -> Window {
        let (fine, side, runs_across) =
            (self.blocks.fine, BLOCK_CELLS * self.blocks.fine as u32, self.span / ROW_CELLS);
        let first = (tile * side).saturating_sub(self.reach);
        let end = ((tile + 1) * side + self.reach).min(self.blocks.count * side);
        let near = Squares { first: first / side, end: (end - 1) / side + 1 };
        let (in_row, mut highest) = (fine * PLANES, 0);
        let mut runs = vec![[NOTHING; ROW_CELLS]; (end.y - first.y) as usize * in_row * runs_across];
        for at in near.iter() {
            let (block, rows) =
                (self.blocks.get(at), (at.y * side).max(first.y)..((at.y + 1) * side).min(end.y));
            let from = &block.runs[(rows.start - at.y * side) as usize * in_row..][..rows.len() * in_row];
            let start =
                (rows.start - first.y) as usize * in_row * runs_across + 1 + (at.x - near.first.x) as usize;
            runs[start..].iter_mut().step_by(runs_across).zip(from).for_each(|(run, from)| *run = *from);
            highest = highest.max(block.highest);
        }
        Window { first: first.with_x(near.first.x * BLOCK_CELLS), runs, highest }
    }

    /// Where the values of the column under a cell's centre start, in the window of its tile.
    pub fn start_of(&self, window: &Window, cell: UVec2) -> usize {
        let fine = self.blocks.fine;
        let row = cell.y as usize * fine + fine / 2 - window.first.y as usize;
        (row * fine + fine / 2) * PLANES * self.span + ROW_CELLS + (cell.x - window.first.x) as usize
    }

    /// For the column that is `columns` away from a cell's own: the cells along X and rows along Z
    /// to it, and how much further on its values start.
    pub fn step(&self, columns: IVec2) -> (IVec2, isize) {
        let fine = self.blocks.fine as i32;
        let x = columns.x + fine / 2;
        let at = IVec2::new(x.div_euclid(fine), columns.y);
        let phase = at.y * fine + x.rem_euclid(fine) - fine / 2;
        (at, phase as isize * (PLANES * self.span) as isize + at.x as isize)
    }

    /// Whether some of the row of cells from `cell` on is still over the level after such a step.
    pub fn holds(&self, cell: UVec2, step: IVec2) -> bool {
        let (fine, cells) = (self.blocks.fine as u32, self.blocks.cells);
        let own = UVec2::new(cell.x + BLOCK_CELLS, cell.y * fine + fine / 2);
        (own.as_ivec2() + step).as_uvec2().cmplt(UVec2::new(cells.x + BLOCK_CELLS, cells.y * fine)).all()
    }
}
