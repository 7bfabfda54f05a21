//! The blockers and objects that are units' own bodies: the level without each, and the points on its sides.

use super::viewer::Target;
use crate::Level;
use crate::level::{Object, Placed, Position, Rect, Shape};
use crate::math;
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::sync::{Arc, Mutex, PoisonError};

/// Metres outside a body at which its sides are looked at, and under its top at which that is.
const MARGIN: f32 = 0.03;
/// Metres between the points along a side, until there are this many of them.
const SPACING: f32 = 1.0;
const SIDE_POINTS: f32 = 12.0;
/// Every so many points along the sides have another at the top, which shows over a wall.
const POINTS_TO_A_TOP: usize = 3;
/// The share of an object's height at which its sides are found, if a target is higher than that.
const WAIST: f32 = 0.5;

/// What a unit is made of, where that blocks sight: a building, or a vehicle.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Body {
    /// The blocker with this id.
    Blocker(u64),
    /// The objects that have this name, or are part of a node of their file that has.
    Object(String),
}

/// What was worked out for an object that is a body, on one version of the level.
#[derive(Debug)]
pub(super) struct Cutout {
    whole: Level,
    /// That level without it.
    pub rest: Level,
    pub targets: Vec<Target>,
}

#[derive(Debug)]
pub(super) struct KnownBody {
    pub body: Body,
    cutout: Mutex<Option<Arc<Cutout>>>,
}

impl KnownBody {
    pub fn new(body: Body) -> Self {
        Self { body, cutout: Mutex::default() }
    }

    /// `None` unless it is an object that `level` has. Targets are looked for `lift` metres above their feet.
    pub fn cutout(&self, level: &Level, lift: f32) -> Option<Arc<Cutout>> {
        let Body::Object(name) = &self.body else { return None };
        let mut kept = self.cutout.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.as_ref().is_none_or(|kept| !kept.whole.is_same(level)) {
            let objects: Vec<Object> = level.objects_named(name).into_iter().cloned().collect();
            let mut rest = level.clone();
            *kept = (!objects.is_empty() && rest.replace_objects(&objects, &[]).is_ok()).then(|| {
                Arc::new(Cutout {
                    whole: level.clone(),
                    targets: around_objects(&objects, &rest, lift),
                    rest,
                })
            });
        }
        kept.clone()
    }
}

/// The points on the sides of a blocker.
pub(super) fn around_blocker(placed: &Placed, level: &Level, lift: f32) -> Vec<Target> {
    let (center, half) = (placed.blocker.center, placed.blocker.size.xz() / 2.0);
    let sides = perimeter(Rect { min: -half, max: half }).map(|point| {
        let point =
            if placed.blocker.shape == Shape::Smoke { point.normalize_or_zero() * half.x } else { point };
        (center + placed.axis.rotate(point), placed.axis.rotate(point).normalize_or_zero())
    });
    let foot = placed.blocker.elevation.filter(|_| placed.is_aloft);
    targets(sides, level, foot, placed.top, lift)
}

/// The same of objects, in the level that lacks them.
fn around_objects(objects: &[Object], rest: &Level, lift: f32) -> Vec<Target> {
    let boxes = objects.iter().map(Object::bounds);
    let (min, max) = boxes.fold((Vec3::MAX, Vec3::MIN), |(min, max), it| (min.min(it.min), max.max(it.max)));
    let area = Rect { min: min.xz(), max: max.xz() };
    let ground = rest.ground(area.center()).unwrap_or(min.y);
    let foot = (min.y > ground + lift).then_some(min.y);
    let waist = (foot.unwrap_or(ground) + lift).min(min.y + WAIST * (max.y - min.y)).max(min.y + MARGIN);
    // From the box inwards, to where the objects really are.
    let side = |point: Vec2| {
        let [from, to] = [point, area.center()].map(|at| Vec3::new(at.x, waist, at.y));
        let fraction = objects.iter().filter_map(|object| object.hit(from, to)).reduce(f32::min)?;
        Some((from.lerp(to, fraction).xz(), (point - area.center()).normalize_or_zero()))
    };
    targets(perimeter(area.grown(MARGIN)).filter_map(side), rest, foot, max.y, lift)
}

/// Targets just outside `sides`, which are points with their ways out. None is beyond a wall that a side is flush with.
fn targets(
    sides: impl Iterator<Item = (Vec2, Vec2)>,
    level: &Level,
    foot: Option<f32>,
    top: f32,
    lift: f32,
) -> Vec<Target> {
    let mut targets = Vec::new();
    for (index, (point, outward)) in sides.enumerate() {
        let place = Position { xz: point + outward * MARGIN, elevation: foot };
        let Some(feet) = level.feet(place) else { continue };
        let tallest = (top - MARGIN - feet.y).max(0.0);
        let low = Target { place, height: (tallest < lift).then_some(tallest) };
        let high = (index % POINTS_TO_A_TOP == 0 && tallest > lift)
            .then_some(Target { place, height: Some(tallest) });
        targets.extend([low].into_iter().chain(high).filter(|target| {
            let outside = feet + Vec3::Y * target.height.unwrap_or(lift);
            level.clear(outside, outside - Vec3::new(outward.x, 0.0, outward.y) * 2.0 * MARGIN)
        }));
    }
    targets
}

/// Points around a rectangle, from each corner on.
fn perimeter(Rect { min, max }: Rect) -> impl Iterator<Item = Vec2> {
    let corners = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)];
    (0..4).flat_map(move |side| {
        let (start, along) = (corners[side], corners[(side + 1) % 4] - corners[side]);
        let count = math::least((along.length() / SPACING).ceil(), SIDE_POINTS).max(1.0);
        (0..count as u32).map(move |index| start + along * (index as f32 / count))
    })
}
