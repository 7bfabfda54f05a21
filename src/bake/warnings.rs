//! What a map's layout leaves to live sight, told to whoever bakes it.

use crate::map::Manifest;
use crate::{Level, limits, settings::Sampler};

/// Metres of sight that a map should serve, however long its own range.
const SHORT_SIGHT: f32 = 10.0;
/// Metres across a small room. Wider cells can all lie outside it.
const SMALL_ROOM: f32 = 2.0;

pub(super) fn of(level: &Level, manifest: &Manifest) -> Vec<String> {
    let (cell, step, range) = (manifest.cell_size, manifest.step(), manifest.options.range);
    let (shortest, mut warnings) = (manifest.shortest_range(), Vec::new());
    let is_swept = manifest.options.sampler == Sampler::Sweep;
    let outcome = if is_swept { "is found live, which is slower" } else { "is often wrong" };
    let widest = range / Manifest::FEWEST_IN_RANGE;
    if cell > widest {
        warnings.push(format!(
            "Cells of {cell:.2} m are too coarse for a range of {range} m, so all sight {outcome}: \
             set the cell size (--cell-size) to less than {widest:.2} m, or raise the range (--range)."
        ));
    } else if level.properties().is_stepped && cell > SMALL_ROOM {
        warnings.push(format!(
            "Cells of {cell:.2} m are wider than a small room, so sight among this mesh's walls {outcome}: \
             lower the cell size (--cell-size), or leave out ground that nobody walks on."
        ));
    }
    if step > cell / 2.0 && step * Manifest::FEWEST_IN_RANGE > SHORT_SIGHT {
        warnings.push(format!(
            "A range of {range} m has steps of {step:.2} m, so sight shorter than {shortest:.0} m {outcome}: \
             lower the range (--range) to the farthest that most units see."
        ));
    }
    if let Some(area) = level.storeys().map(|storeys| storeys.left_out).filter(|&area| area > 0.0) {
        warnings.push(format!(
            "The level's floors need more than {} layers, so {area:.0} m² of them take the fog of the floor beneath: \
             leave out the highest (--floor-below).",
            limits::LAYERS
        ));
    }
    warnings
}
