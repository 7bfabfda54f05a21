//! The sweep over a heightfield, for a row of cells at once.
//!
//! The terrain is first resampled onto a lattice that is a whole number of times finer than the
//! cells. Every cell of a row then has the same bilinear weights at each step, and with the
//! lattice split by phase, its samples are contiguous. Lanes never mix, so each SIMD width gives
//! the same bits.

use super::{Plan, SIDE, Site, VOID, mask::Mask};
use crate::level::Heightfield;
use fearless_simd::{f32x16, prelude::*, u32x16};
use glam::{IVec2, Vec2};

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
pub(super) struct TerrainSweep {
    simd: fearless_simd::Level,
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
    pub fn new(plan: &Plan, field: &Heightfield, simd: fearless_simd::Level) -> Option<Self> {
        let (spacing, cell) = (field.spacing.min_element(), plan.manifest.cell_size);
        let substeps = ((plan.step / (0.75 * spacing)).ceil() as usize).clamp(1, 8);
        let finest = (0.52 * spacing).max(plan.step / substeps as f32 / 2.0);
        let (fine, margin) = ((cell / finest).ceil() as usize, (plan.range / cell) as usize + 2);
        let mut sweep = Self { simd, fine: fine.max(1), margin, substeps, taps: Vec::new() };
        if sweep.row() > 4096 {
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
        SIDE + 2 * self.margin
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
    pub fn lattice(&self, field: &Heightfield, first: Vec2, cell: f32) -> Vec<f32> {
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

    /// What the terrain hides in one direction from each cell of the tile's row `row`.
    #[inline]
    pub fn sweep(
        &self,
        plan: &Plan,
        lattice: &[f32],
        row: usize,
        sites: &[Site],
        direction: usize,
    ) -> [Mask; SIDE] {
        let count = plan.steps * self.substeps;
        let (taps, rows) =
            (&self.taps[direction * count..][..count], &lattice[row * self.fine * self.row()..]);
        let eyes = std::array::from_fn(|lane| sites[lane].eye.unwrap_or(0.0));
        let words = fearless_simd::dispatch!(self.simd, simd => self.sweep_row(simd, rows, taps, eyes));
        std::array::from_fn(|lane| Mask::of_lane(&words, lane))
    }

    #[inline(always)]
    fn sweep_row<S: Simd>(
        &self,
        simd: S,
        lattice: &[f32],
        taps: &[Tap],
        eyes: [f32; SIDE],
    ) -> [[u32; SIDE]; 8] {
        let (eyes, next_row) = (f32x16::load_array(simd, eyes), &lattice[self.row()..]);
        let mut horizon = f32x16::splat(simd, f32::MIN);
        let mut words = [[0; SIDE]; 8];
        for (word, taps) in words.iter_mut().zip(taps.chunks(32 * self.substeps)) {
            let (mut hidden, mut bit, mut until_target) = (u32x16::splat(simd, 0), 1_u32, self.substeps);
            for tap in taps {
                let [left, right] = tap.offsets.map(|offset| offset as usize);
                let ground = f32x16::from_slice(simd, &lattice[left..left + SIDE]) * tap.weights[0]
                    + f32x16::from_slice(simd, &lattice[right..right + SIDE]) * tap.weights[1]
                    + f32x16::from_slice(simd, &next_row[left..left + SIDE]) * tap.weights[2]
                    + f32x16::from_slice(simd, &next_row[right..right + SIDE]) * tap.weights[3];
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

/// The same sweep for one cell, straight from the heightfield.
pub(super) fn sweep_one(plan: &Plan, field: &Heightfield, from: Vec2, eye: f32, direction: Vec2) -> Mask {
    let (mut mask, mut horizon) = (Mask::default(), f32::MIN);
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
