//! How a level file packs numbers: a few words as they are, then tables as one deflate stream.

use crate::{Error, Result, limits};

/// Deflate never packs tighter than this.
const BEST_RATIO: u64 = 1040;

pub(super) fn damaged() -> Error {
    Error::invalid("the level file is damaged: bake the map again")
}

/// The unread part of a level file.
pub(super) struct Head<'a>(pub &'a [u8]);

impl Head<'_> {
    pub fn word(&mut self) -> Result<u32> {
        let (word, rest) = self.0.split_first_chunk().ok_or_else(damaged)?;
        self.0 = rest;
        Ok(u32::from_le_bytes(*word))
    }

    pub fn words<const N: usize>(&mut self) -> Result<[u32; N]> {
        let mut words = [0; N];
        for word in &mut words {
            *word = self.word()?;
        }
        Ok(words)
    }

    pub fn floats<const N: usize>(&mut self) -> Result<[f32; N]> {
        Ok(self.words()?.map(f32::from_bits))
    }

    /// Takes the next `length` bytes.
    pub fn split(&mut self, length: u32) -> Result<Self> {
        let (first, rest) = self.0.split_at_checked(length as usize).ok_or_else(damaged)?;
        self.0 = rest;
        Ok(Self(first))
    }

    /// Inflates the rest into tables, each of the given width and number of rows.
    pub fn unpack<const N: usize>(self, tables: [[u32; 2]; N]) -> Result<[Vec<u32>; N]> {
        let sizes = tables.map(|[width, rows]| (u64::from(width) * u64::from(rows)).saturating_mul(4));
        let total = sizes.into_iter().fold(0, u64::saturating_add);
        limits::check("unpacked bytes of geometry", total, limits::UNPACKED_BYTES - 1)?;
        if total > self.0.len() as u64 * BEST_RATIO {
            return Err(damaged());
        }
        let body = miniz_oxide::inflate::decompress_to_vec_with_limit(self.0, total as usize);
        let body = body.ok().filter(|body| body.len() as u64 == total).ok_or_else(damaged)?;
        let mut rest = &body[..];
        Ok(std::array::from_fn(|table| {
            let planes;
            (planes, rest) = rest.split_at(sizes[table] as usize);
            unpack(planes, tables[table][0] as usize)
        }))
    }
}

/// What a [`Head`] reads: words, and then tables.
#[derive(Default)]
pub(super) struct Writer {
    head: Vec<u32>,
    body: Vec<u8>,
}

impl Writer {
    pub fn words(&mut self, words: impl IntoIterator<Item = u32>) {
        self.head.extend(words);
    }

    pub fn floats(&mut self, floats: impl IntoIterator<Item = f32>) {
        self.words(floats.into_iter().map(f32::to_bits));
    }

    pub fn table(&mut self, words: &[u32], width: u32) {
        pack(&mut self.body, words, width as usize);
    }

    pub fn finish(self) -> Vec<u8> {
        let mut bytes: Vec<u8> = self.head.iter().flat_map(|word| word.to_le_bytes()).collect();
        let effort = if self.body.len() > 1 << 24 { 1 } else { 6 };
        bytes.extend(miniz_oxide::deflate::compress_to_vec(&self.body, effort));
        bytes
    }
}

/// A word's expected value, from its neighbours in a table `width` wide. Rows of three are
/// vectors, whose columns are unrelated.
fn predict(words: &[u32], index: usize, width: usize) -> u32 {
    let back = |distance: usize| index.checked_sub(distance).map_or(0, |index| words[index]);
    if width == 3 { back(3) } else { back(1).wrapping_add(back(width)).wrapping_sub(back(width + 1)) }
}

/// Appends the words' differences from their predictions, as four planes of bytes.
fn pack(body: &mut Vec<u8>, words: &[u32], width: usize) {
    let start = body.len();
    body.resize(start + words.len() * 4, 0);
    for (index, word) in words.iter().enumerate() {
        let difference = word.wrapping_sub(predict(words, index, width)) as i32;
        for (plane, byte) in ((difference << 1) ^ (difference >> 31)).to_le_bytes().into_iter().enumerate() {
            body[start + plane * words.len() + index] = byte;
        }
    }
}

fn unpack(planes: &[u8], width: usize) -> Vec<u32> {
    let count = planes.len() / 4;
    let mut words = Vec::with_capacity(count);
    for index in 0..count {
        let folded = u32::from_le_bytes(std::array::from_fn(|plane| planes[plane * count + index]));
        let difference = (folded >> 1) ^ (folded & 1).wrapping_neg();
        words.push(difference.wrapping_add(predict(&words, index, width)));
    }
    words
}
