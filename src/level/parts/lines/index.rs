//! A uniform grid in which each segment is listed only where it passes, however long and slanted it is.

use super::segment::Segment;
use crate::level::bounds::Rect;
use crate::level::raster::Raster;
use crate::math;
use glam::{UVec2, Vec2};

/// Buckets that list a segment, at most on average. Long segments make buckets wider.
const LISTINGS: f32 = 8.0;
const MOST_BUCKETS_ACROSS: f32 = 1024.0;
/// The share of a bucket by which segments are widened, so that rounding loses none at a border.
const SLACK: f32 = 0.01;

pub(super) struct Index {
    pub raster: Raster,
    /// Bucket `i` holds `entries[first[i]..first[i + 1]]`, which are numbers of segments.
    pub first: Vec<u32>,
    pub entries: Vec<u32>,
}

impl Index {
    /// `segments` lie in `area`, which gets about a bucket for each.
    pub fn new(segments: &[Segment], area: Rect) -> Self {
        let (extent, count) = (area.max - area.min, segments.len().max(1) as f32);
        let length: f64 = segments.iter().map(|it| f64::from(it.from.distance(it.to))).sum();
        let side = (extent.element_product() / count)
            .sqrt()
            .max(length as f32 / count / LISTINGS)
            .max(extent.max_element() / MOST_BUCKETS_ACROSS);
        let raster =
            Raster { origin: area.min, size: Vec2::splat(side), count: (extent / side).as_uvec2() + 1 };
        let mut listed: Vec<(u32, u32)> = Vec::new();
        for (number, segment) in (0..).zip(segments) {
            listed.extend(buckets_under(segment, raster).map(|bucket| (raster.index(bucket) as u32, number)));
        }
        listed.sort_unstable();
        let mut first = vec![0; raster.len() + 1];
        listed.iter().for_each(|&(bucket, _)| first[bucket as usize + 1] += 1);
        (1..first.len()).for_each(|bucket| first[bucket] += first[bucket - 1]);
        Self { raster, first, entries: listed.into_iter().map(|(_, number)| number).collect() }
    }

    /// Whether `test` holds for a segment that the ray may cross, nearer ones first. One may be tried twice.
    #[inline]
    pub fn any_along(&self, from: Vec2, to: Vec2, mut test: impl FnMut(u32) -> bool) -> bool {
        let [from, to] = [from, to].map(|point| (point - self.raster.origin) / self.raster.size);
        let visit = |bucket, _, _| self.entries_of(bucket).iter().any(|&number| test(number)).then_some(());
        math::walk(from, to, self.raster.count, visit).is_some()
    }

    /// The segments that may pass through `area`, each once.
    pub fn over(&self, area: Rect) -> Vec<u32> {
        let mut found: Vec<u32> =
            self.raster.under(area).iter().flat_map(|it| self.entries_of(it)).copied().collect();
        found.sort_unstable();
        found.dedup();
        found
    }

    #[inline]
    fn entries_of(&self, bucket: UVec2) -> &[u32] {
        let index = self.raster.index(bucket);
        &self.entries[self.first[index] as usize..self.first[index + 1] as usize]
    }
}

/// Row by row, the buckets under the part of `segment` that lies in that row.
fn buckets_under(segment: &Segment, raster: Raster) -> impl Iterator<Item = UVec2> + '_ {
    let slack = SLACK * raster.size.x;
    let rows = raster.under(segment.area().grown(slack));
    (rows.first.y..rows.end.y).flat_map(move |row| {
        let [min, max] =
            [UVec2::new(0, row), UVec2::new(raster.count.x, row + 1)].map(|at| raster.corner(at));
        let part = segment.within(Rect { min, max }.grown(slack));
        let columns = part.map(|part| raster.under(part.area().grown(slack)));
        columns
            .into_iter()
            .flat_map(move |it| (it.first.x..it.end.x).map(move |column| UVec2::new(column, row)))
    })
}
