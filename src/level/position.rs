//! Where something is. The library turns each place that it is given into one of these, and
//! [`Level::feet`](super::Level::feet) alone works out how high that is.

use glam::{Vec2, Vec3, Vec3Swizzles};

/// A place on a level.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Position {
    pub xz: Vec2,
    /// World Y of the feet, which may be on any floor or in the air. Without it, they are on the ground.
    pub elevation: Option<f32>,
}

impl From<Vec2> for Position {
    #[inline]
    fn from(xz: Vec2) -> Self {
        Self { xz, elevation: None }
    }
}

impl From<Vec3> for Position {
    #[inline]
    fn from(feet: Vec3) -> Self {
        Self { xz: feet.xz(), elevation: Some(feet.y) }
    }
}
