//! Divides the ground into enclosures, which no cliff and no wall of a mesh or an object crosses.

use super::Style;
use crate::cpu_fog::chunks::{Area, Bits, CHUNK, SIDE, set_bits};
use crate::level::Rect;
use crate::sight::Sight;
use glam::{UVec2, Vec2, Vec3};

/// Metres on the side of an enclosure among walls, at most, so that one behind a wall does not
/// count as seen for lying round the corner from one that is.
const WIDEST: f32 = 4.0;
/// Metres above the ground at which neighbouring texels are tried for a wall between them, at least.
const LEAST_LIFT: f32 = 0.3;

/// The share of a texel by which a line between two goes on past each.
const OVERSHOOT: f32 = 0.02;

/// Texels of one chunk that no wall divides.
pub(super) struct Enclosure {
    /// The terrain's region that it is part of, or 0 if it must be confirmed by itself.
    pub region: u16,
    /// The chunk's row that is the first of `rows`.
    pub first_row: usize,
    pub rows: Box<[u64]>,
    /// One for each of `rows`, if a door could divide it. None can divide a whole region of terrain
    /// from the others.
    pub links: Option<Box<[Links]>>,
}

/// The texels of a row that have no wall between them and the next to the right, and the one below.
#[derive(Clone, Copy, Default)]
pub(super) struct Links {
    pub right: u64,
    pub down: u64,
}

impl Enclosure {
    fn new(region: u16, bits: &Bits, links: Option<&[Links; SIDE]>) -> Self {
        let first_row = bits.iter().position(|&row| row != 0).unwrap_or(0);
        let end = bits.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1);
        Self {
            region,
            first_row,
            rows: bits[first_row..end].into(),
            links: links.map(|links| links[first_row..end].into()),
        }
    }
}

/// The enclosures of a chunk whose texels with ground are `ground`. Faces need none, as their shadows are exact.
pub(super) fn find(sight: &Sight, style: Style, chunk: UVec2, ground: &Bits) -> Vec<Enclosure> {
    let mut found = match sight.level().properties() {
        level if level.has_only_faces() => Vec::new(),
        level if level.is_thicker_than(style.offset) => regions(sight, style, chunk, ground),
        _ => flooded(sight, style, chunk, ground),
    };
    if sight.level().properties().is_unmapped && !sight.level().properties().is_upper {
        found.extend(among_unmapped(sight, style, chunk, ground));
    }
    found
}

/// The rooms of a chunk that the parts which no region knows have walled in and roofed over. The shadows of
/// their walls are exact, and those of roofs are not.
fn among_unmapped(sight: &Sight, style: Style, chunk: UVec2, ground: &Bits) -> Vec<Enclosure> {
    let (level, lift) = (sight.level(), sight.target_height().max(LEAST_LIFT));
    let lifted = |texel: UVec2| {
        let point = center(style, chunk, texel);
        Vec3::new(point.x, level.rough_ground(point) + lift, point.y)
    };
    let is_roofed = |texel: UVec2| {
        !level.clear_of_unmapped(lifted(texel), lifted(texel).with_y(level.bounds().max.y + lift))
    };
    let links = link(ground, |a, b| {
        let (from, to) = (lifted(a), lifted(b));
        // A ray stops a little short of its end.
        level.clear_of_unmapped(from.lerp(to, -OVERSHOOT), from.lerp(to, 1.0 + OVERSHOOT))
    });
    let (mut left, mut found) = (*ground, Vec::new());
    while let Some(row) = left.iter().position(|&row| row != 0) {
        let mut bits = [0; SIDE];
        bits[row] = lowest_bit(left[row]);
        flood(&mut bits, &mut left, &links);
        let mut texels = (0..CHUNK).flat_map(|y| set_bits(bits[y as usize]).map(move |x| UVec2::new(x, y)));
        found.extend(texels.all(is_roofed).then(|| Enclosure::new(0, &bits, None)));
    }
    found
}

/// The links between those neighbours among the texels of `ground` that are `joined`.
fn link(ground: &Bits, mut joined: impl FnMut(UVec2, UVec2) -> bool) -> [Links; SIDE] {
    let mut links = [Links::default(); SIDE];
    for texel in (0..CHUNK).flat_map(|y| set_bits(ground[y as usize]).map(move |x| UVec2::new(x, y))) {
        let mut link = |next: UVec2| {
            let linked = next.max_element() < CHUNK
                && ground[next.y as usize] >> next.x & 1 == 1
                && joined(texel, next);
            u64::from(linked) << texel.x
        };
        links[texel.y as usize].right |= link(texel + UVec2::X);
        links[texel.y as usize].down |= link(texel + UVec2::Y);
    }
    links
}

fn regions(sight: &Sight, style: Style, chunk: UVec2, ground: &Bits) -> Vec<Enclosure> {
    let (columns, mut regions) = (sight.level().columns(), Vec::<(u16, Bits)>::new());
    for (row, x) in (0..SIDE).flat_map(|row| set_bits(ground[row]).map(move |x| (row, x))) {
        let region = columns.region_at(center(style, chunk, UVec2::new(x, row as u32)));
        let place = regions.iter().rposition(|&(other, _)| other == region).unwrap_or_else(|| {
            regions.push((region, [0; SIDE]));
            regions.len() - 1
        });
        regions[place].1[row] |= 1 << x;
    }
    regions
        .iter()
        .filter(|(region, _)| *region != 0)
        .map(|(region, bits)| Enclosure::new(*region, bits, None))
        .collect()
}

/// Floods each small square of texels, as far as a level line passes from one to the next.
fn flooded(sight: &Sight, style: Style, chunk: UVec2, ground: &Bits) -> Vec<Enclosure> {
    let (level, columns) = (sight.level(), sight.level().columns());
    let (lift, side) =
        (sight.target_height().max(LEAST_LIFT), ((WIDEST / style.layout.texel) as u32).clamp(1, CHUNK));
    let mut heights = [[None; SIDE]; SIDE];
    let mut lifted = |texel: UVec2| {
        let point = center(style, chunk, texel);
        let height = heights[texel.y as usize][texel.x as usize].get_or_insert_with(|| level.ground(point));
        Vec3::new(point.x, height.unwrap_or(f32::NAN) + lift, point.y)
    };
    let mut joined = |a: UVec2, b: UVec2| {
        let [here, there] = [a, b].map(|texel| columns.index_at(center(style, chunk, texel)));
        let side_by_side = style.layout.texel <= columns.raster.size.min_element()
            || columns.room(here) >= style.layout.texel;
        let same_region = columns.region[here] == columns.region[there];
        if side_by_side && same_region && columns.region[here] != 0 {
            return true;
        }
        // A line from texel to texel would climb over a cliff.
        if !same_region && !level.properties().is_stepped {
            return false;
        }
        let (from, to) = (lifted(a), lifted(b));
        (from.y - to.y).abs() < lift && level.clear_through(from, to)
    };
    let square_of = |texel: UVec2| {
        let min = texel / side * side;
        Area { min, end: (min + side).min(UVec2::splat(CHUNK)) }
    };
    let links = link(ground, |texel, next| square_of(texel).contains(next) && joined(texel, next));

    let (mut left, mut found) = (*ground, Vec::new());
    while let Some(row) = left.iter().position(|&row| row != 0) {
        let (square, mut bits) = (square_of(UVec2::new(left[row].trailing_zeros(), row as u32)), [0; SIDE]);
        let rows = square.rows();
        bits[row] = lowest_bit(left[row]);
        flood(&mut bits[rows.clone()], &mut left[rows.clone()], &links[rows]);
        // Far from every wall, the profile cannot have come through one unless the region is another.
        let Rect { min, max } =
            Area { min: chunk * CHUNK + square.min, end: chunk * CHUNK + square.end }.on(style.layout);
        let middle = columns.index_at((min + max) / 2.0);
        let clear =
            columns.room(middle) >= (max - min).max_element() / 2.0 + style.offset + sight.tolerance().leak;
        found.push(Enclosure::new(if clear { columns.region[middle] } else { 0 }, &bits, Some(&links)));
    }
    found
}

pub(super) fn lowest_bit(word: u64) -> u64 {
    word & word.wrapping_neg()
}

/// Grows `reached` along `links` as far as `left` goes, and takes it out of that.
pub(super) fn flood(reached: &mut [u64], left: &mut [u64], links: &[Links]) {
    let (mut growing, rows) = (true, reached.len());
    while std::mem::take(&mut growing) {
        for row in (0..rows).chain((0..rows).rev()) {
            let from_above = row.checked_sub(1).map_or(0, |above| reached[above] & links[above].down);
            let from_below = reached.get(row + 1).map_or(0, |below| below & links[row].down);
            let (mut bits, right) = (reached[row] | (from_above | from_below) & left[row], links[row].right);
            while let more @ 1.. = ((bits & right) << 1 | (bits >> 1) & right) & left[row] & !bits {
                bits |= more;
            }
            growing |= bits != std::mem::replace(&mut reached[row], bits);
        }
    }
    left.iter_mut().zip(reached).for_each(|(left, reached)| *left &= !*reached);
}

/// The centre of a texel that is counted from its chunk's corner.
#[inline]
pub(super) fn center(style: Style, chunk: UVec2, texel: UVec2) -> Vec2 {
    style.layout.center(chunk.x * CHUNK + texel.x, chunk.y * CHUNK + texel.y)
}
