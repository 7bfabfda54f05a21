//! What is drawn, as plain data.

use super::models::{Extent, Model};
use super::stroke::Stroke;
use crate::modelling::art::Art;
use crate::modelling::site::Site;
use crate::parts::Overlaid;
use bytemuck::{Pod, Zeroable};
use fogline::Level;
use fogline::glam::{Vec2, Vec3};
use std::rc::Rc;

/// Everything in one picture. It holds only what the viewing teams know of.
#[derive(Default)]
pub struct Frame {
    /// The level, with the edits and the destroyed walls that are known.
    pub level: Option<Level>,
    /// The same before any edit. Ground that differs from it is drawn as bare earth.
    pub unedited: Option<Level>,
    /// World Y above which it is cut away.
    pub cut: Option<f32>,
    /// Its decoration.
    pub site: Rc<Site>,
    /// The picture that is drawn in place of its ground.
    pub art: Option<Rc<Art>>,
    /// Its walls that do not stand up.
    pub overlaid: Overlaid,
    /// Those are drawn as outlines, and are not left out.
    pub outlines: bool,
    /// Its light.
    pub lighting: Lighting,
    /// Units, doors and boxes.
    pub props: Vec<Prop>,
    /// The bushes and trees of zones.
    pub plants: Vec<Prop>,
    /// Smoke, flares and markers, which are drawn over the fog.
    pub effects: Vec<Effect>,
    /// The triangles of guards' cones, which are drawn over the fog.
    pub cones: Vec<ConeVertex>,
    /// Lines drawn over the fog.
    pub lines: Vec<Line>,
    /// What is being drawn or pointed at, over the fog.
    pub strokes: Vec<Stroke>,
    /// In a split view, the pixels of each [`Half`], as x, y, width and height.
    pub split: Option<[[u32; 4]; 3]>,
}

/// The part of a split view that something shows in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Half {
    Left,
    Right,
    Both,
}

/// One instance of a model.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Prop {
    /// Its shape.
    pub model: Model,
    /// The unit that it shows, if any.
    pub unit: Option<u64>,
    /// The middle of its base.
    pub position: Vec3,
    /// The direction of its +X axis, in x and z.
    pub heading: Vec2,
    /// Along its own axes.
    pub scale: Vec3,
    /// In sRGB.
    pub color: [u8; 3],
    /// Height of the ground beneath it.
    pub ground: f32,
    /// Rise of that ground per metre in x and z.
    pub slope: Vec2,
    /// Swing of its legs, from -1 to 1.
    pub stride: f32,
    /// It marks where something was last seen.
    pub ghost: bool,
    /// It is drawn faintly over the fog: a cloaked unit in that way alone, and a plant under the fog too.
    pub see_through: bool,
    /// It has a ring around it.
    pub selected: bool,
    /// Where it shows.
    pub half: Half,
}

impl Prop {
    /// A model at its own size, standing on level ground.
    pub fn new(model: Model, position: Vec3, heading: Vec2) -> Self {
        Self {
            model,
            unit: None,
            position,
            heading,
            scale: Vec3::ONE,
            color: [255; 3],
            ground: position.y,
            slope: Vec2::ZERO,
            stride: 0.0,
            ghost: false,
            see_through: false,
            selected: false,
            half: Half::Both,
        }
    }

    /// About how far it reaches from its position: to either side along X and Z, and up.
    pub fn reach(&self) -> Vec3 {
        let Extent { radius, height } = self.model.extent();
        self.scale * Vec3::new(radius, height, radius)
    }

    /// Takes a point of its model to the world.
    pub fn transform(&self, point: Vec3) -> Vec3 {
        let scaled = point * self.scale;
        let flat = self.heading.rotate(Vec2::new(scaled.x, scaled.z));
        self.position + Vec3::new(flat.x, scaled.y, flat.y)
    }
}

/// Something translucent.
#[derive(Debug, Clone, Copy, PartialEq)]
#[allow(missing_docs, reason = "the fields are named for what they hold")]
pub enum Effect {
    /// A cloud that fills an upright cylinder.
    Smoke { base: Vec3, radius: f32, height: f32 },
    /// A point of light.
    Glow { position: Vec3, radius: f32, color: Vec3 },
    /// The same, of a lamp that stands at `foot`.
    Lantern { foot: Vec3, position: Vec3, radius: f32, color: Vec3 },
    /// A radar contact.
    Blip { position: Vec3, radius: f32, color: [f32; 4] },
    /// A trapezoid at height `y`: the z of two rows, and the x at which each begins and ends.
    Tint { y: f32, rows: [f32; 2], spans: [[f32; 2]; 2], color: [f32; 4] },
    /// A ring on the ground.
    Marker { position: Vec3, radius: f32, color: [f32; 4] },
}

/// A corner of a triangle on the ground. See `place_cone` in cone.wgsl.
#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
pub struct ConeVertex {
    /// Where it is.
    pub position: Vec3,
    /// 1 if its triangle is striped, and 0 if it is solid.
    pub striped: f32,
    /// sRGB and opacity.
    pub color: [u8; 4],
}

/// A line about two pixels wide.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Line {
    /// One end.
    pub from: Vec3,
    /// The other.
    pub to: Vec3,
    /// Linear colour and opacity.
    pub color: [f32; 4],
}

/// A point light, which casts no shadow. At distance d it gives `color` · (1 − d²/radius²)² · cos θ.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lamp {
    /// Where it is.
    pub position: Vec3,
    /// In linear light.
    pub color: Vec3,
    /// Where its light ends.
    pub radius: f32,
}

/// Lambert light, in linear units: a surface shows its albedo times the sum of these.
#[derive(Debug, Clone, PartialEq)]
pub struct Lighting {
    /// Towards the sun, of unit length.
    pub sun: Vec3,
    /// Light on a surface that faces the sun.
    pub sun_color: Vec3,
    /// Ambient light on a surface that faces up.
    pub sky: Vec3,
    /// Ambient light on one that faces down.
    pub bounce: Vec3,
    /// The first [`Lighting::LAMPS`] are used.
    pub lamps: Vec<Lamp>,
}

impl Lighting {
    /// The most lamps that light a picture.
    pub const LAMPS: usize = 16;

    /// Cool light from high above, for torches to warm.
    pub fn indoors() -> Self {
        Self {
            sun: Vec3::new(-0.4, 0.85, 0.35).normalize(),
            sun_color: Vec3::new(0.5, 0.52, 0.62),
            sky: Vec3::new(0.3, 0.33, 0.45),
            bounce: Vec3::new(0.3, 0.26, 0.26),
            lamps: Vec::new(),
        }
    }

    /// Moonlight, by which a level can just be read.
    pub fn night() -> Self {
        Self {
            sun: Vec3::new(-0.4, 0.85, 0.35).normalize(),
            sun_color: Vec3::new(0.07, 0.1, 0.2),
            sky: Vec3::new(0.07, 0.1, 0.2),
            bounce: Vec3::new(0.06, 0.07, 0.12),
            lamps: Vec::new(),
        }
    }

    /// A low, dim sun, for lamps to stand out against.
    pub fn dusk() -> Self {
        Self {
            sun: Vec3::new(-0.62, 0.6, 0.5).normalize(),
            sun_color: Vec3::new(0.36, 0.42, 0.62),
            sky: Vec3::new(0.15, 0.19, 0.33),
            bounce: Vec3::new(0.1, 0.1, 0.15),
            lamps: Vec::new(),
        }
    }
}

impl Default for Lighting {
    fn default() -> Self {
        Self {
            sun: Vec3::new(-0.68, 0.6, 0.42).normalize(),
            sun_color: Vec3::new(1.62, 1.38, 1.04),
            sky: Vec3::new(0.3, 0.39, 0.56),
            bounce: Vec3::new(0.27, 0.25, 0.2),
            lamps: Vec::new(),
        }
    }
}

/// An extra mesh in world space: two-sided, lit, and casting shadows.
#[derive(Debug, Clone, Copy)]
pub struct Subject<'a> {
    /// Its vertices.
    pub positions: &'a [Vec3],
    /// A linear colour for each vertex; the last one serves those that are left.
    pub colors: &'a [Vec3],
    /// Indices into `positions`.
    pub triangles: &'a [[u32; 3]],
}

/// A team's colour in sRGB. The first three differ in all common kinds of colour blindness.
pub fn team_color(team: u8) -> [u8; 3] {
    const COLORS: [u32; 16] = [
        0x3d9bff, 0xff4b36, 0xffd83d, 0xc56bff, 0x2fe0c0, 0xff8fc8, 0xf2f2f2, 0xff9a2e, 0x9be33b, 0x5a5cff,
        0xa8683a, 0x9fdcff, 0xc2185b, 0x1e9e55, 0x8a8f9c, 0xe6cfa3,
    ];
    let [_, color @ ..] = COLORS[usize::from(team) % COLORS.len()].to_be_bytes();
    color
}
