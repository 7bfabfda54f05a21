//! Detectors, radar and jammers: ranges that no obstacle matters to.

use super::teams::Alliances;
use super::unit::Unit;
use crate::sight::search;
use crate::team_set::bit;
use glam::Vec2;

/// For each of `units`, the teams that have it within the `range` of one of their units, if it is among `slots`.
fn teams_in_range(
    units: &[Unit],
    slots: impl Iterator<Item = usize>,
    range: impl Fn(&Unit) -> f32,
) -> Vec<u16> {
    let sensors: Vec<&Unit> = units.iter().filter(|unit| range(unit) > 0.0).collect();
    let discs = sensors.iter().map(|sensor| (sensor.position, range(sensor)));
    let mut teams = vec![0; units.len()];
    search::pairs(discs, slots.map(|slot| (slot, units[slot].place().into())), |index, slot, _| {
        let sensor = sensors[index];
        if sensor.position.distance(units[slot].position) <= range(sensor) {
            teams[slot] |= bit(sensor.team);
        }
    });
    teams
}

/// For each of `units` that is cloaked, the teams that detect it from `margin` metres farther, with their allies.
/// Empty if none is cloaked.
pub(super) fn detections(units: &[Unit], alliances: &Alliances, margin: f32) -> Vec<u16> {
    if !units.iter().any(|unit| unit.cloaked) {
        return Vec::new();
    }
    let cloaked = (0..units.len()).filter(|&slot| units[slot].cloaked);
    teams_in_range(units, cloaked, |unit| if unit.detect > 0.0 { unit.detect + margin } else { 0.0 })
        .into_iter()
        .map(|teams| alliances.spread(teams))
        .collect()
}

/// The positions of those among the `hidden` slots that the radar of `team` and its allies finds.
pub(super) fn contacts(
    units: &[Unit],
    hidden: impl Iterator<Item = usize>,
    team: u8,
    alliances: &Alliances,
) -> Vec<Vec2> {
    let friends = alliances.of(team);
    let found =
        teams_in_range(units, hidden, |unit| if friends & bit(unit.team) != 0 { unit.radar } else { 0.0 });
    let found = (0..units.len()).filter(|&slot| found[slot] != 0);
    let jamming = teams_in_range(units, found.clone(), |unit| unit.jammer);
    found
        .filter(|&slot| jamming[slot] & alliances.of(units[slot].team) == 0)
        .map(|slot| units[slot].position)
        .collect()
}
