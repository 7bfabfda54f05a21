//! The device, the picture's size, and figures from the GPU.

use super::{App, opened};
use crate::device::{Gpu, SLOW_FRAME_MS};
use crate::fogs::{Trial, readback};
use crate::graphics::{Connection, Graphics};
use crate::page::{Answer, parse};
use crate::play::Slot;
use crate::world::Spot;
use fogline::glam::Vec2;
use fogline::{Error, limits};
use js_sys::Promise;
use wasm_bindgen::prelude::*;

fn no_device() -> Error {
    Error::Gpu("there is no graphics device".into())
}

fn interrupted() -> JsError {
    JsError::new("benchmark: the level or the graphics device changed while it ran")
}

#[wasm_bindgen]
impl App {
    fn gpu(&self) -> Option<&Gpu> {
        self.graphics.as_ref().map(|graphics| &graphics.gpu)
    }

    /// Draws with this device from now on. Fog and scene are rebuilt from what the CPU holds.
    pub fn attach(&mut self, connection: Connection) {
        self.graphics = Some(connection.into());
        self.signals.pace.invalidate_sight();
    }

    /// Lets go of a device that was lost.
    pub fn detach(&mut self) {
        self.graphics = None;
    }

    /// Sets the picture's size in pixels, which may be zero, and its pixels for each CSS pixel.
    pub fn resize(&mut self, width: u32, height: u32, density: f32) {
        if self.viewport.size() != [width, height] {
            self.signals.pace.invalidate_picture();
        }
        self.viewport.resize([width, height], density);
        self.reframe();
    }

    /// Sets the CSS pixels that the page's cards take along each edge of the picture.
    #[wasm_bindgen(js_name = setInsets)]
    pub fn set_insets(&mut self, left: f32, top: f32, right: f32, bottom: f32) {
        self.viewport.set_insets([left, top, right, bottom]);
        self.signals.pace.invalidate_picture();
        self.reframe();
    }

    /// Runs the callbacks of finished work, and gives the number of submissions that are not finished.
    pub fn poll(&self) -> u32 {
        self.gpu().map_or(0, Gpu::poll)
    }

    /// How late, in milliseconds at most, this browser says that work is finished.
    #[wasm_bindgen(js_name = reportLag)]
    pub fn report_lag(&self) -> f64 {
        self.gpu().map_or(0.0, Gpu::report_lag)
    }

    /// The time of the latest finished frame, from its start on the CPU. Before the first, it counts as slow.
    #[wasm_bindgen(js_name = frameMs)]
    pub fn frame_ms(&self) -> f64 {
        self.gpu().and_then(Gpu::frame_ms).unwrap_or(SLOW_FRAME_MS)
    }

    /// Memory, times and counts.
    pub fn stats(&self) -> String {
        let units = self.world().map_or(0, |world| world.game.units().len());
        Graphics::stats(self.graphics.as_ref(), units).to_string()
    }

    /// Sight, blurred sight and explored, for each x, z and elevation in `points`. NaN is the ground.
    #[wasm_bindgen(js_name = sampleFog)]
    pub fn sample_fog(&mut self, points: &[f32]) -> Answer<Promise> {
        let level = opened(self.level.as_ref())?.world().level();
        let Graphics { gpu, fogs, .. } = self.graphics.as_mut().ok_or_else(no_device)?;
        let spot =
            |&[x, z, y]: &[f32; 3]| Spot { xz: Vec2::new(x, z), elevation: Some(y).filter(|y| !y.is_nan()) };
        let spots: Vec<_> = points.as_chunks().0.iter().map(spot).collect();
        Ok(readback::fog_at(gpu, fogs.as_mut(), level, &spots))
    }

    /// The shares of the ground in range that are wrongly shown and wrongly hidden, for each side of the divider.
    #[wasm_bindgen(js_name = errorShares)]
    pub fn error_shares(&mut self) -> Answer<Promise> {
        if !self.config.page().errors {
            return Err(JsError::new("errorShares: set `errors` to true first"));
        }
        let level = opened(self.level.as_ref())?;
        let Graphics { gpu, fogs, .. } = self.graphics.as_mut().ok_or_else(no_device)?;
        Ok(readback::error_shares(gpu, fogs.as_mut(), level.world()))
    }

    /// Sets up `count` viewers that see by `method`, apart from the game.
    #[wasm_bindgen(js_name = beginTrial)]
    pub fn begin_trial(&mut self, method: &str, count: u32) -> Answer {
        if u64::from(count) > limits::UNITS {
            return Err(JsError::new(&format!(
                "benchmark: {count} viewers is over the limit of {}",
                limits::UNITS
            )));
        }
        let maps = opened(self.level.as_ref())?.maps();
        let mut sight = maps.sight(Slot::Main);
        sight.set_method(parse("benchmark", &serde_json::Value::from(method).to_string())?);
        let range = self.config.chosen().fog.range.min(maps.options().range);
        let Graphics { gpu, trial, .. } = self.graphics.as_mut().ok_or_else(interrupted)?;
        *trial = Some(Trial::new(gpu, trial.take(), sight, count, range)?);
        Ok(())
    }

    /// Submits `updates` updates. Once they are finished, [`frame_ms`](Self::frame_ms) is their time.
    #[wasm_bindgen(js_name = runTrial)]
    pub fn run_trial(&mut self, updates: u32) -> Answer {
        let Graphics { gpu, trial, .. } = self.graphics.as_mut().ok_or_else(interrupted)?;
        let outcome = trial.as_mut().ok_or_else(interrupted)?.run(gpu, &self.config.chosen().fog, updates);
        Ok(outcome.inspect_err(|_| *trial = None)?)
    }

    /// Frees what the trials used.
    #[wasm_bindgen(js_name = endTrial)]
    pub fn end_trial(&mut self) {
        self.graphics.iter_mut().for_each(|graphics| graphics.trial = None);
    }
}
