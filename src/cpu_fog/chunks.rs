//! Chunks: squares of 64 × 64 texels, the unit in which fog is stored and redone.

use crate::level::Rect;
use crate::limits;
use crate::sight::GridLayout;
use glam::{UVec2, Vec2};
use std::ops::Range;

/// Texels on a chunk's side: a row of bits is one word.
pub(super) const CHUNK: u32 = u64::BITS;
pub(super) const SIDE: usize = CHUNK as usize;
const _: () = assert!(limits::RESOLUTION <= (CHUNK * CHUNK) as u64, "a row of chunks must fit a word");

/// A bit for each texel of a chunk: a word for each row, with the lowest x in its lowest bit.
pub(super) type Bits = [u64; SIDE];
/// A byte for each texel of a chunk, row by row.
pub(super) type Bytes = [[u8; SIDE]; SIDE];

/// The word with the bits of `range` set, which lies within 0 to 64.
#[inline]
pub(super) fn bit_range(range: Range<u32>) -> u64 {
    u64::MAX.unbounded_shl(range.start) & !u64::MAX.unbounded_shl(range.end)
}

/// The places of a word's set bits, lowest first.
#[inline]
pub(super) fn set_bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(place)
    })
}

/// A row of bits as bytes of 0 and 255.
#[inline]
pub(super) fn spread(word: u64, row: &mut [u8; SIDE]) {
    static BYTES_OF: [[u8; 8]; 256] = {
        let (mut table, mut at) = ([[0; 8]; 256], 0);
        while at < 256 * 8 {
            table[at / 8][at % 8] = ((at / 8) >> (at % 8) & 1) as u8 * u8::MAX;
            at += 1;
        }
        table
    };
    for (bytes, bits) in row.as_chunks_mut().0.iter_mut().zip(word.to_le_bytes()) {
        *bytes = BYTES_OF[usize::from(bits)];
    }
}

/// A rectangle of texels or of chunks, from `min` up to `end`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Area {
    pub min: UVec2,
    pub end: UVec2,
}

impl Area {
    /// All the texels of a layout.
    pub fn of(layout: GridLayout) -> Self {
        Self { min: UVec2::ZERO, end: UVec2::new(layout.width, layout.height) }
    }

    /// The texels of a chunk.
    pub fn of_chunk(chunk: UVec2) -> Self {
        Self { min: chunk * CHUNK, end: (chunk + 1) * CHUNK }
    }

    /// The texels that `rect` touches, or the nearest ones if it is outside.
    pub fn under(layout: GridLayout, rect: Rect) -> Self {
        let texel = |at: Vec2| ((at - layout.origin) / layout.texel).as_uvec2().min(Self::of(layout).end - 1);
        Self { min: texel(rect.min), end: texel(rect.max) + 1 }
    }

    /// Where these texels lie, in metres.
    pub fn on(self, layout: GridLayout) -> Rect {
        let [min, max] = [self.min, self.end].map(|at| layout.origin + at.as_vec2() * layout.texel);
        Rect { min, max }
    }

    /// The chunks that these texels touch.
    pub fn chunks(self) -> Self {
        if self.is_empty() { Self::default() } else { self.shrunk(CHUNK) }
    }

    /// The same ground in squares that are `factor` times as wide.
    pub fn shrunk(self, factor: u32) -> Self {
        Self { min: self.min / factor, end: (self.end + (factor - 1)) / factor }
    }

    pub fn grown(self, margin: u32) -> Self {
        Self { min: self.min.saturating_sub(UVec2::splat(margin)), end: self.end + margin }
    }

    pub fn within(self, other: Self) -> Self {
        let min = self.min.max(other.min);
        Self { min, end: self.end.min(other.end).max(min) }
    }

    /// The least that holds both.
    pub fn with(self, other: Self) -> Self {
        if self.is_empty() {
            other
        } else {
            Self { min: self.min.min(other.min), end: self.end.max(other.end) }
        }
    }

    #[inline]
    pub fn contains(self, square: UVec2) -> bool {
        square.cmpge(self.min).all() && square.cmplt(self.end).all()
    }

    pub fn size(self) -> UVec2 {
        self.end - self.min
    }

    pub fn is_empty(self) -> bool {
        self.min.cmpge(self.end).any()
    }

    pub fn rows(self) -> Range<usize> {
        self.min.y as usize..self.end.y as usize
    }

    pub fn columns(self) -> Range<usize> {
        self.min.x as usize..self.end.x as usize
    }

    /// Every square in it, row by row.
    pub fn squares(self) -> impl Iterator<Item = UVec2> {
        (self.min.y..self.end.y).flat_map(move |y| (self.min.x..self.end.x).map(move |x| UVec2::new(x, y)))
    }

    /// Visits every square in it that is not in `hole`, which lies within it.
    #[inline]
    pub fn without(self, hole: Self, mut visit: impl FnMut(UVec2)) {
        for y in self.min.y..self.end.y {
            let gap = if (hole.min.y..hole.end.y).contains(&y) {
                hole.min.x..hole.end.x
            } else {
                self.end.x..self.end.x
            };
            (self.min.x..gap.start).chain(gap.end..self.end.x).for_each(|x| visit(UVec2::new(x, y)));
        }
    }

    /// Where each of its rows lies in an image of `width` texels.
    pub fn rows_in(self, width: u32) -> impl Iterator<Item = Range<usize>> {
        let (columns, width) = (self.columns(), width as usize);
        self.rows().map(move |row| row * width + columns.start..row * width + columns.end)
    }
}

/// A set of chunks, such as those that must be redone: a word for each row of them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct ChunkSet(Bits);

impl Default for ChunkSet {
    fn default() -> Self {
        Self([0; SIDE])
    }
}

impl ChunkSet {
    /// Every chunk of a layout.
    pub fn all(layout: GridLayout) -> Self {
        let mut set = Self::default();
        set.add(Area::of(layout).chunks());
        set
    }

    pub fn insert(&mut self, chunk: UVec2) {
        self.0[chunk.y as usize] |= 1 << chunk.x;
    }

    pub fn remove(&mut self, chunk: UVec2) {
        self.0[chunk.y as usize] &= !(1 << chunk.x);
    }

    pub fn add(&mut self, chunks: Area) {
        self.0[chunks.rows()].iter_mut().for_each(|row| *row |= bit_range(chunks.min.x..chunks.end.x));
    }

    pub fn merge(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(row, other)| *row |= other);
    }

    /// Takes out those that `other` has not.
    pub fn keep(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(row, other)| *row &= other);
    }

    pub fn contains(&self, chunk: UVec2) -> bool {
        self.0[chunk.y as usize] >> chunk.x & 1 == 1
    }

    pub fn meets(&self, chunks: Area) -> bool {
        self.0[chunks.rows()].iter().any(|row| row & bit_range(chunks.min.x..chunks.end.x) != 0)
    }

    pub fn is_empty(&self) -> bool {
        self.0 == [0; SIDE]
    }

    pub fn iter(&self) -> impl Iterator<Item = UVec2> + use<> {
        (0..).zip(self.0).flat_map(|(y, row)| set_bits(row).map(move |x| UVec2::new(x, y)))
    }

    /// Rectangles of chunks that make up the set: each run along a row, as far down as it goes on.
    pub fn areas(mut self) -> Vec<Area> {
        let mut areas = Vec::new();
        for y in 0..SIDE {
            while self.0[y] != 0 {
                let first = self.0[y].trailing_zeros();
                let end = first + (self.0[y] >> first).trailing_ones();
                let run = bit_range(first..end);
                let rows = self.0[y..].iter().take_while(|&row| row & run == run).count();
                self.0[y..y + rows].iter_mut().for_each(|row| *row &= !run);
                areas
                    .push(Area { min: UVec2::new(first, y as u32), end: UVec2::new(end, (y + rows) as u32) });
            }
        }
        areas
    }
}

/// A value for each chunk of an image.
#[derive(Debug, Clone)]
pub(super) struct PerChunk<T> {
    across: u32,
    values: Vec<T>,
}

impl<T: Default> PerChunk<T> {
    /// For an image of `texels`.
    pub fn new(texels: Area) -> Self {
        let count = texels.chunks().end;
        Self { across: count.x, values: (0..count.element_product()).map(|_| T::default()).collect() }
    }
}

impl<T> std::ops::Index<UVec2> for PerChunk<T> {
    type Output = T;

    #[inline]
    fn index(&self, chunk: UVec2) -> &T {
        &self.values[(chunk.y * self.across + chunk.x) as usize]
    }
}

impl<T> std::ops::IndexMut<UVec2> for PerChunk<T> {
    #[inline]
    fn index_mut(&mut self, chunk: UVec2) -> &mut T {
        &mut self.values[(chunk.y * self.across + chunk.x) as usize]
    }
}

/// A bit for each texel. A chunk takes memory only once a bit of it has been set.
pub(super) type BitLayer = PerChunk<Option<Box<Bits>>>;

impl BitLayer {
    /// A chunk's bits, to be changed.
    #[inline]
    pub fn bits_mut(&mut self, chunk: UVec2) -> &mut Bits {
        self[chunk].get_or_insert_with(|| Box::new([0; SIDE]))
    }

    /// Adds a chunk's bits to `all`.
    #[inline]
    pub fn add_to(&self, chunk: UVec2, all: &mut Bits) {
        if let Some(bits) = &self[chunk] {
            all.iter_mut().zip(bits.iter()).for_each(|(all, row)| *all |= row);
        }
    }

    pub fn get(&self, texel: UVec2) -> bool {
        let within = texel % CHUNK;
        self[texel / CHUNK].as_ref().is_some_and(|bits| bits[within.y as usize] >> within.x & 1 == 1)
    }
}

/// Copies a chunk into an image of a byte a texel on `layout`.
pub(super) fn copy_chunk(bytes: &Bytes, chunk: UVec2, image: &mut [u8], layout: GridLayout) {
    for (row, place) in bytes.iter().zip(Area::of_chunk(chunk).within(Area::of(layout)).rows_in(layout.width))
    {
        image[place.clone()].copy_from_slice(&row[..place.len()]);
    }
}

/// The other way round: a chunk of such an image. What lies outside it is 0.
pub(super) fn chunk_of(image: &[u8], chunk: UVec2, layout: GridLayout) -> Bytes {
    let (mut bytes, area) = ([[0; SIDE]; SIDE], Area::of_chunk(chunk).within(Area::of(layout)));
    for (row, place) in bytes.iter_mut().zip(area.rows_in(layout.width)) {
        row[..place.len()].copy_from_slice(&image[place]);
    }
    bytes
}
