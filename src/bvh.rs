//! The layout in which the GPU walks a bounding volume hierarchy, with no stack. Fog and exposure
//! share it, and `shaders/bvh.wgsl` reads it.
//!
//! Nodes come depth first, in rows of four words. A node is `[min, rows in its subtree]` and
//! `[max, triangles]`, followed by its triangles (a corner and two edges each) or its two children.
//! A ray that meets the box steps to what follows; one that misses skips the subtree.

use glam::{Vec3, Vec3A};
use obvhs::bvh2::Bvh2;

/// A vector and one more word.
pub(crate) type Row = [u32; 4];

/// Rows of a node's box, and of one triangle.
const NODE_ROWS: usize = 2;
const TRIANGLE_ROWS: usize = 3;

pub(crate) fn row(vector: Vec3, word: u32) -> Row {
    [vector.x.to_bits(), vector.y.to_bits(), vector.z.to_bits(), word]
}

fn vector([x, y, z, _]: Row) -> Vec3A {
    Vec3A::from([x, y, z].map(f32::from_bits))
}

/// How many rows [`flatten`] gives.
pub(crate) fn row_count(tree: &Bvh2) -> usize {
    NODE_ROWS * tree.nodes.len() + TRIANGLE_ROWS * tree.primitive_indices.len()
}

/// The rows of `tree`. `triangle` gives the corners of the one at a place among its leaves, and a word for
/// its first row.
pub(crate) fn flatten(tree: &Bvh2, triangle: impl Fn(usize) -> ([Vec3; 3], u32)) -> Vec<Row> {
    enum Step {
        Open { node: u32 },
        Close { first_row: usize },
    }
    let mut rows = Vec::with_capacity(row_count(tree));
    let mut steps = Vec::from_iter(tree.nodes.first().map(|_| Step::Open { node: 0 }));
    while let Some(step) = steps.pop() {
        match step {
            Step::Close { first_row } => {
                rows[first_row] = row(vector(rows[first_row]).into(), (rows.len() - first_row) as u32)
            }
            Step::Open { node } => {
                let node = &tree.nodes[node as usize];
                steps.push(Step::Close { first_row: rows.len() });
                rows.extend([row(node.aabb().min.into(), 0), row(node.aabb().max.into(), node.prim_count)]);
                if !node.is_leaf() {
                    steps.extend([node.first_index + 1, node.first_index].map(|node| Step::Open { node }));
                }
                for slot in node.first_index..node.first_index + node.prim_count {
                    let ([a, b, c], word) = triangle(slot as usize);
                    rows.extend([row(a, word), row(b - a, 0), row(c - a, 0)]);
                }
            }
        }
    }
    assert_eq!(rows.len(), row_count(tree), "every node is in the tree");
    rows
}

/// One node, read back on the CPU.
pub(crate) struct Node<'a> {
    pub min: Vec3A,
    pub max: Vec3A,
    /// The row that a ray goes on to if it meets the box, and if it misses.
    pub next: usize,
    pub end: usize,
    triangles: &'a [Row],
}

impl<'a> Node<'a> {
    /// The node that begins at row `at`.
    pub fn at(rows: &'a [Row], at: usize) -> Self {
        let ([.., length], [.., count]) = (rows[at], rows[at + 1]);
        let next = at + NODE_ROWS + TRIANGLE_ROWS * count as usize;
        let triangles = &rows[at + NODE_ROWS..next];
        Self { min: vector(rows[at]), max: vector(rows[at + 1]), next, end: at + length as usize, triangles }
    }

    pub fn is_leaf(&self) -> bool {
        !self.triangles.is_empty()
    }

    /// The corners of a leaf's triangles.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3A; 3]> + 'a {
        self.triangles.chunks_exact(TRIANGLE_ROWS).map(|rows| {
            let corner = vector(rows[0]);
            [corner, corner + vector(rows[1]), corner + vector(rows[2])]
        })
    }
}
