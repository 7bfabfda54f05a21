//! Joins several teams' layers into one channel.

use super::Canvas;
use super::blur::{Blurred, Content};
use super::chunks::{self, Bytes, ChunkSet, SIDE};
use super::explored::Memory;
use crate::team_set::members;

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
        for chunk in chunks.iter() {
            let mut bits = [if self.everything { u64::MAX } else { 0 }; SIDE];
            members(self.seeing)
                .filter_map(|team| self.canvas.seen(team))
                .for_each(|seen| seen.add_to(chunk, &mut bits));
            self.memories.iter().for_each(|memory| memory.whole.add_to(chunk, &mut bits));
            let content = if bits == [u64::MAX; SIDE] {
                Content::Even(u8::MAX)
            } else if bits == [0; SIDE] && self.memories.iter().all(|memory| memory.faded[chunk].is_none()) {
                Content::Even(0)
            } else {
                bits.iter().zip(&mut bytes).for_each(|(&word, row)| chunks::spread(word, row));
                self.memories.iter().for_each(|memory| memory.add_faded(chunk, &mut bytes));
                Content::Mixed(&mut bytes)
            };
            channel.set(chunk, content);
        }
    }
}
