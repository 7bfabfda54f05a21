//! [`Stroke`]s on the GPU.

use super::gpu::Stream;
use super::instances::StrokeInstance;
use super::pipelines::{Draw, Pipelines};
use super::stroke::Stroke;
use std::ops::Range;
use wgpu::{Device, Queue, RenderPass};

/// The opacity of a wall's faint copy, which keeps it readable in the fog. Wider strokes, such as doors, keep more.
const FAINT: f32 = 0.15;

/// Holds three copies of some strokes: their dark casings, their colours, and the same but faint.
pub struct GpuStrokes(Stream<StrokeInstance>);

impl Drop for GpuStrokes {
    fn drop(&mut self) {
        self.0.buffer.destroy();
    }
}

impl GpuStrokes {
    pub fn new(device: &Device) -> Self {
        Self(Stream::new(device, "scene.strokes", 64))
    }

    pub fn upload(&mut self, device: &Device, queue: &Queue, strokes: &[Stroke]) {
        let items = &mut self.0.items;
        items.clear();
        items.extend(strokes.iter().map(StrokeInstance::casing));
        items.extend(strokes.iter().map(|stroke| StrokeInstance::core(stroke, 1.0)));
        items.extend(
            strokes.iter().map(|it| StrokeInstance::core(it, (FAINT * it.pen.width.powi(2)).min(0.5))),
        );
        self.0.upload(device, queue);
    }

    pub fn is_empty(&self) -> bool {
        self.0.items.is_empty()
    }

    pub fn bytes(&self) -> u64 {
        self.0.buffer.size()
    }

    /// All casings come first, so that none covers the stroke that it joins.
    pub fn draw(&self, pass: &mut RenderPass, pipelines: &Pipelines) {
        self.draw_copies(pass, pipelines, 0..2);
    }

    pub fn draw_faintly(&self, pass: &mut RenderPass, pipelines: &Pipelines) {
        self.draw_copies(pass, pipelines, 2..3);
    }

    fn draw_copies(&self, pass: &mut RenderPass, pipelines: &Pipelines, copies: Range<usize>) {
        let count = self.0.items.len() / 3;
        if count > 0 {
            pass.set_pipeline(pipelines.get(Draw::Stroke));
            let instances = self.0.bind(pass, 0, &(copies.start * count..copies.end * count));
            pass.draw(0..4, instances);
        }
    }
}
