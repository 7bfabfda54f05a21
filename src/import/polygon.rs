//! The faces of a mesh as triangles.

use earcut::{Earcut, deviation, utils3d::project3d_to_2d};
use glam::Vec3;

/// Ear clipping is cubic at worst, so a face with more corners is fanned as it is.
const MAX_CLIPPED_CORNERS: usize = 1000;
/// The share by which the triangles' area may miss the face's. Beyond it, the outline crosses itself.
const MAX_AREA_ERROR: f64 = 1e-6;

/// Adds the triangles of the face whose `corners` index `positions`, wound as the face is.
///
/// They are a fan from the first corner unless that would fold over, since the diagonal decides the shape of a
/// warped quad.
pub(super) fn triangulate(corners: &[u32], positions: &[Vec3], triangles: &mut Vec<[u32; 3]>) {
    if (4..=MAX_CLIPPED_CORNERS).contains(&corners.len())
        && fan_folds_over(corners, positions)
        && let Some(clipped) = clip_ears(corners, positions)
    {
        triangles.extend(clipped);
    } else {
        triangles.extend(fan(corners));
    }
}

fn fan(corners: &[u32]) -> impl Iterator<Item = [u32; 3]> {
    corners.windows(2).skip(1).map(|pair| [corners[0], pair[0], pair[1]])
}

/// Whether some triangle of the fan faces away from the face's normal.
fn fan_folds_over(corners: &[u32], positions: &[Vec3]) -> bool {
    let area = |triangle: [u32; 3]| {
        let [a, b, c] = triangle.map(|index| positions[index as usize]);
        (b - a).cross(c - a)
    };
    let normal: Vec3 = fan(corners).map(area).sum();
    fan(corners).any(|triangle| area(triangle).dot(normal) < 0.0)
}

/// `None` for a face that has no area or crosses itself, of which earcut would leave parts out.
fn clip_ears(corners: &[u32], positions: &[Vec3]) -> Option<Vec<[u32; 3]>> {
    let points: Vec<[f64; 3]> =
        corners.iter().map(|&corner| positions[corner as usize].as_dvec3().to_array()).collect();
    let (mut outline, mut order) = (Vec::new(), Vec::<usize>::new());
    if !project3d_to_2d(&points, points.len(), &mut outline) {
        return None;
    }
    Earcut::new().earcut(outline.iter().copied(), &[], &mut order);
    let triangles = order.as_chunks().0.iter().map(|triangle| triangle.map(|at| corners[at]));
    (deviation(outline, &[], &order) <= MAX_AREA_ERROR).then(|| triangles.collect())
}
