//! Exact rays against a mesh.

use super::bounds::Bounds;
use super::mesh::Mesh;
use glam::{DVec3, Vec2, Vec3, Vec3A, Vec3Swizzles};
use obvhs::{
    aabb::Aabb,
    bvh2::{Bvh2, leaf_collapser::collapse, reinsertion::ReinsertionOptimizer},
    fast_stack,
    faststack::FastStack,
    ploc::{PlocBuilder, PlocSearchDistance, SortPrecision},
    ray::{Ray, RayHit},
};

/// A mesh ready for rays. The library's BVH only narrows the search, over padded boxes; every
/// answer comes from the tests here, so the tree's shape cannot change one.
pub(crate) struct Tracer {
    tree: Bvh2,
    /// In the order of the tree's leaves.
    triangles: Vec<[Vec3; 3]>,
}

impl Tracer {
    pub fn new(mesh: &Mesh) -> Self {
        let padded = |triangle: usize| {
            let [a, b, c] = mesh.corners(triangle);
            let (min, max) = (a.min(b).min(c), a.max(b).max(c));
            let pad = 1e-3 + 1e-6 * min.abs().max(max.abs()).max_element();
            Aabb::new((min - pad).into(), (max + pad).into())
        };
        let boxes: Vec<Aabb> = (0..mesh.triangles.len()).map(padded).collect();
        let order = (0..boxes.len() as u32).collect();
        // The library's one-call builder reads the clock, which wasm does not have.
        let mut builder = PlocBuilder::with_capacity(boxes.len());
        let mut tree = builder.build(PlocSearchDistance::Low, &boxes, order, SortPrecision::U64, 2);
        ReinsertionOptimizer::default().run(&mut tree, 0.02, None);
        collapse(&mut tree, 4, 1.0);
        let triangles = tree.primitive_indices.iter().map(|&index| mesh.corners(index as usize)).collect();
        Self { tree, triangles }
    }

    /// The number in its mesh of the triangle at each place among the tree's leaves.
    pub fn numbers(&self) -> &[u32] {
        &self.tree.primitive_indices
    }

    /// Whether the segment crosses a triangle where `solid` accepts the point, and the triangle's place.
    pub fn blocks(&self, from: Vec3, to: Vec3, solid: impl Fn(Vec3, usize) -> bool) -> bool {
        let (along, end) = (to - from, end_of(from, to));
        let ray = Ray::new(from.into(), along.into(), 0.0, 1.0);
        !self.tree.ray_traverse_miss(ray, |_, index| {
            let hit = cross(from, along, self.triangles[index])
                .filter(|&t| t < end && solid(from + along * t, index));
            hit.unwrap_or(f32::INFINITY)
        })
    }

    /// The fraction of `along` at the nearest crossing that `solid` accepts, and the triangle there.
    pub fn nearest(
        &self,
        from: Vec3,
        along: Vec3,
        solid: impl Fn(Vec3, usize) -> bool,
    ) -> Option<(f32, [Vec3; 3])> {
        let mut best: Option<(f32, usize)> = None;
        let ray = Ray::new(from.into(), along.into(), 0.0, 1.0);
        self.tree.ray_traverse(ray, &mut RayHit::none(), |_, index| {
            let hit = cross(from, along, self.triangles[index]).filter(|&t| solid(from + along * t, index));
            let Some(t) = hit.filter(|&t| t < 1.0) else { return f32::INFINITY };
            let source = |index: usize| self.tree.primitive_indices[index];
            if best.is_none_or(|(nearest, other)| (t, source(index)) < (nearest, source(other))) {
                best = Some((t, index));
            }
            t
        });
        best.map(|(t, index)| (t, self.triangles[index]))
    }

    /// Whether `test` holds for a triangle whose box the segment passes within `slack` of, on each axis.
    #[inline]
    pub fn any_near(
        &self,
        from: Vec3,
        to: Vec3,
        slack: Vec3,
        mut test: impl FnMut([Vec3; 3]) -> bool,
    ) -> bool {
        let [high, low, inverse] = [from + slack, from - slack, inverse_of(to - from)].map(Vec3A::from);
        fast_stack!(u32, (96, 192), self.tree.max_depth, stack, {
            stack.push(0);
            while let Some(node) = stack.pop() {
                let node = &self.tree.nodes[node as usize];
                let (one, other) = ((node.aabb().min - high) * inverse, (node.aabb().max - low) * inverse);
                if one.min(other).max_element().max(0.0) > one.max(other).min_element().min(1.0) {
                    continue;
                }
                if !node.is_leaf() {
                    stack.push(node.first_index);
                    stack.push(node.first_index + 1);
                } else if self.triangles[node.first_index as usize..][..node.prim_count as usize]
                    .iter()
                    .any(|&it| test(it))
                {
                    return true;
                }
            }
        });
        false
    }

    /// Visits every triangle whose box may overlap `bounds`, with its place.
    pub fn within(&self, bounds: Bounds, mut visit: impl FnMut([Vec3; 3], usize)) {
        self.tree.aabb_traverse(Aabb::new(bounds.min.into(), bounds.max.into()), |tree, node| {
            let leaf = &tree.nodes[node as usize];
            let places = leaf.first_index as usize..(leaf.first_index + leaf.prim_count) as usize;
            places.for_each(|place| visit(self.triangles[place], place));
            true
        });
    }

    /// The tree as the GPU walks it, with a `word` for the triangle at each place.
    #[cfg(feature = "gpu")]
    pub fn flatten(&self, word: impl Fn(usize) -> u32) -> Vec<crate::bvh::Row> {
        crate::bvh::flatten(&self.tree, |place| (self.triangles[place], word(place)))
    }
}

/// The fraction of a segment at which a ray stops: just short, so that a target on the ground is not hidden by it.
#[inline]
pub(super) fn end_of(from: Vec3, to: Vec3) -> f32 {
    1.0 - (1e-3 / from.distance(to)).min(1.0)
}

/// One over each part of `along`. No product with it is NaN.
#[inline]
pub(super) fn inverse_of(along: Vec3) -> Vec3 {
    along.recip().clamp(Vec3::splat(-1e30), Vec3::splat(1e30))
}

/// The multiple of `along` at which a ray crosses a triangle, from either side. An edge gets the
/// same signed volume from both its triangles, so no ray passes between them.
#[inline]
pub(super) fn cross(from: Vec3, along: Vec3, corners: [Vec3; 3]) -> Option<f32> {
    let (from, along) = (from.as_dvec3(), along.as_dvec3());
    let [a, b, c]: [DVec3; 3] = corners.map(|corner| corner.as_dvec3() - from);
    let across = b.cross(c);
    let (u, v, w) = (along.dot(across), along.dot(c.cross(a)), along.dot(a.cross(b)));
    if ((u < 0.0) | (v < 0.0) | (w < 0.0)) & ((u > 0.0) | (v > 0.0) | (w > 0.0)) {
        return None;
    }
    let t = a.dot(across) / (u + v + w);
    (t >= 0.0 && t.is_finite()).then_some(t as f32)
}

/// Where an upright line through `point` meets a triangle, and whether the triangle faces up.
#[inline]
pub(super) fn pierce(point: Vec2, corners: [Vec3; 3]) -> Option<(f32, bool)> {
    let [a, b, c] = corners.map(|corner| corner.xz().as_dvec2() - point.as_dvec2());
    let (u, v, w) = (b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    let area = u + v + w;
    if area == 0.0 || ((u < 0.0) | (v < 0.0) | (w < 0.0)) & ((u > 0.0) | (v > 0.0) | (w > 0.0)) {
        return None;
    }
    let [ya, yb, yc] = corners.map(|corner| f64::from(corner.y));
    Some((((u * ya + v * yb + w * yc) / area) as f32, area < 0.0))
}
