//! The maps and settings that the rows share.

use crate::Outcome;
use fogline::{BakeOptions, Level, Settings, Sight};

/// Texels on the fog's longer side.
pub const RESOLUTION: u32 = 2048;
/// Metres that the maps are baked for, and that viewers see unless a row says otherwise.
pub const RANGE: f32 = 50.0;

/// A level's map with every tile decoded, as the baselines have their data built beforehand.
pub fn decoded((level, options): (Level, BakeOptions)) -> Outcome<Sight> {
    let map = fogline::bake::bake(&level, &options)?;
    let [width, depth] = map.manifest().cells;
    (0..width * depth).for_each(|cell| drop(map.cell(cell % width, cell / width)));
    Ok(Sight::new(map))
}

/// Settings that give raw sight in a texture and no more, as the baselines do.
pub fn sight_alone() -> Settings {
    let mut settings = whole();
    (settings.sigma, settings.fade, settings.memory) = (0.0, 0.0, false);
    settings
}

/// The default settings, with memory, blur and fade.
pub fn whole() -> Settings {
    let mut settings = Settings::default();
    settings.resolution = RESOLUTION;
    settings
}
