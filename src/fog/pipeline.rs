//! Pipelines and bind groups, each made on first use and then kept.

use super::gpu::{Buffer, Gpu, Image};
use super::shaders::Shader;
use wgpu::{BindingType, ShaderStages, TextureFormat, TextureSampleType};

/// What a binding takes. Bindings are numbered in the order that they are listed.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    Uniform,
    /// A uniform of this many bytes, at an offset given with each draw.
    UniformAt(u64),
    WrittenBuffer,
    Integers,
    Floats,
    Filtered,
    Sampler,
    NearestSampler,
    Storage(TextureFormat, wgpu::StorageTextureAccess),
    /// A storage texture array of single words.
    Layers(wgpu::StorageTextureAccess),
}

impl Slot {
    fn binding_type(self) -> BindingType {
        use wgpu::BufferBindingType::{Storage, Uniform};
        use wgpu::TextureViewDimension::{D2, D2Array};
        let buffer =
            |ty, has_dynamic_offset| BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None };
        let texture = |sample_type, view_dimension| BindingType::Texture {
            sample_type,
            view_dimension,
            multisampled: false,
        };
        match self {
            Self::Uniform => buffer(Uniform, false),
            Self::UniformAt(_) => buffer(Uniform, true),
            Self::WrittenBuffer => buffer(Storage { read_only: false }, false),
            Self::Integers => texture(TextureSampleType::Uint, D2),
            Self::Floats => texture(TextureSampleType::Float { filterable: false }, D2),
            Self::Filtered => texture(TextureSampleType::Float { filterable: true }, D2),
            Self::NearestSampler => BindingType::Sampler(wgpu::SamplerBindingType::NonFiltering),
            Self::Sampler => BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
            Self::Storage(format, access) => {
                BindingType::StorageTexture { access, format, view_dimension: D2 }
            }
            Self::Layers(access) => BindingType::StorageTexture {
                access,
                format: TextureFormat::R32Uint,
                view_dimension: D2Array,
            },
        }
    }
}

/// What is bound to a slot.
#[derive(Clone, PartialEq)]
pub(super) enum Resource {
    Buffer(wgpu::Buffer),
    View(wgpu::TextureView),
    Sampler(wgpu::Sampler),
}

impl From<&Buffer> for Resource {
    fn from(buffer: &Buffer) -> Self {
        Self::Buffer(buffer.buffer.clone())
    }
}

impl From<&Image> for Resource {
    fn from(image: &Image) -> Self {
        Self::View(image.view.clone())
    }
}

impl From<&wgpu::Sampler> for Resource {
    fn from(sampler: &wgpu::Sampler) -> Self {
        Self::Sampler(sampler.clone())
    }
}

/// A bind group layout, and the groups lately made for it.
pub(super) struct Binder {
    pub layout: wgpu::BindGroupLayout,
    label: &'static str,
    slots: &'static [Slot],
    /// Least recently used first.
    groups: Vec<(Vec<Resource>, wgpu::BindGroup)>,
    keep: usize,
}

impl Binder {
    /// `keep` is the most groups that one frame uses.
    pub fn new(
        gpu: Gpu,
        label: &'static str,
        visibility: ShaderStages,
        slots: &'static [Slot],
        keep: usize,
    ) -> Self {
        let entry = |(slot, binding): (&Slot, u32)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility,
            ty: slot.binding_type(),
            count: None,
        };
        let entries: Vec<_> = slots.iter().zip(0..).map(entry).collect();
        let descriptor = wgpu::BindGroupLayoutDescriptor { label: Some(label), entries: &entries };
        let layout = gpu.counted(gpu.device.create_bind_group_layout(&descriptor));
        Self { layout, label, slots, groups: Vec::new(), keep }
    }

    /// The group that binds `resources`.
    pub fn bind(&mut self, gpu: Gpu, resources: &[Resource]) -> wgpu::BindGroup {
        if let Some(at) = self.groups.iter().position(|(bound, _)| bound == resources) {
            let group = self.groups[at].1.clone();
            self.groups[at..].rotate_left(1);
            return group;
        }
        let entries: Vec<_> = (resources.iter().zip(self.slots).zip(0..))
            .map(|((resource, slot), binding)| {
                let resource = match (resource, slot) {
                    (Resource::Buffer(buffer), Slot::UniformAt(size)) => {
                        wgpu::BindingResource::Buffer(wgpu::BufferBinding {
                            buffer,
                            offset: 0,
                            size: wgpu::BufferSize::new(*size),
                        })
                    }
                    (Resource::Buffer(buffer), _) => buffer.as_entire_binding(),
                    (Resource::View(view), _) => wgpu::BindingResource::TextureView(view),
                    (Resource::Sampler(sampler), _) => wgpu::BindingResource::Sampler(sampler),
                };
                wgpu::BindGroupEntry { binding, resource }
            })
            .collect();
        let descriptor =
            wgpu::BindGroupDescriptor { label: Some(self.label), layout: &self.layout, entries: &entries };
        let group = gpu.counted(gpu.device.create_bind_group(&descriptor));
        if self.groups.len() == self.keep {
            self.groups.remove(0);
        }
        self.groups.push((resources.to_vec(), group.clone()));
        group
    }

    /// Lets go of every group, and so of resources that were replaced.
    pub fn forget(&mut self) {
        self.groups.clear();
    }
}

/// How a draw combines with what its target holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Blend {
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
pub(super) struct Draw {
    pub shader: Shader,
    pub fragment: &'static str,
    pub format: TextureFormat,
    pub blend: Blend,
}

/// Every pipeline so far. Compiling is slow on software adapters, so none is made ahead of need.
#[derive(Default)]
pub(super) struct Pipelines {
    modules: Vec<(Shader, wgpu::ShaderModule)>,
    render: Vec<(Draw, wgpu::RenderPipeline)>,
    compute: Vec<((Shader, &'static str), wgpu::ComputePipeline)>,
}

fn lookup<K: PartialEq, V: Clone>(list: &[(K, V)], key: &K) -> Option<V> {
    list.iter().find(|(known, _)| known == key).map(|(_, value)| value.clone())
}

impl Pipelines {
    fn parts(
        &mut self,
        gpu: Gpu,
        shader: Shader,
        binders: &[&Binder],
    ) -> (wgpu::ShaderModule, wgpu::PipelineLayout) {
        let label = Some(shader.label());
        let module = lookup(&self.modules, &shader).unwrap_or_else(|| {
            let source = wgpu::ShaderSource::Wgsl(shader.source().into());
            let module = gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
            self.modules.push((shader, module.clone()));
            gpu.counted(module)
        });
        let layouts: Vec<_> = binders.iter().map(|binder| Some(&binder.layout)).collect();
        let descriptor =
            wgpu::PipelineLayoutDescriptor { label, bind_group_layouts: &layouts, immediate_size: 0 };
        (module, gpu.device.create_pipeline_layout(&descriptor))
    }

    pub fn render(&mut self, gpu: Gpu, draw: Draw, binders: &[&Binder]) -> wgpu::RenderPipeline {
        lookup(&self.render, &draw).unwrap_or_else(|| {
            let (module, layout) = self.parts(gpu, draw.shader, binders);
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
        shader: Shader,
        entry: &'static str,
        binders: &[&Binder],
    ) -> wgpu::ComputePipeline {
        lookup(&self.compute, &(shader, entry)).unwrap_or_else(|| {
            let (module, layout) = self.parts(gpu, shader, binders);
            let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(shader.label()),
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
            self.compute.push(((shader, entry), pipeline.clone()));
            gpu.counted(pipeline)
        })
    }
}
