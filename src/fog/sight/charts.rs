//! The level as each chart of the atlas shows it: with that layer of floors as its ground.

use crate::atlas::{Atlas, Chart};
use crate::fog::FogInput;
use crate::gpu::{Buffer, Gpu};
use crate::limits;
use crate::sight::{Observer, Sight, Viewer};
use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};

/// A chart of `chart.wgsl`, which says what each field is.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ChartUniform {
    pub origin: Vec2,
    pub first: Vec2,
    pub last: Vec2,
    pub lowest: f32,
    pub highest: f32,
    pub column_side: f32,
    pub is_thick: u32,
    pub layer: u32,
    pub padding: u32,
}

pub(super) struct Charts {
    pub uniform: Buffer,
    /// For layer 1 and those after it. Their blockers may be out of date.
    upper: Vec<Sight>,
}

impl Charts {
    pub fn new(gpu: Gpu) -> Self {
        Self {
            uniform: gpu.uniform::<[ChartUniform; limits::LAYERS as usize]>("fog.charts"),
            upper: Vec::new(),
        }
    }

    /// Takes in a change to the atlas, the level, its map or the settings.
    pub fn follow(&mut self, gpu: Gpu, atlas: &Atlas, input: &FogInput) {
        self.upper = atlas.upper().map(|(_, layer)| input.sight.on_layer(layer)).collect();
        let uniform = |(chart, layer): (&Chart, u8)| {
            let (level, Chart { layout, corner }) = (self.layers(input.sight).sight(layer).level(), chart);
            let (ground, bounds) = (level.ground_part(), level.bounds());
            let [lowest, highest] = if atlas.charts.len() > 1 && level.properties().is_stepped {
                let found = ground.ground_bounds(bounds.rect());
                [found.low, found.high].map(|y| y.max(bounds.min.y).min(bounds.max.y))
            } else {
                [bounds.min.y, ground.bounds().max.y]
            };
            let raster = if layer == 0 { level.raster() } else { level.columns().raster };
            ChartUniform {
                origin: layout.origin - corner.as_vec2() * layout.texel,
                first: corner.as_vec2(),
                last: (corner + UVec2::new(layout.width, layout.height) - 1).as_vec2(),
                lowest,
                highest,
                column_side: raster.size.min_element(),
                is_thick: level.properties().is_thicker_than(input.settings.offset).into(),
                layer: layer.into(),
                padding: 0,
            }
        };
        gpu.set(&self.uniform, &atlas.charts.iter().zip(0..).map(uniform).collect::<Vec<_>>());
    }

    pub fn layers<'a>(&'a self, ground: &'a Sight) -> Layers<'a> {
        Layers { ground, upper: &self.upper }
    }
}

/// An update's sight, on each layer.
#[derive(Clone, Copy)]
pub(super) struct Layers<'a> {
    pub ground: &'a Sight,
    upper: &'a [Sight],
}

impl<'a> Layers<'a> {
    pub fn sight(self, layer: u8) -> &'a Sight {
        layer.checked_sub(1).map_or(self.ground, |index| &self.upper[usize::from(index)])
    }

    /// `viewer`, with its eye where it is on the whole level.
    pub fn observer(self, layer: u8, viewer: &Viewer) -> Observer<'a> {
        let on_ground = self.ground.observer(viewer);
        if layer == 0 { on_ground } else { on_ground.on(self.sight(layer)) }
    }
}
