//! A uniform grid over rectangles, to find those near a place or along a line without trying them all.

#[cfg(feature = "gpu")]
mod edited;

#[cfg(feature = "gpu")]
pub(super) use edited::EditedBuckets;

use super::bounds::Rect;
use crate::{limits, math};
use glam::{UVec2, Vec2};

/// With this many rectangles or fewer, trying each is as fast as a grid.
const FEW: usize = 8;
/// A rectangle over more buckets than this is tried by every query, which bounds the grid's size.
const MOST_BUCKETS: u32 = 64;
/// The share of a bucket by which rectangles are grown, so that rounding loses none at a border.
const SLACK: f32 = 0.01;

/// Rectangles by their indices. It is built in linear time, and not changed afterwards.
#[derive(Debug, Clone, Default)]
pub(crate) struct Buckets {
    origin: Vec2,
    per_metre: f32,
    count: UVec2,
    /// Bucket `i` holds `entries[first[i]..first[i + 1]]`.
    first: Vec<u32>,
    entries: Vec<Entry>,
    /// Rectangles that are in no bucket.
    everywhere: Vec<u32>,
}

#[derive(Debug, Clone, Copy, Default)]
struct Entry {
    index: u32,
    /// The first bucket that its rectangle covers.
    corner: UVec2,
}

/// The `Buckets` of `shaders/parts/buckets.wgsl`.
#[cfg(feature = "gpu")]
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct BucketsUniform {
    origin: Vec2,
    count: UVec2,
    everywhere: [u32; 2],
    per_metre: f32,
    starts: u32,
}

impl Buckets {
    pub fn new(rects: impl Iterator<Item = Rect>) -> Self {
        let limit = Vec2::splat(4.0 * limits::COORDINATE);
        let bounded = |at: Vec2| at.max(-limit).min(limit);
        let rects: Vec<_> =
            rects.map(|rect| Rect { min: bounded(rect.min), max: bounded(rect.max) }).collect();
        if rects.len() <= FEW {
            return Self { everywhere: (0..rects.len() as u32).collect(), ..Self::default() };
        }
        let mut buckets = Self::fitting(&rects);
        let mut listed = Vec::new();
        for (index, &rect) in (0..).zip(&rects) {
            if let Some((first, last)) = buckets.listing(rect) {
                let entry = Entry { index, corner: first };
                listed.extend(between(first, last).map(|bucket| (buckets.index(bucket), entry)));
            } else {
                buckets.everywhere.push(index);
            }
        }
        // A counting sort: each bucket's count becomes its end, and then its start.
        listed.iter().for_each(|&(bucket, _)| buckets.first[bucket] += 1);
        (1..buckets.first.len()).for_each(|bucket| buckets.first[bucket] += buckets.first[bucket - 1]);
        buckets.entries = vec![Entry::default(); listed.len()];
        for (bucket, entry) in listed {
            buckets.first[bucket] -= 1;
            buckets.entries[buckets.first[bucket] as usize] = entry;
        }
        buckets
    }

    /// An empty grid with about a bucket for each rectangle, none narrower than the median one.
    fn fitting(rects: &[Rect]) -> Self {
        let all = rects
            .iter()
            .fold(rects[0], |all, rect| Rect { min: all.min.min(rect.min), max: all.max.max(rect.max) });
        let mut sides: Vec<f32> = rects.iter().map(|rect| (rect.max - rect.min).max_element()).collect();
        let median = *sides.select_nth_unstable_by(rects.len() / 2, f32::total_cmp).1;
        let extent = (all.max - all.min).max(Vec2::ZERO);
        let side = (extent.max_element() / (rects.len() as f32).sqrt()).max(median).max(1.0);
        let count = (extent / side).as_uvec2() + 2;
        let first = vec![0; count.element_product() as usize + 1];
        Self { origin: all.min - side / 2.0, per_metre: 1.0 / side, count, first, ..Self::default() }
    }

    /// Whether `test` holds for a rectangle that may overlap `area`. None is tried twice.
    #[inline]
    pub fn any_in(&self, area: Rect, mut test: impl FnMut(usize) -> bool) -> bool {
        if self.everywhere.iter().any(|&index| test(index as usize)) {
            return true;
        }
        if self.entries.is_empty() {
            return false;
        }
        let (first, last) = self.under(area);
        between(first, last).any(|bucket| {
            let met_first = |entry: &&Entry| entry.corner.max(first) == bucket;
            self.entries_of(bucket).iter().filter(met_first).any(|entry| test(entry.index as usize))
        })
    }

    /// Whether `test` holds for a rectangle that the segment may cross. One may be tried twice.
    #[inline]
    pub fn any_along(&self, from: Vec2, to: Vec2, mut test: impl FnMut(usize) -> bool) -> bool {
        if self.everywhere.iter().any(|&index| test(index as usize)) {
            return true;
        }
        let [from, to] = [from, to].map(|point| (point - self.origin) * self.per_metre);
        let visit = |bucket, _, _| {
            self.entries_of(bucket).iter().any(|entry| test(entry.index as usize)).then_some(())
        };
        !self.entries.is_empty() && math::walk(from, to, self.count, visit).is_some()
    }

    /// Appends itself to a table for the GPU, as `shaders/parts/buckets.wgsl` reads it.
    #[cfg(feature = "gpu")]
    pub fn upload(&self, table: &mut Vec<[u32; 4]>) -> BucketsUniform {
        // The rectangles that are everywhere come first, as if in a bucket before all others.
        let (starts, skipped) = (table.len() as u32, self.everywhere.len() as u32);
        let entries = starts + (self.count.x + 1) * self.count.y;
        let firsts = (0..self.count.y)
            .flat_map(|z| &self.first[self.index(UVec2::new(0, z))..][..=self.count.x as usize]);
        table.extend(firsts.map(|&first| [entries + skipped + first, 0, 0, 0]));
        let indices = self.everywhere.iter().copied().chain(self.entries.iter().map(|entry| entry.index));
        table.extend(indices.map(|index| [index, 0, 0, 0]));
        let Self { origin, count, per_metre, .. } = *self;
        BucketsUniform { origin, count, everywhere: [entries, entries + skipped], per_metre, starts }
    }

    /// The first and the last bucket that list a rectangle; `None` if it is too large for that.
    fn listing(&self, rect: Rect) -> Option<(UVec2, UVec2)> {
        let (first, last) = self.under(rect.grown(SLACK / self.per_metre));
        ((last.max(first) - first + 1).element_product() <= MOST_BUCKETS).then_some((first, last))
    }

    /// The first and the last bucket under `area`.
    fn under(&self, area: Rect) -> (UVec2, UVec2) {
        let bucket = |point: Vec2| ((point - self.origin) * self.per_metre).as_uvec2().min(self.count - 1);
        (bucket(area.min), bucket(area.max))
    }

    fn index(&self, bucket: UVec2) -> usize {
        (bucket.y * self.count.x + bucket.x) as usize
    }

    #[inline]
    fn entries_of(&self, bucket: UVec2) -> &[Entry] {
        let index = self.index(bucket);
        &self.entries[self.first[index] as usize..self.first[index + 1] as usize]
    }
}

fn between(first: UVec2, last: UVec2) -> impl Iterator<Item = UVec2> {
    (first.y..last.y + 1).flat_map(move |z| (first.x..last.x + 1).map(move |x| UVec2::new(x, z)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn queries_find_all_that_trying_each_rectangle_finds() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut rect = |most: f32| {
            let min = Vec2::new(random.f32(), random.f32()) * 200.0 - 60.0;
            Rect { min, max: min + Vec2::new(random.f32(), random.f32()).powf(4.0) * most }
        };
        for count in [0, 5, 9, 600] {
            let rects: Vec<_> =
                (0..count).map(|index| rect(if index % 50 == 0 { 900.0 } else { 9.0 })).collect();
            let buckets = Buckets::new(rects.iter().copied());
            for _ in 0..300 {
                let (area, from, to) = (rect(80.0), rect(0.0).min * 1.5, rect(0.0).min);
                let (mut near, mut crossed) = (vec![0; count], vec![false; count]);
                buckets.any_in(area, |index| (near[index] += 1, false).1);
                buckets.any_along(from, to, |index| (crossed[index] = true, false).1);
                for (index, it) in rects.iter().enumerate() {
                    let overlaps = it.min.cmple(area.max).all() && area.min.cmple(it.max).all();
                    assert!(near[index] <= 1 && near[index] >= i32::from(overlaps));
                    let on_it = (0..=200).any(|step| it.contains(from.lerp(to, step as f32 / 200.0)));
                    assert!(crossed[index] || !on_it);
                }
            }
        }
    }
}
