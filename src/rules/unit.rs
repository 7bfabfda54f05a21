//! A unit: something that sees, hides, or both.

use super::checks::{FARTHEST, check_position, check_range};
use super::reach::ring;
use super::teams;
use crate::level::Position;
use crate::records::record;
use crate::settings::Hiding;
use crate::sight::{Sight, Target, Viewer};
use crate::{Result, Settings, limits};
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
    /// Metres above its feet at which it is looked for, so that low cover hides it while it crouches.
    pub target_height: Option<f32>,
    /// Whether it shows only to teams that see it and also [detect](Self::detect) it.
    pub cloaked: bool,
    /// Metres within which it lets its team and their allies see cloaked units.
    pub detect: f32,
    /// Metres within which it finds unseen enemies as [contacts](super::Game::contacts), through any obstacle.
    pub radar: f32,
    /// Metres within which it keeps its team's units and their allies off radar.
    pub jammer: f32,
    /// Metres that it sees with no light, in [darkness](Settings::darkness).
    pub darkvision: f32,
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
            target_height: None,
            cloaked: false,
            detect: 0.0,
            radar: 0.0,
            jammer: 0.0,
            darkvision: 0.0,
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
            ("targetHeight", self.target_height, FARTHEST),
            ("detect", Some(self.detect), limits::COORDINATE),
            ("radar", Some(self.radar), limits::COORDINATE),
            ("jammer", Some(self.jammer), limits::COORDINATE),
            ("darkvision", Some(self.darkvision), FARTHEST),
        ]
        .into_iter()
        .try_for_each(|(name, value, max)| value.map_or(Ok(()), |value| check_range(name, value, 0.0, max)))
    }

    pub(super) fn place(&self) -> Position {
        Position { xz: self.position, elevation: self.elevation }
    }

    /// `body` is its body's key, or 0.
    pub(super) fn viewer(&self, id: u64, body: u64, settings: &Settings) -> Viewer {
        let mut viewer = Viewer::new(self.position, self.range.unwrap_or(settings.range));
        viewer.id = id;
        viewer.elevation = self.elevation;
        viewer.team = self.team;
        viewer.heading = self.heading;
        viewer.angle = self.angle.unwrap_or(settings.angle);
        viewer.near = self.near.unwrap_or(settings.near);
        viewer.eye_height = self.eye_height;
        viewer.darkvision = self.darkvision;
        viewer.body = body;
        viewer
    }

    /// The blurred sight at which it shows, or `None` if exact sight decides. Fog is drawn for one height and
    /// blurs into brush, so that decides for a unit with a stance or a body, and for one in brush.
    pub(super) fn threshold_in(&self, sight: &Sight, body: u64, settings: &Settings) -> Option<f32> {
        let threshold =
            self.threshold.or((settings.hiding == Hiding::Threshold).then_some(settings.threshold))?;
        let thicket = || sight.senses.zones.thicket_at(sight.level(), sight.level().feet(self.place())?);
        (self.target_height.is_none() && body == 0 && thicket().is_none()).then_some(threshold)
    }

    /// Its middle.
    pub(super) fn target(&self) -> Target {
        Target { place: self.place(), height: self.target_height }
    }

    /// The points at which it can be seen.
    pub(super) fn targets(&self, sight: &Sight, body: u64) -> impl Iterator<Item = Target> {
        let places = std::iter::once(self.place()).chain(ring(sight, self.place(), self.radius, RIM_POINTS));
        let sides = if body == 0 { Vec::new() } else { sight.body_targets(body) };
        places.map(|place| Target { place, height: self.target_height }).chain(sides)
    }
}

record!(UnitRecord for Unit {
    id: u64, team: u8, position: Vec2, elevation: Option<f32>, heading: f32,
    range: Option<f32>, angle: Option<f32>, near: Option<f32>, eye_height: Option<f32>,
    gives_sight: bool, hides: bool, threshold: Option<f32>, radius: f32, target_height: Option<f32>,
    cloaked: bool, detect: f32, radar: f32, jammer: f32, darkvision: f32,
});
record!(ViewerRecord for Viewer {
    id: u64, team: u8, position: Vec2, elevation: Option<f32>, heading: f32,
    range: f32, angle: f32, near: f32, eye_height: Option<f32>,
    ignores_obstacles: bool, darkvision: f32, body: u64,
});

/// Refuses viewers from a save that no units could have been.
pub(super) fn check_viewers(viewers: &[Viewer]) -> Result<()> {
    limits::check("viewers", viewers.len() as u64, limits::VIEWERS)?;
    viewers.iter().try_for_each(|viewer| {
        let Viewer { id, team, position, elevation, heading, eye_height, darkvision, .. } = *viewer;
        let [range, angle, near] = [viewer.range, viewer.angle, viewer.near].map(Some);
        Unit {
            elevation,
            heading,
            range,
            angle,
            near,
            eye_height,
            darkvision,
            ..Unit::new(id, team, position)
        }
        .check()
    })
}
