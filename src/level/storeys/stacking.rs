//! Gives each deck a layer. Two share one only if blur can carry nothing from one storey to another.

use super::decks::Deck;
use super::floors::Floors;
use crate::limits;
use glam::{IVec2, Vec2};
use std::collections::{BTreeMap, HashMap};

/// Metres across the squares in which decks are kept apart. Those in neighbouring squares are too.
const SQUARE: f32 = 2.0;
/// Metres by which decks that are side by side may differ, as a table does from the floor around it.
const SAME_STOREY: f32 = 1.2;

/// The lowest and the highest floor in a square.
type Heights = [f32; 2];

/// For each deck its layer, counted from 1 since 0 is the ground; `None` if all layers are taken there.
pub(super) fn assign(floors: &Floors, decks: &[Deck]) -> Vec<Option<u8>> {
    // A bit for each layer that has a floor in the column.
    let mut taken = vec![1_u64; floors.raster.len()];
    let mut squares = HashMap::<(u8, IVec2), Heights>::new();
    let place = |deck: &Deck| {
        let columns = deck.spots().map(|spot| floors.spots[spot].column as usize);
        let (blocked, own) =
            (columns.clone().fold(0, |all, column| all | taken[column]), squares_of(floors, deck));
        let mut free = (1..limits::LAYERS as u8).filter(|layer| blocked >> layer & 1 == 0);
        let is_apart = |&layer: &u8| {
            own.iter().all(|&(square, [low, high])| {
                let around =
                    (0..9).filter_map(|at| squares.get(&(layer, square + IVec2::new(at % 3, at / 3) - 1)));
                around
                    .copied()
                    .all(|[lowest, highest]| low <= highest + SAME_STOREY && lowest <= high + SAME_STOREY)
            })
        };
        let layer = free.clone().find(is_apart).or_else(|| free.next())?;
        columns.for_each(|column| taken[column] |= 1 << layer);
        for (square, heights) in own {
            widen(squares.entry((layer, square)).or_insert(heights), heights);
        }
        Some(layer)
    };
    decks.iter().map(place).collect()
}

fn squares_of(floors: &Floors, deck: &Deck) -> Vec<(IVec2, Heights)> {
    let (side, mut squares) = (Vec2::splat(SQUARE).max(4.0 * floors.raster.size), BTreeMap::new());
    for spot in deck.spots() {
        let square = (floors.column_of(spot).as_vec2() * floors.raster.size / side).as_ivec2();
        let heights = [floors.spots[spot].height; 2];
        widen(squares.entry(square.to_array()).or_insert(heights), heights);
    }
    squares.into_iter().map(|(square, heights)| (square.into(), heights)).collect()
}

fn widen(all: &mut Heights, [low, high]: Heights) {
    *all = [all[0].min(low), all[1].max(high)];
}
