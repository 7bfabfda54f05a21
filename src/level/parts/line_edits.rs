//! A level's lines and doors: what they are, and changing them. A refusal changes nothing.

use super::{Lines, Plane};
use crate::level::line::Line;
use crate::level::part::Part;
use crate::{Error, Level, Result};
use std::sync::Arc;

impl Level {
    /// Its lines before any breach, with each door open or shut as it is now.
    pub fn lines(&self) -> Vec<Line> {
        self.part().map_or(Vec::new(), Lines::all)
    }

    /// Those of its [lines](Self::lines) that are doors.
    pub fn doors(&self) -> Vec<Line> {
        self.part().map_or(Vec::new(), Lines::doors)
    }

    /// `None` if no door has that id.
    pub fn is_door_open(&self, id: &str) -> Option<bool> {
        self.part::<Lines>()?.is_open(id)
    }

    /// Whether its ground is level and has no objects on it, as that of a 2D game.
    pub fn is_flat(&self) -> bool {
        self.part::<Plane>().is_some() && self.object_sets().all(|objects| objects.count == 0)
    }

    /// The leaves of the door `id`.
    pub(crate) fn door(&self, id: &str) -> impl Iterator<Item = &Line> {
        self.part::<Lines>().into_iter().flat_map(move |lines| lines.door(id))
    }

    /// Opens or shuts doors, by their ids.
    pub(crate) fn set_doors(&mut self, doors: &[(&str, bool)]) -> Result<()> {
        let mut changes = false;
        for &(id, open) in doors {
            changes |= open != self.is_door_open(id).ok_or_else(|| Lines::no_door(self.part(), id))?;
        }
        if changes {
            self.edit::<Lines>(|lines| lines.with_doors(doors));
        }
        Ok(())
    }

    /// Replaces all lines.
    pub(crate) fn set_lines(&mut self, lines: Vec<Line>) -> Result<()> {
        if self.properties().is_stepped {
            return Err(Error::invalid(
                "lines stand on level ground or terrain, and this level is only meshes",
            ));
        } else if lines.is_empty() && self.part::<Lines>().is_none() {
            return Ok(());
        }
        let after = Lines::new(lines, self.ground_part().clone(), false)?;
        let (columns, mut areas) = (self.intact_columns().clone(), Vec::new());
        after.changes_since(self.part::<Lines>().map(|before| before as &dyn Part), &mut areas);
        match self.part::<Lines>() {
            Some(_) => self.edit::<Lines>(|before| before.replaced_by(&after)),
            None => self.add_part(Arc::new(after)),
        }
        if !areas.is_empty() {
            self.renew_columns(columns, areas);
        }
        Ok(())
    }
}
