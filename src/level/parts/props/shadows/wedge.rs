//! Narrow wedges from an eye, and the targets in them. Points in a wedge are (aside, ahead).

use crate::level::breaches::Breaches;
use crate::level::shadow::{SECTORS, ShadowView};
use crate::level::sweep::HEIGHT_BATCH;
use crate::math::{self, greatest, least};
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use std::sync::LazyLock;

/// Lines all round along which the ground is sampled, and targets on each, from the eye to the range.
const RAYS: usize = 48;
const TARGETS: usize = 16;
const BATCHES: usize = TARGETS / HEIGHT_BATCH;
/// Metres from which anything is ahead of the eye.
pub(super) const NEAREST: f32 = 0.01;
/// The slope by which a shadow is widened, so that rounding leaves no gap beside the next.
pub(super) const SIDE_MARGIN: f32 = 2e-4;

static DIRECTIONS: LazyLock<[Vec2; RAYS]> =
    LazyLock::new(|| std::array::from_fn(|ray| math::nth_direction(ray as u32, RAYS as u32)));

/// Takes a stack's points to the world, counted from the eye.
#[derive(Clone, Copy)]
pub(super) struct Placing {
    /// Where its +X and +Z point to, and the most that those stretch anything.
    pub axes: [Vec2; 2],
    pub widest: f32,
    /// What its heights are multiplied by.
    pub tallness: f32,
    pub origin: Vec3,
}

impl Placing {
    #[inline(always)]
    pub fn point(&self, point: Vec2) -> Vec2 {
        self.axes[0] * point.x + self.axes[1] * point.y + self.origin.xz()
    }

    #[inline(always)]
    pub fn circle(&self, center: Vec2, radius: f32) -> (Vec2, f32) {
        (self.point(center), radius * self.widest)
    }

    #[inline(always)]
    pub fn heights(&self, [bottom, top]: [f32; 2]) -> [f32; 2] {
        [bottom * self.tallness + self.origin.y, top * self.tallness + self.origin.y]
    }

    /// What it multiplies areas by; negative if it mirrors them.
    #[inline(always)]
    pub fn winding(&self) -> f32 {
        self.axes[0].perp_dot(self.axes[1])
    }

    /// The same, to the points of a wedge that looks `ahead`.
    #[inline(always)]
    pub fn seen_along(&self, ahead: Vec2) -> Self {
        let turned = |way: Vec2| Vec2::new(ahead.perp_dot(way), ahead.dot(way));
        let (axes, origin) = ([turned(self.axes[0]), turned(self.axes[1])], turned(self.origin.xz()));
        Self { axes, origin: Vec3::new(origin.x, self.origin.y, origin.y), ..*self }
    }
}

/// The heights of targets above the eye, along its rays. Each batch is found when it is first needed.
pub(super) struct Fan<'a> {
    view: &'a ShadowView<'a>,
    /// Metres between targets.
    stride: f32,
    heights: [[Vec4; BATCHES]; RAYS],
    /// A bit for each batch that is known.
    found: [u8; RAYS],
}

pub(super) struct Wedge<'a> {
    eye: Vec3,
    /// If any is near.
    breaches: Option<&'a Breaches>,
    ahead: Vec2,
    /// The slope of its sides to its middle.
    pub half_width: f32,
    /// Metres beyond which it is hidden anyway, and between targets.
    pub reach: f32,
    stride: f32,
    /// Of each target on its middle, above the eye, and what that gains for a slope of 1 aside.
    heights: [f32; TARGETS],
    tilts: [f32; TARGETS],
    /// The least and the greatest slope from the eye to a target.
    pub lowest: f32,
    pub highest: f32,
}

/// The targets across a wedge at one distance.
#[derive(Clone, Copy)]
pub(super) struct Station {
    pub distance: f32,
    /// As a wedge has them.
    pub height: f32,
    pub tilt: f32,
}

impl<'a> Fan<'a> {
    pub fn new(view: &'a ShadowView<'a>) -> Self {
        let stride = greatest(view.range, NEAREST) / (TARGETS - 1) as f32;
        Self { view, stride, heights: [[Vec4::ZERO; BATCHES]; RAYS], found: [0; RAYS] }
    }

    #[inline(always)]
    fn heights(&mut self, ray: usize, batch: usize) -> Vec4 {
        if self.found[ray] >> batch & 1 == 0 {
            let ShadowView { eye, lift, ground_along, .. } = *self.view;
            let ground = Vec4::from(ground_along(
                eye.xz(),
                DIRECTIONS[ray] * self.stride,
                (batch * HEIGHT_BATCH) as u32,
            ));
            // Over a hole, any height of the batch serves.
            let is_hole = ground.is_nan_mask();
            let beside = Vec4::select(is_hole, Vec4::MIN, ground).max_element();
            let ground =
                Vec4::select(is_hole, Vec4::splat(if is_hole.all() { eye.y } else { beside }), ground);
            self.heights[ray][batch] = ground + (lift - eye.y);
            self.found[ray] |= 1 << batch;
        }
        self.heights[ray][batch]
    }

    /// The wedge that looks `ahead`, from `first` metres on; `None` if all that is hidden anyway.
    #[inline(always)]
    pub fn wedge<'b>(
        &mut self,
        ahead: Vec2,
        half_width: f32,
        first: f32,
        breaches: Option<&'b Breaches>,
    ) -> Option<Wedge<'b>> {
        let (turns, half_turns) = (math::turns(ahead), half_width / std::f32::consts::TAU);
        let reach_at = |turns: f32| self.view.reaches[((1.0 + turns) * SECTORS as f32) as usize % SECTORS];
        let reach = greatest(reach_at(turns - half_turns), reach_at(turns + half_turns));
        if first >= reach {
            return None;
        }
        let ray = (turns * RAYS as f32) as usize;
        let (share, rays) = (turns * RAYS as f32 - ray as f32, [ray % RAYS, (ray + 1) % RAYS]);
        let (mut heights, mut tilts, mut lowest, mut highest) =
            ([Vec4::ZERO; BATCHES], [Vec4::ZERO; BATCHES], Vec4::MAX, Vec4::MIN);
        let [first_step, last_step] =
            [first, reach + self.stride].map(|metres| ((metres / self.stride) as usize).min(TARGETS - 1));
        for batch in first_step.min(TARGETS - 2) / HEIGHT_BATCH..=last_step / HEIGHT_BATCH {
            let (one, other) = (self.heights(rays[0], batch), self.heights(rays[1], batch));
            (heights[batch], tilts[batch]) =
                (one + (other - one) * share, (other - one) * (RAYS as f32 / std::f32::consts::TAU));
            let distances = (Vec4::new(0.0, 1.0, 2.0, 3.0) + (batch * HEIGHT_BATCH) as f32) * self.stride;
            let (counts, inverses) =
                (distances.cmpgt(Vec4::splat(first - self.stride)), 1.0 / distances.max(Vec4::splat(first)));
            let spread = tilts[batch].abs() * half_width;
            lowest = Vec4::select(counts, lowest.min((heights[batch] - spread) * inverses), lowest);
            highest = Vec4::select(counts, highest.max((heights[batch] + spread) * inverses), highest);
        }
        let (heights, tilts, eye, stride) =
            (bytemuck::cast(heights), bytemuck::cast(tilts), self.view.eye, self.stride);
        let (lowest, highest) = (lowest.min_element(), highest.max_element());
        Some(Wedge { eye, breaches, ahead, half_width, reach, stride, heights, tilts, lowest, highest })
    }
}

impl Wedge<'_> {
    /// Whether its lines of sight may pass through an upright cylinder.
    #[inline(always)]
    pub fn passes(&self, center: Vec2, radius: f32, [bottom, top]: [f32; 2]) -> bool {
        let (near, far) = (greatest(center.y - radius, NEAREST), center.y + radius);
        (center.x.abs() - radius <= self.half_width * far)
            & (far > NEAREST)
            & (near < self.reach)
            & (bottom <= greatest(self.highest * near, self.highest * far))
            & (top >= least(self.lowest * near, self.lowest * far))
    }

    pub fn is_near_breach(&self) -> bool {
        self.breaches.is_some()
    }

    /// Whether a breach has taken what is `height` above the eye at a point.
    #[inline(always)]
    pub fn is_cut_away(&self, point: Vec2, height: f32) -> bool {
        let way = self.ahead * point.y + self.ahead.perp() * point.x;
        self.breaches.is_some_and(|breaches| breaches.cut_away(self.eye + Vec3::new(way.x, height, way.y)))
    }

    /// The line between two points, each given by its slope aside and its metres ahead, as a shadow has it.
    #[inline(always)]
    pub fn line(&self, sides: Vec2, distances: Vec2) -> Vec4 {
        let aside = self.ahead.perp();
        Vec4::from((
            (self.ahead + aside * sides.x) * distances.x,
            (self.ahead + aside * sides.y) * distances.y,
        ))
    }

    #[inline(always)]
    pub fn station(&self, distance: f32) -> Station {
        let steps = least(distance / self.stride, (TARGETS - 1) as f32);
        let step = (steps as usize).min(TARGETS - 2);
        let blend = |all: &[f32; TARGETS]| all[step] + (all[step + 1] - all[step]) * (steps - step as f32);
        Station { distance, height: blend(&self.heights), tilt: blend(&self.tilts) }
    }

    /// The stations beyond `distance`, up to the first that is past its reach.
    #[inline(always)]
    pub fn stations_beyond(&self, distance: f32) -> impl Iterator<Item = Station> {
        let steps =
            (distance / self.stride) as usize + 1..((self.reach / self.stride) as usize + 2).min(TARGETS);
        steps.map(|step| Station {
            distance: step as f32 * self.stride,
            height: self.heights[step],
            tilt: self.tilts[step],
        })
    }

    /// The part of a line that lies in it.
    #[inline(always)]
    pub fn clip(&self, from: Vec2, to: Vec2) -> Option<[Vec2; 2]> {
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
        (enter <= leave).then(|| [from + (to - from) * enter, from + (to - from) * leave])
    }
}
