//! Triangles as they are read, before any check.

use crate::level::Mesh;
use crate::{Error, Result, limits};
use glam::{DMat4, Vec3};

/// Triangles whose front is the side from which they run anticlockwise.
#[derive(Clone, Default)]
pub(super) struct Soup {
    pub positions: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

impl Soup {
    /// Takes x, y, z for each vertex, and three indices for each triangle, or none for every three vertices.
    pub fn of_arrays(positions: &[f32], indices: &[u32]) -> Result<Self> {
        let corners = if indices.is_empty() { positions.len() / 3 } else { indices.len() };
        limits::check("triangles", corners as u64 / 3, limits::TRIANGLES)?;
        if !positions.len().is_multiple_of(3) || !corners.is_multiple_of(3) {
            return Err(Error::invalid("positions and corners must each come in threes"));
        }
        let triangles = match indices {
            [] => (0..corners as u32).step_by(3).map(|first| [first, first + 1, first + 2]).collect(),
            _ => indices.as_chunks().0.to_vec(),
        };
        let mut soup =
            Self { positions: positions.chunks_exact(3).map(Vec3::from_slice).collect(), triangles };
        soup.drop_unused()?;
        Ok(soup)
    }

    /// Drops the vertices that no triangle uses, which would otherwise stretch the bounds.
    pub fn drop_unused(&mut self) -> Result<()> {
        *self = self.split_off(&mut Vec::new())?;
        Ok(())
    }

    /// Takes out its triangles, with a copy of the vertices that they use. `slots` starts empty, and is
    /// kept between calls so that each costs only what it takes out.
    pub fn split_off(&mut self, slots: &mut Vec<u32>) -> Result<Self> {
        const UNUSED: u32 = u32::MAX;
        let (count, mut used) = (self.positions.len(), Vec::new());
        slots.resize(count, UNUSED);
        let mut triangles = std::mem::take(&mut self.triangles);
        for index in triangles.as_flattened_mut() {
            let slot = slots.get_mut(*index as usize).ok_or_else(|| {
                Error::invalid(format!("a triangle uses vertex {index}, and there are {count}"))
            })?;
            if *slot == UNUSED {
                *slot = used.len() as u32;
                used.push(*index);
            }
            *index = *slot;
        }
        used.iter().for_each(|&old| slots[old as usize] = UNUSED);
        Ok(Self { positions: used.iter().map(|&old| self.positions[old as usize]).collect(), triangles })
    }

    /// Adds `other` where `place` takes it. Mirrored triangles keep their fronts.
    pub fn append(&mut self, other: &Self, place: DMat4) {
        let (first, is_mirrored) = (self.positions.len() as u32, place.determinant() < 0.0);
        self.positions
            .extend(other.positions.iter().map(|at| place.transform_point3(at.as_dvec3()).as_vec3()));
        self.triangles.extend(
            other
                .triangles
                .iter()
                .map(|&[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] }.map(|index| first + index)),
        );
    }

    /// Unchecked: a level or an object checks what it is given.
    pub fn into_mesh(self) -> Mesh {
        Mesh { positions: self.positions, triangles: self.triangles }
    }
}
