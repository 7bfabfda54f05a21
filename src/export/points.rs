//! Test points: questions with known answers, for checking an integration.

use super::Array;
use crate::{Level, math};
use glam::{Vec2, Vec3Swizzles};
use std::fmt::Write;

const POINTS: usize = 256;

/// A CSV table in the engine's axes and units.
///
/// Most targets lie just inside or just outside the end of sight, so that a texture read as sRGB,
/// flipped or mirrored gives other answers. None is so near an edge that rounding could.
pub(super) fn table(level: &Level, array: &Array) -> String {
    let engine = array.engine;
    let [a, b] = [0, 1].map(|axis| &engine.ground_axes()[axis..=axis]);
    let mut table = format!(
        "from_{a},from_{b},to_{a},to_{b},forward_{a},forward_{b},yaw,angle,range,near_radius,distance,visible\n"
    );
    let (min, extent, mut random) =
        (level.bounds().min.xz(), level.bounds().extent(), fastrand::Rng::with_seed(1));
    let mut count = 0;
    for attempt in 0..POINTS * 400 {
        let viewer = min + extent * Vec2::new(random.f32(), random.f32());
        let bearing = random.f32() * 360.0;
        let on_ground = |degrees| engine.position(math::direction(degrees)) / engine.units();
        let (from, toward) = (engine.position(viewer), on_ground(bearing));
        let distance = array.distance(from, toward);
        let steady = |turn: f32| {
            (array.distance(from, on_ground(bearing + turn)) - distance).abs() < 0.01 * array.range
        };
        // Sight that runs to the end of the range tells the least, so it only fills up an open level's table.
        let telling = (0.08..0.9).contains(&(distance / array.range)) || attempt > POINTS * 200;
        if level.ground(viewer).is_none()
            || !telling
            || distance < 0.02 * array.range
            || !steady(-0.1)
            || !steady(0.1)
        {
            continue;
        }
        // In turn: inside, outside, inside and within a cone, inside but beside a cone.
        let (reach, angle, turn, visible) =
            [(0.85, 360, 180.0, 1), (1.15, 360, 0.0, 0), (0.85, 60, 20.0, 1), (0.85, 60, -45.0, 0)]
                [count % 4];
        let (to, heading) = (from + toward * distance * reach, bearing + turn);
        let (forward, yaw, range) = (on_ground(heading), engine.yaw(heading), array.range);
        let positions = [from, to, forward].map(|at| format!("{},{}", at.x, at.y)).join(",");
        writeln!(table, "{positions},{yaw:.3},{angle},{range},0,{distance:.3},{visible}").ok();
        count += 1;
        if count == POINTS {
            break;
        }
    }
    table
}
