//! The dimensions of a bake, worked out from the level and the options.

use crate::{BakeOptions, Error, Level, Result, limits, map::Manifest, math, settings::Sampler};
use glam::{Vec2, Vec3Swizzles};

/// Raise this when a sampler's output changes, so that cached bakes are made again.
const RECIPE: u32 = 1;
/// Cells on the longer side, unless told otherwise.
const DEFAULT_CELLS: f32 = 256.0;
/// The most steps that a byte can count, with one value left for "none".
const MOST_STEPS: f32 = 254.0;

pub(super) struct Plan {
    pub manifest: Manifest,
    pub directions: Vec<Vec2>,
    pub steps: usize,
    /// Metres in a step.
    pub step: f32,
    pub range: f32,
    pub eye_height: f32,
    pub target_height: f32,
}

impl Plan {
    pub fn new(level: &Level, level_bytes: &[u8], options: &BakeOptions) -> Result<Self> {
        let extent = level.bounds().extent();
        let cell_size = options.cell_size.unwrap_or_else(|| default_cell_size(level));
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
        // Terrain is smooth, so half a sample is fine enough; a wall's face needs all there is.
        let steps = match level.heightfield() {
            Some(field) if level.walls().is_none() && options.sampler == Sampler::Sweep => {
                (2.0 * options.range / field.spacing.min_element().min(cell_size))
                    .round()
                    .clamp(100.0, MOST_STEPS)
            }
            // A mesh's columns blur a boundary by a part of a cell, so finer steps would only cost time.
            None if level.mesh().is_some() && options.sampler == Sampler::Sweep => {
                (1.25 * options.range / cell_size).round().clamp(100.0, MOST_STEPS)
            }
            _ => MOST_STEPS,
        };
        let grid = (level.bounds().min.xz(), cell_size, cells.as_uvec2());
        let manifest = Manifest::new(grid, steps as u32, options.clone(), level_bytes, RECIPE);
        Ok(Self {
            directions: (0..options.directions)
                .map(|index| math::nth_direction(index, options.directions))
                .collect(),
            steps: steps as usize,
            step: manifest.step(),
            range: options.range,
            eye_height: options.eye_height,
            target_height: options.target_height,
            manifest,
        })
    }

    /// Metres to the target of step `step`.
    #[inline(always)]
    pub fn distance(&self, step: usize) -> f32 {
        (step as f32 + 0.5) * self.step
    }
}

fn default_cell_size(level: &Level) -> f32 {
    let size = (level.bounds().extent().max_element() / DEFAULT_CELLS).max(1e-3);
    match level.walls().filter(|_| level.heightfield().is_none()) {
        // A whole number of cells to a tile keeps their centres off the walls' faces.
        Some(walls) => walls.tile.min_element() / (walls.tile.min_element() / size).round().max(1.0),
        None => size,
    }
}
