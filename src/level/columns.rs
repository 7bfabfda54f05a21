//! What a level's walls, steps and holes divide its ground into. Sight from a map can pass through a
//! thin wall, and these say where an exact ray has to confirm it.

use super::bounds::Rect;
use super::raster::{Raster, Squares};
use super::regions;
use glam::{UVec2, Vec2};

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
        Self { raster, window, marked: vec![false; (window.end - window.first).element_product() as usize] }
    }

    fn mark_column(&mut self, column: UVec2) {
        let Squares { first, end } = self.window;
        if column.cmpge(first).all() && column.cmplt(end).all() {
            self.marked[((column.y - first.y) * (end.x - first.x) + column.x - first.x) as usize] = true;
        }
    }

    /// Marks the columns under those squares of a part's `own` raster for which `is_barrier` holds.
    pub fn mark(&mut self, own: Raster, is_barrier: impl Fn(UVec2) -> bool) {
        /// The share of a square by which it is shrunk, so that it marks no column that it only touches.
        const INSET: f32 = 0.01;
        let [min, max] = [self.window.first, self.window.end].map(|at| self.raster.corner(at));
        let is_whole = self.marked.len() == self.raster.len();
        let squares = if is_whole {
            Squares { first: UVec2::ZERO, end: own.count }
        } else {
            own.under(Rect { min, max })
        };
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
    pub region: Vec<u16>,
    /// Columns to the nearest barrier, in the larger axis, up to 255.
    pub clearance: Vec<u8>,
}

impl Columns {
    pub(super) fn new(Barriers { raster, marked, .. }: Barriers) -> Self {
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

    /// A copy with the barriers that `mark` finds in `area` too, and the area in which regions have changed;
    /// `None` if those are not new. No barrier goes, and only what is shut off nearby becomes a region of its own,
    /// since more would take a look at the whole level.
    pub(super) fn with_barriers_in(
        &self,
        area: Rect,
        mark: impl FnOnce(&mut Barriers),
    ) -> Option<(Self, Rect)> {
        let mut found = Barriers::within(self.raster, self.raster.under(area));
        mark(&mut found);
        let marked = found.window.iter().zip(found.marked).filter_map(|(column, is)| is.then_some(column));
        let new: Vec<_> = marked.filter(|&column| self.clearance[self.raster.index(column)] > 0).collect();
        if new.is_empty() {
            return None;
        }
        let (mut columns, reach) = (self.clone(), UVec2::splat(u8::MAX.into()));
        let (first, end) =
            (found.window.first.saturating_sub(reach), (found.window.end + reach).min(self.raster.count));
        let mut around = Barriers::within(self.raster, Squares { first, end });
        for column in new {
            columns.region[self.raster.index(column)] = 0;
            around.mark_column(column);
        }
        for (column, free) in
            around.window.iter().zip(regions::clearance(&around.marked, (end.x - first.x) as usize))
        {
            let clearance = &mut columns.clearance[self.raster.index(column)];
            *clearance = free.min(*clearance);
        }
        let divided = columns.divide(around.window);
        Some((columns, divided.fold(area, |all, at| Rect { min: all.min.min(at), max: all.max.max(at) })))
    }

    /// Gives a new region to each piece of one that barriers shut off within `window`, and gives its columns' centres.
    fn divide(&mut self, window: Squares) -> impl Iterator<Item = Vec2> + use<> {
        let (raster, Squares { first, end }) = (self.raster, window);
        let is_barrier: Vec<bool> =
            window.iter().map(|column| self.region[raster.index(column)] == 0).collect();
        let pieces = regions::label(&is_barrier, (end.x - first.x) as usize);
        // For each piece, its region and its columns. One that may go on outside counts as endless.
        let mut found = vec![(0, 0_u32); usize::from(pieces.iter().copied().max().unwrap_or(0)) + 1];
        for (column, &piece) in window.iter().zip(&pieces) {
            let goes_on = (column.cmpeq(first) & first.cmpgt(UVec2::ZERO)
                | (column + 1).cmpeq(end) & end.cmplt(raster.count))
            .any();
            let (region, size) = &mut found[usize::from(piece)];
            (*region, *size) =
                (self.region[raster.index(column)], if goes_on { u32::MAX } else { size.saturating_add(1) });
        }
        let mut largest = std::collections::HashMap::new();
        for (piece, &(region, size)) in found.iter().enumerate().skip(1) {
            largest
                .entry(region)
                .and_modify(|most: &mut (u32, usize)| *most = (size, piece).max(*most))
                .or_insert((size, piece));
        }
        let mut unused = (self.region.iter().copied().max().unwrap_or(0)..u16::MAX).map(|used| used + 1);
        let new_region = |(piece, &(region, size)): (usize, &(u16, u32))| {
            (piece > 0 && size < u32::MAX && largest[&region].1 != piece).then(|| unused.next().unwrap_or(0))
        };
        let regions: Vec<Option<u16>> = found.iter().enumerate().map(new_region).collect();
        let moved: Vec<_> = window
            .iter()
            .zip(pieces)
            .filter_map(|(column, piece)| Some((column, regions[usize::from(piece)]?)))
            .collect();
        moved.iter().for_each(|&(column, region)| self.region[raster.index(column)] = region);
        moved.into_iter().map(move |(column, _)| raster.center(column))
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
