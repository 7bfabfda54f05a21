//! The dimensions of a bake, worked out from the level and the options.

use crate::level::sweep::SweepPlan;
use crate::level::{Layer, Rect};
use crate::map::{CellLayout, FloorCells, Manifest};
use crate::{BakeOptions, Error, Level, Result, limits, math, settings::Sampler};
use glam::{Vec2, Vec3Swizzles};
use std::sync::Arc;

/// Raise this when a sampler's output changes, so that cached bakes are made again.
const SAMPLER_REVISION: u32 = 2;
/// Cells on the longer side, unless told otherwise. A large level has more, so that the range holds enough for
/// viewers who see a little less far too.
const DEFAULT_CELLS: f32 = 256.0;
const MOST_DEFAULT_CELLS: f32 = 512.0;
const CELLS_IN_RANGE: f32 = 1.5 * Manifest::FEWEST_IN_RANGE;
/// Steps in the range. The most is what a byte can count, with one value left for "none".
const FEWEST_STEPS: f32 = 32.0;
const MOST_STEPS: f32 = 254.0;
/// A map of this many cells takes little room anyway, and so has at least this many steps.
const SMALL_MAP_CELLS: f32 = 128.0 * 128.0;
const SMALL_MAP_STEPS: f32 = 100.0;

pub(super) fn manifest(whole: &Level, level_bytes: &[u8], options: &BakeOptions) -> Result<Manifest> {
    let level = &whole.as_mapped();
    let extent = level.bounds().extent();
    let cell_size = options.cell_size.unwrap_or_else(|| default_cell_size(level, options.range));
    // The slack keeps rounding from adding a row to a level that the cells fit exactly.
    let cells = (extent / cell_size - 1e-3).ceil().max(Vec2::ONE);
    if cells.element_product() > limits::CELLS as f32 {
        let reason = format!(
            "{} × {} cells is over the limit of {}: use larger cells",
            cells.x,
            cells.y,
            limits::CELLS
        );
        return Err(Error::option("cellSize", reason));
    }
    let needed =
        level.parts().iter().map(|part| part.steps_needed(options.range, cell_size)).fold(0.0, f32::max);
    let steps = if options.sampler == Sampler::Sweep {
        let is_small = cells.element_product() <= SMALL_MAP_CELLS;
        needed.round().clamp(if is_small { SMALL_MAP_STEPS } else { FEWEST_STEPS }, MOST_STEPS)
    } else {
        MOST_STEPS
    };
    let layout = CellLayout {
        origin: level.bounds().min.xz(),
        cell_size,
        cells: cells.as_uvec2(),
        floors: floors_of(whole, cell_size),
    };
    let manifest = Manifest::new(layout, steps as u32, options.clone(), level_bytes, SAMPLER_REVISION);
    if manifest.cell_count() > limits::CELLS {
        let reason = format!(
            "all floors have {} cells, over the limit of {}: use larger cells",
            manifest.cell_count(),
            limits::CELLS
        );
        return Err(Error::option("cellSize", reason));
    }
    Ok(manifest)
}

/// The manifest of a map that is laid out as `before`, for other geometry.
pub(super) fn manifest_like(before: &Manifest, level: &Level, level_bytes: &[u8]) -> Manifest {
    let layout = CellLayout {
        origin: before.origin,
        cell_size: before.cell_size,
        cells: before.cells.into(),
        floors: floors_of(level, before.cell_size),
    };
    Manifest::new(layout, before.steps, before.options.clone(), level_bytes, SAMPLER_REVISION)
}

fn floors_of(level: &Level, cell_size: f32) -> Vec<FloorCells> {
    let cells_of = |layer: &Arc<Layer>| {
        let Rect { min, max } = layer.area();
        FloorCells {
            origin: min,
            cells: ((max - min) / cell_size).ceil().as_uvec2().into(),
            checksum: layer.checksum,
        }
    };
    level.mapped_layers().iter().map(cells_of).collect()
}

pub(super) fn sweep_plan(manifest: &Manifest, simd: fearless_simd::Level) -> SweepPlan {
    let BakeOptions { directions, range, eye_height, target_height, .. } = manifest.options;
    SweepPlan {
        cell_size: manifest.cell_size,
        cells: manifest.cells.into(),
        directions: (0..directions).map(|index| math::nth_direction(index, directions)).collect(),
        steps: manifest.steps as usize,
        step: manifest.step(),
        range,
        eye_height,
        target_height,
        simd,
    }
}

fn default_cell_size(level: &Level, range: f32) -> f32 {
    let side = level.bounds().extent().max_element();
    let (usual, serving) = (side / DEFAULT_CELLS, range / CELLS_IN_RANGE);
    // Finer cells cost time and space, so they are taken only where they let the map serve its range.
    let size = if serving >= side / MOST_DEFAULT_CELLS { usual.min(serving) } else { usual }.max(1e-3);
    if !level.properties().has_only_faces() {
        return size;
    }
    // Faces run between columns, and a whole number of cells to a column keeps their centres off them.
    let column = level.raster().size.min_element();
    column / (column / size).round().max(1.0)
}
