//! A shape's bounding volume hierarchy, in the [layout](crate::bvh) that fog uses too.

use glam::{Vec3, Vec3A};
use obvhs::bvh2::leaf_collapser::collapse;
use obvhs::ploc::{PlocBuilder, PlocSearchDistance, SortPrecision};

use super::bounds::{Aabb, Shaft};
use crate::bvh::{self, Node, Row};

/// Boxes visited for one shaft before the remaining subtrees are taken whole.
const SEARCH_BUDGET: u32 = 256;
/// A subtree up to this many times the size of a shaft's source stays whole, as most rays would meet its parts.
const WHOLE_SUBTREE: f32 = 2.5;

/// The rows for `triangles`. Boxes grow by `margin`, so that rounding loses no hit on a flat one.
pub(super) fn build(triangles: &[[Vec3; 3]], margin: f32) -> Vec<Row> {
    if triangles.is_empty() {
        return Vec::new();
    }
    let boxes: Vec<_> = triangles
        .iter()
        .map(|corners| Aabb::around(*corners).grown(margin))
        .map(|bounds| obvhs::aabb::Aabb::new(bounds.min, bounds.max))
        .collect();
    let indices = (0..boxes.len() as u32).collect();
    let mut tree = PlocBuilder::new().build(PlocSearchDistance::Low, &boxes, indices, SortPrecision::U64, 0);
    collapse(&mut tree, 4, 2.0);
    bvh::flatten(&tree, |slot| (triangles[tree.primitive_indices[slot] as usize], 0))
}

fn bounds_of(node: &Node) -> Aabb {
    Aabb { min: node.min, max: node.max }
}

/// Calls `found(begin, end)` with the rows of the subtrees that a ray in `shaft` can meet, so that
/// rays start near the leaves.
pub(super) fn search(rows: &[Row], shaft: &Shaft, mut found: impl FnMut(u32, u32)) {
    let small = WHOLE_SUBTREE * shaft.from.radius();
    let (mut at, mut visited) = (0, 0);
    while at < rows.len() {
        let node = Node::at(rows, at);
        visited += 1;
        at = if !shaft.touches(&bounds_of(&node)) {
            node.end
        } else if node.is_leaf() || bounds_of(&node).radius() <= small || visited > SEARCH_BUDGET {
            found(at as u32, node.end as u32);
            node.end
        } else {
            node.next
        };
    }
}

/// Visits the triangles under the boxes that `enter` accepts.
pub(super) fn walk(rows: &[Row], mut enter: impl FnMut(&Aabb) -> bool, mut visit: impl FnMut([Vec3A; 3])) {
    let mut at = 0;
    while at < rows.len() {
        let node = Node::at(rows, at);
        at = if enter(&bounds_of(&node)) {
            node.triangles().for_each(&mut visit);
            node.next
        } else {
            node.end
        };
    }
}
