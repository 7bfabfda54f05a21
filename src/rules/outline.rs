//! The outline of what a viewer sees: marching squares on a polar grid, with each crossing found by bisection.

use crate::level::nearest_on;
use crate::{Viewer, math};
use glam::Vec2;
use std::collections::BTreeMap;

/// Circles in a viewer's range, and degrees between spokes at most.
const CIRCLES: usize = 56;
const SPOKE_GAP: f32 = 1.5;
const BISECTIONS: u32 = 6;
/// The share of its range, and the degrees, by which the grid keeps inside a cone's edges.
const INSET: f32 = 1e-4;
const INSET_DEGREES: f32 = 0.02;
/// The share of the range by which a point must stand out from its neighbours, to be kept.
const FLATNESS: f32 = 2e-4;

/// A node of the grid: its spoke and its circle.
type Node = (usize, usize);

struct Grid {
    center: Vec2,
    spokes: Vec<Vec2>,
    /// The first and the last are never seen, so that every ring closes.
    radii: Vec<f32>,
}

impl Grid {
    fn new(&Viewer { position, heading, range, angle, near, .. }: &Viewer) -> Self {
        let fan = |first: f32, width: f32| {
            let gaps = (width / SPOKE_GAP).ceil().max(1.0);
            (0..=gaps as u32).map(move |spoke| math::direction(first + width * spoke as f32 / gaps))
        };
        let (side, inset) = (heading.rem_euclid(360.0) - angle / 2.0, INSET_DEGREES.min(angle / 4.0));
        let spokes = if angle < 360.0 {
            let beside = fan(side + angle + INSET_DEGREES, 360.0 - angle - 2.0 * INSET_DEGREES);
            fan(side + inset, angle - 2.0 * inset).chain(beside).collect()
        } else {
            fan(0.0, 360.0).skip(1).collect()
        };
        let circle = |index: usize| range * (index as f32 / CIRCLES as f32).clamp(INSET, 1.0 - INSET);
        let mut radii: Vec<f32> = (0..=CIRCLES).map(circle).chain([0.0, range]).collect();
        radii.extend((angle < 360.0 && near > 0.0 && near < range).then_some(near * (1.0 - INSET)));
        radii.sort_unstable_by(f32::total_cmp);
        Self { center: position, spokes, radii }
    }

    fn point(&self, (spoke, circle): Node) -> Vec2 {
        self.center + self.spokes[spoke] * self.radii[circle]
    }
}

/// The rings around the points that `sees` holds for, within the range of `viewer`. Outer ones turn from +X towards
/// +Z, and holes the other way.
pub(super) fn trace(viewer: &Viewer, sees: impl Fn(Vec2) -> bool) -> Vec<Vec<Vec2>> {
    let grid = Grid::new(viewer);
    let (spokes, circles) = (grid.spokes.len(), grid.radii.len());
    let is_inner = |circle: usize| (1..circles - 1).contains(&circle);
    let nodes = (0..spokes).flat_map(|spoke| (0..circles).map(move |circle| (spoke, circle)));
    let seen: Vec<bool> = nodes.clone().map(|node| is_inner(node.1) && sees(grid.point(node))).collect();
    let is_seen = |(spoke, circle): Node| seen[spoke * circles + circle];

    // From each edge by which the outline enters a cell to that by which it leaves, as a seen node and a hidden one.
    let mut next = BTreeMap::<[Node; 2], [Node; 2]>::new();
    for (spoke, circle) in nodes.filter(|&(_, circle)| circle + 1 < circles) {
        let after = (spoke + 1) % spokes;
        let corners = [(spoke, circle), (spoke, circle + 1), (after, circle + 1), (after, circle)];
        let corner = |index: usize| corners[index % 4];
        for side in (0..4).filter(|&side| is_seen(corner(side)) && !is_seen(corner(side + 1))) {
            let other = (side + 1..).find(|&other| is_seen(corner(other + 1))).unwrap_or(side);
            next.insert([corner(side), corner(side + 1)], [corner(other + 1), corner(other)]);
        }
    }
    let crossing = |[inside, outside]: [Node; 2]| {
        let (mut seen, mut hidden) = (grid.point(inside), grid.point(outside));
        for _ in (0..BISECTIONS).filter(|_| is_inner(outside.1)) {
            let middle = seen.midpoint(hidden);
            *if sees(middle) { &mut seen } else { &mut hidden } = middle;
        }
        if outside.1 == 0 { grid.center } else { seen }
    };
    let mut rings = Vec::new();
    while let Some(&first) = next.keys().next() {
        let edges = std::iter::successors(next.remove(&first), |edge| next.remove(edge));
        rings.push(simplified(edges.map(crossing).collect(), FLATNESS * viewer.range));
    }
    rings.retain(|ring| ring.len() >= 3);
    rings
}

/// `ring` without the points that lie within `slack` of the line from the last that was kept to the next.
fn simplified(mut ring: Vec<Vec2>, slack: f32) -> Vec<Vec2> {
    ring.dedup();
    let mut kept: Vec<Vec2> = ring.first().copied().into_iter().collect();
    for (&point, &after) in ring.iter().skip(1).zip(ring.iter().cycle().skip(2)) {
        if nearest_on([kept[kept.len() - 1], after], point).distance(point) > slack {
            kept.push(point);
        }
    }
    kept
}
