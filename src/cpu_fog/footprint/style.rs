//! The settings that shape a footprint.

use crate::Settings;
use crate::atlas::Chart;
use crate::cpu_fog::chunks::CHUNK;
use crate::sight::GridLayout;
use glam::UVec2;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::cpu_fog) struct Style {
    pub layout: GridLayout,
    /// The chunk of the atlas that is the first of `layout`.
    pub corner: UVec2,
    pub offset: f32,
    pub interpolate: bool,
}

impl Style {
    pub fn new(chart: &Chart, settings: &Settings) -> Self {
        let (layout, corner) = (chart.layout, chart.corner / CHUNK);
        Self { layout, corner, offset: settings.offset, interpolate: settings.interpolate }
    }
}
