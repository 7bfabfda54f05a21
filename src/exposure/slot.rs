//! The buffers of one batch in flight, and its readback.

use std::sync::{Arc, OnceLock};

use wgpu::BufferUsages as Usages;

use super::batch::Batch;
use super::layout::Sums;
use super::{Measurement, Report};
use crate::{Error, Result};

/// A buffer that is replaced by a larger one when it is outgrown.
pub(super) struct Growing {
    pub buffer: wgpu::Buffer,
    label: &'static str,
}

impl Growing {
    pub fn new(device: &wgpu::Device, label: &'static str, usage: Usages) -> Self {
        Self::sized(device, label, usage, 4096)
    }

    fn sized(device: &wgpu::Device, label: &'static str, usage: Usages, size: u64) -> Self {
        let descriptor =
            wgpu::BufferDescriptor { label: Some(label), size, usage, mapped_at_creation: false };
        Self { buffer: device.create_buffer(&descriptor), label }
    }

    /// Gives the buffer that was outgrown, if it was.
    pub fn reserve(&mut self, device: &wgpu::Device, bytes: u64) -> Option<wgpu::Buffer> {
        let larger = (bytes > self.buffer.size())
            .then(|| Self::sized(device, self.label, self.buffer.usage(), bytes.next_power_of_two()))?;
        Some(std::mem::replace(self, larger).buffer)
    }

    /// As `reserve`, for a buffer that nothing in flight uses.
    fn renew(&mut self, device: &wgpu::Device, bytes: u64) {
        self.reserve(device, bytes).inspect(|outgrown| outgrown.destroy());
    }

    fn write<T: bytemuck::Pod>(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, items: &[T]) {
        self.renew(device, size_of_val(items) as u64);
        queue.write_buffer(&self.buffer, 0, bytemuck::cast_slice(items));
    }
}

/// What a bind group was made from.
#[derive(PartialEq)]
pub(super) struct Bound {
    pub buffers: [wgpu::Buffer; 7],
    pub views: [wgpu::TextureView; 2],
}

/// Each batch has its own inputs, so several can be recorded before one submit.
pub(super) struct Slot {
    pub scene: Growing,
    pub jobs: Growing,
    pub objects: Growing,
    pub candidates: Growing,
    pub sums: Growing,
    readback: Growing,
    pub bound: Option<(Bound, wgpu::BindGroup)>,
}

/// A batch that was recorded and whose report has not been taken.
pub(super) struct Pending {
    slot: Slot,
    report: Report,
    places: Vec<usize>,
    mapped: Arc<OnceLock<bool>>,
}

impl Slot {
    pub fn new(device: &wgpu::Device) -> Self {
        let buffer = |label, usage| Growing::new(device, label, usage | Usages::COPY_DST);
        Self {
            scene: buffer("exposure.scene", Usages::UNIFORM),
            jobs: buffer("exposure.jobs", Usages::STORAGE),
            objects: buffer("exposure.objects", Usages::STORAGE),
            candidates: buffer("exposure.candidates", Usages::STORAGE),
            sums: buffer("exposure.sums", Usages::STORAGE | Usages::COPY_SRC),
            readback: buffer("exposure.readback", Usages::MAP_READ),
            bound: None,
        }
    }

    pub fn upload(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, batch: &Batch) {
        self.scene.write(device, queue, &[batch.scene]);
        self.jobs.write(device, queue, &batch.jobs);
        self.objects.write(device, queue, &batch.objects);
        self.candidates.write(device, queue, &batch.candidates);
        self.sums.renew(device, sums_bytes(batch.jobs.len()));
        self.readback.renew(device, sums_bytes(batch.jobs.len()));
    }

    /// Records the one copy, which is mapped once the host has submitted it.
    pub fn read_back(self, encoder: &mut wgpu::CommandEncoder, batch: Batch, ticket: u64) -> Pending {
        let mapped = Arc::new(OnceLock::new());
        let (signal, bytes) = (mapped.clone(), sums_bytes(batch.jobs.len()));
        encoder.copy_buffer_to_buffer(&self.sums.buffer, 0, &self.readback.buffer, 0, bytes);
        encoder.map_buffer_on_submit(&self.readback.buffer, wgpu::MapMode::Read, ..bytes, move |result| {
            signal.get_or_init(|| result.is_ok());
        });
        let report = Report { ticket, measurements: batch.measurements };
        Pending { slot: self, report, places: batch.places, mapped }
    }

    pub fn bytes(&self) -> u64 {
        [&self.scene, &self.jobs, &self.objects, &self.candidates, &self.sums, &self.readback]
            .iter()
            .map(|each| each.buffer.size())
            .sum()
    }
}

fn sums_bytes(jobs: usize) -> u64 {
    (jobs.max(1) * size_of::<Sums>()) as u64
}

impl Pending {
    /// Whether the readback has ended. It also has when the host dropped the encoder, and the
    /// callback with it.
    pub fn is_over(&self) -> bool {
        self.mapped.get().is_some() || Arc::strong_count(&self.mapped) == 1
    }

    pub fn bytes(&self) -> u64 {
        self.slot.bytes()
    }

    /// The report of a batch that [is over](Self::is_over), and its slot for use again.
    pub fn finish(mut self) -> Result<(Report, Slot)> {
        let failed =
            || Error::Gpu("exposure was not read back: the device is lost or nothing was submitted".into());
        if self.mapped.get() != Some(&true) {
            return Err(failed());
        }
        let buffer = &self.slot.readback.buffer;
        let bytes = buffer.get_mapped_range(..sums_bytes(self.places.len())).map_err(|_| failed())?;
        for (place, sums) in self.places.iter().zip(bytes.chunks_exact(size_of::<Sums>())) {
            fill(&mut self.report.measurements[*place], bytemuck::pod_read_unaligned(sums));
        }
        drop(bytes);
        buffer.unmap();
        Ok((self.report, self.slot))
    }
}

fn fill(measurement: &mut Measurement, sums: Sums) {
    let ratio = |part: u32, whole: u32| (part as f32 / whole.max(1) as f32).min(1.0);
    measurement.share = ratio(sums.seen, sums.whole);
    measurement.relative_share = ratio(sums.seen, sums.alone);
    measurement.focus = ratio(sums.focus, sums.seen);
    measurement.lightness = 100.0
        * match sums.pictured > sums.seen / 2 {
            true => ratio(sums.pictured_lightness, sums.pictured),
            false => ratio(sums.lightness, sums.seen),
        };
}
