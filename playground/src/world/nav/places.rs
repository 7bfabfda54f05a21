//! Places on the largest connected ground, for units to start at and to stroll to.

use super::{Nav, Node, STEPS};
use crate::modelling::shapes::lift;
use fogline::glam::{DVec2, Vec2, Vec3, Vec3Swizzles};

/// A cell of more metres than this belongs to a landscape, not to a map made for units.
const VAST_CELL: f32 = 4.0;

impl Nav {
    /// The point of a node, or else the middle of the level.
    fn point_or_middle(&self, node: Option<Node>) -> Vec3 {
        node.map_or(lift(self.center(self.size / 2), 0.0), |node| self.point(node))
    }

    /// Of the free points of that ground at `at`, the one that is nearest to height `y`.
    fn on_mainland(&self, at: Vec2, y: f32) -> Option<Vec3> {
        let is_free =
            |&node: &Node| self.is_open(node) && self.mainland.binary_search(&(node as u32)).is_ok();
        let floors = self.nodes(self.cell_at(at)).filter(is_free).map(|node| self.heights[node]);
        floors.min_by_key(|floor| (floor - y).abs().to_bits()).map(|floor| lift(at, floor))
    }

    /// Open ground near the middle of it.
    pub fn hub(&self) -> Vec3 {
        let nodes = || self.mainland.iter().map(|&node| node as usize);
        let middle =
            nodes().map(|node| self.cell_of(node).as_dvec2()).sum::<DVec2>() / self.mainland.len() as f64;
        let hemmed = |node: Node| {
            let around = [1, 2, 4, 6].into_iter().flat_map(|reach| STEPS.map(|step| step * reach));
            around
                .filter(|&step| self.open_node(self.cell_of(node) + step, self.heights[node]).is_none())
                .count()
        };
        let cost = |&node: &Node| {
            (self.cell_of(node).as_dvec2().distance(middle) + 6.0 * hemmed(node) as f64) as u32
        };
        self.point_or_middle(nodes().min_by_key(cost))
    }

    /// Its area.
    pub fn mainland_area(&self) -> f32 {
        self.mainland.len() as f32 * self.cell.element_product()
    }

    /// A point anywhere on it.
    pub fn anywhere(&self, random: &mut fastrand::Rng) -> Vec3 {
        let mut pick = || {
            self.mainland
                .get(random.u32(..self.mainland.len().max(1) as u32) as usize)
                .map(|&node| node as usize)
        };
        let node = (0..8).filter_map(|_| pick()).find(|&node| self.is_open(node)).or_else(pick);
        self.point_or_middle(node)
    }

    /// A point of it within `radius` of `center` and on the nearest floor, or farther off where there is none.
    pub fn somewhere_near(&self, center: Vec3, radius: f32, random: &mut fastrand::Rng) -> Vec3 {
        // The cells of a vast level are wider than a view, and are no measure of what is near.
        let is_vast = self.cell.max_element() > VAST_CELL * self.stature;
        let radius = if is_vast { radius } else { radius.max(self.cell.x) };
        let mut tries = (0..48).map(|attempt| {
            let reach = radius * (1.0 + (attempt / 8) as f32 * 0.5) * random.f32().sqrt();
            let at = center.xz() + Vec2::from_angle(random.f32() * std::f32::consts::TAU) * reach;
            // Away from the cell's edges, so that nobody stands half in a wall.
            if is_vast && !self.on_squares { at } else { at.midpoint(self.center(self.cell_at(at))) }
        });
        let found = tries.find_map(|at| self.on_mainland(at, center.y));
        found.unwrap_or_else(|| self.anywhere(random))
    }
}
