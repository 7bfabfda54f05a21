//! The sweep over a mesh.
//!
//! The upright plane of a ray cuts the mesh into segments. From the eye, each covers an interval
//! of slopes, and hides the targets beyond it whose slopes fall in that interval. No single
//! horizon is kept, so sight passes under a bridge.

use super::{Plan, Site, mask::Mask};
use crate::{Level, level::Columns};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// Nothing nearer to the eye than this many metres counts, which keeps slopes finite.
const NEAREST: f32 = 1e-3;

/// The triangles around one tile of cells.
pub(super) struct MeshSweep<'a> {
    plan: &'a Plan,
    columns: &'a Columns,
    simd: fearless_simd::Level,
    /// The point that `triangles` are relative to, for precision.
    center: Vec2,
    triangles: Vec<[Vec3; 3]>,
    /// One over each step's distance.
    inverses: [f32; 256],
    /// For each cell, its plane's cuts: both ends' distance along the ray, and height.
    cuts: Vec<Vec<[Vec2; 2]>>,
}

impl<'a> MeshSweep<'a> {
    pub fn new(plan: &'a Plan, level: &'a Level, sites: &[Site], simd: fearless_simd::Level) -> Self {
        let (first, last) = (sites[0].position, sites[sites.len() - 1].position);
        let (center, mut triangles) = ((first + last) / 2.0, Vec::new());
        level.triangles_over(first - plan.range, last + plan.range, |triangle| {
            triangles.push(triangle.map(|corner| corner - Vec3::new(center.x, 0.0, center.y)));
        });
        let inverses = std::array::from_fn(|step| 1.0 / plan.distance(step));
        Self {
            plan,
            columns: level.columns(),
            simd,
            center,
            triangles,
            inverses,
            cuts: vec![Vec::new(); sites.len()],
        }
    }

    /// Writes what the mesh hides from each cell in one direction.
    pub fn sweep(&mut self, sites: &[Site], direction: Vec2, masks: &mut [Mask]) {
        self.slice(sites, direction);
        for ((site, cuts), mask) in sites.iter().zip(&self.cuts).zip(masks) {
            if let Some(eye) = site.eye {
                *mask =
                    fearless_simd::dispatch!(self.simd, _ => self.shade(site.position, eye, direction, cuts));
            }
        }
    }

    /// Cuts every triangle with the plane of every cell that passes through it.
    fn slice(&mut self, sites: &[Site], direction: Vec2) {
        self.cuts.iter_mut().for_each(Vec::clear);
        let turn = |point: Vec2| Vec2::new(point.dot(direction), point.dot(direction.perp()));
        let open = sites.iter().enumerate().filter(|(_, site)| site.eye.is_some());
        let mut cells: Vec<(Vec2, usize)> =
            open.map(|(cell, site)| (turn(site.position - self.center), cell)).collect();
        cells.sort_unstable_by(|a, b| a.0.y.total_cmp(&b.0.y));
        let (min, max) =
            cells.iter().fold((Vec2::MAX, Vec2::MIN), |(min, max), cell| (min.min(cell.0), max.max(cell.0)));
        for triangle in &self.triangles {
            // Along the ray, up, and across it.
            let mut corners = triangle.map(|corner| turn(corner.xz()).extend(corner.y).xzy());
            let [a, b, c] = corners;
            let (low, high) = (a.min(b).min(c), a.max(b).max(c));
            if (high.z < min.y) | (low.z > max.y) | (high.x < min.x) | (low.x > max.x + self.plan.range) {
                continue;
            }
            corners.sort_unstable_by(|a, b| a.z.total_cmp(&b.z));
            let [a, b, c] = corners;
            let rate = |from: Vec3, to: Vec3| (to - from).xy() / (to.z - from.z);
            let (long, lower, upper) = (rate(a, c), rate(a, b), rate(b, c));
            let crossed = &cells[cells.partition_point(|cell| cell.0.y < a.z)..];
            for &(at, cell) in crossed.iter().take_while(|cell| cell.0.y < c.z) {
                let short =
                    if at.y < b.z { a.xy() + lower * (at.y - a.z) } else { b.xy() + upper * (at.y - b.z) };
                let [p, q] = [a.xy() + long * (at.y - a.z), short].map(|end| Vec2::new(end.x - at.x, end.y));
                let ends = if p.x <= q.x { [p, q] } else { [q, p] };
                if ends[1].x > NEAREST && ends[0].x < self.plan.range {
                    self.cuts[cell].push(ends);
                }
            }
        }
    }

    #[inline(always)]
    fn shade(&self, from: Vec2, eye: f32, direction: Vec2, cuts: &[[Vec2; 2]]) -> Mask {
        let (plan, columns) = (self.plan, self.columns);
        // Each target's slope. Over a hole, the last ground goes on, which adds no boundary.
        let (mut slopes, mut rise) = ([0.0; 256], plan.target_height - plan.eye_height);
        for (step, slope) in slopes[..plan.steps].iter_mut().enumerate() {
            let ground = columns.ground[columns.index_at(from + direction * plan.distance(step))];
            rise = if ground.is_nan() { rise } else { ground + plan.target_height - eye };
            *slope = rise * self.inverses[step];
        }
        let mut hidden = [0_u8; 256];
        let step_at = |distance: f32| ((distance / plan.step + 0.5) as usize).min(plan.steps);
        for &[near, far] in cuts {
            let gradient = (far.y - near.y) / (far.x - near.x);
            let start = if near.x < NEAREST {
                Vec2::new(NEAREST, near.y + gradient * (NEAREST - near.x))
            } else {
                near
            };
            let (entry, exit) = ((start.y - eye) / start.x, (far.y - eye) / far.x);
            // A target over or under the segment has only its nearer part in the way.
            for step in step_at(start.x)..step_at(far.x) {
                let reached = gradient + (start.y - eye - gradient * start.x) * self.inverses[step];
                hidden[step] |= u8::from((slopes[step] - entry) * (slopes[step] - reached) < 0.0);
            }
            let (low, high) = if entry < exit { (entry, exit) } else { (exit, entry) };
            let beyond = step_at(far.x)..plan.steps;
            for (hidden, &slope) in hidden[beyond.clone()].iter_mut().zip(&slopes[beyond]) {
                *hidden |= u8::from((slope >= low) & (slope <= high));
            }
        }
        let mut mask = Mask::default();
        for (step, &hidden) in hidden.iter().enumerate() {
            mask.0[step / 64] |= u64::from(hidden) << (step % 64);
        }
        mask
    }
}
