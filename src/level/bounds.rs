//! Boxes and rectangles along the axes.

use crate::{Error, Result, limits};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// A box along the axes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bounds {
    /// The least x, y and z.
    pub min: Vec3,
    /// The greatest x, y and z.
    pub max: Vec3,
}

impl Bounds {
    /// Its size along X and Z.
    pub fn extent(&self) -> Vec2 {
        (self.max - self.min).xz()
    }

    /// Whether the point (x, z) lies over it, edges included.
    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        self.rect().contains(point)
    }

    /// The ground under it.
    #[inline]
    pub(crate) fn rect(&self) -> Rect {
        Rect { min: self.min.xz(), max: self.max.xz() }
    }

    /// Refuses a box that reaches beyond the [limit](limits::COORDINATE).
    pub(super) fn checked(self) -> Result<Self> {
        let (Self { min, max }, limit) = (self, limits::COORDINATE);
        if min.abs().cmple(Vec3::splat(limit)).all() && max.abs().cmple(Vec3::splat(limit)).all() {
            return Ok(self);
        }
        Err(Error::TooLarge(format!(
            "the level reaches from {min} to {max}, over the limit of {limit} m from the origin"
        )))
    }
}

/// A rectangle on the ground, along the axes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rect {
    /// The least x and z.
    pub min: Vec2,
    /// The greatest x and z.
    pub max: Vec2,
}

impl Rect {
    /// The box over it from world Y `low` to `high`.
    pub(crate) fn between(self, low: f32, high: f32) -> Bounds {
        Bounds { min: Vec3::new(self.min.x, low, self.min.y), max: Vec3::new(self.max.x, high, self.max.y) }
    }

    /// All that is above and below it.
    pub(crate) fn upright(self) -> Bounds {
        self.between(f32::MIN, f32::MAX)
    }

    /// Whether `point` lies in it, edges included.
    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        (point.x >= self.min.x) & (point.x <= self.max.x) & (point.y >= self.min.y) & (point.y <= self.max.y)
    }

    /// Metres from `point` to its nearest part; 0 inside.
    pub fn distance(&self, point: Vec2) -> f32 {
        (self.min - point).max(point - self.max).max(Vec2::ZERO).length()
    }

    /// The square that holds a disc.
    pub(crate) fn around(center: Vec2, radius: f32) -> Self {
        Self { min: center - radius, max: center + radius }
    }

    /// The least that holds `points`.
    pub(crate) fn holding(points: &[Vec2]) -> Self {
        let nothing = Self { min: Vec2::MAX, max: Vec2::MIN };
        points.iter().fold(nothing, |area, &point| area.with(Self { min: point, max: point }))
    }

    /// With `margin` metres more on every side.
    pub(crate) fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The least that holds both.
    pub(crate) fn with(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Its part in `other`, which it must overlap.
    pub(crate) fn within(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// Whether the two share a point.
    pub(crate) fn overlaps(&self, other: Self) -> bool {
        self.min.cmple(other.max).all() && self.max.cmpge(other.min).all()
    }

    pub(crate) fn center(&self) -> Vec2 {
        (self.min + self.max) / 2.0
    }
}
