//! A mesh as columns of solid intervals, which sweeps read in place of its triangles.

use super::floor::Floor;
use crate::level::breaches::Cut;
use crate::level::raster::{Raster, Squares};
use crate::level::tracer::Tracer;
use crate::level::voxels::voxelize;
use glam::{IVec2, UVec2, Vec2};

/// A rise of this many metres between neighbours, or in one column, is a wall.
const STEP: f32 = 0.5;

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

impl Solids {
    /// Voxelises a mesh. The columns of `raster` must be square.
    pub fn new(tracer: &Tracer, floor: Floor, raster: Raster) -> Self {
        let mut solids = Self { raster, ground: Vec::new(), first: vec![0], intervals: Vec::new() };
        let all = Squares { first: UVec2::ZERO, end: raster.count };
        voxelize(
            raster,
            all,
            |area, visit| tracer.over(area.min, area.max, visit),
            |_, stack| {
                solids.ground.push(floor.ground(&mut stack.surfaces).unwrap_or(f32::NAN));
                solids.intervals.append(&mut stack.solids);
                solids.first.push(solids.intervals.len() as u32);
            },
        );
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
