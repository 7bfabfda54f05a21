//! The buffers of one batch in flight, and its readback.

use wgpu::BufferUsages;

use super::batch::Batch;
use super::layout::{Scene, Sums};
use super::{Measurement, Report};
use crate::Result;
use crate::gpu::{Buffer, Download, Gpu, Resource, Table};

/// Each batch has its own inputs, so several can be recorded before one submit.
pub(super) struct Slot {
    scene: Buffer,
    jobs: Buffer,
    objects: Table,
    candidates: Table,
    pub sums: Buffer,
    download: Download,
}

/// A batch that was recorded and whose report has not been taken.
pub(super) struct Pending {
    pub slot: Slot,
    report: Report,
    /// For each job, its place among the report's measurements.
    places: Vec<usize>,
}

impl Slot {
    pub fn new(gpu: Gpu) -> Self {
        let sums = gpu.buffer("exposure.sums", sums_bytes(1), BufferUsages::STORAGE | BufferUsages::COPY_SRC);
        Self {
            scene: gpu.uniform::<Scene>("exposure.scene"),
            jobs: gpu.buffer("exposure.jobs", size_of::<super::layout::Job>() as u64, BufferUsages::STORAGE),
            objects: Table::of_rows(gpu, "exposure.objects"),
            candidates: Table::of_rows(gpu, "exposure.candidates"),
            download: Download::new(gpu, "exposure.readback", sums.buffer.size()),
            sums,
        }
    }

    pub fn upload(&mut self, gpu: Gpu, batch: &Batch) -> Result<()> {
        gpu.set(&self.scene, &[batch.scene]);
        gpu.reserve(&mut self.jobs, "exposure.jobs", size_of_val(&batch.jobs[..]) as u64);
        gpu.set(&self.jobs, &batch.jobs);
        gpu.reserve(&mut self.sums, "exposure.sums", sums_bytes(batch.jobs.len()));
        if self.download.capacity() < self.sums.buffer.size() {
            self.download = Download::new(gpu, "exposure.readback", self.sums.buffer.size());
        }
        self.objects.set(gpu, &batch.objects)?;
        self.candidates.set(gpu, &batch.candidates)
    }

    /// The first bindings of `measure.wgsl`.
    pub fn resources(&self) -> [Resource; 5] {
        [
            (&self.scene).into(),
            (&self.jobs).into(),
            (&self.objects).into(),
            (&self.candidates).into(),
            (&self.sums).into(),
        ]
    }

    /// Records the one copy, which is mapped once the host has submitted it.
    pub fn read_back(mut self, encoder: &mut wgpu::CommandEncoder, batch: Batch, ticket: u64) -> Pending {
        self.download.start(encoder, &self.sums, sums_bytes(batch.jobs.len()));
        Pending {
            slot: self,
            report: Report { ticket, measurements: batch.measurements },
            places: batch.places,
        }
    }
}

fn sums_bytes(jobs: usize) -> u64 {
    ((jobs.max(1) * size_of::<Sums>()) as u64).next_multiple_of(wgpu::MAP_ALIGNMENT)
}

impl Pending {
    /// The report, once the readback has ended. It can be taken once.
    pub fn take(&mut self) -> Option<Result<Report>> {
        let Self { slot, report, places } = self;
        slot.download.take(|bytes| {
            let mut measurements = std::mem::take(&mut report.measurements);
            for (&place, sums) in places.iter().zip(bytes.chunks_exact(size_of::<Sums>())) {
                fill(&mut measurements[place], bytemuck::pod_read_unaligned(sums));
            }
            Report { ticket: report.ticket, measurements }
        })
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
