//! Walls, doors and windows as lines. Where they stand up, each is a thin slab.

use super::part::Part;
use super::terrain::Terrain;
use crate::modelling::buildings::STONE;
use crate::modelling::segments::Segment;
use crate::modelling::shapes::{Paint, Shapes, lift};
use crate::modelling::site::Site;
use fogline::Level;
use fogline::glam::Vec2;
use fogline::level::{Line, LineKind};

/// Half a slab's thickness in metres. A wall's is greater, so that it frames its doors.
const WALL_HALF: f32 = 0.07;
const LEAF_HALF: f32 = 0.04;
/// The share of an open door's height that the beam over it takes.
const BEAM: f32 = 0.08;
/// The most slabs that one segment is made of, to follow the terrain.
const MOST_SLABS: f32 = 64.0;

const DOOR: Paint = Paint::rough(0xb9763a);
const WINDOW: Paint = Paint::masonry(0x8fb4c4);
const ONE_WAY: Paint = Paint::masonry(0xa583b5);
const HEDGE: Paint = Paint::rough(0x6f8f4a);

pub struct Lines<'a> {
    level: &'a Level,
    /// What they stand on, unless that is flat.
    terrain: Option<Terrain<'a>>,
}

impl<'a> Lines<'a> {
    /// Any level but a mesh can be given lines.
    pub fn of(level: &'a Level) -> Option<Self> {
        level.mesh().is_none().then(|| Self { level, terrain: Terrain::of(level) })
    }

    /// Adds a slab that keeps between two heights above the ground.
    fn add_slab(
        &self,
        shapes: &mut Shapes,
        [from, to]: [Vec2; 2],
        heights: [f32; 2],
        half: f32,
        paint: Paint,
    ) {
        let spacing = self.terrain.as_ref().map_or(f32::MAX, |terrain| terrain.properties().sample_spacing);
        let count = (from.distance(to) / spacing).ceil().clamp(1.0, MOST_SLABS);
        let along = (to - from).normalize_or_zero() * half;
        let footing = |at| self.terrain.as_ref().map_or(self.level.bounds().min.y, |it| it.footing(at));
        for index in 0..count as u32 {
            let [a, b] = [index, index + 1].map(|index| from.lerp(to, index as f32 / count));
            // It reaches past its ends, to fill the corners.
            let plan = [(a, -along), (b, along.perp()), (b, along), (a, -along.perp())];
            let [low, high] =
                heights.map(|y| plan.map(|(at, way)| lift(at + way + way.perp(), footing(at) + y)));
            let inside = low[0].midpoint(high[2]);
            for (this, next) in (0..4).map(|corner| (corner, (corner + 1) % 4)) {
                shapes.face(&[low[this], low[next], high[next], high[this]], inside, paint);
            }
            shapes.face(&high, inside, Paint { grime: 0.0, ..paint });
        }
    }
}

impl Part for Lines<'_> {
    fn lines(&self) -> Vec<Line> {
        self.level.lines()
    }

    fn outline(&self) -> Option<Vec<Segment>> {
        Some(Segment::standing(&self.lines(), self.level))
    }

    fn add_structures(&self, shapes: &mut Shapes, _site: &Site) {
        let lines = self.lines();
        for Segment { ends, kind, open, heights: [bottom, top], line, .. } in
            Segment::standing(&lines, self.level)
        {
            let mut add = |heights: [f32; 2], half, paint| {
                if heights[0] < heights[1] {
                    self.add_slab(shapes, ends, heights, half, paint);
                }
            };
            match kind {
                LineKind::Door if open => add([top - (top - bottom) * BEAM, top], LEAF_HALF, DOOR),
                LineKind::Door => add([bottom, top], LEAF_HALF, DOOR),
                LineKind::Window => {
                    add([bottom, lines[line].sill.min(top)], LEAF_HALF, WINDOW);
                    add([lines[line].lintel.max(bottom), top], LEAF_HALF, WINDOW);
                }
                LineKind::OneWay => add([bottom, top], LEAF_HALF, ONE_WAY),
                LineKind::Terrain => add([bottom, top], LEAF_HALF, HEDGE),
                _ => add([bottom, top], WALL_HALF, STONE),
            }
        }
    }

    fn is_breakable_near(&self, center: Vec2, reach: Vec2) -> bool {
        let is_near = |segment: &Segment| (segment.nearest(center) - center).abs().cmplt(reach).all();
        Segment::standing(&self.lines(), self.level).iter().any(is_near)
    }
}
