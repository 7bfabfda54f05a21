//! A mesh as columns of solid intervals, which sweeps read in place of its triangles.

use super::floor::Floor;
use crate::level::breaches::Cut;
use crate::level::raster::Raster;
use crate::level::tracer::{Tracer, pierce};
use crate::math::clip;
use glam::{IVec2, UVec2, Vec2, Vec3, Vec3Swizzles};

/// Rows rasterised at a time, to bound memory.
const BAND: u32 = 16;
/// A rise of this many metres between neighbours, or in one column, is a wall.
const STEP: f32 = 0.5;
/// Metres between two solids, at most, for them to be one.
const TOUCHING: f32 = 0.01;

/// Each column holds every triangle that touches it.
#[derive(Clone)]
pub(super) struct Solids {
    pub raster: Raster,
    /// The ground at each column's centre; NaN for none.
    pub ground: Vec<f32>,
    /// Column `i` owns `intervals[first[i]..first[i + 1]]`.
    pub first: Vec<u32>,
    /// Bottom and top in world Y, lowest first within a column.
    pub intervals: Vec<[f32; 2]>,
}

/// What the triangles left in one column.
#[derive(Default, Clone)]
struct Stack {
    solids: Vec<[f32; 2]>,
    /// Where they cross its centre line, and whether they face up.
    surfaces: Vec<(f32, bool)>,
}

impl Solids {
    /// Voxelises a mesh. The columns of `raster` must be square.
    pub fn new(tracer: &Tracer, floor: Floor, raster: Raster) -> Self {
        let (mut solids, count) =
            (Self { raster, ground: Vec::new(), first: vec![0], intervals: Vec::new() }, raster.count);
        let mut stacks = vec![Stack::default(); (count.x * BAND) as usize];
        for band in (0..count.y).step_by(BAND as usize) {
            let rows = band..count.y.min(band + BAND);
            let [min, max] =
                [UVec2::new(0, rows.start), UVec2::new(count.x, rows.end)].map(|at| raster.corner(at));
            tracer.over(min, max, |triangle| rasterize(raster, triangle, rows.clone(), &mut stacks));
            for stack in &mut stacks[..rows.len() * count.x as usize] {
                solids.ground.push(floor.ground(&mut stack.surfaces).unwrap_or(f32::NAN));
                stack.solids.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
                stack.solids.dedup_by(|upper, lower| {
                    let joined = upper[0] <= lower[1] + TOUCHING;
                    if joined {
                        lower[1] = lower[1].max(upper[1]);
                    }
                    joined
                });
                solids.intervals.append(&mut stack.solids);
                solids.first.push(solids.intervals.len() as u32);
                stack.surfaces.clear();
            }
        }
        solids
    }

    /// A copy with what `cuts` destroy taken out. `ground` gives what is left to stand on there.
    pub fn breached(&self, cuts: &[Cut], ground: impl Fn(Vec2) -> Option<f32>) -> Self {
        let (mut breached, mut ceilings) = (self.clone(), vec![f32::INFINITY; self.raster.len()]);
        for cut in cuts {
            for column in self.raster.covered(cut.rect).iter() {
                let index = self.raster.index(column);
                ceilings[index] = cut.ceiling;
                breached.ground[index] = ground(self.raster.center(column)).unwrap_or(f32::NAN);
            }
        }
        breached.intervals.clear();
        for (index, ceiling) in ceilings.into_iter().enumerate() {
            let kept = self.of(index).iter().filter(|&&[bottom, _]| bottom < ceiling);
            breached.intervals.extend(kept.map(|&[bottom, top]| [bottom, top.min(ceiling)]));
            breached.first[index + 1] = breached.intervals.len() as u32;
        }
        breached
    }

    /// The intervals of column `index`.
    #[inline]
    pub fn of(&self, index: usize) -> &[[f32; 2]] {
        &self.intervals[self.first[index] as usize..self.first[index + 1] as usize]
    }

    /// Whether a column has no ground, holds something solid at body height, or is beside a step.
    pub fn is_barrier(&self, column: UVec2, headroom: f32) -> bool {
        let (index, step) = (self.raster.index(column), STEP + self.raster.size.x);
        let ground = self.ground[index];
        let in_the_way = |&[bottom, top]: &[f32; 2]| top > ground + step && bottom < ground + headroom;
        let beside =
            [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y].map(|way| column.wrapping_add_signed(way));
        let is_step = |&other: &UVec2| {
            other.cmplt(self.raster.count).all()
                && (self.ground[self.raster.index(other)] - ground).abs() > step
        };
        ground.is_nan() || self.of(index).iter().any(in_the_way) || beside.iter().any(is_step)
    }
}

/// Adds a triangle to every column of `rows` that it touches.
fn rasterize(raster: Raster, triangle: [Vec3; 3], rows: std::ops::Range<u32>, stacks: &mut [Stack]) {
    let [a, b, c] = triangle;
    let (first, last) = (raster.square_at(a.min(b).min(c).xz()), raster.square_at(a.max(b).max(c).xz()));
    let (size, slack) = (raster.size.x, raster.size.x * 1e-3);
    let mut strip = Vec::with_capacity(6);
    for z in first.y.max(rows.start)..(last.y + 1).min(rows.end) {
        // The outline of the triangle's part within this row.
        let near = raster.origin.y + z as f32 * size;
        strip.clear();
        for (from, to) in [(a, b), (b, c), (c, a)] {
            let span = clip((0.0, 1.0), from.z, to.z - from.z, near - slack, near + size + slack);
            strip.extend(span.into_iter().flat_map(|(t0, t1)| [t0, t1]).map(|t| from + (to - from) * t));
        }
        let ends = strip.iter().map(|point| raster.square_at(point.xz()).x);
        for x in ends.clone().min().unwrap_or(1)..=ends.max().unwrap_or(0) {
            let left = raster.origin.x + x as f32 * size;
            let mut solid = [f32::INFINITY, f32::NEG_INFINITY];
            for (from, to) in strip.iter().zip(strip.iter().cycle().skip(1)) {
                let span = clip((0.0, 1.0), from.x, to.x - from.x, left - slack, left + size + slack);
                for t in span.into_iter().flat_map(|(t0, t1)| [t0, t1]) {
                    let y = from.y + (to.y - from.y) * t;
                    solid = [solid[0].min(y), solid[1].max(y)];
                }
            }
            let stack = &mut stacks[((z - rows.start) * raster.count.x + x) as usize];
            stack.solids.extend((solid[0] <= solid[1]).then_some(solid));
            stack.surfaces.extend(pierce(Vec2::new(left, near) + size / 2.0, triangle));
        }
    }
}
