//! What drawing and erasing make of a list of lines. Links replay both, so they must stay as they are.

use crate::modelling::segments::{share_along, stretches};
use fogline::glam::Vec2;
use fogline::level::{Line, LineKind};

/// Metres within which two points are one, and a stretch lies on another.
const TOUCHING: f32 = 0.002;
/// A door or a window also replaces a wall that strays from it by this share of its width, as a round tower's
/// does, but by no more than these metres.
const STRAY: f32 = 0.15;
const MOST_STRAY: f32 = 0.3;
/// The cosine of the widest angle at which one stretch runs along another.
const ALONG: f32 = 0.8;

/// `lines` with one more, in place of those that it runs along. It is as high as the highest.
pub fn with_drawn(lines: &[Line], kind: LineKind, ends: [Vec2; 2]) -> Vec<Line> {
    let mut drawn = Line::new(kind, ends);
    drawn.height = lines.iter().fold(drawn.height, |height, line| height.max(line.height));
    let stray = if kind == LineKind::Wall { 0.0 } else { STRAY * ends[0].distance(ends[1]) };
    let cut = Cut { ends, reach: stray.clamp(TOUCHING, MOST_STRAY) };
    lines.iter().flat_map(|line| cut.remains(line)).chain([drawn]).collect()
}

/// `lines` without what lies between two points.
pub fn with_erased(lines: &[Line], ends: [Vec2; 2]) -> Vec<Line> {
    lines.iter().flat_map(|line| Cut { ends, reach: TOUCHING }.remains(line)).collect()
}

/// Takes out what runs along the stretch between its `ends`, within `reach` metres of it.
struct Cut {
    ends: [Vec2; 2],
    reach: f32,
}

impl Cut {
    /// The first and the last point of a stretch that are taken, if any is.
    fn taken(&self, stretch @ [from, to]: [Vec2; 2]) -> Option<[Vec2; 2]> {
        let way = (self.ends[1] - self.ends[0]).normalize_or_zero();
        if way.dot(to - from).abs() < ALONG * from.distance(to) {
            return None;
        }
        let [a, b] = self.ends.map(|end| share_along(stretch, end).clamp(0.0, 1.0));
        let taken = [a.min(b), a.max(b)].map(|share| from.lerp(to, share));
        let is_near = |at: &Vec2| way.perp_dot(*at - self.ends[0]).abs() <= self.reach;
        (taken[0].distance(taken[1]) > TOUCHING && taken.iter().all(is_near)).then_some(taken)
    }

    /// Leads a wall that was cut off at its last point on to the cut, so that no gap is left.
    fn join(&self, points: &mut Vec<Vec2>) {
        let Some(at) = points.pop() else { return };
        let on_cut = self.ends[0].lerp(self.ends[1], share_along(self.ends, at).clamp(0.0, 1.0));
        let joint = self.ends.into_iter().find(|end| end.distance(on_cut) <= self.reach).unwrap_or(on_cut);
        points.extend((at.distance(joint) > TOUCHING).then_some(at).into_iter().chain([joint]));
    }

    /// What is left of a line. A solid shape that is cut open is solid no more.
    fn remains(&self, line: &Line) -> Vec<Line> {
        let (mut pieces, mut piece, mut is_cut) = (Vec::new(), line.points[..1].to_vec(), false);
        for stretch @ [from, to] in stretches(line) {
            if let Some([first, last]) = self.taken(stretch) {
                piece.extend((first.distance(from) > TOUCHING).then_some(first));
                pieces.push((std::mem::take(&mut piece), [is_cut, true]));
                piece.extend((last.distance(to) > TOUCHING).then_some(last));
                is_cut = true;
            }
            piece.push(to);
        }
        if !is_cut {
            return vec![line.clone()];
        }
        pieces.push((piece, [true, false]));
        let finish = |(mut points, cut_ends): (Vec<Vec2>, [bool; 2])| {
            for is_cut in cut_ends {
                points.reverse();
                if is_cut {
                    self.join(&mut points);
                }
            }
            let mut piece = line.clone();
            (piece.points, piece.solid) = (points, false);
            piece
        };
        pieces.into_iter().filter(|(points, _)| points.len() > 1).map(finish).collect()
    }
}
