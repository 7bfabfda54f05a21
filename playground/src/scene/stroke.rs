//! How each kind of wall looks in the overlay.

use crate::modelling::segments::Segment;
use crate::modelling::shapes::lift;
use fogline::glam::Vec3;
use fogline::level::LineKind;

/// Metres between the ticks of a one-way line, and the most that a segment has.
const TICK_SPACING: f32 = 1.0;
const MOST_TICKS: f32 = 16.0;

/// One entry of the overlay's legend. Kinds differ in more than their colour.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pen {
    /// For the legend.
    pub label: &'static str,
    /// In sRGB, as 0xrrggbb.
    pub color: u32,
    /// In widths of a wall's stroke.
    pub width: f32,
    /// It is drawn in dashes.
    pub dashed: bool,
}

impl Pen {
    /// For a plain wall, and for the outline of a grid's.
    pub const WALL: Self = Self { label: "Wall", color: 0xf4f1e8, width: 1.0, dashed: false };
    const SHUT_DOOR: Self = Self { label: "Shut door", color: 0xff9420, width: 2.2, dashed: false };
    const OPEN_DOOR: Self = Self { label: "Open door", color: 0x3ee08a, width: 1.6, dashed: true };
    const WINDOW: Self = Self { label: "Window", color: 0x4cc4ff, width: 1.6, dashed: false };
    const ONE_WAY: Self = Self { label: "One-way", color: 0xf070ff, width: 1.0, dashed: false };
    const TERRAIN: Self = Self { label: "Terrain", color: 0xe8e04a, width: 1.2, dashed: true };
    /// In the legend's order.
    pub const ALL: [Self; 6] =
        [Self::WALL, Self::SHUT_DOOR, Self::OPEN_DOOR, Self::WINDOW, Self::ONE_WAY, Self::TERRAIN];
    /// For what a click would remove.
    pub const ERASER: Self = Self { color: 0xff4b36, width: 2.2, ..Self::WALL };

    /// The one that a segment is drawn with.
    pub fn of(segment: &Segment) -> Self {
        match segment.kind {
            LineKind::Door if segment.open => Self::OPEN_DOOR,
            LineKind::Door => Self::SHUT_DOOR,
            LineKind::Window => Self::WINDOW,
            LineKind::Terrain => Self::TERRAIN,
            _ if segment.one_way => Self::ONE_WAY,
            _ => Self::WALL,
        }
    }

    /// The same, so many times as wide.
    pub fn times(self, factor: f32) -> Self {
        Self { width: self.width * factor, ..self }
    }
}

/// A line on the ground, whose width on the screen does not change with the zoom.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stroke {
    /// If they are the same, it is a dot.
    pub ends: [Vec3; 2],
    /// Its look.
    pub pen: Pen,
    /// Its length on the screen is fixed too, and the second end only gives its direction.
    pub is_tick: bool,
}

impl Stroke {
    /// Those of a segment on ground at height `y`. Ticks point to the side from which it blocks.
    pub fn of(segment: &Segment, y: f32) -> impl Iterator<Item = Self> + use<> {
        let (pen, [from, to]) = (Pen::of(segment), segment.ends);
        let count = (from.distance(to) / TICK_SPACING).ceil().min(MOST_TICKS) * f32::from(segment.one_way);
        let ticks = (0..count as u32).map(move |index| {
            let at = from.lerp(to, (index as f32 + 0.5) / count);
            let ends = [at, at + (to - from).perp().normalize_or_zero()].map(|end| lift(end, y));
            Self { ends, pen: Pen { width: 1.0, dashed: false, ..pen }, is_tick: true }
        });
        ticks.chain([Self { ends: [from, to].map(|end| lift(end, y)), pen, is_tick: false }])
    }
}
