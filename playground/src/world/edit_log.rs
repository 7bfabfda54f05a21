//! The edits that a game's level has had, from which they are undone and given to other sight.

use super::level_edit::{Change, LevelEdit};
use fogline::level::Rect;
use fogline::rules::Game;
use fogline::{BakeOptions, Level, Result, Sight};

/// How far some sight has followed a log. The default is at the start of any.
#[derive(Debug, Clone, Copy, Default)]
pub struct Followed {
    rewinds: u32,
    changes: usize,
}

/// A game's edits to its level.
pub struct EditLog {
    /// The game's sight before any edit.
    unedited: Sight,
    edits: Vec<LevelEdit>,
    /// What those came to.
    changes: Vec<Change>,
    /// Where those changed the level.
    areas: Vec<Rect>,
    rewinds: u32,
}

impl EditLog {
    pub(super) fn new(unedited: Sight) -> Self {
        Self { unedited, edits: Vec::new(), changes: Vec::new(), areas: Vec::new(), rewinds: 0 }
    }

    /// The level before them.
    pub(super) fn unedited(&self) -> &Level {
        self.unedited.level()
    }

    /// Oldest first.
    pub fn edits(&self) -> &[LevelEdit] {
        &self.edits
    }

    /// Gives the game other sight of the unedited level. Its edits carry over.
    pub(super) fn set_sight(&mut self, game: &mut Game, sight: Sight) -> Result<()> {
        game.set_sight(sight.clone())?;
        self.unedited = sight;
        Ok(())
    }

    /// Makes an edit, and gives the areas that it changed; `None` if it named no object.
    pub(super) fn push(
        &mut self,
        game: &mut Game,
        edit: LevelEdit,
        stature: f32,
    ) -> Result<Option<Vec<Rect>>> {
        let before = game.sight().level().clone();
        let changes = edit.changes(&before, stature)?;
        if changes.is_empty() {
            return Ok(None);
        }
        changes.iter().try_for_each(|change| change.apply(game))?;
        self.changes.extend(changes);
        if !self.edits.last_mut().is_some_and(|last| last.absorb(&edit)) {
            self.edits.push(edit);
        }
        let areas = game.sight().level().edits_since(&before);
        self.areas.extend(&areas);
        Ok(Some(areas))
    }

    /// Takes back every edit, and gives the areas that they had changed.
    pub(super) fn rewind(&mut self, game: &mut Game) -> Result<Vec<Rect>> {
        // A game carries its edits over to other sight of its level. Sight that starts from the edited level
        // has none to carry.
        game.set_sight(Sight::live(game.sight().level().clone(), &BakeOptions::default()))?;
        game.set_sight(self.unedited.clone())?;
        let empty = Self { rewinds: self.rewinds + 1, ..Self::new(self.unedited.clone()) };
        Ok(std::mem::replace(self, empty).areas)
    }

    /// Brings `sight`, which began as `unedited`, up to date. Each map reads its own copy of the level, so
    /// it cannot simply take the game's.
    pub fn lead(&self, sight: &mut Sight, unedited: &Sight, followed: &mut Followed) -> Result<()> {
        if followed.rewinds != self.rewinds {
            (*sight, *followed) = (unedited.clone(), Followed { rewinds: self.rewinds, changes: 0 });
        }
        for change in &self.changes[followed.changes..] {
            change.apply_to_sight(sight)?;
            followed.changes += 1;
        }
        Ok(())
    }
}
