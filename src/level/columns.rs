//! What a level's walls, steps and holes divide its ground into. Sight from a map can pass through a
//! thin wall, and these say where an exact ray has to confirm it.

use super::bounds::Rect;
use super::raster::Raster;
use super::regions;
use glam::{UVec2, Vec2};

/// The columns that a wall, step or hole crosses, while parts mark them.
pub(crate) struct Barriers {
    raster: Raster,
    marked: Vec<bool>,
}

impl Barriers {
    pub(super) fn new(raster: Raster) -> Self {
        Self { raster, marked: vec![false; raster.len()] }
    }

    /// Marks the columns under those squares of a part's `own` raster for which `is_barrier` holds.
    pub fn mark(&mut self, own: Raster, is_barrier: impl Fn(UVec2) -> bool) {
        /// The share of a square by which it is shrunk, so that it marks no column that it only touches.
        const INSET: f32 = 0.01;
        for square in (0..own.len()).map(|index| own.square(index)).filter(|&square| is_barrier(square)) {
            if own == self.raster {
                self.marked[own.index(square)] = true;
                continue;
            }
            let corner = |inset: f32| own.origin + (square.as_vec2() + inset) * own.size;
            for column in self.raster.under(Rect { min: corner(INSET), max: corner(1.0 - INSET) }).iter() {
                self.marked[self.raster.index(column)] = true;
            }
        }
    }
}

/// A level as a raster of columns: a grid's squares, a heightfield's quads, or small ones for a mesh.
#[derive(Debug, Clone)]
pub(crate) struct Columns {
    pub raster: Raster,
    /// Equal for columns that open ground joins; 0 for a barrier.
    pub region: Vec<u16>,
    /// Columns to the nearest barrier, in the larger axis, up to 255.
    pub clearance: Vec<u8>,
}

impl Columns {
    pub(super) fn new(Barriers { raster, marked }: Barriers) -> Self {
        let width = raster.count.x as usize;
        Self { raster, region: regions::label(&marked, width), clearance: regions::clearance(&marked, width) }
    }

    /// A copy in which the columns under `breaches` are in no region, since those may now be joined.
    pub(super) fn breached(&self, breaches: &[Rect]) -> Self {
        let mut breached = self.clone();
        for column in breaches.iter().flat_map(|&area| self.raster.covered(area).iter()) {
            breached.region[self.raster.index(column)] = 0;
        }
        breached
    }

    /// The index of the column that holds `point`, or of the nearest.
    #[inline]
    pub fn index_at(&self, point: Vec2) -> usize {
        self.raster.index_at(point)
    }

    #[inline]
    pub fn region_at(&self, point: Vec2) -> u16 {
        self.region[self.index_at(point)]
    }

    /// Whether no barrier lies on the way between two points.
    pub fn open_between(&self, from: Vec2, to: Vec2) -> bool {
        self.raster.walk_near_barriers(&self.clearance, from, to, |_, _, _| Some(())).is_none()
    }

    /// Metres that are surely free of barriers around any point of a column; negative for a barrier.
    #[inline]
    pub fn room(&self, index: usize) -> f32 {
        (f32::from(self.clearance[index]) - 1.0) * self.raster.size.min_element()
    }

    #[inline]
    pub fn room_at(&self, point: Vec2) -> f32 {
        self.room(self.index_at(point))
    }
}
