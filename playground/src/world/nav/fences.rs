//! The cells that lines run through. A unit passes an open door, and no other line of its height.

use super::{Fence, HEAD, KNEE, Nav, OVERLAP, cells_between};
use crate::modelling::segments::{Segment, within};
use fogline::glam::{IVec2, Vec2};
use fogline::level::{LineKind, Rect};

impl Nav {
    /// Those that it was last fenced with.
    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    /// Closes the cells that these segments touch, and no others.
    pub fn fence(&mut self, segments: Vec<Segment>) {
        self.fences = vec![Fence::None; if segments.is_empty() { 0 } else { self.cell_count() }];
        let slack = self.cell * OVERLAP;
        for segment in &segments {
            let (fence, [from, to]) = (self.fence_of(segment), segment.ends);
            for row in self.cell_at(from.min(to) - slack).y..=self.cell_at(from.max(to) + slack).y {
                let (middle, half) = (self.center(IVec2::new(0, row)).y, self.cell.y / 2.0 + slack.y);
                let strip =
                    Rect { min: Vec2::new(f32::MIN, middle - half), max: Vec2::new(f32::MAX, middle + half) };
                let Some([a, b]) = within(segment.ends, strip).map(|it| it.map(|share| from.lerp(to, share)))
                else {
                    continue;
                };
                let [first, last] =
                    [a.min(b) - slack, a.max(b) + slack].map(|at| self.cell_at(at).with_y(row));
                for cell in cells_between(first, last) {
                    if let Some(node) = self.index(cell) {
                        self.fences[node] = self.fences[node].max(fence);
                    }
                }
            }
        }
        self.segments = segments;
    }

    fn fence_of(&self, &Segment { kind, open, heights: [bottom, top], .. }: &Segment) -> Fence {
        match kind {
            _ if top <= KNEE * self.stature || bottom >= HEAD * self.stature => Fence::None,
            LineKind::Door if open => Fence::OpenDoor,
            LineKind::Door => Fence::ShutDoor,
            _ => Fence::Wall,
        }
    }

    /// Whether a line is in the way between two points. It is exact and slow, for a unit in a closed cell.
    pub fn is_fenced_off(&self, from: Vec2, to: Vec2) -> bool {
        let is_crossed = |segment: &&Segment| segment.crossing(from, to).is_some_and(|share| share > 0.0);
        self.segments.iter().filter(is_crossed).any(|segment| self.fence_of(segment) >= Fence::ShutDoor)
    }
}
