//! A unit: something that sees, hides, or both.

use super::checks::{FARTHEST, check_position, check_range};
use super::reach::ring;
use super::teams;
use crate::level::Position;
use crate::settings::Hiding;
use crate::sight::{Sight, Viewer};
use crate::{Result, Settings};
use glam::Vec2;

/// Points around a large unit, beside its centre.
const RIM_POINTS: u32 = 6;

/// A unit. Where a field is `None`, the game's [`Settings`] or the bake decide.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Unit {
    /// The host's name for it.
    pub id: u64,
    /// Its team, from 0 to 15.
    pub team: u8,
    /// Where it stands: (x, z) in metres.
    pub position: Vec2,
    /// World Y of its feet, on any floor or in the air. Without it, it stands on the ground.
    pub elevation: Option<f32>,
    /// Where it faces, in degrees from +X towards +Z.
    pub heading: f32,
    /// How far it sees, in metres.
    pub range: Option<f32>,
    /// The width of its cone, in degrees.
    pub angle: Option<f32>,
    /// How far it sees all round, beside its cone.
    pub near: Option<f32>,
    /// Its eye above its feet. A tower has a high one, and sees over walls.
    pub eye_height: Option<f32>,
    /// Whether its team sees what it sees.
    pub gives_sight: bool,
    /// Whether fog hides it from other teams.
    pub hides: bool,
    /// The blurred sight, from 0 to 1, at which it shows, whatever [`Settings::hiding`] says.
    pub threshold: Option<f32>,
    /// Above 0, it also shows when one of six points this far from its centre is seen.
    pub radius: f32,
}

impl Unit {
    /// A unit that faces +X, gives sight and hides, with nothing of its own.
    pub fn new(id: u64, team: u8, position: Vec2) -> Self {
        Self {
            id,
            team,
            position,
            elevation: None,
            heading: 0.0,
            range: None,
            angle: None,
            near: None,
            eye_height: None,
            gives_sight: true,
            hides: true,
            threshold: None,
            radius: 0.0,
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        teams::check(self.team)?;
        check_position(self.place())?;
        check_range("heading", self.heading, f32::MIN, f32::MAX)?;
        [
            ("range", self.range, FARTHEST),
            ("angle", self.angle, 360.0),
            ("near", self.near, FARTHEST),
            ("eyeHeight", self.eye_height, FARTHEST),
            ("threshold", self.threshold, 1.0),
            ("radius", Some(self.radius), FARTHEST),
        ]
        .into_iter()
        .try_for_each(|(name, value, max)| value.map_or(Ok(()), |value| check_range(name, value, 0.0, max)))
    }

    pub(super) fn place(&self) -> Position {
        Position { xz: self.position, elevation: self.elevation }
    }

    pub(super) fn viewer(&self, id: u64, settings: &Settings) -> Viewer {
        let mut viewer = Viewer::new(self.position, self.range.unwrap_or(settings.range));
        viewer.id = id;
        viewer.elevation = self.elevation;
        viewer.team = self.team;
        viewer.heading = self.heading;
        viewer.angle = self.angle.unwrap_or(settings.angle);
        viewer.near = self.near.unwrap_or(settings.near);
        viewer.eye_height = self.eye_height;
        viewer
    }

    /// The blurred sight at which it shows, or `None` if exact sight decides.
    pub(super) fn shows_at(&self, settings: &Settings) -> Option<f32> {
        self.threshold.or((settings.hiding == Hiding::Threshold).then_some(settings.threshold))
    }

    /// The points at which it can be seen.
    pub(super) fn points(&self, sight: &Sight) -> impl Iterator<Item = Position> {
        std::iter::once(self.place()).chain(ring(sight, self.place(), self.radius, RIM_POINTS))
    }
}
