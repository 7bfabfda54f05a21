//! A regular division of the ground: a grid's squares, a heightfield's quads or a level's columns.

use super::bounds::Rect;
use crate::{Error, Result, limits, math::walk};
use glam::{IVec2, UVec2, Vec2};

/// Equal rectangles, called squares here, numbered row by row.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Raster {
    /// The outer corner of the first square.
    pub origin: Vec2,
    /// One square's size in metres.
    pub size: Vec2,
    /// Squares along X and Z; at least one each way.
    pub count: UVec2,
}

/// The squares from `first` up to, but not including, `end`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Squares {
    pub first: UVec2,
    pub end: UVec2,
}

impl Squares {
    /// Row by row.
    pub fn iter(self) -> impl Iterator<Item = UVec2> {
        let Self { first, end } = self;
        (first.y..end.y).flat_map(move |z| (first.x..end.x).map(move |x| UVec2::new(x, z)))
    }

    /// Its squares along X and Z.
    pub fn size(self) -> UVec2 {
        self.end - self.first
    }

    #[inline]
    pub fn contains(self, square: UVec2) -> bool {
        square.cmpge(self.first).all() && square.cmplt(self.end).all()
    }

    /// The place of one of its squares in the order of [`iter`](Self::iter).
    #[inline]
    pub fn place_of(self, square: UVec2) -> usize {
        ((square.y - self.first.y) * self.size().x + square.x - self.first.x) as usize
    }

    /// With `margin` more squares on every side, as far as a raster of `count` has them.
    pub fn grown(self, margin: u32, count: UVec2) -> Self {
        Self { first: self.first.saturating_sub(UVec2::splat(margin)), end: (self.end + margin).min(count) }
    }
}

impl Raster {
    pub fn len(&self) -> usize {
        self.count.element_product() as usize
    }

    /// The square that holds `point`, or the nearest.
    #[inline]
    pub fn square_at(&self, point: Vec2) -> UVec2 {
        ((point - self.origin) / self.size).as_uvec2().min(self.count - 1)
    }

    #[inline]
    pub fn index(&self, square: UVec2) -> usize {
        (square.y * self.count.x + square.x) as usize
    }

    /// The index of the square that holds `point`, or of the nearest.
    #[inline]
    pub fn index_at(&self, point: Vec2) -> usize {
        self.index(self.square_at(point))
    }

    /// The squares at `from + step * n` for each `n` from 0 on, or the nearest ones.
    #[inline]
    pub fn squares_along(&self, from: Vec2, step: Vec2) -> impl Iterator<Item = UVec2> + use<> {
        /// Bits after the point.
        const FRACTION: u32 = 16;
        let fixed = |metres: Vec2| (metres / self.size * (1 << FRACTION) as f32).as_ivec2();
        let (step, last) = (fixed(step), (self.count - 1).as_ivec2());
        let places =
            std::iter::successors(Some(fixed(from - self.origin)), move |at| Some(at.wrapping_add(step)));
        places.map(move |at| (at >> FRACTION).clamp(IVec2::ZERO, last).as_uvec2())
    }

    pub fn square(&self, index: usize) -> UVec2 {
        UVec2::new(index as u32 % self.count.x, index as u32 / self.count.x)
    }

    /// A square's corner at the least x and z.
    #[inline]
    pub fn corner(&self, square: UVec2) -> Vec2 {
        self.origin + square.as_vec2() * self.size
    }

    pub fn center(&self, square: UVec2) -> Vec2 {
        self.origin + (square.as_vec2() + 0.5) * self.size
    }

    /// The squares whose centres lie in `rect`.
    pub fn covered(&self, rect: Rect) -> Squares {
        let first = ((rect.min - self.origin) / self.size - 0.5).ceil().as_uvec2();
        Squares { first, end: ((rect.max - self.origin) / self.size + 0.5).as_uvec2().min(self.count) }
    }

    /// The squares that `rect` touches.
    pub fn touched(&self, rect: Rect) -> Squares {
        let first = ((rect.min - self.origin) / self.size).as_uvec2().min(self.count);
        Squares {
            first,
            end: ((rect.max - self.origin) / self.size + 1.0).as_uvec2().clamp(first, self.count),
        }
    }

    /// The same, but for a rectangle outside, the squares nearest to it.
    pub fn under(&self, rect: Rect) -> Squares {
        Squares { first: self.square_at(rect.min), end: self.square_at(rect.max) + 1 }
    }

    /// As [`walk`], between two points in metres, but visits only the barriers. `clearance` holds each
    /// square's distance to the nearest, and lets the walk leap over open ground.
    #[inline(always)]
    pub fn walk_near_barriers<T>(
        &self,
        clearance: &(impl std::ops::Index<usize, Output = u8> + ?Sized),
        from: Vec2,
        to: Vec2,
        mut visit: impl FnMut(UVec2, f32, f32) -> Option<T>,
    ) -> Option<T> {
        /// A leap costs about as much as this many steps.
        const WORTH_A_LEAP: u8 = 6;
        let [from, to] = [from, to].map(|point| (point - self.origin) / self.size);
        let (along, count) = (to - from, self.count);
        let per_square = 1.0 / along.abs().max_element();
        // A leap stops a square short of the barrier, and half of one more against rounding.
        let leap = |free: u8| (f32::from(free) - 1.5) * per_square;
        let mut done = 0.0;
        while done < 1.0 {
            let start = from + along * done;
            let inside = start.cmpge(Vec2::ZERO).all() && start.cmplt(count.as_vec2()).all();
            let free = if inside { clearance[self.index(start.as_uvec2())] } else { 0 };
            if free > 2 {
                done += leap(free);
                continue;
            }
            let whole = |part: f32| done + part * (1.0 - done);
            let stop = walk(start, to, count, |square, enter, leave| match clearance[self.index(square)] {
                0 => visit(square, whole(enter), whole(leave)).map(Ok),
                free @ WORTH_A_LEAP.. => Some(Err(whole(enter) + leap(free))),
                _ => None,
            });
            match stop? {
                Ok(answer) => return Some(answer),
                Err(next) => done = next.max(done.next_up()),
            }
        }
        None
    }
}

/// Refuses heights that are no raster of `least` to `most` values a side. `what` names it.
pub(super) fn check_raster(
    what: &str,
    size: UVec2,
    least: u32,
    most: u64,
    values: usize,
    spacing: Vec2,
) -> Result<()> {
    let (width, depth) = size.into();
    limits::check(&format!("on one side of a {what}"), size.max_element().into(), most)?;
    if size.min_element() < least {
        return Err(Error::invalid(format!(
            "a {what} of {width} × {depth} is too small: it needs {least} × {least}"
        )));
    }
    if values as u64 != u64::from(width) * u64::from(depth) {
        return Err(Error::invalid(format!("a {what} of {width} × {depth} was given {values} heights")));
    }
    if !spacing.is_finite() || spacing.min_element() < 1e-4 {
        return Err(Error::invalid(format!(
            "the {what}'s spacing is {spacing} m: expected 0.0001 m or more"
        )));
    }
    Ok(())
}
