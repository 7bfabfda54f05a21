//! Columns after an edit. They come out as a new level's would, but for the regions' numbers, and cost what
//! changes: the columns around the edit, and the lesser side of any wall that it closes or opens.

use super::{Barriers, Columns};
use crate::level::bounds::Rect;
use crate::level::paged::Paged;
use crate::level::raster::{Raster, Squares};
use crate::level::regions;
use glam::UVec2;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

/// Columns around a change that are looked at first. That doubles until it is enough.
const FIRST_MARGIN: u32 = 4;
/// An edit in more places than this is taken as one.
const MOST_AREAS: usize = 256;
/// Columns on the side of the blocks in which changes are reported.
const BLOCK: u32 = 64;

/// A level's columns, found on first use. After an edit they follow from those before it, so that the numbers
/// of regions do not depend on when they are asked for.
#[derive(Default)]
pub(in crate::level) struct LazyColumns {
    found: OnceLock<Columns>,
    /// The columns before the edit, and the areas in which it may have changed barriers.
    edit: Option<(Columns, Vec<Rect>)>,
}

impl LazyColumns {
    pub fn after_edit(before: Columns, mut areas: Vec<Rect>) -> Self {
        if areas.len() > MOST_AREAS {
            areas = areas.into_iter().reduce(Rect::with).into_iter().collect();
        }
        Self { found: OnceLock::new(), edit: Some((before, areas)) }
    }

    /// `mark` finds the level's barriers.
    #[inline]
    pub fn get(&self, raster: impl FnOnce() -> Raster, mark: impl Fn(&mut Barriers)) -> &Columns {
        self.found.get_or_init(|| {
            let marked = |mut barriers| {
                mark(&mut barriers);
                barriers
            };
            let Some((before, areas)) = &self.edit else {
                return Columns::new(marked(Barriers::new(raster())));
            };
            let (mut columns, raster) = (before.clone(), before.raster);
            areas
                .iter()
                .for_each(|&area| columns.take(&marked(Barriers::within(raster, raster.under(area)))));
            columns
        })
    }
}

/// Open columns that are joined within a window.
#[derive(Default)]
struct Piece {
    columns: u32,
    /// The regions that they were in. Those that were barriers were in none.
    regions: BTreeSet<u16>,
    /// The regions of those at the window's rim, past which it may go on.
    at_rim: BTreeSet<u16>,
}

impl Columns {
    /// Takes on the barriers that were `found` in a window.
    fn take(&mut self, found: &Barriers) {
        let (raster, mut changed, mut vacated) = (self.raster, None::<Squares>, BTreeSet::new());
        for (column, &is_barrier) in found.window.iter().zip(&found.marked) {
            let index = raster.index(column);
            if is_barrier != (self.clearance[index] == 0) {
                vacated.insert(self.region[index]);
                self.region.set(index, 0);
                self.clearance.set(index, if is_barrier { 0 } else { u8::MAX });
                changed = Some(with_column(changed, column));
            }
        }
        if let Some(changed) = changed {
            self.renew_clearance(changed);
            self.renew_regions(changed, vacated);
        }
    }

    fn renew_clearance(&mut self, changed: Squares) {
        // Where an older barrier is nearer than the change, nothing changes, and so nothing beyond a ring of that.
        let (count, most) = (self.raster.count, u32::from(u8::MAX));
        let is_enough = |&margin: &u32| {
            let mut ring = ring(changed.grown(margin, count), changed.grown(margin - 1, count));
            margin >= most || ring.all(|column| u32::from(self.clearance[self.raster.index(column)]) < margin)
        };
        let margin = margins().find(is_enough).map_or(most, |margin| margin.min(most));
        let (window, inside) = (changed.grown(margin, count), changed.grown(margin - 1, count));
        let mut distances = read(&self.clearance, self.raster, window);
        for z in inside.first.y..inside.end.y {
            let row = &mut distances[window.place_of(inside.first.with_y(z))..][..inside.size().x as usize];
            row.iter_mut().for_each(|distance| *distance = if *distance == 0 { 0 } else { u8::MAX });
        }
        regions::spread(&mut distances, window.size().x as usize);
        write(&mut self.clearance, self.raster, window, &distances);
    }

    /// `vacated` are the regions that have lost columns.
    fn renew_regions(&mut self, changed: Squares, vacated: BTreeSet<u16>) {
        let raster = self.raster;
        for window in margins().map(|margin| changed.grown(margin, raster.count)) {
            let is_barrier: Vec<_> =
                read(&self.clearance, raster, window).into_iter().map(|it| it == 0).collect();
            let labels = regions::label(&is_barrier, window.size().x as usize, 1_u32..);
            let mut regions = read(&self.region, raster, window);
            let pieces = self.pieces_beside(changed, window, &labels, &regions);
            let Some(numbers) = self.number(&pieces, &vacated) else { continue };
            for (run, places) in runs(&labels) {
                numbers.get(&run).into_iter().for_each(|&number| regions[places.clone()].fill(number));
            }
            return write(&mut self.region, raster, window, &regions);
        }
    }

    /// The pieces of `window` that are in or beside `changed`, by their `labels`.
    fn pieces_beside(
        &self,
        changed: Squares,
        window: Squares,
        labels: &[u32],
        regions: &[u16],
    ) -> BTreeMap<u32, Piece> {
        let count = self.raster.count;
        let beside = changed.grown(1, count).iter().map(|column| labels[window.place_of(column)]);
        let mut pieces = BTreeMap::<u32, Piece>::new();
        for label in beside.filter(|&label| label != 0) {
            pieces.entry(label).or_default();
        }
        for (label, places) in runs(labels) {
            if let Some(piece) = pieces.get_mut(&label) {
                piece.columns += places.len() as u32;
                piece.regions.extend(runs(&regions[places]).map(|(region, _)| region));
            }
        }
        // The level's own edge is no rim.
        let inside = Squares {
            first: window.first + UVec2::from(window.first.cmpgt(UVec2::ZERO)),
            end: window.end - UVec2::from(window.end.cmplt(count)),
        };
        for place in ring(window, inside).map(|column| window.place_of(column)) {
            pieces.entry(labels[place]).and_modify(|piece| _ = piece.at_rim.insert(regions[place]));
        }
        pieces
    }

    /// The region of each piece; `None` if that depends on what lies outside their window, since one joins two
    /// regions that go on there, or two may still be joined there.
    fn number(
        &mut self,
        pieces: &BTreeMap<u32, Piece>,
        vacated: &BTreeSet<u16>,
    ) -> Option<BTreeMap<u32, u16>> {
        let mut taken = BTreeSet::new();
        if !pieces.values().all(|it| it.at_rim.len() <= 1 && it.at_rim.iter().all(|&it| taken.insert(it))) {
            return None;
        }
        let held = pieces.values().flat_map(|piece| &piece.regions).chain(vacated).copied();
        let mut unused: BTreeSet<_> = held.filter(|region| *region != 0 && !taken.contains(region)).collect();
        let mut largest_first: Vec<_> = pieces.iter().collect();
        largest_first.sort_by_key(|(_, piece)| Reverse(piece.columns));
        let number = |(&label, piece): (&u32, &Piece)| {
            let kept = piece.at_rim.first().or_else(|| piece.regions.iter().find(|&it| unused.remove(it)));
            (label, kept.copied().unwrap_or_else(|| self.new_region()))
        };
        let numbers = largest_first.into_iter().map(number).collect();
        if !unused.is_empty() {
            Arc::make_mut(&mut self.freed).extend(unused);
        }
        Some(numbers)
    }

    /// 0 once the numbers have run out.
    fn new_region(&mut self) -> u16 {
        let next = || {
            self.last_region = self.last_region.checked_add(1)?;
            Some(self.last_region)
        };
        Arc::make_mut(&mut self.freed).pop().or_else(next).unwrap_or(0)
    }

    /// Areas that hold the columns whose regions differ in another version.
    pub(in crate::level) fn renumbered_since(&self, before: &Self) -> impl Iterator<Item = Rect> + use<> {
        let (raster, mut blocks) = (self.raster, BTreeMap::new());
        for column in self.region.differences(&before.region).map(|index| raster.square(index)) {
            let block = blocks.entry((column / BLOCK).to_array()).or_insert(None);
            *block = Some(with_column(*block, column));
        }
        blocks
            .into_values()
            .flatten()
            .map(move |it| Rect { min: raster.corner(it.first), max: raster.corner(it.end) })
    }
}

fn margins() -> impl Iterator<Item = u32> {
    std::iter::successors(Some(FIRST_MARGIN), |margin| margin.checked_mul(2))
}

/// The least rectangle that holds `columns` and one more.
fn with_column(columns: Option<Squares>, column: UVec2) -> Squares {
    let Squares { first, end } = columns.unwrap_or(Squares { first: column, end: column });
    Squares { first: first.min(column), end: end.max(column + 1) }
}

/// The columns of `outer` that are not in `inner`.
fn ring(outer: Squares, inner: Squares) -> impl Iterator<Item = UVec2> {
    (outer.first.y..outer.end.y).flat_map(move |z| {
        let gap = if (inner.first.y..inner.end.y).contains(&z) {
            inner.first.x..inner.end.x
        } else {
            outer.end.x..outer.end.x
        };
        (outer.first.x..gap.start).chain(gap.end..outer.end.x).map(move |x| UVec2::new(x, z))
    })
}

/// Each run of equal values, and where it lies.
fn runs<T: Copy + PartialEq>(values: &[T]) -> impl Iterator<Item = (T, std::ops::Range<usize>)> {
    values.chunk_by(|one, other| one == other).scan(0, |end, run| {
        *end += run.len();
        Some((run[0], *end - run.len()..*end))
    })
}

/// The indices at which the rows of `window` begin.
fn rows(raster: Raster, window: Squares) -> impl Iterator<Item = usize> {
    (window.first.y..window.end.y).map(move |z| raster.index(window.first.with_y(z)))
}

fn read<T: Copy + Default + PartialEq>(all: &Paged<T>, raster: Raster, window: Squares) -> Vec<T> {
    let mut values = Vec::with_capacity(window.size().element_product() as usize);
    rows(raster, window).for_each(|first| all.read(first..first + window.size().x as usize, &mut values));
    values
}

fn write<T: Copy + Default + PartialEq>(all: &mut Paged<T>, raster: Raster, window: Squares, values: &[T]) {
    rows(raster, window)
        .zip(values.chunks(window.size().x as usize))
        .for_each(|(first, row)| all.write(first, row));
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::Vec2;

    #[test]
    fn after_any_edits_they_are_those_of_a_new_level_and_no_number_is_lost() {
        let raster = Raster { origin: Vec2::ZERO, size: Vec2::ONE, count: UVec2::new(300, 40) };
        let (mut random, mut walls) = (fastrand::Rng::with_seed(2), vec![false; raster.len()]);
        let mut columns = Columns::new(Barriers::new(raster));
        for step in 0..400 {
            let first = UVec2::new(random.u32(..if step < 300 { 60 } else { 300 }), random.u32(..40));
            let size = [[1, 30], [30, 1], [1, 9], [9, 1], [7, 7]][random.usize(..5)];
            let window = Squares { first, end: (first + UVec2::from(size)).min(raster.count) };
            window
                .iter()
                .for_each(|column| walls[raster.index(column)] = size[0] != size[1] && step % 7 != 0);
            let area = Rect { min: raster.center(window.first), max: raster.center(window.end - 1) };
            let [edited, fresh] =
                [LazyColumns::after_edit(columns.clone(), vec![area]), LazyColumns::default()].map(|it| {
                    it.get(|| raster, |found| found.mark(raster, |at| walls[raster.index(at)])).clone()
                });

            assert_eq!(edited.clearance.differences(&fresh.clearance).count(), 0, "in step {step}");
            let pairs =
                runs(&(0..raster.len()).map(|at| [edited.region[at], fresh.region[at]]).collect::<Vec<_>>())
                    .map(|(pair, _)| pair)
                    .collect::<BTreeSet<_>>();
            let numbers = |side: usize| pairs.iter().map(|pair| pair[side]).collect::<BTreeSet<_>>().len();
            assert_eq!([numbers(0), numbers(1)], [pairs.len(); 2], "in step {step}");
            assert_eq!(usize::from(edited.last_region) - edited.freed.len(), usize::from(fresh.last_region));
            let areas: Vec<_> = edited.renumbered_since(&columns).collect();
            let is_told =
                |at: usize| areas.iter().any(|area| area.contains(raster.center(raster.square(at))));
            assert!((0..raster.len()).all(|at| edited.region[at] == columns.region[at] || is_told(at)));
            columns = edited;
        }
        assert!(columns.last_region > 20 && !columns.freed.is_empty());
    }
}
