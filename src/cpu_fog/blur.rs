//! One channel of fog, blurred chunk by chunk where it has changed. Edge texels are repeated beyond.

use super::chunks::{Area, Bytes, CHUNK, ChunkSet, SIDE};
use super::kernel::{Kernel, STRIP, Strip};
use crate::sight::GridLayout;
use glam::{UVec2, Vec2};
use std::ops::Range;

/// One row of a chunk, widened for sums.
type Sums = [u16; SIDE];

/// What a chunk holds.
pub(super) enum Content<'a> {
    /// The same value in every texel.
    Even(u8),
    Mixed(&'a mut Bytes),
}

/// Bytes in rows, with a margin all round.
struct Plane {
    margin: usize,
    stride: usize,
    bytes: Vec<u8>,
}

impl Plane {
    /// It is a whole number of chunks wide and high, without the margin.
    fn new(texels: Area, margin: usize) -> Self {
        let [stride, rows] = (texels.chunks().end * CHUNK).to_array().map(|side| side as usize + 2 * margin);
        Self { margin, stride, bytes: vec![0; stride * rows] }
    }

    #[inline]
    fn place(&self, x: usize, y: usize) -> usize {
        (y + self.margin) * self.stride + x + self.margin
    }

    /// Fills all that lies outside `size` with the nearest texel inside.
    fn repeat_edges(&mut self, size: UVec2) {
        let (margin, stride, [width, height]) =
            (self.margin, self.stride, size.to_array().map(|n| n as usize));
        for row in self.bytes.chunks_exact_mut(stride).skip(margin).take(height) {
            let (left, right) = (row[margin], row[margin + width - 1]);
            let (inside, beyond) = row.split_at_mut(margin + width);
            for (side, edge) in [(&mut inside[..margin], left), (beyond, right)] {
                // Most edges are as they were, and in wasm each fill is a call out of the module.
                if side.first() != Some(&edge) {
                    side.fill(edge);
                }
            }
        }
        for row in (0..margin).chain(margin + height..self.bytes.len() / stride) {
            let nearest = row.clamp(margin, margin + height - 1);
            self.bytes.copy_within(nearest * stride..(nearest + 1) * stride, row * stride);
        }
    }
}

/// A wide blur is done on a smaller copy, and enlarged when it is read.
pub(super) struct Blurred {
    texels: Area,
    kernel: Kernel,
    /// The smaller copy's texels, before and after the blur.
    small: Area,
    sharp: Plane,
    soft: Plane,
    /// The texels of `sharp` that have changed since the last blur, by the chunk of it that they reach.
    stale: Vec<Area>,
}

impl Blurred {
    /// All dark. `sigma` is in texels.
    pub fn new(layout: GridLayout, sigma: f32) -> Self {
        let (texels, kernel) = (Area::of(layout), Kernel::new(sigma));
        let small = texels.shrunk(kernel.factor);
        let (sharp, soft) = (Plane::new(small, kernel.radius()), Plane::new(small, 1));
        let stale = vec![Area::default(); small.chunks().end.element_product() as usize];
        Self { texels, kernel, small, sharp, soft, stale }
    }

    /// Replaces a chunk. It takes effect at the next [`blur`](Self::blur).
    pub fn set(&mut self, chunk: UVec2, content: Content) {
        let area = Area::of_chunk(chunk).within(self.texels);
        let small = area.shrunk(self.kernel.factor);
        let changed = match content {
            Content::Even(value) => self.replace(small, |_| [value; SIDE]),
            Content::Mixed(bytes) if self.kernel.factor == 1 => self.replace(small, |row| bytes[row]),
            Content::Mixed(bytes) => {
                let factor = self.kernel.factor as usize;
                repeat_edges(bytes, area.size());
                self.replace(small, |row| means(&bytes[row * factor..][..factor]))
            }
        };
        if !changed.is_empty() {
            let (reached, across) =
                (changed.grown(self.kernel.radius() as u32).within(self.small), self.small.chunks().end.x);
            for chunk in reached.chunks().squares() {
                let stale = &mut self.stale[(chunk.y * across + chunk.x) as usize];
                *stale = stale.with(reached.within(Area::of_chunk(chunk)));
            }
        }
    }

    /// Writes the rows of part of the smaller copy, and gives the texels around those that differ.
    #[inline(always)]
    fn replace(&mut self, area: Area, row_of: impl Fn(usize) -> [u8; SIDE]) -> Area {
        match area.size().x as usize {
            // With its width known, the usual case is compiled without loops.
            SIDE => self.replace_rows(area, SIDE, row_of),
            width => self.replace_rows(area, width, row_of),
        }
    }

    #[inline(always)]
    fn replace_rows(&mut self, area: Area, width: usize, row_of: impl Fn(usize) -> [u8; SIDE]) -> Area {
        let (mut columns, mut rows) = ([0_u8; SIDE], None);
        for (index, y) in area.rows().enumerate() {
            let first = self.sharp.place(area.min.x as usize, y);
            let (old, new) = (&mut self.sharp.bytes[first..][..width], row_of(index));
            let mut differs = 0;
            for ((old, &new), column) in old.iter_mut().zip(&new).zip(&mut columns) {
                (differs, *column) = (differs | (*old ^ new), *column | (*old ^ new));
                *old = new;
            }
            if differs != 0 {
                rows = Some((rows.map_or(y, |(first, _)| first), y));
            }
        }
        let Some((top, bottom)) = rows else { return Area::default() };
        let left = columns.iter().position(|&column| column != 0).unwrap_or(0) as u32;
        let right = columns.iter().rposition(|&column| column != 0).unwrap_or(0) as u32;
        Area {
            min: UVec2::new(area.min.x + left, top as u32),
            end: UVec2::new(area.min.x + right, bottom as u32) + 1,
        }
    }

    /// Blurs what has changed, and gives the chunks that must be read again.
    pub fn blur(&mut self) -> ChunkSet {
        let mut changed = ChunkSet::default();
        if self.stale.iter().all(|area| area.is_empty()) {
            return changed;
        }
        self.sharp.repeat_edges(self.small.end);
        let (factor, mut across) = (self.kernel.factor, Vec::new());
        for index in 0..self.stale.len() {
            let area = std::mem::take(&mut self.stale[index]);
            if !area.is_empty() {
                for strip in area.min.x as usize / STRIP..(area.end.x as usize).div_ceil(STRIP) {
                    self.blur_strip(strip * STRIP, area.rows(), &mut across);
                }
                // Enlarging blends each texel with its neighbours.
                let Area { min, end } = area.grown(u32::from(factor > 1));
                changed.add(Area { min: min * factor, end: end * factor }.within(self.texels).chunks());
            }
        }
        self.soft.repeat_edges(self.small.end);
        changed
    }

    /// Blurs `rows` of the strip that begins at `left`: first along each, then down. Fog is mostly
    /// even, and a strip is narrow enough to pass between its edges, where there is nothing to weigh.
    fn blur_strip(&mut self, left: usize, rows: Range<usize>, across: &mut Vec<Strip>) {
        let taps = 2 * self.kernel.radius();
        across.resize(across.len().max(rows.len() + taps), [0; STRIP]);
        // The value of the last row that was even, and how many such rows came one after another.
        let (mut even, mut run) = (0, 0);
        for (index, y) in (rows.start..rows.end + taps).enumerate() {
            let row = &self.sharp.bytes[y * self.sharp.stride + left..][..STRIP + taps];
            if is_even(row) {
                (even, run) = (row[0], if row[0] == even { run + 1 } else { 1 });
                across[index] = [even.into(); STRIP];
            } else {
                run = 0;
                across[index] = self.kernel.weigh(|tap| &row[tap..]);
            }
            if let Some(done) = index.checked_sub(taps) {
                let first = self.soft.place(left, y - taps);
                let soft = &mut self.soft.bytes[first..][..STRIP];
                if run > taps {
                    soft.fill(even);
                } else {
                    let sums = self.kernel.weigh(|tap| &across[done + tap]);
                    soft.iter_mut().zip(sums).for_each(|(byte, sum)| *byte = sum as u8);
                }
            }
        }
    }

    /// Gives each row of a blurred chunk to `take`, from the top down.
    #[inline]
    pub fn read(&self, chunk: UVec2, mut take: impl FnMut(&[u8])) {
        let (factor, area) = (self.kernel.factor as usize, Area::of_chunk(chunk).within(self.texels));
        let (left, top) = (area.min.x as usize / factor, area.min.y as usize / factor);
        if factor == 1 {
            return area.rows().for_each(|y| take(&self.soft.bytes[self.soft.place(left, y)..][..SIDE]));
        }
        // A texel lies between two of the smaller copy's, counted from the one before the chunk.
        let between = |at: usize| ((at + factor / 2) / factor, ((2 * at + factor + 1) % (2 * factor)) as u16);
        let (whole, bits) = (2 * factor as u16, factor.ilog2() + 1);
        let columns: [(usize, u16); SIDE] = std::array::from_fn(between);
        let enlarged = |row: usize| -> Sums {
            let small = &self.soft.bytes[(top + row) * self.soft.stride + left..][..SIDE / factor + 2];
            if is_even(small) {
                return [small[0].into(); SIDE];
            }
            let mix = |(x, share): (usize, u16)| {
                u16::from(small[x]) * (whole - share) + u16::from(small[x + 1]) * share
            };
            columns.map(|column| (mix(column) + whole / 2) >> bits)
        };
        let (mut row, mut above, mut below) = (0, enlarged(0), enlarged(1));
        for (upper, share) in (0..area.size().y as usize).map(between) {
            if upper > row {
                (row, above, below) = (upper, below, enlarged(upper + 1));
            }
            let mix = |x: usize| ((above[x] * (whole - share) + below[x] * share + whole / 2) >> bits) as u8;
            take(&std::array::from_fn::<u8, SIDE, _>(mix));
        }
    }

    /// The value from 0 to 1 at `at`, in texels from the corner, blended between the four around it.
    pub fn sample(&self, at: Vec2) -> f32 {
        let last = (self.small.end - 1).as_vec2();
        let at = (at / self.kernel.factor as f32 - 0.5).max(Vec2::ZERO).min(last);
        let (first, share) = (self.soft.place(at.x as usize, at.y as usize), at - at.floor());
        let [above, below] = [first, first + self.soft.stride].map(|place| {
            let [left, right] = [place, place + 1].map(|place| f32::from(self.soft.bytes[place]));
            left + (right - left) * share.x
        });
        (above + (below - above) * share.y) / f32::from(u8::MAX)
    }
}

#[inline(always)]
fn is_even(row: &[u8]) -> bool {
    const WORD: usize = size_of::<u64>();
    let Some(last) = row.last_chunk::<WORD>() else { return row.iter().all(|&byte| byte == row[0]) };
    let differs = |word: &[u8; WORD]| u64::from_ne_bytes(*word) ^ u64::from_ne_bytes([row[0]; WORD]);
    differs(last) == 0 && row.as_chunks().0.iter().all(|word| differs(word) == 0)
}

/// Fills the part of a chunk beyond `size` with the nearest texel inside.
fn repeat_edges(bytes: &mut Bytes, size: UVec2) {
    let [width, height] = size.to_array().map(|side| side as usize);
    for row in bytes.iter_mut().filter(|_| width < SIDE) {
        let last = row[width - 1];
        row[width..].fill(last);
    }
    let last = bytes[height - 1];
    bytes[height..].fill(last);
}

/// The mean of each square block in a band of rows, whose number is a power of two.
#[inline]
fn means(band: &[[u8; SIDE]]) -> [u8; SIDE] {
    let mut sums: Sums = [0; SIDE];
    band.iter().for_each(|row| sums.iter_mut().zip(row).for_each(|(sum, &byte)| *sum += u16::from(byte)));
    let (mut means, bits) = ([0; SIDE], 2 * band.len().ilog2());
    for (mean, block) in means.iter_mut().zip(sums.chunks_exact(band.len())) {
        *mean = ((block.iter().map(|&sum| u32::from(sum)).sum::<u32>() + (1 << bits) / 2) >> bits) as u8;
    }
    means
}
