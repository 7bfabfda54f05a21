//! The calls that change the level: doors, boxes, smoke, destroyed walls and flares.

use super::Game;
use crate::Result;
use crate::level::{Blocker, Position, Rect};
use crate::rules::{Flare, checks::check_range};
use glam::{Vec2, Vec3};

impl Game {
    /// Lets `team` see a disc for `seconds`, ignoring obstacles, and so on every floor.
    pub fn add_flare(&mut self, team: u8, position: Vec2, radius: f32, seconds: f32) -> Result<()> {
        self.world.add_flare(team, position, radius, seconds, &mut self.serials)
    }

    /// The flares that are burning.
    pub fn flares(&self) -> &[Flare] {
        self.world.flares()
    }

    /// Puts every flare out.
    #[doc(hidden)]
    pub fn clear_flares(&mut self) {
        self.world.clear_flares();
    }

    /// Adds a blocker, or changes the one with its id. It can serve as a door that the level lacks.
    pub fn set_blocker(&mut self, blocker: Blocker) -> Result<()> {
        self.world.set_blocker(blocker)
    }

    /// Removes a blocker or a cloud of smoke. Says whether there was one.
    pub fn remove_blocker(&mut self, id: u64) -> bool {
        self.world.remove_blocker(id)
    }

    /// Replaces every blocker but the smoke from [`add_smoke`](Self::add_smoke).
    pub fn set_blockers(&mut self, blockers: &[Blocker]) -> Result<()> {
        self.world.set_blockers(blockers)
    }

    /// Raises a column of smoke that clears after `seconds`, and gives its id as a blocker.
    pub fn add_smoke(&mut self, center: Vec2, radius: f32, height: f32, seconds: f32) -> Result<u64> {
        self.raise_smoke(center.into(), radius, height, seconds)
    }

    /// As [`add_smoke`](Self::add_smoke), for a column whose `foot` is on any floor or in the air.
    pub fn add_smoke_at(&mut self, foot: Vec3, radius: f32, height: f32, seconds: f32) -> Result<u64> {
        self.raise_smoke(foot.into(), radius, height, seconds)
    }

    fn raise_smoke(&mut self, center: Position, radius: f32, height: f32, seconds: f32) -> Result<u64> {
        check_range("seconds", seconds, 0.0, f32::MAX)?;
        self.world.add_smoke(center, radius, height, self.clock.now() + f64::from(seconds), &mut self.serials)
    }

    /// Destroys the level's own walls within `area`.
    pub fn add_breach(&mut self, area: Rect) -> Result<()> {
        self.world.add_breach(area)
    }

    /// Replaces the list of areas whose walls are destroyed. Walls elsewhere stand again.
    pub fn set_breaches(&mut self, areas: &[Rect]) -> Result<()> {
        self.world.set_breaches(areas)
    }

    /// Tells every team how the level, its blockers and its walls stand now, as after loading or editing a level.
    /// What is set before the first update is known to all without this.
    pub fn announce_changes(&mut self) {
        self.world.announce_changes();
    }
}
