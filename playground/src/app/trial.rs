//! The benchmark's workload: a crowd spread over the level, of which every viewer moves in every update.

use super::maps::Slot;
use super::side::Side;
use super::{Answer, App, now, parse};
use fogline::glam::Vec2;
use fogline::{Level, Viewer, limits};
use wasm_bindgen::prelude::*;

/// Metres that viewers step to and fro.
const STEP: Vec2 = Vec2::new(0.11, 0.07);
/// Random points that are tried for ground under each viewer.
const TRIES: usize = 64;

pub(super) struct Trial {
    side: Side,
    viewers: Vec<Viewer>,
    step: Vec2,
}

fn crowd(level: &Level, count: u32, range: f32) -> Vec<Viewer> {
    let (bounds, mut random) = (level.bounds(), fastrand::Rng::with_seed(1));
    let corner = Vec2::new(bounds.min.x, bounds.min.z);
    let mut points =
        std::iter::repeat_with(|| corner + Vec2::new(random.f32(), random.f32()) * bounds.extent());
    let viewer = |id: u32| {
        let place = points.by_ref().take(TRIES).find(|&point| level.ground(point).is_some());
        let mut viewer = Viewer::new(place.unwrap_or(corner), range);
        viewer.id = id.into();
        viewer
    };
    (0..count).map(viewer).collect()
}

#[wasm_bindgen]
impl App {
    /// Sets up `count` viewers that see by `method`, apart from the game.
    #[wasm_bindgen(js_name = beginTrial)]
    pub fn begin_trial(&mut self, method: &str, count: u32) -> Answer {
        if u64::from(count) > limits::UNITS {
            return Err(JsError::new(&format!(
                "benchmark: {count} viewers is over the limit of {}",
                limits::UNITS
            )));
        }
        let maps = &self.play()?.maps;
        let mut sight = maps.sight(Slot::Main);
        sight.set_method(parse("benchmark", &serde_json::Value::from(method).to_string())?);
        let viewers = crowd(sight.level(), count, self.settings.fog.range.min(maps.options.range));
        let gpu = self.gpu.as_mut().ok_or_else(interrupted)?;
        // Its pipelines and its tiles serve the next trial too.
        let mut side = gpu
            .trial
            .take()
            .map_or_else(|| Side::new(gpu.context(), sight.clone()), |trial| Ok(trial.side))?;
        side.sight = sight;
        gpu.trial = Some(Trial { side, viewers, step: STEP });
        Ok(())
    }

    /// Submits `updates` updates. Once they are finished, [`frame_ms`](Self::frame_ms) is their time.
    #[wasm_bindgen(js_name = runTrial)]
    pub fn run_trial(&mut self, updates: u32) -> Answer {
        let (began, gpu) = (now(), self.gpu.as_mut().ok_or_else(interrupted)?);
        let mut trial = gpu.trial.take().ok_or_else(interrupted)?;
        for _ in 0..updates {
            trial.viewers.iter_mut().for_each(|viewer| viewer.position += trial.step);
            trial.step = -trial.step;
            let mut encoder = gpu.encoder("playground.trial");
            trial.side.update(gpu.context(), &mut encoder, &self.settings.fog, &trial.viewers, (1, 0.0))?;
            gpu.submit(encoder, Some(began));
        }
        gpu.trial = Some(trial);
        Ok(())
    }

    /// Frees what the trials used.
    #[wasm_bindgen(js_name = endTrial)]
    pub fn end_trial(&mut self) {
        self.gpu.iter_mut().for_each(|gpu| gpu.trial = None);
    }
}

fn interrupted() -> JsError {
    JsError::new("benchmark: the level or the graphics device changed while it ran")
}
