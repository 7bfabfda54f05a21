//! Turns a mesh into columns of solid intervals.

use super::{Columns, Level, mesh::pierce};
use crate::math::clip;
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

/// Columns that a mesh gets at most, give or take a row.
const BUDGET: f32 = 2.0e6;
/// Rows rasterised at a time, to bound memory.
const BAND: u32 = 16;
/// A rise of this many metres between neighbours, or in one column, is a wall.
const STEP: f32 = 0.5;

/// What the triangles left in one column.
#[derive(Default, Clone)]
struct Stack {
    solids: Vec<[f32; 2]>,
    /// Where they cross its centre line, and whether they face up.
    surfaces: Vec<(f32, bool)>,
}

impl Level {
    /// The side in metres of a mesh's columns.
    pub(crate) fn column_size(&self) -> f32 {
        let extent = self.bounds().extent();
        let fine = (extent.max_element() / 256.0).clamp(1e-3, 0.125);
        fine.max((extent.element_product() / BUDGET).sqrt()).max(extent.max_element() / 4096.0)
    }

    /// A mesh as `count` columns of `size` metres, without regions.
    pub(crate) fn voxelize(&self, size: f32, count: UVec2) -> Columns {
        let origin = self.bounds().min.xz();
        let mut columns = Columns::blank(origin, Vec2::splat(size), count);
        let mut stacks = vec![Stack::default(); (count.x * BAND) as usize];
        columns.first.push(0);
        for band in (0..count.y).step_by(BAND as usize) {
            let rows = band..count.y.min(band + BAND);
            let corner = |x: u32, z: u32| origin + UVec2::new(x, z).as_vec2() * size;
            self.triangles_over(corner(0, rows.start), corner(count.x, rows.end), |triangle| {
                rasterize(&columns, triangle, rows.clone(), &mut stacks);
            });
            for stack in &mut stacks[..rows.len() * count.x as usize] {
                columns.ground.push(self.floor().ground(&mut stack.surfaces).unwrap_or(f32::NAN));
                stack.solids.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
                stack.solids.dedup_by(|upper, lower| {
                    let joined = upper[0] <= lower[1] + 0.01;
                    if joined {
                        lower[1] = lower[1].max(upper[1]);
                    }
                    joined
                });
                columns.solids.append(&mut stack.solids);
                columns.first.push(columns.solids.len() as u32);
                stack.surfaces.clear();
            }
        }
        columns
    }
}

/// The columns of a mesh level, without regions, and which of them are barriers.
pub(super) fn columns(level: &Level) -> (Columns, Vec<bool>) {
    let size = level.column_size();
    let columns = level.voxelize(size, (level.bounds().extent() / size).ceil().as_uvec2().max(UVec2::ONE));
    let barrier = barriers(&columns, level.floor().headroom);
    (columns, barrier)
}

/// Adds a triangle to every column of `rows` that it touches.
fn rasterize(columns: &Columns, triangle: [Vec3; 3], rows: std::ops::Range<u32>, stacks: &mut [Stack]) {
    let [a, b, c] = triangle;
    let (first, last) = (columns.column_at(a.min(b).min(c).xz()), columns.column_at(a.max(b).max(c).xz()));
    let (size, slack) = (columns.size.x, columns.size.x * 1e-3);
    let mut strip = Vec::with_capacity(6);
    for z in first.y.max(rows.start)..(last.y + 1).min(rows.end) {
        // The outline of the triangle's part within this row.
        let near = columns.origin.y + z as f32 * size;
        strip.clear();
        for (from, to) in [(a, b), (b, c), (c, a)] {
            let span = clip((0.0, 1.0), from.z, to.z - from.z, near - slack, near + size + slack);
            strip.extend(span.into_iter().flat_map(|(t0, t1)| [t0, t1]).map(|t| from + (to - from) * t));
        }
        let ends = strip.iter().map(|point| columns.column_at(point.xz()).x);
        for x in ends.clone().min().unwrap_or(1)..=ends.max().unwrap_or(0) {
            let left = columns.origin.x + x as f32 * size;
            let mut solid = [f32::INFINITY, f32::NEG_INFINITY];
            for (from, to) in strip.iter().zip(strip.iter().cycle().skip(1)) {
                let span = clip((0.0, 1.0), from.x, to.x - from.x, left - slack, left + size + slack);
                for t in span.into_iter().flat_map(|(t0, t1)| [t0, t1]) {
                    let y = from.y + (to.y - from.y) * t;
                    solid = [solid[0].min(y), solid[1].max(y)];
                }
            }
            let stack = &mut stacks[((z - rows.start) * columns.width + x) as usize];
            stack.solids.extend((solid[0] <= solid[1]).then_some(solid));
            stack.surfaces.extend(pierce(Vec2::new(left, near) + size / 2.0, triangle));
        }
    }
}

/// The columns with no ground, with something solid at body height, or beside a step.
fn barriers(columns: &Columns, headroom: f32) -> Vec<bool> {
    let (width, step) = (columns.width as usize, STEP + columns.size.x);
    let is_barrier = |(index, &ground): (usize, &f32)| {
        let beside = [
            (index % width > 0).then(|| index - 1),
            (index % width + 1 < width).then_some(index + 1),
            index.checked_sub(width),
            Some(index + width).filter(|&below| below < columns.ground.len()),
        ];
        let in_the_way = |&[bottom, top]: &[f32; 2]| top > ground + step && bottom < ground + headroom;
        ground.is_nan()
            || columns.solids_of(index).iter().any(in_the_way)
            || beside.iter().flatten().any(|&other| (columns.ground[other] - ground).abs() > step)
    };
    columns.ground.iter().enumerate().map(is_barrier).collect()
}
