//! What each sight update asks, as viewers and probes, and where its answers go. The CPU or the GPU answers.

use super::answers::AnswerCache;
use super::changes::Question;
use super::teams::Alliances;
use super::tracking::{GhostKey, Round};
use super::units::{AskedUnit, Units};
use super::world::World;
use super::{sensors, spotters};
use crate::sight::{Probe, Sight, Target, Viewer};
use crate::team_set::{TEAMS, bit};
use crate::{Settings, limits};
use std::collections::VecDeque;

/// Updates that may wait for their answers at once.
const IN_FLIGHT: usize = 64;

/// What a run of probes asks about.
enum Subject {
    Unit(AskedUnit),
    Ghost { key: GhostKey, ticket: u64 },
    Change(Box<Question>),
}

struct Run {
    subject: Subject,
    probes: usize,
}

/// An update that waits for its answers.
pub(super) struct Pending {
    pub ticket: u64,
    pub time: f64,
    /// In the probes' order.
    runs: Vec<Run>,
    probes: usize,
    /// The units that saw in it, by their ids.
    watchers: Vec<(u64, Viewer)>,
}

#[derive(Default)]
pub(super) struct Questions {
    /// Those of the latest update.
    viewers: Vec<Viewer>,
    probes: Vec<Probe>,
    /// For each probe, the teams whose own sight of it matters.
    askers: Vec<u16>,
    pending: VecDeque<Pending>,
    cache: AnswerCache,
}

impl Questions {
    /// With no update that waits, after one that had `viewers`.
    pub fn after(viewers: Vec<Viewer>) -> Self {
        Self { viewers, ..Self::default() }
    }

    pub fn viewers(&self) -> &[Viewer] {
        &self.viewers
    }

    pub fn probes(&self) -> &[Probe] {
        &self.probes
    }

    /// The teams that have viewers.
    pub fn seeing_teams(&self) -> u16 {
        self.viewers.iter().fold(0, |teams, viewer| teams | bit(viewer.team))
    }

    /// The teams whose own sight of probe `index` matters.
    pub fn askers(&self, index: usize) -> u16 {
        self.askers[index]
    }

    /// Lists the viewers and probes of the update `ticket`, which begins at `time`.
    pub fn ask(
        &mut self,
        ticket: u64,
        time: f64,
        units: &Units,
        world: &mut World,
        alliances: &Alliances,
        settings: &Settings,
    ) {
        self.viewers.clear();
        let watchers: Vec<_> = units.watchers(settings).collect();
        self.viewers.extend(watchers.iter().map(|&(_, viewer)| viewer));
        world.begin_update(&mut self.viewers);
        world.look_at_edits(&self.viewers, alliances);
        let changes = world.questions(alliances.spread(self.seeing_teams()), &self.viewers);

        let (Self { probes, askers, .. }, sight) = (&mut *self, world.sight());
        let mut runs = Vec::with_capacity(units.all().len());
        probes.clear();
        askers.clear();
        let mut add = |subject, id, threshold, teams: u16, points: &mut dyn Iterator<Item = Target>| {
            let room = limits::PROBES as usize - probes.len();
            probes.extend(points.take(room).map(|target| Probe::at(id, target, threshold)));
            runs.push(Run { subject, probes: probes.len() - askers.len() });
            askers.resize(probes.len(), teams);
        };
        let rivals: [u16; TEAMS] = std::array::from_fn(|team| alliances.spread(!alliances.of(team as u8)));
        let detections = sensors::detections(units.all(), alliances, 0.0);
        for (slot, (track, unit)) in units.tracked().enumerate() {
            let detected_by = if unit.cloaked { detections[slot] } else { u16::MAX };
            let subject = Subject::Unit(AskedUnit::new(track, unit, detected_by));
            let mut points = unit.hides.then(|| unit.targets(sight, track.body)).into_iter().flatten();
            let askers = rivals[usize::from(unit.team)]
                & if unit.cloaked { alliances.spread(detected_by) } else { u16::MAX };
            add(subject, track.serial, unit.threshold_in(sight, track.body, settings), askers, &mut points);
        }
        for (key, ghost) in units.tracker.ghosts() {
            let (subject, unit) = (Subject::Ghost { key, ticket: ghost.ticket }, &ghost.unit);
            add(
                subject,
                0,
                unit.threshold_in(sight, 0, settings),
                alliances.of(key.team),
                &mut unit.targets(sight, 0),
            );
        }
        for change in changes {
            let mut points = change.place.outline().map(Target::from);
            add(Subject::Change(Box::new(change)), 0, None, alliances.spread(change.teams), &mut points);
        }
        self.wait_for(Pending { ticket, time, runs, probes: self.probes.len(), watchers });
    }

    fn wait_for(&mut self, update: Pending) {
        if self.pending.len() == IN_FLIGHT {
            self.pending.pop_front();
        }
        self.pending.push_back(update);
    }

    /// For each probe, the teams that see its exact point. One with a threshold gets none.
    pub fn answer_exactly(&mut self, sight: &Sight) -> Vec<u16> {
        self.cache.find(sight, &self.viewers, &self.probes, &self.askers)
    }

    /// Takes out the update that `answers` many answers to `ticket` belong to, and drops those before it.
    pub fn take_pending(&mut self, ticket: u64, answers: usize) -> Option<Pending> {
        let index =
            self.pending.iter().position(|update| update.ticket == ticket && update.probes == answers)?;
        self.pending.drain(..=index).next_back()
    }
}

impl Pending {
    /// Hands each run's answer to whoever asked. `answers` has the teams that saw each probe.
    pub fn deliver(
        self,
        round: &Round,
        mut answers: impl Iterator<Item = u16>,
        units: &mut Units,
        world: &mut World,
        alliances: &Alliances,
        settings: &Settings,
    ) {
        let emitted = units.tracker.emitted;
        for Run { subject, probes } in self.runs {
            let seen_by = alliances.spread(answers.by_ref().take(probes).fold(0, |all, teams| all | teams));
            match subject {
                Subject::Unit(asked) => units.answer(round, asked, seen_by, alliances),
                Subject::Ghost { key, ticket } => {
                    units.tracker.answer_ghost(key, ticket, seen_by & bit(key.team) != 0)
                }
                Subject::Change(change) => world.answer(&change, seen_by | alliances.spread(change.inside)),
            }
        }
        let events = units.tracker.emitted.wrapping_sub(emitted);
        spotters::name(units, events, &self.watchers, world.sight(), alliances, settings);
    }
}
