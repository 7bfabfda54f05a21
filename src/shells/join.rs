//! Decides which shapes are one building or tree.
//!
//! A roof or a canopy is stacked on what carries it, and shapes that touch at the ground are joined. Canopies
//! that only overlap stay apart.

use super::sets::Sets;
use super::shape::Shape;
use super::site::Scan;
use super::sizes::LARGE;
use std::collections::{BTreeMap, BTreeSet};

/// Metres between boxes that count as touching: side by side on the ground, and one on another.
const TOUCH: f32 = 0.05;
const REST: f32 = 0.3;
/// The shapes next below it in a cell that a shape is tried against.
const TRIED: usize = 8;

/// A shape in a group, and the number that it shares with those that it is stacked with.
pub(super) struct Member {
    pub scan: Scan,
    pub stack: u32,
}

pub(super) fn groups(scans: Vec<Scan>) -> Vec<Vec<Member>> {
    let shape = |index: u32| &scans[index as usize].shape;
    let (mut stacks, mut carriers) = (Sets::new(scans.len()), BTreeMap::<u32, Vec<u32>>::new());
    let floats: Vec<bool> = scans.iter().map(|scan| !scan.cells.iter().any(|it| it.is_footing)).collect();
    let pairs = neighbours(&scans);
    for &(upper, lower, _) in &pairs {
        if floats[upper as usize] && rests_on(shape(upper), shape(lower)) {
            carriers.entry(upper).or_default().push(lower);
        }
    }
    for (upper, lowers) in carriers {
        let is_own = |lower: u32| shape(upper).is_placed_with(shape(lower));
        let has_own = lowers.iter().copied().any(is_own);
        lowers.into_iter().filter(|&it| !has_own || is_own(it)).for_each(|lower| stacks.join(upper, lower));
    }
    let mut joined = stacks.clone();
    for &(upper, lower, on_the_ground) in &pairs {
        if on_the_ground && touch(shape(upper), shape(lower), TOUCH) {
            joined.join(upper, lower);
        }
    }
    let mut groups = BTreeMap::<u32, Vec<Member>>::new();
    for (scan, index) in scans.into_iter().zip(0..) {
        groups.entry(joined.root(index)).or_default().push(Member { scan, stack: stacks.root(index) });
    }
    groups.into_values().collect()
}

/// The pairs that share a cell: the one that starts higher, the other, and whether both stand there.
fn neighbours(scans: &[Scan]) -> BTreeSet<(u32, u32, bool)> {
    let mut lowest_first: Vec<u32> = (0..scans.len() as u32).collect();
    let bottom = |index: &u32| scans[*index as usize].shape.bounds.min.y;
    lowest_first.sort_by(|one, other| bottom(one).total_cmp(&bottom(other)));
    let cells_of =
        |index: u32| scans[index as usize].cells.iter().map(move |it| (it.cell, index, it.is_footing));
    let mut entries: Vec<_> = lowest_first.into_iter().flat_map(cells_of).collect();
    entries.sort_by_key(|(cell, ..)| (cell.y, cell.x));

    let mut pairs = BTreeSet::new();
    for run in entries.chunk_by(|one, other| one.0 == other.0) {
        for (place, &(_, upper, stands)) in run.iter().enumerate() {
            let below = &run[place.saturating_sub(TRIED)..place];
            pairs.extend(below.iter().map(|&(_, lower, stands_too)| (upper, lower, stands && stands_too)));
        }
    }
    pairs
}

fn touch(one: &Shape, other: &Shape, gap: f32) -> bool {
    (one.bounds.min - gap).cmple(other.bounds.max).all()
        && (one.bounds.max + gap).cmpge(other.bounds.min).all()
}

/// Whether they touch, and the middle of one is over or under the other.
fn rests_on(upper: &Shape, lower: &Shape) -> bool {
    let [top, base] = [upper, lower].map(|shape| shape.bounds.rect());
    let holds_it = lower.length() <= LARGE && base.grown(REST).contains(top.center());
    touch(upper, lower, REST) && (holds_it || top.grown(REST).contains(base.center()))
}
