//! Edits to a sight's level, and the rebake that mends its map after them.

use super::Sight;
use crate::bake::Baker;
use crate::level::{Line, Object, Rect, TerrainPatch};
use crate::{Error, Level, Map, Result};
use glam::Affine3A;
use std::sync::Arc;

/// The objects that an edit took out of a level, and those that it added.
#[derive(Default)]
pub(crate) struct Replaced {
    pub gone: Vec<Object>,
    pub new: Vec<Object>,
}

impl Sight {
    /// Adds an object, in place of any that have its name. Like every edit, it holds at once, and a
    /// refusal changes nothing.
    pub fn add_object(&mut self, object: Object) -> Result<()> {
        self.replace_objects(&Replaced::by_adding(self.level(), object)?)
    }

    /// Removes the objects that have this name, or are part of a node of their file that has. Says whether
    /// there were any.
    pub fn remove_object(&mut self, name: &str) -> Result<bool> {
        let edit = Replaced::by_removing(self.level(), name);
        self.replace_objects(&edit).map(|()| !edit.gone.is_empty())
    }

    /// Moves those objects from where they are by `motion`, in the world's axes. Says whether there were any.
    pub fn move_object(&mut self, name: &str, motion: Affine3A) -> Result<bool> {
        let edit = Replaced::by_moving(self.level(), name, motion)?;
        self.replace_objects(&edit).map(|()| !edit.gone.is_empty())
    }

    pub(crate) fn replace_objects(&mut self, Replaced { gone, new }: &Replaced) -> Result<()> {
        if gone == new {
            return Ok(());
        }
        let (before, storeys) = (self.level.clone(), self.level.before_edit());
        self.level.replace_objects(gone, new)?;
        self.forget_own_sights();
        if self.level.follow_floors(storeys, gone.iter().chain(new).map(Object::area)) {
            self.floored = Some(self.level.clone());
        }
        self.outdate(&self.level.mapped_edits_since(&before))
    }

    /// Replaces some of the terrain's heights. Walls and blockers settle on the new ground; objects stay put.
    pub fn set_terrain(&mut self, patch: &TerrainPatch) -> Result<()> {
        let before = self.level.before_edit();
        let area = self.level.set_terrain(patch)?;
        self.forget_own_sights();
        if self.level.follow_floors(before, [area]) {
            self.floored = Some(self.level.clone());
        }
        self.outdate(&[area])
    }

    /// Opens or shuts the door `id`. No tile is outdated.
    pub fn set_door(&mut self, id: &str, open: bool) -> Result<()> {
        self.forget_own_sights();
        self.level.set_doors(&[(id, open)])
    }

    /// Replaces all the level's lines, on level ground or terrain. No tile is outdated.
    pub fn set_lines(&mut self, lines: Vec<Line>) -> Result<()> {
        self.forget_own_sights();
        self.level.set_lines(lines)
    }

    /// Takes on the edits and breaches of `level`, which must be a version of its own.
    fn follow_level(&mut self, level: &Level) -> Result<()> {
        let before = std::mem::replace(&mut self.level, level.clone());
        self.outdate(&level.mapped_edits_since(&before))?;
        self.set_blockers(self.blockers().to_vec())
    }

    /// Takes on the edits of `other`, if this sight's level is what that one was before them. Says whether
    /// there were any, and this has them now.
    pub(crate) fn carry_edits_of(&mut self, other: &Self) -> Result<bool> {
        let holds =
            |level: &Level| self.level.has_edits_of(level) || self.level.to_bytes() == level.to_bytes();
        if other.level.has_edits_of(&other.unedited) {
            return Ok(false);
        }
        if !holds(&other.unedited) {
            return Ok(holds(&other.level));
        }
        (self.level, self.unedited) = (other.unedited.clone(), other.unedited.clone());
        self.floored.clone_from(&other.floored);
        self.follow_level(&other.level).map(|()| true)
    }

    /// Takes in that what a map holds has changed in `areas`.
    pub(super) fn outdate(&mut self, areas: &[Rect]) -> Result<()> {
        for &area in areas {
            self.map.iter().for_each(|map| self.mended.outdate(map.manifest(), area));
            Arc::make_mut(&mut self.blockers).settle_on(&self.level, area)?;
            self.baker = None;
        }
        Ok(())
    }

    /// Bakes up to `tiles` of the tiles that edits have outdated, and gives how many are left. Until its
    /// tiles are mended, a viewer's sight is live, which is as right and costs more.
    pub fn rebake(&mut self, tiles: u32) -> Result<u32> {
        let next: Vec<_> = self.mended.outdated().take(tiles as usize).collect();
        if let (Some(map), false) = (&self.map, next.is_empty()) {
            let baker = match self.baker.take() {
                Some(baker) => baker,
                None => Arc::new(Baker::after_edits(&self.level, map.manifest())?),
            };
            let files = baker.tiles(next.iter().map(|&(index, _)| index).collect());
            for ((index, stamp), file) in next.into_iter().zip(files) {
                self.mended.insert(map.manifest(), index, stamp, file)?;
            }
            self.forget_own_sights();
            self.baker = (self.mended.outdated().len() > 0).then_some(baker);
        }
        Ok(self.mended.outdated().len() as u32)
    }

    /// The tiles that wait for a rebake, each with a stamp for [`insert_rebaked`](Self::insert_rebaked).
    #[doc(hidden)]
    pub fn outdated_tiles(&self) -> Vec<(u32, u64)> {
        self.mended.outdated().collect()
    }

    /// Takes a tile that [`Baker::after_edits`] baked elsewhere. False if a later edit has outdated it again.
    #[doc(hidden)]
    pub fn insert_rebaked(&mut self, index: u32, stamp: u64, file: Vec<u8>) -> Result<bool> {
        self.forget_own_sights();
        let Some(map) = &self.map else { return Ok(false) };
        self.mended.insert(map.manifest(), index, stamp, file)
    }

    /// The map of the level as it is now, without its breaches: what a fresh bake would give, to be saved.
    /// It first [rebakes](Self::rebake) what is left, in a copy.
    pub fn edited_map(&self) -> Result<Map> {
        let map =
            self.map().ok_or_else(|| Error::invalid("live sight has no map: bake its level instead"))?;
        if self.level.has_edits_of(&self.unedited) {
            return Ok(map.clone());
        }
        let mut whole = self.clone();
        whole.rebake(u32::MAX)?;
        crate::bake::relabel(map, &self.level, |index| whole.mended.file(index).or(map.tile_bytes(index)))
    }
}

impl Replaced {
    pub fn by_adding(level: &Level, object: Object) -> Result<Self> {
        if object.name().is_empty() {
            return Err(Error::invalid("an object that is added needs a name"));
        }
        Ok(Self { gone: Self::by_removing(level, object.name()).gone, new: vec![object] })
    }

    pub fn by_removing(level: &Level, name: &str) -> Self {
        Self { gone: level.objects_named(name).into_iter().cloned().collect(), new: Vec::new() }
    }

    pub fn by_moving(level: &Level, name: &str, motion: Affine3A) -> Result<Self> {
        let gone = Self::by_removing(level, name).gone;
        Ok(Self { new: gone.iter().map(|object| object.moved(motion)).collect::<Result<_>>()?, gone })
    }
}
