//! A layer of upper floors as a level's ground. It hides nothing: the level's own parts follow it, and do.

use crate::Level;
use crate::level::bounds::{Bounds, Rect};
use crate::level::part::{Part, Properties};
use crate::level::storeys::Layer;
use crate::level::sweep::HeightBounds;
#[cfg(feature = "gpu")]
use crate::level::upload::Upload;
use glam::{Vec2, Vec3};
use std::sync::Arc;

#[derive(Clone)]
pub(in crate::level) struct UpperFloor {
    pub layer: Arc<Layer>,
    /// The level that it is a layer of.
    pub whole: Level,
    pub bounds: Bounds,
}

impl Part for UpperFloor {
    fn properties(&self) -> Properties {
        Properties { thinnest: 0.0, is_stepped: true, is_upper: true, ..Properties::NONE }
    }

    fn bounds(&self) -> Bounds {
        self.bounds
    }

    fn ground(&self, point: Vec2) -> Option<f32> {
        let rough = Some(self.layer.height_at(point)).filter(|y| !y.is_nan())?;
        self.whole.floor_near(point, rough, self.layer.tolerance)
    }

    fn rough_ground(&self, point: Vec2) -> f32 {
        self.layer.height_at(point)
    }

    fn rough_grounds(&self, from: Vec2, step: Vec2, found: &mut [f32]) {
        let Layer { raster, heights, .. } = &*self.layer;
        found
            .iter_mut()
            .zip(raster.squares_along(from, step))
            .for_each(|(y, at)| *y = heights[raster.index(at)]);
    }

    fn ground_bounds(&self, area: Rect) -> HeightBounds {
        let Layer { raster, heights, .. } = &*self.layer;
        HeightBounds::of(
            area,
            raster.under(area).iter().map(|column| heights[raster.index(column)]),
            f32::MAX,
        )
    }

    fn hit(&self, _from: Vec3, _to: Vec3) -> Option<f32> {
        None
    }

    #[cfg(feature = "gpu")]
    fn upload(&self) -> Upload {
        unreachable!(
            "the GPU shares the whole level's parts between layers, and reads floors from its survey"
        )
    }
}
