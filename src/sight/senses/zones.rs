//! A game's zones, found by place, with the brush that touches joined into thickets.

use crate::Result;
use crate::level::{Buckets, Level, Polygon, Rect, Zone, ZoneKind};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::sync::Arc;

/// Metres within which two zones touch.
const TOUCH: f32 = 0.01;
/// Metres by which feet may be under a zone's own floor, and be in it.
pub(crate) const UNDERFOOT: f32 = 0.5;
/// Metres above the top of brush from which an eye sees in.
const OVERLOOK: f32 = 3.0;

#[derive(Debug)]
pub(crate) struct Shape {
    pub zone: Zone,
    pub outline: Polygon,
}

impl Shape {
    /// World Y of its foot at `point`; NaN over a hole.
    #[inline]
    pub fn foot_at(&self, level: &Level, point: Vec2) -> f32 {
        self.zone.elevation.unwrap_or_else(|| level.lowest_ground(point))
    }

    /// Whether `feet`, which are within its outline, are also at its height.
    #[inline]
    pub fn is_level_with(&self, level: &Level, feet: Vec3) -> bool {
        (-UNDERFOOT..self.zone.height).contains(&(feet.y - self.foot_at(level, feet.xz())))
    }

    /// World Y above which an eye sees into its brush at `point`.
    #[inline]
    pub fn overlooked_from(&self, level: &Level, point: Vec2) -> f32 {
        self.foot_at(level, point) + self.zone.height + OVERLOOK
    }
}

/// Zones of one kind.
#[derive(Debug, Default)]
pub(crate) struct Shapes {
    pub all: Vec<Arc<Shape>>,
    pub buckets: Buckets,
}

impl Shapes {
    fn new(given: &[Arc<Shape>], kind: ZoneKind) -> Self {
        let all: Vec<_> = given.iter().filter(|shape| shape.zone.kind == kind).cloned().collect();
        Self { buckets: Buckets::new(all.iter().map(|shape| shape.outline.area)), all }
    }

    /// The indices of those whose rectangles overlap `area`, in order.
    pub fn over(&self, area: Rect) -> Vec<usize> {
        let mut found = Vec::new();
        self.buckets.any_in(area, |index| {
            found.extend(self.all[index].outline.area.overlaps(area).then_some(index));
            false
        });
        found.sort_unstable();
        found
    }
}

#[derive(Debug, Default)]
pub(crate) struct Zones {
    given: Vec<Arc<Shape>>,
    pub brush: Shapes,
    /// For each of `brush`, the lowest id among all that it is joined to.
    pub thickets: Vec<u64>,
    pub forests: Shapes,
}

impl Zones {
    /// The zones that follow these. One that keeps its place in the list and does not change costs little.
    pub fn replaced(&self, zones: &[Zone], level: &Level) -> Result<Self> {
        let kept = |index: usize| self.given.get(index).filter(|shape| shape.zone == zones[index]);
        Zone::check_all(zones, |index| kept(index).is_some())?;
        let shape = |(index, zone): (usize, &Zone)| {
            let new = || Arc::new(Shape { zone: zone.clone(), outline: Polygon::new(&zone.points) });
            kept(index).cloned().unwrap_or_else(new)
        };
        let given: Vec<_> = zones.iter().enumerate().map(shape).collect();
        let [brush, forests] = [ZoneKind::Brush, ZoneKind::Forest].map(|kind| Shapes::new(&given, kind));
        Ok(Self { thickets: thickets(&brush, level), given, brush, forests })
    }

    pub fn given(&self) -> impl ExactSizeIterator<Item = &Zone> {
        self.given.iter().map(|shape| &shape.zone)
    }

    pub fn is_empty(&self) -> bool {
        self.given.is_empty()
    }

    /// Whether `test` holds for a brush zone that `feet` are in. It is given the zone's thicket too.
    #[inline]
    pub fn any_brush_at(&self, level: &Level, feet: Vec3, mut test: impl FnMut(&Shape, u64) -> bool) -> bool {
        self.brush.buckets.any_in(Rect::around(feet.xz(), 0.0), |index| {
            let shape = &self.brush.all[index];
            shape.outline.contains(feet.xz())
                && shape.is_level_with(level, feet)
                && test(shape, self.thickets[index])
        })
    }

    /// The thicket that `feet` are in.
    #[inline]
    pub fn thicket_at(&self, level: &Level, feet: Vec3) -> Option<u64> {
        let mut lowest = None::<u64>;
        self.any_brush_at(level, feet, |_, thicket| {
            lowest = Some(lowest.map_or(thicket, |lowest| lowest.min(thicket)));
            false
        });
        lowest
    }

    /// Where zones have come, gone or changed since `before`, or have joined another thicket.
    pub fn changes_since(&self, before: &Self) -> Vec<Rect> {
        let mut areas = Vec::new();
        for (one, other) in [(self, before), (before, self)] {
            let is_kept = |index: usize, all: &Shapes, others: &Shapes| {
                others.all.get(index).is_some_and(|other| Arc::ptr_eq(other, &all.all[index]))
            };
            let brush = (0..one.brush.all.len()).filter(|&at| {
                !is_kept(at, &one.brush, &other.brush) || one.thickets[at] != other.thickets[at]
            });
            areas.extend(brush.map(|index| one.brush.all[index].outline.area));
            let forests = (0..one.forests.all.len()).filter(|&at| !is_kept(at, &one.forests, &other.forests));
            areas.extend(forests.map(|index| one.forests.all[index].outline.area));
        }
        areas
    }
}

/// For each of `brush`, the lowest id among those that it touches, directly or through others.
fn thickets(brush: &Shapes, level: &Level) -> Vec<u64> {
    let mut thickets = vec![None; brush.all.len()];
    let mut order: Vec<usize> = (0..brush.all.len()).collect();
    order.sort_unstable_by_key(|&index| brush.all[index].zone.id);
    let share_a_floor = |one: &Shape, other: &Shape| {
        let between = one.outline.area.grown(TOUCH).within(other.outline.area).center();
        one.zone.elevation == other.zone.elevation
            || (one.foot_at(level, between) - other.foot_at(level, between)).abs() <= UNDERFOOT
    };
    for first in order {
        let (id, mut reached) = (brush.all[first].zone.id, Vec::new());
        if thickets[first].is_none() {
            thickets[first] = Some(id);
            reached.push(first);
        }
        while let Some(one) = reached.pop().map(|index| &brush.all[index]) {
            for index in brush.over(one.outline.area.grown(TOUCH)) {
                let other = &brush.all[index];
                if thickets[index].is_none()
                    && share_a_floor(one, other)
                    && one.outline.touches(&other.outline, TOUCH)
                {
                    thickets[index] = Some(id);
                    reached.push(index);
                }
            }
        }
    }
    thickets.into_iter().flatten().collect()
}
