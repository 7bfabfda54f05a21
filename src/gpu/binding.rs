//! Bind groups, each made on first use and then kept.

use super::device::{Buffer, Gpu, Image};
use super::table::Table;
use wgpu::{BindingType, ShaderStages, TextureFormat, TextureSampleType};

/// What a binding takes. Bindings are numbered in the order that they are listed.
#[derive(Clone, Copy)]
pub(crate) enum Slot {
    Uniform,
    /// A uniform of this many bytes, at an offset given with each draw.
    UniformAt(u64),
    ReadBuffer,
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
        let texture =
            |sample_type| BindingType::Texture { sample_type, view_dimension: D2, multisampled: false };
        match self {
            Self::Uniform => buffer(Uniform, false),
            Self::UniformAt(_) => buffer(Uniform, true),
            Self::ReadBuffer => buffer(Storage { read_only: true }, false),
            Self::WrittenBuffer => buffer(Storage { read_only: false }, false),
            Self::Integers => texture(TextureSampleType::Uint),
            Self::Floats => texture(TextureSampleType::Float { filterable: false }),
            Self::Filtered => texture(TextureSampleType::Float { filterable: true }),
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
pub(crate) enum Resource {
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

impl From<&Table> for Resource {
    fn from(table: &Table) -> Self {
        (&table.image).into()
    }
}

impl From<&wgpu::Sampler> for Resource {
    fn from(sampler: &wgpu::Sampler) -> Self {
        Self::Sampler(sampler.clone())
    }
}

/// A bind group layout, and the groups lately made for it.
pub(crate) struct Binder {
    pub layout: wgpu::BindGroupLayout,
    label: &'static str,
    slots: Vec<Slot>,
    /// Least recently used first.
    groups: Vec<(Vec<Resource>, wgpu::BindGroup)>,
    keep: usize,
}

impl Binder {
    /// `keep` is the most groups that one frame uses.
    pub fn new(gpu: Gpu, label: &'static str, visibility: ShaderStages, slots: &[Slot], keep: usize) -> Self {
        let entry = |(slot, binding): (&Slot, u32)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility,
            ty: slot.binding_type(),
            count: None,
        };
        let entries: Vec<_> = slots.iter().zip(0..).map(entry).collect();
        let descriptor = wgpu::BindGroupLayoutDescriptor { label: Some(label), entries: &entries };
        let layout = gpu.counted(gpu.device.create_bind_group_layout(&descriptor));
        Self { layout, label, slots: slots.into(), groups: Vec::new(), keep }
    }

    /// The group that binds `resources`.
    pub fn bind(&mut self, gpu: Gpu, resources: &[Resource]) -> wgpu::BindGroup {
        if let Some(at) = self.groups.iter().position(|(bound, _)| bound == resources) {
            let group = self.groups[at].1.clone();
            self.groups[at..].rotate_left(1);
            return group;
        }
        let entries: Vec<_> = (resources.iter().zip(&self.slots).zip(0..))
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
