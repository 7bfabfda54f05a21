//! Convex outlines on the ground, and flat convex pieces of surface in space.

use glam::{Vec2, Vec3, Vec3Swizzles};

/// Metres by which a corner must stand out of an outline to be kept.
const LEAST_CORNER: f32 = 0.002;

/// Corners that turn from +X towards +Z. One or two make a point or a line.
#[derive(Clone, PartialEq)]
pub(in crate::level) struct Hull(pub Vec<Vec2>);

impl Hull {
    /// By Andrew's monotone chain.
    pub(super) fn of(points: impl Iterator<Item = Vec2>) -> Self {
        let mut points: Vec<_> = points.collect();
        points.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
        points.dedup();
        let mut corners = Vec::new();
        for _ in 0..2 {
            let start = corners.len();
            for &point in &points {
                while let [.., a, b] = corners[start..]
                    && Vec2::perp_dot(b - a, point - a) <= 0.0
                {
                    corners.pop();
                }
                corners.push(point);
            }
            corners.truncate(corners.len().saturating_sub(1).max(1));
            points.reverse();
        }
        let mut index = 0;
        while index < corners.len() && corners.len() > 2 {
            let [before, corner, after] =
                [corners.len() - 1, 0, 1].map(|on| corners[(index + on) % corners.len()]);
            if distance_to_line(corner, [before, after]) < LEAST_CORNER {
                corners.remove(index);
            } else {
                index += 1;
            }
        }
        Self(corners)
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = [Vec2; 2]> + '_ {
        self.0.iter().zip(self.0.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
    }

    /// The least and the greatest x and z.
    pub(super) fn span(&self) -> [Vec2; 2] {
        self.0.iter().fold([Vec2::MAX, Vec2::MIN], |[min, max], &at| [min.min(at), max.max(at)])
    }

    pub(super) fn middle(&self) -> Vec2 {
        self.0.iter().sum::<Vec2>() / self.0.len() as f32
    }

    /// Metres from `point` to its outline; negative inside.
    pub(super) fn signed_distance(&self, point: Vec2) -> f32 {
        let distance = self.edges().map(|edge| distance_to_line(point, edge)).fold(f32::MAX, f32::min);
        let is_inside =
            self.0.len() > 2 && self.edges().all(|[from, to]| (to - from).perp_dot(point - from) >= 0.0);
        if is_inside { -distance } else { distance }
    }

    /// Points along its outline, at most `gap` metres apart.
    pub(super) fn outline(&self, gap: f32) -> impl Iterator<Item = Vec2> + '_ {
        self.edges().flat_map(move |[from, to]| {
            let count = (from.distance(to) / gap).ceil().max(1.0);
            (0..count as u32).map(move |index| from + (to - from) * ((index as f32 + 0.5) / count))
        })
    }
}

fn distance_to_line(point: Vec2, [from, to]: [Vec2; 2]) -> f32 {
    let along = to - from;
    let share = ((point - from).dot(along) / along.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
    point.distance(from + along * share)
}

/// A triangle, or what cuts have left of one.
#[derive(Clone)]
pub(super) struct Piece {
    pub corners: Vec<Vec3>,
    pub min: Vec3,
    pub max: Vec3,
}

impl Piece {
    pub fn new(corners: Vec<Vec3>) -> Self {
        let (min, max) =
            corners.iter().fold((Vec3::MAX, Vec3::MIN), |(min, max), &at| (min.min(at), max.max(at)));
        Self { corners, min, max }
    }

    pub fn hull(&self) -> Hull {
        Hull::of(self.corners.iter().map(|corner| corner.xz()))
    }

    /// Its normal, as long as it has square metres.
    pub fn area(&self) -> Vec3 {
        let from_first = |pair: &[Vec3]| (pair[0] - self.corners[0]).cross(pair[1] - self.corners[0]);
        self.corners.windows(2).map(from_first).sum::<Vec3>() / 2.0
    }

    /// Its part before `at` along an axis, and its part after. One that lies there counts as before.
    pub fn cut(self, axis: usize, at: f32) -> [Option<Self>; 2] {
        if self.max[axis] <= at {
            return [Some(self), None];
        }
        if self.min[axis] >= at {
            return [None, Some(self)];
        }
        let mut parts = [Vec::new(), Vec::new()];
        for (&from, &to) in self.corners.iter().zip(self.corners.iter().cycle().skip(1)) {
            parts[usize::from(from[axis] > at)].push(from);
            if (from[axis] > at) != (to[axis] > at) {
                let mut crossing = from + (to - from) * ((at - from[axis]) / (to[axis] - from[axis]));
                crossing[axis] = at;
                parts.iter_mut().for_each(|part| part.push(crossing));
            }
        }
        parts.map(|corners| Some(Self::new(corners)))
    }
}

/// The parts of `pieces` before `at` along an axis, and those after.
pub(super) fn cut_all(pieces: Vec<Piece>, axis: usize, at: f32) -> [Vec<Piece>; 2] {
    let mut sides = [Vec::new(), Vec::new()];
    for parts in pieces.into_iter().map(|piece| piece.cut(axis, at)) {
        sides.iter_mut().zip(parts).for_each(|(side, part)| side.extend(part));
    }
    sides
}

/// The least and the greatest corner of them all.
pub(super) fn span_of(pieces: &[Piece]) -> [Vec3; 2] {
    pieces.iter().fold([Vec3::MAX, Vec3::MIN], |[min, max], piece| [min.min(piece.min), max.max(piece.max)])
}
