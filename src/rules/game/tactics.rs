//! Questions that tactics games ask: the squares that a unit sees, and cover.

use super::Game;
use crate::rules::checks::check_range;
use crate::{Result, Viewer, limits};
use glam::{IVec2, Vec2, Vec3};

/// Rays across and up a target's outline.
const COVER_COLUMNS: u32 = 8;
const COVER_ROWS: u32 = 16;
/// The half-width of a target that has no radius of its own, in metres.
const BODY_RADIUS: f32 = 0.3;
/// Metres by which a floor may be above a unit's feet, and still be its own.
const SAME_STOREY: f32 = 1.5;

impl Game {
    /// The squares whose centres the unit `id` sees, as (column, row), row by row. They are
    /// `tile_size` metres wide, counted from the level's lowest x and z. On a level with storeys, a unit with an
    /// elevation is answered for the floor that it is on, or for the highest one beneath that.
    pub fn visible_tiles(&self, id: u64, tile_size: f32) -> Result<Vec<IVec2>> {
        let (viewer, level) = (self.units.viewer(id, &self.settings)?, self.sight().level());
        let (observer, tiles) = (self.sight().observer(&viewer), self.tiles_around(&viewer, tile_size)?);
        let is_seen = |center: Vec2| match viewer.elevation.filter(|_| level.floor().all) {
            Some(feet) => {
                let floor = level.floors(center).into_iter().rfind(|&y| y <= feet + SAME_STOREY);
                floor.is_some_and(|y| observer.sees_at(Vec3::new(center.x, y, center.y)))
            }
            None => observer.sees(center),
        };
        Ok(tiles.filter(|&(_, center)| is_seen(center)).map(|(tile, _)| tile).collect())
    }

    /// As [`visible_tiles`](Self::visible_tiles), on every [floor](crate::Level::floors): each square with the
    /// elevation at which it is seen, from the lowest.
    pub fn visible_floor_tiles(&self, id: u64, tile_size: f32) -> Result<Vec<(IVec2, f32)>> {
        let viewer = self.units.viewer(id, &self.settings)?;
        let (observer, mut seen) = (self.sight().observer(&viewer), Vec::new());
        for (tile, center) in
            self.tiles_around(&viewer, tile_size)?.filter(|&(_, center)| observer.covers(center))
        {
            let floors = self.sight().level().floors(center).into_iter();
            seen.extend(
                floors.filter(|&y| observer.sees_at(Vec3::new(center.x, y, center.y))).map(|y| (tile, y)),
            );
        }
        Ok(seen)
    }

    /// The squares that `viewer` may have in range, with their centres.
    fn tiles_around(
        &self,
        viewer: &Viewer,
        tile_size: f32,
    ) -> Result<impl Iterator<Item = (IVec2, Vec2)> + use<>> {
        check_range("tileSize", tile_size, 0.001, limits::COORDINATE)?;
        let bounds = self.sight().level().bounds();
        let (min, max) = (Vec2::new(bounds.min.x, bounds.min.z), Vec2::new(bounds.max.x, bounds.max.z));
        let tile_at = |at: Vec2| ((at.clamp(min, max) - min) / tile_size).as_ivec2();
        let reach = viewer.range;
        let (low, high) = (tile_at(viewer.position - reach), tile_at(viewer.position + reach));
        limits::check("tiles in range", ((high - low).as_u64vec2() + 1).element_product(), limits::CELLS)?;
        let tiles = (low.y..=high.y).flat_map(move |row| (low.x..=high.x).map(move |x| IVec2::new(x, row)));
        Ok(tiles.map(move |tile| (tile, min + (tile.as_vec2() + 0.5) * tile_size)))
    }

    /// The share of the unit `target` that is in cover from the unit `viewer`, from 0 to 1.
    ///
    /// The target is an upright panel that faces the viewer, as tall as its eye and twice its radius
    /// wide, or 0.6 m without one. Exact rays decide; range and cone play no part. Where either
    /// has no ground, the cover is whole.
    pub fn cover(&self, viewer: u64, target: u64) -> Result<f32> {
        let (viewer, target) = (self.units.require(viewer)?, self.units.require(target)?);
        let level = self.sight().level();
        let (Some(foot), Some(feet)) = (level.feet(viewer.place()), level.feet(target.place())) else {
            return Ok(1.0);
        };
        let usual = self.sight().eye_height();
        let eye = foot.with_y(foot.y + viewer.eye_height.unwrap_or(usual));
        let radius = if target.radius > 0.0 { target.radius } else { BODY_RADIUS };
        let across = (target.position - viewer.position).normalize_or_zero().perp() * 2.0 * radius;
        let (columns, rows) = (COVER_COLUMNS, COVER_ROWS);
        let blocked = (0..columns * rows).filter(|ray| {
            let at = target.position + across * (((ray % columns) as f32 + 0.5) / columns as f32 - 0.5);
            let up = target.eye_height.unwrap_or(usual) * ((ray / columns) as f32 + 0.5) / rows as f32;
            !self.sight().clear(eye, Vec3::new(at.x, feet.y + up, at.y))
        });
        Ok(blocked.count() as f32 / (columns * rows) as f32)
    }
}
