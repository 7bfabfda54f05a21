//! Settings, units, blockers and explored ground, as the page's API sets and reads them.

use super::{App, opened};
use crate::page::{Answer, parse};
use crate::play::{OpenLevel, Pointer, selection};
use crate::settings::AllSettings;
use crate::world::{BoxSpec, UnitSpec, presets};
use fogline::settings::{Options, to_value};
use fogline::{BakeOptions, Result};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl App {
    /// Every setting's description.
    pub fn fields(&self) -> String {
        to_value(&AllSettings::fields()).to_string()
    }

    /// Every bake option's description.
    #[wasm_bindgen(js_name = bakeFields)]
    pub fn bake_fields(&self) -> String {
        to_value(&BakeOptions::fields()).to_string()
    }

    /// Every setting's value.
    pub fn settings(&self) -> String {
        Value::Object(self.config.chosen().values()).to_string()
    }

    /// Changes some settings, and gives the keys whose values differ. A refusal changes nothing.
    #[wasm_bindgen(js_name = setSettings)]
    pub fn set_settings(&mut self, changes: &str) -> Answer<String> {
        let world = self.level.as_mut().map(OpenLevel::world_mut);
        let keys = self.config.change(&parse("setSettings", changes)?, world, &mut self.signals)?;
        if keys.iter().any(|key| key == "tool") {
            self.pointer = Pointer::default();
        }
        Ok(Value::from(keys).to_string())
    }

    /// Makes the settings that the visitor has not changed suit the level, and gives the keys whose values differ.
    #[wasm_bindgen(js_name = suitSettings)]
    pub fn suit_settings(&mut self) -> Answer<Vec<String>> {
        Ok(self.suit()?)
    }

    /// The library's settings file.
    #[wasm_bindgen(js_name = settingsJson)]
    pub fn settings_json(&self) -> String {
        self.config.chosen().fog.to_json()
    }

    /// Stills patrols and clouds, for a visitor who has asked for less motion.
    #[wasm_bindgen(js_name = setReducedMotion)]
    pub fn set_reduced_motion(&mut self, reduced: bool) -> Answer {
        let world = self.level.as_mut().map(OpenLevel::world_mut);
        Ok(self.config.set_reduced_motion(reduced, world, &mut self.signals)?)
    }

    /// Each preset's name, label and help.
    pub fn presets(&self) -> String {
        let list =
            presets().into_iter().map(|it| json!({ "name": it.name, "label": it.label, "help": it.help }));
        list.collect::<Value>().to_string()
    }

    /// A preset's settings and scene.
    pub fn preset(&self, name: &str) -> Answer<String> {
        let all = presets();
        let Some(preset) = all.iter().find(|preset| preset.name == name) else {
            let names: Vec<_> = all.iter().map(|preset| preset.name).collect();
            return Err(JsError::new(&format!("applyPreset: expected one of {}", names.join(", "))));
        };
        let mut settings = preset.settings.clone();
        settings["level"] = preset.level.into();
        Ok(json!({ "settings": settings, "scene": to_value(&preset.state) }).to_string())
    }

    /// The camera and what was changed by hand.
    pub fn scene(&self) -> Answer<String> {
        Ok(opened(self.level.as_ref())?.scene().to_string())
    }

    /// Starts the level afresh with this scene. A refusal changes nothing.
    #[wasm_bindgen(js_name = setScene)]
    pub fn set_scene(&mut self, json: &str) -> Answer {
        opened(self.level.as_mut())?.set_scene(json)?;
        self.signals.pace.invalidate_sight();
        self.scene_replaced();
        Ok(())
    }

    /// Replaces all units with ones that stand still. A refusal changes nothing.
    #[wasm_bindgen(js_name = setUnits)]
    pub fn set_units(&mut self, units: &str) -> Answer {
        let world = opened(self.level.as_mut())?.world_mut();
        world.set_units(&parse::<Vec<UnitSpec>>("setUnits", units)?)?;
        self.stealth.reset();
        self.signals.selected(world.selection());
        self.signals.edited();
        Ok(())
    }

    /// Replaces the movable boxes. A refusal changes nothing.
    #[wasm_bindgen(js_name = setBlockers)]
    pub fn set_blockers(&mut self, blockers: &str) -> Answer {
        opened(self.world_mut())?.set_boxes(&parse::<Vec<BoxSpec>>("setBlockers", blockers)?)?;
        self.signals.edited();
        Ok(())
    }

    /// Every unit, or those that are selected.
    pub fn units(&self, selected: bool) -> String {
        let Some(world) = self.world() else { return "[]".into() };
        serde_json::to_string(&if selected { selection::units(world) } else { world.units() })
            .unwrap_or_default()
    }

    /// The ids of other teams' units that are seen.
    #[wasm_bindgen(js_name = visibleUnits)]
    pub fn visible_units(&self) -> Vec<f64> {
        let Some(game) = self.world().map(|world| &world.game) else { return Vec::new() };
        game.visible_units(game.viewpoint()).into_iter().map(|id| id as f64).collect()
    }

    /// Makes every team forget what it has explored.
    #[wasm_bindgen(js_name = resetExplored)]
    pub fn reset_explored(&mut self) -> Answer {
        self.world_mut().into_iter().for_each(|world| world.game.reset_explored());
        Ok(self.explored_replaced()?)
    }

    /// Every team's explored ground, as the library saves it.
    #[wasm_bindgen(js_name = saveExplored)]
    pub fn save_explored(&self) -> Answer<Vec<u8>> {
        Ok(opened(self.world())?.game.save_explored())
    }

    /// Replaces every team's explored ground. A refusal changes nothing.
    #[wasm_bindgen(js_name = loadExplored)]
    pub fn load_explored(&mut self, bytes: &[u8]) -> Answer {
        opened(self.world_mut())?.game.load_explored(bytes)?;
        Ok(self.explored_replaced()?)
    }

    /// Tells the fogs what the game now holds as explored.
    fn explored_replaced(&mut self) -> Result<()> {
        self.signals.pace.invalidate_sight();
        let (Some(level), Some(graphics)) = (&self.level, &mut self.graphics) else { return Ok(()) };
        graphics.fogs.as_mut().map_or(Ok(()), |fogs| fogs.restore_explored(&level.world().game))
    }
}
