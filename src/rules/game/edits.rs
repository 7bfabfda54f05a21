//! The calls that edit the level itself: objects, terrain, lines, doors, and the rebake after them.

use super::Game;
use crate::Result;
use crate::level::{Line, Object, TerrainPatch};
use crate::sight::Replaced;
use glam::Affine3A;

impl Game {
    /// Adds an object, in place of any that have its name. Like every edit, it holds from the next update,
    /// a team [knows](Self::known_level) it once it has seen it, and a refusal changes nothing.
    pub fn add_object(&mut self, object: Object) -> Result<()> {
        self.world.replace_objects(Replaced::by_adding(self.sight().level(), object)?).map(drop)
    }

    /// Removes the objects that have this name, or are part of a node of their file that has. Says whether
    /// there were any.
    pub fn remove_object(&mut self, name: &str) -> Result<bool> {
        self.world.replace_objects(Replaced::by_removing(self.sight().level(), name))
    }

    /// Moves those objects from where they are by `motion`, in the world's axes. Says whether there were any.
    pub fn move_object(&mut self, name: &str, motion: Affine3A) -> Result<bool> {
        self.world.replace_objects(Replaced::by_moving(self.sight().level(), name, motion)?)
    }

    /// Replaces some of the terrain's heights. Walls and blockers settle on the new ground; objects stay put.
    pub fn set_terrain(&mut self, patch: &TerrainPatch) -> Result<()> {
        self.world.set_terrain(patch)
    }

    /// Opens or shuts the level's door `id`. No tile is outdated, and a team [knows](Self::known_level) the door
    /// as it last saw it.
    pub fn set_door(&mut self, id: &str, open: bool) -> Result<()> {
        self.world.set_door(id, open)
    }

    /// Replaces all the level's lines, as an editor does. No tile is outdated, and every team knows them at once, but
    /// for a door that was opened or shut out of its sight.
    pub fn set_lines(&mut self, lines: Vec<Line>) -> Result<()> {
        self.world.set_lines(lines)
    }

    /// Bakes up to `tiles` of the tiles that edits have outdated, and gives how many are left. Until then,
    /// sight near an edit is live. Lockstep games must all rebake as many at the same updates.
    pub fn rebake(&mut self, tiles: u32) -> Result<u32> {
        self.world.rebake(tiles)
    }

    /// As [`Sight::insert_rebaked`](crate::Sight::insert_rebaked).
    #[doc(hidden)]
    pub fn insert_rebaked(&mut self, index: u32, stamp: u64, file: Vec<u8>) -> Result<bool> {
        self.world.insert_rebaked(index, stamp, file)
    }
}
