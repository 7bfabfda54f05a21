//! Answers an update's probes on the CPU, asking again only where something has changed.

use crate::sight::{Probe, Sight, Target, Viewer, search};
use crate::team_set::{bit, members};

/// Viewers that may change before finding the probes near them costs more than asking about all.
const FEW_CHANGES: usize = 32;

/// The latest update's questions, and their answers.
#[derive(Default)]
pub(super) struct AnswerCache {
    sight: Option<Sight>,
    /// How many of the map's tiles had come.
    tiles_loaded: u32,
    viewers: Vec<Viewer>,
    probes: Vec<Answered>,
}

#[derive(Clone, Copy)]
struct Answered {
    target: Target,
    /// The teams that were asked, and those of them that saw it.
    asked: u16,
    saw: u16,
}

impl AnswerCache {
    /// For each probe, which of its `wanted` teams see its exact point. One with a threshold gets none.
    pub fn find(&mut self, sight: &Sight, viewers: &[Viewer], probes: &[Probe], wanted: &[u16]) -> Vec<u16> {
        let changed = self.follow(sight, viewers);
        let (mut seen_by, mut asking) = (vec![0; probes.len()], vec![0; probes.len()]);
        let wanted = |index: usize| if probes[index].threshold.is_none() { wanted[index] } else { 0 };
        for (index, probe) in probes.iter().enumerate() {
            let before = self.probes.get(index).filter(|before| before.target == probe.target());
            let mut known = 0;
            if let (Some(&Answered { asked, saw, .. }), Some(changed)) = (before, &changed) {
                let near = changed.iter().filter(|viewer| search::may_reach(viewer, probe.position));
                known = near.fold(asked & wanted(index), |known, viewer| known & !bit(viewer.team));
                seen_by[index] = saw & known;
            }
            asking[index] = wanted(index) & !known;
        }
        let seeing = viewers.iter().fold(0, |teams, viewer| teams | bit(viewer.team));
        for team in members(seeing & asking.iter().fold(0, |all, teams| all | teams)) {
            let asked = (0..probes.len()).filter(|&index| asking[index] & bit(team) != 0);
            let points = asked.map(|index| (index, probes[index].target()));
            let viewers = viewers.iter().filter(|viewer| viewer.team == team);
            search::find_seen(sight, viewers, points, |index| seen_by[index] |= bit(team));
        }
        self.probes.clear();
        self.probes.extend((0..probes.len()).map(|index| Answered {
            target: probes[index].target(),
            asked: wanted(index),
            saw: seen_by[index],
        }));
        seen_by
    }

    /// Takes the level and the viewers as they are now. Gives the viewers that differ, as they were
    /// and as they are; `None` if too much differs.
    fn follow(&mut self, sight: &Sight, viewers: &[Viewer]) -> Option<Vec<Viewer>> {
        let loaded = sight.map().map_or(0, |map| map.tiles_loaded());
        let (level, had) =
            (self.sight.replace(sight.clone()), std::mem::replace(&mut self.tiles_loaded, loaded));
        let now = viewers.iter().map(|viewer| viewer.without_idle_heading()).collect();
        let before = std::mem::replace(&mut self.viewers, now);
        level.filter(|before| before.is_same(sight) && had == loaded)?;
        let pairs =
            (0..before.len().max(viewers.len())).map(|index| [before.get(index), self.viewers.get(index)]);
        let changed = pairs.filter(|[old, new]| old != new).flatten().flatten().copied();
        Some(changed.take(2 * FEW_CHANGES + 1).collect::<Vec<_>>())
            .filter(|changed| changed.len() <= 2 * FEW_CHANGES)
    }
}
