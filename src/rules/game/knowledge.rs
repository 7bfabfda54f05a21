//! What a viewpoint is shown: units, ghosts, blockers and walls.

use super::Game;
use crate::level::{Blocker, Position, Rect};
use crate::rules::{Flare, Unit, Viewpoint};
use crate::sight::search;
use crate::team_set::bit;
use crate::{Level, Result};
use glam::{Vec2, Vec3};

impl Game {
    /// Whether the unit `id` is shown to `viewpoint`: it is its own or an ally's, it does not hide,
    /// or it is spotted. Draw, pick and target no other.
    pub fn is_visible(&self, viewpoint: impl Into<Viewpoint>, id: u64) -> bool {
        self.units.slot(id).is_some_and(|slot| self.shows(viewpoint.into(), slot))
    }

    /// Every unit that [is visible](Self::is_visible) to `viewpoint`, its own included.
    pub fn shown_units(&self, viewpoint: impl Into<Viewpoint>) -> impl Iterator<Item = &Unit> {
        let viewpoint = viewpoint.into();
        self.units().iter().enumerate().filter(move |&(slot, _)| self.shows(viewpoint, slot)).map(|(_, u)| u)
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
            self.units.tracker.ghosts_of(team).filter(move |unit| !self.is_visible(team, unit.id))
        })
    }

    /// Whether `viewpoint` sees a target at `point`, from where its viewers are now.
    pub fn can_see(&self, viewpoint: impl Into<Viewpoint>, point: Vec2) -> bool {
        self.sees_place(viewpoint.into(), point.into())
    }

    /// As [`can_see`](Self::can_see), for a target whose `feet` are on any floor or in the air.
    pub fn can_see_at(&self, viewpoint: impl Into<Viewpoint>, feet: Vec3) -> bool {
        self.sees_place(viewpoint.into(), feet.into())
    }

    fn sees_place(&self, viewpoint: Viewpoint, place: Position) -> bool {
        let mut near =
            self.viewers_now(self.teams_of(viewpoint)).filter(|it| search::may_reach(it, place.xz));
        near.any(|viewer| self.sight().observer_of_targets(&viewer).sees_with(place, true))
    }

    /// Whether the unit `id` sees a target at `point`, from where it is now.
    pub fn unit_can_see(&self, id: u64, point: Vec2) -> Result<bool> {
        Ok(self.sight().can_see(&self.units.viewer(id, &self.settings)?, point))
    }

    /// As [`unit_can_see`](Self::unit_can_see), for a target whose `feet` are on any floor or in the air.
    pub fn unit_can_see_at(&self, id: u64, feet: Vec3) -> Result<bool> {
        Ok(self.sight().can_see_at(&self.units.viewer(id, &self.settings)?, feet))
    }

    /// The blockers to draw for `viewpoint`. One that was added, moved or removed out of its sight
    /// is as it last saw it.
    pub fn known_blockers(&self, viewpoint: impl Into<Viewpoint>) -> Vec<Blocker> {
        self.limited_team(viewpoint.into())
            .map_or_else(|| self.sight().blockers().to_vec(), |team| self.world.known_blockers(team))
    }

    /// The destroyed walls to draw for `viewpoint`. One that fell out of its sight still stands.
    pub fn known_breaches(&self, viewpoint: impl Into<Viewpoint>) -> Vec<Rect> {
        self.limited_team(viewpoint.into())
            .map_or_else(|| self.sight().level().breaches().to_vec(), |team| self.world.known_breaches(team))
    }

    /// The level to draw for `viewpoint`: without the edits and the breaches that it has not seen.
    pub fn known_level(&self, viewpoint: impl Into<Viewpoint>) -> Result<Level> {
        self.limited_team(viewpoint.into())
            .map_or_else(|| Ok(self.sight().level().clone()), |team| self.world.known_level(team))
    }

    /// The viewers of `teams` as they stand, which may be newer than the latest update.
    pub(super) fn viewers_now(&self, teams: u16) -> impl Iterator<Item = crate::Viewer> {
        let viewers = self
            .units
            .watchers(&self.settings)
            .map(|(_, viewer)| viewer)
            .chain(self.flares().iter().map(Flare::viewer));
        viewers.filter(move |viewer| teams & bit(viewer.team) != 0)
    }

    pub(super) fn shows(&self, viewpoint: Viewpoint, slot: usize) -> bool {
        self.limited_team(viewpoint).is_none_or(|team| self.units.is_shown(slot, team, &self.alliances))
    }

    /// The team whose knowledge limits `viewpoint`, or `None` if it is shown everything.
    pub(super) fn limited_team(&self, viewpoint: Viewpoint) -> Option<u8> {
        match viewpoint {
            Viewpoint::Team(team) if !self.settings.reveal_all => Some(team),
            _ => None,
        }
    }
}
