//! Storeys: a level's floors, in layers that each have their own fog.
//!
//! As in Mikko Mononen's Recast, [`floors`] are found in columns and joined where the step between them is small.
//! The upper ones are divided into [`decks`], and [`stacking`] puts those into [`layer`]s that never overlap
//! themselves. Layer 0 is the level's ground. Any other can be [taken as a level's ground](super::Level::on_layer), so
//! whatever works on one storey works on each.

mod decks;
mod floors;
mod layer;
mod stacking;

pub(super) use floors::{ABOVE_TERRAIN, Geometry};
pub(crate) use layer::Layer;

use super::bounds::Rect;
use super::parts::Floor;
use floors::Floors;
use std::sync::{Arc, OnceLock};

/// What a level has if [all](Floor::all) its floors have fog.
pub(super) struct AllFloors {
    pub rule: Floor,
    /// Found on first use.
    pub storeys: OnceLock<Option<Arc<Storeys>>>,
}

/// The layers that give one spot its fog.
#[derive(Clone, Copy, Default)]
pub(crate) struct Owners {
    /// `None` for a floor that is too small or steep to have fog of its own.
    pub layer: Option<u8>,
    /// Another whose apron lies there, and its share of the fog.
    pub apron: u8,
    pub apron_weight: f32,
}

pub(crate) struct Storeys {
    pub floors: Floors,
    /// One for each spot of `floors`.
    pub owners: Vec<Owners>,
    /// Layer 1 and those after it.
    pub upper: Vec<Arc<Layer>>,
    /// Square metres of floor for which no layer was left.
    pub left_out: f32,
}

impl Storeys {
    /// `None` if `level` has no upper floor.
    pub(super) fn find(level: Geometry) -> Option<Self> {
        let (area, most_columns) = floors::stacked_area(level)?;
        let floors =
            Floors::find(level, area.grown(decks::APRON + decks::LANDING).within(level.area()), most_columns);
        let decks = decks::find(&floors, level.rule.headroom);
        let layers = stacking::assign(&floors, &decks);

        let ground = |spot| Owners { layer: floors.is_ground(spot).then_some(0), ..Owners::default() };
        let (mut owners, mut left_out): (Vec<_>, _) = ((0..floors.spots.len()).map(ground).collect(), 0.0);
        for (deck, &layer) in decks.iter().zip(&layers) {
            let Some(layer) = layer else {
                left_out += deck.own.len() as f32 * floors.raster.size.element_product();
                continue;
            };
            deck.own.iter().for_each(|&spot| owners[spot].layer = Some(layer));
            for &(spot, weight) in &deck.apron {
                if weight > owners[spot].apron_weight {
                    (owners[spot].apron, owners[spot].apron_weight) = (layer, weight);
                }
            }
        }
        let layer = |number: u8| {
            let own = decks.iter().zip(&layers).filter(|(_, layer)| **layer == Some(number));
            Arc::new(Layer::new(&floors, &own.map(|(deck, _)| deck).collect::<Vec<_>>()))
        };
        let upper = (1..=layers.iter().flatten().copied().max()?).map(layer).collect();
        Some(Self { floors, owners, upper, left_out })
    }

    /// Whether `level` has an upper floor over `area`. It costs what that holds.
    pub(super) fn would_be_found_in(level: Geometry, area: Rect) -> bool {
        /// Columns that are looked at, at least, and the metres across the widest.
        const FEWEST: f32 = 1024.0;
        const WIDEST: f32 = 0.25;
        let columns = FEWEST.max(((area.max - area.min) / WIDEST).element_product());
        !decks::find(&Floors::find(level, area, columns), level.rule.headroom).is_empty()
    }

    /// Whether an upper layer has a floor over `area`.
    pub fn lie_over(&self, area: Rect) -> bool {
        self.upper.iter().any(|layer| {
            layer
                .raster
                .touched(area)
                .iter()
                .any(|column| !layer.heights[layer.raster.index(column)].is_nan())
        })
    }
}
