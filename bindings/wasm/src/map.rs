//! Opens a map, whole or a tile at a time, and packs it.

use crate::{Files, Result, lines, object};
use fogline::glam::{Affine2, Vec2, Vec3};
use fogline::map::Manifest;
use fogline::{Map, Sight, Viewer, store};
use js_sys::Array;
use std::cell::OnceCell;
use wasm_bindgen::prelude::*;

/// The path of the level file that a manifest names.
#[wasm_bindgen(js_name = levelPath)]
pub fn level_path(manifest: &[u8]) -> Result<String> {
    Ok(Manifest::from_json(manifest)?.level_path())
}

/// A map with the tiles that have come so far, and the settings that were saved with it.
#[wasm_bindgen]
pub struct LoadedMap {
    map: Map,
    settings: Option<String>,
    /// From (x, z) to a flat map's own pixels.
    to_pixels: Option<Affine2>,
    /// Made on first use, since packing and exporting need none.
    sight: OnceCell<Sight>,
}

impl LoadedMap {
    /// `map`, with the text of its settings file.
    pub fn new(map: Map, settings: Option<String>) -> Self {
        Self { map, settings, to_pixels: None, sight: OnceCell::new() }
    }

    /// The map itself. Its clones share the tiles that are inserted later.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Sight on the map.
    pub fn sight(&self) -> &Sight {
        self.sight.get_or_init(|| Sight::new(self.map.clone()))
    }

    /// The whole map among `files`, if they hold a manifest.
    pub fn find(files: &Files) -> Result<Option<Self>> {
        let bundle = store::find(files.list())?;
        let to_pixels = store::find_pixels(files.list());
        Ok(bundle.map(|bundle| Self { to_pixels, ..Self::new(bundle.map, bundle.settings) }))
    }
}

#[wasm_bindgen]
impl LoadedMap {
    /// A whole map, from its files or its zip alone.
    #[wasm_bindgen(js_name = ofFiles)]
    pub fn of_files(files: Files) -> Result<Self> {
        Self::find(&files.unzipped()?)?
            .ok_or_else(|| JsError::new("not a map: expected its zip, or files with a manifest.json"))
    }

    /// A map with no tiles yet. `settings` is the text of its settings file.
    #[wasm_bindgen(js_name = withoutTiles)]
    pub fn without_tiles(manifest: &[u8], level: &[u8], settings: Option<String>) -> Result<Self> {
        let map = Map::new(Manifest::from_json(manifest)?, level)?;
        Ok(Self { to_pixels: store::stated_pixels(manifest), ..Self::new(map, settings) })
    }

    /// Adds a tile from its file, unless that is damaged or belongs elsewhere.
    #[wasm_bindgen(js_name = insertTile)]
    pub fn insert_tile(&self, index: u32, bytes: Vec<u8>) -> Result<()> {
        Ok(self.map.insert_tile(index, bytes)?)
    }

    /// Whether a tile is here.
    #[wasm_bindgen(js_name = hasTile)]
    pub fn has_tile(&self, index: u32) -> bool {
        self.map.has_tile(index)
    }

    /// The path of a tile's file in the map's folder.
    #[wasm_bindgen(js_name = tilePath)]
    pub fn tile_path(&self, index: u32) -> String {
        self.map.manifest().tile_path(index)
    }

    /// How many tiles are here.
    #[wasm_bindgen(js_name = tilesLoaded)]
    pub fn tiles_loaded(&self) -> u32 {
        self.map.tiles_loaded()
    }

    /// How many tiles the whole map has.
    #[wasm_bindgen(js_name = tilesTotal)]
    pub fn tiles_total(&self) -> u32 {
        self.map.manifest().tile_count()
    }

    /// The missing tiles that viewers stand on, given as x and z for each. A tile may be listed twice.
    #[wasm_bindgen(js_name = tilesNeeded)]
    pub fn tiles_needed(&self, viewers: &[f32]) -> Vec<u32> {
        let tiles = points(viewers).flat_map(|viewer| self.map.manifest().tiles_around(viewer));
        tiles.filter(|&index| !self.map.has_tile(index)).collect()
    }

    /// Every missing tile, from near those viewers to far.
    #[wasm_bindgen(js_name = tileOrder)]
    pub fn tile_order(&self, viewers: &[f32]) -> Vec<u32> {
        let at_rest: Vec<_> = points(viewers).map(|viewer| (viewer, Vec2::ZERO)).collect();
        let mut order = self.map.manifest().tile_order(&at_rest);
        order.retain(|&index| !self.map.has_tile(index));
        order
    }

    /// The settings that were saved with it, as JSON.
    pub fn settings(&self) -> Option<String> {
        self.settings.clone()
    }

    /// The level's least x, y and z, then its greatest.
    pub fn bounds(&self) -> Vec<f32> {
        let bounds = self.map.level().bounds();
        [bounds.min, bounds.max].map(|corner| corner.to_array()).concat()
    }

    /// The matrix from (x, z) to its own pixels, column by column, if it is a flat map that has any.
    #[wasm_bindgen(js_name = toPixels)]
    pub fn to_pixels(&self) -> Option<Vec<f32>> {
        self.to_pixels.map(|matrix| matrix.to_cols_array().into())
    }

    /// The ground's height, if there is any.
    pub fn ground(&self, x: f32, z: f32) -> Option<f32> {
        self.map.level().ground(Vec2::new(x, z))
    }

    /// Every height that can be stood on, lowest first.
    pub fn floors(&self, x: f32, z: f32) -> Vec<f32> {
        self.map.level().floors(Vec2::new(x, z))
    }

    /// The level's lines, as JSON.
    pub fn lines(&self) -> Result<String> {
        lines::write(self.map.level().lines())
    }

    /// The level's brush and forest, as JSON.
    pub fn zones(&self) -> Result<String> {
        crate::zones::write(self.map.level().zones())
    }

    /// The level's lights, as JSON.
    pub fn lights(&self) -> Result<String> {
        lines::write_lights(self.map.level().lights())
    }

    /// What `fogline query` answers.
    #[wasm_bindgen(js_name = canSee)]
    #[allow(clippy::too_many_arguments, reason = "only plain numbers cross into wasm for nothing")]
    pub fn can_see(
        &self,
        from_x: f32,
        from_z: f32,
        to_x: f32,
        to_z: f32,
        exact: bool,
        from_elevation: Option<f32>,
        to_elevation: Option<f32>,
    ) -> bool {
        let mut viewer = Viewer::new(Vec2::new(from_x, from_z), self.map.manifest().options.range);
        viewer.elevation = from_elevation;
        match (to_elevation, exact) {
            (None, false) => self.sight().can_see(&viewer, Vec2::new(to_x, to_z)),
            (None, true) => self.sight().exact(&viewer, Vec2::new(to_x, to_z)),
            (Some(y), false) => self.sight().can_see_at(&viewer, Vec3::new(to_x, y, to_z)),
            (Some(y), true) => self.sight().exact_at(&viewer, Vec3::new(to_x, y, to_z)),
        }
    }

    /// Its files, as `[path, bytes]` pairs.
    pub fn files(&self) -> Array {
        object::files(store::files_with_pixels(&self.map, self.to_pixels))
    }

    /// Its zip, with `settings` or else its own.
    #[wasm_bindgen(js_name = toZip)]
    pub fn to_zip(&self, settings: Option<String>) -> Result<Vec<u8>> {
        let files = store::files_with_pixels(&self.map, self.to_pixels);
        Ok(store::pack_files(&self.map, files, settings.as_deref().or(self.settings.as_deref()))?)
    }
}

fn points(coordinates: &[f32]) -> impl Iterator<Item = Vec2> {
    coordinates.as_chunks().0.iter().map(|&point| Vec2::from_array(point))
}
