//! What a host needs to fade fog in its own shader, and to upload only what changed.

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
