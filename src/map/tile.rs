//! Tiles: as files, and decoded for lookups.

use super::Manifest;
use super::codec::{self, Rays, TILE_CELLS, TILE_SIZE};
use crate::spans::{Ray, Spans};
use crate::{Error, Result, envelope::Envelope};
use glam::UVec2;
use std::sync::Arc;

const ENVELOPE: Envelope = Envelope { magic: *b"FOGT", version: 1, what: "tile" };

/// What ties a tile to its bake and its place: the map's id, then the tile's index.
fn label(manifest: &Manifest, index: u32) -> Vec<u8> {
    [manifest.id.as_bytes(), &index.to_le_bytes()].concat()
}

/// Tile `index` as a file.
pub(crate) fn encode_tile(manifest: &Manifest, index: u32, rays: Rays) -> Vec<u8> {
    ENVELOPE.seal(&codec::encode(rays, manifest.steps, label(manifest, index)))
}

/// The file of tile `index` of one map, as that of another whose tile holds the same.
pub(crate) fn relabel_tile(from: &Manifest, to: &Manifest, index: u32, bytes: &[u8]) -> Result<Vec<u8>> {
    Ok(ENVELOPE.seal(&[&label(to, index), check(from, index, bytes)?].concat()))
}

/// The coded rays in a file, if it is whole and is tile `index` of this map.
pub(super) fn check<'a>(manifest: &Manifest, index: u32, bytes: &'a [u8]) -> Result<&'a [u8]> {
    let payload = ENVELOPE.open(bytes)?;
    payload.strip_prefix(label(manifest, index).as_slice()).ok_or_else(|| {
        Error::invalid(if payload.starts_with(manifest.id.as_bytes()) {
            "the tile belongs to another part of the map"
        } else {
            "the tile is from another bake: upload the whole map again"
        })
    })
}

/// A decoded tile. Each cell has as many planes as its busiest direction has boundaries.
pub(super) struct Tile {
    /// Its index; and 0 as the map has it, or else the stamp of the edit after which it was baked again.
    revision: (u32, u64),
    directions: usize,
    /// Metres in one stored step.
    step: f32,
    open: [bool; TILE_CELLS],
    /// Cell `i` owns `planes[first[i]..first[i + 1]]`.
    first: [u32; TILE_CELLS + 1],
    planes: Vec<u8>,
}

impl Tile {
    pub fn decode(manifest: &Manifest, coded: &[u8], revision: (u32, u64)) -> Self {
        let rays = codec::decode(coded, manifest.options.directions, manifest.steps);
        let (mut first, mut planes) = ([0; TILE_CELLS + 1], Vec::new());
        for cell in 0..TILE_CELLS {
            let busiest = Ray(rays.of(cell).iter().fold(u64::MAX, |all, ray| all & ray.0));
            for plane in 0..busiest.len() {
                planes.extend(rays.of(cell).iter().map(|ray| ray.get(plane)));
            }
            first[cell + 1] = planes.len() as u32;
        }
        planes.shrink_to_fit();
        Self { revision, directions: rays.directions, step: manifest.step(), open: rays.open, first, planes }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.planes.len()
    }
}

/// What one cell of a map sees.
#[derive(Clone)]
pub struct Cell {
    tile: Arc<Tile>,
    index: u8,
}

impl std::fmt::Debug for Cell {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Cell").field("open", &self.is_open()).finish_non_exhaustive()
    }
}

impl Cell {
    /// The map's cell `at`, which lies in `tile`.
    pub(super) fn new(tile: Arc<Tile>, at: UVec2) -> Self {
        Self { tile, index: (at.y % TILE_SIZE * TILE_SIZE + at.x % TILE_SIZE) as u8 }
    }

    /// The map's cell `at`, which lies in this one's tile.
    #[inline]
    pub(crate) fn of_same_tile(&self, at: UVec2) -> Self {
        Self::new(self.tile.clone(), at)
    }

    /// Tells it from the same cell on another floor, and before and after a rebake.
    #[cfg_attr(not(feature = "gpu"), expect(dead_code, reason = "only the GPU's cache asks"))]
    pub(crate) fn revision(&self) -> (u32, u64) {
        self.tile.revision
    }

    /// Whether its centre has ground to see from.
    pub fn is_open(&self) -> bool {
        self.tile.open[usize::from(self.index)]
    }

    /// Up to eight planes of a byte per direction. Plane `j` holds boundary `j` in steps, or 255.
    #[doc(hidden)]
    #[inline]
    pub fn planes(&self) -> &[u8] {
        let (first, index) = (&self.tile.first, usize::from(self.index));
        &self.tile.planes[first[index] as usize..first[index + 1] as usize]
    }

    #[inline]
    pub(crate) fn ray(&self, direction: usize) -> Ray {
        let (planes, mut ray, mut index) = (self.planes(), Ray::CLEAR, 0);
        while let Some(&boundary) = planes.get(direction + index * self.tile.directions) {
            (ray, index) = (ray.with(index, boundary), index + 1);
        }
        ray
    }

    /// What it sees in stored direction `direction`, counted from +X towards +Z.
    pub fn spans(&self, direction: u32) -> Spans {
        let mut spans = Spans::CLEAR;
        let ray =
            if self.is_open() { self.ray(direction as usize % self.tile.directions) } else { Ray::until(0) };
        (0..ray.len()).for_each(|index| spans.flip_at(f32::from(ray.get(index)) * self.tile.step));
        spans
    }
}
