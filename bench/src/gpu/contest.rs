//! Sight for moving viewers, against the two usual ways to draw it, and baked against live.

use super::baselines::{Quads, Triangles};
use super::game::{Match, Units};
use super::rig::Gpu;
use super::setup::{decoded, sight_alone};
use crate::{Outcome, levels, report};
use fogline::Sight;
use fogline::settings::Method;

pub const COLUMNS: &[&str] = &["Level", "Viewers", "Fogline", "Quads", "Triangles", "Against the faster"];
pub const LIVE_COLUMNS: &[&str] = &["Level", "Viewers", "Baked", "Live", "Baked is"];

const SQUAD: Units = Units::viewers(12);
const SHORT_SIGHTED: Units = Units { range: 10.0, ..Units::viewers(200) };
const CROWD: Units = Units::viewers(1024);

/// Frames of each contender that are timed, in sparse scenes and in crowds.
const SPARSE_FRAMES: usize = 41;
const CROWD_FRAMES: usize = 7;
/// Texels that are held against exact rays in each scene.
const SAMPLES: usize = 20_000;
/// The wrong share in per cent that no working contender reaches.
const BROKEN_FROM: f64 = 5.0;

/// Calls `measure` with the name and sight of each level: terrain, a grid, and two of terrain with walls.
fn for_each_level(mut measure: impl FnMut(&Gpu, &str, &Sight) -> Outcome) -> Outcome {
    let gpu = Gpu::new()?;
    for source in [levels::HILLS, levels::TEMPLE] {
        measure(&gpu, source.name(), &decoded(source.load()?)?)?;
    }
    for name in ["hills", "town"] {
        measure(&gpu, &format!("demo {name}"), &decoded(levels::demo(name)?)?)?;
    }
    Ok(())
}

/// A texel, by its index, and whether an exact ray from any viewer reaches its centre.
struct Truth {
    texel: usize,
    seen: bool,
}

/// Texels with ground, each within the range of a random viewer of `game`.
fn truth(game: &Match) -> Vec<Truth> {
    let (level, layout, mut random) = (game.sight.level(), game.layout(), fastrand::Rng::with_seed(2));
    let sample = || {
        let near = game.viewers[random.usize(..game.viewers.len())];
        let at = layout.texel_at(levels::on_ground(level, &mut random, Some((near.position, near.range))))?;
        let center = layout.center(at.x, at.y);
        level.ground(center)?;
        let mut in_range = game.viewers.iter().filter(|from| from.position.distance(center) <= from.range);
        let seen = in_range.any(|viewer| game.sight.exact(viewer, center));
        Some(Truth { texel: (at.y * layout.width + at.x) as usize, seen })
    };
    std::iter::repeat_with(sample).flatten().take(SAMPLES).collect()
}

/// The wrong share, in per cent, of one more update with no offset, since the offset lights what rays do not.
fn wrong_share(game: &mut Match, truth: &[Truth]) -> f64 {
    game.settings.offset = 0.0;
    game.update();
    let drawn = game.sight_texels();
    let wrong = truth.iter().filter(|truth| (drawn[truth.texel] > 0) != truth.seen).count();
    100.0 * wrong as f64 / truth.len() as f64
}

/// A table cell with a contender's time and its wrong share. One that is far wrong has no time to compare.
fn cell(game: &mut Match, seconds: f64, truth: &[Truth]) -> Outcome<String> {
    match wrong_share(game, truth) {
        share if share > BROKEN_FROM => {
            Err(format!("a contender is broken: {share:.1}% of its texels are wrong").into())
        }
        share => Ok(format!("{}, {share:.2}%", report::time(seconds))),
    }
}

fn describe(units: Units) -> String {
    format!("{} of {} m", units.viewers, units.range)
}

/// Prints the row of one scene, in which ours should be `target` times as fast as the faster baseline.
fn against_baselines(
    gpu: &Gpu,
    name: &str,
    sight: &Sight,
    units: Units,
    frames: usize,
    target: f64,
) -> Outcome {
    let game = || Match::new(gpu, sight, sight_alone(), units);
    let mut ours = game()?;
    let layout = ours.layout();
    let mut quads = game()?.drawn_by(Quads::new(gpu, layout, units.viewers));
    let mut triangles = game()?.drawn_by(Triangles::new(gpu, layout, units.viewers));
    let [our_time, quad_time, triangle_time] =
        report::medians(frames, [&mut || ours.frame(1), &mut || quads.frame(1), &mut || triangles.frame(1)]);
    let (truth, best) = (truth(&ours), quad_time.min(triangle_time));
    ours.explain();
    report::row(&[
        name,
        &describe(units),
        &cell(&mut ours, our_time, &truth)?,
        &cell(&mut quads, quad_time, &truth)?,
        &cell(&mut triangles, triangle_time, &truth)?,
        &report::speedup(our_time, best),
    ]);
    report::check(best / our_time >= target, &format!("{target}× as fast"));
    Ok(())
}

pub fn sparse() -> Outcome {
    for_each_level(|gpu, name, sight| {
        let scene = |units| against_baselines(gpu, name, sight, units, SPARSE_FRAMES, 1.0);
        [SQUAD, SHORT_SIGHTED].into_iter().try_for_each(scene)
    })
}

pub fn crowds() -> Outcome {
    for_each_level(|gpu, name, sight| against_baselines(gpu, name, sight, CROWD, CROWD_FRAMES, 2.0))
}

/// What the map buys: ours with it, against ours with a sweep for every viewer.
pub fn live() -> Outcome {
    for_each_level(|gpu, name, sight| {
        let mut unbaked = sight.clone();
        unbaked.set_method(Method::Live);
        for (units, frames) in [(SQUAD, SPARSE_FRAMES), (CROWD, CROWD_FRAMES)] {
            let game = |sight| Match::new(gpu, sight, sight_alone(), units);
            let (mut baked, mut live) = (game(sight)?, game(&unbaked)?);
            let [baked_time, live_time] =
                report::medians(frames, [&mut || baked.frame(1), &mut || live.frame(1)]);
            let truth = truth(&baked);
            report::row(&[
                name,
                &describe(units),
                &cell(&mut baked, baked_time, &truth)?,
                &cell(&mut live, live_time, &truth)?,
                &report::speedup(baked_time, live_time),
            ]);
        }
        Ok(())
    })
}
