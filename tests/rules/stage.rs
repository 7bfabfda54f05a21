//! The level that most tests play on.
//!
//! 80 × 48 m of flat ground. A wall 3 m high runs along x = 40 to 41, with a doorway at z = 22 to
//! 26. A sealed room has its floor at x = 11 to 17, z = 37 to 43.

use fogline::glam::{Vec2, Vec3, vec2};
use fogline::level::{Blocker, Rect, Walls};
use fogline::rules::{EventKind, Game, Unit};
use fogline::{BakeOptions, Level, Map, Settings, Sight};
use std::sync::LazyLock;

pub const IN_ROOM: Vec2 = vec2(14.0, 40.0);
/// A stretch of the long wall, clear of the doorway.
pub const STRETCH: Rect = Rect { min: vec2(40.0, 8.0), max: vec2(41.0, 12.0) };

pub fn level() -> Level {
    let wall = |x: u32, z: u32| {
        let room =
            |margin: u32| (11 - margin..17 + margin).contains(&x) && (37 - margin..43 + margin).contains(&z);
        (x == 40 && !(22..26).contains(&z)) || (room(1) && !room(0))
    };
    let heights = (0..80 * 48).map(|at| if wall(at % 80, at / 80) { 3.0 } else { 0.0 }).collect();
    Level::from_walls(Walls::new(80, 48, heights, Vec3::ZERO, Vec2::ONE).unwrap()).unwrap()
}

pub fn sight() -> Sight {
    static MAP: LazyLock<Map> = LazyLock::new(|| {
        let mut options = BakeOptions::default();
        options.cell_size = Some(1.0);
        options.range = 30.0;
        fogline::bake::bake(&level(), &options).unwrap()
    });
    Sight::new(MAP.clone())
}

/// A game with a range of 20 m, half-metre texels, an update on every call, and no hysteresis.
pub fn game(units: &[Unit]) -> Game {
    let mut game = Game::new(sight(), Settings::default()).unwrap();
    tune(&mut game, |s| (s.range, s.resolution, s.update_rate, s.hysteresis) = (20.0, 160, 0.0, 0.0));
    game.set_units(units).unwrap();
    game
}

pub fn tune(game: &mut Game, change: impl FnOnce(&mut Settings)) {
    let mut settings = game.settings().clone();
    change(&mut settings);
    game.set_settings(settings).unwrap();
}

pub fn unit(id: u64, team: u8, x: f32, z: f32) -> Unit {
    Unit::new(id, team, vec2(x, z))
}

pub fn with(mut unit: Unit, change: impl FnOnce(&mut Unit)) -> Unit {
    change(&mut unit);
    unit
}

/// The door that shuts the doorway.
pub fn door() -> Blocker {
    Blocker::new(7, vec2(40.5, 24.0), Vec3::new(0.3, 3.0, 4.0))
}

/// Runs one update, and gives what team 0 then sees.
pub fn step(game: &mut Game) -> Vec<u64> {
    assert!(game.update(0.05));
    game.visible_units(0)
}

/// Moves a unit, then runs one update.
pub fn go(game: &mut Game, id: u64, x: f32, z: f32) -> Vec<u64> {
    game.move_unit(id, vec2(x, z), 0.0).unwrap();
    step(game)
}

pub fn events(game: &mut Game, team: u8) -> Vec<(EventKind, u64)> {
    game.take_events()
        .iter()
        .filter(|event| event.team == team)
        .map(|event| (event.kind, event.unit))
        .collect()
}

pub fn ghosts(game: &Game) -> Vec<(u64, Vec2)> {
    game.ghosts(0).map(|ghost| (ghost.id, ghost.position)).collect()
}

/// The index of the texel at (x, z).
pub fn texel(game: &Game, x: f32, z: f32) -> usize {
    let layout = game.layout();
    let at = ((vec2(x, z) - layout.origin) / layout.texel).as_uvec2();
    (at.y * layout.width + at.x) as usize
}

/// A team's blurred sight and explored bytes at (x, z).
pub fn fog_at(game: &mut Game, team: u8, x: f32, z: f32) -> [u8; 2] {
    let index = texel(game, x, z);
    game.fog(team).as_chunks().0[index]
}

/// A random point with ground.
pub fn anywhere(level: &Level, random: &mut fastrand::Rng) -> Vec2 {
    let bounds = level.bounds();
    loop {
        let at = vec2(bounds.min.x, bounds.min.z) + vec2(random.f32(), random.f32()) * bounds.extent();
        if level.ground(at).is_some() {
            return at;
        }
    }
}
