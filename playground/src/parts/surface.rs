//! What a part hands to the renderer.

use crate::modelling::ground_map::GroundMap;
use crate::modelling::shapes::Shapes;
use fogline::Level;
use fogline::glam::{Vec2, Vec3};
use fogline::level::Rect;
use std::borrow::Cow;

/// The shader that a surface is drawn with, which also says what its map holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Material {
    /// Grass, rock or paving, shaded by a [`GroundMap::terrain`].
    Ground,
    /// Two-sided masonry, less what a [`GroundMap::cutaway`] removes.
    Cutaway,
}

/// Some of a surface's triangles.
pub struct Piece<'a> {
    pub positions: Cow<'a, [Vec3]>,
    pub triangles: Cow<'a, [[u32; 3]]>,
    /// What hangs from the level's outline.
    pub skirt: Shapes,
}

/// Triangles that units stand on.
pub struct Surface<'a> {
    pub material: Material,
    pub pieces: Vec<Piece<'a>>,
    pub map: GroundMap,
    /// What made them, if they were simplified.
    pub simplifier: Option<Box<dyn Simplifier>>,
}

/// What an edit has changed of a surface.
pub struct Reshaped {
    pub area: Rect,
    /// Each with its place among the surface's.
    pub pieces: Vec<(usize, Piece<'static>)>,
}

/// Keeps what it takes to simplify part of a surface again.
pub trait Simplifier {
    /// How far the triangles lie above the true ground at a point.
    fn excess(&self, at: Vec2) -> f32;

    /// Follows to another version of its level. `None` if so much differs that all is better made anew.
    fn reshape(&mut self, level: &Level) -> Option<Reshaped>;
}
