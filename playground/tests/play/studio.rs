//! Draws worlds on a native device that is held to WebGL2's limits.

use fogline_playground::scene::{Frame, Lens, Minimap, Scene, SceneOptions, Source, View};
use fogline_playground::world::World;
use wgpu::util::DeviceExt;
use wgpu::{TextureFormat, TextureUsages};

pub struct Studio {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub scene: Scene,
    pub frame: Frame,
    pub view: View,
    pub surface: wgpu::TextureView,
}

impl Studio {
    /// `width` is a multiple of 64. Without an adapter the test is skipped, but not in CI.
    pub fn new(width: u32, height: u32) -> Option<Self> {
        let Ok(adapter) = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))
        else {
            return crate::skip::unless_in_ci("there is no GPU adapter");
        };
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults();
        let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
        let surface_format = TextureFormat::Rgba8Unorm;
        let options = SceneOptions { surface_format, hdr_format: TextureFormat::Rgba16Float, software: true };
        let mut scene = Scene::new(&device, &queue, options);
        let texture = |width, height| {
            let descriptor = wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: surface_format,
                usage: TextureUsages::RENDER_ATTACHMENT
                    | TextureUsages::TEXTURE_BINDING
                    | TextureUsages::COPY_SRC,
                view_formats: &[],
                texture_binding_view_dimension: None,
            };
            let white = vec![255; (width * height * 4) as usize];
            device
                .create_texture_with_data(&queue, &descriptor, Default::default(), &white)
                .create_view(&Default::default())
        };
        scene.set_minimap_fog(&device, &texture(1, 1), None);
        let (view, surface) = (scene.view(&device, [width, height]), texture(width, height));
        Some(Self { device, queue, scene, frame: Frame::default(), view, surface })
    }

    /// RGBA pixels of the world with a minimap, and with no fog that could cover a leak.
    pub fn shoot(&mut self, world: &World, lens: &Lens) -> Vec<[u8; 4]> {
        let Self { device, queue, scene, frame, view, surface } = self;
        let mut encoder = device.create_command_encoder(&Default::default());
        world.fill(frame);
        world.cut_away(frame, lens.cut);
        scene.prepare(device, queue, &mut encoder, frame);
        scene.draw(queue, &mut encoder, view, lens);
        let copier = wgpu::util::TextureBlitter::new(device, TextureFormat::Rgba16Float);
        copier.copy(device, &mut encoder, view.color(), view.fogged());
        scene.overlay(&mut encoder, view);
        scene.finish(&mut encoder, view, Source::Fogged, surface);
        let (bounds, side) = (world.game.sight().level().bounds(), view.size()[1] as f32 / 4.0);
        let minimap = Minimap {
            rect: [0.0, 0.0, side, side],
            fog_origin: Default::default(),
            fog_size: bounds.extent(),
            shade: [0.0, 0.3],
        };
        scene.minimap(queue, &mut encoder, surface, &minimap, lens);
        self.read(encoder)
    }

    pub fn read(&self, mut encoder: wgpu::CommandEncoder) -> Vec<[u8; 4]> {
        let ([width, height], texture) = (self.view.size(), self.surface.texture());
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(width * height * 4),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(width * 4), ..Default::default() };
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        self.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        bytemuck::cast_slice(&buffer.get_mapped_range(..).unwrap()).to_vec()
    }
}
