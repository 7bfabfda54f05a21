//! The calls that read, save and change explored ground.

use super::Game;
use crate::Result;
use crate::level::Position;
use crate::rules::{FloorLookup, Viewpoint, teams};
use crate::sight::GridLayout;
use glam::{UVec2, Vec2, Vec3};

impl Game {
    /// The texels that explored state and fog are laid out on. On a level with storeys they are an atlas: the
    /// ground is at its true place, and [`floor_lookup`](Self::floor_lookup) finds the floors above it. An update
    /// lays it out anew after an edit to those.
    pub fn layout(&self) -> GridLayout {
        self.fog.layout()
    }

    /// The texture by which a shader finds each floor in the [layout](Self::layout); `None` with one storey.
    pub fn floor_lookup(&self) -> Option<&FloorLookup> {
        self.fog.sheet().lookup.as_deref()
    }

    /// The texel of the [layout](Self::layout) that holds the fog of the highest floor at or just below `feet`.
    pub fn texel_at(&self, feet: Vec3) -> Option<UVec2> {
        self.fog.sheet().texel_at(feet.into())
    }

    /// What `team` itself has explored, a byte a texel, row by row: 255 when just seen, falling to
    /// 0 with regrowth. `None` if it has explored nothing yet.
    pub fn explored(&self, team: u8) -> Option<&[u8]> {
        self.fog.explored(team)
    }

    /// Whether `viewpoint` remembers the ground at `point`.
    pub fn is_explored(&self, viewpoint: impl Into<Viewpoint>, point: Vec2) -> bool {
        self.remembers_place(viewpoint.into(), point.into())
    }

    /// Whether `viewpoint` remembers the highest floor at or just below `feet`.
    pub fn is_explored_at(&self, viewpoint: impl Into<Viewpoint>, feet: Vec3) -> bool {
        self.remembers_place(viewpoint.into(), feet.into())
    }

    fn remembers_place(&self, viewpoint: Viewpoint, place: Position) -> bool {
        let Some(at) = self.fog.sheet().texel_at(place) else { return false };
        !self.settings.memory
            || self.settings.reveal_all
            || self.fog.is_explored(self.teams_of(viewpoint), at)
    }

    /// Whether `team` keeps explored ground. All do at first.
    pub fn remembers(&self, team: u8) -> bool {
        self.fog.remembers(team)
    }

    /// Says whether `team` keeps explored ground. One that does not, such as a computer player's,
    /// has no fog drawn unless that is asked for. It adds nothing to what it had explored, and
    /// spots units and leaves ghosts as before.
    pub fn set_remembers(&mut self, team: u8, remembers: bool) -> Result<()> {
        teams::check(team)?;
        self.fog.set_remembers(team, remembers);
        Ok(())
    }

    /// Makes every team forget the ground that it explored, and its ghosts.
    pub fn reset_explored(&mut self) {
        self.fog.reset_explored();
        self.units.tracker.forget_ghosts();
        self.clock.hurry();
    }

    /// Every team's explored ground, in a versioned format.
    pub fn save_explored(&self) -> Vec<u8> {
        self.fog.save_explored()
    }

    /// Replaces every team's explored ground with a save of the same level: bit for bit at the
    /// same resolution, resampled at another. A refusal changes nothing.
    pub fn load_explored(&mut self, bytes: &[u8]) -> Result<()> {
        self.fog.load_explored(bytes)
    }

    /// Takes the GPU's copy of what `team` has explored. Says whether it was used, which it is not
    /// if it dates from another layout or the team [keeps none](Self::set_remembers).
    pub fn mirror_explored(&mut self, team: u8, layout: GridLayout, bytes: &[u8]) -> bool {
        self.remembers(team) && layout == self.layout() && self.fog.set_explored(team, bytes)
    }
}
