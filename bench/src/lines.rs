//! What 500 units cost among 10,000 lines, against the hills.

use crate::{Outcome, levels, report};
use fogline::glam::{Vec2, Vec3, uvec2, vec2};
use fogline::level::{Bounds, Line, LineKind, Scene};
use fogline::rules::{Game, Unit};
use fogline::{BakeOptions, Level, Settings, Sight, bake::bake, math::direction};

/// The cost among lines, as a multiple of that on the hills, at most.
const MOST: f64 = 2.0;
const LINES: u32 = 10_000;
const UNITS: u64 = 500;
const TEAMS: u64 = 3;
/// Metres that a unit moves between updates.
const STRIDE: f32 = 0.25;
/// Metres on the side of the hills.
const SIDE: f32 = 500.0;

/// Levels of [`LINES`] lines, with their names.
pub fn maps() -> Outcome<[(&'static str, Level); 4]> {
    Ok([
        ("rooms of 10 m", level(SIDE, rooms())?),
        ("walls of 4 m, scattered", level(SIDE, scattered(SIDE, 4.0))?),
        ("walls of 1 m, scattered", level(SIDE, scattered(SIDE, 1.0))?),
        ("walls of 1 m on 100 × 100 m", level(100.0, scattered(100.0, 1.0))?),
    ])
}

fn level(side: f32, lines: Vec<Line>) -> Outcome<Level> {
    let mut scene = Scene::default();
    (scene.ground, scene.lines) = (Some(Bounds { min: Vec3::ZERO, max: Vec3::new(side, 0.0, side) }), lines);
    Ok(Level::from_scene(scene)?)
}

fn scattered(side: f32, length: f32) -> Vec<Line> {
    let mut random = fastrand::Rng::with_seed(1);
    let wall = |_| {
        let from = vec2(random.f32(), random.f32()) * side;
        Line::new(LineKind::Wall, [from, from + direction(random.f32() * 360.0) * length])
    };
    (0..LINES).map(wall).collect()
}

/// Crooked rooms, with a doorway in each wall.
fn rooms() -> Vec<Line> {
    const ACROSS: u32 = 50;
    let corner = |at: fogline::glam::UVec2| {
        at.as_vec2() * SIDE / ACROSS as f32 + direction((at.x * 97 + at.y * at.y * 61) as f32) * 2.0
    };
    let walls = (0..ACROSS * ACROSS).flat_map(|room| {
        let at = uvec2(room % ACROSS, room / ACROSS);
        [uvec2(1, 0), uvec2(0, 1)].map(|way| [corner(at), corner(at + way)])
    });
    let halves = |[from, to]: [Vec2; 2]| [[from, from.lerp(to, 0.4)], [from.lerp(to, 0.6), to]];
    walls.flat_map(halves).map(|ends| Line::new(LineKind::Wall, ends)).collect()
}

/// One update in which every unit moves, with one team's fog.
fn updates((level, options): &(Level, BakeOptions)) -> Outcome<impl FnMut() + use<>> {
    let (mut game, mut random) =
        (Game::new(Sight::new(bake(level, options)?), Settings::default())?, fastrand::Rng::with_seed(2));
    let unit = |id| Unit::new(id, (id % TEAMS) as u8, levels::on_ground(level, &mut random, None));
    let (mut units, mut step): (Vec<_>, _) = ((0..UNITS).map(unit).collect(), STRIDE);
    Ok(move || {
        step = -step;
        units.iter_mut().for_each(|unit| unit.position.x += step);
        assert!(game.set_units(&units).is_ok() && game.update(1.0));
        std::hint::black_box(game.fog(0));
    })
}

/// Prints a row for the seconds among lines and on the hills.
pub fn report(work: &str, name: &str, [lines, hills]: [f64; 2]) {
    let (work, baseline) = (format!("{work}, {name}"), format!("the hills: {}", report::time(hills)));
    report::row(&[&work, &report::time(lines), &baseline, &format!("{:.2}×", lines / hills)]);
    report::check(lines / hills <= MOST, &format!("{MOST}× the hills"));
}

pub fn cost() -> Outcome {
    let mut hills = updates(&levels::HILLS.load_with_defaults()?)?;
    for (name, level) in maps()? {
        let seconds = report::medians(31, [&mut updates(&(level, BakeOptions::default()))?, &mut hills]);
        report("A CPU update of 500 units", name, seconds);
    }
    Ok(())
}
