//! A group: shapes that touch, as the pieces that are lit and the cells that those lie over.

use super::feet;
use super::join::Member;
use super::pieces::Pieces;
use super::shape::Shape;
use super::site::Site;
use super::sizes::Plan;
use super::voxels::Voxels;
use crate::level::Rect;
use glam::{IVec2, UVec2};
use std::collections::HashMap;

/// Metres above the ground at which a shell begins, since a host draws the ground a little otherwise.
const ABOVE_GROUND: f32 = 0.1;
/// Metres under its lowest triangle at which it begins. A shader has faded it in by there.
const BELOW_SHELL: f32 = 0.25;
/// The same for a solid shape, whose roof a host may draw pitched, with eaves below its top.
const BELOW_SOLID: f32 = 0.9;

/// One piece over one cell.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub cell: UVec2,
    pub piece: u16,
    /// Whether what is below `from` is inside the piece.
    pub encloses: bool,
    /// World Y from which up a surface is the piece's, and that of its top. A room with no roof has neither.
    pub from: f32,
    pub top: f32,
}

pub(super) struct Group {
    pub shapes: Vec<Shape>,
    /// Holds its shapes.
    pub area: Rect,
    pub spans: Vec<Span>,
    pub pieces: Vec<u16>,
}

impl Group {
    /// There must be a member. It enters its pieces in `table`.
    pub fn new(site: &Site, members: Vec<Member>, table: &mut Pieces) -> Self {
        let voxels = Voxels::new(&members, site.raster);
        let shapes: Vec<_> = members.into_iter().map(|member| member.scan.shape).collect();
        let both = |one: Rect, it: Rect| Rect { min: one.min.min(it.min), max: one.max.max(it.max) };
        let area = shapes.iter().map(|it| it.bounds.rect()).fold(shapes[0].bounds.rect(), both);
        let Some(voxels) = voxels else {
            return Self { shapes, area, spans: Vec::new(), pieces: Vec::new() };
        };

        let (labels, count) = divide(&voxels);
        let feet = feet::find(site, &voxels, &labels, count);
        let pieces: Vec<Option<u16>> = feet.into_iter().map(|feet| table.add(feet)).collect();
        let span = |(index, shell): (usize, u64)| {
            let (column, piece) = (&voxels.columns[index], pieces[labels[index]? as usize]?);
            let (cell, encloses) = (voxels.first + voxels.raster.square(index), voxels.is_enclosed(column));
            if shell == 0 || !column.stands {
                return encloses.then_some(Span { cell, piece, encloses, from: f32::MAX, top: f32::MIN });
            }
            let slack = if column.is_solid { BELOW_SOLID } else { BELOW_SHELL };
            let from = (voxels.underside(column, shell) - slack).max(column.floor + ABOVE_GROUND);
            Some(Span { cell, piece, encloses, from, top: column.high })
        };
        let spans = voxels.shell().into_iter().enumerate().filter_map(span).collect();
        Self { shapes, area, spans, pieces: pieces.into_iter().flatten().collect() }
    }
}

/// The piece that each column is in, and how many there are. A building is one. A larger group, such as houses
/// along a fence, has one for each stack, and a stack that is too long is cut into sections.
fn divide(voxels: &Voxels) -> (Vec<Option<u32>>, usize) {
    let columns = voxels.columns.iter();
    let whole: Vec<_> =
        columns.clone().map(|it| (it.stands || voxels.is_enclosed(it)).then_some(0)).collect();
    if plans(voxels, &whole).values().all(|(_, plan)| plan.is_lit_whole()) {
        return (whole, 1);
    }
    let stacks: Vec<_> = columns.map(|it| it.stands.then_some(it.stack)).collect();
    let (plans, mut numbers) = (plans(voxels, &stacks), HashMap::new());
    let label = |(index, stack): (usize, Option<u32>)| {
        let ((first, plan), next) = (plans[&stack?], numbers.len() as u32);
        let section = (voxels.raster.square(index) - first).as_vec2() * voxels.raster.size / plan.section();
        Some(*numbers.entry((stack, section.as_uvec2())).or_insert(next))
    };
    (stacks.into_iter().enumerate().map(label).collect(), numbers.len())
}

/// For each label, the corner of the rectangle around its columns, and its plan.
fn plans(voxels: &Voxels, labels: &[Option<u32>]) -> HashMap<u32, (UVec2, Plan)> {
    struct Tally {
        min: UVec2,
        max: UVec2,
        columns: usize,
        edges: usize,
    }
    let mut tallies = std::collections::BTreeMap::new();
    for (index, label) in labels.iter().enumerate().filter_map(|(index, &label)| Some((index, label?))) {
        let square = voxels.raster.square(index);
        let it = tallies.entry(label).or_insert(Tally { min: square, max: square, columns: 0, edges: 0 });
        let is_edge =
            |step: &IVec2| voxels.beside(square, *step).is_none_or(|next| labels[next] != Some(label));
        it.edges += [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].into_iter().filter(is_edge).count();
        (it.min, it.max, it.columns) = (it.min.min(square), it.max.max(square), it.columns + 1);
    }
    let cell = voxels.raster.size.x;
    let plan = |it: &Tally| Plan {
        // The cells at both ends are only partly covered.
        length: (it.max - it.min).max_element().saturating_sub(2) as f32 * cell,
        area: it.columns as f32 * cell * cell,
        perimeter: it.edges as f32 * cell,
    };
    tallies.iter().map(|(&label, it)| (label, (it.min, plan(it)))).collect()
}
