//! The world's brush, forest, lamps and reveals.

use super::cover_spec::{LightSpec, ZoneSpec};
use super::ping::Ping;
use super::simulation::World;
use super::spot::{Spot, rounded};
use crate::modelling::scan;
use crate::modelling::shapes::corners;
use fogline::Result;
use fogline::glam::Vec2;
use fogline::level::{Light, Zone, ZoneKind};
use std::f32::consts::TAU;

/// Metres, for units of a person's size: the radius of a round patch of each kind, and a lamp's range.
const BRUSH_RADIUS: f32 = 3.0;
const FOREST_RADIUS: f32 = 7.0;
const LAMP_RANGE: f32 = 10.0;
/// Likewise, the narrowest patch that is dragged out.
const NARROWEST: f32 = 0.3;
const ROUND_CORNERS: u32 = 12;

impl World {
    /// Replaces all brush and forest. A refusal changes nothing.
    pub fn set_zones(&mut self, zones: &[Zone]) -> Result<()> {
        self.game.set_zones(zones)?;
        self.patches.take();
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

    /// Adds a round patch of brush or forest.
    pub fn grow_around(&mut self, kind: ZoneKind, at: Spot) -> Result<()> {
        let radius = self.prop_scale() * if kind == ZoneKind::Forest { FOREST_RADIUS } else { BRUSH_RADIUS };
        let corner = |index| at.xz + Vec2::from_angle(index as f32 / ROUND_CORNERS as f32 * TAU) * radius;
        self.grow(kind, at, (0..ROUND_CORNERS).map(corner))
    }

    /// Adds a rectangle of it between two corners, and says whether that was wide enough.
    pub fn grow_between(&mut self, kind: ZoneKind, from: Spot, to: Vec2) -> Result<bool> {
        let is_wide = (to - from.xz).abs().min_element() >= NARROWEST * self.prop_scale();
        if is_wide {
            self.grow(kind, from, corners(from.xz, to))?;
        }
        Ok(is_wide)
    }

    fn grow(&mut self, kind: ZoneKind, floor: Spot, points: impl IntoIterator<Item = Vec2>) -> Result<()> {
        let mut zones: Vec<Zone> = self.game.zones().cloned().collect();
        let id = free_ids(zones.iter().map(|zone| zone.id)).next().unwrap_or_default();
        let mut zone = Zone::new(id, kind, points.into_iter().map(rounded));
        zone.elevation = floor.rounded().elevation;
        zones.push(zone);
        self.set_zones(&zones)
    }

    /// Removes the latest zone that stands on a spot, and says whether there was one.
    pub fn clear_zone(&mut self, at: Spot) -> Result<bool> {
        let mut zones: Vec<Zone> = self.game.zones().cloned().collect();
        let holds = |zone: &Zone| {
            let floor = self.foot(Spot { elevation: zone.elevation, ..at });
            (floor.y - self.foot(at).y).abs() < self.stature() && scan::contains(&zone.points, at.xz)
        };
        let Some(index) = zones.iter().rposition(holds) else { return Ok(false) };
        zones.remove(index);
        self.set_zones(&zones).map(|()| true)
    }

    /// Adds a lamp.
    pub fn place_lamp(&mut self, at: Spot) -> Result<()> {
        let (mut lights, at) = (self.game.lights().to_vec(), at.rounded());
        let id = free_ids(lights.iter().map(|light| light.id)).next().unwrap_or_default();
        let mut lamp = Light::new(id, at.xz, (LAMP_RANGE * self.prop_scale()).ceil());
        lamp.elevation = at.elevation;
        lights.push(lamp);
        self.ping = Ping::at(at);
        self.set_lights(&lights)
    }

    /// Removes a lamp, and says whether there was one.
    pub(super) fn remove_lamp(&mut self, id: u64) -> bool {
        let (gone, kept): (Vec<_>, Vec<_>) = self.game.lights().iter().partition(|light| light.id == id);
        !gone.is_empty() && self.set_lights(&kept).is_ok()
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
