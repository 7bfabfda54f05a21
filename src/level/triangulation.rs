//! Collects the triangles that parts turn themselves into.

use super::bounds::Rect;
use glam::{Vec2, Vec3};

pub(crate) struct Triangulation {
    /// Parts add at least what stands over this.
    pub area: Rect,
    /// Where it is given, parts may merge and thin their surfaces to stay under this many triangles.
    /// One that cannot may stop once it is over.
    pub budget: Option<usize>,
    pub positions: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

impl Triangulation {
    pub fn new(area: Rect, budget: Option<usize>) -> Self {
        Self { area, budget, positions: Vec::new(), triangles: Vec::new() }
    }

    pub fn is_over_budget(&self) -> bool {
        self.budget.is_some_and(|budget| self.triangles.len() > budget)
    }

    /// Adds a quad that faces the side from which its corners run anticlockwise.
    pub fn add_quad(&mut self, corners: [Vec3; 4]) {
        let first = self.positions.len() as u32;
        self.positions.extend(corners);
        self.triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
    }

    /// Adds a rectangle that faces up, at world Y `y`.
    pub fn add_level(&mut self, Rect { min, max }: Rect, y: f32) {
        let corners = [min, Vec2::new(min.x, max.y), max, Vec2::new(max.x, min.y)];
        self.add_quad(corners.map(|corner| Vec3::new(corner.x, y, corner.y)));
    }
}
