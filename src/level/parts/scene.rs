//! One level from several parts.

use super::{Floor, Grid, Heightfield, Plane, Props, Terrain, Triangles, Walls};
use crate::level::bounds::Rect;
use crate::level::object::Object;
use crate::level::part::Part;
use crate::{Error, Level, Result};
use std::sync::Arc;

/// What a level is made of. It needs at least one of terrain, walls and objects.
///
/// Units stand on the terrain, or without any on the flat ground under the walls, and the level ends where
/// that does. Objects then only block sight. Objects alone are the ground too, as `floor` picks it.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Scene {
    /// A heightmap.
    pub terrain: Option<Heightfield>,
    /// A grid of walls, which stand on the terrain.
    pub walls: Option<Walls>,
    /// Meshes, each at its place in the world.
    pub objects: Vec<Object>,
    /// Which surface is the ground, where there are only objects. With [`Floor::all`], objects on terrain or
    /// a grid have floors too.
    pub floor: Floor,
}

impl Level {
    /// Any of terrain, walls and objects together.
    pub fn from_scene(scene: Scene) -> Result<Self> {
        Self::from_scene_over(scene, None)
    }

    /// Objects alone cover `area` if that is given, whatever edits have added and removed.
    pub(super) fn from_scene_over(scene: Scene, area: Option<Rect>) -> Result<Self> {
        let Scene { terrain, mut walls, objects, floor } = scene;
        floor.check()?;
        let ground: Arc<dyn Part> = match (terrain, &walls) {
            (Some(field), _) => {
                let terrain = Terrain::new(field)?;
                walls = walls.map(|walls| walls.covering(terrain.bounds().rect())).transpose()?;
                Arc::new(terrain)
            }
            (None, Some(walls)) => Arc::new(Plane::under(walls.measure()?)),
            (None, None) if objects.is_empty() => {
                return Err(Error::invalid("a level needs terrain, walls or objects, and none were given"));
            }
            (None, None) => {
                return Ok(
                    Self::new([Arc::new(Triangles::of_objects(&objects, floor, area)?)]).with_floors(floor)
                );
            }
        };
        let mut parts = vec![ground.clone()];
        if let Some(walls) = walls {
            parts.push(Arc::new(Grid::new(walls, &*ground)?));
        }
        if !objects.is_empty() {
            let none = Props::none_on(&*ground);
            parts.push(Arc::new(none.with(none.objects.replaced(&[], &objects)?)));
        }
        Ok(Self::of_parts(parts.into()).with_floors(floor))
    }
}
