//! Triangles against boxes, by Sutherland and Hodgman's clipping.

use fogline::Level;
use fogline::glam::{Vec3, Vec3Swizzles};
use fogline::level::{Bounds, Cut, Mesh, Object, Rect};

/// The parts of a convex polygon below and above the plane where `axis` is `at`.
fn split(polygon: &[Vec3], axis: usize, at: f32) -> [Vec<Vec3>; 2] {
    let mut parts = [Vec::new(), Vec::new()];
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        parts[usize::from(from[axis] > at)].push(from);
        if (from[axis] > at) != (to[axis] > at) {
            let crossing = from.lerp(to, (at - from[axis]) / (to[axis] - from[axis]));
            parts.iter_mut().for_each(|part| part.push(crossing));
        }
    }
    parts
}

/// The part of a triangle that is inside a box. `outside` gets the convex polygons that are left over.
fn clip(triangle: [Vec3; 3], Bounds { min, max }: Bounds, mut outside: impl FnMut(Vec<Vec3>)) -> Vec<Vec3> {
    (0..3).fold(triangle.to_vec(), |polygon, axis| {
        let [below, rest] = split(&polygon, axis, min[axis]);
        let [inside, above] = split(&rest, axis, max[axis]);
        [below, above].into_iter().for_each(&mut outside);
        inside
    })
}

/// The box around a triangle.
pub fn bounds_of([a, b, c]: [Vec3; 3]) -> Bounds {
    Bounds { min: a.min(b).min(c), max: a.max(b).max(c) }
}

fn overlap(a: Bounds, b: Bounds) -> bool {
    a.min.cmple(b.max).all() && b.min.cmple(a.max).all()
}

/// Whether any of a triangle is inside a box.
pub fn meets(triangle: [Vec3; 3], space: Bounds) -> bool {
    overlap(bounds_of(triangle), space) && !clip(triangle, space, drop).is_empty()
}

/// The corners of each triangle.
pub fn corners_of(mesh: &Mesh) -> impl Iterator<Item = [Vec3; 3]> {
    mesh.triangles.iter().map(|triangle| triangle.map(|index| mesh.positions[index as usize]))
}

/// The spaces that breaches have emptied, of those that reach an object.
pub fn gaps_in(object: &Object, cuts: &[Cut]) -> Vec<Bounds> {
    let space = |&Cut { rect, ceiling, .. }: &Cut| Bounds {
        min: Vec3::new(rect.min.x, ceiling, rect.min.y),
        max: Vec3::new(rect.max.x, f32::MAX, rect.max.y),
    };
    cuts.iter().map(space).filter(|&gap| overlap(gap, object.bounds())).collect()
}

/// An object's triangles in the world, less what lies in `gaps`. None may be left.
pub fn without(object: &Object, gaps: &[Bounds]) -> Mesh {
    let mut mesh = object.to_mesh();
    for &gap in gaps {
        for triangle in std::mem::take(&mut mesh.triangles) {
            let corners = triangle.map(|index| mesh.positions[index as usize]);
            if !meets(corners, gap) {
                mesh.triangles.push(triangle);
                continue;
            }
            clip(corners, gap, |polygon| {
                let first = mesh.positions.len() as u32;
                let fan = (first + 2..first + polygon.len() as u32).map(|next| [first, next - 1, next]);
                mesh.triangles.extend(fan);
                mesh.positions.extend(polygon);
            });
        }
    }
    mesh
}

/// What breaches have left of one of a level's objects.
pub fn remains(level: &Level, object: &Object) -> Mesh {
    without(object, &gaps_in(object, level.cuts()))
}

/// The smallest of a level's objects that still has a triangle in a box.
pub fn object_in(level: &Level, space: Bounds) -> Option<&Object> {
    let mut near = level.objects_over(Rect { min: space.min.xz(), max: space.max.xz() });
    near.sort_by_key(|object| object.bounds().extent().length_squared().to_bits());
    near.into_iter().find(|object| corners_of(&remains(level, object)).any(|triangle| meets(triangle, space)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_takes_its_own_area_out_of_a_wall() {
        let corners = [(0.0, 0.0), (10.0, 0.0), (10.0, 4.0), (0.0, 4.0)].map(|(x, y)| Vec3::new(x, y, 1.0));
        let wall =
            Object::new("wall", Mesh::new(corners.into(), vec![[0, 1, 2], [0, 2, 3]]).unwrap()).unwrap();
        let gap = Bounds { min: Vec3::new(2.0, 1.0, 0.0), max: Vec3::new(5.0, f32::MAX, 2.0) };
        let left = without(&wall, &[gap]);
        let area: f32 = corners_of(&left).map(|[a, b, c]| (b - a).cross(c - a).z / 2.0).sum();
        assert!((area - (40.0 - 9.0)).abs() < 1e-4, "{area}");
        let within = Bounds { min: gap.min + 0.01, max: gap.max - 0.01 };
        assert!(!corners_of(&left).any(|triangle| meets(triangle, within)));
        assert!(corners_of(wall.model()).all(|triangle| meets(triangle, within)));
    }
}
