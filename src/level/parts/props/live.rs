//! The shadows that props cast from one eye.
//!
//! The upright plane of a direction cuts a triangle in a segment, which covers a range of slopes from the
//! eye. It hides the targets further on whose slopes are in that range. Targets are tried at even steps,
//! and a shadow that starts at its object starts exactly there.

use crate::level::bounds::{Bounds, Rect};
use crate::level::breaches::Breaches;
use crate::level::objects::{Instance, Objects};
use crate::level::sweep::{HEIGHT_BATCH, LiveRay, LiveView};
use crate::math::{self, greatest, least};
use crate::spans::Spans;
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};

pub(super) const DIRECTIONS: usize = 360;
/// Targets along a direction, a bit for each.
const STEPS: usize = u32::BITS as usize;
/// Sectors all round. The directions of one share its heights of the ground.
const SECTORS: usize = 90;
/// Metres from which slopes are measured, as they have no meaning at the eye.
const NEAREST: f32 = 1e-3;

/// The targets along the middle of a sector.
#[derive(Clone, Copy)]
struct Targets {
    /// From the eye to each.
    slopes: [Vec4; STEPS / 4],
    /// The least and the greatest of those from each fourth on.
    onwards: [Vec2; STEPS / 4],
}

/// What is hidden in one direction.
#[derive(Clone, Copy)]
struct Hidden {
    steps: u32,
    /// Metres to the nearest two surfaces that each begin a shadow.
    surfaces: [f32; 2],
}

struct Sweep<'a> {
    view: &'a LiveView<'a>,
    rays: &'a [LiveRay],
    breaches: &'a Breaches,
    /// Metres between targets, and one over the distance to each.
    stride: f32,
    inverses: [Vec4; STEPS / 4],
    /// Directions in a sector.
    sector_width: usize,
    /// Found when they are first needed.
    sectors: Vec<Option<Targets>>,
    hidden: Vec<Hidden>,
}

pub(super) fn sweep(
    objects: &Objects,
    breaches: &Breaches,
    view: &LiveView,
    rays: &[LiveRay],
    hide: &mut dyn FnMut(usize, &Spans),
) {
    let mut near = Vec::new();
    objects.over(Rect::around(view.eye.xz(), view.range), |instance| {
        let distance = instance.bounds.rect().distance(view.eye.xz());
        near.extend((distance < view.range).then_some((distance, instance)));
    });
    if near.is_empty() {
        return;
    }
    // What is near spares the work on what it hides. The order must not follow the order of edits.
    near.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.bounds.min.x.total_cmp(&b.1.bounds.min.x)));
    let mut sweep = Sweep::new(view, rays, breaches);
    near.into_iter().for_each(|(distance, instance)| sweep.cast_object(instance, distance));
    for (index, hidden) in sweep.hidden.iter().enumerate().filter(|(_, hidden)| hidden.steps != 0) {
        hide(index, &hidden.spans(sweep.stride));
    }
}

impl<'a> Sweep<'a> {
    fn new(view: &'a LiveView, rays: &'a [LiveRay], breaches: &'a Breaches) -> Self {
        let (stride, sector_width) = (view.range / STEPS as f32, (rays.len() / SECTORS).max(1));
        let distances = |four: usize| (Vec4::new(1.0, 2.0, 3.0, 4.0) + (4 * four) as f32) * stride;
        Self {
            view,
            rays,
            breaches,
            stride,
            inverses: std::array::from_fn(|four| 1.0 / distances(four)),
            sector_width,
            sectors: vec![None; rays.len().div_ceil(sector_width)],
            hidden: vec![Hidden { steps: 0, surfaces: [f32::MAX; 2] }; rays.len()],
        }
    }

    #[inline]
    fn targets(&mut self, direction: usize) -> &Targets {
        let sector = direction / self.sector_width;
        let middle = self.rays[(sector * self.sector_width + self.sector_width / 2).min(self.rays.len() - 1)];
        self.sectors[sector]
            .get_or_insert_with(|| Targets::new(self.view, middle.direction * self.stride, &self.inverses))
    }

    /// The first step that is not nearer than `distance`, or the last.
    #[inline]
    fn step_at(&self, distance: f32) -> usize {
        ((distance / self.stride) as usize).min(STEPS - 1)
    }

    /// The first of the directions that pass between some points, counted from the eye, and how many do.
    #[inline(always)]
    fn directions_between(&self, points: [Vec2; 4]) -> (usize, usize) {
        let turns = math::turns_of_four(points);
        let from_first = turns - turns.x;
        let wraps = |beyond| Vec4::select(beyond, Vec4::ONE, Vec4::ZERO);
        let from_first = from_first + wraps(from_first.cmplt(Vec4::splat(-0.5)))
            - wraps(from_first.cmpgt(Vec4::splat(0.5)));
        let (low, high, count) = (from_first.min_element(), from_first.max_element(), self.rays.len());
        if high - low > 0.49 {
            return (0, count);
        }
        // The slack is more than a direction or an angle can be off by.
        let slack = 1e-4;
        let [first, last] =
            [low - slack, high + slack].map(|side| ((1.0 + turns.x + side) * count as f32) as usize);
        (first + 1, last - first)
    }

    /// Each of `count` directions from `first`, which may run on past a whole turn.
    #[inline(always)]
    fn each_direction(&self, (first, count): (usize, usize)) -> impl Iterator<Item = usize> + use<> {
        let all = self.rays.len();
        (first..first + count).map(move |index| {
            let index = if index >= all { index - all } else { index };
            if index >= all { index - all } else { index }
        })
    }

    /// Whether anything beyond `distance` is still seen in a direction.
    #[inline(always)]
    fn is_open(&self, direction: usize, distance: f32, step: usize) -> bool {
        let hidden = &self.hidden[direction];
        self.rays[direction].reach > distance && (!hidden.steps >> step != 0 || hidden.surfaces[0] > distance)
    }

    fn cast_object(&mut self, instance: &Instance, near: f32) {
        let (eye, Rect { min, max }) = (self.view.eye, instance.bounds.rect());
        let corners = [min, Vec2::new(min.x, max.y), max, Vec2::new(max.x, min.y)].map(|at| at - eye.xz());
        let far = least(corners[0].abs().max(corners[2].abs()).length(), self.view.range);

        // The slopes of the lines of sight that pass it, and so the heights at which they do.
        let (step, mut lowest, mut highest) = (self.step_at(near), f32::MAX, f32::MIN);
        for direction in self.each_direction(self.directions_between(corners)) {
            if self.is_open(direction, near, step) {
                let slopes = self.targets(direction).onwards[step / 4];
                (lowest, highest) = (least(lowest, slopes.x), greatest(highest, slopes.y));
            }
        }
        let (bottom, top) = (least(lowest * near, lowest * far), greatest(highest * near, highest * far));
        let reach = Vec3::new(self.view.range, 0.0, self.view.range);
        let passed = Bounds {
            min: (eye - reach + Vec3::Y * bottom).max(instance.bounds.min),
            max: (eye + reach + Vec3::Y * top).min(instance.bounds.max),
        };
        if lowest > highest || passed.min.y > passed.max.y {
            return;
        }
        let mut placing = instance.object.placing;
        placing.origin -= eye;
        instance.object.shared.tracer().near(instance.box_to_model(passed), |triangle| {
            let [a, b, c] = triangle.map(|corner| placing.apply(corner));
            if greatest(a.y, greatest(b.y, c.y)) >= bottom && least(a.y, least(b.y, c.y)) <= top {
                self.cast_triangle([a, b, c], near, step);
            }
        });
    }

    /// Its corners are counted from the eye. None of it is nearer than `near`, which is before `step`.
    #[inline]
    fn cast_triangle(&mut self, [a, b, c]: [Vec3; 3], near: f32, step: usize) {
        for direction in self.each_direction(self.directions_between([a, b, c, c].map(Vec3::xz))) {
            if !self.is_open(direction, near, step) {
                continue;
            }
            // Each corner as (along the direction, up, aside).
            let ahead = self.rays[direction].direction;
            let [a, b, c] = [a, b, c].map(|at| Vec3::new(ahead.dot(at.xz()), at.y, ahead.perp_dot(at.xz())));
            let (lone, others) = match [a, b, c].map(|at| at.z > 0.0) {
                [true, true, true] | [false, false, false] => continue,
                [first, second, _] if first == second => (c, [a, b]),
                [first, _, third] if first == third => (b, [a, c]),
                _ => (a, [b, c]),
            };
            // From the left corner to the right, so that two triangles agree on the edge that they share.
            let ends = others.map(|other| {
                let (left, right) = if lone.z > 0.0 { (other, lone) } else { (lone, other) };
                left.xy() + (right.xy() - left.xy()) * (left.z / (left.z - right.z))
            });
            self.cast_segment(direction, ends);
        }
    }

    /// Its ends are (along the direction, up).
    #[inline(always)]
    fn cast_segment(&mut self, direction: usize, [one, other]: [Vec2; 2]) {
        let (mut near, far) = if one.x < other.x { (one, other) } else { (other, one) };
        if far.x <= NEAREST || near.x >= self.view.range {
            return;
        }
        if near.x < NEAREST {
            near = near.lerp(far, (NEAREST - near.x) / (far.x - near.x)).with_x(NEAREST);
        }
        let (step, inverses) = (self.step_at(near.x), 1.0 / Vec2::new(near.x, far.x));
        let slopes = Vec2::new(near.y, far.y) * inverses;
        let (low, high) = (least(slopes.x, slopes.y), greatest(slopes.x, slopes.y));
        let onwards = self.targets(direction).onwards[step / 4];
        if high < onwards.x || low > onwards.y || low == high {
            return;
        }
        let Some(targets) = &self.sectors[direction / self.sector_width] else { return };

        // Along a straight segment, one over the distance is linear in the slope.
        let rate = (inverses.y - inverses.x) / (slopes.y - slopes.x);
        let mut steps = 0;
        for four in step / 4..STEPS / 4 {
            let slope = targets.slopes[four];
            let is_beyond = self.inverses[four].cmplt((slope - slopes.x) * rate + inverses.x);
            let is_covered = slope.cmpge(Vec4::splat(low)) & slope.cmple(Vec4::splat(high));
            steps |= (is_beyond & is_covered).bitmask() << (4 * four);
        }
        if steps == 0 {
            return;
        }
        let first = steps.trailing_zeros() as usize;
        let slope = targets.slopes[first / 4][first % 4];
        let distance = 1.0 / ((slope - slopes.x) * rate + inverses.x);
        let along = self.rays[direction].direction * distance;
        if !self.breaches.cut_away(self.view.eye + Vec3::new(along.x, slope * distance, along.y)) {
            self.hidden[direction].add(steps, distance, self.stride);
        }
    }
}

impl Targets {
    #[inline(never)]
    fn new(view: &LiveView, step: Vec2, inverses: &[Vec4; STEPS / 4]) -> Self {
        const _: () = assert!(HEIGHT_BATCH == 4);
        let mut before = view.eye.y - view.lift;
        let slopes: [Vec4; STEPS / 4] = std::array::from_fn(|four| {
            // Over a hole the last height goes on.
            let heights = (view.ground_along)(view.eye.xz(), step, 1 + 4 * four as u32).map(|y| {
                before = if y.is_nan() { before } else { y };
                before
            });
            (Vec4::from(heights) + (view.lift - view.eye.y)) * inverses[four]
        });
        let (mut onwards, mut bounds) = ([Vec2::ZERO; STEPS / 4], Vec2::new(f32::MAX, f32::MIN));
        for (onwards, slopes) in onwards.iter_mut().zip(slopes).rev() {
            bounds =
                Vec2::new(least(bounds.x, slopes.min_element()), greatest(bounds.y, slopes.max_element()));
            *onwards = bounds;
        }
        Self { slopes, onwards }
    }
}

impl Hidden {
    /// Adds the `steps` that a surface `distance` metres out hides.
    #[inline]
    fn add(&mut self, steps: u32, distance: f32, stride: f32) {
        self.steps |= steps;
        let [first, second] = self.surfaces;
        if distance >= steps.trailing_zeros() as f32 * stride {
            // Of two within a step, such as a wall's two sides, only the nearer can begin a shadow.
            let farther = if (distance - first).abs() < stride { second } else { greatest(first, distance) };
            self.surfaces = [least(first, distance), least(second, farther)];
        }
    }

    fn spans(&self, stride: f32) -> Spans {
        let (mut spans, mut flips) = (Spans::CLEAR, self.steps ^ self.steps << 1);
        while flips != 0 {
            let step = flips.trailing_zeros();
            let (before, is_hidden) = (step as f32 * stride, self.steps >> step & 1 == 1);
            let surface =
                self.surfaces.into_iter().find(|at| is_hidden && (before..=before + stride).contains(at));
            spans.flip_at(surface.unwrap_or(before + stride / 2.0));
            flips &= flips - 1;
        }
        spans
    }
}
