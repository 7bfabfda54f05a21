//! Exact rays against a level, and the shadows of the parts that no map holds.

use super::Level;
use super::bounds::Bounds;
use super::part::Part;
use super::shadow::{SECTORS, Shadow, ShadowView};
use glam::Vec3;
use std::sync::Arc;

impl Level {
    /// Whether nothing of the level hides `to` from an eye at `from`. Their order matters only to a one-way line.
    pub fn clear(&self, from: Vec3, to: Vec3) -> bool {
        // What stands on the ground is the likelier to be in the way.
        from.is_finite() && to.is_finite() && !self.parts.iter().rev().any(|part| part.hides(from, to))
    }

    /// As [`clear`](Self::clear), but a surface that either point touches is in the way too.
    pub(crate) fn clear_through(&self, from: Vec3, to: Vec3) -> bool {
        /// Metres: more than the length by which a ray stops short.
        const OVERSHOOT: f32 = 0.002;
        let beyond = (to - from).normalize_or_zero() * OVERSHOOT;
        self.clear(from - beyond, to + beyond)
    }

    /// Whether no part that [has faces](super::Properties::has_faces) lies between two points.
    #[inline]
    pub(crate) fn clear_of_faces(&self, from: Vec3, to: Vec3) -> bool {
        !self.parts[1..].iter().any(|part| part.properties().has_faces && part.hides(from, to))
    }

    /// Whether no part that [is unmapped](super::Properties::is_unmapped) lies between two points.
    #[inline]
    pub(crate) fn clear_of_unmapped(&self, from: Vec3, to: Vec3) -> bool {
        !self.unmapped_parts().any(|part| part.hides(from, to))
    }

    /// Adds the shadows that those parts cast from `eye`, on targets `lift` above the ground, as far as
    /// `reaches` says for each sector.
    #[inline]
    pub(crate) fn cast_unmapped(
        &self,
        eye: Vec3,
        reaches: &[f32; SECTORS],
        lift: f32,
        shadows: &mut Vec<Shadow>,
    ) {
        let ground = &**self.ground_part();
        let ground_along = &|from, step, first| ground.rough_ground_along(from, step, first);
        let view = ShadowView {
            eye,
            range: reaches.iter().copied().fold(0.0, f32::max),
            reaches,
            lift,
            ground_along,
        };
        self.unmapped_parts().for_each(|part| part.cast_shadows(&view, shadows));
    }

    #[inline]
    fn unmapped_parts(&self) -> impl Iterator<Item = &Arc<dyn Part>> {
        self.parts[1..].iter().filter(|part| part.properties().is_unmapped)
    }

    /// Metres along the unit vector `direction` to the first surface, if one is within `max`.
    pub fn raycast(&self, origin: Vec3, direction: Vec3, max: f32) -> Option<f32> {
        let Bounds { min, max: far } = self.bounds();
        let max = max.min(origin.distance(min) + min.distance(far) + 1.0);
        let to = Some(origin + direction * max).filter(|to| to.is_finite())?;
        self.parts
            .iter()
            .filter_map(|part| part.hit(origin, to))
            .reduce(f32::min)
            .map(|fraction| fraction * max)
    }
}
