//! A sparse list whose clones share all that neither has changed. Cloning it, changing one entry and
//! comparing two versions cost next to nothing, however long it is and however often it was changed.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// Bits of an index that each level of the tree takes.
const BITS: u32 = 5;
const FAN: usize = 1 << BITS;

/// A number that no other call gives, and never 0. It tells versions apart, and must not decide an answer.
pub(crate) fn new_stamp() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

#[derive(Debug, Clone)]
enum Node<T> {
    Empty,
    Leaf(Arc<[Option<T>; FAN]>),
    Branch(Arc<[Node<T>; FAN]>),
}

/// A radix tree that copies the path to whatever is changed.
#[derive(Debug, Clone)]
pub(crate) struct PersistentList<T> {
    root: Node<T>,
    /// The bits of an index below those that the root takes.
    shift: u32,
}

impl<T: Clone> PersistentList<T> {
    /// With room for `length` entries, all vacant.
    pub fn new(length: usize) -> Self {
        Self { root: Node::Empty, shift: (length.max(2) - 1).ilog2() / BITS * BITS }
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<&T> {
        let (mut node, mut shift) = (&self.root, self.shift);
        loop {
            match node {
                Node::Empty => return None,
                Node::Leaf(entries) => return entries[index % FAN].as_ref(),
                Node::Branch(nodes) => (node, shift) = (&nodes[(index >> shift) % FAN], shift - BITS),
            }
        }
    }

    pub fn entry(&mut self, index: usize) -> &mut Option<T> {
        self.root.entry(index, self.shift)
    }

    /// Whether `other` is a clone of this, and neither has changed since.
    pub fn is_same(&self, other: &Self) -> bool {
        self.root.is_same(&other.root)
    }

    /// Visits the entries of two lists of one length, in order: all that differ, and a few beside those.
    pub fn compare<'a>(&'a self, other: &'a Self, mut visit: impl FnMut(usize, [Option<&'a T>; 2])) {
        compare([&self.root, &other.root], 0, self.shift, &mut visit);
    }

    /// Visits every entry that is not vacant, in order.
    pub fn for_each<'a>(&'a self, mut visit: impl FnMut(usize, &'a T)) {
        compare([&self.root, &Node::Empty], 0, self.shift, &mut |index, [entry, _]| {
            entry.into_iter().for_each(|entry| visit(index, entry))
        });
    }
}

impl<T: Clone> Node<T> {
    fn entry(&mut self, index: usize, shift: u32) -> &mut Option<T> {
        match self {
            Self::Leaf(entries) => &mut Arc::make_mut(entries)[index % FAN],
            Self::Branch(nodes) => Arc::make_mut(nodes)[(index >> shift) % FAN].entry(index, shift - BITS),
            Self::Empty => {
                *self = match shift {
                    0 => Self::Leaf(Arc::new([const { None }; FAN])),
                    _ => Self::Branch(Arc::new([const { Self::Empty }; FAN])),
                };
                self.entry(index, shift)
            }
        }
    }

    fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Empty, Self::Empty) => true,
            (Self::Leaf(one), Self::Leaf(other)) => Arc::ptr_eq(one, other),
            (Self::Branch(one), Self::Branch(other)) => Arc::ptr_eq(one, other),
            _ => false,
        }
    }
}

fn compare<'a, T: Clone>(
    nodes: [&'a Node<T>; 2],
    first: usize,
    shift: u32,
    visit: &mut impl FnMut(usize, [Option<&'a T>; 2]),
) {
    if nodes[0].is_same(nodes[1]) {
        return;
    }
    for place in 0..FAN {
        if shift == 0 {
            let entry =
                |node: &'a Node<T>| if let Node::Leaf(all) = node { all[place].as_ref() } else { None };
            visit(first + place, nodes.map(entry));
        } else {
            let child = |node: &'a Node<T>| if let Node::Branch(all) = node { &all[place] } else { node };
            compare(nodes.map(child), first + (place << shift), shift - BITS, visit);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clone_keeps_its_entries_and_a_comparison_finds_each_change() {
        let mut random = fastrand::Rng::with_seed(3);
        for length in [1, 32, 33, 40_000] {
            let (mut list, mut plain) = (PersistentList::new(length), vec![None; length]);
            for _ in 0..20 {
                let (before, plain_before) = (list.clone(), plain.clone());
                for _ in 0..5 {
                    let (index, value) = (random.usize(..length), random.bool().then(|| random.u8(..)));
                    (*list.entry(index), plain[index]) = (value, value);
                }
                let (mut found, mut visited) = (Vec::new(), 0);
                list.compare(&before, |index, [now, then]| {
                    found.extend((now != then).then_some(index));
                    visited += 1;
                });
                let changed: Vec<_> = (0..length).filter(|&at| plain[at] != plain_before[at]).collect();
                assert_eq!(found, changed);
                assert!(visited <= 5 * FAN);
                assert!((0..length).all(|at| before.get(at) == plain_before[at].as_ref()));
            }
        }
    }
}
