//! A game's lights, found by place.

use crate::Result;
use crate::level::{Buckets, Light, Rect};
use crate::sight::Viewer;
use glam::Vec2;

#[derive(Debug, Default)]
pub(crate) struct Lights {
    pub all: Vec<Light>,
    buckets: Buckets,
}

impl Lights {
    pub fn new(lights: &[Light]) -> Result<Self> {
        Light::check_all(lights)?;
        let buckets = Buckets::new(lights.iter().map(|light| Rect::around(light.position, light.range)));
        Ok(Self { all: lights.to_vec(), buckets })
    }

    /// Whether `test` holds for one that has `point` in its range, or within `margin` metres of that.
    #[inline]
    pub fn any_reaching(&self, point: Vec2, margin: f32, mut test: impl FnMut(&Light) -> bool) -> bool {
        self.buckets.any_in(Rect::around(point, margin), |index| {
            let light = &self.all[index];
            light.position.distance(point) <= light.range + margin && test(light)
        })
    }
}

/// The viewer that sees what `light` shines on. Its flame is at eye height.
pub(crate) fn viewer_of(light: &Light) -> Viewer {
    Viewer { id: light.id, elevation: light.elevation, ..Viewer::new(light.position, light.range) }
}
