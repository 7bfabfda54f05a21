//! Buckets on the GPU whose rectangles come and go. Only the rows of buckets that those lie in are sent again.

use super::{Buckets, BucketsUniform, FEW};
use crate::bvh::Row;
use crate::level::bounds::Rect;
use crate::level::upload::{Arena, Block};
use std::collections::BTreeSet;

/// The entries of one row of buckets.
#[derive(Default)]
struct Line {
    /// A bucket along X, and a rectangle's number.
    entries: BTreeSet<(u32, u32)>,
    block: Block,
}

pub(in crate::level) struct EditedBuckets {
    /// Where the buckets lie. It lists nothing.
    grid: Buckets,
    starts: u32,
    /// One for each row of buckets, and a last one for the rectangles that are in none.
    lines: Vec<Line>,
    unsent: BTreeSet<usize>,
    /// The rectangles that it has; the most that it suits, in all and in no bucket.
    count: usize,
    most: usize,
    most_everywhere: usize,
}

impl EditedBuckets {
    /// With some rectangles, each after the number that a search finds it by.
    pub fn new(listed: &[(u32, Rect)], arena: &mut Arena) -> Self {
        let rects: Vec<_> = listed.iter().map(|&(_, rect)| rect).collect();
        let grid = if rects.len() > FEW { Buckets::fitting(&rects) } else { Buckets::default() };
        let starts = arena.reserve(((grid.count.x + 1) * grid.count.y) as usize).first;
        let lines: Vec<_> = (0..=grid.count.y).map(|_| Line::default()).collect();
        let (unsent, most) = ((0..lines.len()).collect(), 2 * rects.len() + FEW);
        let mut buckets = Self { grid, starts, lines, unsent, count: 0, most, most_everywhere: 0 };
        listed.iter().for_each(|&(number, rect)| buckets.insert(number, rect));
        Self { most_everywhere: buckets.everywhere().entries.len() + FEW, ..buckets }
    }

    fn everywhere(&self) -> &Line {
        &self.lines[self.grid.count.y as usize]
    }

    /// Whether it still suits its rectangles, so that searches are about as fast as in new buckets.
    pub fn fits(&self) -> bool {
        self.count <= self.most && self.everywhere().entries.len() <= self.most_everywhere
    }

    pub fn insert(&mut self, number: u32, rect: Rect) {
        self.count += 1;
        self.change(rect, |line, x| _ = line.entries.insert((x, number)));
    }

    pub fn remove(&mut self, number: u32, rect: Rect) {
        self.count -= 1;
        self.change(rect, |line, x| _ = line.entries.remove(&(x, number)));
    }

    fn change(&mut self, rect: Rect, change: impl Fn(&mut Line, u32)) {
        let Buckets { origin, per_metre, count, .. } = self.grid;
        let is_inside =
            rect.min.cmpge(origin).all() && ((rect.max - origin) * per_metre).cmplt(count.as_vec2()).all();
        let nowhere = count.with_x(0);
        let (first, last) =
            is_inside.then(|| self.grid.listing(rect)).flatten().unwrap_or((nowhere, nowhere));
        for z in first.y as usize..=last.y as usize {
            (first.x..=last.x).for_each(|x| change(&mut self.lines[z], x));
            self.unsent.insert(z);
        }
    }

    /// Writes the rows that have changed.
    pub fn write(&mut self, arena: &mut Arena) -> BucketsUniform {
        let (Buckets { origin, per_metre, count, .. }, word) =
            (&self.grid, |word: u32| -> Row { [word, 0, 0, 0] });
        for z in std::mem::take(&mut self.unsent) {
            let Line { entries, block } = &mut self.lines[z];
            arena.free(*block);
            *block = arena.put(entries.iter().map(|&(_, number)| word(number)).collect());
            if z < count.y as usize {
                let buckets: Vec<_> = entries.iter().map(|&(x, _)| x).collect();
                let start = |x: u32| word(block.first + buckets.partition_point(|&other| other < x) as u32);
                arena.write(self.starts + z as u32 * (count.x + 1), (0..=count.x).map(start).collect());
            }
        }
        let Line { entries, block } = self.everywhere();
        let everywhere = [block.first, block.first + entries.len() as u32];
        BucketsUniform {
            origin: *origin,
            count: *count,
            everywhere,
            per_metre: *per_metre,
            starts: self.starts,
        }
    }
}
