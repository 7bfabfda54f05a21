//! The format that explored ground is saved in.
//!
//! Version 1, after the common header with the magic `FOGX`, and little-endian: the level's lowest
//! and highest x and z as four f32, u32 resolution, u32 width, u32 height, a u32 with a bit for
//! each team stored, and those teams' planes deflated as one stream.

use super::explored::{Explored, Memory, extent};
use crate::envelope::Envelope;
use crate::team_set::{bit, members};
use crate::{Error, Result, limits};
use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output};
use miniz_oxide::{DataFormat, inflate};

const SAVE: Envelope = Envelope { magic: *b"FOGX", version: 1, what: "saved explored state" };
/// The u32s before the planes.
const WORDS: usize = 8;
/// Deflate's effort, from 0 to 10.
const EFFORT: u8 = 4;

impl Explored {
    pub fn to_bytes(&self) -> Vec<u8> {
        let stored = |&team: &u8| self.of(team).is_some_and(|memory| !memory.chunks().is_empty());
        let teams = members(u16::MAX).filter(stored).fold(0, |teams, team| teams | bit(team));
        let [x0, z0, x1, z1] = extent(self.bounds).map(f32::to_bits);
        let header: [u32; WORDS] =
            [x0, z0, x1, z1, self.resolution, self.layout.width, self.layout.height, teams.into()];
        let mut payload = header.map(u32::to_le_bytes).as_flattened().to_vec();

        // One plane at a time: all of them together can be 256 MiB.
        let mut compressor = Box::<CompressorOxide>::default();
        compressor.set_format_and_level(DataFormat::Raw, EFFORT);
        let mut compress = |bytes: &[u8], flush| {
            compress_to_output(&mut compressor, bytes, flush, |packed| {
                payload.extend_from_slice(packed);
                true
            });
        };
        for memory in members(teams).filter_map(|team| self.of(team)) {
            compress(&memory.to_image(), TDEFLFlush::None);
        }
        compress(&[], TDEFLFlush::Finish);
        SAVE.seal(&payload)
    }

    /// Reads a save of the same level, at this one's resolution.
    pub(super) fn read(&self, bytes: &[u8]) -> Result<Self> {
        let damaged = || Error::invalid("the saved explored state is damaged");
        let (header, packed) = SAVE.open(bytes)?.split_at_checked(4 * WORDS).ok_or_else(damaged)?;
        let words = header.as_chunks().0;
        let [x0, z0, x1, z1, resolution, width, height, teams]: [u32; WORDS] =
            std::array::from_fn(|index| u32::from_le_bytes(words[index]));

        let (saved, here) = ([x0, z0, x1, z1].map(f32::from_bits), extent(self.bounds));
        if saved != here {
            let span = |[x0, z0, x1, z1]: [f32; 4]| format!("({x0}, {z0}) to ({x1}, {z1})");
            return Err(Error::invalid(format!(
                "this explored state was saved on another level: one from {}, not {}",
                span(saved),
                span(here)
            )));
        }
        limits::check("texels a side", resolution.into(), limits::RESOLUTION)?;
        let mut read = Self::new(self.bounds, resolution.max(1));
        let teams = u16::try_from(teams).map_err(|_| damaged())?;
        let size = read.texels() * teams.count_ones() as usize;
        let planes = inflate::decompress_to_vec_with_limit(packed, size).map_err(|_| damaged())?;
        if (width, height, planes.len()) != (read.layout.width, read.layout.height, size) {
            return Err(damaged());
        }
        for (team, plane) in members(teams).zip(planes.chunks(read.texels())) {
            read.teams[usize::from(team)] = Some(Memory::from_image(read.layout, plane));
        }
        read.fit(self.bounds, self.resolution);
        Ok(read)
    }
}
