//! The parts that live on one device, side by side so that a frame can borrow each by itself.

use super::canvas::Canvas;
use super::renderer::Renderer;
use crate::device::Gpu;
use crate::exposure::Batches;
use crate::fogs::{Fogs, Trial};
use crate::page::now;
use crate::photo::PhotoRenderer;
use serde_json::{Map, Value, json};

/// Milliseconds that the latest frame took on the CPU.
#[derive(Default)]
pub struct CpuTimes {
    pub sight: f64,
    pub frame: f64,
}

pub struct Graphics {
    pub gpu: Gpu,
    pub renderer: Renderer,
    pub batches: Batches,
    pub photo: PhotoRenderer,
    pub canvas: Canvas,
    /// The open level's, from its first update on.
    pub fogs: Option<Fogs>,
    /// Set while the benchmark runs.
    pub trial: Option<Trial>,
    pub cpu_ms: CpuTimes,
}

impl Graphics {
    pub(super) fn new(gpu: Gpu, canvas: Canvas, renderer: Renderer) -> Self {
        let (batches, photo, cpu_ms) = Default::default();
        Self { gpu, renderer, batches, photo, canvas, fogs: None, trial: None, cpu_ms }
    }

    /// Drops the fogs of the level before, and with them the readbacks that they asked for.
    pub fn forget_level(&mut self) {
        (self.fogs, self.trial) = (None, None);
    }

    /// Shows a picture whose frame `began` at that time, and has been submitted.
    pub fn present(&mut self, texture: wgpu::SurfaceTexture, began: f64) {
        self.gpu.queue().present(texture);
        self.cpu_ms.frame = now() - began;
        self.fogs.iter_mut().for_each(Fogs::mark_shown);
    }

    /// Memory, times and counts, with 0 for all of them while there is no device.
    pub fn stats(graphics: Option<&Self>, units: usize) -> Value {
        let (mut passes, mut viewers, mut bytes) = (Map::new(), json!({}), 0);
        if let Some(Self { renderer, canvas, batches, fogs, cpu_ms, .. }) = graphics {
            bytes = renderer.scene().gpu_bytes() + canvas.gpu_bytes() + batches.gpu_bytes();
            bytes += fogs.iter().flat_map(Fogs::all).map(|fog| fog.stats().gpu_bytes).sum::<u64>();
            if let Some(stats) = fogs.as_ref().map(|fogs| fogs.main().stats()) {
                passes.extend(stats.passes.iter().map(|&(name, ms)| (name.to_owned(), Value::from(ms))));
                viewers = json!({
                    "baked": stats.baked, "live": stats.live, "waiting": stats.waiting,
                    "traced": stats.traced, "discs": stats.discs, "blind": stats.blind,
                });
            }
            passes.insert("cpuSight".into(), cpu_ms.sight.into());
            passes.insert("cpuFrame".into(), cpu_ms.frame.into());
        }
        let frame_ms = graphics.and_then(|graphics| graphics.gpu.frame_ms()).unwrap_or(0.0);
        json!({ "gpuBytes": bytes, "passes": passes, "viewers": viewers, "frameMs": frame_ms, "units": units })
    }
}
