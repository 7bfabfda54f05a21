//! A team's sight as a grid of texels, on the CPU.

use super::block::{BLOCK, Block, texel_of};
use super::sift::{Fronts, Sieve};
use super::{Observer, Sight, Source, Viewer};
use crate::{Level, level::Bounds, limits};
use fearless_simd::Simd;
use glam::{UVec2, Vec2, Vec3Swizzles};

/// Blocks that wait for a closer look, at most.
const WAITING: usize = 1 << 16;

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

/// Which texels some viewers see, by the same rule as [`Sight::can_see`], texel for texel.
///
/// It suits a coarse grid for gameplay. Fog to draw is far cheaper from
/// [`Game::team_sight`](crate::rules::Game::team_sight) or [`Game::fog`](crate::rules::Game::fog).
#[derive(Debug, Clone)]
pub struct TeamGrid {
    layout: GridLayout,
    interpolate: bool,
    bytes: Vec<u8>,
    /// A word for each block, with a bit for each texel that nobody has seen yet. Only those
    /// are ever tested.
    unseen: Vec<u64>,
    /// The blocks that viewers have come near, and the arguments of [`start`](Self::start) that
    /// they were surveyed under.
    blocks: Vec<Option<Block>>,
    surveyed: Option<(Level, bool)>,
}

impl TeamGrid {
    pub(super) fn new(layout: GridLayout) -> Self {
        let bytes = vec![0; layout.width as usize * layout.height as usize];
        Self { layout, interpolate: true, bytes, unseen: Vec::new(), blocks: Vec::new(), surveyed: None }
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
        let (mut observers, mut waiting, mut fronts) = (Vec::new(), Vec::new(), Fronts::default());
        let simd = fearless_simd::Level::new();
        for viewer in viewers {
            let (observer, layout) = (sight.observer(viewer), self.layout);
            if observer.source() == Source::Blind {
                continue;
            }
            // A texel that is hard to tell waits, as another viewer may see it plainly.
            fearless_simd::dispatch!(simd, simd => {
                let sieve = Sieve::new(&observer, layout, offset, &mut fronts);
                self.sift(simd, &observer, &sieve, |at, texels| waiting.push((observers.len(), at, texels)));
            });
            observers.push(observer);
            if waiting.len() > WAITING || observers.last().is_some_and(|last| last.source() != Source::Baked)
            {
                self.settle(&mut observers, &mut waiting, offset);
            }
        }
        self.settle(&mut observers, &mut waiting, offset);
        self.write_bytes();
    }

    /// Sets every texel that could be lit as unseen.
    fn start(&mut self, level: &Level, with_walls: bool) {
        if !self.surveyed.as_ref().is_some_and(|known| known.0.is_same(level) && known.1 == with_walls) {
            self.blocks = vec![None; self.count().element_product() as usize];
            self.surveyed = Some((level.clone(), with_walls));
        }
        self.unseen.clear();
        self.unseen.extend(self.blocks.iter().map(|block| block.map_or(u64::MAX, |block| block.texels)));
    }

    /// Marks what `observer` plainly sees, and gives `wait` each block's texels that are hard to tell.
    #[inline(always)]
    fn sift<S: Simd>(
        &mut self,
        simd: S,
        observer: &Observer,
        sieve: &Sieve,
        mut wait: impl FnMut(UVec2, u64),
    ) {
        let (viewer, layout, count) = (&observer.viewer, self.layout, self.count());
        let (side, with_walls) =
            (layout.texel * BLOCK as f32, self.surveyed.as_ref().is_some_and(|known| known.1));
        let (center, radius) = ((viewer.position - layout.origin) / side, viewer.range / side + 0.01);
        let between = |middle: f32, reach: f32, count: u32| {
            ((middle - reach) as u32).min(count)..((middle + reach + 1.0) as u32).min(count)
        };
        for row in between(center.y, radius, count.y) {
            let across = ((row as f32 + 0.5 - center.y).abs() - 0.5).max(0.0);
            for column in between(center.x, (radius * radius - across * across).max(0.0).sqrt(), count.x) {
                let (at, index) = (UVec2::new(column, row), (row * count.x + column) as usize);
                let unseen = &mut self.unseen[index];
                if *unseen == 0 {
                    continue;
                }
                let survey = || Block::survey(observer.sight.level(), layout, at, with_walls);
                let block = self.blocks[index].get_or_insert_with(survey);
                let sifted = sieve.sift(simd, at, block, *unseen & block.texels);
                *unseen &= block.texels & !sifted.seen;
                if sifted.unsure != 0 {
                    wait(at, sifted.unsure);
                }
            }
        }
    }

    /// Blocks along each axis.
    #[inline(always)]
    fn count(&self) -> UVec2 {
        UVec2::new(self.layout.width.div_ceil(BLOCK), self.layout.height.div_ceil(BLOCK))
    }

    /// Decides the waiting texels that are still unseen, and empties both lists.
    fn settle(&mut self, observers: &mut Vec<Observer>, waiting: &mut Vec<(usize, UVec2, u64)>, offset: f32) {
        let across = self.count().x;
        for (observer, at, texels) in waiting.drain(..) {
            let (observer, unseen) =
                (&observers[observer], &mut self.unseen[(at.y * across + at.x) as usize]);
            let mut left = texels & *unseen;
            while left != 0 {
                let texel = texel_of(at, left.trailing_zeros());
                let point = self.layout.center(texel.x, texel.y);
                if observer.lights(point, offset, self.interpolate) {
                    *unseen &= !(1 << left.trailing_zeros());
                }
                left &= left - 1;
            }
        }
        observers.clear();
    }

    /// Spreads the bits of the texels that were seen to bytes.
    fn write_bytes(&mut self) {
        /// The bytes of each row of a block.
        const ROWS: [[u8; 8]; 256] = {
            let (mut rows, mut at) = ([[0; 8]; 256], 0);
            while at < 256 * 8 {
                rows[at / 8][at % 8] = ((at / 8) >> (at % 8) & 1) as u8 * u8::MAX;
                at += 1;
            }
            rows
        };
        let (width, across) = (self.layout.width as usize, self.count().x as usize);
        self.bytes.fill(0);
        for (index, (block, unseen)) in self.blocks.iter().zip(&self.unseen).enumerate() {
            let seen = block.map_or(0, |block| block.texels & !unseen);
            if seen == 0 {
                continue;
            }
            let (x, y) = (index % across * BLOCK as usize, index / across * BLOCK as usize);
            for (row, bits) in self.bytes[y * width..].chunks_exact_mut(width).zip(seen.to_le_bytes()) {
                let bytes = &ROWS[usize::from(bits)];
                match row[x..].first_chunk_mut() {
                    Some(whole) => *whole = *bytes,
                    None => row[x..].copy_from_slice(&bytes[..width - x]),
                }
            }
        }
    }
}
