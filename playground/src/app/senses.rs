//! Hiding and finding: zones, lamps, reveals, radar, and who sees whom.

use super::{App, opened};
use crate::page::{Answer, parse};
use crate::world::{LightSpec, ZoneSpec};
use fogline::Result;
use fogline::glam::Vec2;
use fogline::level::{Light, Zone};
use fogline::rules::Viewpoint;
use fogline::settings::to_value;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl App {
    /// Replaces all brush and forest. A refusal changes nothing.
    #[wasm_bindgen(js_name = setZones)]
    pub fn set_zones(&mut self, zones: &str) -> Answer {
        let specs: Vec<ZoneSpec> = parse("setZones", zones)?;
        let zones = specs.iter().map(Zone::try_from).collect::<Result<Vec<_>>>()?;
        opened(self.world_mut())?.set_zones(&zones)?;
        self.signals.edited();
        Ok(())
    }

    /// Replaces all lamps. A refusal changes nothing.
    #[wasm_bindgen(js_name = setLights)]
    pub fn set_lights(&mut self, lights: &str) -> Answer {
        let specs: Vec<LightSpec> = parse("setLights", lights)?;
        opened(self.world_mut())?.set_lights(&specs.iter().map(Light::from).collect::<Vec<_>>())?;
        self.signals.edited();
        Ok(())
    }

    /// The brush and forest.
    pub fn zones(&self) -> Answer<String> {
        let specs: Vec<_> = opened(self.world())?.game.zones().map(ZoneSpec::from).collect();
        Ok(serde_json::to_string(&specs)?)
    }

    /// The lamps.
    pub fn lights(&self) -> Answer<String> {
        let specs: Vec<_> = opened(self.world())?.game.lights().iter().map(LightSpec::from).collect();
        Ok(serde_json::to_string(&specs)?)
    }

    /// Shows a unit to a team for a time.
    #[wasm_bindgen(js_name = revealUnit)]
    pub fn reveal_unit(&mut self, id: f64, team: u8, seconds: f32) -> Answer {
        opened(self.world_mut())?.reveal_unit(id as u64, team, seconds)?;
        self.signals.pace.invalidate_sight();
        Ok(())
    }

    /// Where radar finds the unseen enemies of a team, or else of the one that is viewed.
    pub fn contacts(&self, team: Option<u8>) -> Answer<String> {
        let game = &opened(self.world())?.game;
        let contacts = game.contacts(team.map_or(game.viewpoint(), Viewpoint::from));
        let place = |at: Vec2| json!({ "x": to_value(&at.x), "z": to_value(&at.y) });
        Ok(contacts.into_iter().map(place).collect::<Value>().to_string())
    }

    /// The ids of the enemies that see a unit.
    #[wasm_bindgen(js_name = seenBy)]
    pub fn seen_by(&self, id: f64) -> Answer<Vec<f64>> {
        Ok(opened(self.world())?.game.seen_by(id as u64)?.into_iter().map(|id| id as f64).collect())
    }

    /// What a unit sees, as rings of points.
    pub fn outline(&self, id: f64, target_height: Option<f32>) -> Answer<String> {
        let rings = opened(self.world())?.game.outline(id as u64, target_height)?;
        let rings: Vec<Vec<_>> = rings.iter().map(|ring| ring.iter().map(Vec2::to_array).collect()).collect();
        Ok(serde_json::to_string(&rings)?)
    }
}
