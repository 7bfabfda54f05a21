//! All that a team's clients have been told.

use crate::Settings;
use crate::atlas::FloorLookup;
use crate::cpu_fog::Coverage;
use crate::level::Rect;
use crate::sight::GridLayout;
use glam::Vec2;
use std::sync::Arc;

/// As much of a unit as anybody who sees it may know.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
#[non_exhaustive]
pub struct ShownUnit {
    /// The server's name for it.
    pub id: u64,
    /// Its team, from 0 to 15.
    pub team: u8,
    /// Where it stands: (x, z) in metres.
    pub position: Vec2,
    /// World Y of its feet, if it was given one.
    pub elevation: Option<f32>,
    /// Where it faces, in degrees from +X towards +Z.
    pub heading: f32,
}

/// What a team is told of units.
#[derive(Default)]
pub(in crate::rules) struct Told {
    /// Both by their ids, lowest first.
    pub units: Vec<ShownUnit>,
    pub ghosts: Vec<ShownUnit>,
    pub contacts: Vec<Vec2>,
}

/// Where the texels of fog lie.
pub(super) struct Texels {
    pub layout: GridLayout,
    /// The level's extent.
    pub area: Rect,
    /// On a level with storeys.
    pub floors: Option<(Arc<FloorLookup>, Coverage)>,
}

impl Texels {
    pub fn count(&self) -> usize {
        self.layout.width as usize * self.layout.height as usize
    }
}

pub(super) struct View {
    pub team: u8,
    pub settings: Settings,
    pub texels: Arc<Texels>,
    pub told: Told,
    /// Sight and explored ground before blur, each a byte a texel.
    pub planes: [Vec<u8>; 2],
}
