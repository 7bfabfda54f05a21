//! Hands out the rows of a table on the GPU, so that one thing in it can come or go without the rest being sent again.

use super::Texture;
use crate::bvh::Row;
use std::collections::BTreeSet;

/// Rows that are left for edits: this many, and one for every so many that are in use at first.
const SPARE_ROWS: usize = 2048;
const ROWS_TO_A_SPARE: usize = 8;

/// Rows that one thing has, some of which it may not use. They sort by length.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::level) struct Block {
    length: usize,
    pub first: u32,
}

#[derive(Default)]
pub(in crate::level) struct Arena {
    /// The rows up to here are in a block.
    end: usize,
    /// Set when it is first sent.
    capacity: Option<usize>,
    free: BTreeSet<Block>,
    unsent: Vec<(usize, Vec<Row>)>,
}

impl Arena {
    /// A block of at least `length` rows.
    pub fn reserve(&mut self, length: usize) -> Block {
        let fitting = self.free.range(Block { length, first: 0 }..).next().copied();
        if let Some(block) = fitting.filter(|block| block.length <= 2 * length) {
            self.free.remove(&block);
            return block;
        }
        // What an edit has changed is likely to change again, and then fits a block that it has left.
        let length = if self.capacity.is_some() { length.next_power_of_two() } else { length };
        self.end += length;
        Block { length, first: (self.end - length) as u32 }
    }

    pub fn write(&mut self, first: u32, rows: Vec<Row>) {
        match self.unsent.last_mut() {
            Some((start, run)) if *start + run.len() == first as usize => run.extend(rows),
            _ => self.unsent.push((first as usize, rows)),
        }
    }

    pub fn put(&mut self, rows: Vec<Row>) -> Block {
        let block = self.reserve(rows.len());
        self.write(block.first, rows);
        block
    }

    pub fn free(&mut self, block: Block) {
        self.free.extend((block.length > 0).then_some(block));
    }

    /// Whether it has outgrown the table, so that all must be laid out again in a new one.
    pub fn overflows(&self) -> bool {
        self.capacity.is_some_and(|capacity| self.end > capacity)
    }

    /// What was written since it was last sent.
    pub fn send(&mut self) -> Texture {
        let capacity = *self.capacity.get_or_insert(self.end + self.end / ROWS_TO_A_SPARE + SPARE_ROWS);
        Texture::Rows { capacity, runs: std::mem::take(&mut self.unsent) }
    }
}
