//! Lays an LDtk level's wall layers on one grid, whatever their own grids and offsets.

use super::values::{Filling, Walled};
use crate::Result;
use crate::import::flat::zones::{Growth, Painted};
use crate::import::flat::{Flat, UNIT_RING, rectangle};
use crate::import::grid::Grid;
use crate::import::notes::Notes;
use crate::import::options::LevelOptions;
use crate::import::raster::{Raster, check_grid};
use crate::level::LineKind;
use glam::{UVec2, Vec2};

/// Cells on the longer side, up to which squares are split so that offsets are exact.
const MOST_SPLIT_CELLS: u32 = 2048;
/// Cells that a square's side is split into, at most, so that the level ends where it should.
const MOST_EDGE_SPLITS: u32 = 4;

/// `size` is the level's and `square` a square's, in pixels.
pub(super) fn lay_out(
    layers: &[Walled],
    size: [u32; 2],
    square: u32,
    options: &LevelOptions,
    notes: &mut Notes,
) -> Result<Flat> {
    let size = UVec2::from(size);
    let cell = cell_size(layers, size, square, notes);
    let cells = size.map(|side| side.div_ceil(cell));
    check_grid(cells.x.into(), cells.y.into())?;
    let (width, depth) = (cells.x as usize, cells.y as usize);
    let share = cell as f32 / square as f32;
    let mut flat = Flat::over(Vec2::ZERO, cells.as_vec2() * share, options);
    let mut values = vec![0.0_f32; width * depth];
    for Walled { layer, squares, fillings, .. } in layers {
        for &(value, at) in squares {
            let pixel = |corner: Vec2| (at.as_vec2() + corner) * layer.grid_size.f32() + layer.offset();
            match fillings.get(&value) {
                Some(&Filling::Wall(height)) => {
                    let [first, end] = [Vec2::ZERO, Vec2::ONE].map(|corner| {
                        (pixel(corner) / cell as f32).round().as_uvec2().min(cells).as_usizevec2()
                    });
                    for row in values.chunks_mut(width).take(end.y).skip(first.y) {
                        row.iter_mut().take(end.x).skip(first.x).for_each(|cell| *cell = cell.max(height));
                    }
                }
                Some(&Filling::Line(kind)) => {
                    let mut line =
                        flat.line(kind, UNIT_RING.map(|corner| pixel(corner) / square as f32).into());
                    line.id =
                        if kind == LineKind::Door { format!("{},{}", at.x, at.y) } else { String::new() };
                    flat.add(line)?;
                }
                None => {}
            }
        }
    }
    flat.tiles =
        Some(Grid { walls: Raster { width, depth, values }, corner: Vec2::ZERO, cell: Vec2::splat(share) });
    Ok(flat)
}

/// Adds the brush and forest of `layers`. `square` is a square's size in pixels.
pub(super) fn add_zones<'a>(layers: impl Iterator<Item = &'a Walled<'a>>, square: u32, flat: &mut Flat) {
    let mut painted = Painted::default();
    for walled in layers {
        let (Walled { layer, squares, .. }, kinds) = (walled, walled.zones());
        let place =
            rectangle(layer.offset() / square as f32, Vec2::splat(layer.grid_size.f32() / square as f32));
        for (kind, at) in squares.iter().filter_map(|(value, at)| Some((*kinds.get(value)?, at))) {
            painted.add(Growth::new(kind, &[]), &layer.name, place, at.as_ivec2());
        }
    }
    painted.finish(flat);
}

/// The largest cell, in pixels, whose edges every wall's lie on.
fn cell_size(layers: &[Walled], size: UVec2, square: u32, notes: &mut Notes) -> u32 {
    let grids = layers.iter().map(|it| it.layer.grid_size.u32()).fold(square, common_divisor);
    let offsets = layers.iter().flat_map(|it| it.layer.offset().abs().as_uvec2().to_array());
    let fits = |cell: u32| size.max_element() / cell <= MOST_SPLIT_CELLS;
    let mut cell = offsets.fold(grids, common_divisor);
    if cell < grids && !fits(cell) {
        notes.warn(None, format!("A layer's offset is rounded to the nearest {grids} pixels."));
        cell = grids;
    }
    let to_edges = size.to_array().into_iter().fold(cell, common_divisor);
    if fits(to_edges) && square / to_edges <= MOST_EDGE_SPLITS { to_edges } else { cell }
}

fn common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}
