//! Applies edits and breaches to the level, and has routes and units follow them.

use super::edit_log::EditLog;
use super::level_edit::LevelEdit;
use super::nav::Nav;
use super::simulation::World;
use super::spot::{Spot, floor_under};
use crate::parts::Parts;
use crate::scene::Segment;
use fogline::glam::{Vec2, Vec3Swizzles};
use fogline::level::{Line, Rect};
use fogline::{Result, Sight};

/// Metres that feet may be off a floor and still stand on it.
const FOOTING: f32 = 0.05;

impl World {
    /// Edits the level, and says whether that changed it. A team knows the edit once it has seen it.
    pub fn edit_level(&mut self, edit: LevelEdit) -> Result<bool> {
        self.push_edit(edit).inspect(|_| self.sync_lines())
    }

    /// The same, before lines are followed up.
    fn push_edit(&mut self, edit: LevelEdit) -> Result<bool> {
        let (stature, floored) = (self.stature(), self.units_on_floors());
        let is_of_lines = edit.is_of_lines();
        let areas = self.log.push(&mut self.game, edit, stature)?;
        if !is_of_lines {
            areas.iter().flatten().for_each(|&area| self.survey(area));
            self.reseat(&floored)?;
        }
        Ok(areas.is_some())
    }

    /// Has units walk among the lines as they are now.
    pub(super) fn sync_lines(&mut self) {
        let level = self.level().clone();
        let before = std::mem::replace(&mut self.lines, Parts::of(&level).lines());
        if before.is_empty() && self.lines.is_empty() {
            return;
        }
        let is_solid = |line: &&Line| line.solid;
        // Among lines, walking takes smaller cells.
        if before.is_empty() != self.lines.is_empty() {
            self.nav = Nav::new(&level, self.stature(), self.site.water);
            self.nav.cover(&self.obstacles());
        } else if !before.iter().filter(is_solid).eq(self.lines.iter().filter(is_solid)) {
            self.survey(Rect { min: level.bounds().min.xz(), max: level.bounds().max.xz() });
        }
        self.nav.fence(Segment::standing(&self.lines, &level));
    }

    fn survey(&mut self, area: Rect) {
        self.nav.survey(self.game.sight().level(), area);
        self.storeys.take();
        self.patches.take();
    }

    /// The slots of the units that stand on a floor above the ground, and are not held in the air.
    pub(super) fn units_on_floors(&self) -> Vec<usize> {
        let is_on_floor = |&slot: &usize| {
            let spot = self.actors[slot].walker.spot;
            spot.elevation.is_some_and(|y| (self.floor_beneath(self.foot(spot)) - y).abs() < FOOTING)
        };
        (0..self.actors.len()).filter(is_on_floor).collect()
    }

    /// After a change of the level, lets the units that were `floored` fall to what is left under them, and
    /// towers and flyers follow their ground.
    pub(super) fn reseat(&mut self, floored: &[usize]) -> Result<()> {
        let sight = self.game.sight();
        let mut moved = Vec::new();
        for (slot, actor) in self.actors.iter_mut().enumerate().filter(|(_, actor)| actor.is_raised()) {
            let foot = actor.walker.spot.foot(sight.level());
            let has_fallen = || floor_under(sight.level(), foot).is_some_and(|y| foot.y - y > FOOTING);
            if floored.binary_search(&slot).is_ok() && has_fallen() {
                actor.walker.spot = Spot::under(sight.level(), foot).rounded();
            }
            moved.push(actor.spec().unit(sight));
        }
        moved.into_iter().try_for_each(|unit| self.game.set_unit(unit))
    }

    /// The edits that the level has had.
    pub fn edit_log(&self) -> &EditLog {
        &self.log
    }

    /// Puts other sight of the unedited level under the game.
    pub fn set_sight(&mut self, sight: Sight) -> Result<()> {
        self.log.set_sight(&mut self.game, sight)
    }

    /// Makes the level one that has had these edits and no others.
    pub(super) fn sync_level_edits(&mut self, edits: &[LevelEdit]) -> Result<()> {
        if !edits.starts_with(self.log.edits()) {
            for area in self.log.rewind(&mut self.game)? {
                self.survey(area);
            }
        }
        edits[self.log.edits().len()..].iter().try_for_each(|edit| self.push_edit(edit.clone()).map(drop))
    }

    pub(super) fn sync_breaches(&mut self) -> Result<()> {
        let rect =
            |&[x, z, far_x, far_z]: &[f32; 4]| Rect { min: Vec2::new(x, z), max: Vec2::new(far_x, far_z) };
        let breaches: Vec<Rect> = self.edits.breaches.iter().map(rect).collect();
        let before = self.game.sight().level().breaches().to_vec();
        self.game.set_breaches(&breaches)?;
        let kept = before.iter().zip(&breaches).take_while(|(old, new)| old == new).count();
        for &area in before[kept..].iter().chain(&breaches[kept..]) {
            self.survey(area);
        }
        self.sync_lines();
        Ok(())
    }
}
