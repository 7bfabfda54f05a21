//! Lines as `shaders/parts/lines.wgsl` reads them: one table of the doors, the buckets, and each bucket's segments.

use super::index::Index;
use super::segment::Segment;
use crate::level::upload::{Texture, Upload, or_none, snippet};
use glam::{UVec2, Vec2};

/// A segment's tags. Its door's number, counted from 1, is above them.
const ONE_WAY: u32 = 1;
const VEIL: u32 = 2;
const DOOR_SHIFT: u32 = 2;
const SEGMENT_ROWS: u32 = 2;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Uniform {
    origin: Vec2,
    count: UVec2,
    per_metre: f32,
    first_bucket: u32,
}

/// With `only_doors`, the device has all else already.
pub(super) fn upload(segments: &[Segment], index: &Index, open: &[bool], only_doors: bool) -> Upload {
    let mut rows: Vec<[u32; 4]> = open.iter().map(|&open| [open.into(); 4]).collect();
    let first_bucket = rows.len() as u32;
    let first_entry = first_bucket + index.raster.len() as u32;
    let row_of = |entry: u32| first_entry + SEGMENT_ROWS * entry;
    if !only_doors {
        rows.extend(index.first.windows(2).map(|run| [row_of(run[0]), row_of(run[1]), 0, 0]));
        rows.extend(index.entries.iter().flat_map(|&number| rows_of(&segments[number as usize], number)));
    }
    let (raster, capacity) = (index.raster, row_of(index.entries.len() as u32) as usize);
    let uniform =
        Uniform { origin: raster.origin, count: raster.count, per_metre: 1.0 / raster.size.x, first_bucket };
    Upload::new(snippet!("lines"), uniform, vec![Texture::Rows { capacity, runs: vec![(0, rows)] }])
}

fn rows_of(segment: &Segment, number: u32) -> [[u32; 4]; SEGMENT_ROWS as usize] {
    let Segment { from, to, bottom, top, door, .. } = *segment;
    let tags = (u32::from(segment.is_one_way()) * ONE_WAY)
        | (u32::from(segment.is_veil()) * VEIL)
        | door.map_or(0, |door| (door + 1) << DOOR_SHIFT);
    [bytemuck::cast([from, to]), [or_none(bottom).to_bits(), top.to_bits(), tags, number]]
}
