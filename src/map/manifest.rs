//! A map's `manifest.json`: what was baked, and where its files are.

use super::codec::{self, TILE_SIZE};
use crate::level::Rect;
use crate::spans::BOUNDARIES;
use crate::{BakeOptions, Error, Result, envelope, limits, settings::Options};
use glam::{UVec2, Vec2};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::ops::Range;

const FORMAT: &str = "fogline-map";
/// A map with no upper floors is written as version 1, which every release reads.
const VERSION: u32 = 2;
/// No manifest of ours is near this size.
const MAX_BYTES: u64 = 1 << 20;

/// Describes a map. It is known in full before any tile is baked.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Manifest {
    format: String,
    version: u32,
    /// Sixteen hex digits that follow from the level and the options, and name the map's folder
    /// of files. The first eight are the level file's CRC-32.
    pub id: String,
    /// How tiles are compressed.
    pub codec: String,
    /// Cells on a tile's side.
    pub tile_size: u32,
    /// Boundaries that a direction holds at most.
    pub boundaries: u32,
    /// The quantisation: equal steps that the range is divided into.
    pub steps: u32,
    /// Metres between cells.
    pub cell_size: f32,
    /// Cells along X and Z.
    pub cells: [u32; 2],
    /// The outer corner of the first cell, (x, z).
    pub origin: Vec2,
    /// The options that it was baked with.
    pub options: BakeOptions,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    floors: Vec<FloorCells>,
    /// Of an [upper floor's](Self::upper_floors): the number of its first tile.
    #[serde(skip)]
    first_tile: u32,
    /// Of the same: that of its layer.
    #[serde(skip)]
    pub(crate) checksum: u32,
}

/// The cells of one layer of upper floors.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct FloorCells {
    pub origin: Vec2,
    pub cells: [u32; 2],
    /// The layer's. A level that has no such layer, as after an edit, is not served by them.
    pub checksum: u32,
}

/// Where a map's cells lie.
pub(crate) struct CellLayout {
    pub origin: Vec2,
    pub cell_size: f32,
    pub cells: UVec2,
    pub floors: Vec<FloorCells>,
}

impl Manifest {
    /// The manifest's own path in a map.
    pub const PATH: &str = "manifest.json";
    /// The cells and the steps that a viewer's range must hold, for the map to serve it.
    pub(crate) const FEWEST_IN_RANGE: f32 = 6.0;

    /// `revision` numbers the samplers' behaviour, so that a change in it gives new ids.
    pub(crate) fn new(
        layout: CellLayout,
        steps: u32,
        options: BakeOptions,
        level: &[u8],
        revision: u32,
    ) -> Self {
        let CellLayout { origin, cell_size, cells, floors } = layout;
        let mut manifest = Self {
            format: FORMAT.into(),
            version: if floors.is_empty() { 1 } else { VERSION },
            id: revision.to_string(),
            codec: codec::NAME.into(),
            tile_size: TILE_SIZE,
            boundaries: BOUNDARIES as u32,
            steps,
            cell_size,
            cells: cells.into(),
            origin,
            options,
            floors,
            first_tile: 0,
            checksum: 0,
        };
        manifest.id =
            format!("{:08x}{:08x}", crc32fast::hash(level), crc32fast::hash(manifest.to_json().as_bytes()));
        manifest
    }

    /// Reads and checks a manifest.
    pub fn from_json(bytes: &[u8]) -> Result<Self> {
        limits::check("bytes of manifest", bytes.len() as u64, MAX_BYTES)?;
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let refuse = |cause: &str| Error::invalid(format!("{} {cause}", Self::PATH));
        if envelope::looks_like_html(bytes) {
            return Err(refuse(envelope::HTML));
        }
        let json: Value =
            serde_json::from_slice(bytes).map_err(|cause| refuse(&format!("is not JSON: {cause}")))?;
        if json["format"] != FORMAT {
            return Err(refuse("is not a Fogline map's"));
        }
        Error::check_version(
            "map",
            json["version"].as_u64().ok_or_else(|| refuse("has no version"))?,
            VERSION,
        )?;
        let manifest: Self =
            serde_json::from_value(json).map_err(|cause| refuse(&format!("is damaged: {cause}")))?;
        manifest.check()?;
        Ok(manifest)
    }

    pub(super) fn check(&self) -> Result<()> {
        let expect = |holds: bool, key: &str, what: &str| {
            holds.then_some(()).ok_or_else(|| Error::invalid(format!("{}: {key} must be {what}", Self::PATH)))
        };
        // The id is the only text that goes into a path.
        let hex = self.id.len() == 16 && self.id.bytes().all(|byte| byte.is_ascii_hexdigit());
        expect(hex, "id", "16 hex digits")?;
        expect(self.codec == codec::NAME, "codec", codec::NAME)?;
        expect(self.tile_size == TILE_SIZE, "tileSize", "16")?;
        expect(self.boundaries == BOUNDARIES as u32, "boundaries", "8")?;
        expect((1..=254).contains(&self.steps), "steps", "from 1 to 254")?;
        expect((1e-4..=limits::COORDINATE).contains(&self.cell_size), "cellSize", "a length in metres")?;
        expect(
            self.floors.is_empty() == (self.version < 2),
            "floors",
            "given with format version 2, and with no other",
        )?;
        limits::check("floors", self.floors.len() as u64, limits::LAYERS)?;
        for (origin, cells) in
            self.floors.iter().map(|it| (it.origin, it.cells)).chain([(self.origin, self.cells)])
        {
            expect(origin.abs().cmple(Vec2::splat(limits::COORDINATE)).all(), "origin", "a position")?;
            expect(!cells.contains(&0), "cells", "1 or more")?;
        }
        limits::check("cells", self.cell_count(), limits::CELLS)?;
        self.options.validate().map_err(|cause| Error::invalid(format!("{}: {cause}", Self::PATH)))
    }

    /// The text of `manifest.json`.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).unwrap_or_default() + "\n"
    }

    /// Metres in one stored step.
    pub fn step(&self) -> f32 {
        self.options.range / self.steps as f32
    }

    /// Metres of the shortest sight that its cells and steps are fine enough for.
    pub(crate) fn shortest_range(&self) -> f32 {
        Self::FEWEST_IN_RANGE * self.cell_size.max(self.step())
    }

    /// The path of the level's geometry in the map.
    pub fn level_path(&self) -> String {
        format!("{}/level.bin", self.id)
    }

    /// The path of tile `index` in the map. Tiles are numbered row by row: the ground's, and then each upper floor's.
    pub fn tile_path(&self, index: u32) -> String {
        let upper = self.upper_floors().zip(1..).find(|(floor, _)| floor.own_tiles().contains(&index));
        let (tile, floor) = upper.map_or((self.tile(index), String::new()), |(floor, number)| {
            (floor.tile(index), format!("_{number}"))
        });
        format!("{}/tiles/{}_{}{floor}.bin", self.id, tile.x, tile.y)
    }

    /// How many tiles the map has.
    pub fn tile_count(&self) -> u32 {
        self.floors
            .iter()
            .fold(self.tiles().element_product(), |all, floor| all + tiles_of(floor.cells).element_product())
    }

    /// How many cells it has on all floors.
    pub(crate) fn cell_count(&self) -> u64 {
        let all = [self.cells].into_iter().chain(self.floors.iter().map(|floor| floor.cells));
        all.fold(0, |all, [x, z]| all.saturating_add(u64::from(x) * u64::from(z)))
    }

    /// A manifest for each upper floor, which has its cells in place of the ground's. Tiles keep their numbers.
    pub(crate) fn upper_floors(&self) -> impl Iterator<Item = Self> {
        self.floors.iter().scan(self.own_tiles().end, |next, &FloorCells { origin, cells, checksum }| {
            let first_tile = std::mem::replace(next, *next + tiles_of(cells).element_product());
            Some(Self { origin, cells, floors: Vec::new(), first_tile, checksum, ..self.clone() })
        })
    }

    /// Itself, and then those.
    pub(super) fn all_floors(&self) -> impl Iterator<Item = Self> {
        [self.clone()].into_iter().chain(self.upper_floors())
    }

    pub(crate) fn has_floors_of(&self, other: &Self) -> bool {
        self.floors == other.floors
    }

    /// The tiles that hold its own `cells`.
    pub(crate) fn own_tiles(&self) -> Range<u32> {
        self.first_tile..self.first_tile + self.tiles().element_product()
    }

    pub(super) fn tiles(&self) -> UVec2 {
        tiles_of(self.cells)
    }

    /// The column and row of one of its own tiles.
    pub(crate) fn tile(&self, index: u32) -> UVec2 {
        let index = index - self.first_tile;
        UVec2::new(index % self.tiles().x, index / self.tiles().x)
    }

    pub(super) fn tile_of(&self, cell: UVec2) -> u32 {
        self.first_tile + cell.y / TILE_SIZE * self.tiles().x + cell.x / TILE_SIZE
    }

    /// The ground under its own cells.
    pub(super) fn area(&self) -> Rect {
        Rect { min: self.origin, max: self.origin + UVec2::from(self.cells).as_vec2() * self.cell_size }
    }

    /// The centre of the cell in column `x` and row `z`.
    pub fn cell_center(&self, x: u32, z: u32) -> Vec2 {
        self.origin + (UVec2::new(x, z).as_vec2() + 0.5) * self.cell_size
    }

    /// The tile that holds `point`.
    pub fn tile_at(&self, point: Vec2) -> Option<u32> {
        let (at, cells) = ((point - self.origin) / self.cell_size, UVec2::from(self.cells));
        let inside = at.cmpge(Vec2::ZERO).all() && at.cmple(cells.as_vec2()).all();
        inside.then(|| self.tile_of(at.as_uvec2().min(cells - 1)))
    }

    /// The four cells around `point`, with their bilinear weights.
    #[inline]
    pub(crate) fn cells_around(&self, point: Vec2) -> [(UVec2, f32); 4] {
        let last = UVec2::from(self.cells) - 1;
        let at = ((point - self.origin) / self.cell_size - 0.5).clamp(Vec2::ZERO, last.as_vec2());
        let first = at.as_uvec2().min(last);
        let (far, near) = (at - first.as_vec2(), 1.0 - (at - first.as_vec2()));
        let weights = [near.x * near.y, far.x * near.y, near.x * far.y, far.x * far.y];
        let corners = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE];
        std::array::from_fn(|corner| ((first + corners[corner]).min(last), weights[corner]))
    }
}

fn tiles_of(cells: [u32; 2]) -> UVec2 {
    cells.map(|cells| cells.div_ceil(TILE_SIZE)).into()
}
