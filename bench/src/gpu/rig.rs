//! The device, and a match whose units walk about.

use crate::{Outcome, levels};
use fogline::fog::{Fog, FogInput, FogOptions};
use fogline::glam::Vec2;
use fogline::sight::{GridLayout, Probe};
use fogline::{Settings, Sight, Viewer, wgpu};

pub const RESOLUTION: u32 = 2048;
pub const RANGE: f32 = 50.0;
/// Seconds between updates, and metres that a unit walks in that time.
const DT: f32 = 0.05;
const STRIDE: f32 = 0.25;

pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl Gpu {
    pub fn new() -> Outcome<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
        eprintln!("  adapter: {} ({:?})", adapter.get_info().name, adapter.get_info().device_type);
        let required_features = adapter.features() & wgpu::Features::TIMESTAMP_QUERY;
        let descriptor = wgpu::DeviceDescriptor { required_features, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))?;
        Ok(Self { device, queue })
    }

    /// Submits what `record` records, and waits until it is done.
    pub fn run<T>(&self, record: impl FnOnce(&mut wgpu::CommandEncoder) -> T) -> T {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let value = record(&mut encoder);
        self.queue.submit([encoder.finish()]);
        self.device.poll(wgpu::PollType::wait_indefinitely()).expect("the device is lost");
        value
    }

    pub fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    pub fn staging(&self, size: u64) -> wgpu::Buffer {
        self.buffer(size, wgpu::BufferUsages::MAP_READ)
    }

    /// Copies part of a texture through `staging`, whose size sets the length of a row, and waits for it.
    pub fn read(
        &self,
        source: wgpu::TexelCopyTextureInfo,
        size: wgpu::Extent3d,
        staging: &wgpu::Buffer,
    ) -> Vec<u8> {
        self.run(|encoder| {
            let bytes_per_row = Some(staging.size() as u32 / size.height);
            let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None };
            encoder.copy_texture_to_buffer(
                source,
                wgpu::TexelCopyBufferInfo { buffer: staging, layout },
                size,
            );
            encoder.map_buffer_on_submit(staging, wgpu::MapMode::Read, .., |_| {});
        });
        let bytes = staging.get_mapped_range(..).expect("the device is lost").to_vec();
        staging.unmap();
        bytes
    }

    pub fn texture(
        &self,
        size: [u32; 3],
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::TextureView {
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: size[2] },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        texture.create_view(&Default::default())
    }

    /// A baseline's sight texture, and the pipeline that draws it from `source`'s `vertex` and `fragment`.
    pub fn baseline(
        &self,
        layout: GridLayout,
        source: &str,
        buffers: &[Option<wgpu::VertexBufferLayout>],
    ) -> (wgpu::TextureView, wgpu::RenderPipeline) {
        let (format, source) = (wgpu::TextureFormat::R8Unorm, wgpu::ShaderSource::Wgsl(source.into()));
        let module = &self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let pipeline = self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(format.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        (self.texture([layout.width, layout.height, 1], format, usage), pipeline)
    }

    /// Clears `target`, draws into it, and waits.
    pub fn draw(&self, target: &wgpu::TextureView, draw: impl FnOnce(&mut wgpu::RenderPass)) {
        let attachment = wgpu::RenderPassColorAttachment {
            view: target,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let descriptor =
            wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() };
        self.run(|encoder| draw(&mut encoder.begin_render_pass(&descriptor)));
    }
}

/// Viewers and enemies spread evenly over a level's ground, and their fog.
pub struct Match<'a> {
    pub fog: Fog,
    pub viewers: Vec<Viewer>,
    pub probes: Vec<Probe>,
    gpu: &'a Gpu,
    sight: &'a Sight,
    settings: Settings,
    /// The viewers' and then the enemies'.
    strides: Vec<Vec2>,
    frames: usize,
}

impl<'a> Match<'a> {
    pub fn new(
        gpu: &'a Gpu,
        sight: &'a Sight,
        settings: Settings,
        viewers: usize,
        enemies: usize,
    ) -> Outcome<Self> {
        Self::with_budget(gpu, sight, settings, (viewers, enemies), FogOptions::default().tile_budget)
    }

    /// A match that has run until its pipelines are compiled and its cache is warm.
    pub fn with_budget(
        gpu: &'a Gpu,
        sight: &'a Sight,
        settings: Settings,
        (viewers, enemies): (usize, usize),
        budget: u64,
    ) -> Outcome<Self> {
        let mut random = fastrand::Rng::with_seed(1);
        let mut place = || levels::on_ground(sight.level(), &mut random, None);
        let mut options = FogOptions::default();
        options.tile_budget = budget;
        let mut game = Self {
            fog: Fog::new(&gpu.device, &gpu.queue, options)?,
            viewers: (0..viewers).map(|_| Viewer::new(place(), RANGE)).collect(),
            probes: (0..enemies).map(|id| Probe::new(id as u64, place())).collect(),
            strides: (0..viewers + enemies).map(|index| Vec2::from_angle(index as f32) * STRIDE).collect(),
            frames: 0,
            gpu,
            sight,
            settings,
        };
        (0..4).for_each(|_| game.frame(1));
        Ok(game)
    }

    pub fn layout(&self) -> GridLayout {
        GridLayout::new(self.sight.level().bounds(), self.settings.resolution)
    }

    /// Moves one unit in `every`, another share each time, then updates the fog and takes its answers.
    pub fn frame(&mut self, every: usize) {
        self.frames += 1;
        let viewers = self.viewers.iter_mut().map(|viewer| &mut viewer.position);
        let units =
            viewers.chain(self.probes.iter_mut().map(|probe| &mut probe.position)).zip(&mut self.strides);
        for (position, stride) in units.skip(self.frames % every).step_by(every) {
            let ways = std::iter::successors(Some(*stride), |way| Some(Vec2::from_angle(2.4).rotate(*way)));
            if let Some(way) = ways.take(8).find(|&way| self.sight.level().ground(*position + way).is_some())
            {
                (*position, *stride) = (*position + way, way);
            }
        }
        self.gpu.run(|encoder| {
            let mut input = FogInput::new(self.sight, &self.settings, &self.viewers);
            (input.probes, input.dt) = (&self.probes, DT);
            self.fog.advance(&self.gpu.queue, encoder, DT);
            self.fog.update(&self.gpu.device, &self.gpu.queue, encoder, &input).expect("the input is valid");
        });
        while self.fog.take_sightings().is_some() || self.fog.take_explored().is_some() {}
    }

    /// The percentage of texels on which a baseline's sight is the same as this match's.
    pub fn agreement(&self, baseline: &wgpu::TextureView) -> f32 {
        let read = |view: &wgpu::TextureView, bytes: u32| {
            let (texture, size) = (view.texture(), view.texture().size());
            let staging = self.gpu.staging((size.width * size.height * bytes).into());
            self.gpu.read(texture.as_image_copy(), size, &staging)
        };
        let (ours, theirs) = (self.fog.textures().map(|textures| read(textures.raw, 2)), read(baseline, 1));
        let same =
            ours.iter().flatten().step_by(2).zip(&theirs).filter(|(ours, theirs)| ours == theirs).count();
        100.0 * same as f32 / theirs.len() as f32
    }

    /// Prints where the time goes.
    pub fn explain(&self) {
        let stats = self.fog.stats();
        let passes: Vec<_> = stats.passes.iter().map(|(pass, time)| format!("{pass} {time:.1} ms")).collect();
        eprintln!(
            "  {} baked, {} live, {} MiB; {}",
            stats.baked,
            stats.live,
            stats.gpu_bytes >> 20,
            passes.join(", ")
        );
    }
}
