//! What a level's walls, steps and holes divide its ground into. Sight from a map can pass through a
//! thin wall, and these say where an exact ray has to confirm it.

mod edits;

pub(super) use edits::LazyColumns;

use super::bounds::Rect;
use super::paged::Paged;
use super::raster::{Raster, Squares};
use super::regions;
use glam::{UVec2, Vec2};
use std::sync::Arc;

/// The columns that a wall, step or hole crosses, while parts mark them.
pub(crate) struct Barriers {
    raster: Raster,
    /// The columns that are asked about, and a mark for each of those.
    window: Squares,
    marked: Vec<bool>,
}

impl Barriers {
    pub(super) fn new(raster: Raster) -> Self {
        Self::within(raster, Squares { first: UVec2::ZERO, end: raster.count })
    }

    fn within(raster: Raster, window: Squares) -> Self {
        Self { raster, window, marked: vec![false; window.size().element_product() as usize] }
    }

    fn mark_column(&mut self, column: UVec2) {
        if self.window.contains(column) {
            self.marked[self.window.place_of(column)] = true;
        }
    }

    /// The ground that is asked about.
    pub fn area(&self) -> Rect {
        Rect { min: self.raster.corner(self.window.first), max: self.raster.corner(self.window.end) }
    }

    /// Marks the columns that a straight line passes through.
    pub fn mark_along(&mut self, from: Vec2, to: Vec2) {
        let [from, to] = [from, to].map(|point| (point - self.raster.origin) / self.raster.size);
        crate::math::walk(from, to, self.raster.count, |column, _, _| {
            self.mark_column(column);
            None::<()>
        });
    }

    /// Marks the columns at whose centres `is_barrier` holds.
    pub fn mark_centers(&mut self, is_barrier: impl Fn(Vec2) -> bool) {
        for (column, marked) in self.window.iter().zip(&mut self.marked) {
            *marked = *marked || is_barrier(self.raster.center(column));
        }
    }

    /// Marks the columns under those squares of a part's `own` raster for which `is_barrier` holds.
    pub fn mark(&mut self, own: Raster, is_barrier: impl Fn(UVec2) -> bool) {
        /// The share of a square by which it is shrunk, so that it marks no column that it only touches.
        const INSET: f32 = 0.01;
        let is_whole = self.marked.len() == self.raster.len();
        let squares =
            if is_whole { Squares { first: UVec2::ZERO, end: own.count } } else { own.under(self.area()) };
        for square in squares.iter().filter(|&square| is_barrier(square)) {
            if own == self.raster {
                self.mark_column(square);
                continue;
            }
            let corner = |inset: f32| own.origin + (square.as_vec2() + inset) * own.size;
            for column in self.raster.under(Rect { min: corner(INSET), max: corner(1.0 - INSET) }).iter() {
                self.mark_column(column);
            }
        }
    }
}

/// A level as a raster of columns: a grid's squares, a heightfield's quads, or small ones for a mesh.
#[derive(Debug, Clone)]
pub(crate) struct Columns {
    pub raster: Raster,
    /// Equal for columns that open ground joins; 0 for a barrier.
    pub region: Paged<u16>,
    /// Columns to the nearest barrier, in the larger axis, up to 255.
    pub clearance: Paged<u8>,
    /// The highest number that a region has had, and those up to it that edits have freed.
    last_region: u16,
    freed: Arc<Vec<u16>>,
}

impl Columns {
    pub(super) fn new(Barriers { raster, marked, .. }: Barriers) -> Self {
        let width = raster.count.x as usize;
        let region = regions::label(&marked, width, 1..=u16::MAX);
        Self {
            raster,
            last_region: region.iter().copied().max().unwrap_or(0),
            region: Paged::new(&region),
            clearance: Paged::new(&regions::clearance(&marked, width)),
            freed: Arc::default(),
        }
    }

    /// A copy in which the columns under `breaches` are in no region, since those may now be joined.
    pub(super) fn breached(&self, breaches: &[Rect]) -> Self {
        let mut breached = self.clone();
        for column in breaches.iter().flat_map(|&area| self.raster.covered(area).iter()) {
            breached.region.set(self.raster.index(column), 0);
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
