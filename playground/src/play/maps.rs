//! A level's baked maps: its own, and those that it is compared with.

use crate::settings::{AllSettings, Compare, PageSettings};
use fogline::settings::{Method, Options, to_value};
use fogline::{BakeOptions, Error, Level, Map, Result, Sight};
use serde_json::{Value, json};

/// One of a level's maps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    /// Its own.
    Main,
    /// Another bake that stands in for that.
    Variant,
    /// The second map of a split view.
    Compare,
}

impl Slot {
    pub fn named(name: &str) -> Result<Self> {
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

pub struct Maps {
    /// The level with no wall destroyed, and its file.
    level: Level,
    level_bytes: Vec<u8>,
    /// Those of the main map, or of live sight while there is none.
    options: BakeOptions,
    slots: [Option<Map>; 3],
}

impl Maps {
    /// A level with no map, from its file.
    pub fn live(level_bytes: Vec<u8>, options: BakeOptions) -> Result<Self> {
        options.validate()?;
        Ok(Self { level: Level::from_bytes(&level_bytes)?, level_bytes, options, slots: Default::default() })
    }

    /// A map, and the file of its level.
    pub fn baked(map: Map, level_bytes: Vec<u8>) -> Self {
        let (level, options) = (map.level().clone(), map.manifest().options.clone());
        Self { level, level_bytes, options, slots: [Some(map), None, None] }
    }

    pub fn level_bytes(&self) -> &[u8] {
        &self.level_bytes
    }

    pub fn options(&self) -> &BakeOptions {
        &self.options
    }

    /// Fills or empties a slot. A new main map empties the others, which were baked to match the old one.
    pub fn set(&mut self, slot: Slot, map: Option<Map>) {
        if let Some(map) = map.as_ref().filter(|_| slot == Slot::Main) {
            self.options = map.manifest().options.clone();
            self.slots = Default::default();
        }
        self.slots[slot as usize] = map;
    }

    /// The level's bounds, cell size and bake options.
    pub fn info(&self) -> Value {
        let [min, max] = [self.level.bounds().min, self.level.bounds().max].map(|corner| to_value(&corner));
        let cell = to_value(&self.get(Slot::Main).map(|map| map.manifest().cell_size));
        json!({ "min": min, "max": max, "cellSize": cell, "bakeOptions": self.options.values() })
    }

    /// The bake that the settings call for in a slot, if any.
    pub fn wanted_bake(&self, slot: Slot, page: &PageSettings) -> Option<Value> {
        let classic = page.classic && slot == Slot::Variant && self.get(Slot::Main).is_some();
        let options = match slot {
            Slot::Variant if classic => self.options.clone(),
            Slot::Variant => page.variant_bake(&self.options)?,
            Slot::Compare if page.compare != Compare::Off => page.compare_bake(&self.options)?,
            _ => return None,
        };
        Some(json!({ "options": options.values(), "classic": classic }))
    }

    pub fn get(&self, slot: Slot) -> Option<&Map> {
        self.slots[slot as usize].as_ref()
    }

    /// The slot whose map is read when `slot` is asked for.
    fn or_main(&self, slot: Slot) -> Slot {
        if self.get(slot).is_some() { slot } else { Slot::Main }
    }

    /// Sight from the map in `slot`, or else from the main map, or else live.
    pub fn sight(&self, slot: Slot) -> Sight {
        let live = || Sight::live(self.level.clone(), &self.options);
        self.get(self.or_main(slot)).cloned().map_or_else(live, Sight::new)
    }

    /// Whether sight is read from the map in `slot`.
    pub fn is_read(&self, slot: Slot, settings: &AllSettings) -> bool {
        let compares = settings.page.compare.method() == Some(Method::Baked);
        (settings.fog.method == Method::Baked && self.or_main(Slot::Variant) == slot)
            || (compares && self.or_main(Slot::Compare) == slot)
    }
}
