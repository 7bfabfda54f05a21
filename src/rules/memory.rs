//! The calls that read, save and change explored ground.

use super::teams::{self, members};
use super::{Game, Viewpoint};
use crate::Result;
use crate::sight::GridLayout;
use glam::Vec2;

impl Game {
    /// The texels that explored state and fog are laid out on.
    pub fn layout(&self) -> GridLayout {
        self.explored.layout
    }

    /// What `team` itself has explored, a byte a texel, row by row: 255 when just seen, falling to
    /// 0 with regrowth. `None` if it has explored nothing yet.
    pub fn explored(&self, team: u8) -> Option<&[u8]> {
        self.explored.plane(team)
    }

    /// Whether `viewpoint` remembers the ground at `point`.
    pub fn is_explored(&self, viewpoint: impl Into<Viewpoint>, point: Vec2) -> bool {
        let Some(at) = self.layout().texel_at(point) else { return false };
        let index = (at.y * self.layout().width + at.x) as usize;
        let mut planes = members(self.teams_of(viewpoint)).filter_map(|team| self.explored(team));
        !self.settings.memory || self.settings.reveal_all || planes.any(|plane| plane[index] > 0)
    }

    /// Makes every team forget the ground that it explored, and its ghosts.
    pub fn reset_explored(&mut self) {
        self.explored.reset();
        self.tracker.ghosts.clear();
        self.pictures.memory_changed();
        self.clock.hurry();
    }

    /// Every team's explored ground, in a versioned format.
    pub fn save_explored(&self) -> Vec<u8> {
        self.explored.to_bytes()
    }

    /// Replaces every team's explored ground with a save of the same level: bit for bit at the
    /// same resolution, resampled at another. A refusal changes nothing.
    pub fn load_explored(&mut self, bytes: &[u8]) -> Result<()> {
        self.explored = self.explored.read(bytes)?;
        self.pictures.memory_changed();
        Ok(())
    }

    /// Takes the GPU's copy of what `team` has explored. Says whether it was used, which it is not
    /// if it dates from another layout.
    pub fn mirror_explored(&mut self, team: u8, layout: GridLayout, bytes: &[u8]) -> bool {
        let fits = teams::check(team).is_ok() && layout == self.layout();
        if !fits || bytes.len() != self.explored.texels() {
            return false;
        }
        self.explored.plane_mut(team).copy_from_slice(bytes);
        self.pictures.memory_changed();
        true
    }

    /// Adds the latest update's sight to explored ground, `dt` seconds after the one before.
    pub(super) fn remember(&mut self, dt: f32) {
        if !self.settings.memory {
            return;
        }
        self.explored.regrow(dt, self.settings.regrowth);
        for team in members(self.seeing_teams()) {
            self.refresh_sight(team);
            for (texel, &seen) in self.explored.plane_mut(team).iter_mut().zip(self.pictures.sight(team)) {
                *texel = seen.max(*texel);
            }
        }
    }
}
