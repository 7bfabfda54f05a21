//! A bounding volume hierarchy laid out for a walk with no stack.
//!
//! Nodes come depth first, in rows of four words. A node is `[min, rows in its subtree]` and
//! `[max, triangles]`, followed by its triangles (a corner and two edges each) or its two children.
//! A ray that meets the box steps to what follows; one that misses skips the subtree.

use glam::{Vec3, Vec3A};
use obvhs::bvh2::leaf_collapser::collapse;
use obvhs::ploc::{PlocBuilder, PlocSearchDistance, SortPrecision};

use super::bounds::{Aabb, Shaft};

/// Four words of the geometry buffer.
pub(super) type Row = [u32; 4];

/// Boxes visited for one shaft before the remaining subtrees are taken whole.
const SEARCH_BUDGET: u32 = 256;

pub(super) fn row(vector: Vec3, word: u32) -> Row {
    [vector.x.to_bits(), vector.y.to_bits(), vector.z.to_bits(), word]
}

fn vector(row: Row) -> Vec3A {
    Vec3A::new(f32::from_bits(row[0]), f32::from_bits(row[1]), f32::from_bits(row[2]))
}

/// The rows for `triangles`. Boxes grow by `margin`, so that rounding loses no hit on a flat one.
pub(super) fn build(triangles: &[[Vec3; 3]], margin: f32) -> Vec<Row> {
    enum Step {
        Open(u32),
        Close(usize),
    }
    if triangles.is_empty() {
        return Vec::new();
    }
    let boxes: Vec<_> = triangles
        .iter()
        .map(|corners| Aabb::around(*corners).grown(margin))
        .map(|bounds| obvhs::aabb::Aabb::new(bounds.min, bounds.max))
        .collect();
    let indices = (0..boxes.len() as u32).collect();
    let mut bvh = PlocBuilder::new().build(PlocSearchDistance::Low, &boxes, indices, SortPrecision::U64, 0);
    collapse(&mut bvh, 4, 2.0);

    let mut rows = Vec::with_capacity(2 * bvh.nodes.len() + 3 * triangles.len());
    let mut steps = vec![Step::Open(0)];
    while let Some(step) = steps.pop() {
        match step {
            Step::Close(start) => rows[start] = with_length(rows[start], rows.len() - start),
            Step::Open(index) => {
                let node = &bvh.nodes[index as usize];
                steps.push(Step::Close(rows.len()));
                rows.extend([row(node.aabb().min.into(), 0), row(node.aabb().max.into(), node.prim_count)]);
                if !node.is_leaf() {
                    steps.extend([Step::Open(node.first_index + 1), Step::Open(node.first_index)]);
                }
                for slot in node.first_index..node.first_index + node.prim_count {
                    let [a, b, c] = triangles[bvh.primitive_indices[slot as usize] as usize];
                    rows.extend([row(a, 0), row(b - a, 0), row(c - a, 0)]);
                }
            }
        }
    }
    rows
}

fn with_length([x, y, z, _]: Row, length: usize) -> Row {
    [x, y, z, length as u32]
}

/// Calls `found(begin, end)` with the rows of the subtrees that a ray in `shaft` can meet, so that
/// rays start near the leaves. Subtrees of about the size of the shaft's source stay whole.
pub(super) fn search(rows: &[Row], shaft: &Shaft, mut found: impl FnMut(u32, u32)) {
    let small = 2.5 * shaft.from.radius();
    let (mut at, mut visited) = (0, 0);
    while at < rows.len() {
        let bounds = Aabb { min: vector(rows[at]), max: vector(rows[at + 1]) };
        let end = at + rows[at][3] as usize;
        visited += 1;
        if !shaft.touches(&bounds) {
            at = end;
        } else if rows[at + 1][3] > 0 || bounds.radius() <= small || visited > SEARCH_BUDGET {
            found(at as u32, end as u32);
            at = end;
        } else {
            at += 2;
        }
    }
}

/// Visits the triangles under the boxes that `enter` accepts.
pub(super) fn walk(rows: &[Row], mut enter: impl FnMut(&Aabb) -> bool, mut visit: impl FnMut([Vec3A; 3])) {
    let mut at = 0;
    while at < rows.len() {
        if enter(&Aabb { min: vector(rows[at]), max: vector(rows[at + 1]) }) {
            let next = at + 2 + 3 * rows[at + 1][3] as usize;
            for triangle in rows[at + 2..next].chunks_exact(3) {
                let corner = vector(triangle[0]);
                visit([corner, corner + vector(triangle[1]), corner + vector(triangle[2])]);
            }
            at = next;
        } else {
            at += rows[at][3] as usize;
        }
    }
}
