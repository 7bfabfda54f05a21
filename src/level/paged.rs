//! A long array in pages that its clones share. It reads almost as fast as a `Vec`, and a change copies one page.

use std::ops::{Index, Range};
use std::sync::Arc;

/// Entries in a page.
const PAGE: usize = 4096;

/// The last page is filled up with defaults. The list of pages is shared too, so that a clone does not visit each.
#[derive(Debug, Clone)]
pub(crate) struct Paged<T>(Arc<[Arc<[T; PAGE]>]>);

impl<T: Copy + Default + PartialEq> Paged<T> {
    pub fn new(values: &[T]) -> Self {
        let page = |values: &[T]| {
            let mut page = [T::default(); PAGE];
            page[..values.len()].copy_from_slice(values);
            Arc::new(page)
        };
        Self(values.chunks(PAGE).map(page).collect())
    }

    pub fn set(&mut self, index: usize, value: T) {
        self.write(index, &[value]);
    }

    /// Appends the entries in `range` to `out`.
    pub fn read(&self, range: Range<usize>, out: &mut Vec<T>) {
        pieces(range).for_each(|(page, part)| out.extend_from_slice(&self.0[page][part]));
    }

    /// Sets the entries from `first` on. A page that stays the same stays shared.
    pub fn write(&mut self, first: usize, mut values: &[T]) {
        for (page, part) in pieces(first..first + values.len()) {
            let (now, later) = values.split_at(part.len());
            if self.0[page][part.clone()] != *now {
                Arc::make_mut(&mut Arc::make_mut(&mut self.0)[page])[part].copy_from_slice(now);
            }
            values = later;
        }
    }

    /// The indices at which another version of it differs, in order.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> + 'a {
        let pairs = self.0.iter().zip(&*other.0).enumerate();
        pairs.filter(|(_, (one, other))| !Arc::ptr_eq(one, other)).flat_map(|(page, (one, other))| {
            (0..PAGE).filter(|&at| one[at] != other[at]).map(move |at| page * PAGE + at)
        })
    }
}

impl<T> Index<usize> for Paged<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        &self.0[index / PAGE][index % PAGE]
    }
}

/// The pages that `range` lies in, each with its part of that.
fn pieces(Range { start, end }: Range<usize>) -> impl Iterator<Item = (usize, Range<usize>)> {
    (start / PAGE..end.div_ceil(PAGE))
        .map(move |page| (page, start.saturating_sub(page * PAGE)..(end - page * PAGE).min(PAGE)))
}
