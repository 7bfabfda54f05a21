//! The numbers by which C names the library's [`fogline::axes::Axes`], and conversions of its vectors.

use fogline::glam::{Vec2, Vec3, Vec3Swizzles};
use fogline::{Error, Result, axes};

/// The map's own axes, as in glTF: metres, Y up, right-handed. Yaw runs from +X towards +Z.
pub const FOGLINE_AXES_GLTF: u32 = 0;
/// Unity, for a level from a mesh file, whose X its importers mirror. Yaw is `eulerAngles.y`.
pub const FOGLINE_AXES_UNITY: u32 = 1;
/// Unity, for a level from heights whose columns run along +X and rows along +Z, as those of
/// `TerrainData.GetHeights` do. Yaw is `eulerAngles.y`.
pub const FOGLINE_AXES_UNITY_TERRAIN: u32 = 2;
/// Godot: the map's positions, with forward along -Z. Yaw is `rotation_degrees.y`.
pub const FOGLINE_AXES_GODOT: u32 = 3;
/// Unreal: centimetres, Z up, and Y along the map's Z. Yaw is `FRotator::Yaw`.
pub const FOGLINE_AXES_UNREAL: u32 = 4;
/// Unity, for a level from an image, a grid or a flat map whose top edge faces +Z, so that its rows run
/// along -Z. Yaw is `eulerAngles.y`.
pub const FOGLINE_AXES_UNITY_IMAGE: u32 = 5;

/// A position. Its height is passed over, but by the calls that end in `_at` and for a unit that is
/// `FOGLINE_UNIT_ELEVATED`.
#[repr(C)]
#[derive(Clone, Copy, PartialEq)]
pub struct FoglineVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// An engine's axes, for the records of this interface.
#[derive(Clone, Copy)]
pub struct Axes(axes::Axes);

impl Axes {
    pub fn new(number: u32) -> Result<Self> {
        Ok(Self(match number {
            FOGLINE_AXES_GLTF => axes::Axes::GLTF,
            FOGLINE_AXES_UNITY => axes::Axes::UNITY,
            FOGLINE_AXES_UNITY_TERRAIN => axes::Axes::UNITY_TERRAIN,
            FOGLINE_AXES_GODOT => axes::Axes::GODOT,
            FOGLINE_AXES_UNREAL => axes::Axes::UNREAL,
            FOGLINE_AXES_UNITY_IMAGE => axes::Axes::UNITY_IMAGE,
            _ => return Err(Error::Invalid(format!("axes: expected a FOGLINE_AXES constant, got {number}"))),
        }))
    }

    pub fn to_map(self, FoglineVec3 { x, y, z }: FoglineVec3) -> Vec3 {
        self.0.to_map(Vec3::new(x, y, z))
    }

    pub fn to_engine(self, at: Vec3) -> FoglineVec3 {
        let Vec3 { x, y, z } = self.0.to_engine(at);
        FoglineVec3 { x, y, z }
    }

    /// The map's (x, z) under an engine's position.
    pub fn flat(self, position: FoglineVec3) -> Vec2 {
        self.to_map(position).xz()
    }

    /// The metres of a length that is left to its default if negative. NaN is kept, so that it is refused.
    pub fn own_length(self, length: f32) -> Option<f32> {
        if length < 0.0 { None } else { Some(length / self.units_per_metre) }
    }

    /// A blocker's heading is along its width, which is the engine's X at yaw 0, whatever forward is.
    pub fn for_blockers(mut self) -> Self {
        self.0.forward = 0.0;
        self
    }

    /// The rows that take an engine's (x, y, z, 1) to the map's x, y and z.
    pub fn map_rows(self) -> [[f32; 4]; 3] {
        [0, 1, 2].map(|axis| (self.basis.col(axis) / self.units_per_metre).extend(0.0).to_array())
    }

    /// The rows that take an engine's (x, y, z, 1) to u and v, from 0 to 1 over a rectangle of the map.
    pub fn uv_rows(self, origin: Vec2, size: Vec2) -> [[f32; 4]; 2] {
        let row = |axis: Vec3, origin: f32, size: f32| {
            ((axis / self.units_per_metre).extend(-origin) / size).to_array()
        };
        [row(self.basis.x_axis, origin.x, size.x), row(self.basis.z_axis, origin.y, size.y)]
    }
}

impl std::ops::Deref for Axes {
    type Target = axes::Axes;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
