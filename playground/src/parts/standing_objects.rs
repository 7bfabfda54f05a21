//! Objects that stand on terrain or a grid. Without either they are the ground, which is a mesh.

use super::part::Part;
use super::properties::Properties;
use crate::modelling::clipping::object_in;
use crate::modelling::shapes::lift;
use fogline::Level;
use fogline::glam::Vec2;
use fogline::level::{Bounds, Object, Rect};

pub struct StandingObjects<'a> {
    level: &'a Level,
}

impl<'a> StandingObjects<'a> {
    pub fn of(level: &'a Level) -> Option<Self> {
        level.mesh().is_none().then_some(Self { level })
    }
}

impl Part for StandingObjects<'_> {
    fn properties(&self) -> Properties {
        if self.level.floor().all { Properties::with_stairs() } else { Properties::default() }
    }

    fn objects(&self, area: Option<Rect>) -> Vec<&Object> {
        area.map_or_else(|| self.level.objects(), |area| self.level.objects_over(area))
    }

    fn is_breakable_near(&self, center: Vec2, reach: Vec2) -> bool {
        let ground = self.level.ground(center).unwrap_or(f32::MIN);
        let space = Bounds { min: lift(center - reach, ground), max: lift(center + reach, f32::MAX) };
        object_in(self.level, space).is_some()
    }
}
