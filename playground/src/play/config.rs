//! The settings as they apply, and how a change reaches the game.

use super::selection;
use super::suited::suited_settings;
use crate::page::Signals;
use crate::settings::{AllSettings, PageSettings};
use crate::world::{Population, World};
use fogline::rules::Viewpoint;
use fogline::settings::Look;
use fogline::{Result, Settings};
use serde_json::{Map, Value};

/// Settings that change the picture and not what is seen.
const LOOKS: [&str; 10] =
    ["aim", "tool", "projection", "minimap", "overlay", "snap", "quality", "divider", "stage", "layer"];
/// The most that fog covers of the ground while lines are drawn on it.
const FOG_WHILE_DRAWING: f32 = 0.6;

#[derive(Default)]
pub struct Config {
    settings: AllSettings,
    /// The visitor has asked for reduced motion, and has not switched patrols on since.
    reduced_motion: bool,
    /// The values that settings were last given to suit a level.
    suited: Map<String, Value>,
}

impl Config {
    /// The settings as the visitor chose them.
    pub fn chosen(&self) -> &AllSettings {
        &self.settings
    }

    pub fn page(&self) -> &PageSettings {
        &self.settings.page
    }

    /// The library's settings as they apply. Errors are measured on sight itself, without the offset.
    pub fn fog_settings(&self) -> Settings {
        let mut settings = self.settings.fog.clone();
        if self.settings.page.errors {
            settings.offset = 0.0;
        }
        if self.settings.page.tool.draws().is_some() {
            settings.fog_strength = settings.fog_strength.min(FOG_WHILE_DRAWING);
            settings.unexplored_strength = settings.unexplored_strength.min(FOG_WHILE_DRAWING);
        }
        settings
    }

    pub fn population(&self) -> Population {
        let mut population = self.settings.population.clone();
        population.patrol &= !self.reduced_motion;
        population
    }

    pub fn has_reduced_motion(&self) -> bool {
        self.reduced_motion
    }

    /// Whether the fog's picture moves while nothing else does.
    pub fn clouds_drift(&self) -> bool {
        self.settings.fog.look == Look::Cloud && !self.reduced_motion
    }

    /// Whether explored ground changes while nothing else does.
    pub fn fog_regrows(&self) -> bool {
        self.settings.fog.memory && self.settings.fog.regrowth > 0.0
    }

    /// Brings the game, if there is one, in line with the settings.
    pub fn apply(&self, world: Option<&mut World>, signals: &mut Signals) -> Result<()> {
        let (Some(world), page) = (world, self.page()) else { return Ok(()) };
        world.set_population(&self.population())?;
        let game = &mut world.game;
        game.set_settings(self.fog_settings())?;
        game.set_viewpoint(if page.spectator { Viewpoint::Spectator } else { page.team.into() })?;
        for (team, allies) in (0..).zip(page.allies()?) {
            (0..team).try_for_each(|other| game.set_allied(team, other, allies >> other & 1 == 1))?;
        }
        signals.pace.invalidate_sight();
        selection::drop_hidden(world, signals);
        Ok(())
    }

    /// Changes some settings, and gives the keys whose values differ. A refusal changes nothing.
    pub fn change(
        &mut self,
        changes: &Map<String, Value>,
        mut world: Option<&mut World>,
        signals: &mut Signals,
    ) -> Result<Vec<String>> {
        let (settings, keys) = self.settings.with(changes)?;
        self.reduced_motion &= self.settings.population.patrol || !settings.population.patrol;
        let before = std::mem::replace(&mut self.settings, settings);
        if !keys.is_empty() {
            signals.pace.invalidate_picture();
        }
        let fog_lifts = self.settings.page.tool.draws().is_some() != before.page.tool.draws().is_some();
        if (fog_lifts || keys.iter().any(|key| !LOOKS.contains(&key.as_str())))
            && let Err(refusal) = self.apply(world.as_deref_mut(), signals)
        {
            self.settings = before;
            self.apply(world, signals)?;
            return Err(refusal);
        }
        if self.settings.page.tool != before.page.tool {
            signals.events.withdraw("tool");
        }
        Ok(keys)
    }

    /// Makes the settings that the visitor has not changed suit `world`, and gives the keys whose values differ.
    pub fn suit(&mut self, world: &mut World, signals: &mut Signals) -> Result<Vec<String>> {
        let (usual, now, suited) =
            (AllSettings::default().values(), self.settings.values(), suited_settings(world));
        let before = std::mem::replace(&mut self.suited, suited.clone());
        let is_unchanged = |key: &&String| now[*key] == usual[*key] || before.get(*key) == now.get(*key);
        let keys = before.keys().chain(suited.keys()).filter(is_unchanged);
        let changes = keys.map(|key| (key.clone(), suited.get(key).unwrap_or(&usual[key]).clone())).collect();
        self.change(&changes, Some(world), signals)
    }

    pub fn set_reduced_motion(
        &mut self,
        reduced: bool,
        world: Option<&mut World>,
        signals: &mut Signals,
    ) -> Result<()> {
        self.reduced_motion = reduced;
        if reduced {
            signals.events.notice(
                "motion",
                "Patrols stand still, as you prefer less motion. Switch Patrol off and on to start them.",
            );
        }
        self.apply(world, signals)
    }
}
