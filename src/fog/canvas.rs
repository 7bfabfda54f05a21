//! The textures that follow the fog's resolution, and what the render passes over them share.

use super::gpu::{Buffer, Gpu, Image};
use super::pipeline::{Binder, Blend, Draw, Pipelines, Slot};
use super::shaders::Shader;
use crate::sight::GridLayout;
use bytemuck::{Pod, Zeroable};
use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages};

/// Texels in a tile, which is one word of raw sight.
pub(super) const TILE: UVec2 = UVec2::new(8, 4);
/// Texels on the side of a block, the unit in which changes are tracked.
pub(super) const BLOCK: u32 = 32;
/// Teams on each side of a texture that holds them all.
const TEAMS_ACROSS: u32 = 4;

/// The uniform of `canvas.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct CanvasUniform {
    pub size: UVec2,
    pub blocks: UVec2,
    pub stamp: u32,
    pub everything: u32,
    pub view: u32,
    pub remembers: u32,
    pub reach: u32,
    pub shrink: u32,
    pub taps: u32,
    pub forgotten: f32,
    pub fading: u32,
    pub was_fading: u32,
    pub faded: f32,
    pub center_weight: f32,
    pub kernel: [[f32; 4]; 8],
}

/// What the render passes need of a device, whatever the level and resolution.
pub(super) struct Tools {
    pub pipelines: Pipelines,
    pub binder: Binder,
    pub uniform: Buffer,
    pub sampler: wgpu::Sampler,
    /// One black texel, for a binding that a pass does not read.
    pub blank: Image,
}

impl Tools {
    pub fn new(gpu: Gpu) -> Self {
        const SLOTS: &[Slot] =
            &[Slot::Uniform, Slot::Integers, Slot::Integers, Slot::Filtered, Slot::Sampler];
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("fog.bilinear"),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        Self {
            pipelines: Pipelines::default(),
            binder: Binder::new(gpu, "fog.canvas", wgpu::ShaderStages::VERTEX_FRAGMENT, SLOTS, 32),
            uniform: gpu.uniform::<CanvasUniform>("fog.canvas"),
            sampler: gpu.counted(sampler),
            blank: gpu.filled("fog.blank", [1, 1], TextureFormat::Rg8Unorm, &[0_u16]),
        }
    }
}

pub(super) struct Canvas {
    pub layout: GridLayout,
    pub blocks: UVec2,
    /// Raw sight of every team, a bit a texel.
    pub bits: Image,
    /// For every team and block, the number of the last update that changed its sight, and the
    /// rectangle in which it did so, as `pack_rect` in `grid.wgsl` packs it.
    pub stamps: Image,
    /// The same for the teams shown, spread over the blur's reach.
    pub spread: Image,
    /// Sight and explored state of the teams shown.
    pub raw: Image,
    /// The numbers of this update and of the last one that changed every block.
    pub stamp: u32,
    pub everything: u32,
}

impl Canvas {
    pub fn new(gpu: Gpu, layout: GridLayout, compute: bool) -> Self {
        let size = UVec2::new(layout.width, layout.height);
        let blocks = (size + (BLOCK - 1)) / BLOCK;
        let written = if compute { TextureUsages::STORAGE_BINDING } else { TextureUsages::COPY_DST };
        let for_teams =
            |label, size: UVec2, format| gpu.image(label, (size * TEAMS_ACROSS).into(), format, written);
        let drawn = TextureUsages::RENDER_ATTACHMENT;
        Self {
            layout,
            blocks,
            bits: for_teams("fog.sight", blocks * BLOCK / TILE, TextureFormat::R32Uint),
            stamps: for_teams("fog.stamps", blocks, TextureFormat::Rg32Uint),
            spread: gpu.image("fog.spread", blocks.into(), TextureFormat::Rgba32Uint, drawn),
            raw: gpu.image("fog.raw", size.into(), TextureFormat::Rg8Unorm, drawn | TextureUsages::COPY_SRC),
            stamp: 0,
            everything: 0,
        }
    }

    /// Its size in texels.
    pub fn size(&self) -> UVec2 {
        UVec2::new(self.layout.width, self.layout.height)
    }

    /// Its size in tiles, rounded up to whole blocks.
    pub fn tiles(&self) -> UVec2 {
        self.blocks * BLOCK / TILE
    }

    /// Where a team's part begins in a texture that gives each team `size` texels.
    pub fn corner_of(team: u8, size: UVec2) -> [u32; 3] {
        (UVec2::new(u32::from(team) % TEAMS_ACROSS, u32::from(team) / TEAMS_ACROSS) * size).extend(0).into()
    }

    /// The vertices of a pass over the blocks that changed.
    pub fn vertices(&self) -> std::ops::Range<u32> {
        0..if self.everything == self.stamp { 6 } else { 6 * self.blocks.element_product() }
    }
}

/// Draws the passes of one update.
pub(super) struct Brush<'a> {
    pub gpu: Gpu<'a>,
    pub tools: &'a mut Tools,
    pub canvas: &'a Canvas,
}

impl Brush<'_> {
    /// Readies `pass` for `draw`, with `stamps` and `source` bound.
    pub fn prepare(
        &mut self,
        pass: &mut wgpu::RenderPass,
        draw: Draw,
        stamps: &Image,
        source: Option<&Image>,
    ) {
        let Tools { pipelines, binder, uniform, sampler, blank } = &mut *self.tools;
        let source = source.unwrap_or(blank);
        let resources = [
            (&*uniform).into(),
            stamps.into(),
            (&self.canvas.bits).into(),
            source.into(),
            (&*sampler).into(),
        ];
        pass.set_pipeline(&pipelines.render(self.gpu, draw, &[binder]));
        pass.set_bind_group(0, &binder.bind(self.gpu, &resources), &[]);
    }
}

impl Draw {
    /// The entry point `fragment` of `shader`, drawn into `target`.
    pub fn to(target: &Image, shader: Shader, fragment: &'static str, blend: Blend) -> Self {
        Self { shader, fragment, format: target.texture.format(), blend }
    }
}

/// The teams whose bits are set.
pub(super) fn teams_of(bits: u16) -> impl Iterator<Item = u8> {
    (0..16).filter(move |team| bits >> team & 1 == 1)
}
