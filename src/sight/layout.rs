//! Where fog texels lie.

use crate::{level::Bounds, limits};
use glam::{UVec2, Vec2, Vec3Swizzles};

/// How square fog texels are laid over a level. Column is +X and row is +Z.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct GridLayout {
    /// Texels along X.
    pub width: u32,
    /// Texels along Z.
    pub height: u32,
    /// The outer corner of the first texel, (x, z).
    pub origin: Vec2,
    /// A texel's side in metres.
    pub texel: f32,
}

impl GridLayout {
    /// Covers `bounds` with `resolution` texels on the longer side.
    pub fn new(bounds: Bounds, resolution: u32) -> Self {
        let resolution = resolution.clamp(1, limits::RESOLUTION as u32);
        let texel = bounds.extent().max_element().max(1e-3) / resolution as f32;
        let size =
            (bounds.extent() / texel - 1e-3).ceil().as_uvec2().clamp(UVec2::ONE, UVec2::splat(resolution));
        Self { width: size.x, height: size.y, origin: bounds.min.xz(), texel }
    }

    /// The centre of the texel in column `x` and row `y`.
    #[inline]
    pub fn center(&self, x: u32, y: u32) -> Vec2 {
        self.origin + (UVec2::new(x, y).as_vec2() + 0.5) * self.texel
    }

    /// The column and row of the texel that holds `point`.
    pub fn texel_at(&self, point: Vec2) -> Option<UVec2> {
        let (at, size) = ((point - self.origin) / self.texel, UVec2::new(self.width, self.height));
        (at.cmpge(Vec2::ZERO).all() && at.cmple(size.as_vec2() + 1e-3).all())
            .then(|| at.as_uvec2().min(size - 1))
    }
}
