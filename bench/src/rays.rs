//! The baselines' ray tracer: the obvhs library, used as its own examples use it. It is scalar: one
//! ray at a time through a binary tree, where Embree traces packets through wide ones.

use fogline::{
    Level,
    glam::{Vec2, Vec3, Vec3A},
};
use obvhs::{
    BvhBuildParams,
    bvh2::{Bvh2, builder::build_bvh2_from_tris},
    ray::{Ray, RayHit},
    rt_triangle::RtTriangle,
    triangle::Triangle,
};

pub struct Rays {
    tree: Bvh2,
    triangles: Vec<RtTriangle>,
}

impl Rays {
    pub fn new(level: &Level) -> Self {
        let mesh = level.to_mesh();
        let corners = |triangle: &[u32; 3]| triangle.map(|index| Vec3A::from(mesh.positions[index as usize]));
        let all: Vec<_> =
            mesh.triangles.iter().map(corners).map(|[v0, v1, v2]| Triangle { v0, v1, v2 }).collect();
        let tree = build_bvh2_from_tris(&all, BvhBuildParams::medium_build(), &mut Default::default());
        let in_order = tree.primitive_indices.iter().map(|&index| &all[index as usize]);
        let triangles =
            in_order.map(|triangle| RtTriangle::new(triangle.v0, triangle.v1, triangle.v2)).collect();
        Self { tree, triangles }
    }

    /// An occlusion ray.
    pub fn clear(&self, from: Vec3, to: Vec3) -> bool {
        let ray = Ray::new(from.into(), (to - from).into(), 0.0, 1.0);
        self.tree.ray_traverse_miss(ray, |ray, index| self.triangles[index].intersect(ray))
    }

    /// The multiple of `along`, up to `max`, at the nearest hit, and the unit normal there.
    pub fn cast(&self, from: Vec3, along: Vec3, max: f32) -> Option<(f32, Vec3)> {
        let (ray, mut hit) = (Ray::new(from.into(), along.into(), 0.0, max), RayHit::none());
        let found = self.tree.ray_traverse(ray, &mut hit, |ray, index| self.triangles[index].intersect(ray));
        found.then(|| (hit.t, self.triangles[hit.primitive_id as usize].compute_normal().into()))
    }

    /// The published fan with its published defaults: 9 rays over 140°, and 10 bisections.
    pub fn fan(&self, eye: Vec3, direction: Vec2, range: f32) -> f32 {
        let cast =
            |pitch: f32| self.cast(eye, Vec3::new(direction.x, pitch.to_radians().tan(), direction.y), range);
        let mut reach = 0.0_f32;
        for pitch in (-4..=4).map(|ray| ray as f32 * 17.5) {
            match cast(pitch) {
                Some((distance, normal)) if pitch >= 0.0 && normal.y.abs() <= 0.087 => {
                    return reach.max(distance);
                }
                Some((distance, _)) => reach = reach.max(distance),
                None if pitch <= 0.0 => return range,
                None => {
                    let (mut hit, mut miss) = (pitch - 17.5, pitch);
                    for _ in 0..10 {
                        let middle = (hit + miss) / 2.0;
                        match cast(middle) {
                            Some((distance, _)) => (reach, hit) = (reach.max(distance), middle),
                            None => miss = middle,
                        }
                    }
                    break;
                }
            }
        }
        reach
    }
}
