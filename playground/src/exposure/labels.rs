//! The figures that photo mode shows beside each subject.

use crate::scene::Lens;
use fogline::exposure::Measurement;
use fogline::glam::Vec3Swizzles;
use fogline::level::Bounds;
use serde_json::{Value, json};

/// What the page needs to place one subject's label.
pub struct Label {
    /// The subject's id, if it is a unit.
    pub unit: Option<u64>,
    pub bounds: Bounds,
}

/// A label for each subject of a batch.
pub struct Labels {
    /// The shot's.
    pub serial: u32,
    pub subjects: Vec<Label>,
    pub lens: Lens,
}

impl Labels {
    /// The detail of a `photo` event.
    pub fn with(&self, measurements: &[Measurement]) -> Value {
        let forward = (self.lens.target - self.lens.eye).normalize();
        let rows = self.subjects.iter().zip(measurements).map(
            |(&Label { unit, bounds: Bounds { min, max } }, seen)| {
                let center = min.midpoint(max);
                let [top, foot] =
                    [max.y, min.y].map(|y| self.lens.project(center.with_y(y)).map(|at| at.to_array()));
                // To about its near side.
                let depth = (center - self.lens.eye).dot(forward) - (max - min).xz().min_element() / 4.0;
                json!({
                    "unit": unit, "top": top, "foot": foot, "depth": depth, "share": seen.share,
                    "relativeShare": seen.relative_share, "lightness": seen.lightness, "focus": seen.focus,
                })
            },
        );
        json!({ "serial": self.serial, "subjects": rows.collect::<Vec<_>>() })
    }
}
