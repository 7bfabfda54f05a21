//! Lines as straight segments, and the geometry of those.

use fogline::Level;
use fogline::glam::{Vec2, Vec3Swizzles};
use fogline::level::{Line, LineKind, Rect};

/// Metres beyond a level's edge at which its lines end. A picture that was cropped keeps the walls around it.
const RIM: f32 = 0.001;

/// A straight stretch of a wall, with what it has of its [`Line`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Segment {
    /// In x and z.
    pub ends: [Vec2; 2],
    /// How it blocks sight.
    pub kind: LineKind,
    /// It is a door, and open.
    pub open: bool,
    /// It blocks from one side only, whatever its kind.
    pub one_way: bool,
    /// Its lower and upper edge, in metres above the ground.
    pub heights: [f32; 2],
    /// Its line's place in the level's list.
    pub line: usize,
}

impl Segment {
    /// A stretch of a line that is of this kind and otherwise plain.
    pub fn new(kind: LineKind, ends: [Vec2; 2]) -> Self {
        Self::of(0, &Line::new(kind, []), ends)
    }

    fn of(index: usize, line: &Line, ends: [Vec2; 2]) -> Self {
        let (kind, one_way) = (line.kind, line.one_way || line.kind == LineKind::OneWay);
        Self { ends, kind, open: line.open, one_way, heights: [line.bottom, line.height], line: index }
    }

    /// What lies within `level` of its `lines`, and is left by its breaches.
    pub fn standing(lines: &[Line], level: &Level) -> Vec<Self> {
        let area = Rect { min: level.bounds().min.xz() - RIM, max: level.bounds().max.xz() + RIM };
        let of_line = |(index, line)| {
            stretches(line)
                .filter_map(move |ends| inside(ends, area))
                .map(move |ends| Self::of(index, line, ends))
        };
        let mut segments: Vec<Self> = lines.iter().enumerate().flat_map(of_line).collect();
        for &breach in level.breaches() {
            let remains = |it: &Self| {
                let it = *it;
                outside(it.ends, breach).into_iter().flatten().map(move |ends| Self { ends, ..it })
            };
            segments = segments.iter().flat_map(remains).collect();
        }
        segments
    }

    /// Its point that is nearest to `at`.
    pub fn nearest(&self, at: Vec2) -> Vec2 {
        let [from, to] = self.ends;
        from.lerp(to, share_along(self.ends, at).clamp(0.0, 1.0))
    }

    /// The share of the way from `from` to `to` at which that way crosses it.
    pub fn crossing(&self, from: Vec2, to: Vec2) -> Option<f32> {
        let (way, along, offset) = (to - from, self.ends[1] - self.ends[0], self.ends[0] - from);
        let [share, own] = [along, way].map(|other| offset.perp_dot(other) / way.perp_dot(along));
        ((0.0..=1.0).contains(&share) && (0.0..=1.0).contains(&own)).then_some(share)
    }
}

/// The ends of each stretch of a line that has a length. Those of a solid shape go all the way round.
pub fn stretches(line: &Line) -> impl Iterator<Item = [Vec2; 2]> + '_ {
    let next = line.points.iter().skip(1).chain(line.points.first().filter(|_| line.solid));
    line.points.iter().zip(next).filter(|(from, to)| from != to).map(|(&from, &to)| [from, to])
}

/// Where `at` lies along a stretch: 0 beside its first end, and 1 beside its second.
pub fn share_along([from, to]: [Vec2; 2], at: Vec2) -> f32 {
    (at - from).dot(to - from) / from.distance_squared(to)
}

/// The shares of a stretch between which it is inside `area`, edges included.
pub fn within([from, to]: [Vec2; 2], area: Rect) -> Option<[f32; 2]> {
    let (mut enter, mut leave) = (0.0_f32, 1.0_f32);
    for axis in 0..2 {
        let (way, sides) = (to[axis] - from[axis], [area.min, area.max].map(|side| side[axis] - from[axis]));
        if way != 0.0 {
            let [a, b] = sides.map(|side| side / way);
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
        } else if sides[0] > 0.0 || sides[1] < 0.0 {
            return None;
        }
    }
    (enter <= leave).then_some([enter, leave])
}

/// The piece of a stretch that is in `area`, unless it only pokes in.
fn inside(ends @ [from, to]: [Vec2; 2], area: Rect) -> Option<[Vec2; 2]> {
    let [enter, leave] = within(ends, area)?;
    let piece = [from.lerp(to, enter), to.lerp(from, 1.0 - leave)];
    (piece == ends || piece[0].distance(piece[1]) > 4.0 * RIM).then_some(piece)
}

/// The pieces of a stretch before and after `area`.
fn outside(ends @ [from, to]: [Vec2; 2], area: Rect) -> [Option<[Vec2; 2]>; 2] {
    let Some([enter, leave]) = within(ends, area) else { return [Some(ends), None] };
    [[from, from.lerp(to, enter)], [to.lerp(from, 1.0 - leave), to]].map(|it| (it[0] != it[1]).then_some(it))
}
