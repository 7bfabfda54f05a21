//! The formats and the quality that a scene is made with.

use wgpu::TextureFormat;

/// What a scene needs to know of its host.
#[derive(Debug, Clone, Copy)]
pub struct SceneOptions {
    /// Of the texture that [`Scene::finish`] draws into.
    pub surface_format: TextureFormat,
    /// Of a view's colour; it must be possible to filter and blend it.
    pub hdr_format: TextureFormat,
    /// The adapter is a CPU: use fewer triangles and texture samples.
    pub software: bool,
}
