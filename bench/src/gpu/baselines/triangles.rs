//! Each profile as triangles: a compute pass makes them, and one indirect draw fills them.

use super::Target;
use super::profiles::{Baseline, Frame, ProfileBindings};
use crate::gpu::rig::Gpu;
use fogline::sight::GridLayout;
use fogline::wgpu::{self, BufferUsages, util::DrawIndirectArgs};

const VERTEX_BYTES: u64 = 8;
/// The most that a viewer can need: two triangles for each of five spans in 360 directions.
const VERTICES_PER_VIEWER: u64 = 3 * 2 * 5 * 360;

pub struct Triangles {
    target: Target,
    triangulate: wgpu::ComputePipeline,
    fill: wgpu::RenderPipeline,
    profiles: ProfileBindings,
    arguments: wgpu::Buffer,
    vertices: wgpu::Buffer,
    /// The group through which those two are written.
    output: wgpu::BindGroup,
}

impl Triangles {
    pub fn new(gpu: &Gpu, layout: GridLayout, viewers: usize) -> Self {
        let module = &gpu.shader(concat!(include_str!("profiles.wgsl"), include_str!("triangles.wgsl")));
        let triangulate = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: None,
            module,
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
        let vertex = wgpu::VertexBufferLayout {
            array_stride: VERTEX_BYTES,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2],
        };
        let target = Target::new(gpu, layout);
        let written = |bytes, usage| gpu.buffer(bytes, BufferUsages::STORAGE | usage);
        let arguments = written(size_of::<DrawIndirectArgs>() as u64, BufferUsages::INDIRECT);
        let vertices = written(viewers as u64 * VERTICES_PER_VIEWER * VERTEX_BYTES, BufferUsages::VERTEX);
        let output = [arguments.as_entire_binding(), vertices.as_entire_binding()];
        Self {
            fill: target.pipeline(gpu, module, &[Some(vertex)]),
            profiles: ProfileBindings::new(gpu, triangulate.get_bind_group_layout(0), viewers),
            output: gpu.bind(&triangulate.get_bind_group_layout(1), &output),
            target,
            triangulate,
            arguments,
            vertices,
        }
    }
}

impl Baseline for Triangles {
    fn draw(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, frame: &Frame) {
        let nothing = DrawIndirectArgs { instance_count: 1, ..Default::default() };
        gpu.queue.write_buffer(&self.arguments, 0, nothing.as_bytes());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.triangulate);
        pass.set_bind_group(0, self.profiles.set(gpu, frame), &[]);
        pass.set_bind_group(1, &self.output, &[]);
        pass.dispatch_workgroups(frame.input.viewers.len() as u32, 1, 1);
        drop(pass);

        let mut pass = self.target.begin(encoder);
        pass.set_pipeline(&self.fill);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.draw_indirect(&self.arguments, 0);
    }

    fn target(&self) -> &Target {
        &self.target
    }
}
