//! Words: squares of 8 × 8 texels with a bit for each, and what the level holds under them.

use crate::Level;
use crate::sight::GridLayout;
use glam::UVec2;

/// Texels on the side of a word.
pub(super) const WORD_SIDE: u32 = 8;

/// The texel that bit `bit` of a word stands for.
#[inline(always)]
pub(super) fn texel_of(word: UVec2, bit: u32) -> UVec2 {
    word * WORD_SIDE + UVec2::new(bit % WORD_SIDE, bit / WORD_SIDE)
}

/// The level under one word.
#[derive(Debug, Clone, Copy)]
pub(super) struct Word {
    /// The texels that can be lit at all.
    pub texels: u64,
    /// The region of the first of them that has one, and all of them that lie in it.
    pub region: u16,
    pub in_region: u64,
    /// Metres that are free of walls around every one of those.
    pub room: f32,
}

impl Word {
    /// Walls, which can be most of a level, count only `with_walls`.
    #[cold]
    pub fn survey(level: &Level, layout: GridLayout, at: UVec2, with_walls: bool) -> Self {
        let (columns, size) = (level.columns(), UVec2::new(layout.width, layout.height));
        let mut word = Self { texels: 0, region: 0, in_region: 0, room: f32::INFINITY };
        for bit in 0..WORD_SIDE * WORD_SIDE {
            let texel = texel_of(at, bit);
            let point = layout.center(texel.x, texel.y);
            if texel.cmpge(size).any()
                || !level.bounds().contains(point)
                || (!with_walls && level.wall_at(point).is_some())
            {
                continue;
            }
            word.texels |= 1 << bit;
            let column = columns.index_at(point);
            let region = columns.region[column];
            if region != 0 && (word.region == 0 || word.region == region) {
                (word.region, word.room) = (region, word.room.min(columns.room(column)));
                word.in_region |= 1 << bit;
            }
        }
        word
    }
}
