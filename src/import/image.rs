//! What the image decoders hand over, for terrain or for a wall mask.

use super::raster::Raster;
use crate::{Error, Result};
use glam::Vec2;

/// One channel of an image, with the values that the file holds.
pub(super) struct Image {
    pub raster: Raster,
    /// The largest value of an integer type; `None` for floats.
    pub maximum: Option<f32>,
    /// Metres between samples, where the file says.
    pub pixel: Option<Vec2>,
    /// The value that the file declares to mean no ground.
    pub no_data: Option<f32>,
    /// Metres in one step of the samples, for a file of elevations.
    pub unit: Option<f32>,
    /// The elevation of a sample of 0.
    pub datum: f32,
}

impl Image {
    pub fn new(raster: Raster, maximum: Option<f32>) -> Self {
        Self { raster, maximum, pixel: None, no_data: None, unit: None, datum: 0.0 }
    }
}

/// The index among `names` of the channel that `wanted` gives by name or by number from 1.
pub(super) fn find_channel(wanted: &str, names: &[impl AsRef<str>]) -> Result<usize> {
    let by_number = wanted.parse::<usize>().ok().filter(|n| (1..=names.len()).contains(n)).map(|n| n - 1);
    names.iter().position(|name| name.as_ref().eq_ignore_ascii_case(wanted)).or(by_number).ok_or_else(|| {
        let names: Vec<&str> = names.iter().take(16).map(AsRef::as_ref).collect();
        Error::option("channel", format!("the image has no channel {wanted:.40}, only {}", names.join(", ")))
    })
}
