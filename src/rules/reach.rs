//! The ground near a point that no wall cuts off from it, so that nothing reaches out of a sealed room.

use crate::cpu_fog::CpuFog;
use crate::level::{Part, Position};
use crate::sight::GridLayout;
use crate::{Sight, math};
use glam::{IVec2, UVec2, Vec2, Vec3, Vec3Swizzles};

/// Metres that ground in another region may be higher, and still not be the top of a wall.
const STEP: f32 = 0.5;
/// Metres up for each metre along.
const STEEPEST_STAIR: f32 = 1.0;
/// Metres above the ground at which a line is tried, at least, so that the ground itself does not block it.
const LEAST_LIFT: f32 = 0.1;
/// Steps each way in which sight is looked for under the blur.
const STEPS: i32 = 8;

struct Reach<'a> {
    sight: &'a Sight,
    /// Above the ground by `lift`.
    from: Vec3,
    lift: f32,
    region: u16,
    /// Inside a blocker. A building may be a blocker as well as a unit, and must not hide itself.
    housed: bool,
    footing: Footing,
}

/// How the height of a point nearby is found.
#[derive(Clone, Copy)]
enum Footing {
    Ground,
    /// It is on the floor that is nearest to this height, if a stair could lead there.
    Floor(f32),
    /// It is at this height.
    Air(f32),
}

impl<'a> Reach<'a> {
    /// `None` where there is no ground.
    fn new(sight: &'a Sight, at: Position) -> Option<Self> {
        let (lift, feet) = (sight.target_height().max(LEAST_LIFT), sight.level().feet(at)?);
        let from = feet.with_y(feet.y + lift);
        let housed = sight.blockers.blocks(from, from + Vec3::X * 0.01);
        let footing = match at.elevation {
            None => Footing::Ground,
            Some(y) if sight.level().floor_near(at.xz, y, STEP).is_some() => Footing::Floor(y),
            Some(y) => Footing::Air(y),
        };
        let region = if at.elevation.is_none() { sight.level().columns().region_at(at.xz) } else { 0 };
        Some(Self { sight, from, lift, region, housed, footing })
    }

    fn place_at(&self, xz: Vec2) -> Position {
        let elevation = match self.footing {
            Footing::Ground => None,
            Footing::Floor(y) => {
                let climb = STEP + xz.distance(self.from.xz()) * STEEPEST_STAIR;
                self.sight.level().floor_near(xz, y, climb).or(Some(y))
            }
            Footing::Air(y) => Some(y),
        };
        Position { xz, elevation }
    }

    fn includes(&self, at: Position) -> bool {
        let level = self.sight.level();
        let Some(feet) = level.feet(at) else { return false };
        // A wall's top is ground too, and in plain view from both its sides.
        let joined = self.region != 0 && level.columns().region_at(at.xz) == self.region;
        let highest = if joined || at.elevation.is_some() { f32::MAX } else { self.from.y + STEP };
        let to = feet.with_y((feet.y + self.lift).min(highest));
        // Sight comes this way, which matters to a one-way line.
        if self.housed { level.clear(to, self.from) } else { self.sight.clear(to, self.from) }
    }
}

/// Up to `count` points at `radius` around `center`. One out of reach is drawn in, or left out.
pub(super) fn ring(
    sight: &Sight,
    center: Position,
    radius: f32,
    count: u32,
) -> impl Iterator<Item = Position> {
    let reach = if radius > 0.0 { Reach::new(sight, center) } else { None };
    reach.into_iter().flat_map(move |reach| {
        (0..count).filter_map(move |index| {
            let out = math::direction(index as f32 * 360.0 / count as f32) * radius;
            [1.0, 0.5]
                .into_iter()
                .map(|part| reach.place_at(center.xz + out * part))
                .find(|&at| reach.includes(at))
        })
    })
}

/// Whether `team`'s own blurred sight reaches `threshold` at `place`. Blur knows nothing of
/// walls, so some of the sight that it spread there must also be in a straight line.
pub(super) fn shows_through_blur(
    fog: &mut CpuFog,
    sight: &Sight,
    team: u8,
    place: Position,
    threshold: f32,
) -> bool {
    let GridLayout { width, height, origin, texel, .. } = fog.sheet().ground;
    let (sigma, at) = (fog.blur_width() / texel, (place.xz - origin) / texel);
    let blurred = fog.blurred_sight(team, place);
    if blurred <= 0.0 || blurred < threshold {
        return false;
    }
    let Some(reach) = Reach::new(sight, place) else { return false };
    let stride = (3.0 * sigma / STEPS as f32).max(1.0);
    let rings = ((3.0 * sigma / stride) as i32 + 1).min(STEPS);
    let ring = |ring: i32| {
        let square = (-ring..=ring).flat_map(move |y| (-ring..=ring).map(move |x| IVec2::new(x, y)));
        square.filter(move |step| step.abs().max_element() == ring)
    };
    (0..=rings).flat_map(ring).any(|step| {
        let near = (at + step.as_vec2() * stride).as_uvec2().min(UVec2::new(width, height) - 1);
        let point = origin + (near.as_vec2() + 0.5) * texel;
        let on_its_floor = fog.sheet().texel_at(Position { xz: point, ..place });
        on_its_floor.is_some_and(|texel| fog.sees(team, texel)) && reach.includes(reach.place_at(point))
    })
}
