//! From wall heights by square to walls in the world.

use super::image::Image;
use super::notes::{Notes, listed, short};
use super::options::LevelOptions;
use super::raster::{Raster, check_grid};
use crate::level::Walls;
use crate::{Error, Result};
use glam::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};

/// Wall heights, and where they lie, in units of the `tile_size` option.
pub(super) struct Grid {
    pub walls: Raster,
    /// The corner of the first cell.
    pub corner: Vec2,
    /// The width and depth of a cell.
    pub cell: Vec2,
}

impl Grid {
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.walls.width as f32, self.walls.depth as f32) * self.cell
    }
}

impl From<Raster> for Grid {
    fn from(walls: Raster) -> Self {
        Self { walls, corner: Vec2::ZERO, cell: Vec2::ONE }
    }
}

pub(super) fn walls(
    Grid { walls, corner, cell }: Grid,
    options: &LevelOptions,
    notes: &mut Notes,
) -> Result<Walls> {
    let walls = walls.oriented(options);
    let tile = if options.swaps_axes() { cell.yx() } else { cell } * options.tile_size;
    let size = Vec2::new(walls.width as f32, walls.depth as f32) * tile;
    tell_defaults(size, walls.values.contains(&options.wall_height), options, notes);
    if walls.values.iter().all(|&height| height > 0.0) {
        return Err(Error::invalid(
            "every tile is a wall, so there is no ground: give floor tiles a height of 0 with --tile-heights, \
             or choose another --wall-layer",
        ));
    }
    let origin = options.origin.0 + Vec3::new(corner.x, 0.0, corner.y) * options.tile_size;
    Walls::new(walls.width as _, walls.depth as _, walls.values, origin, tile)
}

/// Says what was assumed of a map that is `size` metres. `has_full_walls` if any is as high as the options say.
pub(super) fn tell_defaults(size: Vec2, has_full_walls: bool, options: &LevelOptions, notes: &mut Notes) {
    let defaults = LevelOptions::default();
    if options.tile_size == defaults.tile_size {
        let [side, x, z] = [options.tile_size, size.x, size.y].map(short);
        notes.assume("tileSize", format!("tiles of {side} m, which make it {x} × {z} m"));
    }
    if options.wall_height == defaults.wall_height && has_full_walls {
        notes.assume("wallHeight", format!("walls {} m high", short(options.wall_height)));
    }
}

/// The named `grids` as one, on the smallest of their squares. Where walls overlap, the higher one stands.
pub(super) fn merged(mut grids: Vec<(&str, Walls)>, notes: &mut Notes) -> Result<Option<Walls>> {
    /// The share of a square by which two grids' lines may differ, against rounding.
    const SLACK: f32 = 0.01;
    if grids.len() < 2 {
        return Ok(grids.pop().map(|(_, walls)| walls));
    }
    let names = listed(&grids.iter().map(|grid| grid.0).collect::<Vec<_>>());
    let tile = grids.iter().map(|(_, walls)| walls.tile).fold(Vec2::MAX, Vec2::min);
    let origin = grids.iter().map(|(_, walls)| walls.origin).fold(Vec3::MAX, Vec3::min);
    // Each grid's first square, the squares that one of its own covers, and its end.
    let mut spans = Vec::new();
    for (name, walls) in &grids {
        let (first, each) = ((walls.origin - origin).xz() / tile, walls.tile / tile);
        let count = Vec2::new(walls.width as f32, walls.depth as f32);
        if !first.abs_diff_eq(first.round(), SLACK)
            || !(each * count).abs_diff_eq(each.round() * count, SLACK)
        {
            let [own, finest] = [walls.tile, tile].map(|it| format!("{} × {} m", short(it.x), short(it.y)));
            return Err(Error::invalid(format!(
                "the walls of {names} cannot be merged: the squares of {name}, {own}, do not line up with a \
                 common grid of {finest}. Check --tile-size, or give only one"
            )));
        }
        spans.push(
            [first.round(), each.round(), first.round() + each.round() * count].map(|it| it.as_usizevec2()),
        );
    }
    let size = spans.iter().fold(glam::USizeVec2::ONE, |size, [_, _, end]| size.max(*end));
    check_grid(size.x as u64, size.y as u64)?;
    let mut heights = vec![0.0_f32; size.element_product()];
    for ((_, walls), [first, each, end]) in grids.iter().zip(spans) {
        for z in first.y..end.y {
            let row = &walls.heights[(z - first.y) / each.y * walls.width as usize..];
            for (x, height) in heights[z * size.x..][first.x..end.x].iter_mut().enumerate() {
                *height = height.max(row[x / each.x]);
            }
        }
    }
    notes.tell(None, format!("The walls of {names} are laid over each other."));
    Walls::new(size.x as u32, size.y as u32, heights, origin, tile).map(Some)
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
