//! Whether a level floor with no hole lies across a shaft. Planes along a steep shaft do not show that.

use super::barrier::TOUCH;
use super::shaft::{Shaft, is_whole};
use crate::level::Rect;
use crate::{Level, math};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// Metres by which the corners of one floor differ in height at most.
const LEVEL: f32 = 5e-3;
/// With more pieces than this left uncovered, there is taken to be a hole.
const MOST_PIECES: usize = 256;

/// True only if every line in `shaft` meets one floor.
pub(super) fn lies_across(level: &Level, shaft: &Shaft) -> bool {
    if !level.has_storeys() {
        return false;
    }
    let [eye, target] = shaft.ends.map(|end| end.extremes(|_, feet| feet.y + end.lift));
    let (low, high) = (eye[1].min(target[1]), eye[0].max(target[0]));
    if low >= high {
        return false;
    }
    let area = Rect::holding(&shaft.ends.map(|end| end.center)).grown(shaft.reach);
    let mut triangles = Vec::new();
    for part in level.parts().iter().filter(|part| !part.properties().has_unmapped_faces) {
        part.triangles_in(area.between(low, high), &mut |corners| {
            let is_level = corners.iter().all(|it| (it.y - corners[0].y).abs() <= LEVEL);
            if is_level && (low..high).contains(&corners[0].y) && is_whole(level, &**part, &corners) {
                triangles.push(corners);
            }
        });
    }
    triangles.sort_by(|a, b| a[0].y.total_cmp(&b[0].y));
    triangles.chunk_by(|a, b| b[0].y - a[0].y <= LEVEL).any(|floor| {
        // The rectangle in which the shaft's lines pass that height.
        let y = floor[0][0].y;
        let [one, other] = [0, 1].map(|side| shaft.length * (y - eye[side]) / (target[side] - eye[side]));
        let [near, far] = [one.min(other) - shaft.reach, one.max(other) + shaft.reach].map(|it| shaft.at(it));
        let aside = shaft.way.perp() * shaft.half_width;
        let passed = [near - aside, far - aside, far + aside, near + aside].map(|at| at.extend(y).xzy());
        floor[floor.len() - 1][0].y - y <= LEVEL && covers(floor, passed.into())
    })
}

/// Whether `triangles`, seen from above, leave nothing of the convex polygon `area`.
fn covers(triangles: &[[Vec3; 3]], area: Vec<Vec3>) -> bool {
    let mut bare = vec![area];
    for triangle in triangles {
        let [a, b, c] = triangle.map(|corner| corner.xz());
        let turn = (b - a).perp_dot(c - a);
        if turn.abs() <= TOUCH * TOUCH {
            continue;
        }
        // Each triangle is widened, so that no sliver is left along its edges.
        let edges = [[a, b], [b, c], [c, a]].map(|[from, to]: [Vec2; 2]| {
            let inward = (to - from).perp().normalize_or_zero() * turn.signum();
            move |point: Vec3| inward.dot(point.xz() - from) + TOUCH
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

fn clipped(polygon: &[Vec3], depth: impl Fn(Vec3) -> f32) -> Vec<Vec3> {
    let mut kept = Vec::new();
    math::clip_polygon(polygon, depth, |corner| kept.push(corner));
    kept
}
