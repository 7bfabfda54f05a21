//! The call that gives the fog of what stands on the ground.

use super::CpuFog;
use super::fade::Timing;
use super::frame::ShellFrame;
use super::image::{EXPLORED, SIGHT};
use super::shells::ShellFog;
use crate::shells::{Known, Piece, Shells};
use crate::team_set::{bit, members};

/// Viewpoints whose shells are kept.
const VIEWS: usize = 4;

impl CpuFog {
    /// The shells that `knower` knows of, lit by `teams`, and what has changed in them since the revision `since`.
    pub fn shell_frame(
        &mut self,
        (knower, teams): (Option<u8>, u16),
        known: Known,
        since: u64,
        timing: Timing,
    ) -> ShellFrame<'_> {
        let (layout, place) =
            (self.layout(), self.shells.iter().position(|it| (it.knower, it.teams) == (knower, teams)));
        members(teams).for_each(|team| self.draw(team));
        let mut view = place.map(|place| self.shells.remove(place)).unwrap_or_else(|| {
            let shells = self.shells.last().map_or_else(|| Shells::new(known, layout), |it| it.shells.fork());
            ShellFog::new(knower, teams, shells)
        });
        view.shells.follow(known, layout);
        view.light(timing, |piece| self.fog_at_feet(teams, piece));
        self.shells.drain(..(self.shells.len() + 1).saturating_sub(VIEWS));
        self.shells.push(view);
        self.shells[self.shells.len() - 1].frame(since, timing)
    }

    fn fog_at_feet(&self, teams: u16, piece: &Piece) -> [u8; 2] {
        let (feet, mut fog) = (|| piece.feet.iter().map(|foot| foot.as_uvec2()), [0; 2]);
        for team in members(teams) {
            let sight = if feet().any(|foot| self.sees(team, foot)) { u8::MAX } else { 0 };
            let remembered =
                self.explored.of(team).and_then(|memory| feet().map(|foot| memory.at(foot)).max());
            // A team that keeps no explored ground still knows what it sees.
            let seen = if self.remembering & bit(team) == 0 { sight } else { 0 };
            fog = [fog[SIGHT].max(sight), fog[EXPLORED].max(remembered.unwrap_or(0)).max(seen)];
        }
        fog
    }
}
