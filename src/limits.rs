//! The largest input that is accepted. Anything beyond is refused before it is allocated for.

use crate::{Error, Result};

/// Bytes in one input file.
pub const FILE_BYTES: u64 = 1 << 30;
/// Bytes that one zip or compressed level may unpack to.
pub const UNPACKED_BYTES: u64 = 2 << 30;
/// Samples on one side of a heightmap or wall mask.
pub const IMAGE_SIDE: u64 = 16_385;
/// Squares on one side of a grid.
pub const GRID_SIDE: u64 = 8192;
/// Triangles in a mesh, after instancing.
pub const TRIANGLES: u64 = 10_000_000;
/// Objects in a level.
pub const OBJECTS: u64 = 1_000_000;
/// Points in all of a level's lines.
pub const LINE_POINTS: u64 = 1_000_000;
/// Bytes in a door's id.
pub const NAME_BYTES: u64 = 256;
/// Lights in a level or a game.
pub const LIGHTS: u64 = 4096;
/// Zones in a level or a game.
pub const ZONES: u64 = 4096;
/// Points around one zone.
pub const ZONE_POINTS: u64 = 1024;
/// Points around all zones.
pub const ALL_ZONE_POINTS: u64 = 65_536;
/// Cells in a map.
pub const CELLS: u64 = 4096 * 4096;
/// Directions stored for each cell.
pub const DIRECTIONS: u64 = 1440;
/// Units in a game.
pub const UNITS: u64 = 16_384;
/// Flares that burn at once.
pub const FLARES: u64 = 1024;
/// Viewers in one update: units and flares.
pub const VIEWERS: u64 = UNITS + FLARES;
/// Probes in one update: several for a large unit, and more for ghosts and changes to the level.
pub const PROBES: u64 = 16 * UNITS;
/// Movable blockers, and destroyed stretches of wall.
pub const BLOCKERS: u64 = 4096;
/// Teams, numbered from 0.
pub const TEAMS: u64 = 16;
/// Fog texels on the longer side.
pub const RESOLUTION: u64 = 4096;
/// Layers of floors that have fog, the ground included. A storey takes one or two.
pub const LAYERS: u64 = 64;
/// Metres from the origin to any point of a level.
pub const COORDINATE: f32 = 1.0e6;

/// Refuses `count` of `what` if that is over `limit`.
pub(crate) fn check(what: &str, count: u64, limit: u64) -> Result<()> {
    if count > limit {
        return Err(Error::TooLarge(format!("{count} {what} is over the limit of {limit}")));
    }
    Ok(())
}
