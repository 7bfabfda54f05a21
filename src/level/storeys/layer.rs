//! One layer of upper floors: a height for each column, as terrain has.

use super::decks::Deck;
use super::floors::{Floors, WAYS};
use crate::level::bounds::{Bounds, Rect};
use crate::level::columns::LazyColumns;
use crate::level::raster::{Raster, Squares};
use crate::persistent::new_stamp;
use glam::{IVec2, UVec2, Vec2};
use std::sync::Arc;

/// Columns around its floors: one into which they may reach, and one that is empty.
const MARGIN: u32 = 2;

pub(crate) struct Layer {
    /// Tells it from every other layer.
    pub stamp: u64,
    /// The same for layers with the same floors, on every platform.
    pub checksum: u32,
    /// The columns around its floors.
    pub raster: Raster,
    /// World Y for each; NaN for no floor. A floor's edge lies within a column, so those beside one have its height too.
    pub heights: Vec<f32>,
    /// Whether each is not all one floor that is free to stand on.
    barriers: Vec<bool>,
    /// The box around each of its decks.
    pub decks: Vec<Bounds>,
    /// Metres that a floor may be above or below its column's height.
    pub tolerance: f32,
    columns: Arc<LazyColumns>,
}

impl Layer {
    pub(super) fn new(floors: &Floors, decks: &[&Deck]) -> Self {
        let size = floors.raster.size;
        let spots = decks.iter().flat_map(|deck| deck.spots());
        let [first, last] = spots
            .clone()
            .map(|spot| floors.column_of(spot))
            .fold([UVec2::MAX, UVec2::ZERO], |[min, max], at| [min.min(at), max.max(at)]);
        let origin = floors.raster.corner(first) - size * MARGIN as f32;
        let raster = Raster { origin, size, count: last - first + 1 + 2 * MARGIN };
        let (mut own, mut barriers) = (vec![f32::NAN; raster.len()], vec![true; raster.len()]);
        for spot in spots {
            let index = raster.index(floors.column_of(spot) - first + MARGIN);
            (own[index], barriers[index]) = (floors.spots[spot].height, floors.spots[spot].is_obstructed);
        }
        let mut heights = own.clone();
        for column in (Squares { first: UVec2::ONE, end: raster.count - 1 }).iter() {
            let (index, beside) =
                (raster.index(column), |way: IVec2| own[raster.index(column.wrapping_add_signed(way))]);
            if own[index].is_nan() {
                let corners = [IVec2::ONE, IVec2::NEG_ONE, IVec2::new(1, -1), IVec2::new(-1, 1)];
                heights[index] =
                    WAYS.into_iter().chain(corners).map(beside).find(|y| !y.is_nan()).unwrap_or(f32::NAN);
            } else {
                barriers[index] |=
                    !WAYS.into_iter().all(|way| (beside(way) - own[index]).abs() <= floors.step());
            }
        }
        // NaN's bits differ between platforms.
        let numbers = [origin.x, origin.y, size.x].into_iter().chain(heights.iter().map(|y| y.max(f32::MIN)));
        let checksum = crc32fast::hash(bytemuck::cast_slice(&numbers.collect::<Vec<_>>()));
        let decks = decks.iter().map(|deck| bounds_of(floors, deck)).collect();
        Self {
            stamp: new_stamp(),
            checksum,
            raster,
            heights,
            barriers,
            decks,
            tolerance: floors.step(),
            columns: Arc::default(),
        }
    }

    /// The ground under its columns.
    pub fn area(&self) -> Rect {
        Rect { min: self.raster.origin, max: self.raster.corner(self.raster.count) }
    }

    /// World Y of its lowest floor, and of its highest.
    pub fn height_range(&self) -> [f32; 2] {
        self.decks
            .iter()
            .fold([f32::MAX, f32::MIN], |[low, high], deck| [low.min(deck.min.y), high.max(deck.max.y)])
    }

    /// Roughly the height of its floor at `point`; NaN where it has none.
    #[inline]
    pub fn height_at(&self, point: Vec2) -> f32 {
        self.heights[self.raster.index_at(point)]
    }

    /// The boxes of its decks that are within `range` metres of `point`.
    pub fn decks_near(&self, point: Vec2, range: f32) -> impl Iterator<Item = &Bounds> + Clone {
        self.decks.iter().filter(move |deck| deck.rect().distance(point) <= range)
    }

    /// Whether the column at `point` is all floor.
    pub fn is_open_at(&self, point: Vec2) -> bool {
        !self.barriers[self.raster.index_at(point)]
    }

    /// Its regions, found on first use.
    pub(in crate::level) fn columns(&self) -> Arc<LazyColumns> {
        let is_barrier = |column| self.barriers[self.raster.index(column)];
        self.columns.get(|| self.raster, |barriers| barriers.mark(self.raster, is_barrier));
        self.columns.clone()
    }
}

fn bounds_of(floors: &Floors, deck: &Deck) -> Bounds {
    let around = |spot: usize| {
        let (center, height) = (floors.raster.center(floors.column_of(spot)), floors.spots[spot].height);
        Rect::around(center, 1.5 * floors.raster.size.x).between(height, height)
    };
    let first = around(deck.own[0]);
    deck.spots()
        .map(around)
        .fold(first, |all, it| Bounds { min: all.min.min(it.min), max: all.max.max(it.max) })
}
