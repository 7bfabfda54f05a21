//! The tile codec `spans-ac1`: each ray is predicted from the direction before it and from the
//! cells to its left and above, and what the prediction misses is arithmetic-coded.
//!
//! Stored maps depend on every detail here. A change is a new codec, with a new name.

use crate::coder::{Coder, Decoder, Encoder, Odds};
use crate::spans::{BOUNDARIES, Ray};

/// Cells on a tile's side.
pub(crate) const TILE_SIZE: u32 = 16;
/// Cells in a tile.
pub(crate) const TILE_CELLS: usize = (TILE_SIZE * TILE_SIZE) as usize;
/// The name that manifests give this codec.
pub(super) const NAME: &str = "spans-ac1";

/// A tile's cells, row by row, with `directions` rays each.
pub(crate) struct Rays {
    pub directions: usize,
    /// Whether each cell has ground to see from. The rays of the others are not stored.
    pub open: [bool; TILE_CELLS],
    pub rays: Vec<Ray>,
}

impl Rays {
    pub fn new(directions: u32) -> Self {
        let directions = directions as usize;
        Self { directions, open: [false; TILE_CELLS], rays: vec![Ray::CLEAR; TILE_CELLS * directions] }
    }

    pub fn of(&self, cell: usize) -> &[Ray] {
        &self.rays[cell * self.directions..][..self.directions]
    }

    pub fn of_mut(&mut self, cell: usize) -> &mut [Ray] {
        &mut self.rays[cell * self.directions..][..self.directions]
    }
}

/// Appends the tile to `header`.
pub(super) fn encode(mut tile: Rays, steps: u32, header: Vec<u8>) -> Vec<u8> {
    let mut encoder = Encoder::new(header);
    Model::new(steps).tile(&mut encoder, &mut tile);
    encoder.finish()
}

/// Any bytes decode to well-formed rays.
pub(super) fn decode(bytes: &[u8], directions: u32, steps: u32) -> Rays {
    let mut tile = Rays::new(directions);
    Model::new(steps).tile(&mut Decoder::new(bytes), &mut tile);
    tile
}

/// The rays that are known when one is coded.
struct Around {
    /// This cell's previous two directions, the nearer first.
    own: [Ray; 2],
    /// For the cells to the left, above and above left: this direction, then the previous one.
    beside: [[Ray; 2]; 3],
}

/// Odds for one signed whole number.
#[derive(Clone, Copy)]
struct Number {
    zero: Odds,
    negative: Odds,
    /// Whether the size has more binary digits, for either sign.
    longer: [[Odds; 8]; 2],
    /// The digit after the leading one, by length.
    second: [Odds; 8],
}

impl Number {
    const EVEN: Self = Self {
        zero: Odds::EVEN,
        negative: Odds::EVEN,
        longer: [[Odds::EVEN; 8]; 2],
        second: [Odds::EVEN; 8],
    };

    /// Codes `value`, which is within ±255.
    #[inline(always)]
    fn code(&mut self, coder: &mut impl Coder, value: i32) -> i32 {
        if coder.bit(&mut self.zero, value == 0) {
            return 0;
        }
        let negative = coder.bit(&mut self.negative, value < 0);
        let (size, mut digits) = (value.abs(), 0);
        while digits < 7
            && coder.bit(&mut self.longer[usize::from(negative)][digits], size >> (digits + 1) != 0)
        {
            digits += 1;
        }
        let (mut coded, mut even) = (1, Odds::EVEN);
        for digit in (0..digits).rev() {
            let odds = if coded == 1 { &mut self.second[digits] } else { &mut even };
            coded = coded * 2 + i32::from(coder.bit(odds, size >> digit & 1 == 1));
            even = Odds::EVEN;
        }
        if negative { -coded } else { coded }
    }
}

struct Model {
    steps: i32,
    open: [Odds; 4],
    empty: [Odds; 4],
    /// Whether a run of directions that is clear in the neighbours is clear here too.
    run: [Odds; 2],
    counts: Vec<Number>,
    boundaries: Vec<Number>,
}

/// Directions that one flag can pass over.
const RUN: usize = 8;

impl Model {
    fn new(steps: u32) -> Self {
        let (open, empty, run) = ([Odds::EVEN; 4], [Odds::EVEN; 4], [Odds::EVEN; 2]);
        let (counts, boundaries) = (vec![Number::EVEN; 256], vec![Number::EVEN; 128]);
        Self { steps: steps as i32, open, empty, run, counts, boundaries }
    }

    /// Codes the tile in place: an encoder leaves it as it is, and a decoder fills it.
    fn tile(&mut self, coder: &mut impl Coder, tile: &mut Rays) {
        let (side, directions) = (TILE_SIZE as usize, tile.directions);
        let blank = vec![Ray::CLEAR; directions];
        let mut empty = [true; TILE_CELLS];
        for cell in 0..TILE_CELLS {
            let known = |other: Option<usize>| other.filter(|&other| tile.open[other]);
            let (left, up) = (known((cell % side > 0).then(|| cell - 1)), known(cell.checked_sub(side)));
            let corner = known(left.and(up).map(|up| up - 1));
            let context = usize::from(left.is_some()) * 2 + usize::from(up.is_some());
            tile.open[cell] = coder.bit(&mut self.open[context], tile.open[cell]);
            if !tile.open[cell] {
                continue;
            }
            let (before, rest) = tile.rays.split_at_mut(cell * directions);
            let rays = &mut rest[..directions];
            let context = [left, up].map(|other| usize::from(other.is_none_or(|other| empty[other])));
            empty[cell] = coder.bit(&mut self.empty[context[0] * 2 + context[1]], *rays == *blank);
            if !empty[cell] {
                let beside = [left.or(up), up.or(left), corner.or(left).or(up)];
                let rays_of = |other: usize| &before[other * directions..][..directions];
                self.cell(coder, rays, beside.map(|other| other.map_or(&blank[..], rays_of)));
            }
        }
    }

    #[inline(always)]
    fn cell(&mut self, coder: &mut impl Coder, rays: &mut [Ray], beside: [&[Ray]; 3]) {
        let clear = |rays: &[Ray]| rays.iter().fold(u64::MAX, |all, ray| all & ray.0) == u64::MAX;
        let mut around = Around { own: [Ray::CLEAR; 2], beside: [[Ray::CLEAR; 2]; 3] };
        for first in (0..rays.len()).step_by(RUN) {
            let run = first..rays.len().min(first + RUN);
            if around.own[0] == Ray::CLEAR && clear(&beside[0][run.clone()]) {
                let context = usize::from(clear(&beside[1][run.clone()]));
                if coder.bit(&mut self.run[context], clear(&rays[run.clone()])) {
                    around.beside = beside.map(|rays| [rays[run.end - 1]; 2]);
                    continue;
                }
            }
            for direction in run {
                for (pair, rays) in around.beside.iter_mut().zip(beside) {
                    *pair = [rays[direction], pair[0]];
                }
                rays[direction] = self.ray(coder, rays[direction], &around);
                around.own = [rays[direction], around.own[0]];
            }
        }
    }

    #[inline(always)]
    fn ray(&mut self, coder: &mut impl Coder, ray: Ray, around: &Around) -> Ray {
        let ([previous, older], [left, up, corner]) = (around.own, around.beside);
        let before = previous.len();
        let compare = |other: Ray| usize::from(other.len() > before) + usize::from(other.len() >= before);
        let ending = before > 0 && i32::from(previous.get(before - 1)) + 4 >= self.steps;
        let trend = |pair: [Ray; 2]| compare(pair[0]) * 2 + usize::from(pair[1].len() == before);
        let kind = if ending { 3 } else { before.min(2) };
        let context = (kind * 6 + trend(left)) * 6 + trend(up);
        let change = self.counts[context].code(coder, ray.len() as i32 - before as i32);
        let count = (before as i32 + change).clamp(0, BOUNDARIES as i32) as usize;

        let alike = |ray: Ray| ray.len() == count;
        let (mut coded, mut least) = (Ray::CLEAR, 0);
        for index in 0..count {
            let at = |ray: Ray| i32::from(ray.get(index));
            let (guess, context) = if count == before {
                // How far the boundary moved in the neighbours, and last time in this cell.
                let own = if alike(older) { at(previous) - at(older) } else { 0 };
                let moved =
                    |[now, then]: [Ray; 2]| if alike(now) && alike(then) { at(now) - at(then) } else { own };
                let (a, b) = (moved(left), moved(up));
                let middle = own.min(a.max(b)).max(a.min(b));
                let lean = (a + b + own - 3 * middle).clamp(-2, 2);
                let planar = if alike(left[0]) && alike(up[0]) && alike(corner[0]) {
                    (at(left[0]) + at(up[0]) - at(corner[0]) - at(previous) - middle).clamp(-2, 2)
                } else {
                    0
                };
                let pace = if middle.abs() > 2 { 3 } else { middle.signum() + 1 };
                (at(previous) + middle, ((pace * 5 + lean + 2) * 5 + planar + 2) as usize)
            } else if alike(left[0]) {
                (at(left[0]), 100)
            } else if alike(up[0]) {
                (at(up[0]), 101)
            } else {
                // The first boundary of the previous direction that could still be this one.
                let next =
                    (0..before).map(|index| i32::from(previous.get(index))).find(|&next| next > least + 1);
                (
                    next.unwrap_or(if index + 1 == count { self.steps } else { least }),
                    102 + usize::from(next.is_some()),
                )
            };
            let guess = guess.max(least).min(254);
            let boundary = (guess + self.boundaries[context].code(coder, at(ray) - guess)).max(least);
            if boundary > 254 {
                break;
            }
            (coded, least) = (coded.with(index, boundary as u8), boundary + 1);
        }
        coded
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_tile(seed: u64) -> Rays {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut tile = Rays::new(21);
        tile.open = std::array::from_fn(|_| random.u8(..5) > 0);
        for cell in (0..TILE_CELLS).filter(|cell| cell % 7 > 0) {
            for ray in tile.of_mut(cell).iter_mut().skip(random.usize(..20)) {
                let count = random.usize(..12).min(seed as usize % 9);
                let mut boundaries: Vec<u8> = (0..count).map(|_| random.u8(..=254)).collect();
                boundaries.sort_unstable();
                boundaries.dedup();
                *ray = boundaries.iter().enumerate().fold(Ray::CLEAR, |ray, (at, &b)| ray.with(at, b));
            }
        }
        tile
    }

    #[test]
    fn tiles_come_back_exactly() {
        for seed in 0..18 {
            let (tile, back) =
                (random_tile(seed), decode(&encode(random_tile(seed), 254, Vec::new()), 21, 254));
            assert_eq!(tile.open, back.open);
            assert!(
                (0..TILE_CELLS).all(|cell| !tile.open[cell] || tile.of(cell) == back.of(cell)),
                "seed {seed}"
            );
        }
    }

    #[test]
    fn noise_decodes_to_ascending_boundaries() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20 {
            let noise: Vec<u8> = (0..random.usize(..4000)).map(|_| random.u8(..)).collect();
            for ray in decode(&noise, 12, 100).rays {
                assert!((1..ray.len()).all(|index| ray.get(index - 1) < ray.get(index)));
            }
        }
    }
}
