//! The models of units, doors, boxes and cover. Each faces +X and stands on y = 0.

use super::cover_models;
use crate::modelling::shapes::{Paint, Shapes};
use fogline::glam::{Vec2, Vec3};

const TEAM: Paint = Paint::team(0xffffff);
const TEAM_DARK: Paint = Paint::team(0xb0b0b0);
const IRON: Paint = Paint::new(0x3a3e46);
const SKIN: Paint = Paint::new(0xe8b98f);
const WOOD: Paint = Paint::new(0xa87a45);
const WOOD_DARK: Paint = Paint::new(0x6e4a2a);

/// An upright cylinder that stands on a model's origin.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Extent {
    /// In metres.
    pub radius: f32,
    /// In metres.
    pub height: f32,
}

/// A shape that props share.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Model {
    /// 1.9 m tall.
    Soldier,
    /// A soldier who crouches, 1 m tall.
    Crouching,
    /// 4.4 m long.
    Vehicle,
    /// Its lookout's eye is 9 m up.
    Tower,
    /// 3 m across.
    Flyer,
    /// Stands in for a soldier in a crowd.
    Dart,
    /// Fills a cube of side 1.
    Crate,
    /// Fills a cube of side 1, with its width along X.
    Door,
    /// 1 m tall, and about as wide.
    Bush,
    /// Likewise.
    Tree,
    /// A post with a glowing head.
    Lamp,
}

impl Model {
    /// Metres from a lamp's foot to the middle of its light.
    pub const LAMP_HEAD: f32 = 2.6;
    pub(super) const ALL: [Self; 11] = [
        Self::Soldier,
        Self::Crouching,
        Self::Vehicle,
        Self::Tower,
        Self::Flyer,
        Self::Dart,
        Self::Crate,
        Self::Door,
        Self::Bush,
        Self::Tree,
        Self::Lamp,
    ];

    /// Its vertices and triangles, in its own space.
    pub fn geometry(self) -> (Vec<Vec3>, Vec<[u32; 3]>) {
        let shapes = self.shapes();
        (shapes.vertices.iter().map(|vertex| vertex.position).collect(), shapes.triangles)
    }

    /// The cylinder that roughly holds it.
    pub fn extent(self) -> Extent {
        let (radius, height) = match self {
            Self::Soldier | Self::Dart => (0.55, 1.9),
            Self::Crouching => (0.55, 1.0),
            Self::Vehicle => (2.1, 2.0),
            Self::Tower => (1.7, 11.0),
            Self::Flyer => (1.4, 0.6),
            Self::Crate | Self::Door | Self::Bush | Self::Tree => (0.6, 1.0),
            Self::Lamp => (0.3, 3.0),
        };
        Extent { radius, height }
    }

    /// The share that it takes of a lens's enlargement of units.
    pub fn growth(self) -> f32 {
        match self {
            Self::Soldier | Self::Crouching => 1.0,
            Self::Flyer => 0.6,
            Self::Vehicle => 0.35,
            Self::Dart => 0.2,
            Self::Tower | Self::Crate | Self::Door | Self::Bush | Self::Tree | Self::Lamp => 0.0,
        }
    }

    /// Whether it is small enough to need a badge on the ground, and to be drawn much larger from afar.
    pub fn grows(self) -> bool {
        self.growth() > 0.5
    }

    pub(super) fn is_soldier(self) -> bool {
        matches!(self, Self::Soldier | Self::Crouching)
    }

    pub(super) fn is_unit(self) -> bool {
        !matches!(self, Self::Crate | Self::Door | Self::Lamp) && !self.is_plant()
    }

    pub(super) fn is_plant(self) -> bool {
        matches!(self, Self::Bush | Self::Tree)
    }

    pub(super) fn shapes(self) -> Shapes {
        let mut shapes = Shapes::default();
        match self {
            Self::Soldier => soldier(&mut shapes),
            Self::Crouching => crouching(&mut shapes),
            Self::Vehicle => vehicle(&mut shapes),
            Self::Tower => tower(&mut shapes),
            Self::Flyer => flyer(&mut shapes),
            Self::Dart => dart(&mut shapes, Vec3::new(0.42, 0.1, 0.26), 0.7),
            Self::Crate => wooden_crate(&mut shapes),
            Self::Door => door(&mut shapes),
            Self::Bush => cover_models::bush(&mut shapes),
            Self::Tree => cover_models::tree(&mut shapes),
            Self::Lamp => cover_models::lamp(&mut shapes, Self::LAMP_HEAD),
        }
        for vertex in &mut shapes.vertices {
            let foot = self.is_soldier() && vertex.position.y == 0.0;
            vertex.uv = Vec2::X * if foot { 0.34 * vertex.position.z.signum() } else { 0.0 };
        }
        shapes
    }
}

fn soldier(shapes: &mut Shapes) {
    for z in [-0.25, 0.04] {
        shapes.block([-0.12, 0.0, z], [0.12, 0.8, z + 0.21], IRON);
    }
    shapes.block([-0.19, 0.76, -0.27], [0.19, 1.3, 0.27], TEAM_DARK);
    shapes.block([-0.21, 1.14, -0.43], [0.21, 1.46, 0.43], TEAM);
    shapes.block([-0.4, 0.92, -0.2], [-0.19, 1.4, 0.2], WOOD_DARK);
    shapes.block([-0.13, 1.46, -0.14], [0.16, 1.68, 0.14], SKIN);
    shapes.column([0.0, 1.66, 0.0], 0.24, [0.27, 0.15], 6, TEAM);
    shapes.block([0.1, 1.1, 0.16], [0.9, 1.22, 0.27], IRON);
}

fn crouching(shapes: &mut Shapes) {
    for z in [-0.3, 0.09] {
        shapes.block([-0.3, 0.0, z], [0.15, 0.35, z + 0.21], IRON);
    }
    shapes.block([-0.45, 0.3, -0.27], [0.15, 0.66, 0.27], TEAM_DARK);
    shapes.block([0.0, 0.44, -0.43], [0.36, 0.72, 0.43], TEAM);
    shapes.block([-0.42, 0.66, -0.2], [0.0, 0.82, 0.2], WOOD_DARK);
    shapes.block([0.3, 0.58, -0.14], [0.58, 0.8, 0.14], SKIN);
    shapes.column([0.42, 0.78, 0.0], 0.22, [0.27, 0.15], 6, TEAM);
}

fn vehicle(shapes: &mut Shapes) {
    for z in [-1.25, 0.7] {
        shapes.block([-2.0, 0.0, z], [2.0, 0.8, z + 0.55], IRON);
    }
    shapes.block([-1.9, 0.45, -1.0], [1.8, 1.2, 1.0], TEAM_DARK);
    shapes.block([-1.8, 1.2, -0.7], [-1.25, 1.4, 0.7], IRON);
    shapes.column([-0.15, 1.2, 0.0], 0.7, [1.0, 0.72], 8, TEAM);
    shapes.column([-0.3, 1.9, 0.2], 0.12, [0.3, 0.26], 6, IRON);
    shapes.block([0.6, 1.45, -0.11], [2.4, 1.67, 0.11], IRON);
}

fn tower(shapes: &mut Shapes) {
    shapes.column([0.0, -1.0, 0.0], 3.0, [1.9, 1.5], 4, Paint::new(0x9c968a));
    shapes.column([0.0, 2.0, 0.0], 5.4, [1.3, 1.0], 4, WOOD_DARK);
    shapes.column([0.0, 6.8, 0.0], 0.7, [1.0, 2.0], 4, WOOD_DARK);
    shapes.column([0.0, 7.5, 0.0], 0.9, [2.0, 2.0], 4, WOOD);
    for (x, z) in [(-1.2, -1.2), (-1.2, 1.2), (1.2, -1.2), (1.2, 1.2)] {
        shapes.column([x, 8.4, z], 1.3, [0.14, 0.14], 4, WOOD_DARK);
    }
    shapes.column([0.0, 9.6, 0.0], 1.5, [2.4, 0.0], 4, TEAM);
    shapes.block([1.4, 6.2, -0.5], [1.48, 8.3, 0.5], TEAM);
}

fn flyer(shapes: &mut Shapes) {
    dart(shapes, Vec3::new(1.0, 0.1, 1.4), 0.35);
    shapes.block([-1.0, 0.05, -0.2], [0.7, 0.45, 0.2], Paint::new(0xe6e8ec));
    shapes.block([0.2, 0.45, -0.13], [0.6, 0.55, 0.13], IRON);
    shapes.block([-1.1, 0.45, -0.04], [-0.6, 0.95, 0.04], TEAM);
}

/// An arrowhead whose tail corners are at (-x, y, ±z).
fn dart(shapes: &mut Shapes, tail: Vec3, height: f32) {
    let (nose, peak) = (Vec3::new(tail.x * 1.3, tail.y, 0.0), Vec3::new(-tail.x * 0.5, height, 0.0));
    let [left, right] = [-1.0, 1.0].map(|side| tail * Vec3::new(-1.0, 1.0, side));
    for [from, to] in [[nose, left], [left, right], [right, nose]] {
        shapes.face(&[from, to, peak], peak.with_y(tail.y), TEAM);
    }
}

fn wooden_crate(shapes: &mut Shapes) {
    shapes.block([-0.47, 0.0, -0.47], [0.47, 0.97, 0.47], WOOD);
    for near in [-0.5, 0.38] {
        shapes.block([-0.5, 0.88, near], [0.5, 1.0, near + 0.12], WOOD_DARK);
        shapes.block([near, 0.88, -0.38], [near + 0.12, 1.0, 0.38], WOOD_DARK);
        for z in [-0.5, 0.38] {
            shapes.block([near, 0.0, z], [near + 0.12, 0.88, z + 0.12], WOOD_DARK);
        }
    }
}

fn door(shapes: &mut Shapes) {
    for plank in 0..6 {
        let x = plank as f32 / 6.0 - 0.5;
        let paint = Paint::glowing(0xc98a3c, 12).times(1.0 - 0.12 * (plank % 2) as f32);
        shapes.block([x, 0.0, -0.4], [x + 1.0 / 6.0, 1.0, 0.4], paint);
    }
    for y in [0.2, 0.72] {
        shapes.block([-0.5, y, -0.5], [0.5, y + 0.08, 0.5], IRON);
    }
}
