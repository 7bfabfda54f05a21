//! The compute pass.

use std::collections::VecDeque;
use std::sync::{Arc, atomic::Ordering::Relaxed};

use super::batch::Batch;
use super::layout::{GROUP_SPOTS, Shader};
use super::pool::Pool;
use super::slot::{Pending, Slot};
use super::{ExposureInput, Mark, Report};
use crate::gpu::{self, Binder, Disposal, Gpu, Image, Ledger, Pipelines, Resource};
use crate::{Error, Result, limits};

/// Batches whose reports may be waiting.
const IN_FLIGHT: usize = 4;
/// Marks in one batch: 128 MiB, the default limit of a binding.
const MAX_MARKS: u64 = 1 << 22;

/// Measures batches on the host's device. It never submits and never blocks. After a device is
/// lost, make a new one; shapes are uploaded again as they are used.
pub struct Exposure {
    ledger: Arc<Ledger>,
    /// Made with the first batch.
    pass: Option<Pass>,
    /// The host may hold on to it, so it is never destroyed.
    marks: wgpu::Buffer,
    mark_count: u32,
    free: Vec<Slot>,
    pending: VecDeque<Pending>,
}

/// What every batch is dispatched with.
struct Pass {
    pipelines: Pipelines<Shader>,
    binder: Binder,
    pool: Pool,
    /// Bound where the host gives no frame.
    blank: Image,
}

impl Pass {
    fn new(gpu: Gpu) -> Self {
        // Depth formats can be bound as unfilterable floats.
        use gpu::Slot::{Floats, Integers, ReadBuffer, Uniform, WrittenBuffer};
        let slots =
            [Uniform, ReadBuffer, Integers, Integers, WrittenBuffer, Integers, WrittenBuffer, Floats, Floats];
        Self {
            pipelines: Pipelines::default(),
            binder: Binder::new(gpu, "exposure.measure", wgpu::ShaderStages::COMPUTE, &slots, IN_FLIGHT),
            pool: Pool::new(gpu),
            blank: gpu.image(
                "exposure.blank",
                [1, 1],
                wgpu::TextureFormat::R8Unorm,
                wgpu::TextureUsages::empty(),
            ),
        }
    }

    fn prepare(
        &mut self,
        gpu: Gpu,
        compute: &mut wgpu::ComputePass,
        slot: &Slot,
        marks: &wgpu::Buffer,
        input: &ExposureInput,
    ) {
        let views = [input.frame.map(|frame| frame.depth), input.frame.and_then(|frame| frame.color)];
        let views = views.map(|view| Resource::View(view.unwrap_or(&self.blank.view).clone()));
        let shared = [(&self.pool.table).into(), Resource::Buffer(marks.clone())];
        let group = self.binder.bind(gpu, &[&slot.resources()[..], &shared, &views].concat());
        let shader = Shader { has_frame: input.frame.is_some() };
        compute.set_pipeline(&self.pipelines.compute(gpu, shader, "measure", &[&self.binder]));
        compute.set_bind_group(0, &group, &[]);
    }
}

fn marks_buffer(device: &wgpu::Device, marks: u32) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("exposure.marks"),
        size: u64::from(marks.next_power_of_two()) * size_of::<Mark>() as u64,
        usage: wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_SRC,
        mapped_at_creation: false,
    })
}

impl Exposure {
    /// Needs only WebGPU's default features and limits.
    ///
    /// # Errors
    /// On a device with no compute shaders, such as WebGL2.
    pub fn new(device: &wgpu::Device) -> Result<Self> {
        let limits = device.limits();
        if limits.max_compute_invocations_per_workgroup < 64
            || limits.max_storage_buffers_per_shader_stage < 3
        {
            return Err(Error::Gpu(
                "exposure needs compute shaders with 3 storage buffers: WebGPU has them, WebGL2 does not"
                    .into(),
            ));
        }
        let (ledger, marks) = (Ledger::new(Disposal::WhenTold).into(), marks_buffer(device, 1));
        Ok(Self { ledger, pass: None, marks, mark_count: 0, free: Vec::new(), pending: VecDeque::new() })
    }

    /// Records one dispatch and one readback for every camera and subject in `input`. Returns
    /// `false`, and records nothing, while four earlier reports have not been taken.
    ///
    /// # Errors
    /// For a camera, light or transform that makes no sense, and for a batch over the limits.
    pub fn measure(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        input: &ExposureInput<'_>,
    ) -> Result<bool> {
        if self.pending.len() >= IN_FLIGHT {
            return Ok(false);
        }
        limits::check("objects", input.objects.len() as u64, limits::UNITS)?;
        let gpu = Gpu { device, queue, ledger: &self.ledger };
        let pass = self.pass.get_or_insert_with(|| Pass::new(gpu));
        pass.pool.admit(gpu, input.objects.iter().map(|object| &object.shape))?;
        if self.pending.is_empty() {
            self.ledger.destroy_retired();
        }
        let batch = Batch::new(input, &pass.pool)?;
        if input.marks {
            limits::check("marks", batch.marks.into(), MAX_MARKS)?;
            if u64::from(batch.marks) * size_of::<Mark>() as u64 > self.marks.size() {
                self.marks = marks_buffer(device, batch.marks);
            }
            self.mark_count = batch.marks;
        }
        let mut slot = self.free.pop().unwrap_or_else(|| Slot::new(gpu));
        slot.upload(gpu, &batch)?;
        encoder.clear_buffer(&slot.sums.buffer, 0, None);
        if let Some(spots) = batch.jobs.iter().map(|job| job.spot_count).max() {
            let descriptor =
                wgpu::ComputePassDescriptor { label: Some("exposure.measure"), timestamp_writes: None };
            let mut compute = encoder.begin_compute_pass(&descriptor);
            pass.prepare(gpu, &mut compute, &slot, &self.marks, input);
            compute.dispatch_workgroups(batch.jobs.len() as u32, spots.div_ceil(GROUP_SPOTS), 1);
        }
        self.pending.push_back(slot.read_back(encoder, batch, input.ticket));
        Ok(true)
    }

    /// The oldest report, once it has arrived. Natively, that takes a submit and a later poll or
    /// submit. It is an error if the device was lost or the encoder dropped.
    pub fn take_report(&mut self) -> Option<Result<Report>> {
        let report = self.pending.front_mut()?.take()?;
        self.free.extend(self.pending.pop_front().filter(|_| report.is_ok()).map(|pending| pending.slot));
        Some(report)
    }

    /// A vertex and storage buffer of [`Mark`]s, and their number, from the last batch that asked for
    /// them. Draw a disc for each to paint the counted surface.
    pub fn marks(&self) -> (&wgpu::Buffer, u32) {
        (&self.marks, self.mark_count)
    }

    /// The size of its buffers.
    pub fn gpu_bytes(&self) -> u64 {
        self.ledger.bytes.load(Relaxed) + self.marks.size()
    }
}
