//! What a square metre of floor costs on a level with storeys, against the same level with its lowest floor alone.

use crate::{Outcome, levels, report};
use fogline::glam::{Vec2, Vec3Swizzles, uvec2};
use fogline::rules::{Game, Unit};
use fogline::{BakeOptions, Level, Map, Settings, Sight, bake::bake};

/// The cost of a square metre of floor, as a multiple of that with one storey, at most.
const MOST: f64 = 1.5;
/// Points along each side of a level at which its floors are counted.
const SAMPLES: u32 = 128;
const UNITS: usize = 16;
/// Metres that a unit moves between updates.
const STRIDE: f32 = 0.05;

/// A level with all its floors, and then with its lowest alone.
pub struct Pair {
    pub name: &'static str,
    pub levels: [(Level, BakeOptions); 2],
    /// The first one's floor area over the second's.
    areas: f64,
}

impl Pair {
    pub fn all() -> Outcome<[Self; 2]> {
        Ok([
            Self::new("car park", "meshes/parking_garage.obj", true)?,
            Self::new("inn", "meshes/fantasy_game_inn.glb", false)?,
        ])
    }

    fn new(name: &'static str, path: &'static str, z_up: bool) -> Outcome<Self> {
        let files = [(path, std::fs::read(levels::Source { path, ..levels::NAV_TEST }.file()?)?)];
        let read = |floor: &str| levels::read(&files, &serde_json::json!({ "zUp": z_up, "floor": floor }));
        let levels = [read("all")?, read("lowest")?];
        Ok(Self {
            name,
            areas: spots(&levels[0].0).count() as f64 / spots(&levels[1].0).count() as f64,
            levels,
        })
    }

    /// Prints a row for two costs, which `show` puts into words.
    pub fn report(&self, work: &str, [stacked, flat]: [f64; 2], show: fn(f64) -> String) {
        let (work, each) =
            (format!("{work} on all floors of the {}", self.name), stacked / flat / self.areas);
        let baseline = format!("its lowest floor, 1/{:.1} of the area: {}", self.areas, show(flat));
        report::row(&[&work, &show(stacked), &baseline, &format!("{each:.2}× for each m²")]);
        report::check(each <= MOST, &format!("{MOST}× for each m²"));
    }
}

/// The heights at `point` that have fog.
fn fogged_floors(level: &Level, point: Vec2) -> Vec<f32> {
    if level.has_storeys() { level.floors(point) } else { level.ground(point).into_iter().collect() }
}

/// Points that are spread evenly over those floors.
fn spots(level: &Level) -> impl Iterator<Item = (Vec2, f32)> {
    let share = |at: u32| (uvec2(at % SAMPLES, at / SAMPLES).as_vec2() + 0.5) / SAMPLES as f32;
    let points =
        (0..SAMPLES * SAMPLES).map(move |at| level.bounds().min.xz() + level.bounds().extent() * share(at));
    points.flat_map(|point| fogged_floors(level, point).into_iter().map(move |y| (point, y)))
}

/// One update in which every unit moves, with the fog of their team.
fn updates(map: &Map) -> Outcome<impl FnMut()> {
    let (level, mut game) = (map.level(), Game::new(Sight::new(map.clone()), Settings::default())?);
    let unit = |((position, y), id)| {
        let mut unit = Unit::new(id, 0, position);
        unit.elevation = level.has_storeys().then_some(y);
        unit
    };
    let places = fastrand::Rng::with_seed(1).choose_multiple(spots(level), UNITS);
    let (mut units, mut step): (Vec<_>, _) = (places.into_iter().zip(0..).map(unit).collect(), STRIDE);
    Ok(move || {
        step = -step;
        units.iter_mut().for_each(|unit| unit.position.x += step);
        assert!(game.set_units(&units).is_ok() && game.update(1.0));
        std::hint::black_box(game.fog(0));
    })
}

pub fn cost() -> Outcome {
    for pair in Pair::all()? {
        // A level finds its floors once, so each bake is given a new one.
        let baked =
            |index: usize| bake(&Level::from_bytes(&pair.levels[index].0.to_bytes())?, &pair.levels[index].1);
        pair.report(
            "A bake",
            report::medians(3, [&mut || drop(baked(0)), &mut || drop(baked(1))]),
            report::time,
        );
        let maps = [baked(0)?, baked(1)?];
        let bytes = maps.each_ref().map(|map| map.files().map(|(_, bytes)| bytes.len() as f64).sum());
        pair.report("The map", bytes, |bytes| format!("{:.1} MiB", bytes / f64::from(1 << 20)));
        let seconds = report::medians(15, [&mut updates(&maps[0])?, &mut updates(&maps[1])?]);
        pair.report(&format!("A CPU update of {UNITS} moving units"), seconds, report::time);
    }
    Ok(())
}
