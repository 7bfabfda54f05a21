//! Finds which of many points any of many viewers sees, without trying every pair.

use super::viewer::Target;
use super::{Sight, Viewer};
use glam::{UVec2, Vec2};

/// Bins on the longer side, at most.
const SIDE: f32 = 256.0;
/// What a range is multiplied by, since the observer has the last word on it.
const GENEROUS: f32 = 1.001;

/// The shares of their ranges that viewers search in turn. A near viewer is the likeliest to see a
/// point, and spares the others.
const RINGS: [(f32, f32); 2] = [(0.0, 0.35), (0.35, 1.0)];

/// Whether `point` may be within `viewer`'s range.
#[inline]
pub(crate) fn may_reach(viewer: &Viewer, point: Vec2) -> bool {
    let reach = viewer.range * GENEROUS;
    point.distance_squared(viewer.position) <= reach * reach
}

/// Points sorted into square bins.
struct Bins {
    min: Vec2,
    size: f32,
    last: UVec2,
    /// Where each bin's points are in `points`: the first, and how many are left.
    runs: Vec<(usize, usize)>,
    points: Vec<(usize, Target)>,
}

impl Bins {
    fn new(points: Vec<(usize, Target)>, range: f32) -> Self {
        let (min, max) = points.iter().fold((Vec2::MAX, Vec2::MIN), |(min, max), &(_, at)| {
            (min.min(at.place.xz), max.max(at.place.xz))
        });
        let side = (points.len() as f32).sqrt().clamp(1.0, SIDE);
        let size = (range / 2.0).max((max - min).max_element() / side).max(0.01);
        let last = ((max - min) / size).as_uvec2();
        let runs = vec![(0, 0); (last + 1).element_product() as usize];
        let mut bins = Self { min, size, last, runs, points: Vec::new() };
        let homes: Vec<usize> = points.iter().map(|&(_, at)| bins.index(bins.bin(at.place.xz))).collect();
        homes.iter().for_each(|&home| bins.runs[home].1 += 1);
        bins.runs.iter_mut().fold(0, |first, run| first + std::mem::replace(run, (first, 0)).1);
        bins.points = points.clone();
        for (point, home) in points.into_iter().zip(homes) {
            let (first, count) = &mut bins.runs[home];
            bins.points[*first + *count] = point;
            *count += 1;
        }
        bins
    }

    fn bin(&self, at: Vec2) -> UVec2 {
        ((at - self.min) / self.size).as_uvec2().min(self.last)
    }

    fn index(&self, bin: UVec2) -> usize {
        (bin.y * (self.last.x + 1) + bin.x) as usize
    }

    /// Takes out the points in the square of half-width `reach` around `center` that `take` wants.
    fn take_near(&mut self, center: Vec2, reach: f32, mut take: impl FnMut(usize, Target) -> bool) {
        let (low, high) = (self.bin(center - reach), self.bin(center + reach));
        for bin in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| UVec2::new(x, y))) {
            let index = self.index(bin);
            let (first, count) = &mut self.runs[index];
            for place in (*first..*first + *count).rev() {
                let (name, at) = self.points[place];
                if take(name, at) {
                    *count -= 1;
                    self.points.swap(place, *first + *count);
                }
            }
        }
    }
}

/// Calls `found` once with the name of each point that one of `viewers` sees.
///
/// A viewer tries only the bins in its range, and a point leaves its bin once it is seen, so the
/// cost follows the hidden points in range of each viewer.
pub(crate) fn find_seen<'a>(
    sight: &Sight,
    viewers: impl Iterator<Item = &'a Viewer> + Clone,
    points: impl Iterator<Item = (usize, Target)>,
    mut found: impl FnMut(usize),
) {
    let points: Vec<_> = points.collect();
    let (count, total) = viewers.clone().fold((0.0, 0.0), |(count, sum), v| (count + 1.0, sum + v.range));
    if points.is_empty() || count == 0.0 {
        return;
    }
    let mut bins = Bins::new(points, total / count);
    for (from, to) in RINGS {
        for viewer in viewers.clone() {
            let (mut observer, reach) = (None, viewer.range * GENEROUS);
            let ring = (from * reach).powi(2)..=(to * reach).powi(2);
            bins.take_near(viewer.position, to * reach, |name, at| {
                let seen = ring.contains(&at.place.xz.distance_squared(viewer.position))
                    && observer.get_or_insert_with(|| sight.observer_of_targets(viewer)).sees_target(at);
                if seen {
                    found(name);
                }
                seen
            });
        }
    }
}

/// Visits each of `discs` in turn, by its index, with every one of `points` that may be in it. A disc is a centre and
/// a radius.
pub(crate) fn pairs(
    discs: impl Iterator<Item = (Vec2, f32)> + Clone,
    points: impl Iterator<Item = (usize, Target)>,
    mut visit: impl FnMut(usize, usize, Target),
) {
    let points: Vec<_> = points.collect();
    let Some((_, radius)) = discs.clone().next().filter(|_| !points.is_empty()) else { return };
    let mut bins = Bins::new(points, radius);
    for (index, (center, radius)) in discs.enumerate() {
        let reach = radius * GENEROUS;
        bins.take_near(center, reach, |name, target| {
            if target.place.xz.distance_squared(center) <= reach * reach {
                visit(index, name, target);
            }
            false
        });
    }
}
