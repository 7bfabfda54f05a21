//! Draws the view once, instanced, with depth and lighting.

use fogline::exposure::Camera;
use fogline::glam::Vec3;
use fogline::glam::camera::rh::{proj::directx, view};
use fogline::wgpu::{self, BufferUsages, util::DeviceExt};

use super::scene::Kind;

const SIZE: wgpu::Extent3d = wgpu::Extent3d { width: 1920, height: 1080, depth_or_array_layers: 1 };
const FORMATS: [wgpu::TextureFormat; 2] =
    [wgpu::TextureFormat::Rgba16Float, wgpu::TextureFormat::Depth32Float];

pub struct View {
    pipeline: wgpu::RenderPipeline,
    group: wgpu::BindGroup,
    targets: [wgpu::TextureView; 2],
    /// Vertices, instances and indices.
    draws: Vec<[wgpu::Buffer; 3]>,
}

fn buffer<T: bytemuck::Pod>(device: &wgpu::Device, items: &[T], usage: BufferUsages) -> wgpu::Buffer {
    let contents = bytemuck::cast_slice(items);
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: Some("bench.view"),
        contents,
        usage,
    })
}

fn upload(device: &wgpu::Device, Kind { mesh, places }: &Kind) -> [wgpu::Buffer; 3] {
    let mut vertices: Vec<_> = mesh.positions.iter().map(|position| [*position, Vec3::ZERO]).collect();
    for triangle in &mesh.triangles {
        let [a, b, c] = triangle.map(|index| mesh.positions[index as usize]);
        triangle.iter().for_each(|index| vertices[*index as usize][1] += (b - a).cross(c - a));
    }
    [
        buffer(device, &vertices, BufferUsages::VERTEX),
        buffer(device, places, BufferUsages::VERTEX),
        buffer(device, &mesh.triangles, BufferUsages::INDEX),
    ]
}

impl View {
    pub fn new<'a>(device: &wgpu::Device, camera: &Camera, kinds: impl Iterator<Item = &'a Kind>) -> Self {
        let module = &device.create_shader_module(wgpu::include_wgsl!("view.wgsl"));
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("bench.view"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[
                    Some(wgpu::VertexBufferLayout {
                        array_stride: 24,
                        step_mode: wgpu::VertexStepMode::Vertex,
                        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3],
                    }),
                    Some(wgpu::VertexBufferLayout {
                        array_stride: 64,
                        step_mode: wgpu::VertexStepMode::Instance,
                        attributes: &wgpu::vertex_attr_array![
                            2 => Float32x4, 3 => Float32x4, 4 => Float32x4, 5 => Float32x4
                        ],
                    }),
                ],
            },
            primitive: Default::default(),
            depth_stencil: Some(wgpu::DepthStencilState {
                format: FORMATS[1],
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Greater),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(FORMATS[0].into())],
            }),
            multiview_mask: None,
            cache: None,
        });
        let fov = camera.fov.unwrap_or(60.0).to_radians();
        let matrix = directx::perspective_infinite_reverse(fov, camera.aspect, 0.1)
            * view::look_to_mat4(camera.position, camera.forward.normalize(), camera.up);
        let uniform = buffer(device, &[matrix], BufferUsages::UNIFORM);
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("bench.view"),
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: uniform.as_entire_binding() }],
        });
        let targets = FORMATS.map(|format| {
            let texture = device.create_texture(&wgpu::TextureDescriptor {
                label: Some("bench.view"),
                size: SIZE,
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
                view_formats: &[],
                texture_binding_view_dimension: None,
            });
            texture.create_view(&Default::default())
        });
        Self { pipeline, group, targets, draws: kinds.map(|kind| upload(device, kind)).collect() }
    }

    pub fn draw(&self, encoder: &mut wgpu::CommandEncoder) {
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.targets[0],
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.targets[1],
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(0.0),
                    store: wgpu::StoreOp::Store,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        for [vertices, instances, indices] in &self.draws {
            pass.set_vertex_buffer(0, vertices.slice(..));
            pass.set_vertex_buffer(1, instances.slice(..));
            pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..(indices.size() / 4) as u32, 0, 0..(instances.size() / 64) as u32);
        }
    }
}
