//! The match's level and armies: nine city blocks, with units that circle them.

use fogline::Level;
use fogline::glam::{Vec2, Vec3};
use fogline::level::Walls;
use fogline::rules::Unit;

/// Metres from one street to the next, and a street's width.
const BLOCK: u32 = 20;
const STREET: u32 = 4;
const SIDE: u32 = 3 * BLOCK + STREET;

/// Solid blocks, but for the middle one, which is a sealed yard.
pub fn level() -> fogline::Result<Level> {
    let height = |at: u32| {
        let (x, z) = (at % SIDE, at / SIDE);
        let yard = [x, z].iter().all(|along| (BLOCK + STREET + 1..2 * BLOCK - 1).contains(along));
        if x % BLOCK < STREET || z % BLOCK < STREET || yard { 0.0 } else { 3.0 }
    };
    Level::from_walls(Walls::new(SIDE, SIDE, (0..SIDE * SIDE).map(height).collect(), Vec3::ZERO, Vec2::ONE)?)
}

/// Every unit, once each has walked `walked` metres. Unit 0 waits just inside the yard's wall.
pub fn units(walked: f32) -> Vec<Unit> {
    let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y, Vec2::ZERO];
    let patrol = |id: u32| {
        let team = (id % 2) as u8;
        let pace = if team == 0 { 1.0 } else { -0.8 };
        let round = (pace * walked / BLOCK as f32 + 0.77 * id as f32).rem_euclid(4.0);
        let side = round as usize % 4;
        let at = Vec2::new((id % 3) as f32, (id / 3) as f32)
            + corners[side].lerp(corners[side + 1], round.fract());
        Unit::new(id.into(), team, at * BLOCK as f32 + STREET as f32 / 2.0)
    };
    let in_yard = Unit::new(0, 1, Vec2::new((BLOCK + STREET) as f32 + 1.2, SIDE as f32 / 2.0));
    std::iter::once(in_yard).chain((1..9).map(patrol)).collect()
}
