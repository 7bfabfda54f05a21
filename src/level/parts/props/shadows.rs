//! The shadows that props cast from one eye, for the CPU's fog.
//!
//! Each stack of [prisms](crate::level::prisms) is cut into narrow wedges. One line over the ground behind
//! it tells which targets in a wedge a prism hides, and its outline gives that shadow's sides.

use crate::level::bounds::Rect;
use crate::level::breaches::Breaches;
use crate::level::objects::Objects;
use crate::level::prisms::{Prism, Stack};
use crate::level::shadow::{SECTORS, Shadow, ShadowView};
use crate::level::sweep::HEIGHT_BATCH;
use crate::math::{self, greatest, least};
use glam::{Mat2, Vec2, Vec3, Vec3Swizzles, Vec4};
use std::ops::Range;

/// Turns in a wedge, at most; and near a breach, which can take any part of a wall.
const WEDGE: f32 = 1.0 / SECTORS as f32;
const BREACHED_WEDGE: f32 = 1.0 / 360.0;
/// Steps over the ground in a viewer's range.
const STEPS: usize = 16;
/// Metres from which anything is ahead of the eye.
const NEAREST: f32 = 0.01;
/// Metres by which a shadow begins early, and the slope by which it is widened, so that rounding leaves no gap.
const MARGIN: f32 = 0.004;
const SIDE_MARGIN: f32 = 2e-4;
/// Metres from front to back of a prism whose shadow may begin on one straight line.
const SHALLOW: f32 = 1.0;
/// The share of its depth by which an outline falls short of its box at the front, and at the back, on average.
const INSET: f32 = 0.12;
/// The radius in metres from which sight may pass over one wall of a ring and come down inside it.
const ROOMY: f32 = 2.5;

/// Takes a stack's points to the world, counted from the eye.
#[derive(Clone, Copy)]
struct Placing {
    axes: Mat2,
    origin: Vec3,
    widest: f32,
    tallness: f32,
}

/// The targets along the middle of a wedge. Points in it are (aside, ahead).
struct Wedge {
    ahead: Vec2,
    /// The slope of its sides to its middle.
    half_width: f32,
    /// Metres ahead to the first target, to the last, and between them.
    first: f32,
    reach: f32,
    stride: f32,
    /// Of each above the eye, and how many there are.
    heights: [f32; STEPS + HEIGHT_BATCH],
    count: usize,
    /// The least and the greatest slope from the eye to one.
    lowest: f32,
    highest: f32,
}

/// Something upright within a wedge.
#[derive(Clone, Copy)]
struct Occluder {
    /// The slopes of its two sides to the wedge's middle, and the metres ahead at which those meet it.
    sides: Vec2,
    begins: Vec2,
    /// Metres ahead to its front and to its back.
    near: f32,
    far: f32,
    /// Above the eye.
    bottom: f32,
    top: f32,
}

struct Caster<'a> {
    view: &'a ShadowView<'a>,
    /// If any is near the stack.
    breaches: Option<&'a Breaches>,
    shadows: &'a mut Vec<Shadow>,
}

pub(super) fn cast(objects: &Objects, breaches: &Breaches, view: &ShadowView, shadows: &mut Vec<Shadow>) {
    let eye = view.eye.xz();
    objects.over(Rect::around(eye, view.range), |instance| {
        if instance.bounds.rect().distance(eye) >= view.range {
            return;
        }
        let (placed, origin) = (instance.stacks(), instance.object.placing.origin - view.eye);
        let axes = Mat2::from_cols(placed.axes[0], placed.axes[1]);
        let placing = Placing { axes, origin, widest: placed.widest, tallness: placed.tallness };
        let per_area = 1.0 / placed.axes[0].perp_dot(placed.axes[1]);
        let eye_in_model =
            Vec2::new(placed.axes[1].perp_dot(origin.xz()), origin.xz().perp_dot(placed.axes[0])) * per_area;
        placed.stacks.near(eye_in_model, view.range * placed.widest * per_area.abs(), |stack| {
            let (center, radius) = (placing.point(stack.center), stack.radius * placing.widest);
            let breaches = Some(breaches).filter(|it| it.any_near(eye + center, radius));
            Caster { view, breaches, shadows }.cast_stack(stack, &placing, center, radius);
        });
    });
}

impl Placing {
    #[inline(always)]
    fn point(&self, point: Vec2) -> Vec2 {
        self.axes.x_axis * point.x + self.axes.y_axis * point.y + self.origin.xz()
    }

    /// The same, to the points of a wedge that looks `ahead`.
    #[inline(always)]
    fn seen_along(&self, ahead: Vec2) -> Self {
        let turned = |way: Vec2| Vec2::new(ahead.perp_dot(way), ahead.dot(way));
        let (axes, origin) =
            (Mat2::from_cols(turned(self.axes.x_axis), turned(self.axes.y_axis)), turned(self.origin.xz()));
        Self { axes, origin: Vec3::new(origin.x, self.origin.y, origin.y), ..*self }
    }
}

impl Caster<'_> {
    #[inline(always)]
    fn cast_stack(&mut self, stack: &Stack, placing: &Placing, center: Vec2, radius: f32) {
        let distance = center.length();
        if distance - radius >= self.view.range {
            return;
        }
        let widest = if self.breaches.is_some() { BREACHED_WEDGE } else { WEDGE };
        let toward = if distance > NEAREST { center / distance } else { Vec2::X };
        let tangent = Vec2::new(greatest(distance * distance - radius * radius, 0.0).sqrt(), radius);
        // For so small an angle, its tangent serves.
        if tangent.y <= tangent.x * widest * std::f32::consts::PI {
            return self.cast_wedge(
                stack,
                placing,
                toward,
                tangent.y / tangent.x + SIDE_MARGIN,
                distance - radius,
            );
        }
        let half_turns = if distance > radius { math::turns(tangent) + SIDE_MARGIN } else { 0.5 };
        let count = (2.0 * half_turns / widest).ceil();
        let half = small_turn(half_turns / count);
        // Wedges fan out on both sides of the middle.
        let mut turn = if count % 2.0 == 1.0 { Vec2::X } else { half };
        for pair in 0..(count as u32).div_ceil(2) {
            let both = [turn, turn * Vec2::new(1.0, -1.0)];
            for turn in &both[..if pair == 0 && count % 2.0 == 1.0 { 1 } else { 2 }] {
                let first = (distance - radius) * half.x;
                self.cast_wedge(stack, placing, toward.rotate(*turn), half.y / half.x + SIDE_MARGIN, first);
            }
            turn = turn.rotate(half).rotate(half);
        }
    }

    fn cast_wedge(&mut self, stack: &Stack, placing: &Placing, ahead: Vec2, half_width: f32, first: f32) {
        let aside = ahead.perp() * half_width;
        let sectors = (math::turns_of_two(ahead - aside, ahead + aside) * SECTORS as f32).as_uvec2();
        let [one, other] = sectors.to_array().map(|sector| self.view.reaches[sector as usize % SECTORS]);
        let (first, reach) = (greatest(first, NEAREST), greatest(one, other));
        if first >= reach {
            return;
        }
        let (wedge, placing) =
            (Wedge::new(self.view, ahead, half_width, first..reach), placing.seen_along(ahead));
        for prism in stack.prisms() {
            let (center, radius) = (placing.point(prism.center), prism.radius * placing.widest);
            let [bottom, top] = [prism.bottom, prism.top].map(|y| y * placing.tallness + placing.origin.y);
            let (near, far) = (greatest(center.y - radius, NEAREST), center.y + radius);
            let is_in_wedge = center.x.abs() - radius <= half_width * far && far > NEAREST;
            if is_in_wedge
                && bottom <= greatest(wedge.highest * near, wedge.highest * far)
                && top >= least(wedge.lowest * near, wedge.lowest * far)
            {
                self.cast_prism(&wedge, prism, &placing, [bottom, top], center, radius);
            }
        }
    }

    #[inline(always)]
    fn cast_prism(
        &mut self,
        wedge: &Wedge,
        prism: &Prism,
        placing: &Placing,
        heights: [f32; 2],
        center: Vec2,
        radius: f32,
    ) {
        let edges = || {
            let mut before = placing.point(prism.outline.0[prism.outline.0.len() - 1]);
            prism
                .outline
                .0
                .iter()
                .map(move |&corner| (std::mem::replace(&mut before, placing.point(corner)), before))
        };
        let (mut min, mut max, mut holds_eye) = (Vec2::MAX, Vec2::MIN, false);
        // Of the slope aside, and of the metres ahead.
        let mut include = |at: Vec2| {
            let at = Vec2::new(at.x / at.y, at.y);
            (min, max) = (Vec2::select(at.cmplt(min), at, min), Vec2::select(at.cmpgt(max), at, max));
        };
        if center.x.abs() + radius <= wedge.half_width * (center.y + radius) && center.y > 2.0 * radius {
            for &corner in &prism.outline.0 {
                include(placing.point(corner));
            }
        } else {
            for (from, to) in edges() {
                if let Some([from, to]) = wedge.clip(from, to) {
                    include(from);
                    include(to);
                }
            }
            let winding = placing.axes.x_axis.perp_dot(placing.axes.y_axis);
            holds_eye =
                center.length() < radius && edges().all(|(from, to)| from.perp_dot(to) * winding > 0.0);
        }
        let ([bottom, top], near) = (heights, if holds_eye { NEAREST } else { min.y });
        let sides = Vec2::new(greatest(min.x, -wedge.half_width), least(max.x, wedge.half_width));
        if sides.x > sides.y {
            return;
        }
        let inset = if holds_eye { 0.0 } else { (max.y - near) * INSET };
        let whole = Occluder {
            sides,
            begins: Vec2::splat(near),
            near: near + inset,
            far: max.y - inset,
            bottom,
            top,
        };
        let is_around_eye = holds_eye && (prism.is_ring || bottom < 0.0 && top > 0.0);
        let needs_walls = || {
            radius > ROOMY
                || max.y - near > SHALLOW && whole.margin(wedge.height_at(whole.near), whole.near) >= 0.0
        };
        if !(is_around_eye || prism.is_ring && (needs_walls() || self.breaches.is_some())) {
            self.cast(wedge, &whole);
            return;
        }
        // Its far walls matter only where sight passes the near ones.
        let winding = placing.axes.x_axis.perp_dot(placing.axes.y_axis);
        for turned_away in [false, true] {
            let (mut any, mut all_hide) = (false, true);
            for (from, to) in edges().filter(|(from, to)| (from.perp_dot(*to) * winding > 0.0) == turned_away)
            {
                let Some([from, to]) = wedge.clip(from, to) else { continue };
                let [left, right] = if from.x * to.y < to.x * from.y { [from, to] } else { [to, from] };
                let (begins, middle) = (Vec2::new(left.y, right.y), (left.y + right.y) / 2.0);
                let wall = Occluder {
                    sides: Vec2::new(left.x, right.x) / begins,
                    begins,
                    near: middle,
                    far: middle,
                    bottom,
                    top,
                };
                (any, all_hide) = (true, all_hide & self.cast(wedge, &wall));
            }
            if any && all_hide {
                return;
            }
        }
    }

    /// Says whether it hides all that is behind it.
    #[inline(always)]
    fn cast(&mut self, wedge: &Wedge, occluder: &Occluder) -> bool {
        let Occluder { sides, begins, near, far, bottom, top } = *occluder;
        if let Some(breaches) = self.breaches {
            let middle = self.view.eye.xz() + wedge.way(sides.element_sum() / 2.0) * (near + far) / 2.0;
            if breaches.cut_away(Vec3::new(middle.x, self.view.eye.y + top, middle.y)) {
                return false;
            }
        }
        let (range, sides) =
            (wedge.reach, Vec4::from((wedge.way(sides.x - SIDE_MARGIN), wedge.way(sides.y + SIDE_MARGIN))));
        let at_face = (Vec4::new(begins.x, begins.x, begins.y, begins.y) - MARGIN).max(Vec4::ZERO);
        let mut add = |begins: Vec4, end: f32| {
            self.shadows.push(Shadow { sides, begins, ends: begins.max(Vec4::splat(end)) })
        };
        if bottom <= wedge.lowest * near && top >= wedge.highest * near {
            add(at_face, range);
            return true;
        }

        // From one target to the next, its metres over the shadow's floor and under its ceiling change evenly.
        let (mut distance, mut before) = (near, occluder.margins(wedge.height_at(near), near));
        let (mut begun, mut is_unbroken) = ((before.min_element() >= 0.0).then_some(at_face), true);
        is_unbroken &= begun.is_some();
        for step in ((near - wedge.first) / wedge.stride) as usize + 1..wedge.count {
            let next = wedge.first + step as f32 * wedge.stride;
            let now = occluder.margins(wedge.heights[step], next);
            let (was_out, is_out) = (before.cmplt(Vec2::ZERO), now.cmplt(Vec2::ZERO));
            if (was_out | is_out).any() && !(was_out & is_out).any() {
                let turns = distance + (next - distance) * before / (before - now);
                let enter = Vec2::select(was_out, turns, Vec2::splat(distance)).max_element();
                let leave = Vec2::select(is_out, turns, Vec2::splat(next)).min_element();
                let begins = begun.take().unwrap_or(at_face.max(Vec4::splat(enter)));
                if is_out.any() {
                    add(begins, least(leave, range))
                } else {
                    begun = Some(begins)
                }
                is_unbroken = false;
            }
            (distance, before) = (next, now);
        }
        begun.into_iter().for_each(|begins| add(begins, range));
        is_unbroken
    }
}

impl Occluder {
    /// Metres by which a target `height` above the eye and `distance` ahead is over its shadow's floor, and
    /// under its ceiling.
    #[inline(always)]
    fn margins(&self, height: f32, distance: f32) -> Vec2 {
        let (by_front, by_back) = (distance / self.near, greatest(distance / self.far, 1.0));
        let floor = least(self.bottom * by_front, self.bottom * by_back);
        Vec2::new(height - floor, greatest(self.top * by_front, self.top * by_back) - height)
    }

    fn margin(&self, height: f32, distance: f32) -> f32 {
        self.margins(height, distance).min_element()
    }
}

impl Wedge {
    #[inline(always)]
    fn new(
        view: &ShadowView,
        ahead: Vec2,
        half_width: f32,
        Range { start: first, end: reach }: Range<f32>,
    ) -> Self {
        let batches = (((reach - first) / view.range * STEPS as f32) as usize + 2).div_ceil(HEIGHT_BATCH);
        let count = batches * HEIGHT_BATCH;
        let stride = greatest(reach - first, NEAREST) / (count - 1) as f32;
        let (from, mut before) = (view.eye.xz() + ahead * first, Vec4::ZERO);
        let (mut heights, mut lowest, mut highest) = ([0.0; STEPS + HEIGHT_BATCH], Vec4::MAX, Vec4::MIN);
        for (batch, heights) in heights.as_chunks_mut().0.iter_mut().take(batches).enumerate() {
            let step = (batch * HEIGHT_BATCH) as u32;
            let found =
                Vec4::from((view.ground_along)(from, ahead * stride, step)) + (view.lift - view.eye.y);
            // Over a hole an earlier height goes on.
            before = Vec4::select(found.is_nan_mask(), Vec4::splat(before.w), found);
            let slopes = before / ((Vec4::new(0.0, 1.0, 2.0, 3.0) + step as f32) * stride + first);
            (*heights, lowest, highest) = (before.into(), lowest.min(slopes), highest.max(slopes));
        }
        Self {
            ahead,
            half_width,
            first,
            reach,
            stride,
            heights,
            count,
            lowest: lowest.min_element(),
            highest: highest.max_element(),
        }
    }

    /// The way to the point that is one metre ahead, at a slope aside.
    #[inline(always)]
    fn way(&self, slope: f32) -> Vec2 {
        self.ahead + self.ahead.perp() * slope
    }

    #[inline(always)]
    fn height_at(&self, distance: f32) -> f32 {
        let steps = least(greatest(distance - self.first, 0.0) / self.stride, (self.count - 1) as f32);
        let step = (steps as usize).min(self.count - 2);
        self.heights[step] + (self.heights[step + 1] - self.heights[step]) * (steps - step as f32)
    }

    /// The part of a line that lies in it.
    #[inline(always)]
    fn clip(&self, from: Vec2, to: Vec2) -> Option<[Vec2; 2]> {
        let inside = |at: Vec2| {
            Vec4::new(self.half_width * at.y - at.x, self.half_width * at.y + at.x, at.y - NEAREST, 1.0)
        };
        let (start, end) = (inside(from), inside(to));
        let (starts_out, ends_out) = (start.cmplt(Vec4::ZERO), end.cmplt(Vec4::ZERO));
        if (starts_out & ends_out).any() {
            return None;
        }
        let crossings = start / (start - end);
        let enter = Vec4::select(starts_out, crossings, Vec4::ZERO).max_element();
        let leave = Vec4::select(ends_out, crossings, Vec4::ONE).min_element();
        (enter <= leave).then(|| [enter, leave].map(|share| from + (to - from) * share))
    }
}

/// The unit vector at an angle of a few degrees, given in turns.
fn small_turn(turns: f32) -> Vec2 {
    let angle = turns * std::f32::consts::TAU;
    let tangent = angle * (1.0 + angle * angle / 3.0);
    Vec2::new(1.0, tangent) / (1.0 + tangent * tangent).sqrt()
}
