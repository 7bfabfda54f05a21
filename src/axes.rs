//! Each engine's axes, units and yaw. The texture export and the C library both convert by these.

use glam::{Mat3, Vec3};

/// How an engine's world space relates to a map's, which is in metres with Y up.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Axes {
    /// The map's X, Y and Z as columns of unit length, in the engine's space.
    pub basis: Mat3,
    /// The engine's units in a metre.
    pub units_per_metre: f32,
    /// The map's heading at yaw 0, in degrees.
    pub forward: f32,
    /// Degrees of heading in one degree of yaw: 1 or -1.
    pub turn: f32,
    /// Whether the engine's front faces run clockwise once they are in the map's space.
    pub clockwise: bool,
}

impl Axes {
    /// The map's own, as in glTF, three.js and Bevy. Yaw runs from +X towards +Z.
    pub const GLTF: Self =
        Self { basis: Mat3::IDENTITY, units_per_metre: 1.0, forward: 0.0, turn: 1.0, clockwise: false };
    /// Godot: the map's positions, with forward along -Z.
    pub const GODOT: Self = Self { forward: -90.0, turn: -1.0, clockwise: true, ..Self::GLTF };
    /// Unity, for a level from a mesh file, whose X its importers mirror. Forward is +Z.
    pub const UNITY: Self = Self {
        basis: Mat3::from_cols(Vec3::NEG_X, Vec3::Y, Vec3::Z),
        forward: 90.0,
        clockwise: true,
        ..Self::GLTF
    };
    /// Unity, for heights whose columns run along +X and rows along +Z, as those of `TerrainData.GetHeights` do.
    pub const UNITY_TERRAIN: Self = Self { forward: 90.0, turn: -1.0, ..Self::GLTF };
    /// Unity, for an image, a grid or a flat map whose top edge faces +Z, so that its rows run along -Z. A Terrain
    /// that is made from a texture lies so, since Unity counts a texture's rows from the bottom.
    pub const UNITY_IMAGE: Self =
        Self { basis: Mat3::from_cols(Vec3::X, Vec3::Y, Vec3::NEG_Z), forward: -90.0, ..Self::UNITY };
    /// Unreal: centimetres, Z up, and Y along the map's Z.
    pub const UNREAL: Self =
        Self { basis: Mat3::from_cols(Vec3::X, Vec3::Z, Vec3::Y), units_per_metre: 100.0, ..Self::GLTF };

    /// An engine's position on the map.
    pub fn to_map(self, position: Vec3) -> Vec3 {
        self.basis.transpose() * position / self.units_per_metre
    }

    /// A map's position in the engine.
    pub fn to_engine(self, position: Vec3) -> Vec3 {
        self.basis * position * self.units_per_metre
    }

    /// The map's heading for an engine's yaw, both in degrees.
    pub fn heading(self, yaw: f32) -> f32 {
        self.forward + self.turn * yaw
    }

    /// The engine's yaw for a map's heading, both in degrees.
    pub fn yaw(self, heading: f32) -> f32 {
        // Subtracting last keeps a yaw of zero from being -0.
        heading * self.turn - self.forward * self.turn
    }
}
