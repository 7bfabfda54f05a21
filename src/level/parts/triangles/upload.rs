//! A mesh as `shaders/parts/triangles.wgsl` reads it.

use super::solids::Solids;
use crate::level::buckets::BucketsUniform;
use crate::level::raster::Raster;
use crate::level::upload::{Texture, Upload, or_none, snippet};
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

/// The low bits of a column's second word, which count its solids. The rest say where they start.
const COUNT_BITS: u32 = 6;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Uniform {
    cuts: BucketsUniform,
    origin: Vec2,
    scale: Vec2,
}

pub(super) fn upload(solids: &Solids) -> Upload {
    let (Raster { origin, size, count }, mut all) = (solids.raster, Vec::new());
    let column = |index: usize| {
        let (column, first) = (solids.column(solids.raster.square(index)), all.len() as u32);
        all.extend_from_slice(column.solids());
        let length = (column.solids().len() as u32).min((1 << COUNT_BITS) - 1);
        [or_none(column.ground()).to_bits(), first << COUNT_BITS | length]
    };
    let columns = Texture::Pairs { size: count, texels: (0..solids.raster.len()).map(column).collect() };
    let two_solids = |pair: &[[f32; 2]]| bytemuck::cast([pair[0], pair[pair.len() - 1]]);
    let intervals = Texture::Table(all.chunks(2).map(two_solids).collect());

    let (buckets, cuts) = solids.breaches.upload();
    let uniform = Uniform { cuts: buckets, origin, scale: size.recip() };
    Upload::new(snippet!("triangles", "bvh", "parts/cuts"), uniform, vec![columns, intervals, cuts])
}

/// A column is solid wherever a wall touches it. For an eye in such a column, this is the shortest
/// step to a free one that the eye can get to by a `clear` line.
pub(super) fn step_out_of_solids(solids: &Solids, eye: Vec3, clear: impl Fn(Vec3) -> bool) -> Option<Vec2> {
    let is_free = |step: Vec2| {
        let column = solids.column_at(eye.xz() + step).solids();
        !column.iter().any(|&[bottom, top]| (bottom..=top).contains(&eye.y))
    };
    if is_free(Vec2::ZERO) {
        return None;
    }
    let ways = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)].map(IVec2::from);
    let steps =
        [1, 2].into_iter().flat_map(|columns| ways.map(|way| (way * columns).as_vec2() * solids.raster.size));
    steps.into_iter().find(|&step| is_free(step) && clear(eye + step.extend(0.0).xzy()))
}
