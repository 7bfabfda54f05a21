//! How far blending a map can move a boundary.

use crate::map::Manifest;

/// A viewer is up to √2 cells from each that it blends.
const FARTHEST_CELL: f32 = 1.5;

/// The distances that shape how a map is read. The GPU is given the same ones.
#[doc(hidden)]
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Tolerance {
    /// Metres to which signed distances are limited, between cells and between directions.
    pub reach: f32,
    /// Spans can reach `leak + leak_per_metre * distance` metres through a wall, at most.
    pub leak: f32,
    pub leak_per_metre: f32,
}

impl Tolerance {
    pub(super) fn of(manifest: &Manifest) -> Self {
        Self {
            reach: manifest.cell_size.max(manifest.step()),
            leak: manifest.cell_size * FARTHEST_CELL + manifest.step(),
            leak_per_metre: std::f32::consts::TAU / manifest.options.directions as f32,
        }
    }
}
