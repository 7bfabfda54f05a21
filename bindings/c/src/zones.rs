//! A game's brush, forest and lights.

use crate::axes::{Axes, FoglineVec3};
use crate::boundary::{keep, slice};
use crate::game::{FoglineGame, with};
use crate::lines::{FOGLINE_LIGHT_ELEVATED, FoglineLight};
use crate::records::FoglineZone;
use fogline::import::in_file;
use fogline::level::{Light, Zone, ZoneKind};
use fogline::{Error, Result};

/// A unit in it is hidden from viewers outside, and sees out as usual. Brush zones that touch are one.
pub const FOGLINE_ZONE_BRUSH: u32 = 0;
/// Sight can cross it for its depth in all, up to its height.
pub const FOGLINE_ZONE_FOREST: u32 = 1;
/// A zone's flag: it stands at the height of its first point, and does not follow the ground.
pub const FOGLINE_ZONE_IS_ELEVATED: u32 = 1;

impl Axes {
    unsafe fn zone(self, record: &FoglineZone) -> Result<Zone> {
        let unknown = || Error::Invalid(format!("expected a FOGLINE_ZONE kind, got {}", record.kind));
        let kind = ZoneKind::of_number(record.kind).ok_or_else(unknown)?;
        let points = unsafe { slice("points", record.points, record.point_count) }?;
        let mut zone = Zone::new(record.id, kind, points.iter().map(|&at| self.flat(at)));
        zone.height = self.own_length(record.height).unwrap_or(zone.height);
        zone.depth = self.own_length(record.depth).unwrap_or(zone.depth);
        let foot = points.first().filter(|_| record.flags & FOGLINE_ZONE_IS_ELEVATED != 0);
        zone.elevation = foot.map(|&at| self.to_map(at).y);
        Ok(zone)
    }

    fn light(self, &FoglineLight { id, flags, position, range }: &FoglineLight) -> Light {
        let mut light = Light::new(id, self.flat(position), range / self.units_per_metre);
        light.elevation = (flags & FOGLINE_LIGHT_ELEVATED != 0).then(|| self.to_map(position).y);
        light
    }
}

/// A zone on the ground, with the default height and depth. It keeps the pointer.
#[unsafe(no_mangle)]
pub extern "C" fn fogline_zone(
    id: u64,
    kind: u32,
    points: *const FoglineVec3,
    point_count: usize,
) -> FoglineZone {
    FoglineZone { id, kind, flags: 0, points, point_count, height: -1.0, depth: -1.0 }
}

/// Replaces all brush and forest, the level's own too. Call it on any frame: a zone that keeps its place in the
/// list and does not change costs little.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_set_zones(
    game: *mut FoglineGame,
    zones: *const FoglineZone,
    count: usize,
) -> bool {
    unsafe {
        with(game, |game, axes, _| {
            let zone =
                |it: &FoglineZone| axes.zone(it).map_err(|error| in_file(&format!("zone {}", it.id), error));
            game.set_zones(&slice("zones", zones, count)?.iter().map(zone).collect::<Result<Vec<_>>>()?)
        })
    }
}

/// The brush and forest. At first they are those of the level's file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_zones(
    game: *mut FoglineGame,
    zones: *mut *const FoglineZone,
    count: *mut usize,
) -> bool {
    unsafe {
        with(game, |game, axes, lent| {
            let level = game.sight().level();
            let points =
                |zone: &Zone| zone.points.iter().map(|&at| axes.feet(level, at, zone.elevation)).collect();
            lent.outlines = game.zones().map(points).collect();
            let records = game.zones().zip(&lent.outlines).map(|(zone, points)| FoglineZone {
                id: zone.id,
                kind: if zone.kind == ZoneKind::Brush { FOGLINE_ZONE_BRUSH } else { FOGLINE_ZONE_FOREST },
                flags: zone.elevation.map_or(0, |_| FOGLINE_ZONE_IS_ELEVATED),
                points: points.as_ptr(),
                point_count: points.len(),
                height: zone.height * axes.units_per_metre,
                depth: zone.depth * axes.units_per_metre,
            });
            keep(&mut lent.zones, records.collect(), zones, count)
        })
    }
}

/// Replaces all lights, the level's own too. They matter under the setting `darkness`, and serve every team.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_set_lights(
    game: *mut FoglineGame,
    lights: *const FoglineLight,
    count: usize,
) -> bool {
    unsafe {
        with(game, |game, axes, _| {
            game.set_lights(&Vec::from_iter(slice("lights", lights, count)?.iter().map(|it| axes.light(it))))
        })
    }
}

/// The lights. At first they are those of the level's file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fogline_game_lights(
    game: *mut FoglineGame,
    lights: *mut *const FoglineLight,
    count: *mut usize,
) -> bool {
    unsafe {
        with(game, |game, axes, lent| {
            lent.lines.lend_lights((game.sight().level(), game.lights()), axes, lights, count)
        })
    }
}
