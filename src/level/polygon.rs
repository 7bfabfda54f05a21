//! Closed shapes on the ground.

use super::bounds::Rect;
use crate::math::{greatest, least};
use glam::Vec2;

/// A shape is cut along Z into a band for this many edges, so that a point is held against few of them.
const EDGES_IN_BAND: usize = 8;
const MOST_BANDS: usize = 64;

#[derive(Debug)]
pub(crate) struct Polygon {
    pub area: Rect,
    /// Each runs towards +Z, or along X.
    pub edges: Vec<[Vec2; 2]>,
    /// The edges that reach into each band; none for a shape that needs only one.
    bands: Vec<Vec<[Vec2; 2]>>,
}

impl Polygon {
    /// The last of `points` is joined to the first.
    pub fn new(points: &[Vec2]) -> Self {
        let ends = points.iter().zip(points.iter().cycle().skip(1)).filter(|(from, to)| from != to);
        let edges: Vec<_> =
            ends.map(|(&from, &to)| if from.y < to.y { [from, to] } else { [to, from] }).collect();
        let count = (edges.len() / EDGES_IN_BAND).min(MOST_BANDS);
        let bands = vec![Vec::new(); if count > 1 { count } else { 0 }];
        let mut polygon = Self { area: Rect::holding(points), edges, bands };
        for &edge @ [low, high] in polygon.edges.iter().filter(|_| count > 1) {
            let bands = band_at(polygon.area, count, low.y)..=band_at(polygon.area, count, high.y);
            polygon.bands[bands].iter_mut().for_each(|band| band.push(edge));
        }
        polygon
    }

    /// By the even-odd rule. A point on an edge counts as just towards +X of it, or towards +Z of one along X.
    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        if !self.area.contains(point) {
            return false;
        }
        let edges = match self.bands.len() {
            0 => &self.edges,
            count => &self.bands[band_at(self.area, count, point.y)],
        };
        let is_crossed = |&&[low, high]: &&[Vec2; 2]| {
            let [start, end, at] = [low, high, point].map(|it| it.as_dvec2());
            (low.y..high.y).contains(&point.y) && (end - start).perp_dot(at - start) > 0.0
        };
        edges.iter().filter(is_crossed).count() % 2 == 1
    }

    /// Metres from `point` to it; 0 inside.
    pub fn distance(&self, point: Vec2) -> f32 {
        let to_edges = || self.edges.iter().map(|&edge| distance_to(edge, point)).fold(f32::MAX, f32::min);
        if self.contains(point) { 0.0 } else { to_edges() }
    }

    /// Whether the two come within `gap` metres of each other.
    pub fn touches(&self, other: &Self, gap: f32) -> bool {
        let near = |one: &Self, other: Rect| -> Vec<[Vec2; 2]> {
            one.edges.iter().copied().filter(|edge| Rect::holding(edge).overlaps(other)).collect()
        };
        let holds = |one: &Self, other: &Self| other.edges.first().is_some_and(|edge| one.contains(edge[0]));
        let (own, others) = (near(self, other.area.grown(gap)), near(other, self.area.grown(gap)));
        let meet = |&one: &[Vec2; 2]| others.iter().any(|&other| edges_meet(one, other, gap));
        holds(self, other) || holds(other, self) || own.iter().any(meet)
    }

    /// Where two of its edges pass through each other, if any do.
    pub fn knot(&self) -> Option<Vec2> {
        let crossed = |(index, &edge): (usize, &[Vec2; 2])| {
            self.edges[..index]
                .iter()
                .any(|&other| edges_cross(edge, other))
                .then(|| edge[0].midpoint(edge[1]))
        };
        self.edges.iter().enumerate().find_map(crossed)
    }

    /// Makes `crossings` the multiples of `way` from `from` at which a whole line enters and leaves it, in order.
    #[inline]
    pub fn cross(&self, from: Vec2, way: Vec2, crossings: &mut Vec<f32>) {
        crossings.clear();
        let side = |point: Vec2| way.perp_dot(point - from);
        // Which edges are crossed is found with no branch, since a processor guesses that badly.
        for edges in self.edges.chunks(u32::BITS as usize) {
            let is_crossed = |&[a, b]: &[Vec2; 2]| u32::from((side(a) > 0.0) != (side(b) > 0.0));
            let mut crossed = edges.iter().rev().fold(0, |bits, edge| bits << 1 | is_crossed(edge));
            while crossed != 0 {
                let [a, b] = edges[crossed.trailing_zeros() as usize];
                let (share, a, b) = (side(a) / (side(a) - side(b)), a - from, b - from);
                crossings.push(way.dot(a + (b - a) * share));
                crossed &= crossed - 1;
            }
        }
        match &mut crossings[..] {
            [near, far] => (*near, *far) = (least(*near, *far), greatest(*near, *far)),
            all => all.sort_unstable_by(f32::total_cmp),
        }
    }
}

fn band_at(area: Rect, count: usize, z: f32) -> usize {
    (((z - area.min.y) / (area.max.y - area.min.y) * count as f32) as usize).min(count - 1)
}

/// The point of an edge that is nearest to `point`.
pub(crate) fn nearest_on([from, to]: [Vec2; 2], point: Vec2) -> Vec2 {
    let along = to - from;
    from + along * ((point - from).dot(along) / along.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0)
}

fn distance_to(edge: [Vec2; 2], point: Vec2) -> f32 {
    point.distance(nearest_on(edge, point))
}

/// Whether two edges come within `gap` of each other.
fn edges_meet(one: [Vec2; 2], other: [Vec2; 2], gap: f32) -> bool {
    let ends_near = |ends: [Vec2; 2], edge| ends.into_iter().any(|end| distance_to(edge, end) <= gap);
    Rect::holding(&one).grown(gap).overlaps(Rect::holding(&other))
        && (edges_cross(one, other) || ends_near(one, other) || ends_near(other, one))
}

/// Whether each has an end on either side of the other.
fn edges_cross(one: [Vec2; 2], other: [Vec2; 2]) -> bool {
    let straddles = |[from, to]: [Vec2; 2], ends: [Vec2; 2]| {
        let [a, b] =
            ends.map(|end| (to.as_dvec2() - from.as_dvec2()).perp_dot(end.as_dvec2() - from.as_dvec2()));
        a * b < 0.0
    };
    straddles(one, other) && straddles(other, one)
}
