//! Questions that tactics games ask: the squares that a unit sees, its outline, and cover.

use super::Game;
use crate::level::{Position, Rect};
use crate::rules::checks::{FARTHEST, check_range};
use crate::rules::outline;
use crate::sight::Target;
use crate::{Level, Result, Viewer, limits};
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
        let is_seen =
            |center| on_floor_of(&viewer, level, center).is_some_and(|it| observer.sees_with(it, true));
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

    /// What the unit `id` sees from where it is now, as rings of (x, z), to draw its cone. Outer rings turn from +X
    /// towards +Z and holes the other way, so either fill rule serves. `target_height` is that of the targets that
    /// count, if not the bake's. Every rule holds, and the floor is that of [`visible_tiles`](Self::visible_tiles).
    ///
    /// Its points lie on the true edge. What is narrower than 1.5° or a 56th of the range can be missed.
    pub fn outline(&self, id: u64, target_height: Option<f32>) -> Result<Vec<Vec<Vec2>>> {
        check_range("targetHeight", target_height.unwrap_or_default(), 0.0, FARTHEST)?;
        let (mut viewer, level) = (self.units.viewer(id, &self.settings)?, self.sight().level());
        let observer = self.sight().observer_of_targets(&viewer);
        let Rect { min, max } = level.bounds().rect();
        viewer.range = viewer.range.min((viewer.position - min).max(max - viewer.position).length());
        Ok(outline::trace(&viewer, |point| {
            let is_seen = |place| observer.sees_target(Target { place, height: target_height });
            observer.covers(point) && on_floor_of(&viewer, level, point).is_some_and(is_seen)
        }))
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
        let sight = self.sight().own_to(&self.units.viewer(viewer, &self.settings)?);
        let (viewer, target, level) =
            (self.units.require(viewer)?, self.units.require(target)?, sight.level());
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
            !sight.clear(eye, Vec3::new(at.x, feet.y + up, at.y))
        });
        Ok(blocked.count() as f32 / (columns * rows) as f32)
    }
}

/// The place at `point` on the floor that `viewer` is on, or on the highest one beneath that.
fn on_floor_of(viewer: &Viewer, level: &Level, point: Vec2) -> Option<Position> {
    let Some(feet) = viewer.elevation.filter(|_| level.floor().all) else { return Some(point.into()) };
    let floor = level.floors(point).into_iter().rfind(|&y| y <= feet + SAME_STOREY)?;
    Some(Position { xz: point, elevation: Some(floor) })
}
