//! The texture that a baseline draws sight into.

use crate::gpu::rig::Gpu;
use fogline::sight::GridLayout;
use fogline::wgpu::{self, TextureFormat, TextureUsages};

const FORMAT: TextureFormat = TextureFormat::R8Unorm;
const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth16Unorm;

pub struct Target {
    pub view: wgpu::TextureView,
    depth: Option<wgpu::TextureView>,
}

impl Target {
    pub fn new(gpu: &Gpu, layout: GridLayout) -> Self {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        Self { view: gpu.texture([layout.width, layout.height, 1], FORMAT, usage), depth: None }
    }

    /// A target whose early depth test skips the fragments of texels that are lit already.
    pub fn with_depth(gpu: &Gpu, layout: GridLayout) -> Self {
        let size = [layout.width, layout.height, 1];
        let depth = Some(gpu.texture(size, DEPTH_FORMAT, TextureUsages::RENDER_ATTACHMENT));
        Self { depth, ..Self::new(gpu, layout) }
    }

    /// The pipeline that draws triangles into it with `module`'s vertex and fragment shaders.
    pub fn pipeline(
        &self,
        gpu: &Gpu,
        module: &wgpu::ShaderModule,
        buffers: &[Option<wgpu::VertexBufferLayout>],
    ) -> wgpu::RenderPipeline {
        let depth_stencil = self.depth.as_ref().map(|_| wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: Default::default(),
        });
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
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
                targets: &[Some(FORMAT.into())],
            }),
            primitive: Default::default(),
            depth_stencil,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }

    /// Begins a pass that clears it.
    pub fn begin<'a>(&self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        let color = wgpu::RenderPassColorAttachment {
            view: &self.view,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let depth = self.depth.as_ref().map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(1.0),
                store: wgpu::StoreOp::Discard,
            }),
            stencil_ops: None,
        });
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(color)],
            depth_stencil_attachment: depth,
            ..Default::default()
        })
    }
}
