//! The format that explored ground is saved in.
//!
//! Version 1, after the common header with the magic `FOGX`, and little-endian: the level's lowest
//! and highest x and z as four f32, u32 resolution, u32 width, u32 height, a u32 with a bit for
//! each team stored, and those teams' planes deflated as one stream.
//!
//! Version 2 is for a level with storeys, whose planes are an atlas. One more u32 counts the texels of its floor
//! lookup, which come first in the stream as four f32 each. So a save says itself where each floor's texels are.

use super::explored::{Explored, Memory, extent};
use crate::atlas::{Atlas, FloorLookup, Sheet};
use crate::envelope::Envelope;
use crate::team_set::{bit, members};
use crate::{Error, Result, limits};
use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output};
use miniz_oxide::{DataFormat, inflate};

const VERSION_1: Envelope = Envelope { magic: *b"FOGX", version: 1, what: "saved explored state" };
const VERSION_2: Envelope = Envelope { version: 2, ..VERSION_1 };
/// Bytes in a texel of the floor lookup.
const LOOKUP_TEXEL: usize = size_of::<[f32; 4]>();
/// The u32s that both versions begin with.
const WORDS: usize = 8;
/// Deflate's effort, from 0 to 10.
const EFFORT: u8 = 4;

impl Explored {
    pub fn to_bytes(&self) -> Vec<u8> {
        let stored = |&team: &u8| self.of(team).is_some_and(|memory| !memory.chunks().is_empty());
        let teams = members(u16::MAX).filter(stored).fold(0, |teams, team| teams | bit(team));
        let [x0, z0, x1, z1] = extent(self.bounds).map(f32::to_bits);
        let Sheet { layout, resolution, lookup, .. } = &self.sheet;
        let header: [u32; WORDS] = [x0, z0, x1, z1, *resolution, layout.width, layout.height, teams.into()];
        let words = header.into_iter().chain(lookup.iter().map(|lookup| lookup.texels.len() as u32));
        let mut payload: Vec<u8> = words.flat_map(u32::to_le_bytes).collect();

        // One plane at a time: all of them together can be 256 MiB.
        let mut compressor = Box::<CompressorOxide>::default();
        compressor.set_format_and_level(DataFormat::Raw, EFFORT);
        let mut compress = |bytes: &[u8], flush| {
            compress_to_output(&mut compressor, bytes, flush, |packed| {
                payload.extend_from_slice(packed);
                true
            });
        };
        lookup.iter().for_each(|lookup| compress(bytemuck::cast_slice(&lookup.texels), TDEFLFlush::None));
        for memory in members(teams).filter_map(|team| self.of(team)) {
            compress(&memory.to_image(), TDEFLFlush::None);
        }
        compress(&[], TDEFLFlush::Finish);
        if lookup.is_some() { VERSION_2 } else { VERSION_1 }.seal(&payload)
    }

    /// Reads a save of the same level, onto this one's `atlas`.
    pub(super) fn read(&self, bytes: &[u8], atlas: &Atlas) -> Result<Self> {
        let damaged = || Error::invalid("the saved explored state is damaged");
        let (header, packed) = VERSION_2.open(bytes)?.split_at_checked(4 * WORDS).ok_or_else(damaged)?;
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
        let (mut sheet, mut packed, mut lookup_size) =
            (Sheet::plain(self.bounds, resolution.max(1)), packed, 0);
        if VERSION_2.is_version_of(bytes) {
            let (count, rest) = packed.split_first_chunk().ok_or_else(damaged)?;
            limits::check("texels a side", width.max(height).into(), limits::RESOLUTION)?;
            limits::check("texels of floors", u32::from_le_bytes(*count).into(), limits::CELLS)?;
            (packed, lookup_size) = (rest, u32::from_le_bytes(*count) as usize * LOOKUP_TEXEL);
            (sheet.layout.width, sheet.layout.height) =
                (width.max(sheet.ground.width), height.max(sheet.ground.height));
        }
        let mut read = Self::new(self.bounds, sheet);
        let (teams, layout) = (u16::try_from(teams).map_err(|_| damaged())?, read.sheet.layout);
        let size = lookup_size + read.texels() * teams.count_ones() as usize;
        let unpacked = inflate::decompress_to_vec_with_limit(packed, size).map_err(|_| damaged())?;
        if (width, height, unpacked.len()) != (layout.width, layout.height, size) {
            return Err(damaged());
        }
        let (lookup, planes) = unpacked.split_at(lookup_size);
        let texels = lookup.chunks(LOOKUP_TEXEL).map(bytemuck::pod_read_unaligned);
        read.sheet.lookup = (lookup_size > 0).then(|| FloorLookup::of_texels(texels.collect()).into());
        for (team, plane) in members(teams).zip(planes.chunks(read.texels())) {
            read.teams[usize::from(team)] = Some(Memory::from_image(layout, plane));
        }
        read.fit(self.bounds, atlas);
        Ok(read)
    }
}
