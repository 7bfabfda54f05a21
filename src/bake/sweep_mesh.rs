//! The sweep over a mesh, for a row of cells at once.
//!
//! The mesh becomes columns of solid intervals, a whole number of them to a cell, so that all the
//! cells of a row read contiguous columns at each step, however many triangles there are. From the
//! eye, an interval covers a range of slopes. One that reaches down to the horizon raises it;
//! one that floats above, such as a bridge, is kept apart, so that sight passes beneath.

use super::{Plan, SIDE, Site, VOID, mask::Mask};
use crate::{Level, level::Columns};
use fearless_simd::{f32x16, prelude::*, u32x16};
use glam::{IVec2, UVec2, Vec2};

/// Intervals kept for a column. Where it has more, the narrowest gaps are filled.
const LAYERS: usize = 3;
/// A column's values: its ground, then each interval's bottom and top, from the highest down.
const PLANES: usize = 1 + 2 * LAYERS;
/// Floating ranges of slopes that a ray keeps apart.
const FLOATING: usize = 3;
/// Gaps of fewer metres are filled too.
const CRACK: f32 = 0.2;

/// One column on the way along a direction.
struct Tap {
    /// Cells along X and rows along Z from the cell's own column.
    at: IVec2,
    /// Where its values start in the lattice, from those of the cell's own column.
    offset: isize,
    /// One over the distances at which the ray enters it, is at its middle, and leaves it.
    inverses: [f32; 3],
    /// The steps that take its target's answer, as a word of the mask and bits of it. A tap
    /// whose steps span two words is listed twice.
    word: usize,
    bits: u32,
}

/// What all tiles of one bake share.
pub(super) struct MeshSweep {
    simd: fearless_simd::Level,
    /// Columns to a cell's side; odd, so that the cell's centre is a column's.
    fine: usize,
    /// Cells across the lattice, with room for a row of cells to leave it on either side.
    span: usize,
    rows: usize,
    /// The highest ground.
    highest: f32,
    /// By row, then by phase along X, then by plane, then by cell.
    lattice: Vec<f32>,
    taps: Vec<Vec<Tap>>,
}

impl MeshSweep {
    pub fn new(plan: &Plan, level: &Level, simd: fearless_simd::Level) -> Self {
        let (cell, cells) = (plan.manifest.cell_size, UVec2::from(plan.manifest.cells));
        let fine = ((cell / level.column_size().max(plan.range / 512.0)) as usize).saturating_sub(1) | 1;
        let columns = level.voxelize(cell / fine as f32, cells * fine as u32);
        let (span, rows) = (cells.x as usize + 3 * SIDE, columns.depth as usize);
        let lattice = vec![VOID; rows * fine * PLANES * span];
        let highest = columns.ground.iter().copied().fold(VOID, f32::max);
        let mut sweep = Self { simd, fine, span, rows, highest, lattice, taps: Vec::new() };
        let mut solids = Vec::new();
        for (index, &ground) in columns.ground.iter().enumerate() {
            let (x, z) = (index % columns.width as usize, index / columns.width as usize);
            gather(&columns, index, &mut solids);
            fill_gaps(&mut solids);
            solids.reverse();
            let (first, ground) = (sweep.start(x, z), if ground.is_nan() { VOID } else { ground });
            for (plane, value) in [ground].iter().chain(solids.as_flattened()).enumerate() {
                sweep.lattice[first + plane * span] = *value;
            }
        }
        sweep.taps = plan.directions.iter().map(|&direction| sweep.taps_along(plan, direction)).collect();
        sweep
    }

    /// Where the values of the column (x, z) start.
    fn start(&self, x: usize, z: usize) -> usize {
        (z * self.fine + x % self.fine) * PLANES * self.span + SIDE + x / self.fine
    }

    /// Where those of the column under a cell's centre start.
    fn start_of(&self, cell: UVec2) -> usize {
        let [x, z] = cell.to_array().map(|cell| cell as usize * self.fine + self.fine / 2);
        self.start(x, z)
    }

    /// One column for each that the ray passes along its major axis. The columns hold all that
    /// touches them, so no wall is stepped over.
    fn taps_along(&self, plan: &Plan, direction: Vec2) -> Vec<Tap> {
        let (fine, stride) = (self.fine as i32, direction / direction.abs().max_element());
        let metres = stride.length() * plan.manifest.cell_size / fine as f32;
        let (mut taps, mut step) = (Vec::new(), 0);
        for count in 1..(self.span * self.fine).max(self.rows) {
            let column = (stride * count as f32).round().as_ivec2() + IVec2::new(fine / 2, 0);
            let at = IVec2::new(column.x.div_euclid(fine), column.y);
            let phase = at.y * fine + column.x.rem_euclid(fine) - fine / 2;
            let offset = phase as isize * (PLANES * self.span) as isize + at.x as isize;
            let inverses = [-0.5, 0.0, 0.5].map(|part| 1.0 / ((count as f32 + part) * metres));
            taps.push(Tap { at, offset, inverses, word: step / 32, bits: 0 });
            while step < plan.steps && plan.distance(step) < (count as f32 + 0.5) * metres {
                match taps.last_mut().filter(|tap| tap.word == step / 32) {
                    Some(tap) => (tap.bits, step) = (tap.bits | 1 << (step % 32), step + 1),
                    None => taps.push(Tap { at, offset, inverses, word: step / 32, bits: 0 }),
                }
            }
            if step == plan.steps {
                break;
            }
        }
        taps
    }

    /// Whether an eye at height `eye` in this cell's own column is in a solid, so that the sweep
    /// cannot tell which side of it the cell is on.
    pub fn is_buried(&self, cell: UVec2, eye: f32) -> bool {
        let value = |plane: usize| self.lattice[self.start_of(cell) + plane * self.span];
        (0..LAYERS).any(|layer| (value(1 + 2 * layer)..value(2 + 2 * layer)).contains(&eye))
    }

    /// What the mesh hides in one direction from each cell of a row.
    pub fn sweep(&self, plan: &Plan, sites: &[Site], direction: usize) -> [Mask; SIDE] {
        let (cell, taps) = (sites[0].cell, &self.taps[direction]);
        let own =
            IVec2::new((cell.x as usize + SIDE) as i32, (cell.y as usize * self.fine + self.fine / 2) as i32);
        // Beyond these, every lane is outside the level.
        let limit = UVec2::new((self.span - 2 * SIDE) as u32, self.rows as u32);
        let taps = &taps[..taps.partition_point(|tap| (own + tap.at).as_uvec2().cmplt(limit).all())];
        let (eyes, start) =
            (std::array::from_fn(|lane| sites[lane].eye.unwrap_or(VOID)), self.start_of(cell));
        let words =
            fearless_simd::dispatch!(self.simd, simd => self.sweep_row(simd, plan, start, taps, eyes));
        std::array::from_fn(|lane| Mask::of_lane(&words, lane))
    }

    #[inline(always)]
    fn sweep_row<S: Simd>(
        &self,
        simd: S,
        plan: &Plan,
        start: usize,
        taps: &[Tap],
        eyes: [f32; SIDE],
    ) -> [[u32; SIDE]; 8] {
        let (eyes, nothing) = (f32x16::load_array(simd, eyes), f32x16::splat(simd, f32::MIN));
        let real = eyes.simd_gt(VOID);
        // It starts at the ground under the eye, which what follows joins on to.
        let mut horizon =
            f32x16::splat(simd, taps.first().map_or(0.0, |tap| -plan.eye_height * tap.inverses[1]));
        let (mut floating, mut any_floating) = ([[nothing; 2]; FLOATING], false);
        let (mut hidden, none) = (nothing.simd_gt(0.0), u32x16::splat(simd, 0));
        let (mut words, mut word, mut bits, mut done) = ([[0; SIDE]; 8], 0, none, 0);
        let headroom = f32x16::splat(simd, self.highest + plan.target_height) - eyes;
        for tap in taps {
            if tap.word != word {
                (words[word], word, bits, done) = (bits.to_array(), tap.word, none, 0);
                for [low, high] in floating {
                    horizon = low.simd_le(horizon).select(horizon.max(high), horizon);
                }
                any_floating = floating.iter().any(|range| (range[1].simd_gt(horizon) & real).any_true());
                if (!real | (hidden & horizon.simd_gt(headroom.max(0.0) * tap.inverses[1]))).all_true() {
                    break;
                }
            }
            let column = &self.lattice[start.wrapping_add_signed(tap.offset)..];
            let plane = |plane: usize| plane * self.span..plane * self.span + SIDE;
            let [enter, middle, leave] = tap.inverses;

            if tap.bits != 0 {
                let ground = f32x16::from_slice(simd, &column[plane(0)]);
                let slope = (ground + plan.target_height - eyes) * middle;
                let mut behind = slope.simd_lt(horizon);
                if any_floating {
                    for [low, high] in floating {
                        behind |= slope.simd_ge(low) & slope.simd_le(high);
                    }
                }
                // Over a hole the last answer goes on, which adds no boundary.
                let stands = ground.simd_gt(VOID);
                hidden = (stands & behind) | (!stands & hidden);
                (bits, done) = (hidden.select(bits | tap.bits, bits), done | tap.bits);
            }

            for layer in 0..LAYERS {
                let top = f32x16::from_slice(simd, &column[plane(2 + 2 * layer)]);
                let (bottom, top) =
                    (f32x16::from_slice(simd, &column[plane(1 + 2 * layer)]) - eyes, top - eyes);
                let (low, high) = ((bottom * enter).min(bottom * leave), (top * enter).max(top * leave));
                let apart = low.simd_gt(horizon) & real;
                horizon = apart.select(horizon, horizon.max(high));
                if !apart.any_true() {
                    // Whatever lies below is under the horizon.
                    break;
                }
                any_floating = true;
                keep_apart(&mut floating, &mut horizon, apart, [low, high]);
            }
        }
        // The last answer goes on to the end, too.
        for word in words.iter_mut().skip(word) {
            (*word, bits, done) = (hidden.select(bits | !done, bits).to_array(), none, 0);
        }
        words
    }
}

/// In the lanes of `left`, adds a range of slopes to one that it overlaps, else in a place that
/// the horizon has overtaken, else to the last.
#[inline(always)]
fn keep_apart<S: Simd>(
    floating: &mut [[f32x16<S>; 2]; FLOATING],
    horizon: &mut f32x16<S>,
    mut left: fearless_simd::mask32x16<S>,
    [low, high]: [f32x16<S>; 2],
) {
    for range in floating.iter_mut() {
        let joins = left & low.simd_le(range[1]) & high.simd_ge(range[0]);
        *range = [joins.select(range[0].min(low), range[0]), joins.select(range[1].max(high), range[1])];
        left &= !joins;
    }
    if !left.any_true() {
        return;
    }
    for range in floating.iter_mut() {
        *horizon = range[0].simd_le(*horizon).select(horizon.max(range[1]), *horizon);
        let takes = left & range[1].simd_le(*horizon);
        *range = [takes.select(low, range[0]), takes.select(high, range[1])];
        left &= !takes;
    }
    let last = &mut floating[FLOATING - 1];
    *last = [left.select(last[0].min(low), last[0]), left.select(last[1].max(high), last[1])];
}

/// Lists a column's intervals. A face belongs to every column that it touches, which fattens
/// what it bounds by half a column; so where that thing's top covers the centre of a neighbour,
/// the face moves there. A wall too thin for that stays where it is.
fn gather(columns: &Columns, index: usize, solids: &mut Vec<[f32; 2]>) {
    let around = |index: usize| {
        let (width, depth) = (columns.width as usize, columns.depth as usize);
        let near = |at: usize, count: usize| at.saturating_sub(1)..count.min(at + 2);
        near(index / width, depth).flat_map(move |z| near(index % width, width).map(move |x| z * width + x))
    };
    let tops = |index: usize, solid: &[f32; 2]| (columns.ground[index] - solid[1]).abs() < CRACK;
    let (ground, own) = (columns.ground[index], columns.solids_of(index));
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
        solids.extend(
            columns.solids_of(other).iter().filter(|solid| tops(index, solid) && !tops(other, solid)),
        );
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
