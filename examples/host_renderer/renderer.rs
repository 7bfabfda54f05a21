//! Stands for a host's own renderer: flat-shaded triangles, a depth buffer, and no window.

use fogline::glam::{Mat4, Vec3};
use fogline::wgpu::{self, TextureFormat, TextureUsages, util::DeviceExt};
use std::{error::Error, path::Path};

pub const SIZE: wgpu::Extent3d = wgpu::Extent3d { width: 768, height: 480, depth_or_array_layers: 1 };
/// Shaders read and write an sRGB texture in linear light, which is where fog belongs.
pub const COLOR: TextureFormat = TextureFormat::Rgba8UnormSrgb;
pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;

pub fn texture(device: &wgpu::Device, format: TextureFormat) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: SIZE,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    texture.create_view(&Default::default())
}

pub struct Renderer {
    pipeline: wgpu::RenderPipeline,
    camera: wgpu::BindGroup,
    vertices: wgpu::Buffer,
}

impl Renderer {
    /// Draws `vertices`, each a position and a colour. With `fog`, its material applies the fog as group 1.
    pub fn new(
        device: &wgpu::Device,
        camera: Mat4,
        vertices: &[[Vec3; 2]],
        fog: Option<&wgpu::BindGroupLayout>,
    ) -> Self {
        let buffer = |contents, usage| {
            device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
        };
        let uniform = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let entry = wgpu::BindGroupLayoutEntry {
            binding: 0,
            visibility: wgpu::ShaderStages::VERTEX,
            ty: uniform,
            count: None,
        };
        let own = device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &[entry] });
        let matrix = buffer(bytemuck::bytes_of(&camera), wgpu::BufferUsages::UNIFORM);
        let entries = &[wgpu::BindGroupEntry { binding: 0, resource: matrix.as_entire_binding() }];

        let source =
            wgpu::ShaderSource::Wgsl((fogline::fog::material_wgsl(1) + include_str!("scene.wgsl")).into());
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let layout = wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &[Some(&own), fog],
            immediate_size: 0,
        };
        let attributes = &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3];
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("vertex"),
                compilation_options: Default::default(),
                buffers: &[Some(wgpu::VertexBufferLayout {
                    array_stride: 24,
                    step_mode: Default::default(),
                    attributes,
                })],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(if fog.is_some() { "fogged" } else { "plain" }),
                compilation_options: Default::default(),
                targets: &[Some(COLOR.into())],
            }),
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Less),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            primitive: Default::default(),
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        Self {
            pipeline,
            camera: device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &own,
                entries,
            }),
            vertices: buffer(bytemuck::cast_slice(vertices), wgpu::BufferUsages::VERTEX),
        }
    }

    pub fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        [color, depth]: [&wgpu::TextureView; 2],
        fog: Option<&wgpu::BindGroup>,
    ) {
        let sky = wgpu::LoadOp::Clear(wgpu::Color { r: 0.25, g: 0.4, b: 0.65, a: 1.0 });
        let ops = wgpu::Operations { load: sky, store: wgpu::StoreOp::Store };
        let depth_ops =
            Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Store });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: color,
                depth_slice: None,
                resolve_target: None,
                ops,
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: depth,
                depth_ops,
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.camera, &[]);
        pass.set_bind_group(1, fog, &[]);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.draw(0..self.vertices.size() as u32 / 24, 0..1);
    }
}

/// Waits for a picture and writes it as a PPM file.
pub fn save(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    picture: &wgpu::TextureView,
    path: &Path,
) -> Result<(), Box<dyn Error>> {
    let (size, usage) = (
        u64::from(SIZE.width * SIZE.height * 4),
        wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
    );
    let buffer = &device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size,
        usage,
        mapped_at_creation: false,
    });
    let layout =
        wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(SIZE.width * 4), rows_per_image: None };
    let mut encoder = device.create_command_encoder(&Default::default());
    encoder.copy_texture_to_buffer(
        picture.texture().as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer, layout },
        SIZE,
    );
    encoder.map_buffer_on_submit(buffer, wgpu::MapMode::Read, .., |_| {});
    queue.submit([encoder.finish()]);
    device.poll(wgpu::PollType::wait_indefinitely())?;
    let pixels = buffer.get_mapped_range(..)?;
    let colors = pixels.chunks(4).flat_map(|pixel| &pixel[..3]).copied();
    let header = format!("P6 {} {} 255\n", SIZE.width, SIZE.height);
    Ok(std::fs::write(path, header.bytes().chain(colors).collect::<Vec<_>>())?)
}
