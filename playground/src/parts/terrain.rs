//! A heightfield.

use super::part::Part;
use super::properties::Properties;
use super::surface::{Material, Surface};
use super::terrain_pieces::TerrainPieces;
use crate::modelling::ground_map::{GroundMap, GroundShading};
use crate::modelling::network::height_at;
use fogline::glam::{UVec2, Vec2};
use fogline::level::{Heightfield, Rect, Scene, TerrainPatch};
use fogline::{Level, Result};

/// Metres that an edit must move the ground by to bare it wholly.
const TURF: f32 = 0.4;
/// The share of ambient light that a pit loses for each metre of depth, and at most.
const PIT_SHADE: f32 = 0.3;
const DARKEST_PIT: f32 = 0.65;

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
        let sample_spacing = self.field.spacing.max_element();
        Properties { outdoors: true, has_hills: true, sample_spacing, ..Properties::default() }
    }

    fn shading_texels(&self) -> usize {
        self.field.width.max(self.field.depth) as usize
    }

    fn mark_edits(
        &self,
        GroundShading { raster, occlusion, bare, .. }: &mut GroundShading,
        unedited: &Level,
    ) {
        let Some(before) = unedited.heightfield().filter(|_| !self.has_surface_of(unedited)) else { return };
        let depths = raster.sample(|at| height_at(before, at) - height_at(self.field, at));
        for (index, depth) in depths.into_iter().enumerate().filter(|(_, depth)| !depth.is_nan()) {
            bare[index] = (depth.abs() / TURF).min(1.0);
            occlusion[index] += (depth * PIT_SHADE).clamp(0.0, DARKEST_PIT);
        }
    }

    fn surface(&self, shading: &GroundShading, triangle_budget: usize) -> Option<Surface<'_>> {
        let mut simplifier = TerrainPieces::new(self.level, self.field, triangle_budget);
        Some(Surface {
            material: Material::Ground,
            pieces: simplifier.pieces(self.field),
            map: self.shade(shading)?,
            simplifier: Some(Box::new(simplifier)),
        })
    }

    fn shade(&self, shading: &GroundShading) -> Option<GroundMap> {
        let heights = shading.raster.sample(|at| height_at(self.field, at));
        Some(GroundMap::terrain(self.level, shading, &heights, self.field.spacing.x))
    }

    fn has_surface_of(&self, other: &Level) -> bool {
        /// A hole is NaN, which equals nothing.
        fn bits(field: &Heightfield) -> &[u32] {
            bytemuck::cast_slice(&field.heights)
        }
        other
            .heightfield()
            .is_some_and(|other| std::ptr::eq(self.field, other) || bits(self.field) == bits(other))
    }

    fn lowered(&self, area: Rect, depth: &dyn Fn(Vec2) -> f32) -> Option<TerrainPatch> {
        let field = self.field;
        let sample_at = |point: Vec2| {
            ((point - field.origin) / field.spacing)
                .round()
                .as_uvec2()
                .min(UVec2::new(field.width, field.depth) - 1)
        };
        let (first, last) = (sample_at(area.min), sample_at(area.max));
        let samples = (first.y..=last.y).flat_map(|row| (first.x..=last.x).map(move |x| UVec2::new(x, row)));
        let height = |at: UVec2| {
            field.heights[(at.y * field.width + at.x) as usize]
                - depth(field.origin + at.as_vec2() * field.spacing)
        };
        let size = last - first + 1;
        Some(TerrainPatch::new(first.x, first.y, size.x, size.y, samples.map(height).collect()))
    }

    fn bare_land(&self) -> Option<Result<Level>> {
        let mut scene = Scene::default();
        scene.terrain = Some(self.field.clone());
        scene.objects = self.level.objects().into_iter().cloned().collect();
        Some(Level::from_scene(scene).map(|land| land.with_breaches(self.level.breaches())))
    }
}
