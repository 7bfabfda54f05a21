//! Keeps sight out of places that cliffs or a mesh's walls shut off.
//!
//! A profile holds no wall's thickness, so it can reach through one. An enclosure is therefore lit
//! only if a few exact rays show that the viewer sees into it.

use super::Style;
use super::enclosures::{Enclosure, Links, center, flood, lowest_bit};
use super::mask::Piece;
use crate::cpu_fog::chunks::{CHUNK, bit_range, set_bits};
use crate::level::{Placed, Rect};
use crate::sight::Observer;
use glam::{UVec2, Vec2};
use std::ops::Range;

/// Blockers in one enclosure beyond which trying each texel is cheaper than dividing it at each.
const MOST_DOORS: usize = 4;
/// Metres around a door that count as part of it, against rounding.
const DOOR_MARGIN: f32 = 0.005;

/// Checks one viewer's footprint, chunk by chunk.
pub(super) struct Inspector<'a> {
    observer: &'a Observer<'a>,
    style: Style,
    /// The regions beside its own that the viewer is known to see into.
    confirmed: Vec<u16>,
}

impl<'a> Inspector<'a> {
    pub fn new(observer: &'a Observer<'a>, style: Style) -> Self {
        Self { observer, style, confirmed: Vec::new() }
    }

    /// Clears the texels of `piece` in those of `enclosures` that the viewer does not see into.
    #[inline]
    pub fn inspect(&mut self, enclosures: &[Enclosure], piece: &mut Piece) {
        for enclosure in enclosures {
            let region = enclosure.region;
            if region == 0 || region != self.observer.region && !self.confirmed.contains(&region) {
                self.confirm(enclosure, piece);
            }
        }
    }

    fn confirm(&mut self, enclosure: &Enclosure, piece: &mut Piece) {
        let first = enclosure.first_row.max(piece.first_row);
        let end = (enclosure.first_row + enclosure.rows.len()).min(piece.first_row + piece.rows.len());
        let lit = |row: usize| enclosure.rows[row - enclosure.first_row] & piece.rows[row - piece.first_row];
        if (first..end).all(|row| lit(row) == 0) {
            return;
        }
        let (chunk, mut parts) = (piece.chunk, vec![(first..end).map(lit).collect::<Vec<_>>()]);
        if let Some(links) = enclosure.links.as_ref().filter(|_| self.observer.near_blockers) {
            let links = &links[first - enclosure.first_row..end - enclosure.first_row];
            parts = self.divide(chunk, first..end, parts.remove(0), links);
        }
        for part in parts {
            let part: Vec<_> = (first..).zip(part).filter(|&(_, bits)| bits != 0).collect();
            if !self.sees_into(chunk, &part) {
                part.iter().for_each(|&(row, bits)| piece.rows[row - piece.first_row] &= !bits);
            } else if enclosure.region != 0 {
                self.confirmed.push(enclosure.region);
            }
        }
    }

    /// The parts into which the blockers among some lit texels divide them. Each may be a shut door.
    fn divide(&self, chunk: UVec2, rows: Range<usize>, mut lit: Vec<u64>, links: &[Links]) -> Vec<Vec<u64>> {
        let columns = lit.iter().fold(0, |all, row| all | row);
        let corners = [(columns.trailing_zeros(), rows.start), (columns.ilog2(), rows.end - 1)];
        let [min, max] = corners.map(|(x, row)| center(self.style, chunk, UVec2::new(x, row as u32)));
        let mut doors = Vec::new();
        let crowded =
            self.observer.sight.blockers.any_near((min + max) / 2.0, min.distance(max) / 2.0, |placed| {
                let Rect { min: from, max: to } = placed.area();
                if from.cmple(max).all() && to.cmpge(min).all() {
                    doors.push(*placed);
                }
                doors.len() > MOST_DOORS
            });
        if doors.is_empty() {
            return vec![lit];
        }

        let mut links = if crowded { vec![Links::default(); links.len()] } else { links.to_vec() };
        for (door, face) in doors.iter().flat_map(|door| [(door, -1.0), (door, 1.0)]) {
            let mut sides = (rows.start..).map(|row| self.in_front_of(door, face, chunk, row)).peekable();
            for links in &mut links {
                let (Some(side), Some(&below)) = (sides.next(), sides.peek()) else { break };
                links.right &= !(side ^ side >> 1);
                links.down &= !(side ^ below);
            }
        }
        let next_part = || {
            let (row, mut part) = (lit.iter().position(|&bits| bits != 0)?, vec![0; lit.len()]);
            part[row] = lowest_bit(lit[row]);
            flood(&mut part, &mut lit, &links);
            Some(part)
        };
        std::iter::from_fn(next_part).collect()
    }

    /// The texels of a chunk's row that lie on one side of a door's front or back: `face` is 1 or -1.
    fn in_front_of(&self, door: &Placed, face: f32, chunk: UVec2, row: usize) -> u64 {
        let normal = if door.blocker.size.x < door.blocker.size.z { door.axis } else { door.axis.perp() };
        let first: Vec2 = center(self.style, chunk, UVec2::new(0, row as u32)) - door.blocker.center;
        let half = door.blocker.size.x.min(door.blocker.size.z) / 2.0 + DOOR_MARGIN;
        let (depth, step) = (first.dot(normal) - face * half, normal.x * self.style.layout.texel);
        // A row that runs along the door crosses its plane infinitely far off, which the cast clamps.
        let before = bit_range(0..((-depth / step).ceil() as u32).min(u64::BITS));
        if step.is_sign_negative() { before } else { !before }
    }

    /// Tries the middle texel, the nearest, and one at each side.
    fn sees_into(&self, chunk: UVec2, lit: &[(usize, u64)]) -> bool {
        let (Some(&first), Some(&last)) = (lit.first(), lit.last()) else { return false };
        let (Style { layout, offset, interpolate, .. }, eye) = (self.style, self.observer.viewer.position);
        let point = |(row, x): (usize, u32)| center(self.style, chunk, UVec2::new(x, row as u32));
        let middle_of = |(row, bits): (usize, u64)| {
            (row, set_bits(bits).nth(bits.count_ones() as usize / 2).unwrap_or(0))
        };
        let nearest = || {
            let column = (((eye.x - layout.origin.x) / layout.texel) as u32).saturating_sub(chunk.x * CHUNK);
            let beside_eye = lit.iter().flat_map(|&(row, bits)| {
                let (left, right) = (bits & bit_range(0..column), bits & !bit_range(0..column));
                left.checked_ilog2().into_iter().chain(set_bits(right).take(1)).map(move |x| (row, x))
            });
            let distance = |texel| point(texel).distance_squared(eye);
            beside_eye.min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
        };
        let lights = |texel| self.observer.lights(point(texel), offset, interpolate);
        let middle = lit[lit.len() / 2];
        lights(middle_of(middle))
            || nearest().is_some_and(lights)
            || lit.len() > 2 && [first, last].map(middle_of).into_iter().any(lights)
            || lit.len() > 2
                && [middle.1.trailing_zeros(), middle.1.ilog2()].into_iter().any(|x| lights((middle.0, x)))
    }
}
