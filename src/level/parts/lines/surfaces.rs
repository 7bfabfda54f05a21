//! Segments as faces that cast shadows, and as triangles.

use super::segment::Segment;
use crate::level::part::{Face, Part};
use crate::level::triangulation::Triangulation;
use glam::{Vec2, Vec3};

/// Metres of a line that share one height of the ground, where that is not level.
const PIECE_ON_SLOPES: f32 = 2.0;
/// Among more segments than this, those that cross each other are not split there.
const MOST_TO_SPLIT: usize = 48;
/// Metres from a segment's end within which a crossing is only a joint.
const JOINT: f32 = 0.01;

/// Adds the faces of `segments`. A shadow's outline turns only at a face's end, so they end where they cross.
pub(super) fn add_faces(segments: &[Segment], ground: &dyn Part, faces: &mut Vec<Face>) {
    let others = if segments.len() <= MOST_TO_SPLIT { segments } else { &[] };
    for segment in segments {
        let (from, to) = (segment.from.as_dvec2(), segment.to.as_dvec2());
        let joint = JOINT / segment.from.distance(segment.to);
        let crossings = others.iter().filter_map(|other| other.crossing(from, to)).map(|it| it.fraction);
        let mut cuts: Vec<f32> = crossings.filter(|cut| (joint..1.0 - joint).contains(cut)).collect();
        cuts.extend(even_cuts(segment, ground));
        cuts.sort_unstable_by(f32::total_cmp);
        cuts.dedup();
        faces.extend(cuts.windows(2).map(|cut| {
            let Segment { from, to, bottom, top, sheet, .. } = segment.between(cut[0], cut[1]);
            let foot = foot_at(ground, from.midpoint(to));
            Face { from, to, bottom: foot + bottom, top: foot + top, sheet }
        }));
    }
}

/// Adds a quad for each side of `segment`, or for the outside of a solid's.
pub(super) fn triangulate(segment: &Segment, ground: &dyn Part, out: &mut Triangulation) {
    let cuts: Vec<f32> = even_cuts(segment, ground).collect();
    for Segment { from, to, bottom, top, sheet, .. } in
        cuts.windows(2).map(|cut| segment.between(cut[0], cut[1]))
    {
        let corner = |at: Vec2, up: f32| Vec3::new(at.x, foot_at(ground, at) + up.max(0.0), at.y);
        let mut corners = [corner(from, bottom), corner(from, top), corner(to, top), corner(to, bottom)];
        out.add_quad(corners);
        if sheet.is_some() {
            corners.reverse();
            out.add_quad(corners);
        }
    }
}

/// World Y of what a line stands on; over a hole, the level's lowest.
#[inline]
pub(super) fn foot_at(ground: &dyn Part, point: Vec2) -> f32 {
    Some(ground.rough_ground(point)).filter(|y| !y.is_nan()).unwrap_or_else(|| ground.bounds().min.y)
}

/// Fractions from 0 to 1 that cut a segment short enough to follow the ground.
fn even_cuts(segment: &Segment, ground: &dyn Part) -> impl Iterator<Item = f32> + use<> {
    let is_level = ground.bounds().min.y == ground.bounds().max.y;
    let count =
        if is_level { 1.0 } else { (segment.from.distance(segment.to) / PIECE_ON_SLOPES).ceil().max(1.0) };
    (0..=count as u32).map(move |cut| cut as f32 / count)
}
