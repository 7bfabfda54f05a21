//! Pipelines, each made on first use and then kept.

use super::binding::Binder;
use super::device::{Gpu, Image};
use wgpu::TextureFormat;

/// The files of `shaders/` with these names, one after another.
macro_rules! wgsl {
    ($($name:literal),+) => {
        concat!($(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $name, ".wgsl"))),+)
    };
}
pub(crate) use wgsl;

/// Names a shader module.
pub(crate) trait ShaderSource: Clone + PartialEq {
    fn label(&self) -> &'static str;
    fn source(&self) -> String;
}

/// How a draw combines with what its target holds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Blend {
    Replace,
    Max,
    Subtract,
    Alpha,
}

impl Blend {
    fn state(self) -> Option<wgpu::BlendState> {
        use wgpu::{BlendFactor::One, BlendOperation};
        let operation = match self {
            Self::Replace => return None,
            Self::Alpha => return Some(wgpu::BlendState::ALPHA_BLENDING),
            Self::Max => BlendOperation::Max,
            Self::Subtract => BlendOperation::ReverseSubtract,
        };
        let color = wgpu::BlendComponent { src_factor: One, dst_factor: One, operation };
        Some(wgpu::BlendState { color, alpha: color })
    }
}

/// Names a render pipeline. Its vertex entry point is `vertex`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Draw<S> {
    pub shader: S,
    pub fragment: &'static str,
    pub format: TextureFormat,
    pub blend: Blend,
}

impl<S> Draw<S> {
    /// The entry point `fragment` of `shader`, drawn into `target`.
    pub fn to(target: &Image, shader: S, fragment: &'static str, blend: Blend) -> Self {
        Self { shader, fragment, format: target.texture.format(), blend }
    }
}

/// Names a compute pipeline.
#[derive(PartialEq)]
struct Kernel<S> {
    shader: S,
    entry: &'static str,
}

/// Every pipeline so far. Compiling takes long, so none is made ahead of need.
pub(crate) struct Pipelines<S> {
    modules: Vec<(S, wgpu::ShaderModule)>,
    render: Vec<(Draw<S>, wgpu::RenderPipeline)>,
    compute: Vec<(Kernel<S>, wgpu::ComputePipeline)>,
}

impl<S> Default for Pipelines<S> {
    fn default() -> Self {
        Self { modules: Vec::new(), render: Vec::new(), compute: Vec::new() }
    }
}

fn lookup<K: PartialEq, V: Clone>(list: &[(K, V)], key: &K) -> Option<V> {
    list.iter().find(|(known, _)| known == key).map(|(_, value)| value.clone())
}

impl<S: ShaderSource> Pipelines<S> {
    fn parts(
        &mut self,
        gpu: Gpu,
        shader: &S,
        binders: &[&Binder],
    ) -> (wgpu::ShaderModule, wgpu::PipelineLayout) {
        let label = Some(shader.label());
        let module = lookup(&self.modules, shader).unwrap_or_else(|| {
            let source = wgpu::ShaderSource::Wgsl(shader.source().into());
            let module = gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
            self.modules.push((shader.clone(), module.clone()));
            gpu.counted(module)
        });
        let layouts: Vec<_> = binders.iter().map(|binder| Some(&binder.layout)).collect();
        let descriptor =
            wgpu::PipelineLayoutDescriptor { label, bind_group_layouts: &layouts, immediate_size: 0 };
        (module, gpu.device.create_pipeline_layout(&descriptor))
    }

    pub fn render(&mut self, gpu: Gpu, draw: Draw<S>, binders: &[&Binder]) -> wgpu::RenderPipeline {
        lookup(&self.render, &draw).unwrap_or_else(|| {
            let (module, layout) = self.parts(gpu, &draw.shader, binders);
            let target = wgpu::ColorTargetState { blend: draw.blend.state(), ..draw.format.into() };
            let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(draw.shader.label()),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: Some("vertex"),
                    compilation_options: Default::default(),
                    buffers: &[],
                },
                fragment: Some(wgpu::FragmentState {
                    module: &module,
                    entry_point: Some(draw.fragment),
                    compilation_options: Default::default(),
                    targets: &[Some(target)],
                }),
                primitive: Default::default(),
                depth_stencil: None,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            });
            self.render.push((draw, pipeline.clone()));
            gpu.counted(pipeline)
        })
    }

    pub fn compute(
        &mut self,
        gpu: Gpu,
        shader: S,
        entry: &'static str,
        binders: &[&Binder],
    ) -> wgpu::ComputePipeline {
        let kernel = Kernel { shader, entry };
        lookup(&self.compute, &kernel).unwrap_or_else(|| {
            let (module, layout) = self.parts(gpu, &kernel.shader, binders);
            let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(kernel.shader.label()),
                layout: Some(&layout),
                module: &module,
                entry_point: Some(entry),
                // The shaders write all workgroup memory before they read it.
                compilation_options: wgpu::PipelineCompilationOptions {
                    constants: &[],
                    zero_initialize_workgroup_memory: false,
                },
                cache: None,
            });
            self.compute.push((kernel, pipeline.clone()));
            gpu.counted(pipeline)
        })
    }
}
