//! A mesh as columns of solid intervals, laid out for the sweep: a whole number of them to a cell,
//! so that all the cells of a row read contiguous columns at each step. Heights are 16-bit, which
//! fits a row into one AVX2 register.

use super::solids::Solids;
use crate::level::sweep::{ROW_CELLS, SweepPlan};
use glam::{IVec2, UVec2};

/// Intervals kept for a column. Where it has more, the narrowest gaps are filled.
pub(super) const LAYERS: usize = 3;
/// A column's values: its ground, then each interval's bottom and top, from the highest down.
const PLANES: usize = 1 + 2 * LAYERS;
/// Gaps of fewer metres are filled too.
const CRACK: f32 = 0.2;
/// Heights run from 0 to this, so that the difference of any two fits, `NOTHING` included.
const CEILING: i16 = 16_000;
/// Stands for no ground or no solid: it lies below everything.
pub(super) const NOTHING: i16 = -CEILING;

/// Turns metres into the lattice's heights. They cover only what a line of sight can reach.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    floor: f32,
    per_metre: f32,
    /// The highest ground.
    pub highest: i16,
}

impl Scale {
    pub fn new(plan: &SweepPlan, columns: &Solids) -> Self {
        let grounds = columns.ground.iter().copied().filter(|ground| !ground.is_nan());
        let (low, high) =
            grounds.map(|y| (y, y)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let (floor, ceiling) = (low - 1.0, high + plan.eye_height.max(plan.target_height) + 1.0);
        let scale = Self { floor, per_metre: f32::from(CEILING) / (ceiling - floor), highest: 0 };
        Self { highest: scale.height(high), ..scale }
    }

    /// The height of world Y `y`.
    pub fn height(self, y: f32) -> i16 {
        if y.is_nan() { NOTHING } else { self.length(y - self.floor) }
    }

    pub fn length(self, metres: f32) -> i16 {
        ((metres * self.per_metre + 0.5) as i16).clamp(0, CEILING)
    }
}

pub(super) struct Lattice {
    /// Columns to a cell's side; odd, so that the cell's centre is a column's.
    pub fine: usize,
    /// Cells across, with room for a row of cells to leave it on either side. Planes lie this far apart.
    pub span: usize,
    rows: usize,
    /// By row, then by phase along X, then by plane, then by cell.
    pub values: Vec<i16>,
}

impl Lattice {
    pub fn new(columns: &Solids, fine: usize, scale: Scale) -> Self {
        let (span, rows) =
            (columns.raster.count.x as usize / fine + 3 * ROW_CELLS, columns.raster.count.y as usize);
        let mut lattice = Self { fine, span, rows, values: vec![NOTHING; rows * fine * PLANES * span] };
        let mut solids = Vec::new();
        for (index, &ground) in columns.ground.iter().enumerate() {
            let first = lattice
                .start(index % columns.raster.count.x as usize, index / columns.raster.count.x as usize);
            gather(columns, index, &mut solids);
            solids.retain(|solid| scale.height(solid[0]) < CEILING);
            fill_gaps(&mut solids);
            solids.reverse();
            for (plane, &y) in [ground].iter().chain(solids.as_flattened()).enumerate() {
                lattice.values[first + plane * span] = scale.height(y);
            }
        }
        lattice
    }

    /// Where the values of the column (x, z) start.
    fn start(&self, x: usize, z: usize) -> usize {
        (z * self.fine + x % self.fine) * PLANES * self.span + ROW_CELLS + x / self.fine
    }

    /// Where those of the column under a cell's centre start.
    pub fn start_of(&self, cell: UVec2) -> usize {
        let [x, z] = cell.to_array().map(|cell| cell as usize * self.fine + self.fine / 2);
        self.start(x, z)
    }

    /// For the column that is `columns` away from a cell's own: the cells along X and rows along Z
    /// to it, and how much further on its values start.
    pub fn step(&self, columns: IVec2) -> (IVec2, isize) {
        let (fine, x) = (self.fine as i32, columns.x + self.fine as i32 / 2);
        let at = IVec2::new(x.div_euclid(fine), columns.y);
        let phase = at.y * fine + x.rem_euclid(fine) - fine / 2;
        (at, phase as isize * (PLANES * self.span) as isize + at.x as isize)
    }

    /// Whether some of the row of cells from `cell` on is still over the level after such a step.
    pub fn holds(&self, cell: UVec2, step: IVec2) -> bool {
        let own = UVec2::new(cell.x + ROW_CELLS as u32, (cell.y as usize * self.fine + self.fine / 2) as u32);
        let limit = UVec2::new((self.span - 2 * ROW_CELLS) as u32, self.rows as u32);
        (own.as_ivec2() + step).as_uvec2().cmplt(limit).all()
    }

    /// Columns along the longer side.
    pub fn longest(&self) -> usize {
        (self.span * self.fine).max(self.rows)
    }

    /// Whether a solid holds `height` in the column under a cell's centre.
    pub fn is_solid(&self, cell: UVec2, height: i16) -> bool {
        let value = |plane: usize| self.values[self.start_of(cell) + plane * self.span];
        (0..LAYERS).any(|layer| (value(1 + 2 * layer)..value(2 + 2 * layer)).contains(&height))
    }
}

/// Lists a column's intervals. A face belongs to every column that it touches, which fattens
/// what it bounds by half a column; so where that thing's top covers the centre of a neighbour,
/// the face moves there. A wall too thin for that stays where it is.
fn gather(columns: &Solids, index: usize, solids: &mut Vec<[f32; 2]>) {
    let around = |index: usize| {
        let (width, depth) = (columns.raster.count.x as usize, columns.raster.count.y as usize);
        let near = |at: usize, count: usize| at.saturating_sub(1)..count.min(at + 2);
        near(index / width, depth).flat_map(move |z| near(index % width, width).map(move |x| z * width + x))
    };
    let tops = |index: usize, solid: &[f32; 2]| (columns.ground[index] - solid[1]).abs() < CRACK;
    let (ground, own) = (columns.ground[index], columns.of(index));
    solids.clear();
    for solid in own {
        let moves = !tops(index, solid) && around(index).any(|other| tops(other, solid));
        match moves && solid[1] - solid[0] > CRACK {
            true if (solid[0]..solid[1]).contains(&ground) => solids.push([solid[0], ground]),
            true if solid[1] > ground || ground.is_nan() => {}
            _ => solids.push(*solid),
        }
    }
    for other in
        around(index).filter(|&other| (columns.ground[other] - ground).abs().total_cmp(&CRACK).is_gt())
    {
        solids.extend(columns.of(other).iter().filter(|solid| tops(index, solid) && !tops(other, solid)));
    }
    solids.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
}

/// Joins a column's intervals until there are few enough, and no cracks between them.
fn fill_gaps(solids: &mut Vec<[f32; 2]>) {
    loop {
        let gaps = solids.windows(2).map(|pair| pair[1][0] - pair[0][1]).enumerate();
        match gaps.min_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((below, gap)) if gap < CRACK || solids.len() > LAYERS => {
                solids[below][1] = solids.remove(below + 1)[1].max(solids[below][1])
            }
            _ => return,
        }
    }
}
