//! Baking and loading maps.

use crate::Result;
use fogline::bake::Baker;
use fogline::glam::Vec2;
use fogline::import::{self, Imported, LevelOptions, Note};
use fogline::map::Manifest;
use fogline::{Map, Sight, Viewer, store};
use wasm_bindgen::prelude::*;

/// Files in memory.
#[wasm_bindgen]
#[derive(Default)]
pub struct Files(store::Files);

#[wasm_bindgen]
impl Files {
    /// None yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds one.
    pub fn push(&mut self, name: String, bytes: Vec<u8>) {
        self.0.push((name, bytes));
    }

    /// Their names, in order.
    pub fn names(&self) -> Vec<String> {
        self.0.iter().map(|(name, _)| name.clone()).collect()
    }

    /// Takes the contents of one out.
    pub fn take(&mut self, index: usize) -> Vec<u8> {
        self.0.get_mut(index).map(|(_, bytes)| std::mem::take(bytes)).unwrap_or_default()
    }
}

/// A bake that goes a tile at a time.
#[wasm_bindgen]
pub struct Bake {
    baker: Baker,
    map: Map,
    notes: Vec<Note>,
}

impl Bake {
    fn new(
        options: &str,
        import: impl FnOnce(&LevelOptions, f32) -> fogline::Result<Imported>,
    ) -> Result<Self> {
        let (level, options) = import::split_options(&serde_json::from_str(options)?)?;
        let Imported { level, notes, .. } = import(&level, options.eye_height)?;
        let baker = Baker::new(&level, &options)?;
        Ok(Self { map: baker.empty_map(), baker, notes })
    }
}

#[wasm_bindgen]
impl Bake {
    /// Of a level file, and the files that it needs.
    pub fn of_files(files: Files, options: &str) -> Result<Self> {
        Self::new(options, |level, eye| import::import(&files.0, level, eye))
    }

    /// Of terrain.
    pub fn of_heights(width: u32, depth: u32, heights: Vec<f32>, options: &str) -> Result<Self> {
        Self::new(options, |level, _| import::from_heights(width, depth, heights, level))
    }

    /// Of a grid.
    pub fn of_walls(width: u32, depth: u32, heights: Vec<f32>, options: &str) -> Result<Self> {
        Self::new(options, |level, _| import::from_tiles(width, depth, heights, level))
    }

    /// Of a mesh.
    pub fn of_triangles(positions: &[f32], indices: &[u32], options: &str) -> Result<Self> {
        Self::new(options, |level, eye| import::from_triangles(positions, indices, level, eye))
    }

    /// Bakes the next tile, and gives the share that is done.
    pub fn step(&self) -> Result<f64> {
        let (index, count) = (self.map.tiles_loaded(), self.map.manifest().tile_count());
        if index < count {
            self.map.insert_tile(index, self.baker.tile(index))?;
        }
        Ok(f64::from(self.map.tiles_loaded()) / f64::from(count))
    }

    /// What the import assumed or found wrong, as JSON.
    pub fn notes(&self) -> Result<String> {
        Ok(serde_json::to_string(&self.notes)?)
    }

    /// The map's files.
    pub fn files(&self) -> Files {
        Files(self.map.files().collect())
    }
}

/// The paths of the files that a manifest names.
#[wasm_bindgen]
pub fn paths_in(manifest: &[u8]) -> Result<Vec<String>> {
    let manifest = Manifest::from_json(manifest)?;
    let tiles = (0..manifest.tile_count()).map(|index| manifest.tile_path(index));
    Ok(std::iter::once(manifest.level_path()).chain(tiles).collect())
}

/// A whole map.
#[wasm_bindgen]
pub struct LoadedMap {
    map: Map,
    pub(crate) sight: Sight,
    settings: Option<String>,
}

#[wasm_bindgen]
impl LoadedMap {
    /// From a map's files, or its zip alone.
    #[wasm_bindgen(constructor)]
    pub fn new(Files(files): Files) -> Result<Self> {
        let files = match &files[..] {
            [(_, bytes)] if store::is_zip(bytes) => store::unzip(bytes)?,
            _ => files,
        };
        let found = store::find(&files)?;
        let store::Bundle { map, settings, .. } = found
            .ok_or_else(|| JsError::new("not a map: expected its zip, or files with a manifest.json"))?;
        Ok(Self { sight: Sight::new(map.clone()), map, settings })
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

    /// The ground's height, if there is any.
    pub fn ground(&self, x: f32, z: f32) -> Option<f32> {
        self.map.level().ground(Vec2::new(x, z))
    }

    /// What `fogline query` answers.
    pub fn can_see(&self, from_x: f32, from_z: f32, to_x: f32, to_z: f32, exact: bool) -> bool {
        let viewer = Viewer::new(Vec2::new(from_x, from_z), self.map.manifest().options.range);
        let ask = if exact { Sight::exact } else { Sight::can_see };
        ask(&self.sight, &viewer, Vec2::new(to_x, to_z))
    }

    /// Its files.
    pub fn files(&self) -> Files {
        Files(self.map.files().collect())
    }

    /// Its zip, with `settings` or else its own.
    pub fn to_zip(&self, settings: Option<String>) -> Result<Vec<u8>> {
        Ok(store::pack(&self.map, settings.as_ref().or(self.settings.as_ref()).map(String::as_str))?)
    }
}
