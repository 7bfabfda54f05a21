//! Cuts lines to a map's edges.

use crate::level::Rect;
use glam::Vec2;

/// The stretches of a polyline that lie in `area`, or on its edge.
pub(super) fn polyline(points: &[Vec2], area: Rect) -> Vec<Vec<Vec2>> {
    let mut pieces: Vec<Vec<Vec2>> = Vec::new();
    for [from, to] in points.windows(2).filter_map(|ends| segment(ends[0], ends[1], area)) {
        match pieces.last_mut().filter(|piece| piece.last() == Some(&from)) {
            Some(piece) => piece.push(to),
            None => pieces.push(vec![from, to]),
        }
    }
    pieces
}

/// Liang and Barsky's method. An end that is inside keeps its bits, so that joints stay shut.
fn segment(from: Vec2, to: Vec2, area: Rect) -> Option<[Vec2; 2]> {
    let (start, step) = (from.as_dvec2(), to.as_dvec2() - from.as_dvec2());
    let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
    for axis in 0..2 {
        let [low, high] = [area.min, area.max].map(|edge| f64::from(edge[axis]) - start[axis]);
        if step[axis] != 0.0 {
            let (a, b) = (low / step[axis], high / step[axis]);
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
        } else if low > 0.0 || high < 0.0 {
            return None;
        }
    }
    let cut = |end: Vec2, share: f64| match area.contains(end) {
        true => end,
        false => (start + step * share).as_vec2().clamp(area.min, area.max),
    };
    Some([cut(from, enter), cut(to, leave)]).filter(|[from, to]| enter < leave && from != to)
}

/// The part of a closed ring's inside that lies in `area`, as a ring: Sutherland and Hodgman's method.
pub(super) fn shape(mut ring: Vec<Vec2>, area: Rect) -> Option<Vec<Vec2>> {
    for (axis, edge, side) in
        [(0, area.min.x, 1.0), (1, area.min.y, 1.0), (0, area.max.x, -1.0), (1, area.max.y, -1.0)]
    {
        let is_in = |point: Vec2| (point[axis] - edge) * side >= 0.0;
        let mut kept = Vec::with_capacity(ring.len());
        for ends in ring.windows(2) {
            kept.extend(Some(ends[0]).filter(|&from| is_in(from)));
            if is_in(ends[0]) != is_in(ends[1]) {
                let (from, to) = (ends[0].as_dvec2(), ends[1].as_dvec2());
                let share = (f64::from(edge) - from[axis]) / (to[axis] - from[axis]);
                let mut crossing = (from + (to - from) * share).as_vec2();
                crossing[axis] = edge;
                kept.push(crossing);
            }
        }
        kept.push(*kept.first()?);
        kept.dedup();
        ring = kept;
    }
    Some(ring).filter(|ring| ring.len() > 3)
}
