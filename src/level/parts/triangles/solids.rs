//! A mesh as columns of solid intervals, which sweeps read in place of its triangles. They are kept in pages
//! that versions of a level share. An edit or a breach drops the pages under it, and each is voxelised on first use.

use super::floor::Floor;
use super::geometry::Geometry;
use super::voxels::Voxels;
use crate::level::bounds::Rect;
use crate::level::breaches::{Breaches, Cut};
use crate::level::raster::{Raster, Squares};
use crate::level::tracer::pierce;
use glam::{IVec2, UVec2, Vec2, Vec3};
use std::sync::{Arc, OnceLock};

/// A rise of this many metres between neighbours, or in one column, is a wall.
const STEP: f32 = 0.5;
/// Columns on a page's side.
const PAGE: u32 = 32;

struct Page {
    voxels: Voxels,
    /// The lowest ground and the highest.
    range: [f32; 2],
}

#[derive(Clone)]
pub(super) struct Solids {
    pub geometry: Arc<Geometry>,
    pub floor: Floor,
    pub breaches: Arc<Breaches>,
    pub raster: Raster,
    /// Row by row.
    pages: Vec<Arc<OnceLock<Page>>>,
    pages_across: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Column<'a> {
    voxels: &'a Voxels,
    index: usize,
}

impl<'a> Column<'a> {
    /// At its centre; NaN for none.
    #[inline]
    pub fn ground(self) -> f32 {
        self.voxels.ground[self.index]
    }

    /// Bottom and top in world Y, lowest first.
    #[inline]
    pub fn solids(self) -> &'a [[f32; 2]] {
        self.voxels.of(self.index)
    }
}

impl Solids {
    /// The columns of `raster` must be square.
    pub fn new(raster: Raster, geometry: Geometry, floor: Floor) -> Self {
        let count = (raster.count + (PAGE - 1)) / PAGE;
        let pages = (0..count.element_product()).map(|_| Arc::default()).collect();
        Self {
            geometry: geometry.into(),
            floor,
            breaches: Arc::default(),
            raster,
            pages,
            pages_across: count.x,
        }
    }

    /// Those of `geometry`, which differs from its own only in `areas`.
    pub fn with(&self, geometry: Arc<Geometry>, areas: &[Rect]) -> Self {
        let mut solids = Self { geometry, ..self.clone() };
        areas.iter().for_each(|&area| solids.forget(area));
        solids
    }

    pub fn breach(&mut self, cut: Cut) {
        Arc::make_mut(&mut self.breaches).push(cut);
        self.forget(cut.rect);
    }

    fn forget(&mut self, area: Rect) {
        for page in pages_under(self.raster.under(area)).iter() {
            self.pages[(page.y * self.pages_across + page.x) as usize] = Arc::default();
        }
    }

    #[inline]
    fn page(&self, page: UVec2) -> &Page {
        self.pages[(page.y * self.pages_across + page.x) as usize].get_or_init(|| self.make(page))
    }

    fn make(&self, page: UVec2) -> Page {
        let window = Squares { first: page * PAGE, end: ((page + 1) * PAGE).min(self.raster.count) };
        let (mut voxels, mut ceilings) =
            (Voxels::new(&self.geometry, self.floor, self.raster, window), Vec::new());
        for cut in self.breaches.cuts() {
            for column in common(self.raster.covered(cut.rect), window).iter() {
                ceilings.resize(voxels.ground.len(), f32::INFINITY);
                ceilings[window.place_of(column)] = cut.ceiling;
                voxels.ground[window.place_of(column)] =
                    self.exact_ground(self.raster.center(column)).unwrap_or(f32::NAN);
            }
        }
        if !ceilings.is_empty() {
            voxels.trim(|index, [bottom, top]| {
                (bottom < ceilings[index]).then(|| [bottom, top.min(ceilings[index])])
            });
        }
        Page { range: voxels.ground.iter().fold(NO_RANGE, |range, &y| joined(range, [y; 2])), voxels }
    }

    #[inline]
    pub fn column(&self, column: UVec2) -> Column<'_> {
        let voxels = &self.page(column / PAGE).voxels;
        Column { voxels, index: voxels.window.place_of(column) }
    }

    /// The column that holds `point`, or the nearest.
    #[inline]
    pub fn column_at(&self, point: Vec2) -> Column<'_> {
        self.column(self.raster.square_at(point))
    }

    /// The ground at `from + step * n`, for as many `n` from 0 on as `heights` holds.
    pub fn grounds_along(&self, from: Vec2, step: Vec2, heights: &mut [f32]) {
        let mut voxels = self.column_at(from).voxels;
        for (y, column) in heights.iter_mut().zip(self.raster.squares_along(from, step)) {
            if column / PAGE * PAGE != voxels.window.first {
                voxels = self.column(column).voxels;
            }
            *y = voxels.ground[voxels.window.place_of(column)];
        }
    }

    /// The lowest and the highest ground in some columns. With none, the first is the higher.
    pub fn ground_range(&self, columns: Squares) -> [f32; 2] {
        pages_under(columns).iter().fold(NO_RANGE, |all, page| {
            let Page { voxels: Voxels { window, ground, .. }, range } = self.page(page);
            if columns.contains(window.first) && columns.contains(window.end - 1) {
                return joined(all, *range);
            }
            common(columns, *window).iter().fold(all, |all, at| joined(all, [ground[window.place_of(at)]; 2]))
        })
    }

    /// Whether a column has no ground, holds something solid at body height, or is beside a step.
    pub fn is_barrier(&self, at: UVec2) -> bool {
        let (column, step) = (self.column(at), STEP + self.raster.size.x);
        let (ground, Voxels { window, ground: grounds, .. }) = (column.ground(), column.voxels);
        let in_the_way =
            |&[bottom, top]: &[f32; 2]| top > ground + step && bottom < ground + self.floor.headroom;
        let is_step = |way: IVec2| {
            let other = at.wrapping_add_signed(way);
            let beside = match other {
                _ if window.contains(other) => grounds[window.place_of(other)],
                _ if other.cmplt(self.raster.count).all() => self.column(other).ground(),
                _ => ground,
            };
            (beside - ground).abs() > step
        };
        ground.is_nan()
            || column.solids().iter().any(in_the_way)
            || [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y].into_iter().any(is_step)
    }

    /// Where the upright line through `point` meets what still stands, and whether that faces up.
    pub fn surfaces(&self, point: Vec2) -> Vec<(f32, bool)> {
        let (mut surfaces, line) = (Vec::new(), Rect::around(point, 0.0).upright());
        self.geometry.triangles_in(line, |triangle| surfaces.extend(pierce(point, triangle)));
        surfaces.retain(|&(y, _)| !self.breaches.cut_away(Vec3::new(point.x, y, point.y)));
        surfaces
    }

    /// The ground at `point` itself, from the triangles.
    pub fn exact_ground(&self, point: Vec2) -> Option<f32> {
        self.floor.ground(&mut self.surfaces(point)).or_else(|| self.breaches.floor_at(point))
    }
}

/// Its pages by their numbers.
#[cfg(feature = "gpu")]
impl Solids {
    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    pub fn voxels(&self, page: usize) -> &Voxels {
        &self.page(UVec2::new(page as u32 % self.pages_across, page as u32 / self.pages_across)).voxels
    }

    /// Those that it does not share with another version.
    pub fn pages_changed_since(&self, before: &Self) -> impl Iterator<Item = usize> {
        (0..self.pages.len()).filter(|&page| !Arc::ptr_eq(&self.pages[page], &before.pages[page]))
    }
}

const NO_RANGE: [f32; 2] = [f32::MAX, f32::MIN];

/// NaNs are passed over.
fn joined(one: [f32; 2], other: [f32; 2]) -> [f32; 2] {
    [one[0].min(other[0]), one[1].max(other[1])]
}

fn pages_under(columns: Squares) -> Squares {
    Squares { first: columns.first / PAGE, end: (columns.end + (PAGE - 1)) / PAGE }
}

fn common(one: Squares, other: Squares) -> Squares {
    Squares { first: one.first.max(other.first), end: one.end.min(other.end) }
}
