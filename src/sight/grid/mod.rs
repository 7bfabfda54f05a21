//! A team's sight as a grid of texels, on the CPU.

mod classify;
mod word;

use super::{GridLayout, Observer, Sight, Source, Viewer};
use crate::Level;
use classify::{Classifier, FirstBoundaries};
use fearless_simd::Simd;
use glam::UVec2;
use word::{WORD_SIDE, Word, texel_of};

/// Words that wait for a closer look, at most.
const WAITING: usize = 1 << 16;

/// Which texels some viewers see, by the same rule as [`Sight::can_see`], texel for texel.
///
/// It suits a coarse grid for gameplay. Fog to draw is far cheaper from
/// [`Game::team_sight`](crate::rules::Game::team_sight) or [`Game::fog`](crate::rules::Game::fog).
#[derive(Debug, Clone)]
pub struct TeamGrid {
    layout: GridLayout,
    interpolate: bool,
    bytes: Vec<u8>,
    /// For each word, a bit for each texel that nobody has seen yet. Only those
    /// are ever tested.
    unseen: Vec<u64>,
    /// The words that viewers have come near, and the arguments of [`start`](Self::start) that
    /// they were surveyed under.
    words: Vec<Option<Word>>,
    surveyed: Option<Surveyed>,
}

#[derive(Debug, Clone)]
struct Surveyed {
    level: Level,
    with_walls: bool,
}

/// Texels of one word that only an observer's own answer can decide.
struct Unsure {
    /// An index into the observers that wait.
    observer: usize,
    at: UVec2,
    texels: u64,
}

impl Sight {
    /// An empty grid, to [`reveal`](TeamGrid::reveal) a team's sight on.
    pub fn grid(&self, layout: GridLayout) -> TeamGrid {
        TeamGrid::new(layout)
    }
}

impl TeamGrid {
    fn new(layout: GridLayout) -> Self {
        let bytes = vec![0; layout.width as usize * layout.height as usize];
        Self { layout, interpolate: true, bytes, unseen: Vec::new(), words: Vec::new(), surveyed: None }
    }

    /// Where its texels lie.
    pub fn layout(&self) -> GridLayout {
        self.layout
    }

    /// A byte for each texel, row by row: 255 where seen, else 0.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Whether to blend between the map's directions, as [`Settings`](crate::Settings) has it. Without, what
    /// the nearest direction hides takes no ray.
    pub fn set_interpolate(&mut self, interpolate: bool) {
        self.interpolate = interpolate;
    }

    /// Replaces the grid with what `viewers` see. For drawing, `offset` carries sight that many
    /// metres into obstacles, but never onto the ground behind a wall; use 0 for gameplay.
    pub fn reveal(&mut self, sight: &Sight, viewers: &[Viewer], offset: f32) {
        self.start(sight.level(), offset > 0.0);
        let (mut observers, mut waiting, mut firsts) = (Vec::new(), Vec::new(), FirstBoundaries::default());
        let simd = fearless_simd::Level::new();
        for viewer in viewers {
            let (observer, layout) = (sight.observer_of_targets(viewer), self.layout);
            if observer.source() == Source::Blind {
                continue;
            }
            // A texel that is hard to tell waits, as another viewer may see it plainly.
            fearless_simd::dispatch!(simd, simd => {
                let classifier = Classifier::new(&observer, layout, offset, &mut firsts);
                self.classify(simd, &observer, &classifier, |at, texels| waiting.push(Unsure { observer: observers.len(), at, texels }));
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
        if !self
            .surveyed
            .as_ref()
            .is_some_and(|known| known.level.is_same(level) && known.with_walls == with_walls)
        {
            self.words = vec![None; self.count().element_product() as usize];
            self.surveyed = Some(Surveyed { level: level.clone(), with_walls });
        }
        self.unseen.clear();
        self.unseen.extend(self.words.iter().map(|word| word.map_or(u64::MAX, |word| word.texels)));
    }

    /// Marks what `observer` plainly sees, and gives `wait` each word's texels that are hard to tell.
    #[inline(always)]
    fn classify<S: Simd>(
        &mut self,
        simd: S,
        observer: &Observer,
        classifier: &Classifier,
        mut wait: impl FnMut(UVec2, u64),
    ) {
        let (viewer, layout, count) = (&observer.viewer, self.layout, self.count());
        let (side, with_walls) =
            (layout.texel * WORD_SIDE as f32, self.surveyed.as_ref().is_some_and(|known| known.with_walls));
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
                let survey = || Word::survey(observer.sight.level(), layout, at, with_walls);
                let word = self.words[index].get_or_insert_with(survey);
                let classified = classifier.classify(simd, at, word, *unseen & word.texels);
                *unseen &= word.texels & !classified.seen;
                if classified.unsure != 0 {
                    wait(at, classified.unsure);
                }
            }
        }
    }

    /// Words along each axis.
    #[inline(always)]
    fn count(&self) -> UVec2 {
        UVec2::new(self.layout.width.div_ceil(WORD_SIDE), self.layout.height.div_ceil(WORD_SIDE))
    }

    /// Decides the waiting texels that are still unseen, and empties both lists.
    fn settle(&mut self, observers: &mut Vec<Observer>, waiting: &mut Vec<Unsure>, offset: f32) {
        let across = self.count().x;
        for Unsure { observer, at, texels } in waiting.drain(..) {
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
        /// The bytes of each row of a word.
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
        for (index, (word, unseen)) in self.words.iter().zip(&self.unseen).enumerate() {
            let seen = word.map_or(0, |word| word.texels & !unseen);
            if seen == 0 {
                continue;
            }
            let (x, y) = (index % across * WORD_SIDE as usize, index / across * WORD_SIDE as usize);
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
