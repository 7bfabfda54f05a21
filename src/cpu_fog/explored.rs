//! Explored ground for each team, in chunks.

use super::chunks::{self, Area, BitLayer, Bits, Bytes, CHUNK, ChunkSet, PerChunk, SIDE};
use crate::atlas::{Atlas, Sheet};
use crate::level::Bounds;
use crate::sight::GridLayout;
use crate::team_set::TEAMS;
use glam::UVec2;
use std::sync::OnceLock;

/// One team's explored ground: 255 when just seen, falling to 0 with regrowth.
pub(super) struct Memory {
    layout: GridLayout,
    /// The texels at 255. Without regrowth there are no others, so remembering is an OR of words.
    pub whole: BitLayer,
    /// The values of the rest, in the chunks where any is above 0.
    pub faded: PerChunk<Option<Box<Bytes>>>,
    /// All of it as a byte a texel, once that is asked for.
    image: OnceLock<Vec<u8>>,
}

impl Memory {
    pub fn new(layout: GridLayout) -> Self {
        let texels = Area::of(layout);
        Self { layout, whole: PerChunk::new(texels), faded: PerChunk::new(texels), image: OnceLock::new() }
    }

    /// From a byte a texel, row by row.
    pub fn from_image(layout: GridLayout, image: &[u8]) -> Self {
        let mut memory = Self::new(layout);
        for chunk in Area::of(layout).chunks().squares() {
            let bytes = chunks::chunk_of(image, chunk, layout);
            let whole: Bits = bytes
                .each_ref()
                .map(|row| row.iter().rev().fold(0, |word, &byte| word << 1 | u64::from(byte == u8::MAX)));
            let fades =
                bytes.as_flattened().iter().fold(false, |any, byte| any | (1..u8::MAX).contains(byte));
            memory.whole[chunk] = (whole != [0; SIDE]).then(|| Box::new(whole));
            memory.faded[chunk] = fades.then(|| Box::new(bytes));
        }
        memory
    }

    /// A byte a texel, row by row.
    pub fn to_image(&self) -> Vec<u8> {
        let mut image = vec![0; Area::of(self.layout).end.element_product() as usize];
        for chunk in self.chunks().iter() {
            chunks::copy_chunk(&self.bytes_of(chunk), chunk, &mut image, self.layout);
        }
        image
    }

    /// The same, kept until it changes.
    pub fn image(&self) -> &[u8] {
        self.image.get_or_init(|| self.to_image())
    }

    /// The chunks in which anything is explored.
    pub fn chunks(&self) -> ChunkSet {
        let (mut set, all) = (ChunkSet::default(), Area::of(self.layout).chunks().squares());
        all.filter(|&chunk| self.whole[chunk].is_some() || self.faded[chunk].is_some())
            .for_each(|chunk| set.insert(chunk));
        set
    }

    pub fn at(&self, texel: UVec2) -> u8 {
        let (faded, within) = (&self.faded[texel / CHUNK], texel % CHUNK);
        let faded = || faded.as_ref().map_or(0, |it| it[within.y as usize][within.x as usize]);
        if self.whole.get(texel) { u8::MAX } else { faded() }
    }

    fn bytes_of(&self, chunk: UVec2) -> Bytes {
        let mut bytes = [[0; SIDE]; SIDE];
        if let Some(whole) = &self.whole[chunk] {
            whole.iter().zip(&mut bytes).for_each(|(&word, row)| chunks::spread(word, row));
        }
        self.add_faded(chunk, &mut bytes);
        bytes
    }

    /// Raises `bytes` to the values of a chunk's faded texels.
    pub fn add_faded(&self, chunk: UVec2, bytes: &mut Bytes) {
        if let Some(faded) = &self.faded[chunk] {
            let pairs = bytes.as_flattened_mut().iter_mut().zip(faded.as_flattened());
            pairs.for_each(|(byte, &faded)| *byte = faded.max(*byte));
        }
    }

    /// Adds what is `seen` in `chunks`, and gives those that changed.
    pub fn add(&mut self, seen: &BitLayer, chunks: &ChunkSet) -> ChunkSet {
        let mut changed = ChunkSet::default();
        for (chunk, seen) in chunks.iter().filter_map(|chunk| Some((chunk, seen[chunk].as_ref()?))) {
            let mut news = 0;
            for (known, &seen) in self.whole.bits_mut(chunk).iter_mut().zip(seen.iter()) {
                news |= seen & !*known;
                *known |= seen;
            }
            if news != 0 {
                changed.insert(chunk);
                self.image.take();
            }
        }
        changed
    }

    /// Lowers every texel by `steps`, and gives the chunks that changed.
    pub fn fade(&mut self, steps: u8) -> ChunkSet {
        let chunks = self.chunks();
        for chunk in chunks.iter() {
            let mut bytes = self.bytes_of(chunk);
            bytes.as_flattened_mut().iter_mut().for_each(|byte| *byte = byte.saturating_sub(steps));
            self.whole[chunk] = None;
            self.faded[chunk] = (bytes != [[0; SIDE]; SIDE]).then(|| Box::new(bytes));
        }
        self.image.take();
        chunks
    }
}

/// Every team's memory of one level.
pub(crate) struct Explored {
    pub(super) bounds: Bounds,
    pub(super) sheet: Sheet,
    pub(super) teams: [Option<Memory>; TEAMS],
    /// Regrowth that has not yet added up to one step of a byte.
    pub(super) owed: f64,
}

/// A level's lowest x and z, then its highest.
pub(super) fn extent(bounds: Bounds) -> [f32; 4] {
    [bounds.min.x, bounds.min.z, bounds.max.x, bounds.max.z]
}

impl Explored {
    pub(super) fn new(bounds: Bounds, sheet: Sheet) -> Self {
        Self { bounds, sheet, teams: Default::default(), owed: 0.0 }
    }

    pub fn texels(&self) -> usize {
        self.sheet.layout.width as usize * self.sheet.layout.height as usize
    }

    pub(super) fn of(&self, team: u8) -> Option<&Memory> {
        self.teams.get(usize::from(team))?.as_ref()
    }

    /// What `team` has explored, a byte a texel; `None` until it has any memory.
    pub fn image(&self, team: u8) -> Option<&[u8]> {
        self.of(team).map(Memory::image)
    }

    /// Moves to another atlas, keeping what was explored, or to another level, forgetting it.
    pub(super) fn fit(&mut self, bounds: Bounds, atlas: &Atlas) {
        let same_level = extent(bounds) == extent(self.bounds);
        if same_level && atlas.sheet == self.sheet {
            return;
        }
        let Self { sheet, teams, owed, .. } = std::mem::replace(self, Self::new(bounds, atlas.sheet.clone()));
        let carry =
            |memory: Memory| Memory::from_image(atlas.sheet.layout, &atlas.carry(&sheet, &memory.to_image()));
        self.teams = teams.map(|memory| memory.filter(|_| same_level).map(carry));
        self.owed = owed;
    }

    /// The steps of a byte to forget after `dt` more seconds, if all is forgotten in `regrowth` seconds.
    pub(super) fn steps_to_forget(&mut self, dt: f32, regrowth: f32) -> u8 {
        if regrowth <= 0.0 {
            return 0;
        }
        self.owed += 255.0 * f64::from(dt) / f64::from(regrowth);
        let steps = self.owed as u8;
        self.owed = self.owed.fract();
        steps
    }
}
