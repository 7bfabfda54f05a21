//! Where the unit with the camera stands, walks and looks.

use crate::world::{Target, World};
use fogline::glam::{Vec2, Vec3};
use fogline::{Error, Level, Result};

/// Where a unit's eye is.
pub fn eye(world: &World, id: u64) -> Result<Vec3> {
    let unit = world.game.unit(id).ok_or_else(|| Error::Invalid("its unit is gone".into()))?;
    Ok(world.foot(unit) + Vec3::Y * unit.eye_height.unwrap_or(world.game.sight().eye_height()))
}

/// Moves a unit, if there is ground and the way is clear. Says whether it moved.
pub fn walk(world: &mut World, id: u64, to: Vec2) -> Result<bool> {
    let from = eye(world, id)?;
    let floor = world.unit(id).map_or(from.y, |unit| world.foot(unit.spot()).y);
    let spot = world.spot_under(Vec3::new(to.x, floor, to.y));
    Ok(world.game.sight().clear(from, Vec3::new(to.x, from.y, to.y)) && world.drag(Target::Unit(id), spot))
}

/// The share of a segment that lies before the level.
pub fn clear_share(level: &Level, from: Vec3, to: Vec3) -> f32 {
    let (direction, length) = (to - from).normalize_and_length();
    level.raycast(from, direction, length).map_or(1.0, |distance| distance / length)
}
