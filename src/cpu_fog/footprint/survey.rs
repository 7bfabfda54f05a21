//! What the level is like under each chunk, found when a footprint first touches it.

use super::Style;
use super::enclosures::{self, Enclosure};
use crate::Level;
use crate::cpu_fog::chunks::{Area, Bits, CHUNK, PerChunk, SIDE};
use crate::level::Rect;
use crate::level::sweep::HeightBounds;
use crate::sight::Sight;
use glam::UVec2;

/// One chunk's survey.
pub(super) struct Ground {
    /// The texels that can be lit: those with ground, and `rim`.
    pub lightable: Bits,
    /// The texels of walls that are within the obstacle offset of ground.
    pub rim: Option<Box<Bits>>,
    pub enclosures: Vec<Enclosure>,
}

pub(super) struct Survey {
    style: Style,
    grounds: PerChunk<Option<Box<Ground>>>,
    heights: PerChunk<Option<HeightBounds>>,
}

impl Survey {
    pub fn new(style: Style) -> Self {
        let texels = Area::of(style.layout);
        Self { style, grounds: PerChunk::new(texels), heights: PerChunk::new(texels) }
    }

    /// Drops what is known of the chunks under `rect`.
    pub fn forget(&mut self, rect: Rect) {
        for chunk in Area::under(self.style.layout, rect).chunks().squares() {
            (self.grounds[chunk], self.heights[chunk]) = (None, None);
        }
    }

    #[inline]
    pub fn ground(&mut self, sight: &Sight, chunk: UVec2) -> &Ground {
        self.grounds[chunk].get_or_insert_with(|| Box::new(Ground::new(sight, self.style, chunk)))
    }

    /// Bounds on the ground under some chunks.
    pub fn heights(&mut self, level: &Level, chunks: Area) -> impl Iterator<Item = HeightBounds> {
        let layout = self.style.layout;
        let find = move |chunk: UVec2| level.ground_part().ground_bounds(Area::of_chunk(chunk).on(layout));
        chunks.squares().map(move |chunk| *self.heights[chunk].get_or_insert_with(|| find(chunk)))
    }
}

impl Ground {
    fn new(sight: &Sight, style: Style, chunk: UVec2) -> Self {
        let (level, columns, layout) = (sight.level(), sight.level().columns(), style.layout);
        let (mut ground, mut rim) = ([0; SIDE], [0; SIDE]);
        for texel in Area::of_chunk(chunk).within(Area::of(layout)).squares() {
            let (point, bit) = (layout.center(texel.x, texel.y), 1 << (texel.x % CHUNK));
            let in_the_open = columns.region_at(point) != 0 && level.bounds().contains(point);
            if in_the_open || level.ground(point).is_some() {
                ground[(texel.y % CHUNK) as usize] |= bit;
            } else if level.is_on_rim(point, style.offset) {
                rim[(texel.y % CHUNK) as usize] |= bit;
            }
        }
        Self {
            lightable: std::array::from_fn(|row| ground[row] | rim[row]),
            rim: (rim != [0; SIDE]).then(|| Box::new(rim)),
            enclosures: enclosures::find(sight, style, chunk, &ground),
        }
    }
}
