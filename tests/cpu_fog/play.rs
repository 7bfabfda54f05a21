//! Games on the small levels, and their sight as texels.

use crate::common::baked;
use crate::scenes;
use fogline::glam::Vec2;
use fogline::rules::{Game, Unit};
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
