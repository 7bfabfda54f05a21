//! Figures that are read back from the fogs: fog at points, and the error against traced sight.

use super::set::Fogs;
use crate::device::Gpu;
use crate::modelling::shapes::lift;
use crate::world::{Spot, World, floors};
use fogline::Level;
use fogline::fog::{Fog, FogSample};
use fogline::glam::Vec3;
use fogline::rules::Game;
use fogline::settings::Method;
use fogline::sight::GridLayout;
use js_sys::{Float32Array, Promise};
use wasm_bindgen::JsError;
use wasm_bindgen_futures::future_to_promise;

/// Texels that the error's shares are estimated from, at most. A share of 1% is then good to 0.06 points.
const ERROR_SAMPLES: usize = 30_000;

/// The floors at the centres of texels that the viewed teams would see if nothing were in the way.
fn ground_in_range(game: &Game, view: u16) -> Vec<Vec3> {
    let (mut sight, layout) =
        (game.sight().clone(), GridLayout::new(game.sight().level().bounds(), game.settings().resolution));
    sight.set_method(Method::Circle);
    let viewers: Vec<_> =
        game.viewers().iter().filter(|viewer| view >> viewer.team & 1 == 1).copied().collect();
    let mut grid = sight.grid(layout);
    grid.reveal(&sight, &viewers, 0.0);
    let share = ERROR_SAMPLES as f32 / grid.bytes().iter().filter(|&&seen| seen > 0).count() as f32;
    let mut random = fastrand::Rng::with_seed(1);
    let chosen = (0..).zip(grid.bytes()).filter(|&(_, &seen)| seen > 0 && random.f32() < share);
    let points = chosen.map(|(index, _)| layout.center(index % layout.width, index / layout.width));
    points.flat_map(|at| floors(sight.level(), at).into_iter().map(move |y| lift(at, y))).collect()
}

/// The shares of `samples` that are wrongly shown and wrongly hidden.
fn shares(samples: &[FogSample], traced: &[FogSample]) -> [f32; 2] {
    let pairs = || samples.iter().zip(traced).map(|(sample, truth)| (sample.sight > 0.5, truth.sight > 0.5));
    [true, false].map(|shown| {
        pairs().filter(|&pair| pair == (shown, !shown)).count() as f32 / samples.len().max(1) as f32
    })
}

/// Samples `fogs` at `points`, and makes the promise's numbers from the results.
fn sample<'a>(
    gpu: &Gpu,
    fogs: impl Iterator<Item = &'a mut Fog>,
    points: &[Vec3],
    digest: fn(&[Vec<FogSample>]) -> Vec<f32>,
) -> Promise {
    let mut encoder = gpu.encoder("playground.sample");
    let pending: Vec<_> =
        fogs.map(|fog| fog.sample_at(gpu.device(), gpu.queue(), &mut encoder, points)).collect();
    gpu.submit(encoder, None);
    future_to_promise(async move {
        let mut results = Vec::new();
        for samples in pending {
            results.push(samples.await.map_err(JsError::from)?);
        }
        Ok(Float32Array::from(digest(&results).as_slice()).into())
    })
}

/// Sight, blurred sight and explored in the game's fog, for each of `spots`.
pub fn fog_at(gpu: &Gpu, fogs: Option<&mut Fogs>, level: &Level, spots: &[Spot]) -> Promise {
    // Under all floors, the ground's fog is read.
    let under_all = level.bounds().min.y - 1.0;
    let points: Vec<_> =
        spots.iter().map(|spot| lift(spot.xz, spot.elevation.unwrap_or(under_all))).collect();
    sample(gpu, fogs.into_iter().flat_map(Fogs::all_mut).take(1), &points, |all| {
        all.iter().flatten().flat_map(|it| [it.sight, it.blurred, it.explored]).collect()
    })
}

/// The shares of the ground in range that are wrongly shown and wrongly hidden, for each side of the divider.
pub fn error_shares(gpu: &Gpu, fogs: Option<&mut Fogs>, world: &World) -> Promise {
    let points = ground_in_range(&world.game, world.viewed_teams());
    sample(gpu, fogs.into_iter().flat_map(Fogs::all_mut), &points, |all| {
        let Some((traced, sides)) = all.split_last() else { return Vec::new() };
        sides.iter().flat_map(|side| shares(side, traced)).collect()
    })
}
