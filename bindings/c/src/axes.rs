//! Converts positions, headings and handedness between an engine and a map.

use crate::records::FoglineVec3;
use fogline::glam::{Vec2, Vec3};
use fogline::{Error, Result};

/// The map's own axes, as in glTF: metres, Y up, right-handed. Yaw runs from +X towards +Z.
pub const FOGLINE_AXES_GLTF: u32 = 0;
/// Unity, for a level from a mesh file, whose X its importers mirror. Yaw is `eulerAngles.y`.
pub const FOGLINE_AXES_UNITY: u32 = 1;
/// Unity, for a level from a heightmap or grid whose columns run along +X and rows along +Z, as a
/// Terrain's do. Yaw is `eulerAngles.y`.
pub const FOGLINE_AXES_UNITY_TERRAIN: u32 = 2;
/// Godot: the map's positions, with forward along -Z. Yaw is `rotation_degrees.y`.
pub const FOGLINE_AXES_GODOT: u32 = 3;
/// Unreal: centimetres, Z up, and Y along the map's Z. Yaw is `FRotator::Yaw`.
pub const FOGLINE_AXES_UNREAL: u32 = 4;

#[derive(Clone, Copy)]
pub struct Axes {
    /// The map's X, Y and Z, in the engine's space.
    basis: [Vec3; 3],
    /// The engine's units in a metre.
    pub scale: f32,
    /// The heading at yaw 0, and the degrees of heading in one of yaw.
    forward: f32,
    turn: f32,
    /// Whether the engine's front faces, once converted, run clockwise.
    pub clockwise: bool,
}

impl Axes {
    pub fn new(axes: u32) -> Result<Self> {
        let (x, y, z) = (Vec3::X, Vec3::Y, Vec3::Z);
        let (basis, scale, forward, turn, clockwise) = match axes {
            FOGLINE_AXES_GLTF => ([x, y, z], 1.0, 0.0, 1.0, false),
            FOGLINE_AXES_UNITY => ([-x, y, z], 1.0, 90.0, 1.0, true),
            FOGLINE_AXES_UNITY_TERRAIN => ([x, y, z], 1.0, 90.0, -1.0, false),
            FOGLINE_AXES_GODOT => ([x, y, z], 1.0, -90.0, -1.0, true),
            FOGLINE_AXES_UNREAL => ([x, z, y], 100.0, 0.0, 1.0, false),
            _ => return Err(Error::Invalid(format!("axes: expected a FOGLINE_AXES constant, got {axes}"))),
        };
        Ok(Self { basis, scale, forward, turn, clockwise })
    }

    pub fn to_map(self, FoglineVec3 { x, y, z }: FoglineVec3) -> Vec3 {
        Vec3::from(self.basis.map(|axis| axis.dot(Vec3::new(x, y, z)))) / self.scale
    }

    pub fn to_engine(self, at: Vec3) -> FoglineVec3 {
        let [x, y, z] = self.basis;
        let Vec3 { x, y, z } = (x * at.x + y * at.y + z * at.z) * self.scale;
        FoglineVec3 { x, y, z }
    }

    /// The map's (x, z) under an engine's position.
    pub fn flat(self, position: FoglineVec3) -> Vec2 {
        let at = self.to_map(position);
        Vec2::new(at.x, at.z)
    }

    pub fn heading(self, yaw: f32) -> f32 {
        self.forward + self.turn * yaw
    }

    pub fn yaw(self, heading: f32) -> f32 {
        (heading - self.forward) * self.turn
    }

    /// A blocker's heading is along its width, which is the engine's X at yaw 0, whatever forward is.
    pub fn for_blockers(self) -> Self {
        Self { forward: 0.0, ..self }
    }

    /// The rows that take an engine's (x, y, z, 1) to u and v, from 0 to 1 over a rectangle of the map.
    pub fn uv_rows(self, origin: Vec2, size: Vec2) -> [[f32; 4]; 2] {
        let row =
            |axis: Vec3, origin: f32, size: f32| ((axis / self.scale).extend(-origin) / size).to_array();
        [row(self.basis[0], origin.x, size.x), row(self.basis[2], origin.y, size.y)]
    }
}
