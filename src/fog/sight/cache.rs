//! The map on the GPU: a texture array of fixed size, used as a ring of rows.
//!
//! A row holds four of one cell's boundaries for every direction, and a busy cell takes two. Cells
//! are added only when a viewer that moved needs them, and the oldest make way.

use crate::gpu::{Gpu, Image};
use crate::map::Manifest;
use crate::sight::WeightedCell;
use std::collections::{HashMap, VecDeque};

/// Rows in a layer; `CACHE_LAYER_ROWS` in `blend.wgsl` agrees.
const LAYER_ROWS: u64 = 1024;
/// Rows that one viewer can need.
const VIEWER_ROWS: u64 = 8;
/// The place of a row that a cell does not have.
pub(super) const NO_ROW: u32 = u32::MAX;

struct Resident {
    key: Key,
    first_row: u64,
}

pub(super) struct Cache {
    pub image: Image,
    directions: usize,
    layer_rows: u64,
    capacity: u64,
    /// Rows are numbered for ever; row `n` lies at `n % capacity`. This is the next.
    head: u64,
    /// Each cell's first row, and the cells from oldest to newest.
    resident: HashMap<Key, u64>,
    order: VecDeque<Resident>,
    /// The oldest row that this update reads, and so must not overwrite.
    pinned: u64,
    /// The rows added in this update.
    staged: Vec<u32>,
}

/// A cell, and which bake of it.
type Key = (glam::UVec2, (u32, u64));

fn key(weighted: &WeightedCell) -> Key {
    (weighted.at, weighted.cell.revision())
}

impl Cache {
    /// A cache of `budget` bytes, or less if the whole map takes less.
    pub fn new(gpu: Gpu, manifest: &Manifest, budget: u64) -> Self {
        let directions = manifest.options.directions;
        let whole_map = (2 * manifest.cell_count()).next_multiple_of(LAYER_ROWS);
        let rows = (budget / (4 * u64::from(directions))).min(whole_map).max(2 * VIEWER_ROWS);
        let (layer_rows, layers) = (rows.min(LAYER_ROWS), (rows / LAYER_ROWS).clamp(1, 256));
        let (size, format) = ([directions, layer_rows as u32], wgpu::TextureFormat::R32Uint);
        Self {
            image: gpu.image_array(
                "fog.cache",
                size,
                Some(layers as u32),
                format,
                wgpu::TextureUsages::COPY_DST | wgpu::TextureUsages::STORAGE_BINDING,
            ),
            directions: directions as usize,
            layer_rows,
            capacity: layer_rows * layers,
            head: 0,
            resident: HashMap::new(),
            order: VecDeque::new(),
            pinned: u64::MAX,
            staged: Vec::new(),
        }
    }

    fn rows_of(&self, weighted: &WeightedCell) -> u64 {
        weighted.cell.planes().len().div_ceil(4 * self.directions) as u64
    }

    /// Begins an update for `viewers` that moved. Old cells that it may overwrite are dropped at
    /// once, so that one which is needed comes back at the head instead of blocking the ring.
    pub fn begin(&mut self, viewers: usize) {
        let spare = (viewers as u64 * VIEWER_ROWS).min(self.capacity / 4);
        self.evict_before((self.head + spare).saturating_sub(self.capacity));
        self.pinned = self.head;
    }

    fn evict_before(&mut self, row: u64) {
        while let Some(oldest) = self.order.front().filter(|oldest| oldest.first_row < row) {
            self.resident.remove(&oldest.key);
            self.order.pop_front();
        }
    }

    /// The places of a cell's two rows, or `None` if this update has no room left for it.
    pub fn rows(&mut self, weighted: &WeightedCell) -> Option<[u32; 2]> {
        let count = self.rows_of(weighted);
        if count == 0 {
            return Some([NO_ROW; 2]);
        }
        let first = match self.resident.get(&key(weighted)) {
            Some(&first) => first,
            None if self.head + count > self.pinned + self.capacity => return None,
            None => self.append(weighted, count),
        };
        self.pinned = self.pinned.min(first);
        let place = |row: u64| (row % self.capacity) as u32;
        Some([place(first), if count > 1 { place(first + 1) } else { NO_ROW }])
    }

    fn append(&mut self, weighted: &WeightedCell, count: u64) -> u64 {
        let first = self.head;
        self.head += count;
        self.evict_before(self.head.saturating_sub(self.capacity));
        self.resident.insert(key(weighted), first);
        self.order.push_back(Resident { key: key(weighted), first_row: first });
        for planes in weighted.cell.planes().chunks(4 * self.directions) {
            let start = self.staged.len();
            self.staged.resize(start + self.directions, u32::MAX);
            for (plane, shift) in planes.chunks(self.directions).zip([0, 8, 16, 24]) {
                for (texel, &boundary) in self.staged[start..].iter_mut().zip(plane) {
                    *texel ^= u32::from(!boundary) << shift;
                }
            }
        }
        first
    }

    /// Uploads the rows added since `begin`.
    pub fn flush(&mut self, gpu: Gpu) {
        let mut texels = &self.staged[..];
        while !texels.is_empty() {
            let left = (texels.len() / self.directions) as u64;
            let row = (self.head - left) % self.capacity;
            let count = left.min(self.layer_rows - row % self.layer_rows);
            let (now, later) = texels.split_at(count as usize * self.directions);
            let at = [0, (row % self.layer_rows) as u32, (row / self.layer_rows) as u32];
            gpu.write(&self.image, at, [self.directions as u32, count as u32], now);
            texels = later;
        }
        self.staged.clear();
    }
}
