//! Each engine's axes, units and headings.

use crate::choices;
use glam::Vec2;

choices! {
    /// The conventions that an export is written in.
    pub enum Engine {
        /// The map's own, as in glTF, three.js and Bevy. Yaw runs from +X towards +Z.
        Gltf = "gltf",
        /// Godot: the map's positions, with forward along -Z.
        Godot = "godot",
        /// Unity, for a level from a mesh file, whose X its importers mirror.
        Unity = "unity",
        /// Unity, for a heightmap or grid whose columns run along +X and rows along +Z, as a Terrain's do.
        UnityTerrain = "unity-terrain",
        /// Unreal: centimetres, Z up, and Y along the map's Z.
        Unreal = "unreal",
    }
}

impl Engine {
    /// The engine's units in a metre.
    pub(super) fn units(self) -> f32 {
        if self == Self::Unreal { 100.0 } else { 1.0 }
    }

    /// The components of a world position that lie along the ground.
    pub(super) fn ground_axes(self) -> &'static str {
        if self == Self::Unreal { "xy" } else { "xz" }
    }

    pub(super) fn mirrors_x(self) -> bool {
        self == Self::Unity
    }

    /// Unity puts an image's last row at v = 0.
    pub(super) fn flips_images(self) -> bool {
        matches!(self, Self::Unity | Self::UnityTerrain)
    }

    /// The map's (x, z) on the engine's ground axes.
    pub(super) fn position(self, at: Vec2) -> Vec2 {
        Vec2::new(if self.mirrors_x() { -at.x } else { at.x }, at.y) * self.units()
    }

    /// The engine's yaw for a heading on the map, both in degrees.
    pub(super) fn yaw(self, heading: f32) -> f32 {
        let yaw = match self {
            Self::Gltf | Self::Unreal => heading,
            Self::Godot => -90.0 - heading,
            Self::Unity => heading - 90.0,
            Self::UnityTerrain => 90.0 - heading,
        };
        yaw.rem_euclid(360.0)
    }
}
