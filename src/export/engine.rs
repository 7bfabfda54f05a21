//! The engines that an export can be written for, and their [`Axes`] on the ground plane.

use crate::axes::Axes;
use crate::choices;
use glam::{BVec2, Vec2, Vec3, Vec3Swizzles};

choices! {
    /// The conventions that an export is written in.
    pub enum Engine {
        /// The map's own, as in glTF, three.js and Bevy. Yaw runs from +X towards +Z.
        Gltf = "gltf",
        /// Godot: the map's positions, with forward along -Z.
        Godot = "godot",
        /// Unity, for a level from a mesh file, whose X its importers mirror.
        Unity = "unity",
        /// Unity, for heights whose columns run along +X and rows along +Z, as those of `TerrainData.GetHeights` do.
        UnityTerrain = "unity-terrain",
        /// Unreal: centimetres, Z up, and Y along the map's Z.
        Unreal = "unreal",
        /// Unity, for an image, a grid or a flat map whose top edge faces +Z, so that its rows run along -Z.
        UnityImage = "unity-image",
    }
}

impl Engine {
    fn axes(self) -> Axes {
        match self {
            Self::Gltf => Axes::GLTF,
            Self::Godot => Axes::GODOT,
            Self::Unity => Axes::UNITY,
            Self::UnityTerrain => Axes::UNITY_TERRAIN,
            Self::Unreal => Axes::UNREAL,
            Self::UnityImage => Axes::UNITY_IMAGE,
        }
    }

    fn is_z_up(self) -> bool {
        self.axes().basis.y_axis == Vec3::Z
    }

    /// The engine's units in a metre.
    pub(super) fn units(self) -> f32 {
        self.axes().units_per_metre
    }

    /// The components of a world position that lie along the ground.
    pub(super) fn ground_axes(self) -> &'static str {
        if self.is_z_up() { "xy" } else { "xz" }
    }

    /// Whether the map's x, and its z, run against the engine's ground axes.
    pub(super) fn mirrors(self) -> BVec2 {
        self.position(Vec2::ONE).cmplt(Vec2::ZERO)
    }

    /// Unity puts an image's last row at v = 0.
    pub(super) fn flips_images(self) -> bool {
        matches!(self, Self::Unity | Self::UnityTerrain | Self::UnityImage)
    }

    /// The map's (x, z) on the engine's ground axes.
    pub(super) fn position(self, at: Vec2) -> Vec2 {
        let position = self.axes().to_engine(Vec3::new(at.x, 0.0, at.y));
        if self.is_z_up() { position.xy() } else { position.xz() }
    }

    /// The engine's yaw for a heading on the map, in degrees from 0 to 360.
    pub(super) fn yaw(self, heading: f32) -> f32 {
        self.axes().yaw(heading).rem_euclid(360.0)
    }
}
