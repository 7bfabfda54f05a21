//! Feet: the texels of ground around a piece. Who sees one of them sees the piece.

use super::site::Site;
use super::sizes::KNEE;
use super::voxels::Voxels;
use glam::{IVec2, U16Vec2, Vec3Swizzles};

/// The most that a piece has, and the most of those that are inside its walls.
pub(crate) const MOST_FEET: usize = 63;
const MOST_INSIDE: usize = 12;
/// Metres from one to the next, where there are enough, and the fewest that are tried if there is room.
const SPACING: f32 = 0.4;
const FEWEST: usize = 8;

/// A column at a piece's edge, and the step over that edge.
type Edge = (usize, IVec2);

/// The feet of `count` pieces. `pieces` says which stands in each column.
pub(super) fn find(site: &Site, voxels: &Voxels, pieces: &[Option<u32>], count: usize) -> Vec<Vec<U16Vec2>> {
    let mut edges = vec![(Vec::new(), Vec::new()); count];
    let is_footing = |index: usize| {
        let column = &voxels.columns[index];
        column.stands && column.low < column.floor + KNEE && !voxels.is_enclosed(column)
    };
    let is_walled = |index: usize| voxels.is_enclosed(&voxels.columns[index]);
    // One side after another, so that an even choice takes from all of them.
    for step in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
        for (index, piece) in pieces.iter().enumerate().filter(|&(index, _)| voxels.columns[index].stands) {
            let (Some(piece), Some(next)) = (piece, voxels.beside(voxels.raster.square(index), step)) else {
                continue;
            };
            let ((outer, inner), beyond) = (&mut edges[*piece as usize], &voxels.columns[next]);
            let is_free = !beyond.stands || beyond.low > beyond.floor + KNEE;
            if is_free && is_walled(next) {
                inner.push((index, step));
            } else if !beyond.stands || (is_free && (is_walled(index) || is_footing(index))) {
                outer.push((index, step));
            }
        }
    }
    let feet_of = |(outer, inner): (Vec<Edge>, Vec<Edge>)| {
        let mut feet: Vec<_> = choose(site, voxels, &inner, MOST_INSIDE).collect();
        feet.splice(..0, choose(site, voxels, &outer, MOST_FEET - feet.len()));
        feet.dedup();
        feet
    };
    edges.into_iter().map(feet_of).collect()
}

/// Feet beyond up to `most` of `edges`, evenly spread.
fn choose(site: &Site, voxels: &Voxels, edges: &[Edge], most: usize) -> impl Iterator<Item = U16Vec2> {
    let wanted = (edges.len() as f32 * voxels.raster.size.x / SPACING) as usize;
    let count = wanted.max(FEWEST).min(most).min(edges.len());
    (0..count)
        .filter_map(move |nth| foot_beyond(site, voxels, edges[(2 * nth + 1) * edges.len() / (2 * count)]))
}

/// The first texel beyond an edge, unless something else stands between the two, such as a room's wall.
fn foot_beyond(site: &Site, voxels: &Voxels, (index, step): Edge) -> Option<U16Vec2> {
    let (column, cell) = (&voxels.columns[index], voxels.raster.size.x);
    let middle = voxels.raster.center(voxels.raster.square(index));
    let texel = site.fog.texel_at(middle + step.as_vec2() * (cell + site.fog.texel) / 2.0)?;
    let place = site.fog.center(texel.x, texel.y);
    let from = place.extend(site.level.ground(place)? + KNEE).xzy();
    let to = middle.extend(from.y.max(column.low).min(column.high)).xzy();
    let direction = (to - from).try_normalize()?;
    let hit = site.level.raycast(from, direction, from.distance(to) + cell);
    hit.is_none_or(|metres| voxels.holds(from + direction * metres)).then(|| texel.as_u16vec2())
}
