//! What a demo level has beside its geometry.

use fogline::glam::Vec2;
use serde::Deserialize;

/// Doors and decoration. The default, for imported levels, has none.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Site {
    /// Walls over terrain are drawn as houses, towers and pines.
    #[serde(skip)]
    pub furnished: bool,
    /// Doorways that have a door.
    pub doors: Vec<Doorway>,
    /// Polylines, in x and z.
    pub roads: Vec<Vec<Vec2>>,
    /// Where lamp posts stand.
    pub lamps: Vec<Vec2>,
    /// Ground at this height is water.
    pub water: Option<f32>,
    /// Paved ground: min x, min z, max x, max z.
    pub paved: Option<[f32; 4]>,
}

/// A gap in a wall.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
pub struct Doorway {
    /// Its centre.
    pub x: f32,
    /// Its centre.
    pub z: f32,
    /// From one side to the other.
    pub width: f32,
    /// Along its width, in degrees.
    pub heading: f32,
    /// Its door starts open.
    pub open: bool,
}

impl Site {
    /// Height of a lamp's flame above its ground.
    pub const LAMP_HEIGHT: f32 = 2.7;

    /// Whether ground at this height is water, to within a centimetre.
    pub fn is_water(&self, y: f32) -> bool {
        self.water.is_some_and(|water| y <= water + 0.01)
    }

    /// The site of the demo level of that name.
    pub fn demo(name: &str) -> Option<Self> {
        let json = match name {
            "hills" => include_str!("../../../maps/hills.site.json"),
            "town" => include_str!("../../../maps/town.site.json"),
            "dungeon" => include_str!("../../../maps/dungeon.site.json"),
            "village" => include_str!("../../../maps/village.site.json"),
            "storeys" => include_str!("../../../maps/storeys.site.json"),
            _ => return None,
        };
        Some(Self { furnished: true, ..serde_json::from_str(json).ok()? })
    }
}
