//! The edits that a game's level has had, from which they are undone and given to other sight.

use super::level_edit::{Change, LevelEdit};
use super::line_spec::LineRun;
use crate::parts::Parts;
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
    /// What those came to; `None` where a later one has made that needless.
    changes: Vec<Option<Change>>,
    /// Where those changed the level, its lines aside.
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

    /// Whether the game's level is still the unedited one, which a door that was opened and shut again is not.
    pub(super) fn is_pristine(&self) -> bool {
        self.changes.is_empty()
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

    /// Makes an edit, and gives the areas that it changed; `None` if it changed nothing.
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
        for change in changes {
            // A list of lines is long, and outdates the one before it.
            if let Change::Lines(_) = change {
                self.changes
                    .iter_mut()
                    .for_each(|it| _ = it.take_if(|it| matches!(it, Change::Lines(_) | Change::Door(..))));
            }
            self.changes.push(Some(change));
        }
        let areas = game.sight().level().edits_since(&before);
        if !edit.is_of_lines() {
            self.areas.extend(&areas);
        }
        self.record(edit, &before, game.sight().level());
        Ok(Some(areas))
    }

    /// Lists the edit that made the level `after` of the one `before`, as briefly as it can.
    fn record(&mut self, edit: LevelEdit, before: &Level, after: &Level) {
        let latest_doors = self.edits.iter().enumerate().rev().map_while(|(at, it)| Some((at, it.door()?)));
        if let Some((reversed, _)) = { latest_doors }.find(|&(_, id)| Some(id) == edit.door()) {
            self.edits.remove(reversed);
        } else if let LevelEdit::SetLines(_) = edit {
            let runs = LineRun::between(&Parts::of(before).lines(), &Parts::of(after).lines());
            self.edits.push(LevelEdit::SetLines(runs));
        } else if !self.edits.last_mut().is_some_and(|last| last.absorb(&edit)) {
            self.edits.push(edit);
        }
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
            change.iter().try_for_each(|change| change.apply_to_sight(sight))?;
            followed.changes += 1;
        }
        Ok(())
    }
}
