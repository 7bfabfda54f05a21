//! The sweep over a heightfield, for a row of cells at once.
//!
//! The terrain is first resampled onto a lattice that is a whole number of times finer than the
//! cells. Every cell of a row then has the same bilinear weights at each step, and with the
//! lattice split by phase, its samples are contiguous. Lanes never mix, so each SIMD width gives
//! the same bits.

use super::Heightfield;
use crate::level::sweep::{BakeSweep, ROW_CELLS, Row, RowSweep, StepMask, SweepPlan, TileSetup};
use fearless_simd::{f32x16, prelude::*, u32x16};
use glam::{IVec2, Vec2};
use std::sync::Arc;

/// Stands for a missing height: it hides nothing, and unlike NaN is the same in every SIMD set.
const VOID: f32 = -1e9;
/// Samples along a ray lie at most this share of the terrain's spacing apart, so that none of its peaks is missed.
const SAMPLE_GAP: f32 = 0.75;
/// Samples in one step, at most, which bounds the time on terrain far finer than the steps.
const MOST_SUBSTEPS: usize = 8;
/// The lattice is finer than this share of the terrain's spacing only by rounding. It is a little over
/// a half, so that cells of a whole number of samples do not round up to one point more.
const LATTICE_GAP: f32 = 0.52;
/// Points across a tile's lattice, at most: 64 MiB of heights.
const WIDEST_LATTICE: usize = 4096;

pub(super) fn prepare(plan: &SweepPlan, field: &Arc<Heightfield>) -> Box<dyn BakeSweep> {
    match TerrainSweep::new(plan, field) {
        Some(sweep) => Box::new(sweep),
        None => Box::new(CellByCell(field.clone())),
    }
}

/// One sample along a direction, relative to the first cell of a row.
struct Tap {
    /// Where the two lattice columns around it start, in the nearer of its two rows.
    offsets: [u32; 2],
    weights: [f32; 4],
    /// One over its distance.
    inverse: f32,
    /// The target's height over that distance.
    lift: f32,
}

/// What all tiles of one bake share.
struct TerrainSweep {
    field: Arc<Heightfield>,
    /// Lattice points from one cell to the next.
    fine: usize,
    /// Cells of lattice around the tile.
    margin: usize,
    /// Samples in a step. Only the last is a target; all can hide what follows.
    substeps: usize,
    /// For each direction, `steps * substeps` of them.
    taps: Vec<Tap>,
}

impl TerrainSweep {
    /// `None` where the cells are so much finer than the range that the lattice would be huge.
    fn new(plan: &SweepPlan, field: &Arc<Heightfield>) -> Option<Self> {
        let (spacing, cell) = (field.spacing.min_element(), plan.cell_size);
        let substeps = ((plan.step / (SAMPLE_GAP * spacing)).ceil() as usize).clamp(1, MOST_SUBSTEPS);
        let finest = (LATTICE_GAP * spacing).max(plan.step / substeps as f32 / 2.0);
        let (fine, margin) = ((cell / finest).ceil() as usize, (plan.range / cell) as usize + 2);
        let mut sweep = Self { field: field.clone(), fine: fine.max(1), margin, substeps, taps: Vec::new() };
        if sweep.row() > WIDEST_LATTICE {
            return None;
        }
        for &direction in &plan.directions {
            for sample in 1..=plan.steps * substeps {
                let distance = ((sample as f32 / substeps as f32 - 0.5) * plan.step).max(plan.step / 2.0);
                let at = direction * (distance / cell * sweep.fine as f32);
                let (corner, far) = (at.floor().as_ivec2(), at - at.floor());
                let near = 1.0 - far;
                sweep.taps.push(Tap {
                    offsets: [corner, corner + IVec2::X].map(|point| sweep.offset(point) as u32),
                    weights: [near.x * near.y, far.x * near.y, near.x * far.y, far.x * far.y],
                    inverse: 1.0 / distance,
                    lift: plan.target_height / distance,
                });
            }
        }
        Some(sweep)
    }

    /// Cells across the lattice.
    fn span(&self) -> usize {
        ROW_CELLS + 2 * self.margin
    }

    /// Points across the lattice.
    fn row(&self) -> usize {
        self.span().saturating_mul(self.fine)
    }

    /// Where the lattice keeps `point`, counted from the centre of the tile's first cell.
    fn offset(&self, point: IVec2) -> usize {
        let [x, z] = (point + (self.margin * self.fine) as i32).to_array().map(|value| value as usize);
        z * self.row() + x % self.fine * self.span() + x / self.fine
    }

    /// The terrain around the tile whose first cell is centred on `first`.
    fn lattice(&self, first: Vec2, cell: f32) -> Vec<f32> {
        let field = &self.field;
        let locate = |index: usize, axis: usize| {
            let metres = (index as f32 / self.fine as f32 - self.margin as f32) * cell;
            let at = (first[axis] - field.origin[axis] + metres) / field.spacing[axis];
            let quads = field.quads()[axis] as usize;
            let sample = (at as usize).min(quads - 1);
            (sample, (at - sample as f32).clamp(0.0, 1.0))
        };
        let by_phase = (0..self.row()).map(|slot| slot % self.span() * self.fine + slot / self.span());
        let across: Vec<(usize, f32)> = by_phase.map(|index| locate(index, 0)).collect();
        let (least, most) = (across[0].0, across[self.row() - 1].0 + 1);
        let (mut lattice, mut line) = (Vec::with_capacity(self.row() * self.row()), Vec::new());
        for (sample, within) in (0..self.row()).map(|index| locate(index, 1)) {
            let samples = |row: usize| &field.heights[row * field.width as usize..][least..=most];
            line.clear();
            line.extend(samples(sample).iter().zip(samples(sample + 1)).map(|(a, b)| a + (b - a) * within));
            lattice.extend(across.iter().map(|&(sample, within)| {
                let (a, b) = (line[sample - least], line[sample - least + 1]);
                let y = a + (b - a) * within;
                if y.is_nan() { VOID } else { y }
            }));
        }
        lattice
    }

    #[inline(always)]
    fn sweep_row<S: Simd>(
        &self,
        simd: S,
        lattice: &[f32],
        taps: &[Tap],
        eyes: [f32; ROW_CELLS],
    ) -> [[u32; ROW_CELLS]; 8] {
        let (eyes, next_row) = (f32x16::load_array(simd, eyes), &lattice[self.row()..]);
        let mut horizon = f32x16::splat(simd, f32::MIN);
        let mut words = [[0; ROW_CELLS]; 8];
        for (word, taps) in words.iter_mut().zip(taps.chunks(32 * self.substeps)) {
            let (mut hidden, mut bit, mut until_target) = (u32x16::splat(simd, 0), 1_u32, self.substeps);
            for tap in taps {
                let [left, right] = tap.offsets.map(|offset| offset as usize);
                let ground = f32x16::from_slice(simd, &lattice[left..left + ROW_CELLS]) * tap.weights[0]
                    + f32x16::from_slice(simd, &lattice[right..right + ROW_CELLS]) * tap.weights[1]
                    + f32x16::from_slice(simd, &next_row[left..left + ROW_CELLS]) * tap.weights[2]
                    + f32x16::from_slice(simd, &next_row[right..right + ROW_CELLS]) * tap.weights[3];
                let slope = (ground - eyes) * tap.inverse;
                until_target -= 1;
                if until_target == 0 {
                    hidden = (slope + tap.lift).simd_lt(horizon).select(hidden | bit, hidden);
                    (bit, until_target) = (bit << 1, self.substeps);
                }
                horizon = horizon.max(slope);
            }
            *word = hidden.to_array();
        }
        words
    }
}

impl BakeSweep for TerrainSweep {
    fn for_tile<'a>(&'a self, plan: &'a SweepPlan, tile: &mut TileSetup) -> RowSweep<'a> {
        let lattice = self.lattice(tile.first, plan.cell_size);
        tile.highest_ground = lattice.iter().copied().fold(VOID, f32::max);
        let count = plan.steps * self.substeps;
        Box::new(move |row: &Row, masks| {
            let taps = &self.taps[row.direction * count..][..count];
            let heights = &lattice[row.number * self.fine * self.row()..];
            let eyes = std::array::from_fn(|lane| row.sites[lane].eye.unwrap_or(0.0));
            let words =
                fearless_simd::dispatch!(plan.simd, simd => self.sweep_row(simd, heights, taps, eyes));
            (0..ROW_CELLS).for_each(|lane| masks[lane].add(StepMask::of_lane(&words, lane)));
        })
    }
}

/// The same sweep for one cell at a time, straight from the heightfield.
struct CellByCell(Arc<Heightfield>);

impl BakeSweep for CellByCell {
    fn for_tile<'a>(&'a self, plan: &'a SweepPlan, _tile: &mut TileSetup) -> RowSweep<'a> {
        Box::new(|row: &Row, masks| {
            for (site, mask) in row.sites.iter().zip(masks) {
                let Some(eye) = site.eye else { continue };
                mask.add(sweep_one(plan, &self.0, site.position, eye, plan.directions[row.direction]));
            }
        })
    }
}

fn sweep_one(plan: &SweepPlan, field: &Heightfield, from: Vec2, eye: f32, direction: Vec2) -> StepMask {
    let (mut mask, mut horizon) = (StepMask::default(), f32::MIN);
    for step in 0..plan.steps {
        let distance = plan.distance(step);
        let slope = (field.height(from + direction * distance) - eye) / distance;
        if slope + plan.target_height / distance < horizon {
            mask.hide(step, step + 1);
        }
        horizon = horizon.max(slope);
    }
    mask
}
