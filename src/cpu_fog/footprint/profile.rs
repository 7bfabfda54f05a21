//! A viewer's profile: the distances at which sight ends and begins again, in each direction.

use crate::level::SECTORS;
use crate::limits;
use crate::math::{greatest, least};
use crate::sight::Observer;
use crate::spans::{Ray, Spans};
use std::ops::Range;

/// Where a direction's boundaries have run out.
const NEVER: f32 = 1e6;
/// Directions that are blended, or passed over, together.
const GROUP: usize = 8;
const _: () = assert!((limits::DIRECTIONS as usize).is_multiple_of(GROUP));
/// The plane of a cell that has no more boundaries.
static VACANT: [u8; limits::DIRECTIONS as usize] = [Ray::NONE; limits::DIRECTIONS as usize];

/// Plane `j` holds boundary `j` of every direction, so that each step works on all directions at
/// once. The planes are odd in number, and a direction with fewer boundaries is padded with the range.
#[derive(Default)]
pub(super) struct Profile {
    directions: usize,
    range: f32,
    planes: Vec<f32>,
    /// The x and the z of each of the map's directions.
    axes: [Vec<f32>; 2],
}

impl Profile {
    /// Seen to `range` all round.
    pub fn open(&mut self, directions: usize, range: f32) {
        (self.directions, self.range) = (directions, range);
        self.planes.clear();
        self.planes.resize(directions, range);
    }

    pub fn directions(&self) -> usize {
        self.directions
    }

    pub fn planes(&self) -> impl Iterator<Item = &[f32]> {
        self.planes.chunks_exact(self.directions)
    }

    /// Metres beyond which nothing is seen, in each sector.
    pub fn reaches(&self) -> [f32; SECTORS] {
        let mut planes = self.planes();
        let mut reaches = planes.next().unwrap_or_default().to_vec();
        while let (Some(begins), Some(ends)) = (planes.next(), planes.next()) {
            for ((reach, &begin), &end) in reaches.iter_mut().zip(begins).zip(ends) {
                *reach = if begin < end { end } else { *reach };
            }
        }
        reaches.push(reaches[0]);
        std::array::from_fn(|sector| {
            let [first, last] =
                [sector * self.directions / SECTORS, ((sector + 1) * self.directions).div_ceil(SECTORS)];
            reaches[first..=last].iter().copied().fold(0.0, greatest)
        })
    }

    pub fn range(&self) -> f32 {
        self.range
    }

    /// Hides in one direction what lies between pairs of `boundaries`, besides what is hidden there already.
    #[inline]
    pub fn hide(&mut self, direction: usize, boundaries: &[f32]) {
        if self.planes[direction] >= self.range {
            return self.set(direction, boundaries);
        }
        let (mut before, mut spans) = (Spans::CLEAR, Spans::CLEAR);
        boundaries.iter().for_each(|&boundary| spans.flip_keeping_largest(boundary));
        for boundary in
            self.planes.iter_mut().skip(direction).step_by(self.directions).filter(|at| **at < self.range)
        {
            before.flip_at(std::mem::replace(boundary, self.range));
        }
        self.set(direction, before.intersection(&spans).boundaries());
    }

    /// Gives a direction that is open its boundaries.
    fn set(&mut self, direction: usize, boundaries: &[f32]) {
        let range = self.range;
        for (plane, &boundary) in boundaries.iter().take_while(|&&at| at < range).enumerate() {
            self.need_planes(plane + 1);
            self.planes[plane * self.directions + direction] = boundary;
        }
    }

    fn need_planes(&mut self, count: usize) {
        self.planes.resize(self.planes.len().max((count | 1) * self.directions), self.range);
    }

    /// Blends the cells around a viewer that the map serves.
    pub fn blend(&mut self, observer: &Observer, range: f32) {
        let (sight, count) = (observer.sight, observer.sight.directions.len());
        let (step, reach) = (sight.map().map_or(0.0, |map| map.manifest().step()), sight.tolerance().reach);
        if self.axes[0].is_empty() {
            self.axes = [0, 1].map(|axis| sight.directions.iter().map(|direction| direction[axis]).collect());
        }
        self.open(count, range);
        let cells = observer.cells.each_ref().map(Option::as_ref);
        let weights = cells.map(|blend| blend.map_or(0.0, |blend| blend.weight));
        let shifts = cells.map(|blend| blend.map(|blend| blend.offset).unwrap_or_default());
        let drift = shifts.iter().fold(0.0, |drift, shift| greatest(drift, shift.length()));
        // No boundary from this many steps on can come within the range.
        let beyond = ((range + drift + reach) / step + 1.0) as u8;
        let stored = |plane: usize| {
            let place = plane * count..(plane + 1) * count;
            cells.map(|blend| {
                blend.and_then(|blend| blend.cell.planes().get(place.clone())).unwrap_or(&VACANT)
            })
        };

        // Up to two boundaries a direction, those of the four cells pair off, and are blended plane by plane.
        for plane in 0..2 {
            let stored = stored(plane);
            for group in self.groups_within(stored, beyond) {
                self.need_planes(plane + 1);
                let [xs, zs] = self.axes.each_ref().map(|axis| &axis[group.clone()]);
                let (stored, blended) =
                    (stored.map(|bytes| &bytes[group.clone()]), &mut self.planes[plane * count..][group]);
                for index in 0..blended.len() {
                    // A cell that lies ahead of the viewer has the same ridge that much nearer.
                    let metres = |cell: usize| {
                        let (steps, shift) = (f32::from(stored[cell][index]), shifts[cell]);
                        let metres = steps * step + (shift.x * xs[index] + shift.y * zs[index]);
                        if steps == f32::from(Ray::NONE) { NEVER } else { metres }
                    };
                    let boundary = consensus([metres(0), metres(1), metres(2), metres(3)], weights, reach);
                    blended[index] = least(greatest(boundary, 0.0), range);
                }
            }
        }
        // With more, the cells vote on each stretch, as they do for a unit.
        let (third, within) = (stored(2), (range / step) as u8);
        for direction in self.groups_within(third, within).into_iter().flatten() {
            if third.iter().any(|bytes| bytes[direction] < within) {
                self.planes.iter_mut().skip(direction).step_by(count).for_each(|boundary| *boundary = range);
                self.set(direction, observer.spans(direction as u32).boundaries());
            }
        }
    }

    /// Runs of directions, in whole groups, that hold all those in which a cell has a boundary before `steps`.
    fn groups_within(&self, cells: [&[u8]; 4], steps: u8) -> Vec<Range<usize>> {
        let ([a, b, c, d], mut runs) =
            (cells.map(|bytes| &bytes[..self.directions]), Vec::<Range<usize>>::new());
        let mut within = [0; limits::DIRECTIONS as usize];
        for (index, within) in within[..self.directions].iter_mut().enumerate() {
            *within = u8::from(a[index].min(b[index]).min(c[index].min(d[index])) < steps);
        }
        for (first, group) in (0..self.directions).step_by(GROUP).zip(within.as_chunks::<GROUP>().0) {
            let end = (first + GROUP).min(self.directions);
            match runs.last_mut() {
                _ if *group == [0; GROUP] => {}
                Some(run) if run.end == first => run.end = end,
                _ => runs.push(first..end),
            }
        }
        runs
    }

    /// Makes each seen span end `offset` metres later, but for an empty first one, and puts each direction's boundaries in order.
    pub fn carry_on(&mut self, offset: f32) {
        let (range, mut before) = (self.range, None::<&mut [f32]>);
        for (index, plane) in self.planes.chunks_exact_mut(self.directions).enumerate() {
            if index % 2 == 0 {
                plane
                    .iter_mut()
                    .for_each(|end| *end = if *end > 0.0 { least(*end + offset, range) } else { 0.0 });
            }
            if let Some(before) = before {
                plane.iter_mut().zip(before).for_each(|(next, before)| *next = greatest(*next, *before));
            }
            before = Some(plane);
        }
    }
}

/// The weighted median of four cells' boundaries, moved towards the others by at most `reach` each.
/// So close boundaries are averaged, and one far off, as at a silhouette, does not drag the rest.
#[inline(always)]
fn consensus(boundaries: [f32; 4], weights: [f32; 4], reach: f32) -> f32 {
    let sum = |term: &dyn Fn(usize) -> f32| (term(0) + term(1)) + (term(2) + term(3));
    let candidate = |at: f32| {
        let below = sum(&|cell| if boundaries[cell] <= at { weights[cell] } else { 0.0 });
        if below >= 0.5 { at } else { NEVER }
    };
    let [a, b, c, d] = boundaries;
    let median = least(least(candidate(a), candidate(b)), least(candidate(c), candidate(d)));
    median + sum(&|cell| weights[cell] * least(greatest(boundaries[cell] - median, -reach), reach))
}
