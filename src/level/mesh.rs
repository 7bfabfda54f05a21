//! Triangles as they are given.

use crate::level::bounds::Bounds;
use crate::{Error, Result, limits};
use glam::Vec3;

/// Triangles in world space. They block sight from both sides, and face up where they run
/// anticlockwise seen from above.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// The corners.
    pub positions: Vec<Vec3>,
    /// Three indices into `positions` for each triangle.
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// Checks the parts and puts them together.
    pub fn new(positions: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Result<Self> {
        let mesh = Self { positions, triangles };
        mesh.measure()?;
        Ok(mesh)
    }

    /// The bounds of the triangles, or why this is no mesh.
    pub(super) fn measure(&self) -> Result<Bounds> {
        limits::check("triangles", self.triangles.len() as u64, limits::TRIANGLES)?;
        if self.triangles.is_empty() {
            return Err(Error::invalid("the mesh has no triangles"));
        }
        let mut bounds = Bounds { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };
        for &index in self.triangles.as_flattened() {
            let count = self.positions.len();
            let corner = self.positions.get(index as usize).ok_or_else(|| {
                Error::invalid(format!("a triangle uses vertex {index}, but there are only {count}"))
            })?;
            if !corner.is_finite() {
                return Err(Error::invalid(format!(
                    "vertex {index} is at {corner}, which is not a position"
                )));
            }
            bounds = Bounds { min: bounds.min.min(*corner), max: bounds.max.max(*corner) };
        }
        bounds.checked()
    }

    pub(super) fn corners(&self, triangle: usize) -> [Vec3; 3] {
        self.triangles[triangle].map(|index| self.positions[index as usize])
    }
}
