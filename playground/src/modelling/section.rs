//! The faces that a level plane lays bare where it cuts through solids.

use super::clipping::{corners_of, remains};
use super::shapes::{Paint, Shapes, lift};
use fogline::Level;
use fogline::glam::{Vec2, Vec3, Vec3Swizzles};
use fogline::level::Object;

const PAINT: Paint = Paint::rough(0x5c4d44);
/// An object whose outline has more edges is left hollow, since the time grows with their square.
const MOST_EDGES: usize = 3000;
/// Metres: a strip or a face that is narrower is not drawn.
const SLIVER: f32 = 1e-3;
/// Metres: a face that is wider both ways may be a room inside walls of one thickness.
const THICKEST_WALL: f32 = 1.0;

/// Where a triangle meets the plane, in x and z, from north to south.
struct Edge {
    north: Vec2,
    south: Vec2,
    /// 1 if going east across it enters the solid, and -1 if that leaves it.
    winding: i32,
}

impl Edge {
    fn of(triangle @ [a, b, c]: [Vec3; 3], y: f32) -> Option<Self> {
        let sides = triangle.into_iter().zip([b, c, a]).filter(|(from, to)| (from.y > y) != (to.y > y));
        let mut ends = sides.map(|(from, to)| from.lerp(to, (y - from.y) / (to.y - from.y)).xz());
        let (first, second) = (ends.next()?, ends.next()?);
        let (north, south) = if first.y < second.y { (first, second) } else { (second, first) };
        let winding = if (b - a).cross(c - a).x < 0.0 { 1 } else { -1 };
        (south.y - north.y > SLIVER).then_some(Self { north, south, winding })
    }

    fn at(&self, z: f32) -> Vec2 {
        self.north.lerp(self.south, (z - self.north.y) / (self.south.y - self.north.y))
    }
}

/// The inside of an outline by the nonzero rule, as trapezoids. A strip in which it is not closed has none.
fn trapezoids(edges: &[Edge]) -> Vec<[Vec2; 4]> {
    let mut rows: Vec<f32> = edges.iter().flat_map(|edge| [edge.north.y, edge.south.y]).collect();
    rows.sort_unstable_by(f32::total_cmp);
    rows.dedup_by(|next, kept| *next - *kept < SLIVER);
    let mut found = Vec::new();
    for (&north, &south) in rows.iter().zip(rows.iter().skip(1)) {
        let middle = north.midpoint(south);
        let mut crossed: Vec<_> =
            edges.iter().filter(|edge| (edge.north.y..edge.south.y).contains(&middle)).collect();
        if crossed.iter().map(|edge| edge.winding).sum::<i32>() != 0 {
            continue;
        }
        crossed.sort_by(|a, b| a.at(middle).x.total_cmp(&b.at(middle).x));
        let mut depth = 0;
        for (west, east) in crossed.iter().zip(crossed.iter().skip(1)) {
            depth += west.winding;
            if depth > 0 && east.at(middle).x - west.at(middle).x > SLIVER {
                found.push([west.at(north), east.at(north), east.at(south), west.at(south)]);
            }
        }
    }
    found
}

/// Lids for those of a level's `objects` that are cut at height `y`.
pub fn section<'a>(level: &Level, objects: impl Iterator<Item = &'a Object>, y: f32) -> Shapes {
    let is_room = |&[north_west, north_east, south_east, south_west]: &[Vec2; 4]| {
        let width = (north_east.x - north_west.x).max(south_east.x - south_west.x);
        let middle = (north_west + north_east + south_east + south_west) / 4.0;
        let is_under = |floor: &f32| (y - level.floor().headroom..y).contains(floor);
        width > THICKEST_WALL && level.floors(middle).iter().any(is_under)
    };
    let mut shapes = Shapes::default();
    for object in objects.filter(|object| (object.bounds().min.y..object.bounds().max.y).contains(&y)) {
        let mesh = remains(level, object);
        let edges: Vec<_> = corners_of(&mesh).filter_map(|triangle| Edge::of(triangle, y)).collect();
        let faces = if edges.len() <= MOST_EDGES { trapezoids(&edges) } else { Vec::new() };
        for mut corners in faces.into_iter().filter(|corners| !is_room(corners)) {
            // A face takes its normal from its first three corners, so those must not lie in one place.
            if corners[1].x - corners[0].x < SLIVER {
                corners.rotate_left(1);
            }
            shapes.face(&corners.map(|corner| lift(corner, y)), lift(corners[0], y - 1.0), PAINT);
        }
    }
    shapes
}
