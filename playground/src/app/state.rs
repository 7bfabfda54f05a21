//! Settings, units, blockers and explored ground, as the page's API sets and reads them.

use super::side::restore_explored;
use super::{Answer, App, parse};
use crate::scene::Camera;
use crate::settings::AllSettings;
use crate::world::{BoxSpec, Population, UnitSpec, WorldState, presets};
use fogline::glam::Vec3;
use fogline::rules::Viewpoint;
use fogline::settings::{Method, Options, to_value};
use fogline::{BakeOptions, Result, Settings};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use wasm_bindgen::prelude::*;

/// A camera as a link holds it.
#[derive(Serialize, Deserialize)]
struct Pose {
    x: f32,
    z: f32,
    yaw: f32,
    pitch: f32,
    distance: f32,
}

impl From<Camera> for Pose {
    fn from(Camera { target, yaw, pitch, distance, .. }: Camera) -> Self {
        Self { x: target.x, z: target.z, yaw, pitch, distance }
    }
}

impl From<Pose> for Camera {
    fn from(Pose { x, z, yaw, pitch, distance }: Pose) -> Self {
        Self { target: Vec3::new(x, 0.0, z), yaw, pitch, distance, orthographic: false }
    }
}

/// Settings that change the picture and not what is seen.
const LOOKS: [&str; 8] = ["aim", "tool", "projection", "minimap", "quality", "divider", "stage", "layer"];

impl App {
    /// The library's settings as they apply. Errors are measured on sight itself, without the offset.
    pub(super) fn fog_settings(&self) -> Settings {
        let mut settings = self.settings.fog.clone();
        if self.settings.page.errors {
            settings.offset = 0.0;
        }
        settings
    }

    pub(super) fn population(&self) -> Population {
        let mut population = self.settings.population.clone();
        population.patrol &= !self.calm;
        population
    }

    /// Brings the game in line with the settings.
    pub(super) fn apply_settings(&mut self) -> Result<()> {
        let (settings, population, page) = (self.fog_settings(), self.population(), &self.settings.page);
        let Some(play) = &mut self.play else { return Ok(()) };
        play.world.set_population(&population)?;
        let game = &mut play.world.game;
        game.set_settings(settings)?;
        game.set_viewpoint(if page.spectator { Viewpoint::Spectator } else { page.team.into() })?;
        for (team, allies) in (0..).zip(page.allies()?) {
            (0..team).try_for_each(|other| game.set_allied(team, other, allies >> other & 1 == 1))?;
        }
        self.pace.touch();
        self.drop_hidden_selection();
        Ok(())
    }

    /// Says so when a unit's range is beyond the bake, which costs more than the map would.
    pub(super) fn check_ranges(&mut self) {
        let Some(game) = self.play.as_ref().map(|play| &play.world.game) else { return };
        let map = game.sight().map().filter(|_| game.settings().method == Method::Baked);
        let baked = map.map_or(f32::MAX, |map| map.manifest().options.range);
        let looking = game.viewers().iter().filter(|viewer| !viewer.ignores_obstacles);
        let longest = looking.fold(0.0, |longest: f32, viewer| longest.max(viewer.range).max(viewer.near));
        let excess = (longest > baked).then_some(longest);
        if std::mem::replace(&mut self.excess_range, excess) == excess {
            return;
        } else if excess.is_none() {
            return self.withdraw("range");
        }
        let message = format!(
            "A range of {longest} m is beyond the {baked} m that this map was baked for, so those units get their \
             whole range from live sight, which is slower."
        );
        self.emit("notice", json!({ "id": "range", "message": message, "range": longest }));
    }

    /// Lets go of what belonged to the scene before: the pointer's place, alarms, and a tool's hint.
    pub(super) fn scene_replaced(&mut self) {
        self.hand = Default::default();
        self.studio.stealth.meters.0.clear();
        self.withdraw("tool");
        self.selection_changed();
    }

    /// Something in the world was changed by hand.
    pub(super) fn edited(&mut self) {
        self.pace.touch();
        self.scene_changed();
    }

    /// Tells the GPU what the game now holds as explored.
    fn push_explored(&mut self) -> Result<()> {
        self.pace.touch();
        let (Some(play), Some(gpu)) = (&self.play, &mut self.gpu) else { return Ok(()) };
        let mut fogs = gpu.sides.iter_mut().flat_map(|sides| sides.fogs_mut());
        fogs.try_for_each(|fog| restore_explored(fog, &play.world.game))
    }
}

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
        Value::Object(self.settings.values()).to_string()
    }

    /// Changes some settings, and gives the keys whose values differ. A refusal changes nothing.
    #[wasm_bindgen(js_name = setSettings)]
    pub fn set_settings(&mut self, changes: &str) -> Answer<String> {
        let (settings, keys) = self.settings.with(&parse("setSettings", changes)?)?;
        self.calm &= self.settings.population.patrol || !settings.population.patrol;
        let (tool, before) = (self.settings.page.tool, std::mem::replace(&mut self.settings, settings));
        self.pace.redraw |= !keys.is_empty();
        if keys.iter().any(|key| !LOOKS.contains(&key.as_str()))
            && let Err(refusal) = self.apply_settings()
        {
            self.settings = before;
            self.apply_settings()?;
            return Err(refusal.into());
        }
        if self.settings.page.tool != tool {
            self.withdraw("tool");
        }
        Ok(Value::from(keys).to_string())
    }

    /// The library's settings file.
    #[wasm_bindgen(js_name = settingsJson)]
    pub fn settings_json(&self) -> String {
        self.settings.fog.to_json()
    }

    /// Stills patrols and clouds, for a visitor who has asked for less motion.
    #[wasm_bindgen(js_name = setReducedMotion)]
    pub fn set_reduced_motion(&mut self, reduced: bool) -> Answer {
        self.calm = reduced;
        if reduced {
            self.notice(
                "motion",
                "Patrols stand still, as you prefer less motion. Switch Patrol off and on to start them.",
            );
        }
        Ok(self.apply_settings()?)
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
        let play = self.play()?;
        let mut scene = to_value(&play.world.state());
        if play.camera != play.home {
            scene["camera"] = to_value(&Pose::from(play.camera));
        }
        Ok(scene.to_string())
    }

    /// Starts the level afresh with this scene. A refusal changes nothing.
    #[wasm_bindgen(js_name = setScene)]
    pub fn set_scene(&mut self, json: &str) -> Answer {
        #[derive(Deserialize)]
        struct Posed {
            camera: Option<Pose>,
        }
        let (state, Posed { camera }): (WorldState, _) = (parse("scene", json)?, parse("camera", json)?);
        let play = self.play_mut()?;
        play.world.set_state(&state)?;
        play.home = play.world.home();
        play.camera = camera.map_or(play.home, Camera::from);
        play.camera.settle(play.world.game.sight().level());
        self.pace.touch();
        self.scene_replaced();
        Ok(())
    }

    /// Replaces all units with ones that stand still. A refusal changes nothing.
    #[wasm_bindgen(js_name = setUnits)]
    pub fn set_units(&mut self, units: &str) -> Answer {
        self.play_mut()?.world.set_units(&parse::<Vec<UnitSpec>>("setUnits", units)?)?;
        self.selection_changed();
        self.edited();
        Ok(())
    }

    /// Replaces the movable boxes. A refusal changes nothing.
    #[wasm_bindgen(js_name = setBlockers)]
    pub fn set_blockers(&mut self, blockers: &str) -> Answer {
        self.play_mut()?.world.set_boxes(&parse::<Vec<BoxSpec>>("setBlockers", blockers)?)?;
        self.edited();
        Ok(())
    }

    /// Every unit, or those that are selected.
    pub fn units(&self, selected: bool) -> String {
        let Some(world) = self.play.as_ref().map(|play| &play.world) else { return "[]".into() };
        let units = if selected {
            world.selection().iter().filter_map(|&id| world.unit(id)).collect()
        } else {
            world.units()
        };
        serde_json::to_string(&units).unwrap_or_default()
    }

    /// Sets these fields on every selected unit.
    #[wasm_bindgen(js_name = editSelection)]
    pub fn edit_selection(&mut self, changes: &str) -> Answer {
        let mut changes: Map<String, Value> = parse("editSelection", changes)?;
        changes.remove("id");
        let mut units: Vec<Map<String, Value>> = parse("editSelection", &self.units(true))?;
        units.iter_mut().for_each(|unit| unit.extend(changes.clone()));
        let units: Vec<UnitSpec> = parse("editSelection", &Value::from(units).to_string())?;
        // All get the same changes, so a refusal comes with the first.
        units.into_iter().try_for_each(|unit| self.play_mut()?.world.edit_unit(unit))?;
        self.edited();
        Ok(())
    }

    /// The ids of other teams' units that are seen.
    #[wasm_bindgen(js_name = visibleUnits)]
    pub fn visible_units(&self) -> Vec<f64> {
        let Some(game) = self.play.as_ref().map(|play| &play.world.game) else { return Vec::new() };
        game.visible_units(game.viewpoint()).into_iter().map(|id| id as f64).collect()
    }

    /// Makes every team forget what it has explored.
    #[wasm_bindgen(js_name = resetExplored)]
    pub fn reset_explored(&mut self) -> Answer {
        self.play.iter_mut().for_each(|play| play.world.game.reset_explored());
        Ok(self.push_explored()?)
    }

    /// Every team's explored ground, as the library saves it.
    #[wasm_bindgen(js_name = saveExplored)]
    pub fn save_explored(&self) -> Answer<Vec<u8>> {
        Ok(self.play()?.world.game.save_explored())
    }

    /// Replaces every team's explored ground. A refusal changes nothing.
    #[wasm_bindgen(js_name = loadExplored)]
    pub fn load_explored(&mut self, bytes: &[u8]) -> Answer {
        self.play_mut()?.world.game.load_explored(bytes)?;
        Ok(self.push_explored()?)
    }
}
