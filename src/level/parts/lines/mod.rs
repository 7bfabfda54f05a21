//! Walls as lines, which stand on level ground or terrain.
//!
//! No map holds them. Their shadows are cast from each viewer's exact eye, so edges are straight at any cell size,
//! and neither a door nor a new wall outdates a tile.

mod index;
mod plan;
mod segment;
mod solids;
mod surfaces;
#[cfg(feature = "gpu")]
mod upload;

use crate::level::bounds::{Bounds, Rect};
use crate::level::breaches::{Breaches, Cut};
use crate::level::columns::Barriers;
use crate::level::line::Line;
use crate::level::part::{Description, Face, FaceCrossing, Part, Properties};
use crate::level::raster::Raster;
use crate::level::triangulation::Triangulation;
#[cfg(feature = "gpu")]
use crate::level::upload::{Ledger, Upload};
use crate::math::in_order;
use crate::{Error, Result};
use glam::{Vec2, Vec3, Vec3Swizzles};
use index::Index;
use plan::Plan;
use segment::Segment;
use std::any::Any;
use std::sync::{Arc, OnceLock};
use surfaces::foot_at;

/// Metres around the level in which lines are kept. Sight never goes farther out.
const MARGIN: f32 = 0.5;
/// Where lines alone divide the ground, a column is this many metres wide, until there are this many across.
const FINEST_COLUMN: f32 = 0.25;
const MOST_COLUMNS_ACROSS: f32 = 512.0;
/// More lines than this that differ between two versions count as one area.
const MOST_CHANGED_AREAS: usize = 64;

/// What the breaches have left.
struct Standing {
    segments: Vec<Segment>,
    index: Index,
}

#[derive(Clone)]
pub(in crate::level) struct Lines {
    plan: Arc<Plan>,
    /// For each of the plan's doors.
    open: Arc<[bool]>,
    ground: Arc<dyn Part>,
    /// Whether the level's columns are theirs to choose, since no other part has any.
    has_raster: bool,
    breaches: Arc<Breaches>,
    standing: Arc<OnceLock<Standing>>,
}

impl Lines {
    pub fn new(lines: Vec<Line>, ground: Arc<dyn Part>, has_raster: bool) -> Result<Self> {
        let (plan, open) = Plan::new(lines)?;
        let (breaches, standing) = Default::default();
        Ok(Self { plan: plan.into(), open: open.into(), ground, has_raster, breaches, standing })
    }

    /// The lines of `other` in its place, after the same breaches.
    pub fn replaced_by(&self, other: &Self) -> Self {
        Self { plan: other.plan.clone(), open: other.open.clone(), standing: Arc::default(), ..self.clone() }
    }

    /// Whether `other` has the same lines, whichever doors are open.
    pub fn has_plan_of(&self, other: Option<&Self>) -> bool {
        other.is_some_and(|other| Arc::ptr_eq(&self.plan, &other.plan))
    }

    /// Itself on a later version of its ground.
    pub fn settled_on(&self, ground: Arc<dyn Part>) -> Self {
        Self { ground, ..self.clone() }
    }

    /// All of them, with the doors as they are now.
    pub fn all(&self) -> Vec<Line> {
        self.plan.lines.iter().map(|line| self.as_it_is(line)).collect()
    }

    pub fn doors(&self) -> Vec<Line> {
        self.plan.doors.iter().flatten().map(|&index| self.as_it_is(&self.plan.lines[index])).collect()
    }

    /// The leaves of the door `id`.
    pub fn door(&self, id: &str) -> impl Iterator<Item = &Line> {
        self.plan.numbers.get(id).into_iter().flat_map(|&number| self.leaves(number as usize))
    }

    pub fn is_open(&self, id: &str) -> Option<bool> {
        self.plan.numbers.get(id).map(|&number| self.open[number as usize])
    }

    /// Itself with some doors opened or shut.
    pub fn with_doors(&self, doors: &[(&str, bool)]) -> Self {
        let mut open = self.open.to_vec();
        for (number, is_open) in
            doors.iter().filter_map(|&(id, open)| Some((self.plan.numbers.get(id)?, open)))
        {
            open[*number as usize] = is_open;
        }
        Self { open: open.into(), ..self.clone() }
    }

    /// Why `id` names no door of `lines`.
    pub fn no_door(lines: Option<&Self>, id: &str) -> Error {
        let known =
            lines.into_iter().flat_map(|it| it.plan.doors.iter().map(|leaves| &it.plan.lines[leaves[0]].id));
        let hint = match known.take(3).map(|id| format!("{id:?}")).collect::<Vec<_>>() {
            ids if ids.is_empty() => "it has no doors".into(),
            ids => format!("it has such as {}", ids.join(", ")),
        };
        Error::invalid(format!("the level has no door with the id {id:.200?}: {hint}"))
    }

    fn leaves(&self, door: usize) -> impl Iterator<Item = &Line> {
        self.plan.doors[door].iter().map(|&index| &self.plan.lines[index])
    }

    fn as_it_is(&self, line: &Line) -> Line {
        Line { open: self.plan.door_of(line).is_some_and(|door| self.open[door as usize]), ..line.clone() }
    }

    #[inline]
    fn standing(&self) -> &Standing {
        self.standing.get_or_init(|| {
            let area = self.ground.bounds().rect().grown(MARGIN);
            let segments = self.plan.segments(area, &self.breaches);
            Standing { index: Index::new(&segments, area), segments }
        })
    }

    #[inline]
    fn is_shut(&self, segment: &Segment) -> bool {
        segment.door.is_none_or(|door| !self.open[door as usize])
    }

    fn segments_over(&self, area: Rect) -> impl Iterator<Item = &Segment> {
        let Standing { segments, index } = self.standing();
        index.over(area).into_iter().map(|number| &segments[number as usize])
    }

    /// Whether `test` holds for a segment that the flat ray crosses. It is given the segment's number and the
    /// fraction of the ray. `looks_back` says that the eye is at `to`.
    #[inline]
    fn any_crossed(
        &self,
        [from, to]: [Vec2; 2],
        looks_back: bool,
        mut test: impl FnMut(u32, &Segment, f32) -> bool,
    ) -> bool {
        let (Standing { segments, index }, start, end) = (self.standing(), from.as_dvec2(), to.as_dvec2());
        index.any_along(from, to, |number| {
            let segment = &segments[number as usize];
            segment.crossing(start, end).is_some_and(|crossing| {
                let faces_eye = !segment.is_one_way() || crossing.starts_behind != looks_back;
                faces_eye && self.is_shut(segment) && test(number, segment, crossing.fraction)
            })
        })
    }

    #[inline]
    fn holds_height(&self, segment: &Segment, point: Vec3) -> bool {
        (segment.bottom..=segment.top).contains(&(point.y - foot_at(&*self.ground, point.xz())))
    }
}

impl Part for Lines {
    fn properties(&self) -> Properties {
        let triangles = 2 * self.plan.stretches;
        Properties {
            has_faces: true,
            has_unmapped_faces: true,
            is_breachable: true,
            triangles,
            ..Properties::NONE
        }
    }

    fn bounds(&self) -> Bounds {
        let ground = self.ground.bounds();
        Bounds { max: ground.max + Vec3::Y * self.plan.tallest, ..ground }
    }

    fn describe(&self) -> Option<Description> {
        let (lines, doors) = (self.plan.stretches, self.open.len());
        let plural = |count: u64| if count == 1 { "" } else { "s" };
        Some(Description {
            name: "Lines",
            size: format!("{lines} line{} with {doors} door{}", plural(lines), plural(doors as u64)),
            figures: vec![("lines", lines.into()), ("doors", doors.into())],
        })
    }

    #[inline]
    fn wall_at(&self, point: Vec2) -> Option<f32> {
        let height = self.plan.solids.height_at(point)?;
        self.breaches.floor_at(point).is_none().then(|| foot_at(&*self.ground, point) + height)
    }

    /// A solid's top is met only where it is level.
    fn hit(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let (mut walls, mut veils, mut tops) = (Vec::new(), Vec::new(), Vec::new());
        self.any_crossed([from.xz(), to.xz()], false, |number, segment, fraction| {
            let point = from.lerp(to, fraction);
            if self.holds_height(segment, point) {
                if segment.is_veil() { &mut veils } else { &mut walls }.push((fraction, number));
            }
            tops.extend(segment.sheet.is_none().then(|| foot_at(&*self.ground, point.xz()) + segment.top));
            false
        });
        veils.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        veils.dedup();
        let tops = tops.into_iter().chain(self.wall_at(to.xz())).filter_map(|top| {
            let fraction = Some((top - from.y) / (to.y - from.y)).filter(|it| (0.0..=1.0).contains(it))?;
            self.wall_at(from.lerp(to, fraction).xz()).filter(|&there| there >= top).map(|_| fraction)
        });
        walls.iter().chain(veils.get(1)).map(|&(fraction, _)| fraction).chain(tops).reduce(f32::min)
    }

    fn blocks(&self, from: Vec3, to: Vec3) -> bool {
        self.hides(from, to)
    }

    #[inline]
    fn hides(&self, eye: Vec3, target: Vec3) -> bool {
        let ((from, to), mut first_veil) = (in_order(eye, target), None);
        self.any_crossed([from.xz(), to.xz()], from != eye, |number, segment, fraction| {
            self.holds_height(segment, from + (to - from) * fraction)
                && (!segment.is_veil() || *first_veil.get_or_insert(number) != number)
        })
    }

    fn triangulate(&self, out: &mut Triangulation) {
        for segment in self.segments_over(out.area).filter(|it| self.is_shut(it)) {
            surfaces::triangulate(segment, &*self.ground, out);
        }
    }

    fn raster(&self) -> Option<Raster> {
        let area = self.ground.bounds().rect();
        let extent = area.max - area.min;
        let side = FINEST_COLUMN.max(extent.max_element() / MOST_COLUMNS_ACROSS);
        let count = (extent / side).ceil().max(Vec2::ONE).as_uvec2();
        self.has_raster.then_some(Raster { origin: area.min, size: Vec2::splat(side), count })
    }

    /// Doors count whether they are open or not, so that regions never change with them.
    fn mark_barriers(&self, barriers: &mut Barriers) {
        self.segments_over(barriers.area()).for_each(|it| barriers.mark_along(it.from, it.to));
        if !self.plan.solids.is_empty() {
            barriers.mark_centers(|point| self.plan.solids.height_at(point).is_some());
        }
    }

    fn breach(&mut self, cut: Cut) {
        Arc::make_mut(&mut self.breaches).push(cut);
        self.standing = Arc::default();
    }

    fn changes_since(&self, before: Option<&dyn Part>, areas: &mut Vec<Rect>) {
        let before = before.and_then(|before| (before as &dyn Any).downcast_ref::<Self>());
        let mut changed = Vec::new();
        match before {
            Some(before) if Arc::ptr_eq(&before.plan, &self.plan) => {
                let moved = (0..self.open.len()).filter(|&door| self.open[door] != before.open[door]);
                changed.extend(moved.flat_map(|door| self.leaves(door)).map(Line::area));
            }
            _ => {
                let (old, new) = (before.map_or(Vec::new(), Self::all), self.all());
                let head = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
                let (old, new) = (&old[head..], &new[head..]);
                let tail = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
                changed.extend([old, new].into_iter().flat_map(|it| &it[..it.len() - tail]).map(Line::area));
            }
        }
        let whole = self.ground.bounds().rect();
        changed = changed.into_iter().map(|it| it.grown(MARGIN)).filter(|it| it.overlaps(whole)).collect();
        if changed.len() > MOST_CHANGED_AREAS {
            changed = changed.into_iter().reduce(Rect::with).into_iter().collect();
        }
        areas.extend(changed.into_iter().map(|area| area.within(whole)));
    }

    fn faces_in(&self, area: Rect, faces: &mut Vec<Face>) {
        let parts = self.segments_over(area).filter(|it| self.is_shut(it)).filter_map(|it| it.within(area));
        // One that lies on the far edge belongs to the next area.
        let is_own = |it: &Segment| it.from.min(it.to).cmplt(area.max).all();
        surfaces::add_faces(&parts.filter(is_own).collect::<Vec<_>>(), &*self.ground, faces);
    }

    fn cross_faces(&self, from: Vec2, to: Vec2, crossings: &mut Vec<FaceCrossing>) {
        let mut first_veil = None::<(u32, FaceCrossing)>;
        self.any_crossed([from, to], false, |number, segment, fraction| {
            let foot = foot_at(&*self.ground, from.lerp(to, fraction));
            let mut crossing =
                FaceCrossing { fraction, bottom: foot + segment.bottom, top: foot + segment.top };
            if segment.is_veil() {
                let first = first_veil.get_or_insert((number, crossing));
                if first.0 == number {
                    return false;
                } else if fraction < first.1.fraction {
                    crossing = std::mem::replace(first, (number, crossing)).1;
                }
            }
            crossings.push(crossing);
            false
        });
    }

    #[cfg(feature = "gpu")]
    fn upload(&self) -> Upload {
        let Standing { segments, index } = self.standing();
        upload::upload(segments, index, &self.open, false).with_ledger(true)
    }

    #[cfg(feature = "gpu")]
    fn upload_since(&self, before: &dyn Part, ledger: Ledger) -> Upload {
        let before = (before as &dyn Any).downcast_ref::<Self>().filter(|_| ledger.is::<bool>());
        let only_doors = before.is_some_and(|before| Arc::ptr_eq(&before.standing, &self.standing));
        let Standing { segments, index } = self.standing();
        upload::upload(segments, index, &self.open, only_doors).with_ledger(true)
    }
}
