//! The interface of a part.

use super::properties::Properties;
use super::surface::Surface;
use crate::modelling::ground_map::{GroundMap, GroundShading};
use crate::modelling::segments::Segment;
use crate::modelling::shapes::Shapes;
use crate::modelling::site::Site;
use fogline::glam::Vec2;
use fogline::level::{Line, Object, Rect, TerrainPatch};
use fogline::{Level, Result};

/// What is drawn as an outline on the ground, and does not stand on it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Overlaid {
    /// All walls stand.
    #[default]
    Nothing,
    /// Lines and a grid's walls, which would lean over the ground when seen from above, and cover its picture.
    Walls,
}

/// One part of a level. Each method's default is that of a part that has nothing to add.
pub trait Part {
    fn properties(&self) -> Properties {
        Properties::default()
    }

    /// Texels along the level's longer side that the ground's shading needs to show this part.
    fn shading_texels(&self) -> usize {
        0
    }

    /// Darkens the ground around it.
    fn add_occlusion(&self, _shading: &mut GroundShading) {}

    /// Marks the ground in which it differs from the level `unedited`.
    fn mark_edits(&self, _shading: &mut GroundShading, _unedited: &Level) {}

    /// What units stand on, in about `triangle_budget` triangles if it can be simplified.
    fn surface(&self, _shading: &GroundShading, _triangle_budget: usize) -> Option<Surface<'_>> {
        None
    }

    /// That surface's map for the texels of `shading`, if it can be made in parts.
    fn shade(&self, _shading: &GroundShading) -> Option<GroundMap> {
        None
    }

    /// Whether the surface is the same in `other`, which is a version of its level.
    fn has_surface_of(&self, _other: &Level) -> bool {
        true
    }

    /// Its ground in `area` after each point has sunk by `depth`, if it can be dug.
    fn lowered(&self, _area: Rect, _depth: &dyn Fn(Vec2) -> f32) -> Option<TerrainPatch> {
        None
    }

    /// The objects that units walk round: those over an area, or all of them.
    fn objects(&self, _area: Option<Rect>) -> Vec<&Object> {
        Vec::new()
    }

    /// Its lines, whole, with each door as it is now.
    fn lines(&self) -> Vec<Line> {
        Vec::new()
    }

    /// What is drawn in place of its structures, where walls are overlaid.
    fn outline(&self) -> Option<Vec<Segment>> {
        None
    }

    /// Adds what else stands on the ground. It is asked again after every breach, and when lines change.
    fn add_structures(&self, _shapes: &mut Shapes, _site: &Site) {}

    /// Whether a breach that reaches so far along X and Z from `center` may destroy some of it.
    fn is_breakable_near(&self, _center: Vec2, _reach: Vec2) -> bool {
        false
    }

    /// The part as a level of its own, with any objects, if it is the land that walls are drawn on.
    fn bare_land(&self) -> Option<Result<Level>> {
        None
    }
}
