//! Where something stands: on the ground, on another floor, or in the air.

use crate::modelling::shapes::lift;
use fogline::Level;
use fogline::glam::{Vec2, Vec3, Vec3Swizzles};
use fogline::level::Blocker;
use fogline::rules::Unit;
use fogline::sight::Observer;
use serde::{Deserialize, Serialize};

/// Metres that a floor may lie above a point and still be its floor: more than a stair's step.
const STEP_UP: f32 = 0.5;

/// A scene holds it as `[x, z]` or `[x, z, elevation]`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<f32>", into = "Vec<f32>")]
pub struct Spot {
    /// Its x and z.
    pub xz: Vec2,
    /// Its world Y. Without it, it is on the ground.
    pub elevation: Option<f32>,
}

impl Spot {
    /// The spot on the floor at or just below `point`. It has an elevation only where that is not the ground.
    pub fn under(level: &Level, point: Vec3) -> Self {
        let xz = point.xz();
        let floor = level.floor().all.then(|| floor_under(level, point)).flatten();
        Self {
            xz,
            elevation: floor.filter(|&y| level.ground(xz).is_none_or(|ground| (y - ground).abs() > 0.01)),
        }
    }

    /// Its point in the world. Where it needs ground and has none, that is at the level's bottom.
    pub fn foot(self, level: &Level) -> Vec3 {
        lift(self.xz, self.elevation.or_else(|| level.surface(self.xz)).unwrap_or(level.bounds().min.y))
    }

    /// Whether an observer sees a target that stands there.
    pub fn is_seen_by(self, observer: &Observer) -> bool {
        self.elevation.map_or_else(|| observer.sees(self.xz), |y| observer.sees_at(lift(self.xz, y)))
    }

    /// To the centimetre, which keeps links short.
    pub(super) fn rounded(self) -> Self {
        Self { xz: rounded(self.xz), elevation: self.elevation.map(|y| rounded(Vec2::splat(y)).x) }
    }
}

/// The heights at a point that units stand on, lowest first.
pub fn floors(level: &Level, at: Vec2) -> Vec<f32> {
    if !level.floor().all {
        return level.ground(at).into_iter().collect();
    }
    // Terrain is a floor even where a stair or a platform stands on it.
    let mut floors = level.floors(at);
    if matches!(floors[..], [lowest, next, ..] if next - lowest < level.floor().headroom) {
        floors.remove(0);
    }
    floors
}

/// World Y of the highest floor at or just below `point`.
pub(super) fn floor_under(level: &Level, point: Vec3) -> Option<f32> {
    level.floors(point.xz()).into_iter().rfind(|&y| y <= point.y + STEP_UP)
}

/// To the centimetre, which keeps links short.
pub(super) fn rounded(at: Vec2) -> Vec2 {
    (at * 100.0).round() / 100.0
}

impl From<Vec2> for Spot {
    fn from(xz: Vec2) -> Self {
        Self { xz, elevation: None }
    }
}

impl From<Vec3> for Spot {
    fn from(foot: Vec3) -> Self {
        Self { xz: foot.xz(), elevation: Some(foot.y) }
    }
}

impl From<&Unit> for Spot {
    fn from(unit: &Unit) -> Self {
        Self { xz: unit.position, elevation: unit.elevation }
    }
}

impl From<&Blocker> for Spot {
    fn from(blocker: &Blocker) -> Self {
        Self { xz: blocker.center, elevation: blocker.elevation }
    }
}

impl From<Spot> for Vec<f32> {
    fn from(Spot { xz, elevation }: Spot) -> Self {
        xz.to_array().into_iter().chain(elevation).collect()
    }
}

impl TryFrom<Vec<f32>> for Spot {
    type Error = &'static str;

    fn try_from(numbers: Vec<f32>) -> Result<Self, Self::Error> {
        match numbers[..] {
            [x, z] => Ok(Vec2::new(x, z).into()),
            [x, z, elevation] => Ok(Vec3::new(x, elevation, z).into()),
            _ => Err("expected a point as [x, z] or [x, z, elevation]"),
        }
    }
}
