//! The insides of closed shapes, which have no ground.

use super::segment::Segment;
use crate::level::bounds::Rect;
use crate::level::buckets::Buckets;
use crate::level::line::Line;
use glam::Vec2;

/// A shape is cut along Z into a band for this many edges, so that a point is held against few of them.
const EDGES_IN_BAND: usize = 8;
const MOST_BANDS: usize = 64;

struct Solid {
    area: Rect,
    /// Metres above the ground.
    height: f32,
    /// The edges that reach into each band.
    bands: Vec<Vec<[Vec2; 2]>>,
}

impl Solid {
    fn new(line: &Line) -> Self {
        let bands = vec![Vec::new(); line.points.len().div_ceil(EDGES_IN_BAND).min(MOST_BANDS)];
        let mut solid = Self { area: line.area(), height: line.height, bands };
        for edge @ [from, to] in line.stretches() {
            let bands = solid.band_at(from.y.min(to.y))..=solid.band_at(from.y.max(to.y));
            solid.bands[bands].iter_mut().for_each(|band| band.push(edge));
        }
        solid
    }

    fn band_at(&self, z: f32) -> usize {
        let share = (z - self.area.min.y) / (self.area.max.y - self.area.min.y);
        ((share * self.bands.len() as f32) as usize).min(self.bands.len() - 1)
    }

    /// By the even-odd rule. A point on an edge is on the side that [`Segment::crossing`] puts it.
    fn contains(&self, point: Vec2) -> bool {
        let is_crossed = |&&[from, to]: &&[Vec2; 2]| {
            let (low, high) = if from.y < to.y { (from, to) } else { (to, from) };
            let [start, end, at] = [low, high, point].map(|it| it.as_dvec2());
            (low.y..high.y).contains(&point.y) && (end - start).perp_dot(at - start) > 0.0
        };
        self.area.contains(point)
            && self.bands[self.band_at(point.y)].iter().filter(is_crossed).count() % 2 == 1
    }
}

pub(super) struct Solids {
    shapes: Vec<Solid>,
    buckets: Buckets,
}

impl Solids {
    pub fn of(lines: &[Line]) -> Self {
        let shapes: Vec<_> = lines.iter().filter(|line| line.solid).map(Solid::new).collect();
        Self { buckets: Buckets::new(shapes.iter().map(|shape| shape.area)), shapes }
    }

    /// Metres above the ground of the highest that holds `point`.
    #[inline]
    pub fn height_at(&self, point: Vec2) -> Option<f32> {
        let mut highest = None::<f32>;
        self.buckets.any_in(Rect::around(point, 0.0), |index| {
            let shape = &self.shapes[index];
            if highest.is_none_or(|height| height < shape.height) && shape.contains(point) {
                highest = Some(shape.height);
            }
            false
        });
        highest
    }

    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty()
    }

    /// The walls that are laid bare around a `hole`, given the `sides` of all shapes near it.
    pub fn walls_around(&self, Rect { min, max }: Rect, sides: &[Segment]) -> Vec<Segment> {
        // This way round, the solid lies outside the hole.
        let corners = [min, Vec2::new(min.x, max.y), max, Vec2::new(max.x, min.y), min];
        let mut walls = Vec::new();
        for ends in corners.windows(2).filter(|ends| ends[0] != ends[1]) {
            let (from, to) = (ends[0], ends[1]);
            let whole = Segment { from, to, bottom: f32::NEG_INFINITY, top: 0.0, sheet: None, door: None };
            let crossings = sides.iter().filter_map(|side| side.crossing(from.as_dvec2(), to.as_dvec2()));
            let mut cuts: Vec<f32> = crossings.map(|it| it.fraction).chain([0.0, 1.0]).collect();
            cuts.sort_unstable_by(f32::total_cmp);
            for piece in
                cuts.windows(2).map(|cut| whole.between(cut[0], cut[1])).filter(|it| it.from != it.to)
            {
                let outside = piece.from.midpoint(piece.to) + (to - from).perp().normalize() * Self::BESIDE;
                walls.extend(self.height_at(outside).map(|top| Segment { top, ..piece }));
            }
        }
        walls
    }

    /// Metres from a hole's edge at which it is asked whether a shape is left there.
    const BESIDE: f32 = 1e-3;
}
