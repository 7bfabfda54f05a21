//! What a host needs to fade fog in its own shader, and to upload only what changed.

use glam::Vec3;

/// Fog for one frame. Keep `previous` and `current` in two RG8 textures, upload the `changed` parts
/// of both, and draw `mix(previous, current, blend)`.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct FogFrame<'a> {
    /// The fog of the latest update, as [`Game::fog`](crate::rules::Game::fog) gives it.
    pub current: &'a [u8],
    /// The fog that was shown when that update began, laid out the same way.
    pub previous: &'a [u8],
    /// How far the fade from `previous` to `current` has come, from 0 to 1.
    pub blend: f32,
    /// Names these bytes. Pass it as `since` on the next frame.
    pub revision: u64,
    /// Where either image differs from those of the revision `since`. Between updates it is empty.
    pub changed: Vec<TexelRect>,
}

/// The fog of buildings and trees for one frame: two more textures, which docs/textures.md says how to read.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ShellFrame<'a> {
    /// Cells along X; 0 while nothing stands on the level.
    pub width: u32,
    /// Cells along Z.
    pub height: u32,
    /// The outer corner of the first cell, at the height whose code is 0.
    pub origin: Vec3,
    /// Metres from one cell to the next along X and Z, and from one height code to the next along Y.
    pub step: Vec3,
    /// For an RGBA16UI texture: a piece's number and a height, and then those of the piece under it.
    pub cells: &'a [u16],
    /// Where `cells` differ from those of the revision `since`.
    pub changed: Vec<TexelRect>,
    /// For an RGBA8 texture that is 256 pieces wide: sight and explored state at the start of the fade, and then
    /// at its end. `None` if they are those of the revision `since`.
    pub pieces: Option<&'a [u8]>,
    /// How far that fade has come, from 0 to 1.
    pub blend: f32,
    /// Names all of this. Pass it as `since` on the next frame.
    pub revision: u64,
}

/// A rectangle of fog texels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TexelRect {
    /// Its first column.
    pub x: u32,
    /// Its first row.
    pub y: u32,
    /// Its columns.
    pub width: u32,
    /// Its rows.
    pub height: u32,
}
