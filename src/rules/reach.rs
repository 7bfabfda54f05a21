//! The ground near a point that no wall cuts off from it, so that nothing reaches out of a sealed room.

use crate::{Sight, math};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// Metres that ground in another region may be higher, and still not be the top of a wall.
const STEP: f32 = 0.5;

pub(super) struct Reach<'a> {
    sight: &'a Sight,
    /// Above the ground by `lift`.
    from: Vec3,
    lift: f32,
    region: u16,
    /// Inside a blocker. A building may be a blocker as well as a unit, and must not hide itself.
    housed: bool,
}

impl<'a> Reach<'a> {
    /// `None` where there is no ground.
    pub fn new(sight: &'a Sight, at: Vec2) -> Option<Self> {
        let (lift, columns) = (sight.target_height().max(0.1), sight.level().columns());
        let from = Vec3::new(at.x, sight.level().ground(at)? + lift, at.y);
        let housed = sight.placed_blockers().iter().any(|placed| placed.blocks(from, from + Vec3::X * 0.01));
        Some(Self { sight, from, lift, region: columns.region[columns.index_at(at)], housed })
    }

    pub fn includes(&self, at: Vec2) -> bool {
        let level = self.sight.level();
        let Some(ground) = level.ground(at) else { return false };
        // A wall's top is ground too, and in plain view from both its sides.
        let joined = self.region != 0 && level.columns().region[level.columns().index_at(at)] == self.region;
        let highest = if joined { f32::MAX } else { self.from.y + STEP };
        let to = Vec3::new(at.x, (ground + self.lift).min(highest), at.y);
        if self.housed { level.clear(self.from, to) } else { self.sight.clear(self.from, to) }
    }
}

/// Up to `count` points at `radius` around `center`. One out of reach is drawn in, or left out.
pub(super) fn ring(sight: &Sight, center: Vec2, radius: f32, count: u32) -> impl Iterator<Item = Vec2> {
    let reach = if radius > 0.0 { Reach::new(sight, center) } else { None };
    reach.into_iter().flat_map(move |reach| {
        (0..count).filter_map(move |index| {
            let out = math::direction(index as f32 * 360.0 / count as f32) * radius;
            [1.0, 0.5].into_iter().map(|part| reach.from.xz() + out * part).find(|&at| reach.includes(at))
        })
    })
}
