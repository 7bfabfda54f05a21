//! Joins layers that narrow or widen evenly into one tapered body, as in the crown of a fir.

use super::fit::Prism;
use crate::math::nth_direction;
use glam::{Vec2, Vec3, Vec4};

/// Directions in which the reach of layers is compared, which is also the most corners of a body's outline.
const WAYS: usize = 12;
/// Around its foot, around its top, and between the two.
pub(in crate::level) const MOST_EDGES: usize = 3 * WAYS;
/// Metres by which a layer may stand out of a body, or fall short of it.
const TOLERANCE: f32 = 0.15;
/// Metres between two layers that touch, at most.
const TOUCHING: f32 = 0.01;
/// The radius in metres beyond which sight could end inside a body, so that its outside does not tell.
const WIDEST: f32 = 4.0;

/// Four points.
#[derive(Clone, Copy, Default)]
pub(in crate::level) struct Corners {
    pub x: Vec4,
    pub y: Vec4,
    pub z: Vec4,
}

/// One prism, or several on top of each other.
pub(in crate::level) struct Body {
    /// Lowest first.
    pub layers: Vec<Prism>,
    /// Of several, the two ends of each edge of the convex shape that they make.
    pub edges: Vec<[Corners; 2]>,
    /// An upright cylinder that holds it.
    pub center: Vec2,
    pub radius: f32,
    pub bottom: f32,
    pub top: f32,
}

pub(super) fn bodies_of(mut prisms: Vec<Prism>) -> Vec<Body> {
    prisms.sort_by(|a, b| a.bottom.total_cmp(&b.bottom).then(a.top.total_cmp(&b.top)));
    let mut runs = Vec::<Vec<Prism>>::new();
    for prism in prisms {
        let goes_on = |run: &&mut Vec<Prism>| {
            let below = &run[run.len() - 1];
            let touches = (prism.bottom - below.top).abs() <= TOUCHING
                && prism.center.distance(below.center) < below.radius;
            touches && Taper::of(&run.iter().chain([&prism]).collect::<Vec<_>>()).is_some()
        };
        match runs.iter_mut().rev().find(goes_on) {
            Some(run) => run.push(prism),
            None => runs.push(vec![prism]),
        }
    }
    runs.into_iter().map(Body::new).collect()
}

/// The outline of a body's widest layer, and how its middle and its size change with height.
struct Taper {
    /// Counted from the middle.
    corners: Vec<Vec2>,
    /// The height of that layer, its middle and a size of 1 as (x, z, size), and what those gain in a metre.
    height: f32,
    there: Vec3,
    per_metre: Vec3,
}

impl Taper {
    /// `None` unless it fits all `layers`, of which there must be several.
    fn of(layers: &[&Prism]) -> Option<Self> {
        let ways: [Vec2; WAYS] = std::array::from_fn(|way| nth_direction(way as u32, WAYS as u32));
        let farthest = |corners: &[Vec2], way: Vec2| {
            corners.iter().copied().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)))
        };
        let height_of = |layer: &Prism| (layer.bottom + layer.top) / 2.0;
        let mut ends = [layers[0], layers[layers.len() - 1]];
        ends.sort_by(|a, b| b.radius.total_cmp(&a.radius));
        let ([widest, narrowest], middle) = (ends, ends[0].outline.middle());
        let rise = height_of(narrowest) - height_of(widest);
        if widest.radius > WIDEST || widest.radius <= TOLERANCE || rise.abs() < TOLERANCE {
            return None;
        }
        let mut corners: Vec<_> =
            ways.iter().filter_map(|&way| Some(farthest(&widest.outline.0, way)? - middle)).collect();
        corners.dedup();
        corners.truncate(corners.len() - usize::from(corners.len() > 1 && corners.first() == corners.last()));
        let there = middle.extend(1.0);
        let per_metre = (narrowest.outline.middle().extend(narrowest.radius / widest.radius) - there) / rise;
        let taper = Self { corners, height: height_of(widest), there, per_metre };
        let fits = |layer: &&Prism| {
            let own: Vec<_> = taper.outline_at(height_of(layer)).collect();
            let reach = |corners: &[Vec2], way: Vec2| farthest(corners, way).unwrap_or_default().dot(way);
            // A tall layer is upright, and a taper would miss its ends.
            let lean =
                (layer.top - layer.bottom - super::fit::LAYER).max(0.0) * per_metre.z.abs() * widest.radius;
            ways.iter()
                .all(|&way| (reach(&own, way) - reach(&layer.outline.0, way)).abs() + lean <= TOLERANCE)
        };
        layers.iter().all(fits).then_some(taper)
    }

    fn outline_at(&self, height: f32) -> impl Iterator<Item = Vec2> + '_ {
        let here = self.there + self.per_metre * (height - self.height);
        self.corners.iter().map(move |&corner| here.truncate() + corner * here.z.max(0.0))
    }

    fn edges(&self, heights: [f32; 2]) -> Vec<[Vec3; 2]> {
        let [foot, top] =
            heights.map(|y| self.outline_at(y).map(|at| Vec3::new(at.x, y, at.y)).collect::<Vec<_>>());
        let around = [&foot, &top].into_iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
        // Edges around a point add nothing.
        let around = around.filter(|(from, to)| from.distance(**to) > TOLERANCE);
        around.chain(foot.iter().zip(&top)).map(|(&from, &to)| [from, to]).collect()
    }
}

impl Body {
    fn new(layers: Vec<Prism>) -> Self {
        let (bottom, top) = (layers[0].bottom, layers[layers.len() - 1].top);
        let taper = Taper::of(&layers.iter().collect::<Vec<_>>());
        // Walls that do not lean are better cast one by one.
        let leans = (layers[0].radius - layers[layers.len() - 1].radius).abs() > TOLERANCE;
        let edges = taper.filter(|_| leans).map_or(Vec::new(), |taper| taper.edges([bottom, top]));
        let center = layers[0].center;
        let of_layers = layers.iter().map(|layer| layer.center.distance(center) + layer.radius);
        let of_edges = edges.as_flattened().iter().map(|end| Vec2::new(end.x, end.z).distance(center));
        let radius = of_layers.chain(of_edges).fold(0.0, f32::max);
        let in_fours = |four: &[[Vec3; 2]]| {
            let column = |end: usize, axis: usize| {
                Vec4::from_array(std::array::from_fn(|lane| four[lane % four.len()][end][axis]))
            };
            [0, 1].map(|end| Corners { x: column(end, 0), y: column(end, 1), z: column(end, 2) })
        };
        Self { edges: edges.chunks(4).map(in_fours).collect(), layers, center, radius, bottom, top }
    }
}

#[cfg(test)]
mod tests {
    use super::super::{fit::prisms_around, hull::Piece};
    use super::*;

    /// A closed, round surface through some rings, each a radius and a height.
    fn turned(rings: &[[f32; 2]], sides: u32) -> Vec<Piece> {
        let corner =
            |[radius, y]: [f32; 2], side: u32| (nth_direction(side % sides, sides) * radius).extend(y);
        let quads = rings.windows(2).flat_map(|pair| (0..sides).map(move |side| (pair[0], pair[1], side)));
        let triangles = quads.flat_map(|(low, high, side)| {
            let [a, b, c, d] =
                [corner(low, side), corner(low, side + 1), corner(high, side + 1), corner(high, side)];
            [[a, b, c], [a, c, d]]
        });
        triangles.map(|corners| Piece::new(corners.map(|at| Vec3::new(at.x, at.z, at.y)).into())).collect()
    }

    #[test]
    fn a_fir_is_a_trunk_and_one_crown_however_many_triangles_it_has() {
        for sides in [7, 90] {
            let fir = turned(&[[0.35, 0.0], [0.35, 2.2], [0.0, 2.2], [2.0, 2.2], [0.0, 8.2]], sides);
            let bodies = bodies_of(prisms_around(fir));
            let found: Vec<_> = bodies.iter().map(|it| (it.bottom, it.top, it.edges.is_empty())).collect();
            assert_eq!(found, [(0.0, 2.2, true), (2.2, 8.2, false)], "with {sides} sides");
        }
    }

    #[test]
    fn a_hut_stays_hollow() {
        let prisms = prisms_around(turned(&[[0.0, 0.0], [3.0, 0.0], [3.0, 2.5], [0.0, 2.5]], 4));
        let mut found: Vec<_> = prisms.iter().map(|it| (it.bottom, it.top, it.is_ring)).collect();
        found.sort_by(|a, b| a.partial_cmp(b).unwrap());
        assert_eq!(found, [(0.0, 0.0, false), (0.0, 2.5, true), (2.5, 2.5, false)]);
    }
}
