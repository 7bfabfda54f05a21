//! What the player builds, fells and digs.

use super::level_edit::LevelEdit;
use super::ping::Ping;
use super::simulation::World;
use super::spot::{Spot, rounded};
use crate::modelling::clipping::object_in;
use crate::modelling::shapes::{hash, lift};
use crate::modelling::stock::Stock;
use crate::parts::Parts;
use fogline::Result;
use fogline::glam::{Vec2, Vec3};
use fogline::level::{Bounds, Object};

/// Metres from a point within which an object is looked for: first the one that was hit, then one that a
/// finger just missed.
const REACHES: [f32; 2] = [0.05, 1.0];

impl World {
    /// Builds on a spot, and says whether there was room: no shown unit is walled in.
    pub fn build(&mut self, model: Stock, spot: impl Into<Spot>) -> Result<bool> {
        let (spot, level) = (spot.into().rounded(), self.level());
        let at = spot.xz;
        let reach = model.model().bounds().extent().max_element() / 2.0 * self.stature();
        if self.game.shown_units(self.game.viewpoint()).any(|unit| unit.position.distance(at) < reach) {
            return Ok(false);
        }
        let mut names = (self.log.edits().len()..).map(|number| format!("{}_built_{number}", model.name()));
        let name = names.find(|name| level.objects_named(name).is_empty()).unwrap_or_default();
        let heading = (hash(at.x.to_bits(), at.y.to_bits()) * 180.0).round();
        let ground = (self.foot(spot).y * 100.0).round() / 100.0;
        self.ping = Ping::at(spot);
        self.edit_level(LevelEdit::Build { name, model, at: lift(at, ground), heading })
    }

    /// The object that the viewpoint knows at a point of its surface, or else beside it.
    pub fn object_at(&self, at: Vec3) -> Option<Object> {
        let level = self.known_level();
        let within = |reach: f32| object_in(&level, Bounds { min: at - reach, max: at + reach }).cloned();
        REACHES.into_iter().find_map(within)
    }

    /// The same, but none that is only beside it.
    pub(super) fn object_touching(&self, at: Vec3) -> Option<Object> {
        object_in(&self.known_level(), Bounds { min: at - REACHES[0], max: at + REACHES[0] }).cloned()
    }

    /// Whether a point of the level's surface is on an object that is not itself the ground.
    pub fn has_object_on_ground(&self, at: Vec3) -> bool {
        !Parts::of(self.level()).properties().has_free_walls && self.object_at(at).is_some()
    }

    /// Removes the objects of a name, with a mark where they were pointed at. Gives how many there were.
    pub fn fell(&mut self, name: &str, at: Vec3) -> Result<usize> {
        let count = self.level().objects_named(name).len();
        self.edit_level(LevelEdit::RemoveObject(name.into()))?;
        self.ping = Ping::at(self.spot_under(at));
        Ok(count)
    }

    /// Digs a crater, and says whether the level has terrain for that.
    pub fn dig(&mut self, at: Vec2) -> Result<bool> {
        if !Parts::of(self.level()).properties().has_hills {
            return Ok(false);
        }
        self.ping = Ping::at(at);
        self.edit_level(LevelEdit::Dig(rounded(at)))
    }
}
