//! Whether segments on a plane shut one point off from another, within a corridor.
//!
//! They do if they hold a loop that crosses the straight way between the points an odd number of times. All that is
//! outside the corridor counts as one segment. A union-find that keeps parities meets such a loop as it is closed.

use crate::level::{Rect, nearest_on};
use crate::math;
use glam::Vec2;

/// Metres within which two segments touch.
pub(super) const TOUCH: f32 = 5e-4;

/// The way runs from (0, 0) to (`length`, 0), inside `corridor`.
pub(super) fn divides(segments: &[[Vec2; 2]], length: f32, corridor: Rect) -> bool {
    let crosses_way = |from: Vec2, to: Vec2| {
        (from.y > 0.0) != (to.y > 0.0)
            && (0.0..length).contains(&(from.x + (to.x - from.x) * from.y / (from.y - to.y)))
    };
    let mut pieces: Vec<_> = segments.iter().filter_map(|&segment| within(segment, corridor)).collect();
    pieces.sort_unstable_by(|a, b| a.ends[0].x.total_cmp(&b.ends[0].x));
    let (outside, mut sets) = (pieces.len(), Sets((0..=pieces.len()).map(|index| (index, false)).collect()));
    // A parity is that of the way from one piece's first end to another's.
    for (index, &Piece { ends: [from, to], leaves }) in pieces.iter().enumerate() {
        if (leaves[0] && sets.join(index, outside, false))
            || (leaves[1] && sets.join(index, outside, crosses_way(from, to)))
        {
            return true;
        }
        for (other, piece) in
            pieces.iter().enumerate().skip(index + 1).take_while(|(_, it)| it.ends[0].x <= to.x + TOUCH)
        {
            let Some([own, theirs]) = contact([from, to], piece.ends) else { continue };
            if sets.join(
                index,
                other,
                crosses_way(from, own) ^ crosses_way(own, theirs) ^ crosses_way(theirs, piece.ends[0]),
            ) {
                return true;
            }
        }
    }
    false
}

/// The part of a segment that is in the corridor, from its lower x.
struct Piece {
    ends: [Vec2; 2],
    /// Whether each end is on the corridor's border.
    leaves: [bool; 2],
}

fn within([a, b]: [Vec2; 2], Rect { min, max }: Rect) -> Option<Piece> {
    let (from, to) = if a.x <= b.x { (a, b) } else { (b, a) };
    let span = math::clip((0.0, 1.0), from.x, to.x - from.x, min.x, max.x)?;
    let (first, last) = math::clip(span, from.y, to.y - from.y, min.y, max.y)?;
    let ends = [first, last].map(|share| from.lerp(to, share));
    Some(Piece { ends, leaves: ends.map(|end| (end - min).min(max - end).min_element() <= TOUCH) })
}

/// A point on each of two segments, where they touch.
fn contact(one: [Vec2; 2], other: [Vec2; 2]) -> Option<[Vec2; 2]> {
    if !Rect::holding(&one).grown(TOUCH).overlaps(Rect::holding(&other)) {
        return None;
    }
    let (along, across, gap) = (one[1] - one[0], other[1] - other[0], other[0] - one[0]);
    let crossing = one[0] + along * (gap.perp_dot(across) / along.perp_dot(across));
    let pair = |near: Vec2| [one, other].map(|edge| nearest_on(edge, near));
    one.into_iter()
        .chain(other)
        .chain([crossing])
        .map(pair)
        .find(|[a, b]| a.distance_squared(*b) <= TOUCH * TOUCH)
}

/// For each member, its parent and the parity of the way there.
struct Sets(Vec<(usize, bool)>);

impl Sets {
    fn root(&mut self, mut member: usize) -> (usize, bool) {
        let mut parity = false;
        while self.0[member].0 != member {
            let (parent, step) = self.0[member];
            self.0[member] = (self.0[parent].0, step ^ self.0[parent].1);
            (member, parity) = (self.0[member].0, parity ^ self.0[member].1);
        }
        (member, parity)
    }

    /// Says whether that closes an odd loop.
    fn join(&mut self, one: usize, other: usize, parity: bool) -> bool {
        let ((one, first), (other, second)) = (self.root(one), self.root(other));
        if one != other {
            self.0[one] = (other, first ^ second ^ parity);
        }
        one == other && first ^ second ^ parity
    }
}
