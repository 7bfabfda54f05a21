//! The band of earth that hangs from a level's outline.

use super::shapes::{Paint, Shapes};
use fogline::glam::{Vec3, Vec3Swizzles};
use fogline::level::Bounds;

/// A face under each edge of `triangles` that lies on the outline of the bounds.
pub fn skirt(positions: &[Vec3], triangles: &[[u32; 3]], Bounds { min, max }: Bounds) -> Shapes {
    let mut shapes = Shapes::default();
    let extent = (max - min).xz().max_element();
    let (bottom, slack) = (min.y - extent * 0.02, extent * 1e-5);
    let earth = Paint { grime: 0.45, ..Paint::rough(0x7a6450) };
    for triangle in triangles {
        let [a, b, c] = triangle.map(|index| positions[index as usize]);
        for [from, to] in [[a, b], [b, c], [c, a]] {
            let on = |edge: Vec3| (from - edge).xz().abs().max((to - edge).xz().abs()).min_element() < slack;
            if on(min) || on(max) {
                shapes.face(&[from, to, to.with_y(bottom), from.with_y(bottom)], min.midpoint(max), earth);
            }
        }
    }
    shapes
}
