//! Edits to a level: objects that come, go and move, and patches of terrain. A refusal changes nothing.

use super::{Grid, Lines, Props, Terrain, Triangles};
use crate::level::bounds::Rect;
use crate::level::object::Object;
use crate::level::part::Part;
use crate::level::patch::TerrainPatch;
use crate::level::raster::Squares;
use crate::{Error, Level, Result};
use glam::UVec2;
use std::any::Any;
use std::sync::Arc;

impl Level {
    /// Takes out the objects that equal one of `gone`, and adds `new`.
    pub(crate) fn replace_objects(&mut self, gone: &[Object], new: &[Object]) -> Result<()> {
        if let Some(before) = self.part::<Triangles>() {
            let geometry = Arc::new(before.geometry().replaced(gone, new)?);
            let areas: Vec<_> =
                gone.iter().chain(new).map(|object| before.shaped_by(object.area())).collect();
            let columns = self.intact_columns().clone();
            self.edit::<Triangles>(|part| part.with(geometry.clone(), &areas));
            self.renew_columns(columns, areas);
            return Ok(());
        }
        let had_props = self.part::<Props>().is_some();
        let before = self.part().cloned().unwrap_or_else(|| Props::none_on(&**self.ground_part()));
        let objects = before.objects.replaced(gone, new)?;
        if !had_props {
            self.add_part(Arc::new(before));
        }
        self.edit::<Props>(|part| part.with(objects.clone()));
        Ok(())
    }

    /// Replaces some of the terrain's heights, and gives the area in which the level has changed.
    pub(crate) fn set_terrain(&mut self, patch: &TerrainPatch) -> Result<Rect> {
        let (after, mut area) = self.terrain()?.with(patch)?;
        let columns = self.intact_columns().clone();
        self.edit::<Terrain>(|_| after.clone());
        if let Some(grid) = self.part::<Grid>() {
            // A wall stands on the ground at its centre, and all of it sinks with that.
            let square = grid.raster().map_or(0.0, |raster| raster.size.max_element());
            self.edit::<Grid>(|grid| grid.settled_on(&after, area));
            area = area.grown(square);
        }
        let ground = self.ground_part().clone();
        self.edit::<Lines>(|lines| lines.settled_on(ground.clone()));
        self.renew_columns(columns, vec![area]);
        Ok(area)
    }

    /// The samples that `patch` would replace, or why it cannot.
    pub(crate) fn samples_of(&self, patch: &TerrainPatch) -> Result<Squares> {
        let field = self.terrain()?.field();
        patch.samples_in(UVec2::new(field.width, field.depth))
    }

    /// The terrain's heights as they are now, at those of `samples` that it has, and the ground that they shape.
    pub(crate) fn terrain_patch(&self, samples: Squares) -> Result<(TerrainPatch, Rect)> {
        Ok(self.terrain()?.patch(samples))
    }

    pub(super) fn terrain(&self) -> Result<&Terrain> {
        self.part().ok_or_else(|| {
            Error::invalid("the level has no terrain to change: it was made without a heightmap")
        })
    }

    /// Replaces the part of one kind by what `change` makes of it, as it was built and as it is breached.
    pub(super) fn edit<T: Part>(&mut self, change: impl Fn(&T) -> T) {
        let changed = |part: &Arc<dyn Part>| match (&**part as &dyn Any).downcast_ref() {
            Some(part) => Arc::new(change(part)) as Arc<dyn Part>,
            None => part.clone(),
        };
        let intact: Vec<_> = self.intact.parts.iter().map(changed).collect();
        let pairs = self.parts.iter().zip(self.intact.parts.iter()).zip(&intact);
        let breached =
            pairs.map(|((part, was), is)| if Arc::ptr_eq(part, was) { is.clone() } else { changed(part) });
        self.parts = breached.collect();
        self.intact = Arc::new(self.intact.with_parts(intact.into()));
    }

    pub(super) fn add_part(&mut self, part: Arc<dyn Part>) {
        let mut breached = part.clone();
        self.cuts().iter().for_each(|&cut| dyn_clone::arc_make_mut(&mut breached).breach(cut));
        self.parts = self.parts.iter().cloned().chain([breached]).collect();
        self.intact =
            Arc::new(self.intact.with_parts(self.intact.parts.iter().cloned().chain([part]).collect()));
    }
}
