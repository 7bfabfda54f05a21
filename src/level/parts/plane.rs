//! Level ground, for walls that stand on no terrain.

use crate::level::bounds::{Bounds, Rect};
use crate::level::part::{Part, Properties};
use crate::level::triangulation::Triangulation;
#[cfg(feature = "gpu")]
use crate::level::upload::{Upload, snippet};
use glam::{Vec2, Vec3, Vec3Swizzles};

#[derive(Clone)]
pub(in crate::level) struct Plane {
    area: Rect,
    /// World Y.
    height: f32,
}

impl Plane {
    /// The underside of `bounds`.
    pub fn under(bounds: Bounds) -> Self {
        Self { area: bounds.rect(), height: bounds.min.y }
    }
}

impl Part for Plane {
    fn properties(&self) -> Properties {
        Properties::NONE
    }

    fn bounds(&self) -> Bounds {
        let [min, max] = [self.area.min, self.area.max].map(|at| Vec3::new(at.x, self.height, at.y));
        Bounds { min, max }
    }

    fn ground(&self, _point: Vec2) -> Option<f32> {
        Some(self.height)
    }

    fn rough_ground(&self, _point: Vec2) -> f32 {
        self.height
    }

    fn hit(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let fraction = (self.height - from.y) / (to.y - from.y);
        ((0.0..=1.0).contains(&fraction) && self.area.contains((from + (to - from) * fraction).xz()))
            .then_some(fraction)
    }

    /// Eyes and targets are never under it.
    fn blocks(&self, _from: Vec3, _to: Vec3) -> bool {
        false
    }

    fn triangulate(&self, out: &mut Triangulation) {
        let area = Rect { min: self.area.min.max(out.area.min), max: self.area.max.min(out.area.max) };
        if area.min.cmplt(area.max).all() {
            out.add_level(area, self.height);
        }
    }

    #[cfg(feature = "gpu")]
    fn upload(&self) -> Upload {
        Upload::new(snippet!("plane"), self.height, Vec::new())
    }
}
