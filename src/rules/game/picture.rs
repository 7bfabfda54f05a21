//! The calls that give fog as bytes.

use super::Game;
use crate::Result;
use crate::rules::{FogFrame, ShellFrame, Viewpoint};
use crate::shells::Known;
use crate::team_set::TEAMS;

impl Game {
    /// What `team`'s own viewers saw in the latest update, with the obstacle offset and no blur:
    /// 0 or 255 for each texel of the [layout](Self::layout). Empty if there is no such team.
    pub fn team_sight(&mut self, team: u8) -> &[u8] {
        if usize::from(team) < TEAMS { self.fog.sight(team) } else { &[] }
    }

    /// The blurred fog of `viewpoint` as of the latest update, for an RG8 texture: two bytes for
    /// each texel of the [layout](Self::layout), sight then explored, with 255 for seen. The first
    /// row is at the lowest z.
    pub fn fog(&mut self, viewpoint: impl Into<Viewpoint>) -> &[u8] {
        self.fog.fog(self.teams_of(viewpoint), self.clock.fade(self.settings.fade))
    }

    /// The same [`fog`](Self::fog), blending from one update to the next over the `fade` setting.
    /// Call it on every frame. The blend follows time, so it looks the same at any frame rate.
    ///
    /// It mixes texels on each call. [`fog_frame`](Self::fog_frame) leaves that to a shader.
    pub fn faded_fog(&mut self, viewpoint: impl Into<Viewpoint>) -> &[u8] {
        self.fog.faded(self.teams_of(viewpoint), self.clock.fade(self.settings.fade))
    }

    /// The two ends of [`faded_fog`](Self::faded_fog)'s blend, for a shader to mix, and where they
    /// have changed. Call it on every frame, with the [`revision`](FogFrame::revision) of the frame
    /// before as `since`, or 0 to be given all. Between updates it touches no texel.
    pub fn fog_frame(&mut self, viewpoint: impl Into<Viewpoint>, since: u64) -> FogFrame<'_> {
        self.fog.frame(self.teams_of(viewpoint), since, self.clock.fade(self.settings.fade))
    }

    /// The fog of the buildings and trees that `viewpoint` knows of, by which a shader lights each of them whole.
    /// Call it as [`fog_frame`](Self::fog_frame), whose fog is the ground's.
    pub fn shell_frame(&mut self, viewpoint: impl Into<Viewpoint>, since: u64) -> Result<ShellFrame<'_>> {
        let viewpoint = viewpoint.into();
        let (level, blockers) = (&self.known_level(viewpoint)?, &self.known_blockers(viewpoint));
        let view = (self.limited_team(viewpoint), self.teams_of(viewpoint));
        Ok(self.fog.shell_frame(view, Known { level, blockers }, since, self.clock.fade(self.settings.fade)))
    }
}
