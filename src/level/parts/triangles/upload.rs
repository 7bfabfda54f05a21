//! A mesh as `shaders/parts/triangles.wgsl` reads it. After an edit or a breach, only what differs is sent.

use super::geometry::Geometry;
use super::solids::Solids;
use super::voxels::Voxels;
use crate::bvh::Row;
use crate::level::buckets::BucketsUniform;
use crate::level::objects::{Differences, InstanceTables};
use crate::level::raster::Raster;
use crate::level::upload::{Arena, Block, Ledger, Texture, Upload, or_none, snippet};
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use std::collections::BTreeSet;

/// The low bits of a column's second word, which count its solids. The rest say where they start.
const COUNT_BITS: u32 = 6;
/// Merged objects in a row of the table that says which have gone.
const ROW_BITS: usize = 128;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Uniform {
    cuts: BucketsUniform,
    loose: BucketsUniform,
    origin: Vec2,
    scale: Vec2,
    merged_rows: u32,
}

/// The table of solids, with a block for each page of columns.
#[derive(Default)]
struct Pages {
    arena: Arena,
    blocks: Vec<Block>,
}

impl Pages {
    /// Also gives the texture of all columns.
    fn new(solids: &Solids) -> (Self, Texture) {
        let (mut pages, raster) = (Self::default(), solids.raster);
        let mut texels = vec![[0; 2]; raster.len()];
        for voxels in (0..solids.page_count()).map(|page| solids.voxels(page)) {
            let (block, columns) = pages.put(voxels);
            voxels
                .window
                .iter()
                .zip(columns)
                .for_each(|(column, texel)| texels[raster.index(column)] = texel);
            pages.blocks.push(block);
        }
        (pages, Texture::Pairs { size: raster.count, texels })
    }

    /// Writes a page's solids, and gives the texels of its columns.
    fn put(&mut self, voxels: &Voxels) -> (Block, Vec<[u32; 2]>) {
        let two_solids = |pair: &[[f32; 2]]| bytemuck::cast([pair[0], pair[pair.len() - 1]]);
        let block = self.arena.put(voxels.intervals.chunks(2).map(two_solids).collect());
        let column = |(index, &ground): (usize, &f32)| {
            let length = (voxels.of(index).len() as u32).min((1 << COUNT_BITS) - 1);
            [or_none(ground).to_bits(), (2 * block.first + voxels.first[index]) << COUNT_BITS | length]
        };
        (block, voxels.ground.iter().enumerate().map(column).collect())
    }

    /// Gives the columns that differ from those `before`.
    fn follow(&mut self, solids: &Solids, before: &Solids) -> Texture {
        let change = |page: usize| {
            self.arena.free(self.blocks[page]);
            let (window, (block, texels)) = (solids.voxels(page).window, self.put(solids.voxels(page)));
            self.blocks[page] = block;
            (window.first, window.size(), texels.into_flattened())
        };
        let mut columns = Texture::Changes(solids.pages_changed_since(before).map(change).collect());
        if self.arena.overflows() {
            (*self, columns) = Self::new(solids);
        }
        columns
    }
}

/// What the device has.
struct Sent {
    pages: Pages,
    instances: InstanceTables,
    merged_rows: u32,
}

impl Sent {
    /// `marks` are the rows to send of the table of objects that have gone.
    fn send(mut self, solids: &Solids, columns: Texture, marks: impl IntoIterator<Item = usize>) -> Upload {
        let (Raster { origin, size, .. }, geometry) = (solids.raster, &solids.geometry);
        let ((loose, [instances, trees]), (cuts, cut_table)) =
            (self.instances.send(), solids.breaches.upload());
        let runs = marks.into_iter().map(|row| (row, vec![gone_row(geometry, row)])).collect();
        let gone = Texture::Rows { capacity: geometry.first_count().div_ceil(ROW_BITS), runs };
        let uniform = Uniform { cuts, loose, origin, scale: size.recip(), merged_rows: self.merged_rows };
        let textures = vec![columns, self.pages.arena.send(), cut_table, instances, trees, gone];
        Upload::new(snippet!("triangles", "bvh", "parts/cuts", "parts/instances"), uniform, textures)
            .with_ledger(self)
    }
}

fn gone_row(geometry: &Geometry, row: usize) -> Row {
    let word = |first: usize| (0..32).map(|bit| u32::from(geometry.has_lost(first + bit)) << bit).sum();
    [0, 32, 64, 96].map(|first| word(row * ROW_BITS + first))
}

fn merged_tree(geometry: &Geometry) -> Vec<Row> {
    geometry.tree().map_or_else(Vec::new, |tree| tree.tracer.flatten(|place| tree.owners[place]))
}

pub(super) fn upload(solids: &Solids) -> Upload {
    let (geometry, mut loose) = (&solids.geometry, Vec::new());
    geometry.objects.for_each(|it| loose.extend((!geometry.is_merged(it)).then(|| it.clone())));
    let ((pages, columns), tree) = (Pages::new(solids), merged_tree(geometry));
    let sent = Sent { pages, merged_rows: tree.len() as u32, instances: InstanceTables::new(loose, tree) };
    sent.send(solids, columns, 0..geometry.first_count().div_ceil(ROW_BITS))
}

/// For a device that has another version of the same level, of which `ledger` tells.
pub(super) fn upload_changes(solids: &Solids, before: &Solids, ledger: Ledger) -> Upload {
    let Ok(mut sent) = ledger.downcast::<Sent>() else { return upload(solids) };
    let (geometry, mut marks) = (&solids.geometry, BTreeSet::new());
    let Differences { mut gone, mut new } = geometry.objects.differences(&before.geometry.objects);
    for list in [&mut gone, &mut new] {
        marks
            .extend(list.extract_if(.., |it| geometry.is_merged(it)).map(|it| it.serial as usize / ROW_BITS));
    }
    sent.instances.replace(&gone, &new, || merged_tree(geometry));
    let columns = sent.pages.follow(solids, before);
    sent.send(solids, columns, marks)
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
