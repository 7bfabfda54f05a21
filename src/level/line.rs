//! Walls as lines: walls, doors, windows, one-way walls and terrain lines, at any angle.

use super::bounds::Rect;
use crate::{Error, Result, limits};
use glam::Vec2;

/// Metres above the ground, unless a line says otherwise.
const HEIGHT: f32 = 3.0;
const SILL: f32 = 0.9;
const LINTEL: f32 = 2.2;

/// How a [`Line`] blocks sight.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LineKind {
    /// From both sides.
    #[default]
    Wall,
    /// As a wall, until it is opened.
    Door,
    /// As a wall, but for a gap from its sill to its lintel.
    Window,
    /// From one side: a line that runs towards +Z stops viewers at lower x.
    OneWay,
    /// Sight passes the first such line and stops at the second, so a boulder is seen and what it hides is not.
    Terrain,
}

impl LineKind {
    const ALL: [Self; 5] = [Self::Wall, Self::Door, Self::Window, Self::OneWay, Self::Terrain];

    /// As scripts and files write it, in camelCase.
    pub fn name(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Door => "door",
            Self::Window => "window",
            Self::OneWay => "oneWay",
            Self::Terrain => "terrain",
        }
    }

    /// The kind that files and C number as `number`: its place in this list, from 0.
    #[doc(hidden)]
    pub fn of_number(number: u32) -> Option<Self> {
        Self::ALL.get(number as usize).copied()
    }
}

impl std::str::FromStr for LineKind {
    type Err = Error;

    /// Takes a [name](Self::name), in any case and with or without a mark between its words.
    fn from_str(text: &str) -> Result<Self> {
        let word = text.replace(['-', '_', ' '], "");
        Self::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(&word)).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            Error::invalid(format!("{text:.40?} is no kind of line: expected one of {names}"))
        })
    }
}

/// A wall with no thickness, along a run of points. Lines that share an end, or meet in a T, let nothing
/// through there. Heights are metres above the ground, which a line follows.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// How it blocks sight.
    pub kind: LineKind,
    /// Two or more, as (x, z). Repeat the first to close a ring.
    pub points: Vec<Vec2>,
    /// A door's name. Doors that share one open together, and one without is given the lowest free whole number.
    pub id: String,
    /// Whether a door is open.
    pub open: bool,
    /// Whether a wall goes round a solid shape, which has no ground inside, like a square of a grid.
    pub solid: bool,
    /// Whether it blocks from one side only, as [`LineKind::OneWay`] does, whatever its kind.
    pub one_way: bool,
    /// Its lower edge.
    pub bottom: f32,
    /// Its upper edge.
    pub height: f32,
    /// The lower edge of a window's gap.
    pub sill: f32,
    /// The upper edge of a window's gap.
    pub lintel: f32,
}

impl Line {
    /// A line 3 m high. As a door it is shut, and as a window its gap is from 0.9 to 2.2 m.
    pub fn new(kind: LineKind, points: impl IntoIterator<Item = Vec2>) -> Self {
        Self {
            kind,
            points: points.into_iter().collect(),
            id: String::new(),
            open: false,
            solid: false,
            one_way: false,
            bottom: 0.0,
            height: HEIGHT,
            sill: SILL,
            lintel: LINTEL,
        }
    }

    /// The least rectangle that holds it.
    pub(crate) fn area(&self) -> Rect {
        Rect::holding(&self.points)
    }

    /// Its straight stretches. Those of a solid shape go all the way round.
    pub(crate) fn stretches(&self) -> impl Iterator<Item = [Vec2; 2]> + '_ {
        let ends = self.points.iter().skip(1).chain(self.points.first().filter(|_| self.solid));
        self.points.iter().zip(ends).map(|(&from, &to)| [from, to]).filter(|[from, to]| from != to)
    }

    /// What is wrong with it, if anything.
    pub(super) fn fault(&self) -> Option<String> {
        let Self { kind, bottom, height, sill, lintel, solid, .. } = *self;
        let limit = limits::COORDINATE;
        let is_sound = |metres: f32| metres.abs() <= limit;
        let fewest = if solid { 3 } else { 2 };
        Some(if self.points.len() < fewest {
            format!("it needs at least {fewest} points, and has {}", self.points.len())
        } else if let Some(point) = self.points.iter().find(|it| !is_sound(it.x) || !is_sound(it.y)) {
            format!("the point {point} is not within {limit} m of the origin")
        } else if !is_sound(bottom) || !is_sound(height) || bottom >= height {
            format!("it stands from {bottom} to {height} m: expected a height above its bottom")
        } else if kind == LineKind::Window && (!is_sound(sill) || !is_sound(lintel) || sill >= lintel) {
            format!("its gap is from {sill} to {lintel} m: expected a lintel above its sill")
        } else if solid && (kind != LineKind::Wall || self.one_way || bottom > 0.0) {
            "only a plain wall that stands on the ground can be solid".into()
        } else if self.open && kind != LineKind::Door {
            format!("a {} cannot be open: only a door can", kind.name())
        } else if self.id.len() as u64 > limits::NAME_BYTES {
            format!("its id is longer than {} bytes", limits::NAME_BYTES)
        } else {
            return None;
        })
    }
}
