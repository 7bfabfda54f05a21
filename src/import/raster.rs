//! A rectangle of samples, and turning it.

use super::options::{LevelOptions, Rotation};
use crate::{Error, Result, limits};

/// Row-major samples: column is +X, row is +Z.
pub(super) struct Raster {
    pub width: usize,
    pub depth: usize,
    pub values: Vec<f32>,
}

impl Raster {
    /// Takes a caller's array, which must hold `width` × `depth` values.
    pub fn new(width: u32, depth: u32, values: Vec<f32>) -> Result<Self> {
        if values.len() as u64 != u64::from(width) * u64::from(depth) {
            return Err(Error::invalid(format!("{} values do not fill {width} × {depth}", values.len())));
        }
        Ok(Self { width: width as usize, depth: depth as usize, values })
    }

    /// Flips, then rotates. The first sample stays the one nearest the origin.
    pub fn oriented(mut self, options: &LevelOptions) -> Self {
        let half = matches!(options.rotate, Rotation::Half | Rotation::ThreeQuarters);
        let (flip_x, flip_z) = (options.flip_x != half, options.flip_z != half);
        if flip_z {
            self.values.reverse();
        }
        if flip_x != flip_z {
            self.values.chunks_exact_mut(self.width).for_each(<[f32]>::reverse);
        }
        if !options.swaps_axes() {
            return self;
        }
        let Self { width, depth, values } = self;
        let mut turned = Vec::with_capacity(values.len());
        for column in 0..width {
            turned.extend((0..depth).rev().map(|row| values[row * width + column]));
        }
        Self { width: depth, depth: width, values: turned }
    }
}

impl LevelOptions {
    pub(super) fn swaps_axes(&self) -> bool {
        matches!(self.rotate, Rotation::Quarter | Rotation::ThreeQuarters)
    }
}

/// Refuses an image's dimensions, before its samples are allocated.
pub(super) fn check_image(width: u64, depth: u64) -> Result<()> {
    check_sides("image", "samples", width, depth, limits::IMAGE_SIDE)
}

/// Refuses a grid's dimensions, before its tiles are allocated.
pub(super) fn check_grid(width: u64, depth: u64) -> Result<()> {
    check_sides("grid", "tiles", width, depth, limits::GRID_SIDE)
}

fn check_sides(what: &str, unit: &str, width: u64, depth: u64, limit: u64) -> Result<()> {
    if width.max(depth) > limit {
        let message = format!("the {what} has {width} × {depth} {unit}, over the limit of {limit} a side");
        return Err(Error::TooLarge(message));
    }
    if width.min(depth) == 0 {
        return Err(Error::invalid(format!("the {what} is empty: {width} × {depth} {unit}")));
    }
    Ok(())
}
