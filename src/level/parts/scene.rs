//! One level from several parts.

use super::{Floor, Grid, Heightfield, Lines, Plane, Props, Terrain, Triangles, Walls};
use crate::level::bounds::{Bounds, Rect};
use crate::level::light::Light;
use crate::level::line::Line;
use crate::level::object::Object;
use crate::level::part::Part;
use crate::level::zone::Zone;
use crate::{Error, Level, Result};
use std::sync::Arc;

/// Metres of ground around lines that were given none.
const AROUND_LINES: f32 = 1.0;

/// What a level is made of. It needs at least one of terrain, level ground, walls, lines and objects.
///
/// Units stand on the terrain, or without any on the level ground under the walls and lines, and the level ends where
/// that does. Objects then only block sight. Objects alone are the ground too, as `floor` picks it.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Scene {
    /// A heightmap.
    pub terrain: Option<Heightfield>,
    /// Level ground, where there is no terrain: the underside of this box, widened to hold the grid. Lines that have
    /// neither stand at 0, with a metre of ground around them and the objects.
    pub ground: Option<Bounds>,
    /// A grid of walls, which stand on the ground.
    pub walls: Option<Walls>,
    /// Walls, doors and windows as lines, which stand on the ground.
    pub lines: Vec<Line>,
    /// Meshes, each at its place in the world.
    pub objects: Vec<Object>,
    /// Which surface is the ground, where there are only objects. With [`Floor::all`], objects on terrain or
    /// a grid have floors too.
    pub floor: Floor,
    /// Lamps that belong to the level.
    pub lights: Vec<Light>,
    /// Brush and forest that belong to it.
    pub zones: Vec<Zone>,
}

impl Scene {
    /// The box whose underside is its ground, if that is level and not the objects'. The grid grows to cover that.
    fn level_ground(&mut self) -> Result<Option<Bounds>> {
        let Some(given) = self.ground else {
            let areas = self.lines.iter().map(Line::area).chain(self.objects.iter().map(Object::area));
            let around = areas.reduce(Rect::with).filter(|_| !self.lines.is_empty());
            let under_walls = self.walls.as_ref().map(Walls::measure).transpose()?;
            return Ok(under_walls.or(around.map(|area| area.grown(AROUND_LINES).between(0.0, 0.0))));
        };
        if !given.checked()?.extent().cmpgt(glam::Vec2::ZERO).all() {
            let (width, depth) = given.extent().into();
            return Err(Error::invalid(format!(
                "the ground is {width} × {depth} m: expected more than 0 each way"
            )));
        }
        self.walls = self.walls.take().map(|walls| walls.covering(given.rect())).transpose()?;
        let under_walls = self.walls.as_ref().map(Walls::measure).transpose()?;
        let area = under_walls.map_or(given.rect(), |walls| walls.rect().with(given.rect()));
        Ok(Some(area.between(given.min.y, given.min.y)))
    }
}

impl Level {
    /// Any of terrain, walls, lines and objects together.
    pub fn from_scene(scene: Scene) -> Result<Self> {
        Self::from_scene_over(scene, None)
    }

    /// Objects alone cover `area` if that is given, whatever edits have added and removed.
    pub(super) fn from_scene_over(mut scene: Scene, area: Option<Rect>) -> Result<Self> {
        let level_ground = scene.level_ground()?;
        let Scene { terrain, walls, lines, objects, floor, lights, zones, .. } = scene;
        floor.check()?;
        Light::check_all(&lights)?;
        Zone::check_all(&zones, |_| false)?;
        let ground: Arc<dyn Part> = match (terrain, level_ground) {
            (Some(field), _) => Arc::new(Terrain::new(field)?),
            (None, Some(bounds)) => Arc::new(Plane::under(bounds)),
            (None, None) if objects.is_empty() => {
                return Err(Error::invalid(
                    "a level needs terrain, walls, lines or objects, and none were given",
                ));
            }
            (None, None) => Arc::new(Triangles::of_objects(&objects, floor, area)?),
        };
        let mut parts = vec![ground.clone()];
        if let Some(walls) = walls {
            parts.push(Arc::new(Grid::new(walls.covering(ground.bounds().rect())?, &*ground)?));
        }
        // Bare level ground is there to be drawn on, and needs the columns of lines from the start.
        let has_no_columns = parts.iter().all(|part| part.raster().is_none());
        if !lines.is_empty() || has_no_columns {
            parts.push(Arc::new(Lines::new(lines, ground.clone(), has_no_columns)?));
        }
        if !objects.is_empty() && !ground.properties().is_stepped {
            let none = Props::none_on(&*ground);
            parts.push(Arc::new(none.with(none.objects.replaced(&[], &objects)?)));
        }
        let mut level = Self::of_parts(parts.into()).with_floors(floor);
        let intact = Arc::make_mut(&mut level.intact);
        (intact.lights, intact.zones) = (lights.into(), zones.into());
        Ok(level)
    }
}
