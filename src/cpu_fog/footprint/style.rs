//! The settings that shape a footprint.

use crate::Settings;
use crate::sight::{GridLayout, Sight};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::cpu_fog) struct Style {
    pub layout: GridLayout,
    pub offset: f32,
    pub interpolate: bool,
}

impl Style {
    pub fn new(sight: &Sight, settings: &Settings) -> Self {
        let layout = GridLayout::new(sight.level().bounds(), settings.resolution);
        Self { layout, offset: settings.offset, interpolate: settings.interpolate }
    }
}
