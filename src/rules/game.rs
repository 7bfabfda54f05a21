//! The game's state, and the calls that change its settings, teams and units.

use super::answers::Answers;
use super::changes::Changes;
use super::teams::{self, Alliances, Viewpoint};
use super::tracking::{Track, Tracker};
use super::update::Clock;
use super::world::Flare;
use super::{Event, Unit};
use crate::cpu_fog::CpuFog;
use crate::settings::Options;
use crate::sight::{Probe, Sight, Viewer};
use crate::{Error, Result, Settings, limits};
use glam::Vec2;
use std::collections::{BTreeMap, HashMap, HashSet};

/// Units and teams on a level, and what each team sees and remembers.
///
/// Changes take effect at the next update. The same calls give the same answers on every platform.
///
/// ```
/// use fogline::glam::Vec2;
/// use fogline::level::Heightfield;
/// use fogline::rules::{Game, Unit};
/// use fogline::{BakeOptions, Level, Settings, Sight};
///
/// let plain = Heightfield::new(2, 2, vec![0.0; 4], Vec2::ZERO, Vec2::splat(100.0))?;
/// let sight = Sight::live(Level::from_heightfield(plain)?, &BakeOptions::default());
/// let mut game = Game::new(sight, Settings::default())?;
/// game.set_unit(Unit::new(1, 0, Vec2::new(10.0, 10.0)))?;
/// game.set_unit(Unit::new(2, 1, Vec2::new(30.0, 10.0)))?;
/// game.set_unit(Unit::new(3, 1, Vec2::new(90.0, 90.0)))?;
/// game.update(1.0 / 60.0);
/// assert_eq!(game.visible_units(0), [2]);
/// # Ok::<(), fogline::Error>(())
/// ```
pub struct Game {
    pub(super) sight: Sight,
    pub(super) settings: Settings,
    pub(super) alliances: Alliances,
    viewpoint: Viewpoint,
    pub(super) units: Vec<Unit>,
    /// One for each of `units`.
    pub(super) tracks: Vec<Track>,
    /// Where each id is in `units`.
    pub(super) slots: HashMap<u64, usize>,
    pub(super) flares: Vec<Flare>,
    /// The time at which each smoke cloud clears, by its blocker id.
    pub(super) smoke: BTreeMap<u64, f64>,
    pub(super) tracker: Tracker,
    pub(super) changes: Changes,
    pub(super) fog: CpuFog,
    pub(super) answers: Answers,
    pub(super) clock: Clock,
    /// The viewers and probes of the latest update.
    pub(super) viewers: Vec<Viewer>,
    pub(super) probes: Vec<Probe>,
    serial: u64,
}

impl std::fmt::Debug for Game {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Game").field("units", &self.units.len()).finish_non_exhaustive()
    }
}

impl Game {
    /// A game with no units, seen from team 0.
    pub fn new(mut sight: Sight, settings: Settings) -> Result<Self> {
        settings.validate()?;
        sight.set_method(settings.method);
        Ok(Self {
            fog: CpuFog::new(&sight, &settings),
            sight,
            settings,
            alliances: Alliances::new(),
            viewpoint: Viewpoint::Team(0),
            units: Vec::new(),
            tracks: Vec::new(),
            slots: HashMap::new(),
            flares: Vec::new(),
            smoke: BTreeMap::new(),
            tracker: Tracker::default(),
            changes: Changes::default(),
            answers: Answers::default(),
            clock: Clock::default(),
            viewers: Vec::new(),
            probes: Vec::new(),
            serial: 0,
        })
    }

    /// The level as it is now, with its map, blockers and breaches.
    pub fn sight(&self) -> &Sight {
        &self.sight
    }

    /// Swaps in other sight, such as a finished bake for live sight. Units, blockers and breaches
    /// carry over, and so does explored state if the level's extent is the same.
    pub fn set_sight(&mut self, mut sight: Sight) -> Result<()> {
        sight.set_method(self.settings.method);
        sight.set_breaches(self.sight.level().breaches())?;
        sight.set_blockers(self.sight.blockers().to_vec())?;
        self.fog.fit(&sight, &self.settings);
        self.sight = sight;
        self.clock.hurry();
        Ok(())
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Replaces the settings. Explored state is resampled if the resolution changes.
    pub fn set_settings(&mut self, settings: Settings) -> Result<()> {
        if settings == self.settings {
            return Ok(());
        }
        settings.validate()?;
        self.sight.set_method(settings.method);
        self.fog.fit(&self.sight, &settings);
        if !settings.ghosts {
            self.tracker.ghosts.clear();
        }
        self.settings = settings;
        self.clock.hurry();
        Ok(())
    }

    /// Makes or breaks an alliance. Allies share sight and explored ground, and always see each
    /// other's units. An ally's allies are not allies.
    pub fn set_allied(&mut self, a: u8, b: u8, allied: bool) -> Result<()> {
        self.alliances.set(a, b, allied)
    }

    /// The teams whose sight `viewpoint` has, with a bit for each.
    pub fn teams_of(&self, viewpoint: impl Into<Viewpoint>) -> u16 {
        self.alliances.view(viewpoint.into())
    }

    /// The viewpoint that the host draws from.
    pub fn viewpoint(&self) -> Viewpoint {
        self.viewpoint
    }

    /// Switches the viewpoint that the host draws from. No team's knowledge changes.
    pub fn set_viewpoint(&mut self, viewpoint: impl Into<Viewpoint>) -> Result<()> {
        let viewpoint = viewpoint.into();
        if let Viewpoint::Team(team) = viewpoint {
            teams::check(team)?;
        }
        if std::mem::replace(&mut self.viewpoint, viewpoint) != viewpoint {
            self.clock.hurry();
        }
        Ok(())
    }

    /// Every unit, seen or not. Removing one moves the last into its place.
    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    /// The unit with this id.
    pub fn unit(&self, id: u64) -> Option<&Unit> {
        self.slots.get(&id).map(|&slot| &self.units[slot])
    }

    /// The viewer that the unit with this id is, with the settings filled in, for asking [`Sight`].
    pub fn viewer(&self, id: u64) -> Option<Viewer> {
        let &slot = self.slots.get(&id)?;
        Some(self.units[slot].viewer(self.tracks[slot].serial, &self.settings))
    }

    /// Adds a unit, or changes the one with its id. One that changes team counts as a new unit.
    pub fn set_unit(&mut self, unit: Unit) -> Result<()> {
        check_unit(&unit)?;
        if !self.slots.contains_key(&unit.id) {
            limits::check("units", self.units.len() as u64 + 1, limits::UNITS)?;
        }
        self.place(unit);
        Ok(())
    }

    /// Makes `units` the game's units. Those whose ids were there before are the same units, and
    /// stay spotted; call [`clear_units`](Self::clear_units) first to start afresh. A refusal
    /// changes nothing.
    pub fn set_units(&mut self, units: &[Unit]) -> Result<()> {
        limits::check("units", units.len() as u64, limits::UNITS)?;
        let mut ids = HashSet::with_capacity(units.len());
        for unit in units {
            check_unit(unit)?;
            if !ids.insert(unit.id) {
                return Err(Error::invalid(format!("two units have the id {}", unit.id)));
            }
        }
        for slot in (0..self.units.len()).rev() {
            if !ids.contains(&self.units[slot].id) {
                self.remove_unit(self.units[slot].id);
            }
        }
        units.iter().for_each(|&unit| self.place(unit));
        Ok(())
    }

    /// Moves and turns a unit. Nothing between its old place and the new one is explored.
    pub fn move_unit(&mut self, id: u64, position: Vec2, heading: f32) -> Result<()> {
        let &slot = self.slots.get(&id).ok_or_else(|| no_unit(id))?;
        let unit = Unit { position, heading, ..self.units[slot] };
        check_unit(&unit)?;
        self.units[slot] = unit;
        Ok(())
    }

    /// Removes a unit. Teams that see it lose it; those that do not keep its ghost.
    pub fn remove_unit(&mut self, id: u64) -> Option<Unit> {
        let slot = self.slots.remove(&id)?;
        let (unit, track) = (self.units.swap_remove(slot), self.tracks.swap_remove(slot));
        if let Some(moved) = self.units.get(slot) {
            self.slots.insert(moved.id, slot);
        }
        self.tracker.drop_unit(&unit, &track);
        Some(unit)
    }

    /// Removes every unit and every ghost.
    pub fn clear_units(&mut self) {
        for (unit, track) in self.units.drain(..).zip(self.tracks.drain(..)) {
            self.tracker.drop_unit(&unit, &track);
        }
        self.slots.clear();
        self.tracker.ghosts.clear();
    }

    /// The events since the last call, oldest first. At most the latest 262,144 are kept.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.tracker.events.drain(..).collect()
    }

    fn place(&mut self, unit: Unit) {
        match self.slots.get(&unit.id) {
            Some(&slot) if self.units[slot].team == unit.team => self.units[slot] = unit,
            _ => {
                self.remove_unit(unit.id);
                let track = Track::new(self.next_serial(), &unit);
                self.slots.insert(unit.id, self.units.len());
                self.units.push(unit);
                self.tracks.push(track);
            }
        }
    }

    /// A number that nothing else in this game has had or will have.
    pub(super) fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }
}

fn check_unit(unit: &Unit) -> Result<()> {
    unit.check().map_err(|cause| Error::invalid(format!("unit {}: {cause}", unit.id)))
}

pub(super) fn no_unit(id: u64) -> Error {
    Error::invalid(format!("there is no unit with the id {id}"))
}
