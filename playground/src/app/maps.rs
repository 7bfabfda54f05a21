//! Opening levels and maps, and the tiles that they lack.

use super::{App, opened};
use crate::graphics::Graphics;
use crate::page::{Answer, parse};
use crate::play::{Maps, OpenLevel, Slot, streaming};
use crate::settings::Stage;
use fogline::map::Manifest;
use fogline::{Error, Map, Result};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl App {
    fn map(&self, slot: &str) -> Result<Option<&Map>> {
        let slot = Slot::named(slot)?;
        Ok(self.level.as_ref().and_then(|level| level.maps().get(slot)))
    }

    fn open_slot(&self, slot: &str) -> Result<&Map> {
        self.map(slot)?.ok_or_else(|| Error::Invalid(format!("there is no baked map in the slot {slot}")))
    }

    /// Starts a new game on `maps`.
    fn open(&mut self, maps: Maps, demo: Option<&str>) -> Result<()> {
        self.level = Some(OpenLevel::new(maps, self.config.fog_settings(), demo, &self.config.population())?);
        self.graphics.iter_mut().for_each(Graphics::forget_level);
        self.scene_replaced();
        self.config.apply(self.level.as_mut().map(OpenLevel::world_mut), &mut self.signals)?;
        self.reframe();
        Ok(())
    }

    /// Puts another map, or none, under the running game.
    fn replace_map(&mut self, slot: Slot, map: Option<Map>) -> Result<()> {
        let level = opened(self.level.as_mut())?;
        level.replace_map(slot, map)?;
        if let Some(fogs) = self.graphics.as_mut().and_then(|graphics| graphics.fogs.as_mut()) {
            fogs.map_replaced();
        }
        self.signals.pace.invalidate_sight();
        Ok(())
    }

    /// Opens a level under live sight.
    #[wasm_bindgen(js_name = openLevel)]
    pub fn open_level(&mut self, level_bytes: Vec<u8>, options: &str) -> Answer {
        Ok(self.open(Maps::live(level_bytes, parse("openLevel", options)?)?, None)?)
    }

    /// Opens a map with no tiles. With `keep`, the game goes on if the level is the open one; says whether so.
    #[wasm_bindgen(js_name = openMap)]
    pub fn open_map(
        &mut self,
        slot: &str,
        manifest: &[u8],
        level_bytes: Vec<u8>,
        demo: Option<String>,
        keep: bool,
    ) -> Answer<bool> {
        let (slot, map) = (Slot::named(slot)?, Map::new(Manifest::from_json(manifest)?, &level_bytes)?);
        if keep && self.level.as_ref().is_some_and(|level| level.maps().level_bytes() == level_bytes) {
            self.replace_map(slot, Some(map))?;
            return Ok(true);
        }
        if slot != Slot::Main {
            return Err(JsError::new("openMap: this map is of another level than the open one"));
        }
        self.open(Maps::baked(map, level_bytes), demo.as_deref())?;
        Ok(false)
    }

    /// Empties a slot.
    #[wasm_bindgen(js_name = closeMap)]
    pub fn close_map(&mut self, slot: &str) -> Answer {
        if self.map(slot)?.is_some() {
            self.replace_map(Slot::named(slot)?, None)?;
        }
        Ok(())
    }

    /// Checks a manifest, and gives the path of its level.
    #[wasm_bindgen(js_name = levelPath)]
    pub fn level_path(&self, manifest: &[u8]) -> Answer<String> {
        Ok(Manifest::from_json(manifest)?.level_path())
    }

    /// Whether `manifest` is the main map's.
    #[wasm_bindgen(js_name = isOpen)]
    pub fn is_open(&self, manifest: &[u8]) -> Answer<bool> {
        Ok(self.map("main")?.map(Map::manifest) == Some(&Manifest::from_json(manifest)?))
    }

    /// The open level's bounds, cell size and bake options.
    #[wasm_bindgen(js_name = levelInfo)]
    pub fn level_info(&self) -> Answer<String> {
        Ok(opened(self.level.as_ref())?.maps().info().to_string())
    }

    /// The open level's file.
    #[wasm_bindgen(js_name = levelBytes)]
    pub fn level_bytes(&self) -> Answer<Uint8Array> {
        Ok(opened(self.level.as_ref())?.maps().level_bytes().into())
    }

    /// The bake that the settings call for in a slot, if any.
    #[wasm_bindgen(js_name = wantedBake)]
    pub fn wanted_bake(&self, slot: &str) -> Answer<Option<String>> {
        let Some(level) = &self.level else { return Ok(None) };
        Ok(level.maps().wanted_bake(Slot::named(slot)?, self.config.page()).map(|bake| bake.to_string()))
    }

    /// Adds a tile, unless it is damaged or from another map.
    #[wasm_bindgen(js_name = insertTile)]
    pub fn insert_tile(&mut self, slot: &str, index: u32, bytes: Vec<u8>) -> Answer {
        let awaited = self.tiles_needed(slot, false)?.contains(&index);
        self.open_slot(slot)?.insert_tile(index, bytes)?;
        if awaited {
            self.signals.pace.invalidate_sight();
        } else if self.config.page().stage == Stage::Map {
            self.signals.pace.invalidate_picture();
        }
        Ok(())
    }

    /// Whether a tile is here.
    #[wasm_bindgen(js_name = hasTile)]
    pub fn has_tile(&self, slot: &str, index: u32) -> Answer<bool> {
        Ok(self.open_slot(slot)?.has_tile(index))
    }

    /// A tile's path within its map.
    #[wasm_bindgen(js_name = tilePath)]
    pub fn tile_path(&self, slot: &str, index: u32) -> Answer<String> {
        Ok(self.open_slot(slot)?.manifest().tile_path(index))
    }

    /// How many tiles are here, and how many there are.
    #[wasm_bindgen(js_name = tileCounts)]
    pub fn tile_counts(&self, slot: &str) -> Answer<Vec<u32>> {
        Ok(self.map(slot)?.map_or([0, 0], |map| [map.tiles_loaded(), map.manifest().tile_count()]).into())
    }

    /// Every missing tile, the most wanted first.
    #[wasm_bindgen(js_name = tileOrder)]
    pub fn tile_order(&self, slot: &str) -> Answer<Vec<u32>> {
        Ok(self
            .map(slot)?
            .zip(self.world())
            .map_or_else(Vec::new, |(map, world)| streaming::tile_order(map, world)))
    }

    /// The missing tiles that sight is waiting for; with `ahead`, also those that units are heading for.
    #[wasm_bindgen(js_name = tilesNeeded)]
    pub fn tiles_needed(&self, slot: &str, ahead: bool) -> Answer<Vec<u32>> {
        let (Some(map), Some(level)) = (self.map(slot)?, &self.level) else { return Ok(Vec::new()) };
        let is_read = level.maps().is_read(Slot::named(slot)?, self.config.chosen());
        Ok(if is_read { streaming::tiles_needed(map, level.world(), ahead) } else { Vec::new() })
    }

    /// A map's files, as `[path, bytes]` pairs.
    #[wasm_bindgen(js_name = mapFiles)]
    pub fn map_files(&self, slot: &str) -> Answer<Array> {
        Ok(files_of(self.open_slot(slot)?))
    }

    /// The same of the main map, with the level's edits in it.
    #[wasm_bindgen(js_name = editedMapFiles)]
    pub fn edited_map_files(&self) -> Answer<Array> {
        self.open_slot("main")?;
        Ok(files_of(&opened(self.level.as_ref())?.edited_map()?))
    }
}

fn files_of(map: &Map) -> Array {
    map.files().map(|(path, bytes)| Array::of2(&path.into(), &Uint8Array::from(&bytes[..]))).collect()
}
