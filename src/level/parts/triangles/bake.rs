//! The sweep over a mesh, for a row of cells at once.
//!
//! It reads a [`Lattice`] of columns, so its cost does not follow the number of triangles. From the
//! eye, a solid interval covers a range of slopes. One that reaches down to the horizon raises it;
//! one that floats above, such as a bridge, is kept apart, so that sight passes beneath.
//!
//! A slope is 16 bits: the height that it gains over a reference distance. That distance doubles
//! as the ray goes on, so slopes are as precise far out as near.

use super::blocks::{BLOCK_CELLS, Blocks, LAYERS, Source};
use super::lattice::{Lattice, Window};
use super::scale::{HeightRange, NOTHING, Scale};
use crate::level::part::Part;
use crate::level::raster::Raster;
use crate::level::sweep::{BakeSweep, ROW_CELLS, Row, RowSweep, StepMask, SweepPlan, TileSetup};
use fearless_simd::{i16x16, mask16x16, prelude::*, u16x16};
use glam::{IVec2, UVec2, Vec2, Vec3Swizzles};
use std::cell::OnceCell;

/// Floating ranges of slopes that a ray keeps apart.
const FLOATING: usize = 3;
/// Far out, where directions are about as far apart, columns are three times as wide. They take
/// over after this many of them.
const NEAR: usize = 48;
/// Steps in a word of the sweep's answer.
const WORD: usize = 16;
/// A target stands at least this high, or rounding would hide it behind level ground.
const LEAST_LIFT: i16 = 16;
/// The most that a doubled slope is off by.
const ROUNDING: i16 = 2;
/// Columns in the range, at most, which bounds the time of one ray.
const MOST_IN_RANGE: f32 = 512.0;

/// One column on the way along a direction.
#[derive(Clone, Copy)]
struct Tap {
    /// The way from the cell's own column, as [`Lattice::step`] gives it.
    at: IVec2,
    offset: isize,
    /// The reference distance over those at which the ray enters the column, is at its middle, and
    /// leaves it, in 65,536ths.
    inverses: [i16; 3],
    /// Whether the reference distance doubles here.
    doubles: bool,
    /// The steps that take its target's answer, as a word and bits of it. A tap whose steps span
    /// two words is listed twice.
    word: u8,
    bits: u16,
}

/// What all tiles of one bake share.
pub(super) struct MeshSweep {
    scale: Scale,
    /// The near lattice, and the far one unless cells are too small for that.
    lattices: Vec<Lattice>,
    /// By direction, then by lattice.
    taps: Vec<Vec<Vec<Tap>>>,
}

impl MeshSweep {
    /// The plan's cells are laid from the corner of `ground`.
    pub fn new(plan: &SweepPlan, source: Source, ground: &dyn Part) -> Self {
        let cells =
            Raster { origin: ground.bounds().min.xz(), size: Vec2::splat(plan.cell_size), count: plan.cells };
        let odd = |count: usize| count.saturating_sub(1) | 1;
        let fine =
            odd((plan.cell_size / source.solids.raster.size.x.max(plan.range / MOST_IN_RANGE)) as usize);
        let (coarse, scale) = ((fine / 3) | 1, Scale::new(plan, HeightRange::of(ground)));
        let fines: Vec<_> = [fine].into_iter().chain((coarse < fine).then_some(coarse)).collect();
        let mut taps: Vec<_> =
            plan.directions.iter().map(|&direction| taps_along(plan, &fines, direction)).collect();
        let lattice = |(index, &fine): (usize, &usize)| {
            let farthest = taps.iter().filter_map(|taps| taps[index].last()).map(|tap| tap.at.abs());
            let reach = farthest.fold(IVec2::ZERO, IVec2::max).as_uvec2();
            let lattice = Lattice::new(Blocks::new(source.clone(), cells, fine, scale), reach);
            for tap in taps.iter_mut().flat_map(|taps| &mut taps[index]) {
                (tap.at, tap.offset) = lattice.step(tap.at);
            }
            lattice
        };
        Self { scale, lattices: fines.iter().enumerate().map(lattice).collect(), taps }
    }

    /// Adds what the mesh hides in one direction from each cell of a row. `windows` are those of its tile.
    fn sweep(&self, plan: &SweepPlan, windows: &[Window], row: &Row, masks: &mut [StepMask; ROW_CELLS]) {
        let eyes = std::array::from_fn(|lane| row.sites[lane].eye.map_or(-1, |eye| self.scale.height(eye)));
        let (cell, taps) = (row.sites[0].cell, &self.taps[row.direction]);
        let halves = fearless_simd::dispatch!(plan.simd, simd => self.sweep_row(simd, plan, windows, cell, taps, eyes));
        let words = std::array::from_fn(|word| {
            std::array::from_fn(|lane| {
                u32::from(halves[2 * word][lane]) | u32::from(halves[2 * word + 1][lane]) << 16
            })
        });
        (0..ROW_CELLS).for_each(|lane| masks[lane].add(StepMask::of_lane(&words, lane)));
    }

    /// A lane with no eye has a negative one. No lane's answer depends on when another stops looking, since
    /// that follows the highest ground in the windows, which reach further than an edit outdates tiles.
    #[inline(always)]
    fn sweep_row<S: Simd>(
        &self,
        simd: S,
        plan: &SweepPlan,
        windows: &[Window],
        cell: UVec2,
        taps: &[Vec<Tap>],
        eyes: [i16; ROW_CELLS],
    ) -> [[u16; ROW_CELLS]; 256 / WORD] {
        let (eyes, splat) = (i16x16::load_array(simd, eyes), |value: i16| i16x16::splat(simd, value));
        let lift = self.scale.length(plan.target_height).max(LEAST_LIFT);
        let highest = windows.iter().map(|window| window.highest).max().unwrap_or(0);
        // Heights from the eye: of a missing solid, and of the highest target there can be.
        let (no_solid, highest_target) = (splat(NOTHING) - eyes, (splat(highest + lift) - eyes).max(0));
        // The horizon starts at the ground under the eye, which what follows joins on to.
        let first = taps[0].first().map_or(0, |tap| tap.inverses[1]);
        let mut horizon = slope(splat(-self.scale.length(plan.eye_height)), first);
        let (mut floating, mut any_floating) = ([[splat(i16::MIN); 2]; FLOATING], false);
        // The lanes that may still see something.
        let mut open = eyes.simd_ge(0);
        let (mut hidden, none) = (!open, u16x16::splat(simd, 0));
        let (mut words, mut word, mut bits, mut done) = ([[0; ROW_CELLS]; 256 / WORD], 0, none, 0);
        'ray: for ((lattice, window), taps) in self.lattices.iter().zip(windows).zip(taps) {
            let (values, start) = (window.values(), lattice.start_of(window, cell));
            for tap in &taps[..taps.partition_point(|tap| lattice.holds(cell, tap.at))] {
                let [enter, middle, leave] = tap.inverses;
                if tap.doubles {
                    // Ranges are rounded outwards, so that no gap opens between one and what joins it.
                    horizon = doubled(horizon) + ROUNDING;
                    for range in &mut floating {
                        *range = [doubled(range[0]) - ROUNDING, doubled(range[1]) + ROUNDING];
                    }
                }
                if usize::from(tap.word) != word {
                    (words[word], word, bits, done) = (bits.to_array(), tap.word.into(), none, 0);
                    for [low, high] in floating {
                        horizon = low.simd_le(horizon).select(horizon.max(high), horizon);
                    }
                    open &= !(hidden & horizon.simd_gt(slope(highest_target, middle)));
                    any_floating = floating.iter().any(|range| (range[1].simd_gt(horizon) & open).any_true());
                    if !open.any_true() {
                        break 'ray;
                    }
                }
                let column = &values[start.wrapping_add_signed(tap.offset)..];
                let plane =
                    |plane: usize| i16x16::from_slice(simd, &column[plane * lattice.span..][..ROW_CELLS]);

                if tap.bits != 0 {
                    let ground = plane(0);
                    let target = slope(ground + lift - eyes, middle);
                    let mut behind = target.simd_lt(horizon);
                    if any_floating {
                        for [low, high] in floating {
                            behind |= target.simd_ge(low) & target.simd_lt(high);
                        }
                    }
                    // Over a hole the last answer goes on, which adds no boundary.
                    let stands = ground.simd_gt(NOTHING);
                    hidden = (stands & behind) | (!stands & hidden);
                    (bits, done) = (hidden.select(bits | tap.bits, bits), done | tap.bits);
                }

                // A missing solid must not count as floating above the horizon.
                horizon = horizon.max(slope(no_solid, enter));
                for layer in 0..LAYERS {
                    let (bottom, top) = (plane(1 + 2 * layer) - eyes, plane(2 + 2 * layer) - eyes);
                    let low = slope(bottom, enter).min(slope(bottom, leave));
                    let high = slope(top, enter).max(slope(top, leave));
                    let apart = low.simd_gt(horizon) & open;
                    horizon = apart.select(horizon, horizon.max(high));
                    if !apart.any_true() {
                        // Whatever lies below is under the horizon.
                        break;
                    }
                    any_floating = true;
                    keep_apart(&mut floating, &mut horizon, apart, [low, high]);
                }
            }
        }
        // The last answer goes on to the end, too.
        for word in words.iter_mut().skip(word) {
            (*word, bits, done) = (hidden.select(bits | !done, bits).to_array(), none, 0);
        }
        words
    }
}

impl BakeSweep for MeshSweep {
    fn for_tile<'a>(&'a self, plan: &'a SweepPlan, _tile: &mut TileSetup) -> RowSweep<'a> {
        let windows = OnceCell::<Vec<_>>::new();
        Box::new(move |row: &Row, masks| {
            let around = |lattice: &Lattice| lattice.window(row.sites[0].cell / BLOCK_CELLS);
            self.sweep(plan, windows.get_or_init(|| self.lattices.iter().map(around).collect()), row, masks);
        })
    }

    /// A lattice has seven values for each column.
    fn directions_at_once(&self) -> usize {
        2
    }

    fn is_buried(&self, cell: UVec2, eye: f32) -> bool {
        self.lattices[0].blocks.is_solid(cell, self.scale.height(eye))
    }
}

/// For lattices with `fines` columns to a cell, a tap for each column that the ray passes along its major axis.
/// The columns hold all that touches them, so no wall is stepped over. A tap's way is still in columns.
fn taps_along(plan: &SweepPlan, fines: &[usize], direction: Vec2) -> Vec<Vec<Tap>> {
    let stride = direction / direction.abs().max_element();
    let metres_in = |fine: usize| stride.length() * plan.cell_size / fine as f32;
    let (mut reference, mut step, mut all) = (metres_in(fines[0]) / 2.0, 0, Vec::new());
    for (index, &fine) in fines.iter().enumerate() {
        let (metres, mut taps) = (metres_in(fine), Vec::<Tap>::new());
        // The near lattice goes on until it meets the first column of the far one.
        let meeting = |far: &usize| ((2 * NEAR + 1) * fine).div_ceil(*far) / 2 + 1;
        let longest = (plan.cells.max_element() as usize + ROW_CELLS) * fine;
        for count in if index == 0 { 1 } else { NEAR + 1 }..fines.get(index + 1).map_or(longest, meeting) {
            if step == plan.steps {
                break;
            }
            let at = (stride * count as f32).round().as_ivec2();
            let distances = [-0.5, 0.0, 0.5].map(|part| (count as f32 + part) * metres);
            let doubles = distances[0] >= 2.0 * reference;
            reference *= if doubles { 2.0 } else { 1.0 };
            let inverses = distances.map(|distance| (reference / distance * 32_767.0 + 0.5) as i16);
            let tap = Tap { at, offset: 0, inverses, doubles, word: (step / WORD) as u8, bits: 0 };
            taps.push(tap);
            while step < plan.steps && plan.distance(step) < distances[2] {
                let word = (step / WORD) as u8;
                match taps.last_mut().filter(|tap| tap.word == word) {
                    Some(tap) => (tap.bits, step) = (tap.bits | 1 << (step % WORD), step + 1),
                    None => taps.push(Tap { word, doubles: false, ..tap }),
                }
            }
        }
        all.push(taps);
    }
    all
}

/// The slopes up to `heights` at a distance whose inverse is given. It compiles to one instruction.
#[inline(always)]
fn slope<S: Simd>(heights: i16x16<S>, inverse: i16) -> i16x16<S> {
    i16x16::from_fn(heights.simd, |lane| ((i32::from(heights[lane]) * i32::from(inverse)) >> 16) as i16)
}

/// The same slopes over twice the reference distance. Those that no longer fit are
/// steeper than anything that the ray can still meet.
#[inline(always)]
fn doubled<S: Simd>(slopes: i16x16<S>) -> i16x16<S> {
    let slopes = slopes.max(-16_000).min(16_000);
    slopes + slopes
}

/// In the lanes of `left`, adds a range of slopes to one that it overlaps, else in a place that
/// the horizon has overtaken, else to the last.
#[inline(always)]
fn keep_apart<S: Simd>(
    floating: &mut [[i16x16<S>; 2]; FLOATING],
    horizon: &mut i16x16<S>,
    mut left: mask16x16<S>,
    [low, high]: [i16x16<S>; 2],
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
        *horizon = (left & range[0].simd_le(*horizon)).select(horizon.max(range[1]), *horizon);
        let takes = left & range[1].simd_le(*horizon);
        *range = [takes.select(low, range[0]), takes.select(high, range[1])];
        left &= !takes;
    }
    let last = &mut floating[FLOATING - 1];
    *last = [left.select(last[0].min(low), last[0]), left.select(last[1].max(high), last[1])];
}
