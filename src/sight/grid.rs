//! A team's sight as a grid of texels, on the CPU.

use super::{Observer, Sight, Source, Viewer, sift::Sieve};
use crate::{
    Level,
    level::{Bounds, Placed},
    limits,
};
use glam::{U16Vec2, UVec2, Vec2, Vec3Swizzles};

/// Texels on the side of a block, whose bits fill a word.
const BLOCK: u32 = 8;
/// Texels from a block's middle to the centres of its corner texels, rounded up.
const BLOCK_RADIUS: f32 = 4.96;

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
    /// A word for each block, with a bit for each texel that nobody has seen yet. Only those
    /// are ever tested.
    unseen: Vec<u64>,
    /// What `unseen` starts as, and the arguments of [`start`](Self::start) that gave it.
    start: (Vec<u64>, Option<(Level, bool)>),
}

impl TeamGrid {
    pub(super) fn new(layout: GridLayout) -> Self {
        let bytes = vec![0; layout.width as usize * layout.height as usize];
        Self { layout, interpolate: true, bytes, start: Default::default(), unseen: Vec::new() }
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
        self.start(sight.level(), offset > 0.0);
        let (mut observers, mut texels, mut unsure) = (Vec::new(), Vec::new(), Vec::new());
        let simd = fearless_simd::Level::new();
        for viewer in viewers {
            let (observer, layout) = (sight.observer(viewer), self.layout);
            if observer.source() == Source::Blind {
                continue;
            }
            // A texel that is hard to tell waits, as another viewer may see it plainly.
            fearless_simd::dispatch!(simd, _ => {
                let sieve = Sieve::new(&observer, layout, offset);
                self.sift_blocks(viewer, &sieve, &mut texels);
                sieve.texels(&texels, |texel, plain| match plain {
                    true => self.mark(texel),
                    false => unsure.push((observers.len() as u32, texel)),
                });
            });
            observers.push(observer);
            if unsure.len() > WAITING || observers.last().is_some_and(|last| last.source() != Source::Baked) {
                self.settle(&mut observers, &mut unsure, offset);
            }
        }
        self.settle(&mut observers, &mut unsure, offset);
    }

    /// Settles whole blocks in range of `viewer` where it can, and lists the others' unseen texels.
    #[inline(always)]
    fn sift_blocks(&mut self, viewer: &Viewer, sieve: &Sieve, texels: &mut Vec<U16Vec2>) {
        let (layout, side) = (self.layout, self.layout.texel * BLOCK as f32);
        let (at, radius) = ((viewer.position - layout.origin) / side, viewer.range / side + 0.01);
        let blocks = self.blocks();
        let between = |middle: f32, reach: f32, count: u32| {
            ((middle - reach) as u32).min(count)..((middle + reach + 1.0) as u32).min(count)
        };
        texels.clear();
        for row in between(at.y, radius, blocks.y) {
            let across = ((row as f32 + 0.5 - at.y).abs() - 0.5).max(0.0);
            for column in between(at.x, (radius * radius - across * across).max(0.0).sqrt(), blocks.x) {
                let (mut left, first) =
                    (self.unseen[(row * blocks.x + column) as usize], UVec2::new(column, row));
                let (count, center) = (left.count_ones(), layout.origin + (first.as_vec2() + 0.5) * side);
                let whole = if count < 4 { None } else { sieve.disc(center, BLOCK_RADIUS * layout.texel) };
                let each = (0..count).map(|_| {
                    let bit = left.trailing_zeros();
                    left &= left - 1;
                    texel_of(first, bit).as_u16vec2()
                });
                match whole {
                    Some(true) => each.for_each(|texel| self.mark(texel)),
                    Some(false) => {}
                    None => texels.extend(each),
                }
            }
        }
    }

    /// Blocks along each axis.
    #[inline(always)]
    fn blocks(&self) -> UVec2 {
        UVec2::new(self.layout.width.div_ceil(BLOCK), self.layout.height.div_ceil(BLOCK))
    }

    #[inline(always)]
    fn mark(&mut self, texel: U16Vec2) {
        let (texel, across) = (texel.as_uvec2(), self.blocks().x);
        let (block, within) = (texel / BLOCK, texel % BLOCK);
        self.unseen[(block.y * across + block.x) as usize] &= !(1 << (within.y * BLOCK + within.x));
        self.bytes[(texel.y * self.layout.width + texel.x) as usize] = u8::MAX;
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

    /// Sets every texel that could be lit as unseen. Wall tiles, which can be most of a level,
    /// are lit only by an offset.
    fn start(&mut self, level: &Level, with_walls: bool) {
        if !self.start.1.as_ref().is_some_and(|known| known.0.is_same(level) && known.1 == with_walls) {
            let (layout, blocks) = (self.layout, self.blocks());
            let counts = |texel: UVec2| {
                texel.cmplt(UVec2::new(layout.width, layout.height)).all()
                    && (with_walls || level.wall_at(layout.center(texel.x, texel.y)).is_none())
            };
            let word = |block: u32| {
                let block = UVec2::new(block % blocks.x, block / blocks.x);
                (0..64).filter(|&bit| counts(texel_of(block, bit))).fold(0, |word, bit| word | 1 << bit)
            };
            self.start =
                ((0..blocks.element_product()).map(word).collect(), Some((level.clone(), with_walls)));
        }
        self.unseen.clone_from(&self.start.0);
        self.bytes.fill(0);
    }
}

#[inline(always)]
fn texel_of(block: UVec2, bit: u32) -> UVec2 {
    block * BLOCK + UVec2::new(bit % BLOCK, bit / BLOCK)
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
