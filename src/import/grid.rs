//! From wall heights by square to a level.

use super::image::Image;
use super::notes::{Notes, short};
use super::options::LevelOptions;
use super::raster::{Raster, check_grid};
use crate::level::Walls;
use crate::{Error, Level, Result};
use glam::{Vec2, Vec2Swizzles, Vec3};

/// Wall heights, and where they lie, in units of the `tile_size` option.
pub(super) struct Grid {
    pub walls: Raster,
    /// The corner of the first cell.
    pub corner: Vec2,
    /// The width and depth of a cell.
    pub cell: Vec2,
}

impl From<Raster> for Grid {
    fn from(walls: Raster) -> Self {
        Self { walls, corner: Vec2::ZERO, cell: Vec2::ONE }
    }
}

pub(super) fn level(
    Grid { walls, corner, cell }: Grid,
    options: &LevelOptions,
    notes: &mut Notes,
) -> Result<Level> {
    let walls = walls.oriented(options);
    let tile = if options.swaps_axes() { cell.yx() } else { cell } * options.tile_size;
    let defaults = LevelOptions::default();
    if options.tile_size == defaults.tile_size {
        notes.assume(
            "tileSize",
            format!(
                "tiles of {} m, which make it {} × {} m",
                short(options.tile_size),
                short(walls.width as f32 * tile.x),
                short(walls.depth as f32 * tile.y)
            ),
        );
    }
    if options.wall_height == defaults.wall_height && walls.values.contains(&options.wall_height) {
        notes.assume("wallHeight", format!("walls {} m high", short(options.wall_height)));
    }
    if walls.values.iter().all(|&height| height > 0.0) {
        return Err(Error::invalid(
            "every tile is a wall, so there is no ground: give floor tiles a height of 0 with --tile-heights, \
             or choose another --wall-layer",
        ));
    }
    let origin = options.origin.0 + Vec3::new(corner.x, 0.0, corner.y) * options.tile_size;
    Level::from_walls(Walls::new(walls.width as _, walls.depth as _, walls.values, origin, tile)?)
}

/// Greys this dark are an editor's noise on black, not walls a few centimetres high.
const OPEN_BELOW: usize = 4;

/// The wall height for each pixel of a mask: in proportion to its grey, unless that has a height of its own.
pub(super) fn mask_walls(mask: Image, options: &LevelOptions, notes: &mut Notes) -> Result<Raster> {
    let mut raster = mask.raster;
    check_grid(raster.width as u64, raster.depth as u64)?;
    // A mask of 0 and 1 has no greys to speak of.
    let white =
        if raster.values.iter().all(|&value| value <= 1.0) { 1.0 } else { mask.maximum.unwrap_or(1.0) };
    let mut by_grey: [f32; 256] = std::array::from_fn(|grey| {
        let grey = if options.invert_mask { 255 - grey } else { grey };
        if grey < OPEN_BELOW { 0.0 } else { grey as f32 / 255.0 * options.wall_height }
    });
    for (kind, height) in options.heights_by_type()? {
        let grey = kind.parse::<u8>().map_err(|_| {
            Error::option("tileHeights", format!("a mask's types are greys from 0 to 255, not {kind:.40}"))
        })?;
        by_grey[usize::from(grey)] = height;
    }
    let to_grey = 255.0 / white;
    for value in &mut raster.values {
        *value = by_grey[usize::from((*value * to_grey + 0.5) as u8)];
    }
    let walls = raster.values.iter().filter(|&&height| height > 0.0).count();
    let share = short(100.0 * walls as f32 / raster.values.len() as f32);
    if walls == 0 || walls == raster.values.len() {
        notes
            .warn(
                Some("invertMask"),
                format!("{share}% of the mask is wall. Light pixels are walls, unless --invert-mask is set."),
            )
            .cured_by(!options.invert_mask);
    } else if !options.invert_mask {
        notes.assume("invertMask", format!("that the mask's light pixels, {share}% of it, are walls"));
    }
    Ok(raster)
}
