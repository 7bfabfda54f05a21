//! A map's `manifest.json`: what was baked, and where its files are.

use super::codec::{self, TILE_SIZE};
use crate::spans::BOUNDARIES;
use crate::{BakeOptions, Error, Result, envelope, limits, settings::Options};
use glam::{UVec2, Vec2};
use serde::{Deserialize, Serialize};
use serde_json::Value;

const FORMAT: &str = "fogline-map";
const VERSION: u32 = 1;
/// No manifest of ours is near this size.
const MAX_BYTES: u64 = 1 << 20;
/// Seconds of a viewer's motion that are fetched ahead of it.
const LOOK_AHEAD: f32 = 3.0;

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
}

/// Where a map's cells lie.
pub(crate) struct CellLayout {
    pub origin: Vec2,
    pub cell_size: f32,
    pub cells: UVec2,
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
        let CellLayout { origin, cell_size, cells } = layout;
        let mut manifest = Self {
            format: FORMAT.into(),
            version: VERSION,
            id: revision.to_string(),
            codec: codec::NAME.into(),
            tile_size: TILE_SIZE,
            boundaries: BOUNDARIES as u32,
            steps,
            cell_size,
            cells: cells.into(),
            origin,
            options,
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
        expect(self.origin.abs().cmple(Vec2::splat(limits::COORDINATE)).all(), "origin", "a position")?;
        expect(!self.cells.contains(&0), "cells", "1 or more")?;
        limits::check("cells", u64::from(self.cells[0]) * u64::from(self.cells[1]), limits::CELLS)?;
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

    /// The path of tile `index` in the map. Tiles are numbered row by row.
    pub fn tile_path(&self, index: u32) -> String {
        let tile = self.tile(index);
        format!("{}/tiles/{}_{}.bin", self.id, tile.x, tile.y)
    }

    /// How many tiles the map has.
    pub fn tile_count(&self) -> u32 {
        self.tiles().element_product()
    }

    fn tiles(&self) -> UVec2 {
        self.cells.map(|cells| cells.div_ceil(TILE_SIZE)).into()
    }

    /// The column and row of tile `index`.
    pub(crate) fn tile(&self, index: u32) -> UVec2 {
        UVec2::new(index % self.tiles().x, index / self.tiles().x)
    }

    pub(super) fn tile_of(&self, cell: UVec2) -> u32 {
        cell.y / TILE_SIZE * self.tiles().x + cell.x / TILE_SIZE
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

    /// The tiles whose cells a viewer at `point` blends, each once.
    pub fn tiles_around(&self, point: Vec2) -> impl Iterator<Item = u32> + use<> {
        let tiles = self.cells_around(point).map(|(cell, _)| self.tile_of(cell));
        (0..4)
            .filter(move |&corner| !tiles[..corner].contains(&tiles[corner]))
            .map(move |corner| tiles[corner])
    }

    /// Every tile, in the order to fetch them for viewers given as position and velocity: those
    /// that they need now, those that they are heading for, then the rest from near to far.
    pub fn tile_order(&self, viewers: &[(Vec2, Vec2)]) -> Vec<u32> {
        let (tiles, mut order) = (self.tiles(), Vec::new());
        let mut listed = vec![false; self.tile_count() as usize];
        let mut list = |order: &mut Vec<u32>, tile: u32| {
            if !std::mem::replace(&mut listed[tile as usize], true) {
                order.push(tile);
            }
        };
        for seconds in [0.0, LOOK_AHEAD / 3.0, LOOK_AHEAD * 2.0 / 3.0, LOOK_AHEAD] {
            let places = viewers.iter().map(|&(position, velocity)| position + velocity * seconds);
            places.flat_map(|place| self.tiles_around(place)).for_each(|tile| list(&mut order, tile));
        }
        if order.is_empty() {
            list(&mut order, self.tile_of(UVec2::from(self.cells) / 2));
        }
        let mut next = 0;
        while let Some(tile) = order.get(next).map(|&index| self.tile(index)) {
            for z in tile.y.saturating_sub(1)..(tile.y + 2).min(tiles.y) {
                (tile.x.saturating_sub(1)..(tile.x + 2).min(tiles.x))
                    .for_each(|x| list(&mut order, z * tiles.x + x));
            }
            next += 1;
        }
        order
    }
}
