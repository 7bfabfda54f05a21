//! A heightfield's drawn triangles, of which an edit redoes only the pieces that it touches.

use super::surface::{Piece, Reshaped, Simplifier};
use crate::modelling::network::{Network, Window};
use crate::modelling::skirt::skirt;
use fogline::Level;
use fogline::glam::{IVec2, Vec2};
use fogline::level::{Heightfield, Rect};

/// An edit of more than this share of the samples has the triangle budget spent anew.
const MOST_EDITED: f32 = 0.25;
/// So do edits that together take this many times the budget.
const MOST_OVERSPENT: usize = 2;

pub struct TerrainPieces {
    level: Level,
    network: Network,
    budget: usize,
    /// The triangles in each piece.
    counts: Vec<usize>,
}

impl TerrainPieces {
    pub fn new(level: &Level, field: &Heightfield, budget: usize) -> Self {
        Self { level: level.clone(), network: Network::new(field, budget), budget, counts: Vec::new() }
    }

    /// All of them, in their order.
    pub fn pieces(&mut self, field: &Heightfield) -> Vec<Piece<'static>> {
        let pieces: Vec<_> = (0..self.network.piece_count()).map(|index| self.piece(field, index)).collect();
        self.counts = pieces.iter().map(|piece| piece.triangles.len()).collect();
        pieces
    }

    fn piece(&self, field: &Heightfield, index: usize) -> Piece<'static> {
        let (positions, triangles) = self.network.triangulate(field, index);
        let skirt = skirt(&positions, &triangles, self.level.bounds());
        Piece { positions: positions.into(), triangles: triangles.into(), skirt }
    }
}

impl Simplifier for TerrainPieces {
    fn excess(&self, at: Vec2) -> f32 {
        self.level.heightfield().map_or(0.0, |field| self.network.excess(field, at))
    }

    fn reshape(&mut self, level: &Level) -> Option<Reshaped> {
        let (before, field) = (std::mem::replace(&mut self.level, level.clone()), level.heightfield()?);
        let samples = differing(before.heightfield()?, field)?;
        if (samples.max - samples.min + 1).element_product() as f32 > MOST_EDITED * field.heights.len() as f32
        {
            return None;
        }
        let redone = self.network.reshape(field, samples);
        // The skirt hangs to below the lowest ground.
        let has_sunk = before.bounds().min.y != level.bounds().min.y;
        let is_redone =
            |index: &usize| redone.contains(index) || has_sunk && self.network.is_on_outline(*index);
        let pieces: Vec<_> =
            (0..self.counts.len()).filter(is_redone).map(|index| (index, self.piece(field, index))).collect();
        pieces.iter().for_each(|(index, piece)| self.counts[*index] = piece.triangles.len());
        let [min, max] =
            [samples.min - 1, samples.max + 1].map(|it| field.origin + it.as_vec2() * field.spacing);
        (self.counts.iter().sum::<usize>() <= MOST_OVERSPENT * self.budget)
            .then_some(Reshaped { area: Rect { min, max }, pieces })
    }
}

/// The samples around all that differ between two versions of a heightfield.
fn differing(before: &Heightfield, after: &Heightfield) -> Option<Window> {
    // A hole is NaN, which equals nothing, so bits are compared.
    let [old, new] =
        [before, after].map(|it| bytemuck::cast_slice::<f32, u32>(&it.heights).chunks(it.width as usize));
    let changed_rows = (0..).zip(old.zip(new)).filter(|(_, (old, new))| old != new);
    let samples = changed_rows.flat_map(|(row, (old, new))| {
        (0..)
            .zip(old.iter().zip(new))
            .filter(|(_, (old, new))| old != new)
            .map(move |(x, _)| IVec2::new(x, row))
    });
    samples
        .map(|at| Window { min: at, max: at })
        .reduce(|a, b| Window { min: a.min.min(b.min), max: a.max.max(b.max) })
}
