//! The calls that add, move and remove units.

use super::Game;
use crate::rules::{Event, Unit};
use crate::{Result, Viewer};
use glam::{Vec2, Vec3};

impl Game {
    /// Every unit, seen or not. Removing one moves the last into its place.
    pub fn units(&self) -> &[Unit] {
        self.units.all()
    }

    /// The unit with this id.
    pub fn unit(&self, id: u64) -> Option<&Unit> {
        self.units.slot(id).map(|slot| &self.units.all()[slot])
    }

    /// The viewer that the unit with this id is, with the settings filled in, for asking [`Sight`](crate::Sight).
    pub fn viewer(&self, id: u64) -> Option<Viewer> {
        self.units.viewer(id, &self.settings).ok()
    }

    /// Adds a unit, or changes the one with its id. One that changes team counts as a new unit.
    pub fn set_unit(&mut self, unit: Unit) -> Result<()> {
        self.units.set(unit, &mut self.serials).map(|()| self.drop_bodies())
    }

    /// Makes `units` the game's units. Those whose ids were there before are the same units, and
    /// stay spotted; call [`clear_units`](Self::clear_units) first to start afresh. A refusal
    /// changes nothing.
    pub fn set_units(&mut self, units: &[Unit]) -> Result<()> {
        self.units.set_all(units, &mut self.serials).map(|()| self.drop_bodies())
    }

    /// Moves and turns a unit. Nothing between its old place and the new one is explored. It keeps its
    /// elevation, if it has one.
    pub fn move_unit(&mut self, id: u64, position: Vec2, heading: f32) -> Result<()> {
        self.units.move_to(id, position.into(), heading)
    }

    /// As [`move_unit`](Self::move_unit), and gives it the elevation of `feet`.
    pub fn move_unit_at(&mut self, id: u64, feet: Vec3, heading: f32) -> Result<()> {
        self.units.move_to(id, feet.into(), heading)
    }

    /// Removes a unit. Teams that see it lose it; those that do not keep its ghost.
    pub fn remove_unit(&mut self, id: u64) -> Option<Unit> {
        self.units.remove(id).inspect(|_| self.drop_bodies())
    }

    /// Removes every unit and every ghost.
    pub fn clear_units(&mut self) {
        self.units.clear();
        self.drop_bodies();
    }

    /// The events since the last call, oldest first. At most the latest 262,144 are kept.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.units.tracker.take_events()
    }
}
