//! The calls that give a server its messages to a team's clients.

use super::Game;
use crate::Result;
use crate::rules::replication::{Knowledge, Told};
use crate::rules::tracking::Pose;
use crate::rules::{ShownUnit, Unit, teams};

impl Game {
    /// What has changed in `team`'s units, ghosts, contacts and fog since its last delta, for a
    /// [`Client`](crate::rules::Client). Take one after each update, and send it to all of the team's clients, in order.
    /// It holds nothing that the team may not know. The first, and the first after a [`load`](Self::load), is a snapshot.
    pub fn delta(&mut self, team: u8) -> Result<Vec<u8>> {
        teams::check(team)?;
        let (told, level, planes) =
            (self.told(team), self.known_level(team)?, self.fog.planes(self.teams_of(team)));
        let knowledge =
            Knowledge { team, settings: &self.settings, told, level, planes, drawn_on: self.fog.drawn_on() };
        Ok(self.feeds[usize::from(team)].delta(knowledge))
    }

    /// All that `team`'s deltas have told so far, for a client that joins or has missed one. The next delta follows it.
    pub fn snapshot(&mut self, team: u8) -> Result<Vec<u8>> {
        teams::check(team)?;
        self.feeds[usize::from(team)].snapshot().map_or_else(|| self.delta(team), Ok)
    }

    fn told(&self, team: u8) -> Told {
        let shown = |unit: &Unit, Pose { place, heading }| ShownUnit {
            id: unit.id,
            team: unit.team,
            position: place.xz,
            elevation: place.elevation,
            heading,
        };
        let knows_all = self.limited_team(team.into()).is_none();
        let units = self.units().iter().enumerate().filter(|&(slot, _)| self.shows(team.into(), slot));
        let units = units.map(|(slot, unit)| {
            shown(
                unit,
                if knows_all { Pose::of(unit) } else { self.units.pose_shown(slot, team, &self.alliances) },
            )
        });
        let mut units: Vec<_> = units.collect();
        units.sort_unstable_by_key(|unit| unit.id);
        let ghosts = self.ghosts(team).map(|unit| shown(unit, Pose::of(unit))).collect();
        Told { units, ghosts, contacts: self.contacts(team) }
    }
}
