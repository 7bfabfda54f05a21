//! The surfaces of a grid's walls: as faces that cast shadows, and as triangles.

use super::tops::Tops;
use crate::level::bounds::Rect;
use crate::level::part::Face;
use crate::level::raster::Squares;
use crate::level::triangulation::Triangulation;
use glam::{IVec2, UVec2, Vec2, Vec3};

/// Metres by which two squares' tops can differ, and still count as one wall.
const SAME_TOP: f32 = 0.25;

/// A square has a face towards each neighbour that is lower. Those in a line are joined.
pub(super) fn add_faces(tops: &Tops, Squares { first, end }: Squares, faces: &mut Vec<Face>) {
    let count = end.saturating_sub(first);
    for (across, along) in [(0, 1), (1, 0)] {
        for (line, side) in (0..count[across]).flat_map(|line| [(line, 0), (line, 1)]) {
            let outward = IVec2::AXES[across] * (2 * side as i32 - 1);
            // The two sides of a line of squares run opposite ways round their solid.
            let backwards = (side == 0) == (across == 0);
            // The face being grown, and the top of its first square.
            let mut run: Option<(Face, f32)> = None;
            for step in 0..=count[along] {
                let square = first + UVec2::AXES[across] * line + UVec2::AXES[along] * step;
                let is_exposed = |&top: &f32| {
                    step < count[along]
                        && tops.beside(square, outward).is_none_or(|next| top > next + SAME_TOP)
                };
                let exposed = tops.of(square).filter(is_exposed);
                let ends = |&mut (_, first): &mut (Face, f32)| {
                    exposed.is_none_or(|top| (top - first).abs() > SAME_TOP)
                };
                if let Some((face, _)) = run.take_if(ends) {
                    faces.push(if backwards { Face { from: face.to, to: face.from, ..face } } else { face });
                }
                if let Some(top) = exposed {
                    let start = square + UVec2::AXES[across] * side;
                    let [from, to] = [start, start + UVec2::AXES[along]].map(|at| tops.raster.corner(at));
                    let (face, _) = run.get_or_insert((Face::of_solid(from, to, top), top));
                    (face.to, face.top) = (to, face.top.max(top));
                }
            }
        }
    }
}

/// A box for each wall, without the sides that its neighbours cover. Its sides reach down to world Y
/// `foot`. With a budget, equal boxes in a row are joined.
pub(super) fn triangulate(tops: &Tops, foot: f32, out: &mut Triangulation) {
    let Squares { first, end } = tops.raster.touched(out.area);
    let section = |square: UVec2| [IVec2::NEG_Y, IVec2::ZERO, IVec2::Y].map(|step| tops.beside(square, step));
    for z in first.y..end.y {
        let mut x = first.x;
        while x < end.x && !out.is_over_budget() {
            let left = UVec2::new(x, z);
            let joins = |next: &u32| out.budget.is_some() && section(left.with_x(*next)) == section(left);
            let right = left.with_x((x + 1..end.x).take_while(joins).last().unwrap_or(x));
            x = right.x + 1;
            let Some(top) = tops.of(left) else { continue };
            let Rect { min, max } =
                Rect { min: tops.raster.corner(left), max: tops.raster.corner(right + 1) };
            out.add_level(Rect { min, max }, top);
            // Anticlockwise seen from above, each with the neighbour across the side that starts there.
            let corners = [min, Vec2::new(min.x, max.y), max, Vec2::new(max.x, min.y)];
            let across = [(left, IVec2::NEG_X), (left, IVec2::Y), (right, IVec2::X), (left, IVec2::NEG_Y)];
            for (side, (square, step)) in across.into_iter().enumerate() {
                let [from, to] =
                    [side, (side + 1) % 4].map(|at| Vec3::new(corners[at].x, top, corners[at].y));
                let bottom = tops.beside(square, step).unwrap_or(foot);
                if bottom < top {
                    out.add_quad([from, from.with_y(bottom), to.with_y(bottom), to]);
                }
            }
        }
    }
}
