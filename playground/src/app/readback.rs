//! Figures that are read from the GPU: fog at points, the error against traced sight, and statistics.

use super::device::Gpu;
use super::side::Sides;
use super::{Answer, App};
use fogline::fog::FogSample;
use fogline::glam::Vec2;
use fogline::rules::Game;
use fogline::settings::Method;
use fogline::{Error, Result};
use js_sys::{Float32Array, Promise};
use serde_json::{Map, Value, json};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;

/// Texels that the error's shares are estimated from, at most. A share of 1% is then good to 0.06 points.
const ERROR_SAMPLES: usize = 30_000;

/// The centres of texels with ground that the viewed teams would see if nothing were in the way.
fn ground_in_range(game: &Game, view: u16) -> Vec<Vec2> {
    let (mut sight, layout) = (game.sight().clone(), game.layout());
    sight.set_method(Method::Circle);
    let viewers: Vec<_> =
        game.viewers().iter().filter(|viewer| view >> viewer.team & 1 == 1).copied().collect();
    let mut grid = sight.grid(layout);
    grid.reveal(&sight, &viewers, 0.0);
    let share = ERROR_SAMPLES as f32 / grid.bytes().iter().filter(|&&seen| seen > 0).count() as f32;
    let mut random = fastrand::Rng::with_seed(1);
    let chosen = (0..).zip(grid.bytes()).filter(|&(_, &seen)| seen > 0 && random.f32() < share);
    let points = chosen.map(|(index, _)| layout.center(index % layout.width, index / layout.width));
    points.filter(|&point| sight.level().ground(point).is_some()).collect()
}

/// The shares of `samples` that are wrongly shown and wrongly hidden.
fn shares(samples: &[FogSample], traced: &[FogSample]) -> [f32; 2] {
    let pairs = || samples.iter().zip(traced).map(|(sample, truth)| (sample.sight > 0.5, truth.sight > 0.5));
    [true, false].map(|shown| {
        pairs().filter(|&pair| pair == (shown, !shown)).count() as f32 / samples.len().max(1) as f32
    })
}

impl App {
    /// Samples the first `count` fogs at `points`, and makes the promise's numbers from the results.
    fn sample(
        &mut self,
        count: usize,
        points: &[Vec2],
        digest: fn(&[Vec<FogSample>]) -> Vec<f32>,
    ) -> Result<Promise> {
        let gpu = self.gpu.as_mut().ok_or_else(|| Error::Gpu("there is no graphics device".into()))?;
        let mut encoder = gpu.encoder("playground.sample");
        let Gpu { device, queue, sides, .. } = gpu;
        let fogs = sides.iter_mut().flat_map(Sides::fogs_mut).take(count);
        let pending: Vec<_> = fogs.map(|fog| fog.sample(device, queue, &mut encoder, points)).collect();
        gpu.submit(encoder, None);
        Ok(future_to_promise(async move {
            let mut results = Vec::new();
            for samples in pending {
                results.push(samples.await.map_err(JsError::from)?);
            }
            Ok(Float32Array::from(digest(&results).as_slice()).into())
        }))
    }
}

#[wasm_bindgen]
impl App {
    /// Sight, blurred sight and explored, for each x and z in `points`.
    #[wasm_bindgen(js_name = sampleFog)]
    pub fn sample_fog(&mut self, points: &[f32]) -> Answer<Promise> {
        let points: Vec<_> = points.chunks_exact(2).map(Vec2::from_slice).collect();
        let flatten = |all: &[Vec<FogSample>]| {
            all.iter().flatten().flat_map(|it| [it.sight, it.blurred, it.explored]).collect()
        };
        Ok(self.sample(1, &points, flatten)?)
    }

    /// The shares of the ground in range that are wrongly shown and wrongly hidden, for each side of the divider.
    #[wasm_bindgen(js_name = errorShares)]
    pub fn error_shares(&mut self) -> Answer<Promise> {
        if !self.settings.page.errors {
            return Err(JsError::new("errorShares: set `errors` to true first"));
        }
        let points = ground_in_range(&self.play()?.world.game, self.play()?.view());
        Ok(self.sample(usize::MAX, &points, |all| {
            let Some((traced, sides)) = all.split_last() else { return Vec::new() };
            sides.iter().flat_map(|side| shares(side, traced)).collect()
        })?)
    }

    /// Memory, times and counts.
    pub fn stats(&self) -> String {
        let (mut passes, mut viewers, mut bytes) = (Map::new(), json!({}), 0);
        if let Some(gpu) = &self.gpu {
            bytes = gpu.scene.gpu_bytes() + gpu.view.as_ref().map_or(0, |view| view.gpu_bytes());
            bytes += gpu.darkroom.gpu_bytes();
            bytes += gpu.sides.iter().flat_map(Sides::fogs).map(|fog| fog.stats().gpu_bytes).sum::<u64>();
            if let Some(stats) = gpu.sides.as_ref().map(|sides| sides.main.stats()) {
                passes.extend(stats.passes.iter().map(|&(name, ms)| (name.to_owned(), Value::from(ms))));
                viewers = json!({
                    "baked": stats.baked, "live": stats.live, "waiting": stats.waiting,
                    "traced": stats.traced, "discs": stats.discs, "blind": stats.blind,
                });
            }
            passes.extend(
                ["cpuSight", "cpuFrame"].map(str::to_owned).into_iter().zip(gpu.cpu_ms.map(Value::from)),
            );
        }
        json!({
            "gpuBytes": bytes,
            "passes": passes,
            "viewers": viewers,
            "frameMs": self.gpu.as_ref().and_then(|gpu| gpu.backlog().ms).unwrap_or(0.0),
            "units": self.play.as_ref().map_or(0, |play| play.world.game.units().len()),
        })
        .to_string()
    }
}
