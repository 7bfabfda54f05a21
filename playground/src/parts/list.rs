//! All the parts of one level, asked together.

use super::flat_ground::FlatGround;
use super::mesh::TriangleMesh;
use super::part::Part;
use super::properties::Properties;
use super::surface::Surface;
use super::terrain::Terrain;
use super::wall_grid::WallGrid;
use crate::modelling::ground_map::GroundShading;
use crate::modelling::raster::Raster;
use crate::modelling::shapes::Shapes;
use crate::modelling::site::Site;
use fogline::glam::Vec2;
use fogline::{Level, Result};

/// The least and the most texels along the longer side of the ground's shading.
const LEAST_TEXELS: usize = 512;
const MOST_TEXELS: usize = 1024;

/// A view of a level, which costs little to make.
pub struct Parts<'a> {
    level: &'a Level,
    parts: Vec<Box<dyn Part + 'a>>,
}

impl<'a> Parts<'a> {
    pub fn of(level: &'a Level) -> Self {
        fn boxed<'a>(part: impl Part + 'a) -> Box<dyn Part + 'a> {
            Box::new(part)
        }
        let parts = [
            Terrain::of(level).map(boxed),
            FlatGround::of(level).map(boxed),
            WallGrid::of(level).map(boxed),
            TriangleMesh::of(level).map(boxed),
        ];
        Self { level, parts: parts.into_iter().flatten().collect() }
    }

    pub fn properties(&self) -> Properties {
        self.parts.iter().map(|part| part.properties()).fold(Properties::default(), Properties::and)
    }

    /// All that units stand on.
    pub fn surfaces(&self, site: &Site, triangle_budget: usize) -> Vec<Surface<'_>> {
        let texels = self.parts.iter().map(|part| part.shading_texels()).fold(LEAST_TEXELS, usize::max);
        let raster = Raster::new(self.level, texels.min(MOST_TEXELS));
        let mut shading = GroundShading { site, occlusion: vec![0.0; raster.width * raster.depth], raster };
        self.parts.iter().for_each(|part| part.add_occlusion(&mut shading));
        self.parts.iter().filter_map(|part| part.surface(&shading, triangle_budget)).collect()
    }

    /// All that stands on the ground, and has not been destroyed.
    pub fn structures(&self, site: &Site) -> Shapes {
        let mut shapes = Shapes::default();
        self.parts.iter().for_each(|part| part.add_structures(&mut shapes, site));
        shapes
    }

    /// Whether a breach that reaches so far along X and Z from `center` may destroy anything.
    pub fn is_breakable_near(&self, center: Vec2, reach: Vec2) -> bool {
        self.parts.iter().any(|part| part.is_breakable_near(center, reach))
    }

    /// The land without what stands on it, or the whole level if it has no land.
    pub fn bare_land(&self) -> Result<Level> {
        self.parts.iter().find_map(|part| part.bare_land()).unwrap_or_else(|| Ok(self.level.clone()))
    }
}
