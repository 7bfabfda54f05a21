//! Flares.

use super::checks::{FARTHEST, check_position, check_range};
use super::teams;
use crate::records::record;
use crate::{Result, Viewer};
use glam::Vec2;

/// A disc that a team sees for a time, whatever stands in the way.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Flare {
    /// The team that sees by it.
    pub team: u8,
    /// Its centre.
    pub position: Vec2,
    /// Its radius in metres.
    pub radius: f32,
    /// Seconds until it goes out.
    pub remaining: f32,
    pub(super) serial: u64,
    /// Whether an update has had it. Even the briefest flare gets one.
    pub(super) used: bool,
}

record!(FlareRecord for Flare { team: u8, position: Vec2, radius: f32, remaining: f32, serial: u64, used: bool });

impl Flare {
    pub(super) fn check(&self) -> Result<()> {
        teams::check(self.team)?;
        check_position(self.position.into())?;
        check_range("radius", self.radius, 0.0, FARTHEST)?;
        check_range("seconds", self.remaining, 0.0, f32::MAX)
    }

    pub(super) fn viewer(&self) -> Viewer {
        let mut viewer = Viewer::new(self.position, self.radius);
        viewer.id = self.serial;
        viewer.team = self.team;
        viewer.ignores_obstacles = true;
        viewer
    }
}
