//! Games on the small levels, and their sight as texels.

use crate::common::baked;
use crate::scenes::{self, standing};
use fogline::glam::Vec2;
use fogline::rules::{Game, Unit};
use fogline::settings::Method;
use fogline::{Level, Settings, Sight};
use std::sync::LazyLock;

pub const RANGE: f32 = 20.0;

/// A level of each kind, baked.
pub static KINDS: LazyLock<[(&str, Sight); 5]> = LazyLock::new(|| {
    let low_walls = Level::from_walls(scenes::mixed_walls()).unwrap();
    let levels = [
        ("terrain", scenes::hills()),
        ("grid", scenes::maze()),
        ("low walls", low_walls),
        ("terrain with walls", scenes::walled_hills()),
        ("mesh", scenes::town()),
    ];
    levels.map(|(name, level)| (name, baked(&level, 1.0, RANGE)))
});

/// A game with an update on every call, and no hysteresis.
pub fn game(sight: &Sight, tune: impl FnOnce(&mut Settings)) -> Game {
    let mut settings = Settings::default();
    (settings.range, settings.resolution, settings.update_rate, settings.hysteresis) = (RANGE, 200, 0.0, 0.0);
    settings.method = sight.method();
    tune(&mut settings);
    Game::new(sight.clone(), settings).unwrap()
}

pub fn scout(position: Vec2) -> Unit {
    Unit::new(0, 0, position)
}

/// Runs an update with these units, and gives each texel's centre and whether team 0 lights it.
pub fn texels(game: &mut Game, units: &[Unit]) -> Vec<(Vec2, bool)> {
    game.set_units(units).unwrap();
    assert!(game.update(0.05));
    let layout = game.layout();
    let center = |index: u32| layout.center(index % layout.width, index / layout.width);
    (0..).zip(game.team_sight(0)).map(|(index, &byte)| (center(index), byte > 0)).collect()
}

/// Of the texels in some viewers' range, the per cent that one exact ray answers otherwise.
pub fn wrong_per_cent(game: &mut Game) -> f32 {
    let (mut random, mut tried, mut wrong) = (fastrand::Rng::with_seed(5), 0, 0);
    for _ in 0..30 {
        let drawn = texels(game, &[scout(standing(&mut random, game.sight().level()))]);
        let (sight, viewer) = (game.sight(), game.viewers()[0]);
        let exact = sight.observer_by(&viewer, Method::Traced);
        let counts = |&(at, _): &(Vec2, bool)| {
            at.distance(viewer.position) < viewer.range && sight.level().ground(at).is_some()
        };
        for (at, lit) in drawn.into_iter().step_by(3).filter(counts) {
            (tried, wrong) = (tried + 1, wrong + u32::from(lit != exact.sees(at)));
        }
    }
    100.0 * wrong as f32 / tried as f32
}
