//! Whether level triangles make a floor with no hole in it.

use glam::{Vec2, Vec3, Vec3Swizzles};

/// Metres by which the corners of one floor differ in height at most.
pub(super) const LEVEL: f32 = 5e-3;
/// Metres by which a triangle is widened, so that no sliver is left along its edges.
const TOUCH: f32 = 5e-4;
/// With more pieces than this left uncovered, there is taken to be a hole.
const MOST_PIECES: usize = 256;

/// Whether `triangles`, seen from above, leave nothing of the convex polygon `area`.
pub(super) fn covers(triangles: &[[Vec3; 3]], area: Vec<Vec2>) -> bool {
    let mut bare = vec![area];
    for &[a, b, c] in triangles {
        let [a, b, c] = [a.xz(), b.xz(), c.xz()];
        let turn = (b - a).perp_dot(c - a);
        if turn.abs() <= TOUCH * TOUCH {
            continue;
        }
        let edges = [[a, b], [b, c], [c, a]].map(|[from, to]| {
            let inward = (to - from).perp().normalize_or_zero() * turn.signum();
            move |point: Vec2| inward.dot(point - from) + TOUCH
        });
        for piece in std::mem::take(&mut bare) {
            let mut outside = Vec::new();
            let inside = edges.iter().fold(piece.clone(), |rest, depth| {
                outside.push(clipped(&rest, |point| -depth(point)));
                clipped(&rest, depth)
            });
            match inside.is_empty() {
                true => bare.push(piece),
                false => bare.extend(outside.into_iter().filter(|piece| !piece.is_empty())),
            }
        }
        if bare.is_empty() || bare.len() > MOST_PIECES {
            break;
        }
    }
    bare.is_empty()
}

/// The part of a convex polygon where `depth` is positive.
fn clipped(polygon: &[Vec2], depth: impl Fn(Vec2) -> f32) -> Vec<Vec2> {
    let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
    let kept = edges.flat_map(|(&from, &to)| {
        let (before, after) = (depth(from), depth(to));
        let crossing = ((before > 0.0) != (after > 0.0)).then(|| from.lerp(to, before / (before - after)));
        [(before > 0.0).then_some(from), crossing]
    });
    kept.flatten().collect()
}
