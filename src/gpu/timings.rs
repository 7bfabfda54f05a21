//! Time spent in each stage, from timestamp queries where the device has them.

use super::device::{Buffer, Gpu};
use super::download::Download;

/// Passes timed between two collections; later ones go untimed.
const PASSES: u32 = 96;
/// Bytes of one pass's two timestamps.
const PAIR: u64 = 16;

struct Queries {
    set: wgpu::QuerySet,
    resolved: Buffer,
    download: Download,
    /// Nanoseconds in a tick.
    period: f32,
}

pub(crate) struct Timings {
    queries: Option<Queries>,
    recorded: Vec<&'static str>,
    in_flight: Vec<&'static str>,
    /// Milliseconds that each stage took when it last ran.
    pub latest: Vec<(&'static str, f32)>,
}

impl Timings {
    pub fn new(gpu: Gpu) -> Self {
        let queries = gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| {
            let (label, bytes) = ("fog.timings", u64::from(PASSES) * PAIR);
            let descriptor = wgpu::QuerySetDescriptor {
                label: Some(label),
                ty: wgpu::QueryType::Timestamp,
                count: PASSES * 2,
            };
            Queries {
                set: gpu.counted(gpu.device.create_query_set(&descriptor)),
                resolved: gpu.buffer(
                    label,
                    bytes,
                    wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC,
                ),
                download: Download::new(gpu, label, bytes),
                period: gpu.queue.get_timestamp_period(),
            }
        });
        Self { queries, recorded: Vec::new(), in_flight: Vec::new(), latest: Vec::new() }
    }

    /// The first of two queries for a pass of `stage`.
    pub fn reserve(&mut self, stage: &'static str) -> Option<(&wgpu::QuerySet, u32)> {
        let at = self.recorded.len() as u32;
        let queries = self.queries.as_ref().filter(|queries| at < PASSES && queries.download.is_idle())?;
        self.recorded.push(stage);
        Some((&queries.set, at * 2))
    }

    /// Takes in times that have come, and sends for those of the passes recorded since.
    pub fn collect(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let Some(Queries { set, resolved, download, period }) = &mut self.queries else { return };
        download.take(|bytes| {
            self.latest
                .iter_mut()
                .filter(|(stage, _)| self.in_flight.contains(stage))
                .for_each(|entry| entry.1 = 0.0);
            for (&stage, pair) in self.in_flight.iter().zip(bytes.chunks_exact(PAIR as usize)) {
                let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(pair);
                // Timestamps may run backwards.
                let milliseconds = end.saturating_sub(start) as f32 * *period * 1e-6;
                match self.latest.iter_mut().find(|(known, _)| *known == stage) {
                    Some((_, total)) => *total += milliseconds,
                    None => self.latest.push((stage, milliseconds)),
                }
            }
        });
        if !self.recorded.is_empty() && download.is_idle() {
            let passes = self.recorded.len() as u32;
            encoder.resolve_query_set(set, 0..passes * 2, &resolved.buffer, 0);
            download.start(encoder, resolved, u64::from(passes) * PAIR);
            std::mem::swap(&mut self.in_flight, &mut self.recorded);
            self.recorded.clear();
        }
    }
}

/// The borrowed encoder. Every pass begun through it is timed under its stage's name.
pub(crate) struct Recorder<'a> {
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub timings: &'a mut Timings,
}

impl Recorder<'_> {
    /// Begins a render pass that keeps whatever it does not draw over.
    pub fn render(&mut self, stage: &'static str, target: &wgpu::TextureView) -> wgpu::RenderPass<'_> {
        let timestamp_writes = self.timings.reserve(stage).map(|(query_set, at)| {
            let (beginning_of_pass_write_index, end_of_pass_write_index) = (Some(at), Some(at + 1));
            wgpu::RenderPassTimestampWrites {
                query_set,
                beginning_of_pass_write_index,
                end_of_pass_write_index,
            }
        });
        self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(stage),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
            })],
            timestamp_writes,
            ..Default::default()
        })
    }

    /// Begins a compute pass.
    pub fn compute(&mut self, stage: &'static str) -> wgpu::ComputePass<'_> {
        let timestamp_writes = self.timings.reserve(stage).map(|(query_set, at)| {
            let (beginning_of_pass_write_index, end_of_pass_write_index) = (Some(at), Some(at + 1));
            wgpu::ComputePassTimestampWrites {
                query_set,
                beginning_of_pass_write_index,
                end_of_pass_write_index,
            }
        });
        self.encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some(stage), timestamp_writes })
    }
}
