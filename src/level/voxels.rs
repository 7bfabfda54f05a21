//! Turns triangles into columns: what is solid in each, and which surfaces cross its centre line.

use super::bounds::Rect;
use super::raster::{Raster, Squares};
use super::tracer::pierce;
use crate::math::clip;
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

/// Rows rasterised at a time, to bound memory.
const BAND: u32 = 32;
/// The share of a column beyond a band in which triangles are looked for, so that rounding loses none.
const REACH: f32 = 0.125;
const NO_MARK: u32 = u32::MAX;
/// Metres between two solids, at most, for them to be one.
const TOUCHING: f32 = 0.01;

/// Is given triangles one by one.
pub(crate) type TriangleVisitor<'a> = dyn FnMut([Vec3; 3]) + 'a;

/// What the triangles left in one column. It holds every triangle that touches it.
#[derive(Default, Clone)]
pub(super) struct Stack {
    /// Bottom and top in world Y, lowest first.
    pub solids: Vec<[f32; 2]>,
    /// Where they cross its centre line, and whether they face up.
    pub surfaces: Vec<(f32, bool)>,
}

/// What one triangle left in one column.
struct Mark {
    /// Bottom and top; the top is lower if it left no solid.
    solid: [f32; 2],
    surface: Option<(f32, bool)>,
    /// The column's mark before this one.
    earlier: u32,
}

/// The marks in a band of columns, as a linked list for each.
#[derive(Default)]
struct Marks {
    all: Vec<Mark>,
    latest: Vec<u32>,
    /// The outline of a triangle's part within one row.
    strip: Vec<Vec3>,
}

/// Visits the columns in `window` row by row. They must be square. `triangles_over` gives the triangles of an area.
/// What a column holds does not depend on the window.
pub(super) fn voxelize(
    raster: Raster,
    window: Squares,
    triangles_over: impl Fn(Rect, &mut TriangleVisitor),
    mut visit: impl FnMut(UVec2, &mut Stack),
) {
    let (mut marks, mut stack) = (Marks::default(), Stack::default());
    for row in (window.first.y..window.end.y).step_by(BAND as usize) {
        let band =
            Squares { first: window.first.with_y(row), end: window.end.with_y(window.end.y.min(row + BAND)) };
        let area = Rect { min: raster.corner(band.first), max: raster.corner(band.end) };
        marks.all.clear();
        marks.latest.clear();
        marks.latest.resize(band.size().element_product() as usize, NO_MARK);
        triangles_over(area.grown(raster.size.x * REACH), &mut |triangle| {
            rasterize(raster, triangle, band, &mut marks)
        });
        for (column, mut next) in band.iter().zip(marks.latest.iter().copied()) {
            while let Some(&Mark { solid, surface, earlier }) = marks.all.get(next as usize) {
                if solid[0] <= solid[1] {
                    stack.solids.push(solid);
                }
                stack.surfaces.extend(surface);
                next = earlier;
            }
            stack.solids.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
            stack.solids.dedup_by(|upper, lower| {
                let joined = upper[0] <= lower[1] + TOUCHING;
                if joined {
                    lower[1] = lower[1].max(upper[1]);
                }
                joined
            });
            visit(column, &mut stack);
            stack.solids.clear();
            stack.surfaces.clear();
        }
    }
}

/// Adds a triangle to every column of `band` that it touches.
fn rasterize(raster: Raster, triangle: [Vec3; 3], band: Squares, Marks { all, latest, strip }: &mut Marks) {
    let [a, b, c] = triangle;
    let (first, last) = (raster.square_at(a.min(b).min(c).xz()), raster.square_at(a.max(b).max(c).xz()));
    let (size, slack) = (raster.size.x, raster.size.x * 1e-3);
    for z in first.y.max(band.first.y)..(last.y + 1).min(band.end.y) {
        let near = raster.origin.y + z as f32 * size;
        strip.clear();
        for (from, to) in [(a, b), (b, c), (c, a)] {
            let span = clip((0.0, 1.0), from.z, to.z - from.z, near - slack, near + size + slack);
            strip.extend(span.into_iter().flat_map(|(t0, t1)| [t0, t1]).map(|t| from + (to - from) * t));
        }
        let ends = strip.iter().map(|point| raster.square_at(point.xz()).x);
        let (west, east) = (ends.clone().min().unwrap_or(1), ends.max().unwrap_or(0));
        for x in west.max(band.first.x)..(east + 1).min(band.end.x) {
            let left = raster.origin.x + x as f32 * size;
            let is_plain = a.y == b.y && a.y == c.y && west < x && x < east;
            let solid =
                if is_plain { [a.y; 2] } else { heights_between(strip, left - slack, left + size + slack) };
            let earlier = std::mem::replace(&mut latest[band.place_of(UVec2::new(x, z))], all.len() as u32);
            all.push(Mark { solid, surface: pierce(Vec2::new(left, near) + size / 2.0, triangle), earlier });
        }
    }
}

/// The lowest and the highest that an outline is between two values of x.
fn heights_between(outline: &[Vec3], west: f32, east: f32) -> [f32; 2] {
    let (mut solid, mut from) = ([f32::INFINITY, f32::NEG_INFINITY], outline[outline.len() - 1]);
    for &to in outline {
        if let Some((t0, t1)) = clip((0.0, 1.0), from.x, to.x - from.x, west, east) {
            let [y0, y1] = [t0, t1].map(|t| from.y + (to.y - from.y) * t);
            solid = [solid[0].min(y0).min(y1), solid[1].max(y0).max(y1)];
        }
        from = to;
    }
    solid
}
