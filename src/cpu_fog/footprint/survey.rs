//! What the level is like under each fog tile, found when a footprint first touches it.

use super::Style;
use super::enclosures::{self, Enclosure};
use super::outlook::Contour;
use crate::Level;
use crate::cpu_fog::tiles::{Area, Bits, PerTile, SIDE, TILE};
use crate::level::Rect;
use crate::sight::Sight;
use glam::{UVec2, Vec2};
use std::f32::consts::FRAC_1_SQRT_2;

/// One tile's survey.
pub(super) struct Ground {
    /// The texels that can be lit: those with ground, and `rim`.
    pub lightable: Bits,
    /// The texels of wall tiles that are within the obstacle offset of ground.
    pub rim: Option<Box<Bits>>,
    pub enclosures: Vec<Enclosure>,
}

pub(super) struct Survey {
    style: Style,
    grounds: PerTile<Option<Box<Ground>>>,
    contours: PerTile<Option<Contour>>,
}

impl Survey {
    pub fn new(style: Style) -> Self {
        let texels = Area::of(style.layout);
        Self { style, grounds: PerTile::new(texels), contours: PerTile::new(texels) }
    }

    /// Drops what is known of the tiles under `rect`.
    pub fn forget(&mut self, rect: Rect) {
        for tile in Area::under(self.style.layout, rect).tiles().squares() {
            (self.grounds[tile], self.contours[tile]) = (None, None);
        }
    }

    #[inline]
    pub fn ground(&mut self, sight: &Sight, tile: UVec2) -> &Ground {
        self.grounds[tile].get_or_insert_with(|| Box::new(Ground::new(sight, self.style, tile)))
    }

    /// The lie of the ground under some tiles.
    pub fn contours(&mut self, level: &Level, tiles: Area) -> impl Iterator<Item = Contour> {
        let layout = self.style.layout;
        let find = move |tile: UVec2| Contour::new(level, Area::of_tile(tile).on(layout));
        tiles.squares().map(move |tile| *self.contours[tile].get_or_insert_with(|| find(tile)))
    }
}

impl Ground {
    fn new(sight: &Sight, style: Style, tile: UVec2) -> Self {
        let (level, columns, layout) = (sight.level(), sight.level().columns(), style.layout);
        let (mut ground, mut rim) = ([0; SIDE], [0; SIDE]);
        for texel in Area::of_tile(tile).within(Area::of(layout)).squares() {
            let (point, bit) = (layout.center(texel.x, texel.y), 1 << (texel.x % TILE));
            let in_the_open = columns.region[columns.index_at(point)] != 0 && level.bounds().contains(point);
            if in_the_open || level.ground(point).is_some() {
                ground[(texel.y % TILE) as usize] |= bit;
            } else if level.wall_at(point).is_some() && is_near_ground(level, point, style.offset) {
                rim[(texel.y % TILE) as usize] |= bit;
            }
        }
        Self {
            lightable: std::array::from_fn(|row| ground[row] | rim[row]),
            rim: (rim != [0; SIDE]).then(|| Box::new(rim)),
            enclosures: enclosures::find(sight, style, tile, &ground),
        }
    }
}

/// Whether there is ground `offset` or half as far from a point, along an axis or a diagonal.
fn is_near_ground(level: &Level, point: Vec2, offset: f32) -> bool {
    let ways = [Vec2::X, Vec2::Y, Vec2::splat(FRAC_1_SQRT_2), Vec2::new(FRAC_1_SQRT_2, -FRAC_1_SQRT_2)];
    let near = |share: f32| ways.iter().any(|&way| level.ground(point + way * share * offset).is_some());
    offset > 0.0 && [1.0, -1.0, 0.5, -0.5].into_iter().any(near)
}
