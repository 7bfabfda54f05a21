//! A heightfield.

use super::part::Part;
use super::properties::Properties;
use super::surface::{Material, Surface};
use crate::modelling::ground_map::{GroundMap, GroundShading};
use crate::modelling::network::{Network, height_at};
use crate::modelling::skirt::skirt;
use fogline::glam::Vec2;
use fogline::level::Heightfield;
use fogline::{Level, Result};

pub struct Terrain<'a> {
    level: &'a Level,
    field: &'a Heightfield,
}

impl<'a> Terrain<'a> {
    pub fn of(level: &'a Level) -> Option<Self> {
        Some(Self { level, field: level.heightfield()? })
    }

    /// The height that a wall's foot reaches down to: over a hole, the level's bottom.
    pub fn footing(&self, at: Vec2) -> f32 {
        height_at(self.field, at).max(self.level.bounds().min.y)
    }
}

impl Part for Terrain<'_> {
    fn properties(&self) -> Properties {
        Properties { outdoors: true, has_hills: true, ..Properties::default() }
    }

    fn shading_texels(&self) -> usize {
        self.field.width.max(self.field.depth) as usize
    }

    fn surface(&self, shading: &GroundShading, triangle_budget: usize) -> Option<Surface<'_>> {
        let network = Network::new(self.field, triangle_budget);
        let (positions, triangles) = network.triangulate(self.field);
        let heights = shading.raster.sample(|at| height_at(self.field, at));
        let level = self.level.clone();
        let height_error = move |at| level.heightfield().map_or(0.0, |field| network.excess(field, at));
        Some(Surface {
            material: Material::Ground,
            map: GroundMap::terrain(self.level, shading, &heights, self.field.spacing.x),
            skirt: skirt(&positions, &triangles, self.level.bounds()),
            positions: positions.into(),
            triangles: triangles.into(),
            height_error: Some(Box::new(height_error)),
        })
    }

    fn bare_land(&self) -> Option<Result<Level>> {
        Some(Level::from_heightfield(self.field.clone()))
    }
}
