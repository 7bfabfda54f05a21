//! The call that runs a game together with its fog on the GPU.

use super::Game;
use crate::fog::{Fog, FogInput};
use crate::shells::Known;
use crate::team_set::members;
use crate::{Error, Result};

impl Game {
    /// As [`update`](Self::update), and keeps `fog` in step: call it once a frame, before drawing, and
    /// submit `encoder` before the next. It never waits for the GPU, and says whether it began an update.
    ///
    /// With [compute](crate::fog::FogOptions::compute), the GPU works out sight, and visible units and
    /// explored ground follow a frame or two later. Without, as on WebGL2, the CPU does at once. So it does
    /// while the game has zones, darkness, high ground or bodies.
    /// A new `fog`, as after a lost device, is given the explored ground that the game holds. A game keeps one fog in
    /// step at a time, and refuses two that take turns.
    pub fn update_with(
        &mut self,
        fog: &mut Fog,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        dt: f32,
    ) -> Result<bool> {
        let [before_last, last] = self.recent_fogs;
        self.recent_fogs = [last, fog.id()];
        if fog.id() == before_last && fog.id() != last {
            return Err(Error::invalid(
                "a game keeps one fog in step, and two took turns: draw a second view by Fog::update, from Game::viewers",
            ));
        }
        let view = self.teams_of(self.viewpoint);
        if fog.choose_for(self.world.sight()) {
            self.fog.unlink();
        }
        // Without compute, the fog is given only the teams that it shows, and so knows nothing of the others.
        let held = if fog.computes() { u16::MAX } else { view };
        if !self.fog.is_linked_to(fog.link(held)) {
            self.give_explored(fog, held);
        }
        self.take_answers(fog);
        fog.advance(queue, encoder, dt);
        if !self.advance(dt) {
            return Ok(false);
        }
        let update = if fog.computes() { self.begin_update() } else { self.update_on_cpu() };
        let (level, blockers) = (&self.known_level(self.viewpoint)?, &self.known_blockers(self.viewpoint));
        let mut input = FogInput::new(self.world.sight(), &self.settings, &[]);
        input.known = Some(Known { level, blockers });
        (input.view, input.dt, input.ticket) = (update.view, update.dt, update.ticket);
        if fog.computes() {
            (input.viewers, input.probes) = (self.questions.viewers(), self.questions.probes());
        } else {
            members(view).for_each(|team| fog.offer_sight(team, self.fog.sight_if_any(team)));
        }
        fog.update(device, queue, encoder, &input).map(|()| true)
    }

    /// Takes in what has come back from `fog`. [`update_with`](Self::update_with) does so first, so this is
    /// for a host that stops drawing: go on until the fog [is settled](Fog::is_settled), and then call it once.
    pub fn take_answers(&mut self, fog: &mut Fog) {
        while let Some((ticket, sightings)) = fog.take_sightings() {
            self.finish_update(ticket, &sightings);
        }
        // A copy that set out before a load or a reset would undo it.
        while let Some((team, layout, bytes)) = fog.take_explored() {
            if self.fog.is_linked_to(fog.link(u16::MAX)) {
                self.mirror_explored(team, layout, &bytes);
            }
        }
    }

    /// Replaces the explored ground in `fog` with that of `teams`.
    fn give_explored(&mut self, fog: &mut Fog, teams: u16) {
        fog.start_over();
        for team in members(teams) {
            self.explored(team).into_iter().for_each(|bytes| fog.load_sheet(team, self.fog.sheet(), bytes));
        }
        self.fog.link_to(fog.link(teams));
        self.clock.hurry();
    }
}
