//! Where something is. The library turns each (x, z) that it is given into one of these, and
//! [`Level::feet`](super::Level::feet) alone works out how high that is.

use glam::Vec2;

/// A place on a level. With neither an elevation nor a floor, it is on the ground.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Position {
    pub xz: Vec2,
    /// World Y of the feet, which may be in the air. It overrides `floor`.
    pub elevation: Option<f32>,
    /// Which of the [floors](super::Level::floors) at `xz` it is on, counted from the lowest.
    pub floor: Option<u8>,
}

impl Position {
    /// Whether it is on the ground, which is all that a map knows about.
    #[inline]
    pub fn is_on_ground(&self) -> bool {
        self.elevation.is_none() && self.floor.is_none()
    }

    /// Another place at the same elevation, or on the same floor.
    pub fn moved_to(self, xz: Vec2) -> Self {
        Self { xz, ..self }
    }
}

impl From<Vec2> for Position {
    #[inline]
    fn from(xz: Vec2) -> Self {
        Self { xz, elevation: None, floor: None }
    }
}
