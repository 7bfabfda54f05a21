//! What an update costs on a level with storeys, against the same level with its lowest floor alone.

use super::game::{Match, Units, fogged_floors};
use super::rig::Gpu;
use super::setup::decoded;
use crate::{Outcome, levels, report};
use fogline::glam::{Vec3Swizzles, uvec2};
use fogline::{BakeOptions, Level, Settings};

/// The cost of a square metre of floor, as a multiple of that with one storey, at most.
const MOST: f64 = 1.5;
/// Points along each side of a level at which its floors are counted.
const SAMPLES: u32 = 128;

/// Square metres that have fog.
fn floor_area(level: &Level) -> f64 {
    let (bounds, count) = (level.bounds(), SAMPLES * SAMPLES);
    let point = |at: u32| {
        let share = (uvec2(at % SAMPLES, at / SAMPLES).as_vec2() + 0.5) / SAMPLES as f32;
        bounds.min.xz() + bounds.extent() * share
    };
    let floors: usize = (0..count).map(|at| fogged_floors(level, point(at)).len()).sum();
    floors as f64 / f64::from(count) * f64::from(bounds.extent().element_product())
}

/// A mesh with the defaults, but for the rule that picks its `floor`.
fn mesh(path: &'static str, z_up: bool, floor: &str) -> Outcome<(Level, BakeOptions)> {
    let file = levels::Source { path, ..levels::NAV_TEST }.file()?;
    levels::read(&[(path, std::fs::read(file)?)], &serde_json::json!({ "zUp": z_up, "floor": floor }))
}

pub fn cost() -> Outcome {
    let gpu = Gpu::new()?;
    for (name, file, z_up) in
        [("car park", "meshes/parking_garage.obj", true), ("inn", "meshes/fantasy_game_inn.glb", false)]
    {
        let [all, lowest] = ["all", "lowest"].map(|floor| decoded(mesh(file, z_up, floor)?));
        let (all, lowest) = (all?, lowest?);
        let areas = floor_area(all.level()) / floor_area(lowest.level());
        for viewers in [4, 64] {
            let game = |sight| Match::new(&gpu, sight, Settings::default(), Units::viewers(viewers));
            let (mut ours, mut theirs) = (game(&all)?, game(&lowest)?);
            let [stacked, flat] = report::medians(7, [&mut || ours.frame(1), &mut || theirs.frame(1)]);
            let work = format!("An update of {viewers} moving viewers on all floors of the {name}");
            let baseline = format!("its lowest floor, 1/{areas:.1} of the area: {}", report::time(flat));
            let each = stacked / flat / areas;
            report::row(&[&work, &report::time(stacked), &baseline, &format!("{each:.2}× for each m²")]);
            report::check(each <= MOST, &format!("{MOST}× for each m²"));
            ours.explain();
        }
    }
    Ok(())
}
