//! Turns each update's raw answers into what teams are shown: hysteresis, events and ghosts.

use super::checks::{check_position, check_range};
use super::teams;
use super::unit::{Unit, UnitRecord};
use crate::level::Position;
use crate::records::{convert, record};
use crate::team_set::{bit, members};
use crate::{Result, limits};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, VecDeque};

/// Metres that a unit out of sight may move and still be shown. Hysteresis is for a unit on an
/// edge; it must not tell where one has teleported to.
const LEASH: f32 = 4.0;
/// The same, up or down: less than a storey.
const UPRIGHT_LEASH: f32 = 1.5;
const EVENTS: usize = (limits::UNITS * limits::TEAMS) as usize;
const GHOSTS: usize = 4 * limits::UNITS as usize;

/// A team's gaining or losing sight of another team's unit.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// Which of the two.
    pub kind: EventKind,
    /// The team that gained or lost sight. Each ally gets an event of its own.
    pub team: u8,
    /// The unit's id.
    pub unit: u64,
    /// Where it was spotted, or last shown.
    pub position: Vec2,
    /// Its elevation there, if it had one.
    pub elevation: Option<f32>,
    /// The id of the unit that spotted it: the lowest, if several did. `None` if it was lost, or was shown by a flare or
    /// a [reveal](super::Game::reveal_unit) alone.
    pub by: Option<u64>,
}

/// What an [`Event`] tells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventKind {
    /// The unit came into sight.
    Spotted,
    /// The unit left sight, or was removed while in sight.
    Lost,
}

/// Where a unit was in one update.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Pose {
    pub place: Position,
    pub heading: f32,
}

impl Pose {
    pub fn of(unit: &Unit) -> Self {
        Self { place: unit.place(), heading: unit.heading }
    }
}

/// What is kept beside each unit.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Track {
    /// Tells this unit from any other that had or will have its id.
    pub serial: u64,
    /// The key of its body, or 0.
    pub body: u64,
    pub reveals: Vec<Reveal>,
    /// The teams that have spotted it and not lost it.
    pub shown: u16,
    /// Those of them that did not see it in the last update.
    lingering: Vec<Linger>,
    /// Its pose in the last update that was answered.
    pub pose: Pose,
}

/// A unit is shown to a team until some time.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Reveal {
    pub team: u8,
    pub until: f64,
    /// Whether an update has had it. Even the briefest gets one.
    pub is_used: bool,
}

#[derive(Clone, Serialize, Deserialize)]
struct Linger {
    team: u8,
    /// The time of the first update that missed the unit. Counting from there, not from the last
    /// that saw it, means that one miss never hides a unit, however slow the updates.
    since: f64,
    seen_at: Position,
}

impl Track {
    pub fn new(serial: u64, unit: &Unit) -> Self {
        Self { serial, body: 0, reveals: Vec::new(), shown: 0, lingering: Vec::new(), pose: Pose::of(unit) }
    }

    /// Refuses one from a save whose last pose is none.
    pub fn check(&self) -> Result<()> {
        check_position(self.pose.place)?;
        check_range("heading", self.pose.heading, f32::MIN, f32::MAX)
    }

    pub fn revealed_to(&self) -> u16 {
        self.reveals.iter().fold(0, |teams, reveal| teams | bit(reveal.team))
    }
}

/// Ghosts are ordered by the team that remembers, then by the unit's id.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct GhostKey {
    pub team: u8,
    unit: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Ghost {
    pub unit: Unit,
    /// The update in which it arose. It tells the ghost from a later one of the same unit.
    pub ticket: u64,
    /// Whether its spot is known to be out of sight. Until then it is not shown.
    confirmed: bool,
}

/// One update's answer for one unit.
pub(super) struct Answer {
    pub pose: Pose,
    /// The teams that see it, by their own sight or an ally's.
    pub seen_by: u16,
    /// The teams that are shown it whether they see it or not.
    pub exempt: u16,
}

/// What one update's answers have in common.
pub(super) struct Round {
    pub ticket: u64,
    pub time: f64,
    pub hysteresis: f64,
    pub ghosts: bool,
}

#[derive(Default)]
pub(super) struct Tracker {
    events: VecDeque<Event>,
    ghosts: BTreeMap<GhostKey, Ghost>,
    /// Events that there have ever been.
    pub emitted: usize,
}

/// An [`EventKind`] in a record.
#[derive(Serialize, Deserialize)]
struct IsSpotted(bool);

impl From<EventKind> for IsSpotted {
    fn from(kind: EventKind) -> Self {
        Self(kind == EventKind::Spotted)
    }
}

impl From<IsSpotted> for EventKind {
    fn from(IsSpotted(is_spotted): IsSpotted) -> Self {
        if is_spotted { Self::Spotted } else { Self::Lost }
    }
}

record!(EventRecord for Event {
    kind: IsSpotted, team: u8, unit: u64, position: Vec2, elevation: Option<f32>, by: Option<u64>,
});
record!(GhostRecord for Ghost { unit: UnitRecord, ticket: u64, confirmed: bool });

#[derive(Serialize, Deserialize)]
pub(super) struct TrackerRecord {
    /// Those that have not been taken.
    events: Vec<EventRecord>,
    /// Each with the team that remembers it.
    ghosts: Vec<(u8, GhostRecord)>,
}

impl Tracker {
    pub fn record(&self) -> TrackerRecord {
        let ghosts = self.ghosts.iter().map(|(key, &ghost)| (key.team, ghost.into())).collect();
        TrackerRecord { events: convert(self.events.iter().copied()), ghosts }
    }

    pub fn restored(TrackerRecord { events, ghosts }: TrackerRecord) -> Result<Self> {
        limits::check("events", events.len() as u64, EVENTS as u64)?;
        limits::check("ghosts", ghosts.len() as u64, GHOSTS as u64)?;
        let ghost = |(team, record): (u8, GhostRecord)| {
            let ghost = Ghost::from(record);
            teams::check(team)
                .and(ghost.unit.check())
                .map(|()| (GhostKey { team, unit: ghost.unit.id }, ghost))
        };
        let ghosts = ghosts.into_iter().map(ghost).collect::<Result<_>>()?;
        Ok(Self { events: convert(events).into(), ghosts, emitted: 0 })
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        self.events.drain(..).collect()
    }

    /// The last `count` events, or as many as are left.
    pub fn latest_events(&mut self, count: usize) -> impl Iterator<Item = &mut Event> {
        self.events.range_mut(self.events.len().saturating_sub(count)..)
    }

    pub fn ghosts(&self) -> impl Iterator<Item = (GhostKey, &Ghost)> {
        self.ghosts.iter().map(|(&key, ghost)| (key, ghost))
    }

    /// The units that `team` has lost, and whose spots are known to be out of its sight.
    pub fn ghosts_of(&self, team: u8) -> impl Iterator<Item = &Unit> {
        let ghosts = self.ghosts.range(GhostKey { team, unit: 0 }..=GhostKey { team, unit: u64::MAX });
        ghosts.filter(|(_, ghost)| ghost.confirmed).map(|(_, ghost)| &ghost.unit)
    }

    pub fn forget_ghosts(&mut self) {
        self.ghosts.clear();
    }

    pub fn answer(&mut self, round: &Round, unit: &Unit, track: &mut Track, answer: Answer) {
        let Answer { pose, exempt, .. } = answer;
        let seen_by = answer.seen_by & !exempt;
        let before = std::mem::replace(&mut track.pose, pose);
        track.shown &= !exempt;
        for team in members(seen_by & !track.shown) {
            self.ghosts.remove(&GhostKey { team, unit: unit.id });
            self.emit(EventKind::Spotted, team, unit.id, pose.place);
        }
        let missed_by = track.shown & !seen_by;
        track.shown |= seen_by;
        for team in members(missed_by) {
            let linger = track.lingering.iter().find(|linger| linger.team == team);
            let (since, seen_at) = linger.map_or((round.time, before.place), |l| (l.since, l.seen_at));
            let first_miss = linger.is_none();
            if round.time - since < round.hysteresis && is_on_leash(seen_at, pose.place) {
                if first_miss {
                    track.lingering.push(Linger { team, since, seen_at });
                }
                continue;
            }
            track.shown &= !bit(team);
            self.emit(EventKind::Lost, team, unit.id, before.place);
            if round.ghosts && self.ghosts.len() < GHOSTS {
                let Position { xz: position, elevation } = before.place;
                let unit = Unit { position, elevation, heading: before.heading, ..*unit };
                let confirmed = !first_miss || before.place == pose.place;
                self.ghosts.insert(
                    GhostKey { team, unit: unit.id },
                    Ghost { unit, ticket: round.ticket, confirmed },
                );
            }
        }
        let lingering = missed_by & track.shown;
        track.lingering.retain(|linger| lingering & bit(linger.team) != 0);
    }

    /// Takes in whether the spot of the ghost that arose in update `ticket` is seen.
    pub fn answer_ghost(&mut self, key: GhostKey, ticket: u64, seen: bool) {
        match self.ghosts.get_mut(&key).filter(|ghost| ghost.ticket == ticket) {
            Some(_) if seen => drop(self.ghosts.remove(&key)),
            Some(ghost) => ghost.confirmed = true,
            None => {}
        }
    }

    pub fn drop_unit(&mut self, unit: &Unit, track: &Track) {
        for team in members(track.shown) {
            self.emit(EventKind::Lost, team, unit.id, track.pose.place);
        }
    }

    fn emit(&mut self, kind: EventKind, team: u8, unit: u64, place: Position) {
        if self.events.len() == EVENTS {
            self.events.pop_front();
        }
        self.events.push_back(Event {
            kind,
            team,
            unit,
            position: place.xz,
            elevation: place.elevation,
            by: None,
        });
        self.emitted = self.emitted.wrapping_add(1);
    }
}

fn is_on_leash(seen_at: Position, now: Position) -> bool {
    let rise = seen_at.elevation.zip(now.elevation).map_or(0.0, |(then, now)| now - then);
    seen_at.xz.distance(now.xz) <= LEASH && rise.abs() <= UPRIGHT_LEASH
}
