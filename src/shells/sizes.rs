//! The sizes, in metres, by which a building is told from the ground and from a long wall.

/// What is lower than this is a floor or a kerb, and takes the ground's fog.
pub(super) const KNEE: f32 = 0.4;
/// Anything up to this long is lit as one.
pub(super) const SMALL: f32 = 24.0;
/// Nothing longer is.
pub(super) const LARGE: f32 = 64.0;
/// In between, it must be at most this many times as long as it is thick.
const MOST_SLENDER: f32 = 8.0;
/// The shortest section of what is too long.
const SECTION: f32 = 6.0;

/// The ground that something covers.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub length: f32,
    pub area: f32,
    pub perimeter: f32,
}

impl Plan {
    /// A long wall's thickness, and half the side of a square.
    fn thickness(self) -> f32 {
        2.0 * self.area / self.perimeter
    }

    pub fn is_lit_whole(self) -> bool {
        self.length <= (MOST_SLENDER * self.thickness()).clamp(SMALL, LARGE)
    }

    /// The side of the squares that it is lit in. Each reaches its rim.
    pub fn section(self) -> f32 {
        if self.is_lit_whole() { f32::INFINITY } else { (2.0 * self.thickness()).clamp(SECTION, LARGE) }
    }
}
