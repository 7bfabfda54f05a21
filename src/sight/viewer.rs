//! Who looks, and what is looked for.

use crate::level::Position;
use glam::Vec2;

/// Something that gives sight.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Viewer {
    /// Tells viewers apart from one update to the next.
    pub id: u64,
    /// The team that it sees for.
    pub team: u8,
    /// Where it stands, (x, z).
    pub position: Vec2,
    /// World Y of its feet, on any floor or in the air. Without it, it stands on the ground.
    pub elevation: Option<f32>,
    /// The middle of its cone, in degrees from +X towards +Z.
    pub heading: f32,
    /// How far it sees, horizontally, in metres.
    pub range: f32,
    /// The width of its cone in degrees; 360 is all round.
    pub angle: f32,
    /// The radius that it sees all round, beside its cone.
    pub near: f32,
    /// Its eye's height above its feet, if not the map's.
    pub eye_height: Option<f32>,
    /// Sees its whole disc, as a flare does.
    pub ignores_obstacles: bool,
    /// Metres that it sees with no light, in a game with darkness.
    pub darkvision: f32,
    /// The key of the body that does not block its sight, or 0.
    pub(crate) body: u64,
}

impl Viewer {
    /// A viewer of team 0 that sees all round.
    pub fn new(position: Vec2, range: f32) -> Self {
        let (eye_height, ignores_obstacles) = (None, false);
        Self {
            id: 0,
            team: 0,
            position,
            elevation: None,
            heading: 0.0,
            range,
            angle: 360.0,
            near: 0.0,
            eye_height,
            ignores_obstacles,
            darkvision: 0.0,
            body: 0,
        }
    }

    pub(crate) fn place(&self) -> Position {
        Position { xz: self.position, elevation: self.elevation }
    }

    /// With heading 0 if it sees all round, so that turning on the spot counts as no change.
    pub(crate) fn without_idle_heading(self) -> Self {
        Self { heading: if self.angle < 360.0 { self.heading } else { 0.0 }, ..self }
    }
}

/// A place at which something is looked for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Target {
    pub place: Position,
    /// Metres above its feet, if not the sight's own target height.
    pub height: Option<f32>,
}

impl From<Position> for Target {
    #[inline]
    fn from(place: Position) -> Self {
        Self { place, height: None }
    }
}

/// A point of a unit that can hide, which the GPU is asked about.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Probe {
    /// The unit. A large one has several probes.
    pub id: u64,
    /// The point, (x, z).
    pub position: Vec2,
    /// World Y of the feet there. Without it, they are on the ground.
    pub elevation: Option<f32>,
    /// Blurred sight at which it is seen; `None` tests sight at the exact point.
    pub threshold: Option<f32>,
    /// Metres above the feet at which it is looked for, if not the map's. With one, exact sight decides.
    pub target_height: Option<f32>,
}

impl Probe {
    /// A probe that tests sight at the exact point.
    pub fn new(id: u64, position: Vec2) -> Self {
        Self { id, position, elevation: None, threshold: None, target_height: None }
    }

    pub(crate) fn at(id: u64, Target { place, height }: Target, threshold: Option<f32>) -> Self {
        Self { id, position: place.xz, elevation: place.elevation, threshold, target_height: height }
    }

    pub(crate) fn target(&self) -> Target {
        Target { place: self.place(), height: self.target_height }
    }

    pub(crate) fn place(&self) -> Position {
        Position { xz: self.position, elevation: self.elevation }
    }
}

/// The answer to one [`Probe`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sighting {
    /// The probe's id.
    pub id: u64,
    /// A bit for each team whose own viewers see it.
    pub teams: u16,
}

impl Sighting {
    /// The answer that `teams` see the probe `id`.
    pub fn new(id: u64, teams: u16) -> Self {
        Self { id, teams }
    }
}
