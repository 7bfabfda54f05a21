//! Things that block sight and can move: doors, boxes and smoke.

use super::Level;
use super::bounds::Rect;
use super::part::Face;
use crate::{Error, Result, limits, math};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::sync::LazyLock;

/// Metres by which a blocker is sunk into the ground, so that no sight grazes beneath it.
const SUNK: f32 = 0.05;
/// The corners of the polygon whose faces stand for a cloud of smoke of radius 1.
static ROUND: LazyLock<[Vec2; 20]> =
    LazyLock::new(|| std::array::from_fn(|corner| math::nth_direction(corner as u32, 20)));

/// The form of a [`Blocker`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Shape {
    /// An upright box.
    #[default]
    Box,
    /// An upright cylinder, as wide as the blocker's width.
    Smoke,
}

/// Something that blocks sight and can move.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Blocker {
    /// The game's own name for it.
    pub id: u64,
    /// The middle of its footprint, (x, z).
    pub center: Vec2,
    /// World Y of its foot, on any floor or in the air. Without it, it stands on the ground.
    pub elevation: Option<f32>,
    /// Width, height and depth in metres. Width is along X at heading 0.
    pub size: Vec3,
    /// Degrees from +X towards +Z.
    pub heading: f32,
    /// Its form.
    pub shape: Shape,
}

impl Blocker {
    /// A box at heading 0.
    pub fn new(id: u64, center: Vec2, size: Vec3) -> Self {
        Self { id, center, elevation: None, size, heading: 0.0, shape: Shape::Box }
    }

    /// The radius of a disc about its centre that holds its footprint.
    pub fn radius(&self) -> f32 {
        match self.shape {
            Shape::Box => self.size.xz().length() / 2.0,
            Shape::Smoke => self.size.x / 2.0,
        }
    }
}

/// A blocker set down on a level.
#[doc(hidden)]
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Placed {
    pub blocker: Blocker,
    /// The unit vector along its width.
    pub axis: Vec2,
    /// World Y of its foot, which reaches down a slope so that no sight passes beneath.
    pub bottom: f32,
    /// World Y of its top.
    pub top: f32,
    /// Whether it is on an upper floor or in the air, so that sight may pass beneath.
    pub is_aloft: bool,
}

impl Placed {
    pub(crate) fn new(blocker: Blocker, level: &Level) -> Result<Self> {
        let Blocker { id, center, elevation, size, heading, .. } = blocker;
        let within = |values: Vec3| values.abs().cmple(Vec3::splat(limits::COORDINATE)).all();
        let foot = center.extend(elevation.unwrap_or_default());
        if !within(foot) || !within(Vec3::splat(heading)) || !within(size) || size.min_element() < 0.0 {
            let reason = "needs a finite position and heading, and sizes of 0 or more";
            return Err(Error::invalid(format!("blocker {id} {reason}")));
        }
        let axis = math::direction(heading);
        if let Some(foot) =
            elevation.filter(|&y| !level.is_on_ground(Vec3::new(center.x, y, center.y).into()))
        {
            return Ok(Self { blocker, axis, bottom: foot - SUNK, top: foot + size.y, is_aloft: true });
        }
        let (along, across) = (axis * size.x / 2.0, axis.perp() * size.z / 2.0);
        let corners = [along + across, along - across, across - along, -along - across];
        let lowest = corners.iter().filter_map(|&corner| level.ground(center + corner)).reduce(f32::min);
        let ground = level.feet(center.into()).map(|feet| feet.y).or(lowest).unwrap_or(level.bounds().min.y);
        let bottom = lowest.unwrap_or(ground).clamp(ground - 2.0 * blocker.radius(), ground) - SUNK;
        Ok(Self { blocker, axis, bottom, top: ground + size.y, is_aloft: false })
    }

    /// A rectangle that holds its footprint, and every point at which it is set down.
    pub(crate) fn area(&self) -> Rect {
        Rect::around(self.blocker.center, self.blocker.size.xz().length() / 2.0)
    }

    /// The fractions of the flat segment at which it enters and leaves the footprint.
    #[inline]
    pub fn crossing(&self, from: Vec2, to: Vec2) -> Option<(f32, f32)> {
        let (start, along, half) = (from - self.blocker.center, to - from, self.blocker.size / 2.0);
        match self.blocker.shape {
            Shape::Box => {
                let (axis, side) = (self.axis, self.axis.perp());
                let span = math::clip((0.0, 1.0), start.dot(axis), along.dot(axis), -half.x, half.x)?;
                math::clip(span, start.dot(side), along.dot(side), -half.z, half.z)
            }
            Shape::Smoke => {
                let length = along.length_squared().max(1e-12);
                let middle = -start.dot(along) / length;
                let chord = (half.x * half.x - (start + along * middle).length_squared()) / length;
                let reach = (chord >= 0.0).then(|| chord.sqrt())?;
                math::clip((0.0, 1.0), -middle, 1.0, -reach, reach)
            }
        }
    }

    /// The fraction of the segment at which it is first inside.
    #[inline]
    pub(crate) fn hit(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let span = self.crossing(from.xz(), to.xz())?;
        math::clip(span, from.y, to.y - from.y, self.bottom, self.top).map(|(enter, _)| enter)
    }

    /// Whether any part of the segment is inside it.
    #[inline]
    pub fn blocks(&self, from: Vec3, to: Vec3) -> bool {
        self.hit(from, to).is_some()
    }

    /// Shows `take` its faces.
    pub(crate) fn faces(&self, take: impl FnOnce(&[Face])) {
        fn around<const N: usize>(placed: &Placed, corners: [Vec2; N]) -> [Face; N] {
            let corner = |index: usize| placed.blocker.center + corners[index % N];
            std::array::from_fn(|side| Face::of_solid(corner(side), corner(side + 1), placed.top))
        }
        let half = self.blocker.size.xz() / 2.0;
        let (along, across) = (self.axis * half.x, self.axis.perp() * half.y);
        match self.blocker.shape {
            Shape::Box => {
                take(&around(self, [along + across, across - along, -along - across, along - across]))
            }
            Shape::Smoke => take(&around(self, ROUND.map(|corner| corner * half.x))),
        }
    }
}
