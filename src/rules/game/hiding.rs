//! The calls for hiding and finding: zones, lights, bodies, reveals, radar, and who sees whom.

use super::Game;
use crate::level::{Light, Zone};
use crate::rules::checks::check_range;
use crate::rules::{Body, Viewpoint, sensors, teams};
use crate::sight::search;
use crate::team_set::bit;
use crate::{Error, Result};
use glam::Vec2;

impl Game {
    /// Replaces all brush and forest, the level's own too. Call it on any frame: a zone that keeps its place in the
    /// list and does not change costs little. A refusal changes nothing.
    pub fn set_zones(&mut self, zones: &[Zone]) -> Result<()> {
        self.world.set_zones(zones)
    }

    /// The brush and forest. At first they are [the level's](crate::Level::zones).
    pub fn zones(&self) -> impl ExactSizeIterator<Item = &Zone> {
        self.sight().senses.zones.given()
    }

    /// Replaces all lights, the level's own too. They matter with [`darkness`](crate::Settings::darkness), and serve
    /// every team. A refusal changes nothing.
    pub fn set_lights(&mut self, lights: &[Light]) -> Result<()> {
        self.world.set_lights(lights)
    }

    /// The lights. At first they are [the level's](crate::Level::lights).
    pub fn lights(&self) -> &[Light] {
        &self.sight().senses.lights.all
    }

    /// Says which blocker or object the unit `id` is, until the unit is removed. That never blocks the unit's own
    /// sight, and the unit is seen when any side of it is. It may be added to the level later.
    pub fn set_body(&mut self, id: u64, body: Option<Body>) -> Result<()> {
        self.units.require(id)?;
        if matches!(&body, Some(Body::Object(name)) if name.is_empty()) {
            return Err(Error::invalid(format!("unit {id}: an object that is a body needs a name")));
        }
        if self.body(id) != body.as_ref() {
            let key = body.map_or(0, |body| self.world.add_body(body, &mut self.serials));
            self.units.set_body(id, key);
            self.drop_bodies();
        }
        Ok(())
    }

    /// The body of the unit `id`.
    pub fn body(&self, id: u64) -> Option<&Body> {
        self.sight().body(self.units.body(self.units.slot(id)?))
    }

    /// Shows the unit `id` to `team` and its allies for `seconds`, wherever it is and cloaked or not, as when it attacks
    /// from hiding. Even the briefest reveal holds for one update.
    pub fn reveal_unit(&mut self, id: u64, team: u8, seconds: f32) -> Result<()> {
        teams::check(team)?;
        check_range("seconds", seconds, 0.0, f32::MAX)?;
        self.units.reveal(id, team, self.clock.now() + f64::from(seconds))
    }

    /// Where radar finds the enemies that `viewpoint` is not shown, from where units are now. They are in order of
    /// place, so that nothing tells which unit each is.
    pub fn contacts(&self, viewpoint: impl Into<Viewpoint>) -> Vec<Vec2> {
        let Some(team) = self.limited_team(viewpoint.into()) else { return Vec::new() };
        let hidden = (0..self.units().len()).filter(|&slot| !self.shows(team.into(), slot));
        let mut contacts = sensors::contacts(self.units(), hidden, team, &self.alliances);
        contacts.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
        contacts
    }

    /// The ids of the enemy units that see the unit `id` from where they are now, lowest first. Exact sight decides,
    /// with no hysteresis.
    pub fn seen_by(&self, id: u64) -> Result<Vec<u64>> {
        let (unit, slot) = (self.units.require(id)?, self.units.slot(id).unwrap_or_default());
        let mut teams = !self.alliances.of(unit.team);
        if unit.cloaked {
            teams &= sensors::detections(self.units(), &self.alliances, 0.0)[slot];
        }
        let targets: Vec<_> = unit.targets(self.sight(), self.units.body(slot)).collect();
        let sees = |viewer: &crate::Viewer| {
            let mut near =
                targets.iter().filter(|target| search::may_reach(viewer, target.place.xz)).peekable();
            near.peek().is_some() && {
                let observer = self.sight().observer_of_targets(viewer);
                near.any(|&target| observer.sees_target(target))
            }
        };
        let watchers =
            self.units.watchers(&self.settings).filter(|(_, viewer)| teams & bit(viewer.team) != 0);
        let mut ids: Vec<u64> = watchers.filter(|(_, viewer)| sees(viewer)).map(|(id, _)| id).collect();
        ids.sort_unstable();
        Ok(ids)
    }

    /// Forgets the bodies that no unit has any more.
    pub(super) fn drop_bodies(&mut self) {
        self.units.take_dropped_bodies().for_each(|key| self.world.remove_body(key));
    }
}
