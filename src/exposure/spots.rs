//! Places the points at which a surface is tested.

use glam::{Vec2, Vec3};

use super::bounds::Aabb;
use crate::{Error, Result};

/// The golden ratio's fraction: its multiples fill 0..1 as evenly as any sequence can.
const GOLDEN: f64 = 0.618_033_988_749_894_9;
/// Texels on a side of the reference that is made from visibility UVs.
const MAX_SIDE: f32 = 2048.0;
/// How many layers of triangles may share the texels, on average.
const MAX_OVERLAP: usize = 16;

/// A point on a triangle.
#[derive(Debug, Clone, Copy)]
pub(super) struct Spot {
    pub triangle: usize,
    /// Barycentric.
    pub weights: Vec3,
    /// The index of another point that shows the same texel, or 0.
    pub twin: u32,
}

/// `counted` spots, then their twins.
#[derive(Debug, Default)]
pub(super) struct Spots {
    pub points: Vec<Spot>,
    pub counted: u32,
}

/// Along the normal, and twice the area long.
pub(super) fn area_vector([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a)
}

/// `count` spots that each stand for the same area.
///
/// Triangles are lined up by facing and then by place, and the line is cut into equal areas with
/// one spot each. A large triangle so gets a Fibonacci lattice, and a patch of small ones its share.
pub(super) fn by_area(triangles: &[[Vec3; 3]], bounds: &Aabb, count: u32) -> Spots {
    if triangles.is_empty() || count == 0 {
        return Spots::default();
    }
    let mut order: Vec<u64> = triangles
        .iter()
        .zip(0..)
        .map(|(corners, index)| u64::from(rank(*corners, bounds)) << 32 | index)
        .collect();
    order.sort_unstable();
    let index = |place: usize| order[place] as u32 as usize;
    let area = |place: usize| f64::from(area_vector(triangles[index(place)]).length());
    let stride = (0..order.len()).map(area).sum::<f64>() / f64::from(count);

    let (mut place, mut before) = (0, 0.0);
    let points = (0..count).map(|spot| {
        // The jitter keeps a regular mesh from beating against the stride.
        let at = (f64::from(spot) + jitter(spot)) * stride;
        while place + 1 < order.len() && before + area(place) < at {
            before += area(place);
            place += 1;
        }
        let along = ((at - before) / area(place)).clamp(1e-6, 0.9999).sqrt() as f32;
        let across = (0.5 + f64::from(spot) * GOLDEN).fract().clamp(1e-4, 0.9999) as f32;
        let weights = Vec3::new(1.0 - along, along * (1.0 - across), along * across);
        Spot { triangle: index(place), weights, twin: 0 }
    });
    Spots { points: points.collect(), counted: count }
}

/// The nearest axis to the triangle's normal, then the Morton code of its centre.
fn rank(corners: [Vec3; 3], bounds: &Aabb) -> u32 {
    let normal = area_vector(corners);
    let axis = normal.abs().max_position();
    let facing = 2 * axis as u32 + u32::from(normal[axis] < 0.0);
    let center = (corners[0] + corners[1] + corners[2]) / 3.0 - Vec3::from(bounds.min);
    let cell = (center * (511.0 / (bounds.max - bounds.min).max_element())).as_uvec3();
    (0..9).rev().fold(facing, |code, bit: u32| {
        let bits: glam::UVec3 = (cell >> bit) & 1;
        code << 3 | bits.x << 2 | bits.y << 1 | bits.z
    })
}

/// A fixed pseudo-random number in 0..1.
fn jitter(index: u32) -> f64 {
    let mixed = (0..3).fold(index.wrapping_add(1), |x, _| (x ^ x >> 15).wrapping_mul(0x2c1b_3c6d));
    f64::from(mixed) / 4_294_967_296.0
}

/// One spot for each texel that `uvs` cover, in a reference sized to give about `count` of them.
/// Where triangles overlap in UV space, they share the spot.
pub(super) fn by_uv(uvs: &[[Vec2; 3]], count: u32) -> Result<Spots> {
    let covered: f32 = uvs.iter().map(|[a, b, c]| 0.5 * (*b - *a).perp_dot(*c - *a).abs()).sum();
    let first = rasterize(uvs, (count as f32 / covered.min(1.0)).sqrt(), count)?;
    // Overlap makes the covered area smaller than the triangles' sum.
    let (side, spots) = first;
    let spots = match spots.counted {
        0 => return Err(Error::invalid("the visibility UVs cover no area")),
        found if found < count - count / 4 => {
            rasterize(uvs, side * (count as f32 / found as f32).sqrt(), count)?.1
        }
        _ => spots,
    };
    Ok(spots)
}

fn rasterize(uvs: &[[Vec2; 3]], side: f32, count: u32) -> Result<(f32, Spots)> {
    let side = side.floor().clamp(1.0, MAX_SIDE);
    let mut first_at = vec![u32::MAX; (side * side) as usize];
    let (mut points, mut twins) = (Vec::new(), Vec::new());
    for (triangle, corners) in uvs.iter().enumerate() {
        let [a, b, c] = corners.map(|uv| (uv * side).as_dvec2());
        let area = (b - a).perp_dot(c - a);
        if area == 0.0 {
            continue;
        }
        let (min, max) = (a.min(b).min(c).as_uvec2(), a.max(b).max(c).ceil().as_uvec2());
        for (x, y) in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| (x, y))) {
            // Texel centres would line up with straight edges, and count whole rows in or out.
            let within = glam::dvec2(0.31 + f64::from(y) * GOLDEN, 0.73 + f64::from(x) * GOLDEN).fract();
            let point = glam::dvec2(x.into(), y.into()) + within - a;
            let (u, v) = (point.perp_dot(c - a) / area, (b - a).perp_dot(point) / area);
            if u <= 0.0 || v <= 0.0 || u + v >= 1.0 {
                continue;
            }
            let spot = Spot { triangle, weights: glam::dvec3(1.0 - u - v, u, v).as_vec3(), twin: 0 };
            match &mut first_at[(y * side as u32 + x) as usize] {
                first @ &mut u32::MAX => {
                    *first = points.len() as u32;
                    points.push(spot);
                }
                first => twins.push((*first as usize, spot)),
            }
        }
        if twins.len() > MAX_OVERLAP * count as usize {
            return Err(Error::invalid(format!(
                "the visibility UVs overlap more than {MAX_OVERLAP} times: leave them out to measure by area"
            )));
        }
    }
    let counted = points.len() as u32;
    for (first, spot) in twins {
        let index = points.len() as u32;
        let twin = std::mem::replace(&mut points[first].twin, index);
        points.push(Spot { twin, ..spot });
    }
    Ok((side, Spots { points, counted }))
}
