//! A game's units, and which of them each team has spotted or keeps a ghost of.

use super::serials::Serials;
use super::teams::Alliances;
use super::tracking::{Answer, Pose, Reveal, Round, Track, Tracker, TrackerRecord};
use super::unit::{Unit, UnitRecord};
use crate::level::Position;
use crate::team_set::bit;
use crate::{Error, Result, Settings, Viewer, limits};
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub(super) struct Units {
    units: Vec<Unit>,
    /// One for each of `units`.
    tracks: Vec<Track>,
    /// Where each id is in both lists.
    slots: HashMap<u64, usize>,
    pub tracker: Tracker,
    /// The keys of bodies that have lost their units.
    dropped_bodies: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct UnitsRecord {
    units: Vec<(UnitRecord, Track)>,
    tracker: TrackerRecord,
}

impl Units {
    pub fn record(&self) -> UnitsRecord {
        let units = self.tracked().map(|(track, &unit)| (unit.into(), track.clone())).collect();
        UnitsRecord { units, tracker: self.tracker.record() }
    }

    pub fn restored(record: UnitsRecord) -> Result<Self> {
        let (units, tracks): (Vec<Unit>, Vec<_>) =
            record.units.into_iter().map(|(unit, track)| (Unit::from(unit), track)).unzip();
        check_all(&units)?;
        tracks.iter().try_for_each(Track::check)?;
        let slots = units.iter().enumerate().map(|(slot, unit)| (unit.id, slot)).collect();
        Ok(Self {
            units,
            tracks,
            slots,
            tracker: Tracker::restored(record.tracker)?,
            dropped_bodies: Vec::new(),
        })
    }

    pub fn all(&self) -> &[Unit] {
        &self.units
    }

    /// Every unit with what is kept beside it.
    pub fn tracked(&self) -> impl Iterator<Item = (&Track, &Unit)> {
        self.tracks.iter().zip(&self.units)
    }

    /// Where the unit `id` is in [`all`](Self::all).
    pub fn slot(&self, id: u64) -> Option<usize> {
        self.slots.get(&id).copied()
    }

    /// The unit `id`, or a refusal that names it.
    pub fn require(&self, id: u64) -> Result<&Unit> {
        Ok(&self.units[self.slot(id).ok_or_else(|| no_unit(id))?])
    }

    pub fn viewer(&self, id: u64, settings: &Settings) -> Result<Viewer> {
        let slot = self.slot(id).ok_or_else(|| no_unit(id))?;
        Ok(self.units[slot].viewer(self.tracks[slot].serial, self.body(slot), settings))
    }

    /// The viewers of those that give sight, each with its unit's id.
    pub fn watchers(&self, settings: &Settings) -> impl Iterator<Item = (u64, Viewer)> {
        let seeing = self.tracked().filter(|(_, unit)| unit.gives_sight);
        seeing.map(|(track, unit)| (unit.id, unit.viewer(track.serial, track.body, settings)))
    }

    /// The key of the body of the unit in `slot`, or 0.
    pub fn body(&self, slot: usize) -> u64 {
        self.tracks[slot].body
    }

    /// The teams that the unit in `slot` is revealed to.
    pub fn revealed_to(&self, slot: usize) -> u16 {
        self.tracks[slot].revealed_to()
    }

    pub fn set_body(&mut self, id: u64, key: u64) {
        let before = self.slot(id).map(|slot| std::mem::replace(&mut self.tracks[slot].body, key));
        self.dropped_bodies.extend(before);
    }

    pub fn take_dropped_bodies(&mut self) -> impl Iterator<Item = u64> {
        self.dropped_bodies.drain(..).filter(|&key| key != 0)
    }

    /// Reveals the unit `id` to `team` until the time `until` at least.
    pub fn reveal(&mut self, id: u64, team: u8, until: f64) -> Result<()> {
        let slot = self.slot(id).ok_or_else(|| no_unit(id))?;
        let reveals = &mut self.tracks[slot].reveals;
        let until = reveals.extract_if(.., |it| it.team == team).fold(until, |until, it| until.max(it.until));
        reveals.push(Reveal { team, until, is_used: false });
        Ok(())
    }

    /// Begins an update at the time `now`: ends the reveals whose time is up, once an update has had them.
    pub fn age_reveals(&mut self, now: f64) {
        for track in self.tracks.iter_mut().filter(|track| !track.reveals.is_empty()) {
            track.reveals.retain_mut(|it| !std::mem::replace(&mut it.is_used, true) || it.until > now);
        }
    }

    /// Whether `team` is shown the unit in `slot`.
    pub fn is_shown(&self, slot: usize, team: u8, alliances: &Alliances) -> bool {
        let unit = &self.units[slot];
        !unit.hides || (alliances.of(unit.team) | self.tracks[slot].shown) & bit(team) != 0
    }

    /// Where `team`, which is shown the unit in `slot`, may know it to be. Since the update that saw an enemy, it may
    /// have moved out of sight.
    pub fn pose_shown(&self, slot: usize, team: u8, alliances: &Alliances) -> Pose {
        let unit = &self.units[slot];
        let is_spotted = unit.hides && alliances.of(unit.team) & bit(team) == 0;
        if is_spotted { self.tracks[slot].pose } else { Pose::of(unit) }
    }

    pub fn set(&mut self, unit: Unit, serials: &mut Serials) -> Result<()> {
        check(&unit)?;
        if !self.slots.contains_key(&unit.id) {
            limits::check("units", self.units.len() as u64 + 1, limits::UNITS)?;
        }
        self.place(unit, serials);
        Ok(())
    }

    /// A refusal changes nothing.
    pub fn set_all(&mut self, units: &[Unit], serials: &mut Serials) -> Result<()> {
        let ids = check_all(units)?;
        for slot in (0..self.units.len()).rev() {
            if !ids.contains(&self.units[slot].id) {
                self.remove(self.units[slot].id);
            }
        }
        units.iter().for_each(|&unit| self.place(unit, serials));
        Ok(())
    }

    /// A `place` without an elevation keeps the unit's.
    pub fn move_to(&mut self, id: u64, place: Position, heading: f32) -> Result<()> {
        let slot = self.slot(id).ok_or_else(|| no_unit(id))?;
        let elevation = place.elevation.or(self.units[slot].elevation);
        let unit = Unit { position: place.xz, elevation, heading, ..self.units[slot] };
        check(&unit)?;
        self.units[slot] = unit;
        Ok(())
    }

    /// Moves the last unit into its place.
    pub fn remove(&mut self, id: u64) -> Option<Unit> {
        let slot = self.slots.remove(&id)?;
        let (unit, track) = (self.units.swap_remove(slot), self.tracks.swap_remove(slot));
        if let Some(moved) = self.units.get(slot) {
            self.slots.insert(moved.id, slot);
        }
        self.tracker.drop_unit(&unit, &track);
        self.dropped_bodies.push(track.body);
        Some(unit)
    }

    pub fn clear(&mut self) {
        for (unit, track) in self.units.drain(..).zip(self.tracks.drain(..)) {
            self.tracker.drop_unit(&unit, &track);
            self.dropped_bodies.push(track.body);
        }
        self.slots.clear();
        self.tracker.forget_ghosts();
    }

    /// Takes in that the teams `seen_by` saw a unit in `pose`, unless it has been removed since.
    pub fn answer(&mut self, round: &Round, asked: AskedUnit, seen_by: u16, alliances: &Alliances) {
        let Some(slot) = self.slot(asked.id).filter(|&slot| self.tracks[slot].serial == asked.serial) else {
            return;
        };
        let unit = &self.units[slot];
        let seen_by = seen_by & asked.detected_by | alliances.spread(asked.revealed_to);
        let exempt = if unit.hides { alliances.of(unit.team) } else { u16::MAX };
        self.tracker.answer(
            round,
            unit,
            &mut self.tracks[slot],
            Answer { pose: asked.pose, seen_by, exempt },
        );
    }

    fn place(&mut self, unit: Unit, serials: &mut Serials) {
        match self.slots.get(&unit.id) {
            Some(&slot) if self.units[slot].team == unit.team => self.units[slot] = unit,
            _ => {
                let mut track = Track::new(serials.next(), &unit);
                // A building that is captured is still that building.
                track.body = self.slot(unit.id).map_or(0, |slot| std::mem::take(&mut self.tracks[slot].body));
                self.remove(unit.id);
                self.slots.insert(unit.id, self.units.len());
                self.units.push(unit);
                self.tracks.push(track);
            }
        }
    }
}

/// A unit as it was when an update asked about it.
#[derive(Clone, Copy)]
pub(super) struct AskedUnit {
    id: u64,
    serial: u64,
    pose: Pose,
    /// The teams that no cloak hides it from.
    detected_by: u16,
    revealed_to: u16,
}

impl AskedUnit {
    pub fn new(track: &Track, unit: &Unit, detected_by: u16) -> Self {
        let revealed_to = track.revealed_to();
        Self { id: unit.id, serial: track.serial, pose: Pose::of(unit), detected_by, revealed_to }
    }
}

/// Gives their ids.
fn check_all(units: &[Unit]) -> Result<HashSet<u64>> {
    limits::check("units", units.len() as u64, limits::UNITS)?;
    let mut ids = HashSet::with_capacity(units.len());
    for unit in units {
        check(unit)?;
        if !ids.insert(unit.id) {
            return Err(Error::invalid(format!("two units have the id {}", unit.id)));
        }
    }
    Ok(ids)
}

fn check(unit: &Unit) -> Result<()> {
    unit.check().map_err(|cause| Error::invalid(format!("unit {}: {cause}", unit.id)))
}

fn no_unit(id: u64) -> Error {
    Error::invalid(format!("there is no unit with the id {id}"))
}
