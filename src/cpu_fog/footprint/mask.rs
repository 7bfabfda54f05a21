//! One viewer's texels as bits, filled from an outline.
//!
//! Where an edge crosses the centre of a row, every bit to its right is flipped. The work follows
//! the outline's length, and what is left set is what lies inside an odd number of outlines.

use crate::cpu_fog::chunks::{Area, CHUNK};
use crate::level::Rect;
use crate::math::{greatest, least};
use crate::sight::GridLayout;
use glam::{UVec2, Vec2, Vec4, Vec4Swizzles};

/// Bits after the point of an edge's x as it goes down the rows. The rest hold any level's diagonal.
const FRACTION: u32 = 17;
/// Adding this rounds a number to a whole one, and leaves that in its low bits.
const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
/// Texels in an edge whose direction is more than rounding.
const SHORTEST_EDGE: f32 = 0.01;

/// Two points as (x, y, x, y), in texels from the centre of the mask's first.
pub(super) type Line = Vec4;

pub(super) struct Mask {
    /// Its texels. The left side lies on a chunk's, so that its words are those of the chunks.
    area: Area,
    /// Columns of words, each from the top down, and a spare one for flips beyond the right side.
    words: Vec<u64>,
    eye: Line,
    texels_per_metre: f32,
    /// Half of all edges cross no row's centre. Sifting them out first saves a branch for each.
    edges: Vec<Line>,
    /// How many of them are yet to be drawn.
    waiting: usize,
}

impl Mask {
    pub fn new() -> Self {
        let (area, words, edges) = (Area::default(), Vec::new(), Vec::new());
        Self { area, words, eye: Line::ZERO, texels_per_metre: 0.0, edges, waiting: 0 }
    }

    /// Empties it, and lays it over all that is within `range` of `eye`.
    pub fn start(&mut self, layout: GridLayout, eye: Vec2, range: f32) {
        self.area = Area::under(layout, Rect::around(eye, range));
        self.area.min.x -= self.area.min.x % CHUNK;
        self.texels_per_metre = 1.0 / layout.texel;
        let eye = (eye - layout.origin) / layout.texel - (self.area.min.as_vec2() + 0.5);
        self.eye = Vec4::from((eye, eye));
        self.words.clear();
        self.words.resize((self.area.size().x.div_ceil(CHUNK) as usize + 1) * self.height(), 0);
    }

    fn height(&self) -> usize {
        self.area.size().y as usize
    }

    /// The line between two points that are given in metres from the eye.
    #[inline(always)]
    pub fn line(&self, ends: Vec4) -> Line {
        self.eye + ends * self.texels_per_metre
    }

    /// Adds an edge of a closed outline.
    pub fn edge(&mut self, line: Line) {
        self.make_room(1);
        self.edges[self.waiting] = line;
        self.waiting += crosses_a_row(line);
    }

    /// Adds lines that are given in metres from the eye, each joined to the one before, and gives the
    /// first point and the last. There is at least one.
    #[inline(always)]
    pub fn chain(&mut self, lines: impl ExactSizeIterator<Item = Vec4> + Clone) -> Line {
        self.make_room(2 * lines.len());
        let (eye, scale, mut count) = (self.eye, self.texels_per_metre, 0);
        let (lines, edges) = (lines.map(|ends| eye + ends * scale), &mut self.edges[self.waiting..]);
        let start = lines.clone().next().unwrap_or_default();
        let mut before = start.xyxy();
        for line in lines {
            for edge in [(before.zw(), line.xy()).into(), line] {
                edges[count] = edge;
                count += crosses_a_row(edge);
            }
            before = line;
        }
        self.waiting += count;
        (start.xy(), before.zw()).into()
    }

    fn make_room(&mut self, edges: usize) {
        self.edges.resize(self.edges.len().max(self.waiting + edges), Line::ZERO);
    }

    #[inline(never)]
    fn draw_edges(&mut self) {
        let (height, size, words) = (self.height(), self.area.size(), &mut self.words[..]);
        for &line in &self.edges[..std::mem::take(&mut self.waiting)] {
            crossings(line, size, |row, column| {
                words[(column / CHUNK) as usize * height + row] ^= u64::MAX << (column % CHUNK);
            });
        }
    }

    /// Carries each word's flips on to those at its right, which fills the outlines.
    pub fn fill(&mut self) {
        self.draw_edges();
        let height = self.height();
        let mut columns = self.words.chunks_exact_mut(height);
        columns.next_back();
        columns.reduce(|left, right| {
            right.iter_mut().zip(left).for_each(|(word, left)| *word ^= (*left >> 63).wrapping_neg());
            right
        });
    }

    /// Sets every bit, in place of an outline.
    pub fn fill_all(&mut self) {
        self.words.fill(u64::MAX);
    }

    /// After the fill, clears the convex shape between two lines that both turn from +X towards +Z.
    #[inline]
    pub fn clear(&mut self, near: Line, far: Line) {
        let (size, height) = (self.area.size(), self.height());
        // Its corners in order, and the edge from each to the next.
        let (xs, ys) = (Vec4::new(near.x, far.x, far.z, near.z), Vec4::new(near.y, far.y, far.w, near.w));
        let (across, down) = (xs.yzwx() - xs, ys.yzwx() - ys);
        let (first, end) = (row_after(ys.min_element(), size), row_after(ys.max_element(), size));
        let has_direction = (across.abs() + down.abs()).cmpgt(Vec4::splat(SHORTEST_EDGE));
        let [is_left, is_right] =
            [down.cmplt(Vec4::ZERO), down.cmpgt(Vec4::ZERO)].map(|side| side & has_direction);

        // Each edge bounds the rows on one side. On the other, the shape's own box stands in for it.
        let slopes = across / down;
        let starts = xs + slopes * (first as f32 - ys);
        let sides = [(is_left, xs.min_element()), (is_right, xs.max_element())];
        let [mut lefts, mut rights] = sides.map(|(is, most)| Vec4::select(is, starts, Vec4::splat(most)));
        let [left_slopes, right_slopes] = sides.map(|(is, _)| Vec4::select(is, slopes, Vec4::ZERO));
        for row in first..end {
            let column = |x: f32| (least(greatest(x + 1.0, 0.0), size.x as f32) as i32) as u32;
            let (left, right) = (column(lefts.max_element()), column(rights.min_element()));
            (lefts, rights) = (lefts + left_slopes, rights + right_slopes);
            let (mut word, right) = (left / CHUNK, right.max(left));
            let mut bits = u64::MAX << (left % CHUNK);
            while word < right / CHUNK {
                self.words[word as usize * height + row] &= !bits;
                (word, bits) = (word + 1, u64::MAX);
            }
            self.words[word as usize * height + row] &= !bits | u64::MAX << (right % CHUNK);
        }
    }

    /// The chunks that it lies over.
    pub fn chunks(&self) -> Area {
        self.area.chunks()
    }

    /// Its part of one of those chunks.
    #[inline]
    pub fn piece(&mut self, chunk: UVec2) -> Piece<'_> {
        let rows = Area::of_chunk(chunk).within(self.area).rows();
        let column = (chunk.x - self.area.min.x / CHUNK) as usize;
        let first = column * self.height() + rows.start - self.area.min.y as usize;
        Piece { chunk, first_row: rows.start % CHUNK as usize, rows: &mut self.words[first..][..rows.len()] }
    }
}

/// The rows of a mask that lie in one chunk.
pub(super) struct Piece<'a> {
    pub chunk: UVec2,
    /// The chunk's row that is the first of `rows`.
    pub first_row: usize,
    pub rows: &'a mut [u64],
}

impl Piece<'_> {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.rows.iter().fold(0, |all, row| all | row) == 0
    }
}

/// 1 if a line crosses the centre of a row, or else 0.
#[inline(always)]
fn crosses_a_row(line: Line) -> usize {
    let rows = line + 0.5 + ROUNDER;
    (rows.cmpne(rows.zwxy()).bitmask() as usize >> 1) & 1
}

/// The first row whose centre is not above `y`.
#[inline(always)]
fn row_after(y: f32, size: UVec2) -> usize {
    let row = (y + 0.5 + ROUNDER).to_bits() as i32 - ROUNDER.to_bits() as i32;
    row.max(0).min(size.y as i32) as usize
}

/// Visits each row whose centre a line crosses, with the first column right of the crossing.
#[inline(always)]
fn crossings(line: Line, size: UVec2, mut visit: impl FnMut(usize, u32)) {
    const ONE: f32 = (1 << FRACTION) as f32;
    let ends = [row_after(line.y, size), row_after(line.w, size)];
    let (first, end) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
    let slope = (line.z - line.x) / (line.w - line.y);
    let start = line.x + slope * (first as i32 as f32 - line.y);
    // Rounding can put the crossing of a line that is all but level beyond its ends.
    let start = least(greatest(start, least(line.x, line.z)), greatest(line.x, line.z));
    let (mut x, step) = (((start + 1.0) * ONE) as i32, (slope * ONE) as i32);
    for row in first..end {
        visit(row, (x >> FRACTION).max(0).min(size.x as i32) as u32);
        x = x.wrapping_add(step);
    }
}
