//! The bytes of an RG8 texture.

use super::blur::Blurred;
use super::chunks::Area;
use super::gain::Gain;
use glam::UVec2;
use std::ops::Range;

/// Bytes in a texel: sight, then explored ground.
pub(super) const CHANNELS: usize = 2;
pub(super) const SIGHT: usize = 0;
pub(super) const EXPLORED: usize = 1;

/// Two bytes a texel, row by row.
#[derive(Clone)]
pub(super) struct Image {
    pub texels: Area,
    pub bytes: Vec<u8>,
}

impl Image {
    pub fn new(texels: Area) -> Self {
        Self { texels, bytes: vec![0; texels.end.element_product() as usize * CHANNELS] }
    }

    /// Where each row of a chunk lies in `bytes`.
    pub fn rows_of(&self, chunk: UVec2) -> impl Iterator<Item = Range<usize>> + use<> {
        let rows = Area::of_chunk(chunk).within(self.texels).rows_in(self.texels.end.x);
        rows.map(|row| row.start * CHANNELS..row.end * CHANNELS)
    }

    /// Replaces one channel of a chunk.
    #[inline(always)]
    pub fn put<const CHANNEL: usize>(&mut self, chunk: UVec2, blurred: &Blurred, gain: Option<&Gain>) {
        let mut rows = self.rows_of(chunk);
        let take = |values: &[u8]| {
            let row = self.bytes[rows.next().unwrap_or_default()].as_chunks_mut::<CHANNELS>().0;
            // Whole texels are written, so that this is done for many at once.
            for (texel, &value) in row.iter_mut().zip(values) {
                let other = u16::from_le_bytes(*texel) & 0xff00 >> (8 * CHANNEL);
                *texel = (other | u16::from(value) << (8 * CHANNEL)).to_le_bytes();
            }
        };
        match gain {
            Some(gain) => gain.read(blurred, chunk, take),
            None => blurred.read(chunk, take),
        }
    }
}
