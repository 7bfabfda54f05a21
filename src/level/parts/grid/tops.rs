//! How high each square of a grid stands now, and exact rays against them.

use super::Walls;
use crate::level::bounds::Rect;
use crate::level::part::Part;
use crate::level::raster::Raster;
use crate::level::regions;
use glam::{IVec2, UVec2, Vec2, Vec3, Vec3Swizzles};
use std::sync::Arc;

/// The top of an open square.
const OPEN: f32 = f32::NEG_INFINITY;

/// A wall on a segment.
pub(super) struct Crossing {
    /// Its square's.
    pub index: usize,
    pub top: f32,
    /// The fractions of the segment at which that enters and leaves it.
    pub enter: f32,
    pub leave: f32,
}

#[derive(Clone)]
pub(super) struct Tops {
    pub raster: Raster,
    /// World Y, row by row.
    heights: Arc<[f32]>,
    /// Squares to the nearest that was built as a wall. A breach only makes that conservative.
    pub clearance: Arc<[u8]>,
}

impl Tops {
    /// Stands each wall on the ground at its centre.
    pub fn new(walls: &Walls, ground: &dyn Part) -> Self {
        let raster = walls.raster();
        let is_wall: Vec<bool> = walls.heights.iter().map(|&height| height > 0.0).collect();
        let clearance = regions::clearance(&is_wall, walls.width as usize).into();
        Self {
            raster,
            heights: (0..raster.len()).map(|index| top_on(walls, ground, index)).collect(),
            clearance,
        }
    }

    /// Stands the walls in `area` that are not destroyed on the ground again, and gives the highest top among them.
    pub fn settle(&mut self, walls: &Walls, ground: &dyn Part, area: Rect) -> f32 {
        let mut highest = OPEN;
        for index in self.raster.touched(area).iter().map(|square| self.raster.index(square)) {
            if self.heights[index] != OPEN {
                Arc::make_mut(&mut self.heights)[index] = top_on(walls, ground, index);
                highest = highest.max(self.heights[index]);
            }
        }
        highest
    }

    /// Row by row, with minus infinity for an open square.
    pub fn all(&self) -> &[f32] {
        &self.heights
    }

    /// `None` for a square that is open or outside.
    #[inline]
    pub fn of(&self, square: UVec2) -> Option<f32> {
        let inside = square.cmplt(self.raster.count).all();
        inside.then(|| self.heights[self.raster.index(square)]).filter(|&top| top != OPEN)
    }

    /// The top of the square that is `step` away from another.
    pub fn beside(&self, square: UVec2, step: IVec2) -> Option<f32> {
        self.of(square.wrapping_add_signed(step))
    }

    /// The square that holds `point`; the far edges belong to the last squares.
    #[inline]
    pub fn square_at(&self, point: Vec2) -> Option<UVec2> {
        let Raster { origin, size, count } = self.raster;
        let at = (point - origin) / size;
        let inside = at.cmpge(Vec2::ZERO).all() && at.cmple(count.as_vec2() + 1e-3).all();
        inside.then(|| at.as_uvec2().min(count - 1))
    }

    /// Opens the squares whose centres lie in `area`, and the one under its own centre.
    pub fn open(&mut self, area: Rect) {
        let squares = self.raster.covered(area).iter().chain(self.square_at(area.center()));
        let heights = Arc::make_mut(&mut self.heights);
        squares.for_each(|square| heights[self.raster.index(square)] = OPEN);
    }

    /// Visits each wall on a segment in turn, until `visit` gives an answer.
    #[inline(always)]
    pub fn walk<T>(&self, from: Vec2, to: Vec2, mut visit: impl FnMut(Crossing) -> Option<T>) -> Option<T> {
        self.raster.walk_near_barriers(&self.clearance[..], from, to, |square, enter, leave| {
            let (index, top) = (self.raster.index(square), self.heights[self.raster.index(square)]);
            if top == OPEN { None } else { visit(Crossing { index, top, enter, leave }) }
        })
    }

    /// The fraction of the segment at which it first enters a wall.
    #[inline]
    pub fn hit(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let rise = to.y - from.y;
        self.walk(from.xz(), to.xz(), |Crossing { top, enter, leave, .. }| {
            if from.y + rise * enter < top {
                Some(enter)
            } else {
                (from.y + rise * leave < top).then(|| (top - from.y) / rise)
            }
        })
    }
}

/// World Y of a square's top, when it stands on the ground at its centre.
fn top_on(walls: &Walls, ground: &dyn Part, index: usize) -> f32 {
    let (raster, height) = (walls.raster(), walls.heights[index]);
    let foot = || ground.ground(raster.center(raster.square(index))).unwrap_or(walls.origin.y);
    if height == 0.0 { OPEN } else { foot() + height }
}
