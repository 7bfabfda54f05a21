//! Blocks of 8 × 8 texels, whose bits fill a word, and what the level holds under them.

use super::GridLayout;
use crate::Level;
use glam::UVec2;

/// Texels on the side of a block.
pub(super) const BLOCK: u32 = 8;

/// The texel that bit `bit` of a block's word stands for.
#[inline(always)]
pub(super) fn texel_of(block: UVec2, bit: u32) -> UVec2 {
    block * BLOCK + UVec2::new(bit % BLOCK, bit / BLOCK)
}

/// The level under one block. Sets of texels are words.
#[derive(Debug, Clone, Copy)]
pub(super) struct Block {
    /// The texels that can be lit at all.
    pub texels: u64,
    /// The region of the first of them that has one, and all of them that lie in it.
    pub region: u16,
    pub in_region: u64,
    /// Metres that are free of walls around every one of those.
    pub room: f32,
}

impl Block {
    /// Wall tiles, which can be most of a level, count only `with_walls`.
    #[cold]
    pub fn survey(level: &Level, layout: GridLayout, at: UVec2, with_walls: bool) -> Self {
        let (columns, size) = (level.columns(), UVec2::new(layout.width, layout.height));
        let mut block = Self { texels: 0, region: 0, in_region: 0, room: f32::INFINITY };
        for bit in 0..BLOCK * BLOCK {
            let texel = texel_of(at, bit);
            let point = layout.center(texel.x, texel.y);
            if texel.cmpge(size).any()
                || !level.bounds().contains(point)
                || (!with_walls && level.wall_at(point).is_some())
            {
                continue;
            }
            block.texels |= 1 << bit;
            let column = columns.index_at(point);
            let region = columns.region[column];
            if region != 0 && (block.region == 0 || block.region == region) {
                (block.region, block.room) = (region, block.room.min(columns.room(column)));
                block.in_region |= 1 << bit;
            }
        }
        block
    }
}
