//! Takes out of a footprint the ground that brush and high ground hide, and finds what darkvision reaches.

use super::Style;
use super::enclosures::center;
use super::mask::Piece;
use crate::Level;
use crate::cpu_fog::chunks::{Area, Bits, CHUNK, PerChunk, SIDE, bit_range, set_bits};
use crate::level::Rect;
use crate::sight::senses::{Gaze, Shape, Zones};
use glam::{UVec2, Vec2, Vec3, Vec4};
use std::sync::Arc;

/// The texels of one chunk that are in one zone of brush.
struct Brush {
    shape: Arc<Shape>,
    thicket: u64,
    bits: Bits,
    /// World Y above which an eye sees into some of them, and into all.
    overlooked_from: [f32; 2],
}

/// World Y of the floor under each of a chunk's texels.
struct Heights {
    rows: [[f32; SIDE]; SIDE],
    lowest: f32,
    highest: f32,
}

/// Each is found for a chunk when a rule first needs it there.
pub(super) struct Shade {
    style: Style,
    brush: PerChunk<Option<Vec<Brush>>>,
    heights: PerChunk<Option<Box<Heights>>>,
}

impl Shade {
    pub fn new(style: Style) -> Self {
        let texels = Area::of(style.layout);
        Self { style, brush: PerChunk::new(texels), heights: PerChunk::new(texels) }
    }

    /// Drops what is known of the zones under `area`.
    pub fn forget_zones(&mut self, area: Rect) {
        Area::under(self.style.layout, area).chunks().squares().for_each(|chunk| self.brush[chunk] = None);
    }

    /// Drops what is known of the ground there.
    pub fn forget_ground(&mut self, area: Rect) {
        self.forget_zones(area);
        Area::under(self.style.layout, area).chunks().squares().for_each(|chunk| self.heights[chunk] = None);
    }

    /// `level` has the viewer's body too.
    pub fn apply(&mut self, gaze: &Gaze, level: &Level, piece: &mut Piece) {
        let (style, chunk) = (self.style, piece.chunk);
        if gaze.ceiling.is_finite() {
            let heights = self.heights[chunk].get_or_insert_with(|| Heights::new(level, style, chunk));
            heights.keep_under(gaze.ceiling, piece);
        }
        let brush =
            self.brush[chunk].get_or_insert_with(|| Brush::all_in(&gaze.senses.zones, level, style, chunk));
        brush
            .iter()
            .filter(|brush| Some(brush.thicket) != gaze.thicket)
            .for_each(|it| it.hide(gaze, style, piece));
    }
}

/// Adds to `bits` the texels of `piece` that are within `radius` metres of `eye`.
pub(super) fn add_within(piece: &Piece, style: Style, eye: Vec2, radius: f32, bits: &mut Bits) {
    let column = |metres: f32| (metres / style.layout.texel + 1.0) as u32;
    for (row, seen) in (piece.first_row..).zip(piece.rows.iter()) {
        let away = eye - center(style, piece.chunk, UVec2::new(0, row as u32));
        if away.y.abs() <= radius {
            let half = (radius * radius - away.y * away.y).sqrt();
            bits[row] |= seen & bit_range(column(away.x - half)..column(away.x + half));
        }
    }
}

/// World Y of the floor that is drawn at `point`, under walls too; NaN where there is none.
fn floor_at(level: &Level, point: Vec2) -> f32 {
    let exact = level.properties().is_stepped.then(|| level.ground(point)).flatten();
    exact.unwrap_or_else(|| level.rough_ground(point))
}

impl Brush {
    fn all_in(zones: &Zones, level: &Level, style: Style, chunk: UVec2) -> Vec<Self> {
        let texels = Area::of_chunk(chunk).within(Area::of(style.layout));
        let brush = |index: usize| {
            let (shape, mut bits, mut overlooked) =
                (&zones.brush.all[index], [0; SIDE], [f32::MAX, f32::MIN]);
            for texel in Area::under(style.layout, shape.outline.area).within(texels).squares() {
                let point = style.layout.center(texel.x, texel.y);
                let is_at_its_height = || {
                    (shape.zone.elevation.is_none() && !level.properties().is_upper)
                        || shape.is_level_with(level, Vec3::new(point.x, floor_at(level, point), point.y))
                };
                if shape.outline.contains(point) && is_at_its_height() {
                    bits[(texel.y % CHUNK) as usize] |= 1 << (texel.x % CHUNK);
                    let y = shape.overlooked_from(level, point);
                    overlooked = [overlooked[0].min(y), overlooked[1].max(y)];
                }
            }
            Self { shape: shape.clone(), thicket: zones.thickets[index], bits, overlooked_from: overlooked }
        };
        zones.brush.over(texels.on(style.layout)).into_iter().map(brush).collect()
    }

    #[inline]
    fn hide(&self, gaze: &Gaze, style: Style, piece: &mut Piece) {
        let rows = piece.rows.iter_mut().zip(&self.bits[piece.first_row..]);
        if gaze.eye.y <= self.overlooked_from[0] {
            rows.for_each(|(row, bits)| *row &= !bits);
        } else if gaze.eye.y <= self.overlooked_from[1] {
            for (z, (row, bits)) in (piece.first_row as u32..).zip(rows) {
                for x in set_bits(*row & bits) {
                    let y =
                        self.shape.overlooked_from(gaze.level, center(style, piece.chunk, UVec2::new(x, z)));
                    *row ^= u64::from(gaze.eye.y <= y) << x;
                }
            }
        }
    }
}

impl Heights {
    fn new(level: &Level, style: Style, chunk: UVec2) -> Box<Self> {
        let at = |x: usize, z: usize| floor_at(level, center(style, chunk, UVec2::new(x as u32, z as u32)));
        let rows: [[f32; SIDE]; SIDE] = std::array::from_fn(|z| std::array::from_fn(|x| at(x, z)));
        let all = || rows.as_flattened().iter().copied();
        Box::new(Self {
            lowest: all().fold(f32::MAX, f32::min),
            highest: all().fold(f32::MIN, f32::max),
            rows,
        })
    }

    fn keep_under(&self, ceiling: f32, piece: &mut Piece) {
        if self.lowest > ceiling {
            piece.rows.fill(0);
        } else if self.highest > ceiling {
            for (bits, heights) in
                piece.rows.iter_mut().zip(&self.rows[piece.first_row..]).filter(|it| *it.0 != 0)
            {
                for (first, &four) in (0..).step_by(4).zip(heights.as_chunks().0) {
                    *bits &=
                        !(u64::from(Vec4::from_array(four).cmpgt(Vec4::splat(ceiling)).bitmask()) << first);
                }
            }
        }
    }
}
