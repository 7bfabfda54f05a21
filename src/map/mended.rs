//! The tiles of a map that edits to its level have outdated, and those that were baked again since.

use super::Manifest;
use super::codec::TILE_SIZE;
use super::tile::{self, Cell, Tile};
use crate::level::Rect;
use crate::persistent::{PersistentList, new_stamp};
use crate::{Error, Result};
use glam::{UVec2, Vec2};
use std::collections::BTreeSet;
use std::sync::Arc;

/// Cells beyond the baked range that a sweep reads.
const MARGIN: f32 = 3.0;

#[derive(Clone)]
struct Revision {
    /// Of the latest edit that reached the tile.
    stamp: u64,
    /// Its file and what that holds, once it is baked again.
    baked: Option<(Arc<[u8]>, Arc<Tile>)>,
}

/// Clones are cheap, and do not follow each other's changes.
#[derive(Clone)]
pub(crate) struct Mended {
    revisions: PersistentList<Revision>,
    outdated: Arc<BTreeSet<u32>>,
}

impl std::fmt::Debug for Mended {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Mended").field("outdated", &self.outdated.len()).finish_non_exhaustive()
    }
}

/// What there is for a cell whose tile an edit has reached.
pub(crate) enum Mending {
    Outdated,
    Baked(Cell),
}

impl Mended {
    /// For a map of `tiles` tiles, none of them outdated.
    pub fn new(tiles: u32) -> Self {
        Self { revisions: PersistentList::new(tiles as usize), outdated: Arc::default() }
    }

    /// From what [`tiles`](Self::tiles) gave.
    pub fn of_tiles(manifest: &Manifest, tiles: Vec<(u32, Option<Vec<u8>>)>) -> Result<Self> {
        let mut mended = Self::new(manifest.tile_count());
        for (index, file) in tiles {
            if index >= manifest.tile_count() {
                return Err(Error::invalid(format!("the map has no tile {index}")));
            }
            let stamp = new_stamp();
            mended.outdate_tile(index, stamp);
            file.map(|file| mended.insert(manifest, index, stamp, file)).transpose()?;
        }
        Ok(mended)
    }

    /// The tiles that edits have reached, lowest first, each with its file if it was baked again.
    pub fn tiles(&self) -> Vec<(u32, Option<Vec<u8>>)> {
        let mut tiles = Vec::new();
        self.revisions
            .for_each(|index, _| tiles.push((index as u32, self.file(index as u32).map(Vec::from))));
        tiles
    }

    /// Outdates the tiles from which any of `area` is in the baked range.
    pub fn outdate(&mut self, manifest: &Manifest, area: Rect) {
        let area = area.grown(manifest.options.range + MARGIN * manifest.cell_size);
        self.outdate_over(manifest, area);
        manifest
            .upper_floors()
            .filter(|floor| floor.area().overlaps(area))
            .for_each(|floor| self.outdate_over(&floor, area));
    }

    fn outdate_over(&mut self, manifest: &Manifest, Rect { min, max }: Rect) {
        let last = UVec2::from(manifest.cells) - 1;
        let tile_at =
            |point: Vec2| ((point - manifest.origin) / manifest.cell_size).as_uvec2().min(last) / TILE_SIZE;
        let (first, last, stamp) = (tile_at(min), tile_at(max), new_stamp());
        for tile in (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| UVec2::new(x, z))) {
            self.outdate_tile(manifest.tile_of(tile * TILE_SIZE), stamp);
        }
    }

    fn outdate_tile(&mut self, index: u32, stamp: u64) {
        *self.revisions.entry(index as usize) = Some(Revision { stamp, baked: None });
        if !self.outdated.contains(&index) {
            Arc::make_mut(&mut self.outdated).insert(index);
        }
    }

    /// The outdated tiles, lowest first, each with the stamp of the edit that it waits for.
    pub fn outdated(&self) -> impl ExactSizeIterator<Item = (u32, u64)> + '_ {
        self.outdated
            .iter()
            .map(|&index| (index, self.revisions.get(index as usize).map_or(0, |it| it.stamp)))
    }

    /// Takes a tile's new file. It is not used, and the answer is false, if it was baked before a later edit.
    pub fn insert(&mut self, manifest: &Manifest, index: u32, stamp: u64, bytes: Vec<u8>) -> Result<bool> {
        let coded = tile::check(manifest, index, &bytes)?;
        if !self.outdated.contains(&index)
            || self.revisions.get(index as usize).is_none_or(|it| it.stamp != stamp)
        {
            return Ok(false);
        }
        let tile = Arc::new(Tile::decode(manifest, coded, (index, stamp)));
        *self.revisions.entry(index as usize) = Some(Revision { stamp, baked: Some((bytes.into(), tile)) });
        Ok(Arc::make_mut(&mut self.outdated).remove(&index))
    }

    /// `None` if the map's own cell at `at` still holds.
    #[inline]
    pub fn cell(&self, manifest: &Manifest, at: UVec2) -> Option<Mending> {
        let baked = self.revisions.get(manifest.tile_of(at) as usize)?.baked.as_ref();
        Some(baked.map_or(Mending::Outdated, |(_, tile)| Mending::Baked(Cell::new(tile.clone(), at))))
    }

    /// The file of a tile that was baked again.
    pub fn file(&self, index: u32) -> Option<&[u8]> {
        self.revisions.get(index as usize)?.baked.as_ref().map(|(file, _)| &**file)
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.revisions.is_same(&other.revisions)
    }

    /// Where the viewers stand whom another version of this serves otherwise.
    pub fn changes_since(&self, before: &Self, manifest: &Manifest) -> Vec<Rect> {
        let (mut areas, side) = (Vec::new(), TILE_SIZE as f32 * manifest.cell_size);
        self.revisions.compare(&before.revisions, |index, revisions| {
            let [now, then] = revisions.map(|it| it.map(|it| it.baked.is_some().then_some(it.stamp)));
            if now != then {
                let upper = manifest.upper_floors().find(|floor| floor.own_tiles().contains(&(index as u32)));
                let floor = upper.as_ref().unwrap_or(manifest);
                let min = floor.origin + floor.tile(index as u32).as_vec2() * side;
                areas.push(Rect { min, max: min + side }.grown(manifest.cell_size));
            }
        });
        areas
    }
}
