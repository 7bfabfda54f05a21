//! Time and sight updates. An update asks its questions as probes, and the CPU or the GPU answers.

use super::Game;
use super::changes::{Question, find_insiders};
use super::tracking::{Answer, Pose, Round};
use crate::limits;
use crate::sight::{Probe, Sighting, Viewer};
use crate::team_set::{TEAMS, bit, members};
use glam::Vec2;
use std::collections::VecDeque;

/// Updates that may wait for their answers at once.
const IN_FLIGHT: usize = 64;

/// A sight update that has begun.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Update {
    /// Names the update when its answers come back. Each is higher than the one before.
    pub ticket: u64,
    /// Seconds since the update before.
    pub dt: f32,
    /// The teams whose sight the game's viewpoint has, with a bit for each.
    pub view: u16,
}

/// What a run of probes asks about.
enum Subject {
    Unit { id: u64, serial: u64, pose: Pose },
    Ghost { key: (u8, u64), ticket: u64 },
    Change(Box<Question>),
}

/// An update that waits for its answers.
struct Pending {
    ticket: u64,
    time: f64,
    /// Each with the number of its probes, in the probes' order.
    subjects: Vec<(Subject, u32)>,
    probes: usize,
}

#[derive(Default)]
pub(super) struct Clock {
    /// Seconds since the game began.
    pub now: f64,
    /// When the latest update began, and when the next is due.
    pub last: f64,
    due: f64,
    pub ticket: u64,
    answered: u64,
    /// Answers skip hysteresis until one has come for this ticket or a later one.
    pub settling: u64,
    pending: VecDeque<Pending>,
}

impl Clock {
    pub fn has_started(&self) -> bool {
        self.ticket > 0
    }

    /// Makes an update due.
    pub fn hurry(&mut self) {
        self.due = self.due.min(self.now);
    }
}

impl Game {
    /// Lets `dt` seconds pass and, if one is due, runs a sight update on the CPU: explored ground,
    /// visible units, events and ghosts. Call it on every frame; it says whether it ran one.
    pub fn update(&mut self, dt: f32) -> bool {
        if !self.advance(dt) {
            return false;
        }
        let (update, wanted) = self.begin();
        let seeing = self.seeing_teams();
        if self.settings.memory {
            self.fog.remember(seeing, update.dt, self.settings.regrowth);
        }
        let mut seen_by = self.answers.find(&self.sight, &self.viewers, &self.probes, &wanted);
        for index in 0..self.probes.len() {
            let Probe { position, threshold: Some(threshold), .. } = self.probes[index] else { continue };
            for team in members(wanted[index] & seeing) {
                if self.shows_through_blur(team, position, threshold) {
                    seen_by[index] |= bit(team);
                }
            }
        }
        self.finish(update.ticket, seen_by.into_iter());
        true
    }

    /// Lets `dt` seconds pass, and says whether a sight update is due. For hosts that answer
    /// updates on the GPU; others call [`update`](Self::update).
    pub fn advance(&mut self, dt: f32) -> bool {
        let dt = if dt.is_finite() { dt.max(0.0) } else { 0.0 };
        self.clock.now += f64::from(dt);
        self.age(dt);
        // Frame times that add up to the interval must count as it, despite their rounding.
        self.clock.now + 1e-5 >= self.clock.due || self.clock.answered < self.clock.settling
    }

    /// Begins a sight update for the GPU to answer. Hand it [`viewers`](Self::viewers) and
    /// [`probes`](Self::probes), and give what comes back to
    /// [`finish_update`](Self::finish_update) and [`mirror_explored`](Self::mirror_explored).
    pub fn begin_update(&mut self) -> Update {
        self.begin().0
    }

    /// The viewers of the latest update: units that give sight, then flares. Their ids last as long
    /// as they do, and are not the units' ids.
    pub fn viewers(&self) -> &[Viewer] {
        &self.viewers
    }

    /// The points that the latest update asks about: units that hide, ghosts and changes.
    pub fn probes(&self) -> &[Probe] {
        &self.probes
    }

    /// Takes the answers to the update `ticket`: one for each of its probes, in order. They may
    /// come late, and some may never come. An answer about a unit that has since been removed is
    /// dropped, even if another has its id now. Says whether the answers were used, which they
    /// are not if later ones came first.
    pub fn finish_update(&mut self, ticket: u64, sightings: &[Sighting]) -> bool {
        self.finish(ticket, sightings.iter().map(|sighting| sighting.teams))
    }

    /// Asks for answers that reflect the present state alone: an update is due until one has been
    /// answered, and hysteresis keeps no unit shown in it. Without a GPU, follow it with
    /// `update(0.0)`.
    pub fn settle(&mut self) {
        self.clock.settling = self.clock.ticket + 1;
    }

    /// Whether an update begun since the last [`settle`](Self::settle) has been answered.
    pub fn is_settled(&self) -> bool {
        self.clock.answered >= self.clock.settling
    }

    /// The teams that have viewers in the latest update.
    pub(super) fn seeing_teams(&self) -> u16 {
        self.viewers.iter().fold(0, |teams, viewer| teams | bit(viewer.team))
    }

    /// Begins an update, and gives for each probe the teams whose own sight of it matters.
    fn begin(&mut self) -> (Update, Vec<u16>) {
        let clock = &mut self.clock;
        let interval = match self.settings.update_rate {
            0.0 => 0.0,
            rate => 1.0 / f64::from(rate),
        };
        // Keep to the beat, unless this update is early or a whole interval late.
        let on_beat = clock.has_started() && (-1e-5..interval).contains(&(clock.now - clock.due));
        clock.due = interval + if on_beat { clock.due } else { clock.now };
        clock.ticket += 1;
        let dt = (clock.now - std::mem::replace(&mut clock.last, clock.now)) as f32;

        self.viewers.clear();
        let seeing = self.units.iter().zip(&self.tracks).filter(|(unit, _)| unit.gives_sight);
        self.viewers.extend(seeing.map(|(unit, track)| unit.viewer(track.serial, &self.settings)));
        for flare in &mut self.flares {
            flare.used = true;
            self.viewers.push(flare.viewer());
        }
        self.fog.begin(&self.sight, &self.viewers);

        let (subjects, wanted) = self.ask();
        let Clock { ticket, now: time, ref mut pending, .. } = self.clock;
        if pending.len() == IN_FLIGHT {
            pending.pop_front();
        }
        pending.push_back(Pending { ticket, time, subjects, probes: wanted.len() });
        (Update { ticket, dt, view: self.teams_of(self.viewpoint()) }, wanted)
    }

    /// Fills `self.probes`.
    fn ask(&mut self) -> (Vec<(Subject, u32)>, Vec<u16>) {
        let playing = self.alliances.spread(self.seeing_teams());
        let Self { probes, alliances, settings, .. } = self;
        let (mut subjects, mut wanted) = (Vec::with_capacity(self.units.len()), Vec::new());
        probes.clear();
        let mut add = |subject, id, threshold, teams: u16, points: &mut dyn Iterator<Item = Vec2>| {
            let room = limits::PROBES as usize - probes.len();
            probes.extend(points.take(room).map(|position| Probe { id, position, threshold }));
            subjects.push((subject, (probes.len() - wanted.len()) as u32));
            wanted.resize(probes.len(), teams);
        };
        let rivals: [u16; TEAMS] = std::array::from_fn(|team| alliances.spread(!alliances.of(team as u8)));
        for (unit, track) in self.units.iter().zip(&self.tracks) {
            let subject = Subject::Unit { id: unit.id, serial: track.serial, pose: Pose::of(unit) };
            let mut points = unit.hides.then(|| unit.points(&self.sight)).into_iter().flatten();
            add(subject, track.serial, unit.shows_at(settings), rivals[usize::from(unit.team)], &mut points);
        }
        for (&key, ghost) in &self.tracker.ghosts {
            let (subject, unit) = (Subject::Ghost { key, ticket: ghost.ticket }, &ghost.unit);
            add(subject, 0, unit.shows_at(settings), alliances.of(key.0), &mut unit.points(&self.sight));
        }
        let mut questions = self.changes.questions(playing);
        find_insiders(&mut questions, &self.sight, &self.viewers);
        for question in questions {
            let teams = alliances.spread(question.teams);
            add(Subject::Change(Box::new(question)), 0, None, teams, &mut question.place.outline());
        }
        (subjects, wanted)
    }

    fn finish(&mut self, ticket: u64, mut seen_by: impl ExactSizeIterator<Item = u16>) -> bool {
        let clock = &mut self.clock;
        let matches = |pending: &Pending| pending.ticket == ticket && pending.probes == seen_by.len();
        let Some(index) = clock.pending.iter().position(matches) else { return false };
        let Some(pending) = clock.pending.drain(..=index).next_back() else { return false };
        let settling = clock.answered < clock.settling && ticket >= clock.settling;
        clock.answered = ticket;
        let hysteresis = if settling { 0.0 } else { self.settings.hysteresis.into() };
        let round = Round { ticket, time: pending.time, hysteresis, ghosts: self.settings.ghosts };
        for (subject, count) in pending.subjects {
            let own = seen_by.by_ref().take(count as usize).fold(0, |all, teams| all | teams);
            let seen_by = self.alliances.spread(own);
            match subject {
                Subject::Unit { id, serial, pose } => {
                    let slot = self.slots.get(&id).filter(|&&slot| self.tracks[slot].serial == serial);
                    let Some(&slot) = slot else { continue };
                    let unit = &self.units[slot];
                    let exempt = if unit.hides { self.alliances.of(unit.team) } else { u16::MAX };
                    let answer = Answer { pose, seen_by, exempt };
                    self.tracker.answer(&round, unit, &mut self.tracks[slot], answer);
                }
                Subject::Ghost { key, ticket } => {
                    self.tracker.answer_ghost(key, ticket, seen_by & bit(key.0) != 0);
                }
                Subject::Change(question) => {
                    self.changes.answer(&question, seen_by | self.alliances.spread(question.inside))
                }
            }
        }
        true
    }
}
