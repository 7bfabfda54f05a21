//! The records by which a shader draws fog, whether a game has that or a client.

use crate::axes::Axes;
use crate::game::Lent;
use crate::records::{FoglineFloorLookup, FoglineFogFrame, FoglineLook, texel_rect};
use fogline::Settings;
use fogline::glam::{Vec2, Vec3, Vec3Swizzles};
use fogline::level::{Bounds, Rect};
use fogline::rules::{FloorLookup, FogFrame, Game};
use fogline::settings::{Color, Look};
use fogline::sight::GridLayout;

/// Fog blends towards its colour.
pub const FOGLINE_LOOK_DARKEN: u32 = 0;
/// It drains colour as well.
pub const FOGLINE_LOOK_DESATURATE: u32 = 1;
/// It is cloud that drifts.
pub const FOGLINE_LOOK_CLOUD: u32 = 2;
/// It has a hard edge with an outline.
pub const FOGLINE_LOOK_OUTLINE: u32 = 3;

/// The share of a texel by which a level may pass a whole number of them, and get no more.
const TEXEL_SLACK: f32 = 1e-3;
/// A cloud's size, in square roots of the level's longer side.
const CLOUD_SIZE: f32 = 1.2;

/// The rest of the uniform of shaders/fog/output/material.wgsl, for a twin of it that works on the map, in metres.
#[repr(C)]
pub struct FoglineShading {
    /// The dot products of these with a world position (x, y, z, 1) are the map's x, y and z.
    pub x: [f32; 4],
    pub y: [f32; 4],
    pub z: [f32; 4],
    /// Along the map's x and z: the fog texture's corner, what it covers, and how much of that is the level.
    pub origin: [f32; 2],
    pub covered: [f32; 2],
    pub extent: [f32; 2],
    /// A texel's side, and a cloud's.
    pub texel: f32,
    pub cloud_size: f32,
    /// A `FOGLINE_LOOK_` constant.
    pub look: u32,
    /// 1 under the setting `revealAll`, else 0.
    pub reveal_all: u32,
}

/// Where fog lies, and how it looks.
pub struct Picture<'a> {
    pub layout: GridLayout,
    /// The level's extent.
    pub area: Rect,
    pub settings: &'a Settings,
    pub floors: Option<&'a FloorLookup>,
    pub axes: Axes,
}

impl<'a> Picture<'a> {
    pub fn of(game: &'a Game, axes: Axes) -> Self {
        let Bounds { min, max } = game.sight().level().bounds();
        let area = Rect { min: min.xz(), max: max.xz() };
        Self { layout: game.layout(), area, settings: game.settings(), floors: game.floor_lookup(), axes }
    }

    pub fn look(&self) -> FoglineLook {
        let Self { layout, settings, axes, .. } = *self;
        let (width, height) = (layout.width, layout.height);
        let [u, v] = axes.uv_rows(layout.origin, Vec2::new(width as f32, height as f32) * layout.texel);
        let tint = |color: Color, strength| Vec3::from(color.linear()).extend(strength).to_array();
        let unexplored = tint(settings.unexplored_color, settings.unexplored_strength);
        let explored = tint(settings.fog_color, settings.fog_strength);
        let in_sight = tint(settings.sight_color, settings.sight_strength);
        let desaturate = f32::from(settings.look == Look::Desaturate);
        FoglineLook { width, height, u, v, unexplored, explored, in_sight, desaturate }
    }

    pub fn shading(&self) -> FoglineShading {
        let (layout, settings, [x, y, z]) = (self.layout, self.settings, self.axes.map_rows());
        let texels = ((self.area.max - self.area.min) / layout.texel - TEXEL_SLACK).ceil();
        let extent = texels.max(Vec2::ONE) * layout.texel;
        FoglineShading {
            x,
            y,
            z,
            origin: layout.origin.into(),
            covered: [layout.width, layout.height].map(|count| count as f32 * layout.texel),
            extent: extent.into(),
            texel: layout.texel,
            cloud_size: extent.max_element().sqrt() * CLOUD_SIZE,
            look: match settings.look {
                Look::Desaturate => FOGLINE_LOOK_DESATURATE,
                Look::Cloud => FOGLINE_LOOK_CLOUD,
                Look::Outline => FOGLINE_LOOK_OUTLINE,
                _ => FOGLINE_LOOK_DARKEN,
            },
            reveal_all: settings.reveal_all.into(),
        }
    }

    pub fn floor_lookup(&self) -> FoglineFloorLookup {
        let (layout, [x, y, z]) = (self.layout, self.axes.map_rows());
        let per_metre = (Vec2::new(layout.width as f32, layout.height as f32) * layout.texel).recip();
        let end = (self.area.max - layout.origin) * per_metre;
        let ([u_per_metre, v_per_metre], [u_end, v_end]) = (per_metre.into(), end.into());
        let (revision, texels, width, height) = match self.floors {
            Some(found) => (found.revision, found.texels.as_ptr().cast(), found.width, found.height),
            None => (0, std::ptr::null(), 0, 0),
        };
        FoglineFloorLookup {
            revision,
            texels,
            width,
            height,
            x,
            y,
            z,
            u_per_metre,
            v_per_metre,
            u_end,
            v_end,
        }
    }
}

/// `lent` keeps its rectangles.
pub fn frame_record(
    frame: FogFrame,
    GridLayout { width, height, .. }: GridLayout,
    lent: &mut Lent,
) -> FoglineFogFrame {
    let FogFrame { current, previous, blend, revision, changed, .. } = frame;
    lent.texels = changed.into_iter().map(texel_rect).collect();
    let (current, previous) = (current.as_ptr(), previous.as_ptr());
    let (changed, changed_count) = (lent.texels.as_ptr(), lent.texels.len());
    FoglineFogFrame { revision, current, previous, changed, changed_count, width, height, blend }
}
