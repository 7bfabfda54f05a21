//! Triangles of any shape, which are both ground and walls.

use super::part::Part;
use super::properties::Properties;
use super::surface::{Material, Piece, Surface};
use crate::modelling::ground_map::{GroundMap, GroundShading, RoofCut};
use crate::modelling::shapes::Shapes;
use fogline::Level;
use fogline::glam::Vec2;
use fogline::level::Mesh;

pub struct TriangleMesh<'a> {
    level: &'a Level,
    mesh: &'a Mesh,
}

impl<'a> TriangleMesh<'a> {
    pub fn of(level: &'a Level) -> Option<Self> {
        Some(Self { level, mesh: level.mesh()? })
    }

    /// There are roofs to cut if the ground is not simply the top surface. With every floor, the view chooses.
    fn roof_cut(&self) -> Option<RoofCut> {
        let floor = self.level.floor();
        (floor.lowest && !floor.all || floor.below.is_some()).then_some(RoofCut { headroom: floor.headroom })
    }
}

impl Part for TriangleMesh<'_> {
    fn properties(&self) -> Properties {
        Properties { has_free_walls: true, roof_cut: self.roof_cut(), ..Properties::with_stairs() }
    }

    fn surface(&self, _shading: &GroundShading, _triangle_budget: usize) -> Option<Surface<'_>> {
        Some(Surface {
            material: Material::Cutaway,
            pieces: vec![Piece {
                positions: self.mesh.positions.as_slice().into(),
                triangles: self.mesh.triangles.as_slice().into(),
                skirt: Shapes::default(),
            }],
            map: GroundMap::cutaway(self.level, self.roof_cut()),
            simplifier: None,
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
