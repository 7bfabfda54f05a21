//! The uniform of the core's `shaders/fog/output/material.wgsl`, which says what each field is.

use bytemuck::{Pod, Zeroable};
use fogline::glam::{UVec2, Vec2, Vec3};
use fogline::rules::{Game, ShellFrame};
use fogline::settings::Color;
use fogline::sight::GridLayout;

/// Cloud sizes that the clouds drift in a second, and after which their pattern repeats.
const DRIFT_SPEED: f64 = 0.04;
const DRIFT_PERIOD: f64 = 256.0;
/// A cloud's size in metres, over the square root of the level's longer side.
const CLOUD_SCALE: f32 = 1.2;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Look {
    /// Unexplored, explored and in sight.
    tints: [[f32; 4]; 3],
    origin: Vec2,
    covered: Vec2,
    extent: Vec2,
    texel: f32,
    pub faded: f32,
    drift: f32,
    cloud_size: f32,
    style: u32,
    reveal_all: u32,
    shells: ShellGrid,
    has_floors: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ShellGrid {
    origin: Vec3,
    cell: f32,
    cells: Vec2,
    step: f32,
}

impl Look {
    /// The look of `game` after `seconds` of drift, with no shells and no fade.
    pub fn new(game: &Game, seconds: f64) -> Self {
        let (settings, atlas, bounds) = (game.settings(), game.layout(), game.sight().level().bounds());
        let metres = |layout: GridLayout| UVec2::new(layout.width, layout.height).as_vec2() * layout.texel;
        // With storeys, the ground is only a corner of the atlas.
        let resolution = (bounds.extent().max_element() / atlas.texel).round() as u32;
        let extent = metres(GridLayout::new(bounds, resolution));
        let tint = |color: Color, strength| Vec3::from(color.linear()).extend(strength).to_array();
        Self {
            tints: [
                tint(settings.unexplored_color, settings.unexplored_strength),
                tint(settings.fog_color, settings.fog_strength),
                tint(settings.sight_color, settings.sight_strength),
            ],
            origin: atlas.origin,
            covered: metres(atlas),
            extent,
            texel: atlas.texel,
            faded: 1.0,
            drift: (seconds * DRIFT_SPEED % DRIFT_PERIOD) as f32,
            cloud_size: extent.max_element().sqrt() * CLOUD_SCALE,
            style: settings.look as u32,
            reveal_all: settings.reveal_all.into(),
            shells: ShellGrid { cell: 1.0, ..Zeroable::zeroed() },
            has_floors: game.floor_lookup().is_some().into(),
        }
    }

    pub fn set_shells(&mut self, frame: &ShellFrame) {
        let cells = UVec2::new(frame.width, frame.height).as_vec2();
        self.shells = ShellGrid { origin: frame.origin, cell: frame.step.x, cells, step: frame.step.y };
    }
}
