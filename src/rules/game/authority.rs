//! Server authority: the units that a team's client may be told about.

use super::Game;
use crate::Result;
use crate::rules::checks::{FARTHEST, check_range};
use crate::rules::{reach::ring, teams};
use crate::sight::search;

/// Points around a viewer or a target that stand for everywhere it can get to.
const RING_POINTS: u32 = 8;
/// How much of the radius that ring falls short by, midway between two points: 1 - cos 22.5°.
const RING_SHORTFALL: f32 = 0.08;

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
    /// each moved within `margin`. Neither is taken to move through a wall or a shut door.
    pub fn relevant_units(&self, team: u8, margin: LookAhead) -> Result<Vec<u64>> {
        teams::check(team)?;
        check_range("distance", margin.distance, 0.0, FARTHEST)?;
        check_range("turn", margin.turn, 0.0, f32::MAX)?;
        let mut relevant: Vec<_> =
            (0..self.units().len()).map(|slot| self.shows(team.into(), slot)).collect();

        let mut viewers = Vec::new();
        for mut viewer in self.viewers_now(self.teams_of(team)) {
            viewer.range += 2.0 * RING_SHORTFALL * margin.distance;
            viewer.angle = (viewer.angle + 2.0 * margin.turn).min(360.0);
            viewers.push(viewer);
            let reach = if viewer.ignores_obstacles { 0.0 } else { margin.distance };
            for place in ring(self.sight(), viewer.place(), reach, RING_POINTS) {
                (viewer.position, viewer.elevation) = (place.xz, place.elevation);
                viewers.push(viewer);
            }
        }

        // Drawn fog reaches past exact sight, and a unit that hides by a threshold shows there.
        let spill = self.settings.offset + 2.0 * self.settings.blur_width();
        let mut points = Vec::new();
        for (slot, unit) in self.units().iter().enumerate().filter(|&(slot, _)| !relevant[slot]) {
            let spill = if unit.shows_at(&self.settings).is_some() { spill } else { 0.0 };
            let around = ring(self.sight(), unit.place(), unit.radius + margin.distance + spill, RING_POINTS);
            points.extend(unit.points(self.sight()).chain(around).map(|point| (slot, point)));
        }
        search::find_seen(self.sight(), viewers.iter(), points.into_iter(), |slot| relevant[slot] = true);

        let mut ids: Vec<u64> =
            self.units().iter().zip(relevant).filter_map(|(unit, told)| told.then_some(unit.id)).collect();
        ids.sort_unstable();
        Ok(ids)
    }
}
