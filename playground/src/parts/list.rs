//! All the parts of one level, asked together.

use super::flat_ground::FlatGround;
use super::lines::Lines;
use super::mesh::TriangleMesh;
use super::part::{Overlaid, Part};
use super::properties::Properties;
use super::standing_objects::StandingObjects;
use super::surface::Surface;
use super::terrain::Terrain;
use super::wall_grid::WallGrid;
use crate::modelling::ground_map::{GroundMap, GroundShading};
use crate::modelling::raster::Raster;
use crate::modelling::segments::Segment;
use crate::modelling::shapes::Shapes;
use crate::modelling::site::Site;
use fogline::glam::Vec2;
use fogline::level::{Line, Object, Rect, TerrainPatch};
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
            Lines::of(level).map(boxed),
            TriangleMesh::of(level).map(boxed),
            StandingObjects::of(level).map(boxed),
        ];
        Self { level, parts: parts.into_iter().flatten().collect() }
    }

    pub fn properties(&self) -> Properties {
        self.parts.iter().map(|part| part.properties()).fold(Properties::default(), Properties::and)
    }

    /// All that units stand on. `unedited` is the level before its edits.
    pub fn surfaces(&self, site: &Site, unedited: &Level, triangle_budget: usize) -> Vec<Surface<'_>> {
        let shading = self.shading(site, unedited, self.raster());
        self.parts.iter().filter_map(|part| part.surface(&shading, triangle_budget)).collect()
    }

    /// The texels of the ground's map that new heights in `area` change.
    pub fn shade_again(&self, site: &Site, unedited: &Level, area: Rect) -> Option<GroundMap> {
        let (raster, Properties { sample_spacing, square, .. }) = (self.raster(), self.properties());
        let grain = sample_spacing.max(square.unwrap_or_default().max_element());
        let reach = GroundMap::terrain_reach(self.level, &raster, grain);
        let [changed, read] = [reach, 2.0 * reach].map(|by| Rect { min: area.min - by, max: area.max + by });
        let shading = self.shading(site, unedited, raster.window(read));
        let map = self.parts.iter().find_map(|part| part.shade(&shading))?;
        Some(map.cropped(shading.raster.texels_over(changed)))
    }

    fn raster(&self) -> Raster {
        let texels = self.parts.iter().map(|part| part.shading_texels()).fold(LEAST_TEXELS, usize::max);
        Raster::new(self.level, texels.min(MOST_TEXELS))
    }

    fn shading<'s>(&self, site: &'s Site, unedited: &Level, raster: Raster) -> GroundShading<'s> {
        let none = vec![0.0; raster.width * raster.depth];
        let mut shading = GroundShading { site, occlusion: none.clone(), bare: none, raster };
        self.parts.iter().for_each(|part| part.mark_edits(&mut shading, unedited));
        self.parts.iter().for_each(|part| part.add_occlusion(&mut shading));
        shading
    }

    /// Whether the surfaces are the same in `other`, which is a version of this level.
    pub fn has_surfaces_of(&self, other: &Level) -> bool {
        self.parts.iter().all(|part| part.has_surface_of(other))
    }

    /// The terrain in `area` after each point has sunk by `depth`, if there is any.
    pub fn lowered(&self, area: Rect, depth: &dyn Fn(Vec2) -> f32) -> Option<TerrainPatch> {
        self.parts.iter().find_map(|part| part.lowered(area, depth))
    }

    /// The objects that stand on the ground: those over an area, or all of them.
    pub fn objects(&self, area: Option<Rect>) -> Vec<&Object> {
        self.parts.iter().flat_map(|part| part.objects(area)).collect()
    }

    /// The lines, whole, with each door as it is now.
    pub fn lines(&self) -> Vec<Line> {
        self.parts.iter().flat_map(|part| part.lines()).collect()
    }

    /// All else that stands on the ground and has not been destroyed, and the outlines of the `overlaid`.
    pub fn structures(&self, site: &Site, overlaid: Overlaid) -> (Shapes, Vec<Segment>) {
        let (mut shapes, mut outlines) = (Shapes::default(), Vec::new());
        for part in &self.parts {
            match (overlaid == Overlaid::Walls).then(|| part.outline()).flatten() {
                Some(outline) => outlines.extend(outline),
                None => part.add_structures(&mut shapes, site),
            }
        }
        (shapes, outlines)
    }

    /// Whether a breach that reaches so far along X and Z from `center` may destroy anything.
    pub fn is_breakable_near(&self, center: Vec2, reach: Vec2) -> bool {
        self.parts.iter().any(|part| part.is_breakable_near(center, reach))
    }

    /// The land without its walls, or the whole level if it has no land.
    pub fn bare_land(&self) -> Result<Level> {
        self.parts.iter().find_map(|part| part.bare_land()).unwrap_or_else(|| Ok(self.level.clone()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parts::surface::Material;
    use fogline::glam::Vec3;
    use fogline::level::{Floor, Heightfield, Mesh, Walls};

    #[test]
    fn shading_again_around_a_pit_gives_the_whole_map() {
        let is_pit = |index: u32| (index % 129).abs_diff(90) < 3 && index / 129 < 4;
        let [before, after] = [0.0, 2.0].map(|depth| {
            let height = |index: u32| (index as f32 * 0.37).sin() + 3.0 - depth * f32::from(is_pit(index));
            let field = Heightfield::new(129, 65, (0..129 * 65).map(height).collect(), Vec2::ZERO, Vec2::ONE);
            Level::from_heightfield(field.unwrap()).unwrap()
        });
        let roads = vec![vec![Vec2::new(60.0, 20.0), Vec2::new(110.0, 0.0)]];
        let site = Site { roads, water: Some(2.0), ..Site::default() };
        let [mut old, new] = [&before, &after].map(|level| {
            let parts = Parts::of(level);
            let Surface { map, simplifier, .. } = parts.surfaces(&site, &before, 20_000).remove(0);
            (map, simplifier.unwrap())
        });

        let reshaped = old.1.reshape(&after).unwrap();
        let part = Parts::of(&after).shade_again(&site, &before, reshaped.area).unwrap();
        assert!(old.0.texels != new.0.texels && part.texels.len() * 10 < new.0.texels.len());
        for (row, texels) in (part.first.y..).zip(part.texels.chunks(part.size[0] as usize)) {
            old.0.texels[(row * old.0.size[0] + part.first.x) as usize..][..texels.len()]
                .copy_from_slice(texels);
        }
        assert!(old.0.texels == new.0.texels);
    }

    #[test]
    fn terrain_walls_and_a_mesh_each_add_their_own() {
        let field = Heightfield::new(9, 9, vec![0.0; 81], Vec2::ZERO, Vec2::ONE).unwrap();
        let heights = (0..64).map(|square| 3.0 * f32::from(square == 0)).collect();
        let town =
            Level::from_terrain(field, Walls::new(8, 8, heights, Vec3::ZERO, Vec2::ONE).unwrap()).unwrap();
        let corners = vec![Vec3::new(4.0, 0.0, 4.0), Vec3::new(4.0, 2.0, 8.0), Vec3::new(8.0, 0.0, 4.0)];
        let ramp = Level::from_mesh(Mesh::new(corners, vec![[0, 1, 2]]).unwrap(), Floor::default()).unwrap();
        let materials = |parts: &Parts| -> Vec<Material> {
            parts.surfaces(&Site::default(), &town, 100).iter().map(|surface| surface.material).collect()
        };

        let mut parts = Parts::of(&town);
        assert_eq!(materials(&parts), [Material::Ground]);
        assert!(!parts.properties().has_free_walls && !parts.is_breakable_near(Vec2::splat(6.0), Vec2::ONE));

        parts.parts.extend(Parts::of(&ramp).parts);
        let properties = parts.properties();
        assert_eq!(materials(&parts), [Material::Ground, Material::Cutaway]);
        assert!(!parts.structures(&Site::default(), Overlaid::Nothing).0.triangles.is_empty());
        assert!(properties.outdoors && properties.has_free_walls && properties.square == Some(Vec2::ONE));
        assert!(properties.walking_cell < 1.0 && properties.step_height > 0.0);
        assert!(parts.is_breakable_near(Vec2::splat(6.0), Vec2::ONE));
    }
}
