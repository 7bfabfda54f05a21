//! The columns that a bake reads, in a block for each tile. A block is voxelised when a sweep first reaches it,
//! so that baking a few tiles costs what lies around them.

use super::scale::{CEILING, NOTHING, Scale};
use super::solids::Solids;
use super::voxels::Voxels;
use crate::level::bounds::Bounds;
use crate::level::part::Part;
use crate::level::raster::{Raster, Squares};
use crate::level::sweep::ROW_CELLS;
use glam::UVec2;
use std::sync::{Arc, OnceLock};

/// Intervals kept for a column. Where it has more, the gaps that matter least are filled.
pub(super) const LAYERS: usize = 3;
/// A column's values: its ground, then each interval's bottom and top, from the highest down.
pub(super) const PLANES: usize = 1 + 2 * LAYERS;
/// Gaps of fewer metres are filled too.
const CRACK: f32 = 0.2;
/// Cells on a block's side.
pub(super) const BLOCK_CELLS: u32 = ROW_CELLS as u32;

/// One plane's values for a row of cells.
pub(super) type Run = [i16; ROW_CELLS];

/// What a bake's columns are made from.
#[derive(Clone)]
pub(super) struct Source {
    pub solids: Solids,
    /// The ground that is baked, unless it is the mesh's own. Its bounds hold every line of sight.
    pub ground: Option<Arc<dyn Part>>,
}

impl Source {
    fn voxelize(&self, raster: Raster, window: Squares) -> Voxels {
        let mut voxels = Voxels::new(&self.solids.geometry, self.solids.floor, raster, window);
        if let Some(ground) = &self.ground {
            voxels.ground = window.iter().map(|column| ground.rough_ground(raster.center(column))).collect();
            let Bounds { min, max } = ground.bounds();
            voxels.trim(|_, solid| (solid[1] >= min.y && solid[0] <= max.y).then_some(solid));
        }
        voxels
    }
}

pub(super) struct Block {
    /// By row, then by phase along X, then by plane.
    pub runs: Vec<Run>,
    /// The highest ground.
    pub highest: i16,
}

pub(super) struct Blocks {
    /// Columns to a cell's side; odd, so that the cell's centre is a column's.
    pub fine: usize,
    /// Cells and blocks along X and Z.
    pub cells: UVec2,
    pub count: UVec2,
    source: Source,
    columns: Raster,
    scale: Scale,
    blocks: Vec<OnceLock<Block>>,
}

impl Blocks {
    /// For `cells`, with `fine` columns to the side of each.
    pub fn new(source: Source, cells: Raster, fine: usize, scale: Scale) -> Self {
        let columns = Raster { size: cells.size / fine as f32, count: cells.count * fine as u32, ..cells };
        let count = (cells.count + (BLOCK_CELLS - 1)) / BLOCK_CELLS;
        let blocks = (0..count.element_product()).map(|_| OnceLock::new()).collect();
        Self { fine, cells: cells.count, count, source, columns, scale, blocks }
    }

    pub fn get(&self, block: UVec2) -> &Block {
        self.blocks[(block.y * self.count.x + block.x) as usize].get_or_init(|| self.make(block))
    }

    fn make(&self, block: UVec2) -> Block {
        let (fine, scale, side) = (self.fine, self.scale, BLOCK_CELLS * self.fine as u32);
        let own = Squares { first: block * side, end: ((block + 1) * side).min(self.columns.count) };
        let columns = self.source.voxelize(self.columns, own.grown(1, self.columns.count));
        let (mut runs, mut highest) = (vec![[NOTHING; ROW_CELLS]; side as usize * fine * PLANES], 0);
        let mut solids = Vec::new();
        for column in own.iter() {
            let (index, [x, z]) =
                (columns.window.place_of(column), (column - own.first).to_array().map(|it| it as usize));
            gather(&columns, column, &mut solids);
            solids.retain(|solid| scale.height(solid[0]) < CEILING);
            fill_gaps(&mut solids, columns.ground[index]);
            solids.reverse();
            let planes = &mut runs[(z * fine + x % fine) * PLANES..];
            for (run, &y) in
                planes.iter_mut().zip([columns.ground[index]].iter().chain(solids.as_flattened()))
            {
                run[x / fine] = scale.height(y);
            }
            highest = highest.max(planes[0][x / fine]);
        }
        Block { runs, highest }
    }

    /// Whether a solid holds `height` in the column under a cell's centre.
    pub fn is_solid(&self, cell: UVec2, height: i16) -> bool {
        let (fine, [x, z]) = (self.fine, (cell % BLOCK_CELLS).to_array().map(|it| it as usize));
        let planes = &self.get(cell / BLOCK_CELLS).runs[((z * fine + fine / 2) * fine + fine / 2) * PLANES..];
        (0..LAYERS).any(|layer| (planes[1 + 2 * layer][x]..planes[2 + 2 * layer][x]).contains(&height))
    }
}

/// Lists a column's intervals. A face belongs to every column that it touches, which fattens
/// what it bounds by half a column; so where that thing's top covers the centre of a neighbour,
/// the face moves there. A wall too thin for that stays where it is.
fn gather(columns: &Voxels, column: UVec2, solids: &mut Vec<[f32; 2]>) {
    let (window, index) = (columns.window, columns.window.place_of(column));
    // At the level's edge, a column stands in for the neighbours that it lacks.
    let (first, last) = (column.max(window.first + 1) - 1, (column + 1).min(window.end - 1));
    let rows = [first.y, column.y, last.y];
    let around = rows.map(|z| [first.x, column.x, last.x].map(|x| window.place_of(UVec2::new(x, z))));
    let around = around.as_flattened();
    let tops = |index: usize, solid: &[f32; 2]| (columns.ground[index] - solid[1]).abs() < CRACK;
    let (ground, own) = (columns.ground[index], columns.of(index));
    solids.clear();
    for solid in own {
        let moves = !tops(index, solid) && around.iter().any(|&other| tops(other, solid));
        match moves && solid[1] - solid[0] > CRACK {
            true if (solid[0]..solid[1]).contains(&ground) => solids.push([solid[0], ground]),
            true if solid[1] > ground || ground.is_nan() => {}
            _ => solids.push(*solid),
        }
    }
    for &other in
        around.iter().filter(|&&other| (columns.ground[other] - ground).abs().total_cmp(&CRACK).is_gt())
    {
        solids.extend(columns.of(other).iter().filter(|solid| tops(index, solid) && !tops(other, solid)));
    }
    solids.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
}

/// Joins a column's intervals until there are few enough, and no cracks between them. Lines of sight keep near the
/// `ground`, so a gap counts for less the further it is from that, as on the other decks of a car park.
fn fill_gaps(solids: &mut Vec<[f32; 2]>, ground: f32) {
    let worth = |pair: &[[f32; 2]]| {
        let (low, high) = (pair[0][1], pair[1][0]);
        let away = 1.0 + (low - ground).max(ground - high).max(0.0);
        if high - low < CRACK { 0.0 } else { (high - low) / (away * away) }
    };
    loop {
        match solids.windows(2).map(worth).enumerate().min_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((below, worth)) if worth == 0.0 || solids.len() > LAYERS => {
                solids[below][1] = solids.remove(below + 1)[1].max(solids[below][1])
            }
            _ => return,
        }
    }
}
