//! Terrain that is edited while earlier versions of it are still read.
//!
//! Rays and sweeps need all heights in one array, and copying that would make a crater cost as much as
//! the level is large. So the arrays of earlier versions are kept, and once nobody reads one, it is
//! brought up to date block by block and used again.

use super::Heightfield;
use crate::level::raster::Squares;
use crate::persistent::{PersistentList, new_stamp};
use glam::UVec2;
use std::sync::{Arc, Mutex, PoisonError};

/// Samples on the side of a block.
const BLOCK: u32 = 16;
/// Earlier arrays that are kept: the map's own, one that fog was last drawn from, and two to take turns.
const SPARES: usize = 4;

#[derive(Clone)]
pub(super) struct Version {
    pub field: Arc<Heightfield>,
    /// For each block that was ever edited, a stamp of its latest edit.
    stamps: PersistentList<u64>,
}

/// Shared by all versions of one terrain, oldest first.
#[derive(Clone, Default)]
pub(super) struct Spares(Arc<Mutex<Vec<Version>>>);

impl Version {
    pub fn first(field: Heightfield) -> Self {
        Self {
            stamps: PersistentList::new(blocks_in(&field).element_product() as usize),
            field: field.into(),
        }
    }

    /// The next version, in which `samples` have `heights`, row by row.
    pub fn with(&self, samples: Squares, heights: &[f32], spares: &Spares) -> Self {
        let mut spares = spares.0.lock().unwrap_or_else(PoisonError::into_inner);
        let unread = spares.iter().rposition(|spare| Arc::strong_count(&spare.field) == 1);
        let mut next = unread.map_or_else(|| self.clone(), |place| spares.remove(place));
        let (mut lagging, width) = (Vec::new(), self.field.width as usize);
        self.changes_since(&next, |samples| lagging.push(samples));
        let field = Arc::make_mut(&mut next.field);
        let rows = |Squares { first, end }: Squares| {
            (first.y as usize..end.y as usize)
                .map(move |z| z * width + first.x as usize..z * width + end.x as usize)
        };
        for row in lagging.into_iter().flat_map(rows) {
            field.heights[row.clone()].copy_from_slice(&self.field.heights[row]);
        }
        for (row, heights) in rows(samples).zip(heights.chunks((samples.end.x - samples.first.x) as usize)) {
            field.heights[row].copy_from_slice(heights);
        }

        next.stamps = self.stamped(samples).stamps;
        if !spares.iter().any(|spare| Arc::ptr_eq(&spare.field, &self.field)) {
            spares.push(self.clone());
        }
        let surplus = spares.len().saturating_sub(SPARES);
        spares.drain(..surplus);
        next
    }

    /// Itself, with `samples` marked as edited.
    fn stamped(&self, samples: Squares) -> Self {
        let (mut stamped, stamp, across) = (self.clone(), new_stamp(), blocks_in(&self.field).x);
        for block in (Squares { first: samples.first / BLOCK, end: (samples.end - 1) / BLOCK + 1 }).iter() {
            *stamped.stamps.entry((block.y * across + block.x) as usize) = Some(stamp);
        }
        stamped
    }

    /// Visits the samples of each block in which it may differ from another version.
    pub fn changes_since(&self, before: &Self, mut visit: impl FnMut(Squares)) {
        let (across, size) = (blocks_in(&self.field).x, UVec2::new(self.field.width, self.field.depth));
        self.stamps.compare(&before.stamps, |index, [now, then]| {
            if now != then {
                let first = UVec2::new(index as u32 % across, index as u32 / across) * BLOCK;
                visit(Squares { first, end: (first + BLOCK).min(size) });
            }
        });
    }
}

fn blocks_in(field: &Heightfield) -> UVec2 {
    (UVec2::new(field.width, field.depth) + (BLOCK - 1)) / BLOCK
}
