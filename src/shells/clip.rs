//! Finds the cells that a triangle passes over, and its heights in each, by clipping it to rows and then to
//! columns as Recast does.

use super::shape::Triangle;
use crate::level::{Bounds, Raster, Squares};
use crate::math;
use glam::{UVec2, Vec3, Vec3Swizzles};
use std::ops::Range;

/// Cells by which a cell is widened. A position that is rebuilt from depth misses its surface by a little.
const MARGIN: f32 = 0.1;

/// A triangle's part over one cell.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub cell: UVec2,
    /// World Y.
    pub low: f32,
    pub high: f32,
    /// Whether it is over the cell itself, and not only over its margin.
    pub is_inside: bool,
}

/// A triangle after up to four clips.
#[derive(Clone, Copy)]
struct Polygon {
    corners: [Vec3; 8],
    count: usize,
}

impl Polygon {
    const EMPTY: Self = Self { corners: [Vec3::ZERO; 8], count: 0 };

    fn push(&mut self, corner: Vec3) {
        if let Some(slot) = self.corners.get_mut(self.count) {
            (*slot, self.count) = (corner, self.count + 1);
        }
    }

    /// Its part where `depth` is not negative.
    fn clipped(&self, depth: impl Fn(Vec3) -> f32) -> Self {
        let mut kept = Self::EMPTY;
        math::clip_polygon(&self.corners[..self.count], depth, |corner| kept.push(corner));
        kept
    }

    /// Its part over one row or column of cells, and `margin` cells to either side.
    fn within<const AXIS: usize>(&self, line: u32, margin: f32) -> Self {
        let (low, high) = (line as f32 - margin, line as f32 + 1.0 + margin);
        self.clipped(|at| at[AXIS] - low).clipped(|at| high - at[AXIS])
    }

    fn bounds(&self) -> Option<Bounds> {
        let boxes = self.corners[..self.count].iter().map(|&at| Bounds { min: at, max: at });
        boxes.reduce(|one, other| Bounds { min: one.min.min(other.min), max: one.max.max(other.max) })
    }
}

pub(super) fn rasterize(raster: Raster, triangle: Triangle, visit: impl FnMut(Hit)) {
    rasterize_within(raster, Squares { first: UVec2::ZERO, end: raster.count }, triangle, visit);
}

/// Visits only the cells of `window`.
pub(super) fn rasterize_within(
    raster: Raster,
    window: Squares,
    triangle: Triangle,
    mut visit: impl FnMut(Hit),
) {
    let mut whole = Polygon::EMPTY;
    triangle.iter().for_each(|at| whole.push(((at.xz() - raster.origin) / raster.size).extend(at.y).xzy()));
    let lines =
        |low: f32, high: f32, count: u32| (low - MARGIN) as u32..((high + MARGIN + 1.0) as u32).min(count);
    let within =
        |lines: Range<u32>, axis: usize| lines.start.max(window.first[axis])..lines.end.min(window.end[axis]);
    let Some(all) = whole.bounds() else { return };
    for z in within(lines(all.min.z, all.max.z, raster.count.y), 1) {
        let strip = whole.within::<2>(z, MARGIN);
        let Some(row) = strip.bounds() else { continue };
        let columns = lines(row.min.x, row.max.x, raster.count.x);
        let exact = strip.within::<2>(z, 0.0).bounds();
        let needs_clip = columns.len() > 1 && row.min.y < row.max.y;
        for x in within(columns, 0) {
            let part = if needs_clip { strip.within::<0>(x, MARGIN).bounds() } else { Some(row) };
            let (Some(Bounds { min, max }), cell) = (part, UVec2::new(x, z)) else { continue };
            let is_inside = exact.is_some_and(|it| it.max.x >= x as f32 && it.min.x < x as f32 + 1.0);
            visit(Hit { cell, low: min.y, high: max.y, is_inside });
        }
    }
}
