//! Shadows as shapes on the ground, which parts that no map holds cast from one eye.

use super::sweep::HEIGHT_BATCH;
use glam::{Vec2, Vec3, Vec4};

/// The convex shape between two lines that both turn from +X towards +Z. Each is (x, z, x, z) from the eye.
#[derive(Clone, Copy)]
pub(crate) struct Shadow {
    pub near: Vec4,
    pub far: Vec4,
}

/// Equal sectors all round, from +X towards +Z, for each of which a view says how far shadows matter.
pub(crate) const SECTORS: usize = 32;

/// What shadows are cast from, and onto.
pub(crate) struct ShadowView<'a> {
    pub eye: Vec3,
    pub range: f32,
    /// Metres beyond which everything is hidden anyway.
    pub reaches: &'a [f32; SECTORS],
    /// A target's height above its ground.
    pub lift: f32,
    /// The rough ground at `from + step * n`, for the next few `n` from `first` on.
    pub ground_along: &'a dyn Fn(Vec2, Vec2, u32) -> [f32; HEIGHT_BATCH],
}
