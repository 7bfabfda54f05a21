//! The shells as a texture: for each cell, the two highest pieces over it and the heights that they begin at.

use super::group::Group;
use crate::level::{Bounds, Raster, Rect, Squares};
use crate::sight::GridLayout;
use glam::{UVec2, Vec2};

/// Cells on the level's longer side: as many as the fog has texels, within these, and no finer than these metres.
const FEWEST_ACROSS: u32 = 1024;
const MOST_ACROSS: u32 = 2048;
const FINEST: f32 = 0.125;
/// Cells by which the layer is set off from the level, so that walls at round coordinates are not on a border.
const SET_OFF: f32 = 0.371;
/// Metres that the heights reach below and above the level, which leaves room for edits.
const SPARE_HEIGHT: f32 = 100.0;
/// The code of the greatest height, which nothing reaches.
const NEVER: u16 = u16::MAX >> 1;
/// Cells on the side of a block, the unit in which changes are tracked.
const BLOCK: u32 = 16;

/// A piece's number and a height, and then those of the piece under it. A height is twice its code, and one
/// more if what is below it is inside the piece.
pub(crate) type Cell = [u16; 4];

#[derive(Clone)]
pub(crate) struct Layer {
    pub raster: Raster,
    /// World Y of the height code 0, and the metres from one code to the next.
    pub lowest: f32,
    pub step: f32,
    /// Row by row. Empty until there is a shell.
    pub cells: Vec<Cell>,
    blocks: Raster,
    /// The revision in which each block last changed.
    revisions: Vec<u32>,
}

impl Layer {
    pub(super) fn new(level: Bounds, fog: GridLayout) -> Self {
        let across = fog.width.max(fog.height).clamp(FEWEST_ACROSS, MOST_ACROSS);
        let size = Vec2::splat((level.extent().max_element() / (across - 1) as f32).max(FINEST));
        let count = (level.extent() / size + SET_OFF).as_uvec2() + 1;
        let raster = Raster { origin: level.rect().min - size * SET_OFF, size, count };
        let blocks = Raster { size: size * BLOCK as f32, count: (count + (BLOCK - 1)) / BLOCK, ..raster };
        let step = (level.max.y - level.min.y + 2.0 * SPARE_HEIGHT) / f32::from(NEVER);
        Self {
            raster,
            lowest: level.min.y - SPARE_HEIGHT,
            step,
            cells: Vec::new(),
            blocks,
            revisions: Vec::new(),
        }
    }

    /// Whether it has codes for all of a level's heights.
    pub(super) fn reaches(&self, level: Bounds) -> bool {
        level.min.y >= self.lowest && level.max.y < self.lowest + self.step * f32::from(NEVER)
    }

    fn blocks_of(&self, group: &Group) -> impl Iterator<Item = usize> + use<> {
        let blocks = self.blocks;
        blocks.under(Rect::grown(group.area, self.raster.size.x)).iter().map(move |block| blocks.index(block))
    }

    /// Notes that a group has come or gone in `revision`.
    pub(super) fn touch(&mut self, group: &Group, revision: u32) {
        if !group.spans.is_empty() && self.cells.is_empty() {
            (self.cells, self.revisions) = (vec![[0; 4]; self.raster.len()], vec![0; self.blocks.len()]);
        }
        group.spans.iter().for_each(|span| self.revisions[self.blocks.index(span.cell / BLOCK)] = revision);
    }

    /// Draws the blocks that were touched in `revision` again.
    pub(super) fn paint<'a>(&mut self, groups: impl Iterator<Item = &'a Group>, revision: u32) {
        for squares in self.changed_since(revision - 1) {
            squares.iter().for_each(|cell| self.cells[self.raster.index(cell)] = [0; 4]);
        }
        let is_touched = |block: usize| self.revisions.get(block) == Some(&revision);
        let near =
            groups.filter(|group| self.blocks_of(group).any(is_touched)).flat_map(|group| &group.spans);
        let mut spans: Vec<_> =
            near.filter(|span| is_touched(self.blocks.index(span.cell / BLOCK))).collect();
        spans.sort_unstable_by(|one, other| other.top.total_cmp(&one.top));
        for span in spans {
            let code = (((span.from - self.lowest) / self.step).ceil() as u16).min(NEVER);
            let (cell, height) =
                (&mut self.cells[self.raster.index(span.cell)], code << 1 | u16::from(span.encloses));
            if cell[0] == 0 {
                *cell = [span.piece, height, 0, 0];
            } else if cell[2] == 0 && (code < cell[1] >> 1 || span.encloses) {
                (cell[2], cell[3]) = (span.piece, height);
            }
        }
    }

    /// Rectangles that hold the cells which have changed after `revision`, from the first row on.
    pub fn changed_since(&self, revision: u32) -> Vec<Squares> {
        let mut changed = Vec::new();
        for (row, z) in self.revisions.chunks(self.blocks.count.x as usize).zip(0..) {
            let mut x = 0;
            for run in row.chunk_by(|&one, &other| (one > revision) == (other > revision)) {
                let first = UVec2::new(x, z) * BLOCK;
                x += run.len() as u32;
                let end = (UVec2::new(x, z + 1) * BLOCK).min(self.raster.count);
                changed.extend((run[0] > revision).then_some(Squares { first, end }));
            }
        }
        changed
    }
}
