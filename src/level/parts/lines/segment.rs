//! One straight piece of a line, and where a ray crosses it.

use crate::level::bounds::Rect;
use crate::level::line::{Line, LineKind};
use crate::level::part::Sheet;
use crate::math;
use glam::{DVec2, Vec2};

/// Metres by which a segment goes on past each end, so that rounding opens no joint.
const OVERLAP: f32 = 1e-3;
/// Far from the origin it is this share of a coordinate, which is a few steps of an `f32`.
const OVERLAP_SHARE: f32 = 4.0 * f32::EPSILON;

/// An upright strip over the ground.
#[derive(Debug, Clone, Copy)]
pub(super) struct Segment {
    pub from: Vec2,
    pub to: Vec2,
    /// Metres above the ground. One that stands on it has no lower edge.
    pub bottom: f32,
    pub top: f32,
    /// `None` for the side of a solid, which lies on the side of `(to - from).perp()`.
    pub sheet: Option<Sheet>,
    /// The number of the door that it is part of.
    pub door: Option<u32>,
}

/// Where a flat ray crosses a segment.
pub(super) struct Crossing {
    pub fraction: f32,
    /// Whether the ray starts on the side of `(to - from).perp()`.
    pub starts_behind: bool,
}

impl Segment {
    /// Those of a line. A window has one below its gap and one above.
    pub fn all_of(line: &Line, door: Option<u32>) -> impl Iterator<Item = Self> + '_ {
        let Line { kind, bottom, height, sill, lintel, .. } = *line;
        let bands = match kind {
            LineKind::Window => [[bottom, sill.min(height)], [lintel.max(bottom), height]],
            _ => [[bottom, height], [0.0; 2]],
        };
        let sheet = (!line.solid).then_some(Sheet {
            is_one_way: line.one_way || kind == LineKind::OneWay,
            is_veil: kind == LineKind::Terrain,
        });
        let twice_the_area =
            || line.stretches().map(|[a, b]| a.as_dvec2().perp_dot(b.as_dvec2())).sum::<f64>();
        let runs_backwards = line.solid && twice_the_area() < 0.0;
        line.stretches().flat_map(move |[from, to]| {
            let (from, to) = if runs_backwards { (to, from) } else { (from, to) };
            bands.into_iter().filter(|[bottom, top]| bottom < top).map(move |[bottom, top]| {
                let bottom = if bottom > 0.0 { bottom } else { f32::NEG_INFINITY };
                Self { from, to, bottom, top, sheet, door }
            })
        })
    }

    #[inline]
    pub fn is_veil(&self) -> bool {
        self.sheet.is_some_and(|sheet| sheet.is_veil)
    }

    #[inline]
    pub fn is_one_way(&self) -> bool {
        self.sheet.is_some_and(|sheet| sheet.is_one_way)
    }

    pub fn area(&self) -> Rect {
        Rect { min: self.from.min(self.to), max: self.from.max(self.to) }
    }

    /// A little longer at both ends. Not a veil, since two that overlapped would count twice.
    pub fn sealed(self) -> Self {
        let farthest = self.from.abs().max(self.to.abs()).max_element();
        let overlap = if self.is_veil() { 0.0 } else { OVERLAP.max(OVERLAP_SHARE * farthest) };
        let beyond = (self.to - self.from).normalize_or_zero() * overlap;
        Self { from: self.from - beyond, to: self.to + beyond, ..self }
    }

    /// Its part between two fractions of its length. The ends that stay keep their exact places.
    pub fn between(self, first: f32, last: f32) -> Self {
        let at = |fraction: f32| {
            if fraction >= 1.0 { self.to } else { self.from + (self.to - self.from) * fraction }
        };
        Self { from: at(first), to: at(last), ..self }
    }

    /// The fractions of its length between which it is in `area`.
    pub fn span_in(&self, Rect { min, max }: Rect) -> Option<(f32, f32)> {
        let (from, along) = (self.from, self.to - self.from);
        let span = math::clip((0.0, 1.0), from.x, along.x, min.x, max.x)?;
        math::clip(span, from.y, along.y, min.y, max.y).filter(|(first, last)| first < last)
    }

    pub fn within(self, area: Rect) -> Option<Self> {
        self.span_in(area).map(|(first, last)| self.between(first, last))
    }

    /// What is left of it outside `area`.
    pub fn without(self, area: Rect) -> impl Iterator<Item = Self> {
        let (first, last) = self.span_in(area).unwrap_or((1.0, 1.0));
        [(0.0, first), (last, 1.0)].into_iter().filter(|(a, b)| a < b).map(move |(a, b)| self.between(a, b))
    }

    /// A ray through the end that two segments share crosses just one of them. A point that lies on a segment
    /// counts as just towards +X of it, or towards +Z of one that runs along X.
    #[inline]
    pub fn crossing(&self, start: DVec2, end: DVec2) -> Option<Crossing> {
        let (from, to, ray) = (self.from.as_dvec2(), self.to.as_dvec2(), end - start);
        if (ray.perp_dot(from - start) > 0.0) == (ray.perp_dot(to - start) > 0.0) {
            return None;
        }
        let along = to - from;
        let [before, after] = [start, end].map(|point| along.perp_dot(point - from));
        let ties_behind = along.y < 0.0 || (along.y == 0.0 && along.x > 0.0);
        let is_behind = |side: f64| side > 0.0 || (side == 0.0 && ties_behind);
        (is_behind(before) != is_behind(after)).then(|| Crossing {
            fraction: (before / (before - after)) as f32,
            starts_behind: is_behind(before),
        })
    }
}
