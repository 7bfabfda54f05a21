//! The FOV map: for each cell and direction, which stretches of ground are seen.
//!
//! A map is a folder of static files. [`Map::load`] reads all of it; to stream, start from
//! [`Map::new`] and add tiles in [`Manifest::tile_order`] as they arrive.

mod codec;
mod manifest;
mod mended;
mod order;
mod tile;

pub use crate::spans::{BOUNDARIES, Spans};
pub(crate) use codec::{Rays, TILE_CELLS, TILE_SIZE};
pub use manifest::Manifest;
pub(crate) use manifest::{CellLayout, FloorCells};
pub(crate) use mended::{Mended, Mending};
pub use tile::Cell;
pub(crate) use tile::{encode_tile, relabel_tile};

use crate::level::Layer;
use crate::{Error, Level, Result};
use glam::UVec2;
use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
};
use tile::Tile;

/// Bytes of decoded tiles that a map keeps. Beyond that, the oldest are decoded again on demand.
const DECODED_BUDGET: usize = if cfg!(target_pointer_width = "32") { 512 << 20 } else { 1 << 30 };

/// A baked map and its level. Clones share their tiles, those added later included.
#[derive(Clone)]
pub struct Map {
    shared: Arc<Shared>,
    /// Which of the shared manifests has its cells: 0 but in a map [of an upper layer](Self::on_layer).
    floor: usize,
}

struct Shared {
    /// The whole map's, and then each upper floor's.
    manifests: Vec<Manifest>,
    level: Level,
    level_bytes: Vec<u8>,
    files: Vec<OnceLock<Vec<u8>>>,
    decoded: Mutex<Decoded>,
}

#[derive(Default)]
struct Decoded {
    tiles: Vec<Option<Arc<Tile>>>,
    oldest_first: VecDeque<u32>,
    bytes: usize,
}

impl std::fmt::Debug for Map {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Map").field("manifest", self.manifest()).finish_non_exhaustive()
    }
}

/// Names the file in a refusal of its content.
fn in_file(path: &str, error: Error) -> Error {
    match error {
        Error::Invalid(cause) => Error::Invalid(format!("{path}: {cause}")),
        other => other,
    }
}

impl Map {
    /// A map with no tiles yet, from its manifest and the file at [`Manifest::level_path`].
    pub fn new(manifest: Manifest, level_bytes: &[u8]) -> Result<Self> {
        manifest.check()?;
        let level = Level::from_bytes(level_bytes).map_err(|error| in_file(&manifest.level_path(), error))?;
        if !manifest.id.starts_with(&format!("{:08x}", crc32fast::hash(level_bytes))) {
            return Err(in_file(
                &manifest.level_path(),
                Error::invalid("the level file is from another bake"),
            ));
        }
        Ok(Self::of_level(manifest, level, level_bytes.to_vec()))
    }

    pub(crate) fn of_level(manifest: Manifest, level: Level, level_bytes: Vec<u8>) -> Self {
        let count = manifest.tile_count() as usize;
        let decoded = Mutex::new(Decoded { tiles: vec![None; count], ..Decoded::default() });
        let (manifests, files) = (manifest.all_floors().collect(), vec![OnceLock::new(); count]);
        Self { shared: Arc::new(Shared { manifests, level, level_bytes, files, decoded }), floor: 0 }
    }

    /// The same map with the cells of `layer` in place of the ground's, if it has those.
    pub(crate) fn on_layer(&self, layer: &Layer) -> Option<Self> {
        let floor =
            1 + self.shared.manifests[1..].iter().position(|floor| floor.checksum == layer.checksum)?;
        Some(Self { floor, ..self.clone() })
    }

    /// Reads a whole map. `read` gives the file at a path within it.
    pub fn load(mut read: impl FnMut(&str) -> Result<Vec<u8>>) -> Result<Self> {
        let manifest = Manifest::from_json(&read(Manifest::PATH)?)?;
        let level_bytes = read(&manifest.level_path())?;
        let map = Self::new(manifest, &level_bytes)?;
        for index in 0..map.manifest().tile_count() {
            map.insert_tile(index, read(&map.manifest().tile_path(index))?)?;
        }
        Ok(map)
    }

    /// Adds tile `index` from its file, unless that is damaged or belongs elsewhere.
    pub fn insert_tile(&self, index: u32, bytes: Vec<u8>) -> Result<()> {
        let slot = self.shared.files.get(index as usize);
        let slot = slot.ok_or_else(|| Error::invalid(format!("the map has no tile {index}")))?;
        let manifest = self.manifest();
        tile::check(manifest, index, &bytes).map_err(|error| in_file(&manifest.tile_path(index), error))?;
        slot.get_or_init(|| bytes);
        Ok(())
    }

    /// What was baked.
    #[inline]
    pub fn manifest(&self) -> &Manifest {
        &self.shared.manifests[self.floor]
    }

    /// The level that it was baked from.
    pub fn level(&self) -> &Level {
        &self.shared.level
    }

    /// The file at [`Manifest::level_path`].
    pub fn level_bytes(&self) -> &[u8] {
        &self.shared.level_bytes
    }

    /// Whether tile `index` has been added.
    pub fn has_tile(&self, index: u32) -> bool {
        self.tile_bytes(index).is_some()
    }

    /// The file of tile `index`, if it has been added.
    pub fn tile_bytes(&self, index: u32) -> Option<&[u8]> {
        self.shared.files.get(index as usize)?.get().map(Vec::as_slice)
    }

    /// How many tiles have been added.
    pub fn tiles_loaded(&self) -> u32 {
        self.shared.files.iter().filter(|file| file.get().is_some()).count() as u32
    }

    /// Refuses a map whose tiles are still coming.
    #[cfg(any(feature = "import", feature = "export"))]
    pub(crate) fn check_whole(&self) -> Result<()> {
        let (loaded, count) = (self.tiles_loaded(), self.manifest().tile_count());
        if loaded < count {
            return Err(Error::invalid(format!("the map has only {loaded} of its {count} tiles so far")));
        }
        Ok(())
    }

    /// Each file that it holds, with its path. The manifest comes last.
    pub fn files(&self) -> impl Iterator<Item = (String, Vec<u8>)> + '_ {
        let manifest = self.manifest();
        let tile = |index| Some((manifest.tile_path(index), self.tile_bytes(index)?.to_vec()));
        std::iter::once((manifest.level_path(), self.shared.level_bytes.clone()))
            .chain((0..manifest.tile_count()).filter_map(tile))
            .chain([(Manifest::PATH.to_owned(), manifest.to_json().into_bytes())])
    }

    /// The ground's cell in column `x` and row `z`; `None` outside the map, or while its tile is missing. Objects
    /// that stand on terrain or a grid are not in its spans: their shadows are cast from each viewer's own eye.
    pub fn cell(&self, x: u32, z: u32) -> Option<Cell> {
        let [width, depth] = self.manifest().cells;
        let index = (x < width && z < depth).then(|| self.manifest().tile_of(UVec2::new(x, z)))?;
        let cached = self.decoded().tiles[index as usize].clone();
        let tile = cached.or_else(|| self.decode(index))?;
        Some(Cell::new(tile, UVec2::new(x, z)))
    }

    fn decoded(&self) -> MutexGuard<'_, Decoded> {
        self.shared.decoded.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[cold]
    fn decode(&self, index: u32) -> Option<Arc<Tile>> {
        let coded = tile::check(self.manifest(), index, self.tile_bytes(index)?).ok()?;
        let tile = Arc::new(Tile::decode(self.manifest(), coded, (index, 0)));
        let mut decoded = self.decoded();
        if decoded.tiles[index as usize].replace(tile.clone()).is_none() {
            decoded.oldest_first.push_back(index);
            decoded.bytes += tile.bytes();
        }
        while decoded.bytes > DECODED_BUDGET {
            let oldest = decoded.oldest_first.pop_front()?;
            decoded.bytes -= decoded.tiles[oldest as usize].take().map_or(0, |tile| tile.bytes());
        }
        Some(tile)
    }
}
