//! Where one picture goes.

use super::gpu::Gpu;
use crate::scene::View;
use wgpu::{CommandEncoder, TextureView};

pub struct DrawTarget<'a> {
    pub gpu: &'a Gpu,
    pub encoder: &'a mut CommandEncoder,
    /// The textures that the scene is drawn in.
    pub view: &'a View,
    /// The canvas's texture, which takes the finished picture.
    pub surface: &'a TextureView,
}
