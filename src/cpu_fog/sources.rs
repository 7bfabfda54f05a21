//! Joins several teams' layers into one channel.

use super::Canvas;
use super::blur::{Blurred, Content};
use super::chunks::{self, Area, Bytes, ChunkSet, SIDE};
use super::explored::Memory;
use crate::team_set::members;
use glam::UVec2;

/// What one channel is the union of, before blur.
pub(super) struct Sources<'a> {
    pub canvas: &'a Canvas,
    /// The teams whose sight is in it.
    pub seeing: u16,
    pub memories: Vec<&'a Memory>,
    pub everything: bool,
}

impl Sources<'_> {
    /// Sets `chunks` of `channel`.
    pub fn fill(&self, channel: &mut Blurred, chunks: &ChunkSet) {
        let mut bytes: Bytes = [[0; SIDE]; SIDE];
        chunks.iter().for_each(|chunk| channel.set(chunk, self.content(chunk, &mut bytes)));
    }

    /// All of it, as a byte a texel.
    pub fn plane(&self) -> Vec<u8> {
        let (layout, mut bytes) = (self.canvas.layout(), [[0; SIDE]; SIDE]);
        let mut plane = vec![0; Area::of(layout).end.element_product() as usize];
        for chunk in Area::of(layout).chunks().squares() {
            match self.content(chunk, &mut bytes) {
                Content::Even(0) => {}
                Content::Even(value) => chunks::copy_chunk(&[[value; SIDE]; SIDE], chunk, &mut plane, layout),
                Content::Mixed(bytes) => chunks::copy_chunk(bytes, chunk, &mut plane, layout),
            }
        }
        plane
    }

    #[inline(always)]
    fn content<'b>(&self, chunk: UVec2, bytes: &'b mut Bytes) -> Content<'b> {
        let mut bits = [if self.everything { u64::MAX } else { 0 }; SIDE];
        members(self.seeing)
            .filter_map(|team| self.canvas.seen(team))
            .for_each(|seen| seen.add_to(chunk, &mut bits));
        self.memories.iter().for_each(|memory| memory.whole.add_to(chunk, &mut bits));
        if bits == [u64::MAX; SIDE] {
            Content::Even(u8::MAX)
        } else if bits == [0; SIDE] && self.memories.iter().all(|memory| memory.faded[chunk].is_none()) {
            Content::Even(0)
        } else {
            bits.iter().zip(&mut *bytes).for_each(|(&word, row)| chunks::spread(word, row));
            self.memories.iter().for_each(|memory| memory.add_faded(chunk, bytes));
            Content::Mixed(bytes)
        }
    }
}
