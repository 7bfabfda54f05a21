//! Who sees an intruder, and how the game ends.

use super::meters::Meters;
use crate::world::World;
use fogline::rules::{Game, Unit};
use serde::Serialize;
use std::collections::BTreeMap;

pub(super) fn intruders(game: &Game) -> impl Iterator<Item = &Unit> {
    game.units().iter().filter(|unit| unit.team == 0)
}

pub(super) fn guards(game: &Game) -> impl Iterator<Item = &Unit> {
    let allies = game.teams_of(0);
    game.units().iter().filter(move |unit| allies >> unit.team & 1 == 0 && unit.gives_sight)
}

/// How a game has ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Outcome {
    /// An intruder has reached the goal.
    Won,
    /// A meter has filled.
    Lost,
}

/// The guards' suspicion.
#[derive(Default)]
pub struct Watch {
    pub(super) meters: Meters,
    /// The intruders that each guard sees, for those who see any.
    pub(super) sightings: BTreeMap<u64, Vec<u64>>,
    outcome: Option<Outcome>,
}

impl Watch {
    /// Finds who sees an intruder now. Their meters rise until the next look, and all others fall.
    pub fn look(&mut self, game: &Game) {
        self.sightings.clear();
        for intruder in intruders(game) {
            for guard in game.seen_by(intruder.id).unwrap_or_default() {
                self.sightings.entry(guard).or_default().push(intruder.id);
            }
        }
        self.meters.set_seeing(self.sightings.keys().copied());
    }

    /// Lets `dt` seconds pass, and says whether a meter moved.
    pub fn advance(&mut self, dt: f32) -> bool {
        self.meters.advance(dt)
    }

    /// Ends the game, where the world has a goal and it is won or lost, and stops the intruders. Says whether it did.
    pub fn judge(&mut self, world: &mut World) -> bool {
        if self.outcome.is_some() || world.goal().is_none() {
            return false;
        }
        let has_arrived = intruders(&world.game).any(|intruder| world.is_at_goal(intruder.position));
        let is_caught = self.meters.highest().0 >= 1.0;
        self.outcome = is_caught.then_some(Outcome::Lost).or(has_arrived.then_some(Outcome::Won));
        self.outcome.inspect(|_| world.halt_intruders()).is_some()
    }

    /// A guard's meter, from 0 to 1.
    pub fn level(&self, guard: u64) -> f32 {
        self.meters.level(guard)
    }

    /// How the game has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }
}
