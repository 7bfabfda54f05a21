//! The ground's height at even steps along a line, sampled far sooner than point by point.

use crate::level::Heightfield;
use glam::{IVec2, Vec2};

/// Bits after the point of a position among the samples. The rest hold the largest heightmap.
const FRACTION: u32 = 16;
const ONE: f32 = (1 << FRACTION) as f32;

pub(super) struct Relief<'a> {
    field: &'a Heightfield,
    /// Fixed-point samples in a metre, and the last position that has a quad.
    scale: Vec2,
    last: IVec2,
}

impl<'a> Relief<'a> {
    pub fn new(field: &'a Heightfield) -> Self {
        Self { field, scale: ONE / field.spacing, last: (field.quads().as_ivec2() << FRACTION) - 1 }
    }

    /// World Y at `from` and after each `step` metres; NaN over a hole. Outside, it is the nearest edge's.
    #[inline(always)]
    pub fn along(&self, from: Vec2, step: Vec2) -> impl FnMut() -> f32 {
        let (mut next, step) =
            (((from - self.field.origin) * self.scale).as_ivec2(), (step * self.scale).as_ivec2());
        move || {
            let at = next.max(IVec2::ZERO).min(self.last);
            next = next.wrapping_add(step);
            let [a, b, c, d] = self.field.quad((at >> FRACTION).as_uvec2());
            let within = (at & ((1 << FRACTION) - 1)).as_vec2() * (1.0 / ONE);
            let (near, far) = (a + (b - a) * within.x, c + (d - c) * within.x);
            near + (far - near) * within.y
        }
    }
}
