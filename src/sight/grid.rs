//! A team's sight as a grid of texels, on the CPU.

use super::{Observer, Sight, Source, Viewer, sift::Verdict};
use crate::{
    Level,
    level::{Bounds, Placed},
    limits,
};
use glam::{U16Vec2, UVec2, Vec2, Vec3Swizzles};
use std::ops::Range;

/// Texels that wait for a closer look, at most.
const WAITING: usize = 1 << 18;

/// How square fog texels are laid over a level. Column is +X and row is +Z.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct GridLayout {
    /// Texels along X.
    pub width: u32,
    /// Texels along Z.
    pub height: u32,
    /// The outer corner of the first texel, (x, z).
    pub origin: Vec2,
    /// A texel's side in metres.
    pub texel: f32,
}

impl GridLayout {
    /// Covers `bounds` with `resolution` texels on the longer side.
    pub fn new(bounds: Bounds, resolution: u32) -> Self {
        let resolution = resolution.clamp(1, limits::RESOLUTION as u32);
        let texel = bounds.extent().max_element().max(1e-3) / resolution as f32;
        let size =
            (bounds.extent() / texel - 1e-3).ceil().as_uvec2().clamp(UVec2::ONE, UVec2::splat(resolution));
        Self { width: size.x, height: size.y, origin: bounds.min.xz(), texel }
    }

    /// The centre of the texel in column `x` and row `y`.
    #[inline]
    pub fn center(&self, x: u32, y: u32) -> Vec2 {
        self.origin + (UVec2::new(x, y).as_vec2() + 0.5) * self.texel
    }

    /// The column and row of the texel that holds `point`.
    pub fn texel_at(&self, point: Vec2) -> Option<UVec2> {
        let (at, size) = ((point - self.origin) / self.texel, UVec2::new(self.width, self.height));
        (at.cmpge(Vec2::ZERO).all() && at.cmple(size.as_vec2() + 1e-3).all())
            .then(|| at.as_uvec2().min(size - 1))
    }
}

/// Which texels some viewers see, by the same rule as [`Sight::can_see`].
#[derive(Debug, Clone)]
pub struct TeamGrid {
    layout: GridLayout,
    interpolate: bool,
    bytes: Vec<u8>,
    /// A bit for each texel with ground, in rows of whole words, and the level that it is for.
    ground: (Vec<u64>, Option<Level>),
    /// Those bits of it that nobody has seen yet. Only they are ever tested.
    unseen: Vec<u64>,
}

impl TeamGrid {
    pub(super) fn new(layout: GridLayout) -> Self {
        let bytes = vec![0; layout.width as usize * layout.height as usize];
        Self { layout, interpolate: true, bytes, ground: Default::default(), unseen: Vec::new() }
    }

    /// Where its texels lie.
    pub fn layout(&self) -> GridLayout {
        self.layout
    }

    /// A byte for each texel, row by row: 255 where seen, else 0.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Whether to blend between the map's directions, as [`Settings`](crate::Settings) has it.
    pub fn set_interpolate(&mut self, interpolate: bool) {
        self.interpolate = interpolate;
    }

    /// Replaces the grid with what `viewers` see. For drawing, `offset` carries sight that many
    /// metres into obstacles, but never onto the ground behind a wall; use 0 for gameplay.
    pub fn reveal(&mut self, sight: &Sight, viewers: &[Viewer], offset: f32) {
        self.bytes.fill(0);
        self.find_ground(sight.level());
        self.unseen.clone_from(&self.ground.0);
        if offset > 0.0 {
            self.unseen.fill(u64::MAX);
        }
        let (mut observers, mut texels, mut unsure) = (Vec::new(), Vec::new(), Vec::new());
        let simd = fearless_simd::Level::new();
        for viewer in viewers {
            let (observer, layout) = (sight.observer(viewer), self.layout);
            if observer.source() == Source::Blind {
                continue;
            }
            // A texel that is hard to tell waits, as another viewer may see it plainly.
            fearless_simd::dispatch!(simd, _ => {
                self.unseen_in_range(viewer, &mut texels);
                observer.sift(layout, &texels, offset, |texel, verdict| match verdict {
                    Verdict::Seen => self.mark(texel),
                    Verdict::Unsure => unsure.push((observers.len() as u32, texel)),
                    Verdict::Hidden => {}
                });
            });
            observers.push(observer);
            if unsure.len() > WAITING || observers.last().is_some_and(|last| last.source() != Source::Baked) {
                self.settle(&mut observers, &mut unsure, offset);
            }
        }
        self.settle(&mut observers, &mut unsure, offset);
    }

    /// Lists the texels that nobody has seen, within range of `viewer` or a hair beyond.
    #[inline(always)]
    fn unseen_in_range(&self, viewer: &Viewer, texels: &mut Vec<U16Vec2>) {
        let (layout, words) = (self.layout, self.layout.width.div_ceil(64) as usize);
        let (at, radius) =
            ((viewer.position - layout.origin) / layout.texel, viewer.range / layout.texel + 0.01);
        let between = |middle: f32, reach: f32, count: u32| {
            ((middle - reach + 0.5) as u32).min(count)..((middle + reach + 0.5) as u32).min(count)
        };
        let within = |columns: &Range<u32>, word: u32| {
            let from = |x: u32| u64::MAX.unbounded_shl(x.saturating_sub(word * 64));
            from(columns.start) & !from(columns.end)
        };
        texels.clear();
        let square = between(at.x, radius, layout.width);
        for word in square.start / 64..square.end.div_ceil(64) {
            let mask = within(&square, word);
            for y in between(at.y, radius, layout.height) {
                let mut left = self.unseen[y as usize * words + word as usize] & mask;
                if left != 0 {
                    let across = y as f32 + 0.5 - at.y;
                    left &= within(
                        &between(at.x, (radius * radius - across * across).max(0.0).sqrt(), layout.width),
                        word,
                    );
                }
                while left != 0 {
                    texels.push(U16Vec2::new((word * 64 + left.trailing_zeros()) as u16, y as u16));
                    left &= left - 1;
                }
            }
        }
    }

    #[inline(always)]
    fn mark(&mut self, texel: U16Vec2) {
        let (x, y, width) = (usize::from(texel.x), usize::from(texel.y), self.layout.width as usize);
        self.unseen[y * width.div_ceil(64) + x / 64] &= !(1 << (x % 64));
        self.bytes[y * width + x] = u8::MAX;
    }

    /// Decides the waiting texels that are still unseen, and empties both lists.
    fn settle(&mut self, observers: &mut Vec<Observer>, unsure: &mut Vec<(u32, U16Vec2)>, offset: f32) {
        for (observer, texel) in unsure.drain(..) {
            let (observer, [x, y]) = (&observers[observer as usize], texel.as_uvec2().to_array());
            let point = self.layout.center(x, y);
            if self.bytes[(y * self.layout.width + x) as usize] == 0
                && (observer.sees_with(point, self.interpolate)
                    || (offset > 0.0 && in_offset(observer, point, offset, self.interpolate)))
            {
                self.mark(texel);
            }
        }
        observers.clear();
    }

    fn find_ground(&mut self, level: &Level) {
        if self.ground.1.as_ref().is_some_and(|known| known.is_same(level)) {
            return;
        }
        let (layout, words) = (self.layout, self.layout.width.div_ceil(64));
        // Only walls are worth leaving out ahead of time: they can be most of a level.
        let open = |word: u32| {
            let walled =
                |bit: &u32| level.wall_at(layout.center(word % words * 64 + bit, word / words)).is_some();
            (0..64).filter(walled).fold(u64::MAX, |open, bit| open ^ 1 << bit)
        };
        self.ground = ((0..words * layout.height).map(open).collect(), Some(level.clone()));
    }
}

/// Whether a hidden point is lit for drawing: it is within `offset` of a seen one on its way to
/// the viewer, and is part of the obstacle, not ground behind it.
fn in_offset(observer: &Observer, point: Vec2, offset: f32, interpolate: bool) -> bool {
    let (sight, level, toward) = (observer.sight, observer.sight.level(), observer.viewer.position - point);
    if !observer.covers(point) || !level.bounds().contains(point) {
        return false;
    }
    let distance = toward.length().max(1e-6);
    let before = [1.0, 0.5].map(|share| point + toward * ((offset * share).min(distance) / distance));
    before.into_iter().filter(|&before| observer.sees_with(before, interpolate)).any(|before| {
        let (Some(from), Some(to)) = (sight.target(before), sight.target(point)) else {
            return level.wall_at(point).is_some();
        };
        // A level line at the point's own height passes over a face, and not through a thin wall.
        let (columns, from) = (level.columns(), from.with_y(to.y));
        let passed = |placed: &&Placed| placed.blocks(from, to) && !placed.blocks(to, to);
        (columns.room(columns.index_at(point)) >= offset || level.clear(from, to))
            && !observer.blockers.iter().any(passed)
    })
}
