//! The textures that follow the fog's resolution. `shaders/fog/bits.wgsl` has their layout.

use crate::atlas::{ALIGN, Atlas};
use crate::gpu::{Gpu, Image};
use crate::sight::GridLayout;
use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages};

/// Texels in a word of raw sight.
pub(super) const WORD: UVec2 = UVec2::new(8, 4);
/// Texels on the side of a block, the unit in which changes are tracked.
pub(super) const BLOCK: u32 = 32;
/// Teams on each side of a texture that holds them all.
const TEAMS_ACROSS: u32 = 4;

const _: () = assert!(ALIGN.is_multiple_of(BLOCK));

pub(super) struct Canvas {
    pub atlas: Atlas,
    /// The whole atlas's.
    pub layout: GridLayout,
    /// The atlas's floor lookup, on a level with storeys.
    pub floors: Option<Image>,
    pub blocks: UVec2,
    /// Raw sight of every team, a bit a texel.
    pub bits: Image,
    /// For every team and block, the number of the last update that changed its sight, and the
    /// rectangle in which it did so, as `pack_bytes` in `bits.wgsl` packs it.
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
    pub fn new(gpu: Gpu, atlas: Atlas, compute: bool) -> Self {
        let layout = atlas.sheet.layout;
        let floors = atlas.sheet.lookup.as_ref().map(|lookup| {
            gpu.filled(
                "fog.floors",
                [lookup.width, lookup.height],
                TextureFormat::Rgba32Float,
                &lookup.texels,
            )
        });
        let size = UVec2::new(layout.width, layout.height);
        let blocks = (size + (BLOCK - 1)) / BLOCK;
        let written = TextureUsages::COPY_DST
            | if compute { TextureUsages::STORAGE_BINDING } else { TextureUsages::empty() };
        let for_teams =
            |label, size: UVec2, format| gpu.image(label, (size * TEAMS_ACROSS).into(), format, written);
        let drawn = TextureUsages::RENDER_ATTACHMENT;
        Self {
            atlas,
            layout,
            floors,
            blocks,
            bits: for_teams("fog.sight", blocks * BLOCK / WORD, TextureFormat::R32Uint),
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

    /// Its size in words, rounded up to whole blocks.
    pub fn words(&self) -> UVec2 {
        self.blocks * BLOCK / WORD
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
