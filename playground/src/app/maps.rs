//! Opening levels and maps, and the tiles that they lack.

use super::side::restore_explored;
use super::{Answer, App, Play, parse};
use crate::settings::{AllSettings, Compare};
use crate::world::World;
use fogline::glam::Vec2;
use fogline::map::Manifest;
use fogline::settings::{Method, Options, to_value};
use fogline::{BakeOptions, Error, Level, Map, Result, Sight};
use js_sys::{Array, Uint8Array};
use serde_json::json;
use wasm_bindgen::prelude::*;

/// Seconds ahead of a moving unit at which its tiles are wanted.
const AHEAD: [f32; 3] = [1.0, 2.0, 3.0];

/// One of a level's maps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Slot {
    /// Its own.
    Main,
    /// Another bake that stands in for that.
    Variant,
    /// The second map of a split view.
    Compare,
}

impl Slot {
    fn named(name: &str) -> Result<Self> {
        match name {
            "main" => Ok(Self::Main),
            "variant" => Ok(Self::Variant),
            "compare" => Ok(Self::Compare),
            _ => {
                Err(Error::Option { name: "slot".into(), reason: "expected main, variant or compare".into() })
            }
        }
    }
}

pub(super) struct Maps {
    /// The level with no wall destroyed, and its file.
    level: Level,
    level_bytes: Vec<u8>,
    /// Those of the main map, or of live sight while there is none.
    pub options: BakeOptions,
    slots: [Option<Map>; 3],
}

impl Maps {
    pub fn get(&self, slot: Slot) -> Option<&Map> {
        self.slots[slot as usize].as_ref()
    }

    /// The slot whose map is read when `slot` is asked for.
    pub fn or_main(&self, slot: Slot) -> Slot {
        if self.get(slot).is_some() { slot } else { Slot::Main }
    }

    /// Sight from the map in `slot`, or else from the main map, or else live.
    pub fn sight(&self, slot: Slot) -> Sight {
        let live = || Sight::live(self.level.clone(), &self.options);
        self.get(self.or_main(slot)).cloned().map_or_else(live, Sight::new)
    }

    /// Whether sight is read from the map in `slot`.
    fn is_read(&self, slot: Slot, settings: &AllSettings) -> bool {
        let compares = settings.page.compare.method() == Some(Method::Baked);
        (settings.fog.method == Method::Baked && self.or_main(Slot::Variant) == slot)
            || (compares && self.or_main(Slot::Compare) == slot)
    }
}

impl Play {
    /// The position and velocity of each unit that gives sight, the viewed teams' first.
    fn motions(&self) -> Vec<(Vec2, Vec2)> {
        let (units, view) = (self.world.game.units(), self.view());
        let seeing = |viewed| {
            units.iter().filter(move |unit| unit.gives_sight && (view >> unit.team & 1 == 1) == viewed)
        };
        seeing(true).chain(seeing(false)).map(|unit| (unit.position, self.world.velocity(unit.id))).collect()
    }

    /// The tiles that `map` lacks where the units will be after each of `seconds`.
    fn lacking(&self, map: &Map, seconds: impl Iterator<Item = f32>) -> Vec<u32> {
        let (manifest, mut tiles) = (map.manifest(), Vec::new());
        if map.tiles_loaded() == manifest.tile_count() {
            return tiles;
        }
        let (motions, mut listed) = (self.motions(), vec![false; manifest.tile_count() as usize]);
        for seconds in seconds {
            let wanted =
                motions.iter().flat_map(|&(at, velocity)| manifest.tiles_around(at + velocity * seconds));
            tiles.extend(
                wanted.filter(|&tile| {
                    !map.has_tile(tile) && !std::mem::replace(&mut listed[tile as usize], true)
                }),
            );
        }
        tiles
    }
}

impl App {
    fn map(&self, slot: &str) -> Result<Option<&Map>> {
        let slot = Slot::named(slot)?;
        Ok(self.play.as_ref().and_then(|play| play.maps.get(slot)))
    }

    fn open_slot(&self, slot: &str) -> Result<&Map> {
        self.map(slot)?.ok_or_else(|| Error::Invalid(format!("there is no baked map in the slot {slot}")))
    }

    /// Starts a new game on `maps`.
    fn open(&mut self, maps: Maps, demo: Option<&str>) -> Result<()> {
        let world = World::new(maps.sight(Slot::Main), self.fog_settings(), demo, &self.population())?;
        let mut home = world.home();
        home.settle(&maps.level);
        self.play = Some(Play { world, camera: home, home, maps });
        // Readbacks in flight go with the fog that asked for them.
        if let Some(gpu) = &mut self.gpu {
            (gpu.sides, gpu.trial) = (None, None);
        }
        self.scene_replaced();
        self.apply_settings()
    }

    /// Puts another map, or none, under the running game.
    fn replace_map(&mut self, slot: Slot, map: Option<Map>) -> Result<()> {
        let play = self.play_mut()?;
        if let Some(map) = map.as_ref().filter(|_| slot == Slot::Main) {
            play.maps.options = map.manifest().options.clone();
            play.maps.slots = Default::default();
        }
        play.maps.slots[slot as usize] = map;
        let sight = play.maps.sight(Slot::Variant);
        // Each map has its own copy of the level, and a fog that is given another level forgets its ground.
        let forgets = !sight.level().has_geometry_of(play.level());
        play.world.game.set_sight(sight)?;
        if let (Some(play), Some(sides)) = (&self.play, self.gpu.as_mut().and_then(|gpu| gpu.sides.as_mut()))
        {
            sides.maps_changed();
            if forgets {
                restore_explored(&mut sides.main, &play.world.game)?;
            }
        }
        self.pace.touch();
        Ok(())
    }
}

#[wasm_bindgen]
impl App {
    /// Opens a level under live sight.
    #[wasm_bindgen(js_name = openLevel)]
    pub fn open_level(&mut self, level_bytes: Vec<u8>, options: &str) -> Answer {
        let options: BakeOptions = parse("openLevel", options)?;
        options.validate()?;
        let level = Level::from_bytes(&level_bytes)?;
        Ok(self.open(Maps { level, level_bytes, options, slots: Default::default() }, None)?)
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
        if keep && self.play.as_ref().is_some_and(|play| play.maps.level_bytes == level_bytes) {
            self.replace_map(slot, Some(map))?;
            return Ok(true);
        }
        if slot != Slot::Main {
            return Err(JsError::new("openMap: this map is of another level than the open one"));
        }
        let (level, options) = (map.level().clone(), map.manifest().options.clone());
        self.open(Maps { level, level_bytes, options, slots: [Some(map), None, None] }, demo.as_deref())?;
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
        let maps = &self.play()?.maps;
        let [min, max] = [maps.level.bounds().min, maps.level.bounds().max].map(|corner| to_value(&corner));
        let cell = to_value(&maps.get(Slot::Main).map(|map| map.manifest().cell_size));
        Ok(json!({ "min": min, "max": max, "cellSize": cell, "bakeOptions": maps.options.values() })
            .to_string())
    }

    /// The open level's file.
    #[wasm_bindgen(js_name = levelBytes)]
    pub fn level_bytes(&self) -> Answer<Uint8Array> {
        Ok(self.play()?.maps.level_bytes.as_slice().into())
    }

    /// The bake that the settings call for in a slot, if any.
    #[wasm_bindgen(js_name = wantedBake)]
    pub fn wanted_bake(&self, slot: &str) -> Answer<Option<String>> {
        let Some(Play { maps, .. }) = &self.play else { return Ok(None) };
        let (page, own) = (&self.settings.page, &maps.options);
        let classic = page.classic && maps.get(Slot::Main).is_some();
        let (options, classic) = match Slot::named(slot)? {
            Slot::Variant if classic => (Some(own.clone()), true),
            Slot::Variant => (page.variant_bake(own), false),
            Slot::Compare if page.compare != Compare::Off => (page.compare_bake(own), false),
            _ => (None, false),
        };
        Ok(options.map(|options| json!({ "options": options.values(), "classic": classic }).to_string()))
    }

    /// Adds a tile, unless it is damaged or from another map.
    #[wasm_bindgen(js_name = insertTile)]
    pub fn insert_tile(&mut self, slot: &str, index: u32, bytes: Vec<u8>) -> Answer {
        let awaited = self.tiles_needed(slot, false)?.contains(&index);
        self.open_slot(slot)?.insert_tile(index, bytes)?;
        if awaited {
            self.pace.touch();
        }
        self.pace.redraw |= self.settings.page.stage == crate::settings::Stage::Map;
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
        let Some(map) = self.map(slot)? else { return Ok(Vec::new()) };
        let mut order = map.manifest().tile_order(&self.play()?.motions());
        order.retain(|&tile| !map.has_tile(tile));
        Ok(order)
    }

    /// The missing tiles that sight is waiting for; with `ahead`, also those that units are heading for.
    #[wasm_bindgen(js_name = tilesNeeded)]
    pub fn tiles_needed(&self, slot: &str, ahead: bool) -> Answer<Vec<u32>> {
        let (Some(map), Some(play)) = (self.map(slot)?, &self.play) else { return Ok(Vec::new()) };
        if !play.maps.is_read(Slot::named(slot)?, &self.settings) {
            return Ok(Vec::new());
        }
        Ok(play.lacking(map, std::iter::once(0.0).chain(AHEAD.into_iter().filter(|_| ahead))))
    }

    /// A map's files, as `[path, bytes]` pairs.
    #[wasm_bindgen(js_name = mapFiles)]
    pub fn map_files(&self, slot: &str) -> Answer<Array> {
        let pair = |(path, bytes): (String, Vec<u8>)| Array::of2(&path.into(), &Uint8Array::from(&bytes[..]));
        Ok(self.open_slot(slot)?.files().map(pair).collect())
    }
}
