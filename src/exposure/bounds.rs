//! Boxes, and the shafts of rays between two of them.

use glam::{Affine3A, Vec3, Vec3A};

/// An axis-aligned box.
#[derive(Debug, Clone, Copy)]
pub(super) struct Aabb {
    pub min: Vec3A,
    pub max: Vec3A,
}

impl Aabb {
    /// The box around `points`, or a point at the origin when there are none.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        let boxes = points.into_iter().map(|point| Self::point(point.into()));
        boxes.reduce(Self::union).unwrap_or(Self::point(Vec3A::ZERO))
    }

    pub fn point(point: Vec3A) -> Self {
        Self { min: point, max: point }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn center(&self) -> Vec3A {
        0.5 * (self.min + self.max)
    }

    /// Half the diagonal.
    pub fn radius(&self) -> f32 {
        0.5 * self.min.distance(self.max)
    }

    pub fn grown(&self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn moved(&self, offset: Vec3A) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    pub fn transformed(&self, transform: &Affine3A) -> Self {
        let center = transform.transform_point3a(self.center());
        let half = transform.matrix3.abs() * (0.5 * (self.max - self.min));
        Self { min: center - half, max: center + half }
    }

    /// The largest `point · direction` in the box.
    pub fn extent_along(&self, direction: Vec3A) -> f32 {
        (self.min * direction).max(self.max * direction).element_sum()
    }
}

/// The convex hull of two boxes, which holds every segment from one to the other.
#[derive(Debug, Clone, Copy)]
pub(super) struct Shaft {
    pub from: Aabb,
    pub to: Aabb,
}

impl Shaft {
    pub fn transformed(&self, transform: &Affine3A) -> Self {
        Self { from: self.from.transformed(transform), to: self.to.transformed(transform) }
    }

    /// The hull is the union of the blends of the two boxes, and each face of `other` bounds the
    /// blend factor from one side.
    pub fn touches(&self, other: &Aabb) -> bool {
        let (mut enter, mut leave) = (Vec3A::ZERO, Vec3A::ONE);
        // Each pair says `rate * t <= room`.
        for (rate, room) in [
            (self.to.min - self.from.min, other.max - self.from.min),
            (self.from.max - self.to.max, self.from.max - other.min),
        ] {
            let falling = rate.cmplt(Vec3A::splat(-1e-20));
            let limit = room / Vec3A::select(falling, rate, rate.max(Vec3A::splat(1e-20)));
            enter = Vec3A::select(falling, enter.max(limit), enter);
            leave = Vec3A::select(falling, leave, leave.min(limit));
        }
        enter.max_element() <= leave.min_element()
    }
}
