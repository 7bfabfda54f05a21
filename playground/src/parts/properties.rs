//! What the camera, the light and the walking units need to know of a level.

use crate::modelling::ground_map::RoofCut;
use fogline::glam::Vec2;

/// Metres: small enough to fit through a doorway.
const DOORWAY_CELL: f32 = 0.3;
/// Metres: a kerb, or a few stairs within one cell.
const STAIR_STEP: f32 = 0.6;

/// Those of one part, or of all the parts of a level. The default is that of bare, level ground.
#[derive(Debug, Clone, Copy)]
pub struct Properties {
    /// It is open country: lit by day, and paved only where its site says so.
    pub outdoors: bool,
    /// Its ground is one level plane, which can show a picture.
    pub is_flat: bool,
    /// The ground behind the camera's target may rise above the camera.
    pub has_hills: bool,
    /// Metres between the samples of its terrain; 0 if it has none.
    pub sample_spacing: f32,
    /// The size of the squares that walls fill, in metres.
    pub square: Option<Vec2>,
    /// A corner of one of those.
    pub square_origin: Vec2,
    /// It is a mesh, with walls that keep to no squares, and may be thinner than any walking cell.
    pub has_free_walls: bool,
    /// The side of a walking cell that finds every passage, in metres for units of a person's size.
    pub walking_cell: f32,
    /// The highest step that such units climb, in metres.
    pub step_height: f32,
    /// How its roofs are cut away, if units walk under them.
    pub roof_cut: Option<RoofCut>,
}

impl Default for Properties {
    fn default() -> Self {
        Self {
            outdoors: false,
            is_flat: false,
            has_hills: false,
            sample_spacing: 0.0,
            square: None,
            square_origin: Vec2::ZERO,
            has_free_walls: false,
            walking_cell: 1.0,
            step_height: 0.0,
            roof_cut: None,
        }
    }
}

impl Properties {
    /// Those of a part with doorways and stairs.
    pub(super) fn with_stairs() -> Self {
        Self { walking_cell: DOORWAY_CELL, step_height: STAIR_STEP, ..Self::default() }
    }

    /// Those of two parts together.
    pub(super) fn and(self, other: Self) -> Self {
        Self {
            outdoors: self.outdoors || other.outdoors,
            is_flat: self.is_flat || other.is_flat,
            has_hills: self.has_hills || other.has_hills,
            sample_spacing: self.sample_spacing.max(other.sample_spacing),
            square: self.square.or(other.square),
            square_origin: if self.square.is_some() { self.square_origin } else { other.square_origin },
            has_free_walls: self.has_free_walls || other.has_free_walls,
            walking_cell: self.walking_cell.min(other.walking_cell),
            step_height: self.step_height.max(other.step_height),
            roof_cut: self.roof_cut.or(other.roof_cut),
        }
    }

    /// Whether it has walls that are not lines.
    pub fn has_walls(&self) -> bool {
        self.square.is_some() || self.has_free_walls
    }
}
