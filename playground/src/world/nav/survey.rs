//! Finds each cell's floors, and which of them can be walked on.

use super::{Fence, HEAD, KNEE, Nav, Node, OVERLAP, STEPS, cells_between};
use crate::modelling::clipping::{bounds_of, corners_of, meets, remains};
use crate::modelling::shapes::lift;
use crate::parts::Parts;
use crate::world::spot::floors;
use fogline::Level;
use fogline::glam::{IVec2, Vec3, Vec3Swizzles};
use fogline::level::{Bounds, Rect};

/// Among lines, ground that reaches the level's edge and has no door counts for this much less. It is mostly the
/// blank paper around a dungeon.
const OUTSKIRTS: usize = 12;
/// The most floors of a cell that are walked on, from the lowest.
const MOST_FLOORS: usize = 32;

impl Nav {
    /// Looks again at the floors in and around `area`. The largest connected ground stays as it was.
    pub fn survey(&mut self, level: &Level, area: Rect) {
        let first = (self.cell_at(area.min) - 2).max(IVec2::ZERO);
        let last = (self.cell_at(area.max) + 2).min(self.size - 1);
        for cell in cells_between(first, last) {
            self.set_floors(cell, &floors(level, self.center(cell)));
        }
        for cell in cells_between(first, last) {
            for node in self.nodes(cell) {
                let mut around = STEPS.iter().filter_map(|&step| self.beside(node, step));
                let walkable = self.heights[node] > self.shore
                    && (self.steepest.is_infinite()
                        || !around.any(|other| self.is_hazard(level, node, other)));
                self.walkable[node] = walkable;
            }
        }
        self.close_under_objects(level, first, last);
    }

    fn set_floors(&mut self, cell: IVec2, floors: &[f32]) {
        let nodes = self.heights.len().max(floors.len().min(MOST_FLOORS) * self.cell_count());
        self.heights.resize(nodes, f32::NAN);
        self.walkable.resize(nodes, false);
        self.covered.resize(nodes, false);
        for (rank, node) in self.nodes(cell).enumerate() {
            self.heights[node] = floors.get(rank).copied().unwrap_or(f32::NAN);
        }
    }

    /// Closes those nodes of the cells from `first` to `last` on which a unit would touch an object.
    fn close_under_objects(&mut self, level: &Level, first: IVec2, last: IVec2) {
        let (half, slack) = (self.cell * (0.5 + OVERLAP), self.cell * OVERLAP);
        let area = Rect { min: self.center(first) - half, max: self.center(last) + half };
        for object in Parts::of(level).objects(Some(area)) {
            for triangle in corners_of(&remains(level, object)) {
                let Bounds { min, max } = bounds_of(triangle);
                let (from, to) =
                    (self.cell_at(min.xz() - slack).max(first), self.cell_at(max.xz() + slack).min(last));
                for cell in cells_between(from, to) {
                    for node in self.nodes(cell) {
                        let (at, floor) = (self.center(cell), self.heights[node]);
                        let body = Bounds {
                            min: lift(at - half, floor + KNEE * self.stature),
                            max: lift(at + half, floor + HEAD * self.stature),
                        };
                        self.walkable[node] = self.walkable[node] && !meets(triangle, body);
                    }
                }
            }
        }
    }

    /// Whether a unit must keep away from a node because of the step to the one beside it.
    fn is_hazard(&self, level: &Level, node: Node, other: Node) -> bool {
        let [from, to] = [node, other].map(|node| self.point(node) + Vec3::Y * 0.9 * self.stature);
        if to.y.is_nan() {
            return !self.on_squares;
        }
        let thin_walls = !self.on_squares && self.properties.has_walls();
        (from.y - to.y).abs() > self.climb(from.xz().distance(to.xz()))
            || thin_walls && !level.clear(from, to)
    }

    pub(super) fn largest_region(&self) -> Vec<u32> {
        let is_passable = |node: Node| self.walkable[node] && self.fence_at(node) != Fence::Wall;
        let mut left: Vec<bool> = (0..self.walkable.len()).map(is_passable).collect();
        let (mut largest, mut most) = (Vec::new(), 0);
        for first in 0..left.len() {
            if !std::mem::take(&mut left[first]) {
                continue;
            }
            let (mut region, mut done) = (vec![first as u32], 0);
            while let Some(&node) = region.get(done) {
                let around = STEPS.iter().filter_map(|&step| self.beside(node as usize, step));
                region.extend(around.filter(|&next| std::mem::take(&mut left[next])).map(|next| next as u32));
                done += 1;
            }
            let worth = region.len() * if self.is_outskirts(&region) { 1 } else { OUTSKIRTS };
            if worth > most {
                (largest, most) = (region, worth);
            }
        }
        largest.sort_unstable();
        largest
    }

    fn is_outskirts(&self, region: &[u32]) -> bool {
        let nodes = || region.iter().map(|&node| node as Node);
        let is_on_edge = |node| STEPS.iter().any(|&step| self.beside(node, step).is_none());
        !self.fences.is_empty()
            && nodes().any(is_on_edge)
            && nodes().all(|node| self.fence_at(node) == Fence::None)
    }
}
