//! Which of a mesh's surfaces is the ground, and which are floors.

use crate::{Error, Result};

/// Surfaces nearer than this, in metres, lie in one plane.
const TOUCH: f32 = 2e-3;

/// The rule that picks the ground from a mesh's surfaces.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Floor {
    /// Take the lowest surface that can be stood on, instead of the top one.
    pub lowest: bool,
    /// Give every surface that can be stood on its own fog and memory. The ground is then the lowest.
    pub all: bool,
    /// Pass over surfaces above this height.
    pub below: Option<f32>,
    /// Free height that a surface needs above it to be stood on.
    pub headroom: f32,
}

impl Default for Floor {
    fn default() -> Self {
        Self { lowest: false, all: false, below: None, headroom: 1.8 }
    }
}

impl Floor {
    pub(in crate::level) fn check(&self) -> Result<()> {
        if self.below.is_some_and(f32::is_nan) || !self.headroom.is_finite() {
            return Err(Error::option("floorBelow", "expected a height"));
        }
        Ok(())
    }

    /// The ground among the surfaces on one upright line, each a height and whether it faces up.
    pub(super) fn ground(&self, surfaces: &mut [(f32, bool)]) -> Option<f32> {
        let allowed = |y: &f32| self.allows(*y);
        if self.lowest || self.all {
            self.storeys(surfaces).next().filter(allowed)
        } else {
            surfaces.iter().map(|surface| surface.0).filter(allowed).reduce(f32::max)
        }
    }

    /// Whether a surface at world Y `y` is low enough.
    pub(in crate::level) fn allows(&self, y: f32) -> bool {
        self.below.is_none_or(|limit| y <= limit)
    }

    /// The surfaces that face up, lie outside solids and have headroom, lowest first.
    pub(in crate::level) fn storeys<'a>(
        &self,
        surfaces: &'a mut [(f32, bool)],
    ) -> impl Iterator<Item = f32> + use<'a> {
        surfaces.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let mut planes = surfaces
            .chunk_by(|low, high| high.0 - low.0 < TOUCH)
            .map(|plane| (plane[plane.len() - 1].0, plane.iter().any(|s| s.1), plane.iter().any(|s| !s.1)))
            .peekable();
        // Going up, a face that looks down enters a solid, and one that looks up leaves it.
        let (mut depth, headroom) = (0_u32, self.headroom);
        std::iter::from_fn(move || {
            loop {
                let (y, up, down) = planes.next()?;
                depth = depth.saturating_sub(up.into()) + u32::from(down);
                let free = planes
                    .peek()
                    .is_none_or(|&(above, closes, _)| above - y >= headroom && !(depth > 0 && closes));
                if up && free {
                    return Some(y);
                }
            }
        })
    }
}
