//! The world's brush, forest, lamps and reveals.

use super::cover_spec::{LightSpec, ZoneSpec};
use super::simulation::World;
use fogline::Result;
use fogline::glam::Vec2;
use fogline::level::{Light, Zone};

impl World {
    /// Replaces all brush and forest. A refusal changes nothing.
    pub fn set_zones(&mut self, zones: &[Zone]) -> Result<()> {
        self.game.set_zones(zones)?;
        self.edits.zones = (zones != self.first_zones()).then(|| zones.iter().map(ZoneSpec::from).collect());
        Ok(())
    }

    /// Replaces all lamps. A refusal changes nothing.
    pub fn set_lights(&mut self, lights: &[Light]) -> Result<()> {
        self.game.set_lights(lights)?;
        self.edits.lights =
            (lights != self.first_lights()).then(|| lights.iter().map(LightSpec::from).collect());
        Ok(())
    }

    /// Shows a unit to a team for a time.
    pub fn reveal_unit(&mut self, id: u64, team: u8, seconds: f32) -> Result<()> {
        self.game.reveal_unit(id, team, seconds)?;
        self.revealing = Some(self.revealing.unwrap_or_default().max(seconds));
        Ok(())
    }

    /// Gives the game the zones and lamps of a scene that is being loaded.
    pub(super) fn load_cover(&mut self) -> Result<()> {
        self.set_zones(&match &self.edits.zones {
            Some(specs) => specs.iter().map(Zone::try_from).collect::<Result<_>>()?,
            None => self.first_zones(),
        })?;
        self.set_lights(&match &self.edits.lights {
            Some(specs) => specs.iter().map(Light::from).collect(),
            None => self.first_lights(),
        })
    }

    /// The level's own, and its scenario's.
    fn first_zones(&self) -> Vec<Zone> {
        let own = self.level().zones();
        let staged = self.scenario.iter().flat_map(|scenario| scenario.zones);
        let staged = staged.zip(free_ids(own.iter().map(|zone| zone.id)));
        let staged =
            staged.map(|(&(kind, points), id)| Zone::new(id, kind, points.iter().copied().map(Vec2::from)));
        own.iter().cloned().chain(staged).collect()
    }

    /// The level's own, and its scenario's.
    fn first_lights(&self) -> Vec<Light> {
        let own = self.level().lights();
        let staged = self.scenario.iter().flat_map(|scenario| scenario.lamps);
        let staged = staged.zip(free_ids(own.iter().map(|light| light.id)));
        own.iter()
            .copied()
            .chain(staged.map(|(&[x, z, range], id)| Light::new(id, Vec2::new(x, z), range)))
            .collect()
    }
}

/// The ids from 1 that are not `taken`.
fn free_ids(taken: impl Iterator<Item = u64>) -> impl Iterator<Item = u64> {
    let taken: std::collections::HashSet<u64> = taken.collect();
    (1..).filter(move |id| !taken.contains(id))
}
