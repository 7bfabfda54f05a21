//! Lays a Tiled map's wall layers on one grid, each where its offset puts it.

use super::document::{Document, Layer, damaged};
use crate::import::grid::Grid;
use crate::import::notes::{Notes, short};
use crate::import::raster::{Raster, check_grid};
use crate::{Result, limits};
use glam::{I64Vec2, Vec2};
use std::collections::BTreeMap;

/// Cells that a tile's side may be split into, for layers that are moved by part of a tile.
const SPLITS: [i64; 3] = [1, 2, 4];
/// An offset that misses the grid by less than this share of a cell is on it.
const SLACK: f32 = 0.01;

/// A layer, and the wall height for the numbers of its tiles that fill their squares, flips included.
pub(super) type Walled<'a> = (&'a Layer, BTreeMap<u32, f32>);

/// Refuses a map or a layer that is too large, before any is unpacked.
pub(super) fn check(document: &Document) -> Result<()> {
    let (min, max) = bounds(document);
    check_grid((max - min).x as u64, (max - min).y as u64)?;
    let mut sizes = document.layers.iter().flat_map(|layer| &layer.chunks).map(|chunk| chunk.size);
    sizes.try_for_each(|[width, depth]| check_grid(width.max(1).into(), depth.max(1).into()))
}

pub(super) fn lay_out(document: &Document, layers: &[Walled], notes: &mut Notes) -> Result<Grid> {
    let (min, max) = bounds(document);
    let offsets: Vec<Vec2> =
        layers.iter().map(|(layer, _)| offset_in_tiles(document, layer, notes)).collect();
    let split = split_for(&offsets, (max - min).max_element(), notes);
    let size = (max - min) * split;

    let (mut values, mut outside) = (vec![0.0_f32; size.element_product() as usize], 0);
    for ((layer, heights), offset) in layers.iter().zip(offsets) {
        if layer.chunks.iter().any(|chunk| chunk.min().cmplt(min).any() || chunk.max().cmpgt(max).any()) {
            return Err(damaged(format!("layer {:?} is larger than the map", layer.name)));
        }
        let shift = (offset * split as f32).round().as_ivec2().as_i64vec2();
        layer.each_tile(|square, number| {
            let Some(&height) = heights.get(&number) else { return Ok(()) };
            let corner = (square - min) * split + shift;
            let [first, end] = [corner, corner + split].map(|cell| cell.clamp(I64Vec2::ZERO, size));
            outside += usize::from(first.cmpeq(end).any());
            for row in first.y..end.y {
                let cells = &mut values[(row * size.x + first.x) as usize..(row * size.x + end.x) as usize];
                cells.iter_mut().for_each(|cell| *cell = cell.max(height));
            }
            Ok(())
        })?;
    }
    if outside > 0 {
        notes.warn(
            None,
            format!("A layer's offset moves {outside} tiles off the map, and they are left out."),
        );
    }
    let tile = tile_shape(document, notes);
    let walls = Raster { width: size.x as usize, depth: size.y as usize, values };
    Ok(Grid { walls, corner: min.as_vec2() * tile, cell: tile / split as f32 })
}

/// The first column and row, and those after the last.
pub(super) fn bounds(document: &Document) -> (I64Vec2, I64Vec2) {
    let chunks = document.layers.iter().flat_map(|layer| &layer.chunks).filter(|_| document.infinite);
    let corners = chunks.map(|chunk| (chunk.min(), chunk.max()));
    let stated = (I64Vec2::ZERO, document.size.map(i64::from).into());
    corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or(stated)
}

/// Whether pixels are lengths on the ground. An isometric map's are those of a slanted picture of it.
fn is_to_scale(document: &Document) -> bool {
    !document.is_isometric() && document.tile.min_element() > 0.0
}

fn offset_in_tiles(document: &Document, layer: &Layer, notes: &mut Notes) -> Vec2 {
    if is_to_scale(document) {
        return layer.offset / document.tile;
    } else if layer.offset != Vec2::ZERO {
        let text = format!(
            "The offset of layer {:?} is taken as a way to draw it higher, so its walls stay on their tiles.",
            layer.name
        );
        notes.warn(None, text);
    }
    Vec2::ZERO
}

/// The fewest cells to a tile's side that put every offset on the grid, or else the most that fit.
fn split_for(offsets: &[Vec2], longer_side: i64, notes: &mut Notes) -> i64 {
    let possible = SPLITS.into_iter().filter(|split| (split * longer_side) as u64 <= limits::GRID_SIDE);
    let is_exact = |&split: &i64| {
        offsets
            .iter()
            .map(|offset| offset * split as f32)
            .all(|cells| cells.abs_diff_eq(cells.round(), SLACK))
    };
    possible.clone().find(is_exact).unwrap_or_else(|| {
        let split = possible.max().unwrap_or(1);
        notes.warn(
            None,
            format!("A layer's offset is rounded to the nearest {} of a tile.", 1.0 / split as f32),
        );
        split
    })
}

/// A tile's width and depth, as shares of its width.
fn tile_shape(document: &Document, notes: &mut Notes) -> Vec2 {
    let Vec2 { x, y } = document.tile;
    if !is_to_scale(document) || x == y {
        return Vec2::ONE;
    }
    let text = format!(
        "The tiles are not square but {x} × {y} pixels: --tile-size is their width, and they are {} times as deep.",
        short(y / x)
    );
    notes.tell(Some("tileSize"), text);
    Vec2::new(1.0, y / x)
}
