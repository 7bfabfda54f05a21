//! Objects, from an engine's axes to the map's and back.

use crate::axes::{Axes, FoglineVec3};
use crate::boundary::{slice, text};
use fogline::Result;
use fogline::glam::{Affine3A, DMat4, Mat4};
use fogline::import::arrays::Model;
use std::ffi::c_char;

/// A building, a tree or any other mesh, in an engine's axes and winding.
#[repr(C)]
pub struct FoglineObject {
    /// What edits call it.
    pub name: *const c_char,
    pub vertices: *const FoglineVec3,
    pub vertex_count: usize,
    /// With none, every three vertices are a triangle.
    pub indices: *const u32,
    pub index_count: usize,
    /// 16 numbers, with the translation at 12 to 14, that take the vertices to the world. NULL if they are there.
    pub matrix: *const f32,
}

impl FoglineObject {
    pub unsafe fn name(&self) -> Result<&str> {
        unsafe { text("an object's name", self.name) }
    }

    pub unsafe fn model(&self, axes: Axes) -> Result<Model> {
        let vertices = unsafe { slice("vertices", self.vertices, self.vertex_count) }?;
        let (positions, indices) =
            axes.triangles(vertices, unsafe { slice("indices", self.indices, self.index_count) }?);
        Model::new(unsafe { self.name() }?, &positions, &indices)
    }
}

impl Axes {
    /// Positions and indices as the map has them.
    pub fn triangles(self, vertices: &[FoglineVec3], indices: &[u32]) -> (Vec<f32>, Vec<u32>) {
        let mut indices =
            if indices.is_empty() { (0..vertices.len() as u32).collect() } else { indices.to_vec() };
        if self.clockwise {
            indices.chunks_mut(3).for_each(<[u32]>::reverse);
        }
        (vertices.iter().flat_map(|&at| self.to_map(at).to_array()).collect(), indices)
    }

    /// From the map's space to the engine's.
    fn change_of_basis(self) -> DMat4 {
        DMat4::from_mat3(self.basis.as_dmat3() * f64::from(self.units_per_metre))
    }

    /// The matrix that does on the map what the one at `numbers` does in the engine. NULL changes nothing.
    pub unsafe fn matrix(self, numbers: *const f32) -> [f64; 16] {
        let given =
            unsafe { numbers.cast::<[f32; 16]>().as_ref() }.map_or(Mat4::IDENTITY, Mat4::from_cols_array);
        (self.change_of_basis().inverse() * given.as_dmat4() * self.change_of_basis()).to_cols_array()
    }

    /// The reverse of that.
    pub fn matrix_record(self, transform: Affine3A) -> [f32; 16] {
        let basis = self.change_of_basis();
        (basis * Mat4::from(transform).as_dmat4() * basis.inverse()).as_mat4().to_cols_array()
    }
}
