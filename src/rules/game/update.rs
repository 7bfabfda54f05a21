//! The calls that let time pass and run sight updates.

use super::Game;
use crate::rules::reach;
use crate::rules::tracking::Round;
use crate::sight::{Probe, Sighting, Viewer};
use crate::team_set::{bit, members};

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

impl Game {
    /// Lets `dt` seconds pass and, if one is due, runs a sight update on the CPU: explored ground,
    /// visible units, events and ghosts. Call it on every frame; it says whether it ran one.
    pub fn update(&mut self, dt: f32) -> bool {
        if !self.advance(dt) {
            return false;
        }
        self.update_on_cpu();
        self.fog.unlink();
        true
    }

    /// Lets `dt` seconds pass, and says whether a sight update is due. For hosts that answer
    /// updates themselves; others call [`update`](Self::update) or `update_with`.
    pub fn advance(&mut self, dt: f32) -> bool {
        let dt = self.clock.advance(dt);
        self.world.age(dt, self.clock.now());
        self.clock.is_due()
    }

    /// Begins a sight update for the host to answer. Hand it [`viewers`](Self::viewers) and
    /// [`probes`](Self::probes), and give what comes back to
    /// [`finish_update`](Self::finish_update) and [`mirror_explored`](Self::mirror_explored).
    pub fn begin_update(&mut self) -> Update {
        let Self { clock, questions, units, world, alliances, settings, .. } = self;
        let (dt, ticket) = (clock.begin_update(settings.update_rate), clock.ticket());
        units.age_reveals(clock.now());
        questions.ask(ticket, clock.now(), units, world, alliances, settings);
        self.fog.begin(world.sight(), settings, questions.viewers());
        Update { ticket: self.earlier_tickets + ticket, dt, view: self.teams_of(self.viewpoint) }
    }

    /// The viewers of the latest update: units that give sight, then flares. Their ids last as long
    /// as they do, and are not the units' ids.
    pub fn viewers(&self) -> &[Viewer] {
        self.questions.viewers()
    }

    /// The points that the latest update asks about: units that hide, ghosts and changes.
    pub fn probes(&self) -> &[Probe] {
        self.questions.probes()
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
        self.clock.settle();
    }

    /// Whether an update begun since the last [`settle`](Self::settle) has been answered.
    pub fn is_settled(&self) -> bool {
        self.clock.is_settled()
    }

    /// Begins an update and answers it.
    pub(super) fn update_on_cpu(&mut self) -> Update {
        let update = self.begin_update();
        let Self { questions, fog, settings, world, .. } = self;
        let sight = world.sight();
        let seeing = questions.seeing_teams();
        if settings.memory {
            fog.remember(seeing, update.dt, settings.regrowth);
        }
        let mut seen_by = questions.answer_exactly(sight);
        for (index, probe) in questions.probes().iter().enumerate() {
            let Some(threshold) = probe.threshold else { continue };
            for team in members(questions.askers(index) & seeing) {
                if reach::shows_through_blur(fog, sight, team, probe.place(), threshold) {
                    seen_by[index] |= bit(team);
                }
            }
        }
        self.finish(update.ticket, seen_by.into_iter());
        update
    }

    fn finish(&mut self, ticket: u64, seen_by: impl ExactSizeIterator<Item = u16>) -> bool {
        let ticket = ticket.saturating_sub(self.earlier_tickets);
        let Some(pending) = self.questions.take_pending(ticket, seen_by.len()) else { return false };
        let hysteresis = if self.clock.finish_update(ticket) { 0.0 } else { self.settings.hysteresis.into() };
        let round = Round { ticket, time: pending.time, hysteresis, ghosts: self.settings.ghosts };
        pending.deliver(&round, seen_by, &mut self.units, &mut self.world, &self.alliances, &self.settings);
        true
    }
}
