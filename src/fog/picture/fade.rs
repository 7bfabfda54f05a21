//! The blend from the fog on screen to the latest update's.
//!
//! It is an exponential approach, so an update in the middle of a fade carries it on unchanged and
//! no frame rate or update rate alters its course. Frames only move a uniform.

use super::brush::{Brush, CanvasUniform};
use crate::fog::shaders::Shader;
use crate::gpu::{Blend, Draw, Gpu, Image, Recorder};
use std::collections::VecDeque;

/// After the `fade` setting's time, e^-RATE of the way is left.
const RATE: f32 = 4.0;
/// Multiples of that time after which less than one step in 255 is left, and the fade ends.
const END: f32 = 1.4;

#[derive(Default)]
pub(in crate::fog) struct Fade {
    /// What was on screen at the last update; `None` before the first fade.
    pub before: Option<Image>,
    /// Whether `before` is up to date. After a jump it is not.
    holds: bool,
    /// Whether the next pass must copy all of the fog.
    copies: bool,
    seconds: f32,
    clock: f64,
    /// Stamp and time of the updates that are still fading in.
    running: VecDeque<(u32, f64)>,
    oldest: u32,
    /// When the last update that was not mere regrowth came.
    changed: f64,
}

impl Fade {
    pub fn advance(&mut self, dt: f32) {
        self.clock += f64::from(dt);
    }

    pub fn set_seconds(&mut self, seconds: f32) {
        self.seconds = seconds;
    }

    fn is_over(&self, start: f64) -> bool {
        self.clock - start >= f64::from(self.seconds * END)
    }

    /// How far the fade has come, from 0 to 1.
    pub fn progress(&self) -> f32 {
        match self.running.back() {
            Some(&(_, start)) if !self.is_over(start) => {
                1.0 - (-RATE * (self.clock - start) as f32 / self.seconds).exp()
            }
            _ => 1.0,
        }
    }

    pub fn is_settled(&self) -> bool {
        self.running.is_empty() || self.is_over(self.changed)
    }

    /// Starts the fade to the update that `uniform` describes, or jumps to it.
    pub fn begin(&mut self, uniform: &mut CanvasUniform, jump: bool, only_regrowth: bool) {
        uniform.faded = self.progress();
        while self.running.front().is_some_and(|&(_, start)| self.is_over(start)) {
            self.running.pop_front();
        }
        uniform.was_fading = self.oldest;
        uniform.fading = self.running.front().map_or(uniform.stamp, |&(stamp, _)| stamp);
        self.oldest = uniform.fading;
        self.copies = !self.holds;
        self.holds = !jump && self.seconds > 0.0;
        if !only_regrowth {
            self.changed = self.clock;
        }
        if !self.holds {
            self.running.clear();
        } else if self.running.back().is_none_or(|&(_, start)| start < self.clock) {
            self.running.push_back((uniform.stamp, self.clock));
        }
    }

    /// Keeps what is on screen, before the update overwrites `after`.
    pub(super) fn record(&mut self, brush: &mut Brush, recorder: &mut Recorder, after: &Image) {
        if !self.holds {
            return;
        }
        let before = self.before.get_or_insert_with(|| Self::image(brush.gpu, after));
        let mut pass = recorder.render("fade", &before.view);
        let canvas = brush.canvas;
        brush.prepare(
            &mut pass,
            Draw::to(before, Shader::Fade, "fade", Blend::Alpha),
            &canvas.spread,
            [Some(after), None],
        );
        if self.copies {
            pass.draw(0..6, 1..2);
        } else {
            pass.draw(0..6 * canvas.blocks.element_product(), 0..1);
        }
    }

    /// Eight bits would stall a slow fade, whose steps are smaller than one in 255.
    fn image(gpu: Gpu, after: &Image) -> Image {
        let size = [after.texture.width(), after.texture.height()];
        gpu.image("fog.fade", size, wgpu::TextureFormat::Rg16Float, wgpu::TextureUsages::RENDER_ATTACHMENT)
    }
}
