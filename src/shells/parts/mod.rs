//! The shapes that stand on each kind of level, and the ground under them.

mod mesh;
mod tiles;

use super::shape::{Shape, Welded};
use super::sizes::{LARGE, SMALL};
use crate::Level;
use crate::level::{Object, Raster, Rect};
use glam::{UVec2, Vec2, Vec3};
use mesh::Parted;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// Metres: an object up to this long is one shape, whatever it is made of.
const ONE_SHAPE: f32 = 8.0;
/// So is a small one in more parts than this, which are leaves or bricks.
const MOST_PARTS: usize = 64;

/// What was found out about a level's geometry, and holds until that is edited.
#[derive(Clone)]
pub(super) struct Sources {
    /// The shapes of each model, by its id. The object keeps that id from being used again.
    models: HashMap<usize, (Object, Vec<Shape>)>,
    mesh: Option<Arc<Parted>>,
}

impl Sources {
    pub fn new(level: &Level, raster: Raster) -> Self {
        let mesh = level.properties().is_stepped.then(|| Arc::new(Parted::new(level, raster)));
        Self { models: HashMap::new(), mesh }
    }

    /// Takes in that edits in `areas` have made `level` of `before`, and adds the areas in which that changes shapes.
    pub fn follow(&mut self, level: &Level, before: &Level, areas: &mut Vec<Rect>, raster: Raster) {
        if let Some(mesh) = &mut self.mesh {
            let dropped = Arc::make_mut(mesh).follow(level, before, areas, raster);
            areas.extend(dropped);
        }
        self.models.retain(|_, (_, shapes)| shapes.iter().any(|it| Arc::strong_count(&it.triangles) > 1));
    }

    /// Whether a group of `shapes` over `area` can stay as it is through edits beside it. It can if it is a mesh's,
    /// is too large to be lit whole, and has lost none of them.
    pub fn spares(&self, area: Rect, shapes: &[Shape]) -> bool {
        let is_large = (area.max - area.min).max_element() > LARGE;
        is_large && self.mesh.as_ref().is_some_and(|mesh| shapes.iter().all(|shape| mesh.has(shape)))
    }

    /// Metres around a change in which shapes may have changed with it.
    pub fn reach(level: &Level) -> f32 {
        level.walls().map_or(0.0, |walls| walls.tile.max_element())
    }

    /// The shapes whose boxes reach over any of `areas`.
    pub fn shapes_over(&mut self, level: &Level, areas: &[Rect]) -> Vec<Shape> {
        let is_wanted = |shape: &Shape| areas.iter().any(|area| area.overlaps(shape.bounds.rect()));
        if let Some(mesh) = &self.mesh {
            return mesh.shapes.values().filter(|shape| is_wanted(shape)).cloned().collect();
        }
        let (mut shapes, mut met) = (tiles::buildings_near(level, areas), HashSet::new());
        shapes.retain(is_wanted);
        for object in areas.iter().flat_map(|&area| level.objects_over(area)) {
            if met.insert(std::ptr::from_ref(object)) {
                let model = self.models.entry(object.model_id());
                let (_, parts) = model.or_insert_with(|| (object.clone(), split(object)));
                shapes.extend(parts.iter().map(|part| part.placed(object.transform())).filter(is_wanted));
            }
        }
        shapes
    }

    /// World Y of the highest ground in a cell, if it has any.
    pub fn ground(&self, level: &Level, raster: Raster, cell: UVec2) -> Option<f32> {
        let highest = self.mesh.as_ref().map(|mesh| mesh.ground(raster.index(cell))).unwrap_or_else(|| {
            let places = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE, Vec2::splat(0.5)];
            let heights = places.map(|place| level.rough_ground(raster.corner(cell) + place * raster.size));
            heights.into_iter().fold(f32::NAN, f32::max)
        });
        Some(highest).filter(|y| y.is_finite())
    }
}

/// The shapes of an object's model, in the model's space.
fn split(object: &Object) -> Vec<Shape> {
    let scale = (object.transform().matrix3.abs() * Vec3::ONE).max_element();
    let (welded, length) = (Welded::new(object.model(), scale), object.bounds().extent().max_element());
    let parts = if length > ONE_SHAPE { welded.connected(&welded.triangles) } else { Vec::new() };
    if parts.is_empty() || (parts.len() > MOST_PARTS && length <= SMALL) {
        return vec![welded.shape(&welded.triangles)];
    }
    parts.iter().map(|part| welded.shape(part)).collect()
}
