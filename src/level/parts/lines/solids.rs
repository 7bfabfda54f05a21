//! The insides of closed shapes, which have no ground.

use super::segment::Segment;
use crate::level::bounds::Rect;
use crate::level::buckets::Buckets;
use crate::level::line::Line;
use crate::level::polygon::Polygon;
use glam::Vec2;

/// Metres from a hole's edge at which it is asked whether a shape is left there.
const BESIDE: f32 = 1e-3;

struct Solid {
    outline: Polygon,
    /// Metres above the ground.
    height: f32,
}

pub(super) struct Solids {
    shapes: Vec<Solid>,
    buckets: Buckets,
}

impl Solids {
    pub fn of(lines: &[Line]) -> Self {
        let solid = |line: &Line| Solid { outline: Polygon::new(&line.points), height: line.height };
        let shapes: Vec<_> = lines.iter().filter(|line| line.solid).map(solid).collect();
        Self { buckets: Buckets::new(shapes.iter().map(|shape| shape.outline.area)), shapes }
    }

    /// Metres above the ground of the highest that holds `point`.
    #[inline]
    pub fn height_at(&self, point: Vec2) -> Option<f32> {
        let mut highest = None::<f32>;
        self.buckets.any_in(Rect::around(point, 0.0), |index| {
            let shape = &self.shapes[index];
            if highest.is_none_or(|height| height < shape.height) && shape.outline.contains(point) {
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
                let outside = piece.from.midpoint(piece.to) + (to - from).perp().normalize() * BESIDE;
                walls.extend(self.height_at(outside).map(|top| Segment { top, ..piece }));
            }
        }
        walls
    }
}
