//! The compute pass.

use std::collections::VecDeque;

use super::batch::Batch;
use super::layout::{GROUP_SPOTS, SHADER};
use super::pool::Pool;
use super::slot::{Bound, Growing, Pending, Slot};
use super::{ExposureInput, Mark, Report};
use crate::{Error, Result, limits};

/// Batches whose reports may be waiting.
const IN_FLIGHT: usize = 4;
/// Marks in one batch: 128 MiB, the default limit of a binding.
const MAX_MARKS: u64 = 1 << 22;

/// Measures batches on the host's device. It never submits and never blocks. After a device is
/// lost, make a new one; shapes are uploaded again as they are used.
pub struct Exposure {
    layout: wgpu::BindGroupLayout,
    /// Without and with a frame, each made when it is first needed.
    pipelines: [Option<wgpu::ComputePipeline>; 2],
    /// Bound where the host gives no frame.
    blank: wgpu::TextureView,
    pool: Pool,
    marks: Growing,
    mark_count: u32,
    free: Vec<Slot>,
    pending: VecDeque<Pending>,
}

impl Exposure {
    /// Needs only WebGPU's default features and limits.
    ///
    /// # Errors
    /// On a device with no compute shaders, such as WebGL2.
    pub fn new(device: &wgpu::Device) -> Result<Self> {
        let limits = device.limits();
        if limits.max_compute_invocations_per_workgroup < 64
            || limits.max_storage_buffers_per_shader_stage < 6
        {
            return Err(Error::Gpu(
                "exposure needs compute shaders with 6 storage buffers: WebGPU has them, WebGL2 does not"
                    .into(),
            ));
        }
        let blank = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("exposure.blank"),
            size: wgpu::Extent3d::default(),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::R8Unorm,
            usage: wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_SRC;
        Ok(Self {
            layout: bind_group_layout(device),
            pipelines: Default::default(),
            blank: blank.create_view(&Default::default()),
            pool: Pool::new(device, 0),
            marks: Growing::new(device, "exposure.marks", usage),
            mark_count: 0,
            free: Vec::new(),
            pending: VecDeque::new(),
        })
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
        self.pool.admit(device, queue, input.objects.iter().map(|object| &object.shape))?;
        if self.pending.is_empty() {
            self.pool.destroy_replaced();
        }
        let batch = Batch::new(input, &self.pool)?;
        if input.marks {
            limits::check("marks", batch.marks.into(), MAX_MARKS)?;
            self.marks.reserve(device, u64::from(batch.marks) * size_of::<Mark>() as u64);
            self.mark_count = batch.marks;
        }
        let mut slot = self.free.pop().unwrap_or_else(|| Slot::new(device));
        slot.upload(device, queue, &batch);
        encoder.clear_buffer(&slot.sums.buffer, 0, None);
        if let Some(spots) = batch.jobs.iter().map(|job| job.spot_count).max() {
            let descriptor =
                wgpu::ComputePassDescriptor { label: Some("exposure.measure"), timestamp_writes: None };
            let mut pass = encoder.begin_compute_pass(&descriptor);
            let has_frame = input.frame.is_some();
            let made = &mut self.pipelines[usize::from(has_frame)];
            pass.set_pipeline(made.get_or_insert_with(|| pipeline(device, &self.layout, has_frame)));
            pass.set_bind_group(0, self.bind(device, &mut slot, input), &[]);
            pass.dispatch_workgroups(batch.jobs.len() as u32, spots.div_ceil(GROUP_SPOTS), 1);
        }
        self.pending.push_back(slot.read_back(encoder, batch, input.ticket));
        Ok(true)
    }

    /// The oldest report, once it has arrived. Natively, that takes a submit and a later poll or
    /// submit. It is an error if the device was lost or the encoder dropped.
    pub fn take_report(&mut self) -> Option<Result<Report>> {
        self.pending.front().filter(|pending| pending.is_over())?;
        Some(self.pending.pop_front()?.finish().map(|(report, slot)| {
            self.free.push(slot);
            report
        }))
    }

    /// A vertex and storage buffer of [`Mark`]s, and their number, from the last batch that asked for
    /// them. Draw a disc for each to paint the counted surface.
    pub fn marks(&self) -> (&wgpu::Buffer, u32) {
        (&self.marks.buffer, self.mark_count)
    }

    /// The size of its buffers.
    pub fn gpu_bytes(&self) -> u64 {
        let slots = self.free.iter().map(Slot::bytes).chain(self.pending.iter().map(Pending::bytes));
        self.pool.buffer.size() + self.marks.buffer.size() + slots.sum::<u64>()
    }

    /// The slot's bind group, made anew only when something in it was replaced.
    fn bind<'a>(
        &self,
        device: &wgpu::Device,
        slot: &'a mut Slot,
        input: &ExposureInput<'_>,
    ) -> &'a wgpu::BindGroup {
        let views = [input.frame.map(|frame| frame.depth), input.frame.and_then(|frame| frame.color)];
        let wanted = Bound {
            buffers: [
                &slot.scene.buffer,
                &self.pool.buffer,
                &slot.jobs.buffer,
                &slot.objects.buffer,
                &slot.candidates.buffer,
                &slot.sums.buffer,
                &self.marks.buffer,
            ]
            .map(Clone::clone),
            views: views.map(|view| view.unwrap_or(&self.blank).clone()),
        };
        slot.bound.take_if(|(bound, _)| *bound != wanted);
        let (_, group) = slot.bound.get_or_insert_with(|| {
            let buffers = wanted.buffers.iter().map(wgpu::Buffer::as_entire_binding);
            let resources = buffers.chain(wanted.views.iter().map(wgpu::BindingResource::TextureView));
            let entries: Vec<_> = resources
                .zip(0..)
                .map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource })
                .collect();
            let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some("exposure.measure.group"),
                layout: &self.layout,
                entries: &entries,
            });
            (wanted, group)
        });
        group
    }
}

fn bind_group_layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let buffer = |ty| wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
    let [read, write] = [true, false].map(|read_only| buffer(wgpu::BufferBindingType::Storage { read_only }));
    // Depth formats can be bound as unfilterable floats.
    let texture = wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: false },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let types =
        [buffer(wgpu::BufferBindingType::Uniform), read, read, read, read, write, write, texture, texture];
    let visibility = wgpu::ShaderStages::COMPUTE;
    let entries: Vec<_> = (types.into_iter().zip(0..))
        .map(|(ty, binding)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
        .collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some("exposure.measure.bindings"),
        entries: &entries,
    })
}

fn pipeline(device: &wgpu::Device, layout: &wgpu::BindGroupLayout, has_frame: bool) -> wgpu::ComputePipeline {
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some("exposure.measure.pipeline"),
        layout: Some(&device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("exposure.measure.layout"),
            bind_group_layouts: &[Some(layout)],
            immediate_size: 0,
        })),
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("exposure.measure.shader"),
            source: wgpu::ShaderSource::Wgsl(SHADER.into()),
        }),
        entry_point: None,
        compilation_options: wgpu::PipelineCompilationOptions {
            constants: &[("HAS_FRAME", f64::from(u8::from(has_frame)))],
            ..Default::default()
        },
        cache: None,
    })
}
