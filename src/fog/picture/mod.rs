//! From raw sight to the fog that is drawn: the render passes, which need no compute.

mod blur;
mod brush;
mod compose;
mod fade;
mod memory;
mod shells;

pub(super) use brush::CanvasUniform;
pub(super) use memory::{Laid, Memory};
pub(super) use shells::ShellPass;
#[cfg(all(test, not(target_arch = "wasm32")))]
pub(super) use shells::ShellsUniform;

use super::{FogTextures, canvas::Canvas, tools::Tools};
use crate::gpu::{Gpu, Image, Recorder};
use crate::{Level, Settings};
use blur::{Blur, Kernel};
use brush::{Bindings, Brush};
use bytemuck::Zeroable;
use fade::Fade;

/// What an update changed before the picture is drawn.
pub(super) struct Changes {
    /// Teams whose raw sight may have changed, and all that have any.
    pub changed: u16,
    pub teams: u16,
    /// Whether explored state was loaded or reset.
    pub replaced: bool,
    /// Steps out of 255 that explored state regrows by.
    pub forgotten: u8,
}

pub(super) struct Picture {
    pub canvas: Canvas,
    pub fade: Fade,
    pub shells: ShellPass,
    kernel: Kernel,
    blur: Option<Blur>,
    /// On a level with storeys, the texels that have a floor, and whether the present kernel has blurred those.
    coverage: Option<Image>,
    is_covered: bool,
    bindings: Bindings,
    drawn: Option<Style>,
}

/// What, if it changes, has the whole picture drawn again.
#[derive(Clone, Copy, PartialEq)]
struct Style {
    sigma: f32,
    iterations: u32,
    /// The teams shown.
    view: u16,
    remembers: bool,
}

impl Picture {
    pub fn new(gpu: Gpu, canvas: Canvas, level: &Level) -> Self {
        let (fade, shells, kernel, blur, is_covered) = Default::default();
        let coverage = canvas.floors.as_ref().map(|_| {
            let format = wgpu::TextureFormat::R8Unorm;
            gpu.filled("fog.coverage", canvas.size().into(), format, &canvas.atlas.coverage(level))
        });
        Self {
            canvas,
            fade,
            shells,
            kernel,
            blur,
            coverage,
            is_covered,
            bindings: Bindings::new(gpu),
            drawn: None,
        }
    }

    /// The latest fog, after the blur if there is one.
    pub fn blurred(&self) -> &Image {
        self.blur.as_ref().map_or(&self.canvas.raw, |blur| &blur.result)
    }

    pub fn textures(&self) -> FogTextures<'_> {
        let (layout, covered) =
            (self.canvas.layout, Blur::size(&self.canvas, &self.kernel) * self.kernel.shrink);
        let blurred_size = covered.as_vec2() * layout.texel;
        let floors = self.canvas.floors.as_ref().map(|floors| &floors.view);
        FogTextures {
            layout,
            floors,
            raw: &self.canvas.raw.view,
            blurred: &self.blurred().view,
            blurred_size,
        }
    }

    /// Fits the blur to `settings`, and says whether its textures were replaced.
    fn set_blur(&mut self, gpu: Gpu, settings: &Settings) -> bool {
        let kernel = Kernel::new(settings, self.canvas.layout.texel);
        let replaced = kernel.shrink != self.kernel.shrink || (kernel.iterations > 0) != self.blur.is_some();
        if replaced {
            self.blur = (kernel.iterations > 0).then(|| Blur::new(gpu, &self.canvas, &kernel));
            self.fade.before = None;
            self.bindings.binder.forget();
        }
        (self.kernel, self.is_covered) = (kernel, false);
        replaced
    }

    /// Plans an update's passes and writes their uniform. Returns false if there is nothing to draw.
    pub fn plan(&mut self, gpu: Gpu, settings: &Settings, view: u16, changes: &Changes) -> bool {
        let Settings { sigma, iterations, memory: remembers, .. } = *settings;
        let drawn = self.drawn.replace(Style { sigma, iterations, view, remembers });
        let reblurred = drawn.is_none_or(|drawn| drawn.sigma != sigma || drawn.iterations != iterations);
        let new_textures = reblurred && self.set_blur(gpu, settings);
        let restyled = drawn != self.drawn || changes.replaced;
        self.fade.set_seconds(settings.fade);
        if !restyled && changes.changed == 0 && changes.forgotten == 0 {
            return false;
        }
        let canvas = &mut self.canvas;
        if restyled || changes.forgotten > 0 || self.kernel.reach().is_none() {
            canvas.everything = canvas.stamp;
        }
        let mut uniform = CanvasUniform {
            size: canvas.size(),
            blocks: canvas.blocks,
            stamp: canvas.stamp,
            everything: canvas.everything,
            view: view.into(),
            remembers: settings.memory.into(),
            reach: self.kernel.reach().unwrap_or(0),
            shrink: self.kernel.shrink,
            taps: self.kernel.taps.len() as u32,
            forgotten: f32::from(changes.forgotten) / 255.0,
            center_weight: self.kernel.center,
            ..Zeroable::zeroed()
        };
        uniform
            .kernel
            .iter_mut()
            .zip(&self.kernel.taps)
            .for_each(|(slot, tap)| slot[..2].copy_from_slice(tap));
        // A fade between viewpoints would show one team's sight to another.
        let jump = new_textures || drawn.is_none_or(|drawn| drawn.view != view);
        self.fade.begin(&mut uniform, jump, !restyled && changes.changed & view == 0);
        gpu.set(&self.bindings.uniform, &[uniform]);
        true
    }

    /// The passes, in order.
    pub fn record(
        &mut self,
        gpu: Gpu,
        tools: &mut Tools,
        recorder: &mut Recorder,
        memory: &mut Memory,
        changes: &Changes,
    ) {
        let Some(Style { view, remembers, .. }) = self.drawn else { return };
        let brush = &mut Brush { gpu, tools, bindings: &mut self.bindings, canvas: &self.canvas };
        let whole = self.canvas.everything == self.canvas.stamp;
        let teams = if whole { changes.teams } else { changes.changed };
        self.fade.record(brush, recorder, self.blur.as_ref().map_or(&self.canvas.raw, |blur| &blur.result));
        memory.record(brush, recorder, if remembers { teams } else { 0 }, changes.forgotten > 0);
        if whole || changes.changed & view != 0 {
            compose::record(brush, recorder, view, remembers.then_some(memory));
            if let Some(blur) = &self.blur {
                if let Some(coverage) = &self.coverage
                    && !std::mem::replace(&mut self.is_covered, true)
                {
                    blur.cover(brush, recorder, &self.kernel, coverage);
                }
                blur.record(brush, recorder, &self.kernel);
            }
        }
    }
}
