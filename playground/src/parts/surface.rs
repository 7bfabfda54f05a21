//! What a part hands to the renderer.

use crate::modelling::ground_map::GroundMap;
use crate::modelling::shapes::Shapes;
use fogline::glam::{Vec2, Vec3};
use std::borrow::Cow;

/// The shader that a surface is drawn with, which also says what its map holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Material {
    /// Grass, rock or paving, shaded by a [`GroundMap::terrain`].
    Ground,
    /// Two-sided masonry, less what a [`GroundMap::cutaway`] removes.
    Cutaway,
}

/// Triangles that units stand on.
pub struct Surface<'a> {
    pub material: Material,
    pub positions: Cow<'a, [Vec3]>,
    pub triangles: Cow<'a, [[u32; 3]]>,
    pub map: GroundMap,
    /// What hangs from its outline.
    pub skirt: Shapes,
    /// How far the triangles lie above the true ground at a point, if they were simplified.
    pub height_error: Option<Box<dyn Fn(Vec2) -> f32>>,
}
