//! The device, and the plumbing that the rows share.

use crate::Outcome;
use fogline::wgpu;

pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl Gpu {
    pub fn new() -> Outcome<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
        eprintln!("  adapter: {} ({:?})", adapter.get_info().name, adapter.get_info().device_type);
        // Timestamps cost time, and only the fog's passes take them, not the baselines'.
        let mut required_features = wgpu::Features::empty();
        if std::env::var_os("FOGLINE_PASSES").is_some() {
            required_features = adapter.features() & wgpu::Features::TIMESTAMP_QUERY;
        }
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

    /// The first byte of each texel of a 2D texture, row by row.
    pub fn red_channel(&self, view: &wgpu::TextureView) -> Vec<u8> {
        let (texture, size) = (view.texture(), view.texture().size());
        let texel = texture.format().block_copy_size(None).unwrap_or(1);
        let row = (size.width * texel).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let bytes = self.read(texture.as_image_copy(), size, &self.staging((row * size.height).into()));
        let rows = bytes.chunks(row as usize);
        rows.flat_map(|row| row.iter().step_by(texel as usize).take(size.width as usize)).copied().collect()
    }

    pub fn shader(&self, source: &str) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(source.into());
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
    }

    /// A bind group whose bindings are numbered in the order of `resources`.
    pub fn bind(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: &[wgpu::BindingResource],
    ) -> wgpu::BindGroup {
        let entry = |(resource, binding)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = resources.iter().cloned().zip(0..).map(entry).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }
}
