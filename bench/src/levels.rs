//! The real levels that are measured on. They are other people's, so they live outside the
//! project: in ../shared/levels, or where `FOGLINE_LEVELS` says.

use crate::Outcome;
use fogline::{
    BakeOptions, Level,
    glam::{Vec2, Vec3Swizzles, vec2},
    import,
};
use std::path::{Path, PathBuf};

/// A level file, and the options that its truth file was made with.
#[derive(Clone, Copy)]
pub struct Source {
    pub path: &'static str,
    /// `--size` and `--height-scale`, for a heightmap.
    pub scale: Option<(f32, f32)>,
    pub cell_size: f32,
}

pub const HILLS: Source =
    Source { path: "heightmaps/fovmapping_hills.r16", scale: Some((500.0, 160.0)), cell_size: 2.0 };
pub const STRIDE: Source =
    Source { path: "heightmaps/stride_16bit.png", scale: Some((500.0, 150.0)), cell_size: 2.0 };
pub const REAL: Source =
    Source { path: "heightmaps/real_terrain_8bit.png", scale: Some((500.0, 60.0)), cell_size: 1.0 };
pub const BERLIN: Source = Source { path: "grids/city_Berlin_0_256.map", scale: None, cell_size: 1.0 };
pub const TEMPLE: Source = Source { path: "grids/wc3_losttemple_512.map", scale: None, cell_size: 1.0 };
pub const NAV_TEST: Source = Source { path: "meshes/nav_test.obj", scale: None, cell_size: 0.5 };

fn locate(path: &str) -> Outcome<PathBuf> {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/levels");
    let file = std::env::var_os("FOGLINE_LEVELS").map_or_else(beside, PathBuf::from).join(path);
    if file.exists() { Ok(file) } else { Err(format!("skipped: {} is not there", file.display()).into()) }
}

impl Source {
    pub fn name(&self) -> &str {
        self.path.split(['/', '.']).nth(1).unwrap_or(self.path)
    }

    pub fn file(&self) -> Outcome<PathBuf> {
        locate(self.path)
    }

    pub fn load(&self) -> Outcome<(Level, BakeOptions)> {
        let (size, height) = self.scale.unzip();
        let values = serde_json::json!({ "size": size, "heightScale": height, "cellSize": self.cell_size });
        read(&[(self.path, std::fs::read(self.file()?)?)], &values)
    }

    /// With the cells that Fogline chooses, in place of its own.
    pub fn load_with_defaults(&self) -> Outcome<(Level, BakeOptions)> {
        Ok((self.load()?.0, BakeOptions::default()))
    }

    /// The viewer, target and expected answer of each row of its truth file.
    pub fn truth(&self) -> Outcome<Vec<(Vec2, Vec2, bool)>> {
        let text = std::fs::read_to_string(locate(&format!("truth/{}.csv", self.name()))?)?;
        let row = |line: &str| -> Outcome<_> {
            let cells = line.split(',').map(|cell| cell.trim().parse()).collect::<Result<Vec<f32>, _>>()?;
            let [from_x, from_z, to_x, to_z, seen] = cells[..] else {
                return Err("expected five columns".into());
            };
            Ok((vec2(from_x, from_z), vec2(to_x, to_z), seen == 1.0))
        };
        text.lines().skip(1).map(row).collect()
    }
}

/// One of the playground's levels in `maps`, with the options that it is baked with there.
pub fn demo(name: &str) -> Outcome<(Level, BakeOptions)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../maps");
    let list: serde_json::Value = serde_json::from_slice(&std::fs::read(folder.join("levels.json"))?)?;
    let names: Vec<String> = serde_json::from_value(list[name]["files"].clone())?;
    let mut files = Vec::new();
    for name in &names {
        files.push((name.as_str(), std::fs::read(folder.join(name))?));
    }
    read(&files, &list[name]["options"])
}

pub fn read(files: &[(&str, Vec<u8>)], options: &serde_json::Value) -> Outcome<(Level, BakeOptions)> {
    let (reading, options) = import::split_options(options)?;
    Ok((import::import(files, &reading, options.eye_height)?.level, options))
}

/// A point uniform over the ground within `range` of `center`, or over all the level's ground.
pub fn on_ground(level: &Level, random: &mut fastrand::Rng, disc: Option<(Vec2, f32)>) -> Vec2 {
    let bounds = level.bounds();
    let (min, extent) =
        disc.map_or((bounds.min.xz(), bounds.extent()), |(at, range)| (at - range, Vec2::splat(2.0 * range)));
    loop {
        let point = min + extent * vec2(random.f32(), random.f32());
        if disc.is_none_or(|(at, range)| at.distance(point) < range) && level.ground(point).is_some() {
            return point;
        }
    }
}
