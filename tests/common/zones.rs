//! Zones and lights.
#![allow(dead_code, reason = "each binary uses its own part")]

use crate::common::point_in;
use fogline::Level;
use fogline::glam::{Vec2, Vec3Swizzles, vec2};
use fogline::level::{Light, Zone, ZoneKind};
use fogline::math::direction;

/// The rectangle from the first x and z to the second.
pub fn patch(id: u64, kind: ZoneKind, [x, z, far_x, far_z]: [f32; 4]) -> Zone {
    Zone::new(id, kind, [vec2(x, z), vec2(far_x, z), vec2(far_x, far_z), vec2(x, far_z)])
}

fn anywhere(random: &mut fastrand::Rng, level: &Level) -> Vec2 {
    point_in(random, level.bounds().min.xz(), level.bounds().max.xz())
}

/// Ragged brush and forest in turn, some of which overlap.
pub fn scattered_zones(random: &mut fastrand::Rng, level: &Level, count: u64) -> Vec<Zone> {
    let zone = |id| {
        let (center, kind) = (anywhere(random, level), [ZoneKind::Brush, ZoneKind::Forest][id as usize % 2]);
        let corners =
            (0..7).map(|corner| center + direction(corner as f32 * 51.0) * (2.5 + 3.0 * random.f32()));
        let mut zone = Zone::new(id, kind, corners);
        zone.height = if id % 4 == 3 { 2.5 } else { zone.height };
        zone
    };
    (0..count).map(zone).collect()
}

pub fn scattered_lights(random: &mut fastrand::Rng, level: &Level, count: u64) -> Vec<Light> {
    (0..count).map(|id| Light::new(id, anywhere(random, level), 5.0 + 6.0 * random.f32())).collect()
}
