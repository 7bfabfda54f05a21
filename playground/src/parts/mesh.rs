//! Triangles of any shape, which are both ground and walls.

use super::part::Part;
use super::properties::Properties;
use super::surface::{Material, Surface};
use crate::modelling::ground_map::{GroundMap, GroundShading, RoofCut};
use crate::modelling::shapes::Shapes;
use fogline::Level;
use fogline::glam::Vec2;
use fogline::level::Mesh;

/// Metres: small enough to fit through a doorway.
const WALKING_CELL: f32 = 0.3;
/// Metres: a kerb, or a few stairs within one cell.
const STEP_HEIGHT: f32 = 0.6;

pub struct TriangleMesh<'a> {
    level: &'a Level,
    mesh: &'a Mesh,
}

impl<'a> TriangleMesh<'a> {
    pub fn of(level: &'a Level) -> Option<Self> {
        Some(Self { level, mesh: level.mesh()? })
    }

    /// There are roofs to cut if the ground is not simply the top surface.
    fn roof_cut(&self) -> Option<RoofCut> {
        let floor = self.level.floor();
        (floor.lowest || floor.below.is_some()).then_some(RoofCut { headroom: floor.headroom })
    }
}

impl Part for TriangleMesh<'_> {
    fn properties(&self) -> Properties {
        Properties {
            has_free_walls: true,
            walking_cell: WALKING_CELL,
            step_height: STEP_HEIGHT,
            roof_cut: self.roof_cut(),
            ..Properties::default()
        }
    }

    fn surface(&self, _shading: &GroundShading, _triangle_budget: usize) -> Option<Surface<'_>> {
        Some(Surface {
            material: Material::Cutaway,
            positions: self.mesh.positions.as_slice().into(),
            triangles: self.mesh.triangles.as_slice().into(),
            map: GroundMap::cutaway(self.level, self.roof_cut()),
            skirt: Shapes::default(),
            height_error: None,
        })
    }

    fn has_surface_of(&self, other: &Level) -> bool {
        self.level.has_edits_of(other) || other.mesh() == Some(self.mesh)
    }

    /// Nothing tells a mesh's walls from its ground, so a breach is allowed anywhere.
    fn is_breakable_near(&self, _center: Vec2, _reach: Vec2) -> bool {
        true
    }
}
