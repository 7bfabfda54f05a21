//! Server authority: the units that a team's client may be told about.

use super::Game;
use crate::Result;
use crate::rules::checks::{FARTHEST, check_range};
use crate::rules::relevance::{self, Quarry};
use crate::rules::{Unit, sensors, teams};
use crate::team_set::bit;

/// How much can change before a client hears of it.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
#[non_exhaustive]
pub struct LookAhead {
    /// Metres that a unit can move: its speed times the latency and the time between updates.
    pub distance: f32,
    /// Degrees that a viewer can turn.
    pub turn: f32,
}

impl LookAhead {
    /// A margin of `distance` metres and `turn` degrees.
    pub fn new(distance: f32, turn: f32) -> Self {
        Self { distance, turn }
    }
}

impl Game {
    /// The ids of the units that `team` may be told about, lowest first: those that are
    /// [visible](Self::is_visible) to it, and those that would be in sight if they and its viewers
    /// each moved within `margin`. Neither is taken to move through a wall or a shut door. It errs only towards telling,
    /// and obeys cloaks, brush, forest, high ground and darkness.
    pub fn relevant_units(&self, team: u8, margin: LookAhead) -> Result<Vec<u64>> {
        teams::check(team)?;
        check_range("distance", margin.distance, 0.0, FARTHEST)?;
        check_range("turn", margin.turn, 0.0, f32::MAX)?;
        let (sight, units, friends) = (self.sight(), &self.units, self.teams_of(team));
        let is_told = |slot| self.shows(team.into(), slot) || units.revealed_to(slot) & friends != 0;
        let mut relevant: Vec<_> = (0..self.units().len()).map(is_told).collect();
        let detections = sensors::detections(self.units(), &self.alliances, 2.0 * margin.distance);
        let may_show = |&(slot, unit): &(usize, &Unit)| {
            !relevant[slot] && (!unit.cloaked || detections[slot] & bit(team) != 0)
        };

        // Drawn fog reaches past exact sight, and a unit that hides by a threshold shows there.
        let spill = self.settings.offset + 2.0 * self.settings.blur_width();
        let mut quarries = Vec::new();
        for (slot, unit) in self.units().iter().enumerate().filter(may_show) {
            let spill = unit.threshold_in(sight, units.body(slot), &self.settings).map_or(0.0, |_| spill);
            let reach = unit.radius + margin.distance + spill;
            quarries.push(Quarry { slot, target: unit.target(), distance: reach });
            let sides = sight.body_targets(units.body(slot)).into_iter();
            quarries.extend(sides.map(|target| Quarry { slot, target, distance: margin.distance }));
        }
        let viewers: Vec<_> = self.viewers_now(friends).collect();
        relevance::find(sight, &viewers, (margin.distance, margin.turn), &quarries, &mut relevant);

        let mut ids: Vec<u64> =
            self.units().iter().zip(relevant).filter_map(|(unit, told)| told.then_some(unit.id)).collect();
        ids.sort_unstable();
        Ok(ids)
    }
}
