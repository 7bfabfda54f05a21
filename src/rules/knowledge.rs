//! What a viewpoint is shown: units, ghosts, blockers and walls.

use super::changes::Thing;
use super::game::no_unit;
use super::{Game, Unit, Viewpoint};
use crate::Result;
use crate::level::{Blocker, Rect};
use crate::team_set::bit;
use glam::Vec2;

impl Game {
    /// Whether the unit `id` is shown to `viewpoint`: it is its own or an ally's, it does not hide,
    /// or it is spotted. Draw, pick and target no other.
    pub fn is_visible(&self, viewpoint: impl Into<Viewpoint>, id: u64) -> bool {
        self.slots.get(&id).is_some_and(|&slot| self.shows(viewpoint.into(), slot))
    }

    /// Every unit that [is visible](Self::is_visible) to `viewpoint`, its own included.
    pub fn shown_units(&self, viewpoint: impl Into<Viewpoint>) -> impl Iterator<Item = &Unit> {
        let viewpoint = viewpoint.into();
        self.units.iter().enumerate().filter(move |&(slot, _)| self.shows(viewpoint, slot)).map(|(_, u)| u)
    }

    /// The ids of other teams' units, allies' too, that are visible to `viewpoint`, lowest first.
    pub fn visible_units(&self, viewpoint: impl Into<Viewpoint>) -> Vec<u64> {
        let viewpoint = viewpoint.into();
        let others = self.shown_units(viewpoint).filter(|unit| viewpoint != Viewpoint::Team(unit.team));
        let mut ids: Vec<u64> = others.map(|unit| unit.id).collect();
        ids.sort_unstable();
        ids
    }

    /// The units that `viewpoint` has lost, each as it was last shown. A ghost stays until its spot
    /// or its unit is seen again, even if the unit is gone.
    pub fn ghosts(&self, viewpoint: impl Into<Viewpoint>) -> impl Iterator<Item = &Unit> {
        let team = self.limited_team(viewpoint.into());
        team.into_iter().flat_map(move |team| {
            let ghosts = self.tracker.ghosts.range((team, 0)..=(team, u64::MAX)).map(|(_, ghost)| ghost);
            ghosts.filter(move |g| g.confirmed && !self.is_visible(team, g.unit.id)).map(|ghost| &ghost.unit)
        })
    }

    /// Whether `viewpoint` sees a target at `point`, from where its viewers are now.
    pub fn can_see(&self, viewpoint: impl Into<Viewpoint>, point: Vec2) -> bool {
        self.viewers_now(self.teams_of(viewpoint)).any(|viewer| {
            viewer.position.distance(point) <= viewer.range * 1.001 && self.sight.can_see(&viewer, point)
        })
    }

    /// Whether the unit `id` sees a target at `point`, from where it is now.
    pub fn unit_can_see(&self, id: u64, point: Vec2) -> Result<bool> {
        Ok(self.sight.can_see(&self.viewer(id).ok_or_else(|| no_unit(id))?, point))
    }

    /// The blockers to draw for `viewpoint`. One that was added, moved or removed out of its sight
    /// is as it last saw it.
    pub fn known_blockers(&self, viewpoint: impl Into<Viewpoint>) -> Vec<Blocker> {
        let now = self.sight.blockers();
        let Some(team) = self.limited_team(viewpoint.into()) else { return now.to_vec() };
        let things = self.changes.believed(team, now.iter().copied().map(Thing::Blocker));
        things.filter_map(|thing| if let Thing::Blocker(it) = thing { Some(it) } else { None }).collect()
    }

    /// The destroyed walls to draw for `viewpoint`. One that fell out of its sight still stands.
    pub fn known_breaches(&self, viewpoint: impl Into<Viewpoint>) -> Vec<Rect> {
        let now = self.sight.level().breaches();
        let Some(team) = self.limited_team(viewpoint.into()) else { return now.to_vec() };
        let things = self.changes.believed(team, now.iter().copied().map(Thing::Breach));
        things.filter_map(|thing| if let Thing::Breach(it) = thing { Some(it) } else { None }).collect()
    }

    /// The viewers of `teams` as they stand, which may be newer than the latest update.
    pub(super) fn viewers_now(&self, teams: u16) -> impl Iterator<Item = crate::Viewer> {
        let units = self.units.iter().filter(|unit| unit.gives_sight);
        let viewers = units.map(|unit| unit.viewer(unit.id, &self.settings));
        viewers
            .chain(self.flares.iter().map(|flare| flare.viewer()))
            .filter(move |v| teams & bit(v.team) != 0)
    }

    pub(super) fn shows(&self, viewpoint: Viewpoint, slot: usize) -> bool {
        let Some(team) = self.limited_team(viewpoint) else { return true };
        let unit = &self.units[slot];
        !unit.hides || (self.alliances.of(unit.team) | self.tracks[slot].shown) & bit(team) != 0
    }

    /// The team whose knowledge limits `viewpoint`, or `None` if it is shown everything.
    fn limited_team(&self, viewpoint: Viewpoint) -> Option<u8> {
        match viewpoint {
            Viewpoint::Team(team) if !self.settings.reveal_all => Some(team),
            _ => None,
        }
    }
}
