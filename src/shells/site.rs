//! The level that shells are found on, and a shape as its cells hold it.

use super::clip::{Hit, rasterize};
use super::parts::Sources;
use super::shape::Shape;
use super::sizes::{KNEE, SMALL};
use crate::Level;
use crate::level::{Cut, Raster};
use crate::sight::GridLayout;
use glam::UVec2;

pub(super) struct Site<'a> {
    pub level: &'a Level,
    pub sources: &'a Sources,
    /// The shells' cells, and the fog's texels.
    pub raster: Raster,
    pub fog: GridLayout,
}

/// A shape, and what of it stands above the ground.
pub(super) struct Scan {
    pub shape: Shape,
    /// In the order of their cells.
    pub hits: Vec<Hit>,
    pub cells: Vec<ScannedCell>,
}

#[derive(Clone, Copy)]
pub(super) struct ScannedCell {
    pub cell: UVec2,
    /// World Y, or else the shape's lowest.
    pub ground: f32,
    /// Whether the shape stands on the ground here.
    pub is_footing: bool,
}

impl Site<'_> {
    /// `cuts` take their part of it away.
    pub fn scan(&self, shape: Shape, cuts: &[Cut]) -> Scan {
        let cuts: Vec<_> = cuts.iter().filter(|cut| cut.rect.overlaps(shape.bounds.rect())).collect();
        let mut all = Vec::new();
        shape.in_world().for_each(|triangle| rasterize(self.raster, triangle, |hit| all.push(hit)));
        all.sort_unstable_by_key(|hit| self.raster.index(hit.cell));

        // A pavement would join all that stands on it, but a room's own floor belongs to its walls.
        let least_footing = if shape.length() <= SMALL { 0.0 } else { KNEE };
        let (mut hits, mut cells) = (Vec::new(), Vec::new());
        for run in all.chunk_by(|one, other| one.cell == other.cell) {
            let (cell, first) = (run[0].cell, hits.len());
            let ground = self.sources.ground(self.level, self.raster, cell).unwrap_or(shape.bounds.min.y);
            let [near, far] = [cell, cell + 1].map(|corner| self.raster.corner(corner));
            let over = cuts.iter().filter(|cut| cut.rect.contains(near) && cut.rect.contains(far));
            let ceiling = over.fold(f32::INFINITY, |lowest, cut| lowest.min(cut.ceiling));
            let standing = run.iter().filter(|hit| hit.high > ground && hit.low <= ceiling);
            hits.extend(standing.map(|&hit| Hit { high: hit.high.min(ceiling), ..hit }));
            if hits.len() > first {
                let stands = |hit: &Hit| hit.low < ground + KNEE && hit.high > ground + least_footing;
                cells.push(ScannedCell { cell, ground, is_footing: hits[first..].iter().any(stands) });
            }
        }
        Scan { shape, hits, cells }
    }
}
