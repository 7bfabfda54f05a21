//! A grid of walls, which stand on the level's ground.

mod bake;
mod surfaces;
mod tops;
mod walls;

pub use walls::Walls;

use crate::Result;
use crate::level::bounds::{Bounds, Rect};
use crate::level::breaches::Cut;
use crate::level::columns::Barriers;
use crate::level::part::{Description, Face, Part, Properties};
use crate::level::raster::Raster;
use crate::level::sweep::{BakeSweep, SweepPlan};
use crate::level::triangulation::Triangulation;
#[cfg(feature = "gpu")]
use crate::level::upload::{Texture, Upload, or_none, snippet};
use glam::{UVec2, Vec2, Vec3};
use std::sync::Arc;
use tops::Tops;

#[derive(Clone)]
pub(in crate::level) struct Grid {
    /// As it was made, whatever has been breached since.
    pub walls: Arc<Walls>,
    tops: Tops,
    /// From the lowest ground to the highest top.
    bounds: Bounds,
}

impl Grid {
    pub fn new(walls: Walls, ground: &dyn Part) -> Result<Self> {
        let Bounds { min, max } = walls.measure()?;
        let (tops, foot) = (Tops::new(&walls, ground), ground.bounds().min.y);
        let highest = tops.all().iter().copied().fold(foot, f32::max);
        Ok(Self {
            walls: walls.into(),
            tops,
            bounds: Bounds { min: min.with_y(foot), max: max.with_y(highest) },
        })
    }

    /// Itself, with the walls in `area` stood on `ground` again.
    pub fn settled_on(&self, ground: &dyn Part, area: Rect) -> Self {
        let mut settled = self.clone();
        let highest = settled.tops.settle(&self.walls, ground, area);
        settled.bounds.min.y = ground.bounds().min.y;
        settled.bounds.max.y = self.bounds.max.y.max(highest);
        settled
    }

    /// World Y of a square's top; `None` if it is open, destroyed or outside.
    pub fn top_of(&self, square: UVec2) -> Option<f32> {
        self.tops.of(square)
    }
}

impl Part for Grid {
    fn properties(&self) -> Properties {
        Properties { has_faces: true, is_breachable: true, ..Properties::NONE }
    }

    fn bounds(&self) -> Bounds {
        self.bounds
    }

    fn describe(&self) -> Option<Description> {
        let Walls { width, depth, ref heights, .. } = *self.walls;
        let walls = heights.iter().filter(|&&height| height > 0.0).count();
        let figures = vec![("tiles", [width, depth].into()), ("walls", walls.into())];
        Some(Description { name: "Grid", size: format!("{width} × {depth} tiles"), figures })
    }

    fn wall_at(&self, point: Vec2) -> Option<f32> {
        self.tops.of(self.tops.square_at(point)?)
    }

    fn hit(&self, from: Vec3, to: Vec3) -> Option<f32> {
        self.tops.hit(from, to)
    }

    fn triangulate(&self, out: &mut Triangulation) {
        surfaces::triangulate(&self.tops, self.bounds.min.y, out);
    }

    fn raster(&self) -> Option<Raster> {
        Some(self.tops.raster)
    }

    fn mark_barriers(&self, barriers: &mut Barriers) {
        barriers.mark(self.tops.raster, |square| self.tops.of(square).is_some());
    }

    fn breach(&mut self, cut: Cut) {
        self.tops.open(cut.rect);
    }

    /// A face needs all there are.
    fn steps_needed(&self, _range: f32, _cell_size: f32) -> f32 {
        f32::INFINITY
    }

    fn bake_sweep(&self, _plan: &SweepPlan, ground: &Arc<dyn Part>) -> Option<Box<dyn BakeSweep>> {
        Some(Box::new(bake::GridSweep {
            walls: self.walls.clone(),
            tops: self.tops.clone(),
            ground: ground.clone(),
        }))
    }

    fn faces_in(&self, area: Rect, faces: &mut Vec<Face>) {
        surfaces::add_faces(&self.tops, self.tops.raster.covered(area), faces);
    }

    #[cfg(feature = "gpu")]
    fn upload(&self) -> Upload {
        let Raster { origin, size, count } = self.tops.raster;
        let texel = |(&top, &clearance): (&f32, &u8)| [or_none(top).to_bits(), clearance.into()];
        let texels = self.tops.all().iter().zip(self.tops.clearance.iter()).map(texel).collect();
        Upload::new(snippet!("grid"), [origin, size.recip()], vec![Texture::Pairs { size: count, texels }])
    }
}
