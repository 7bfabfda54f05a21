//! Layouts, samplers and pipelines: what lasts as long as the device.

use super::floor_lookup::FLOORS_WGSL;
use super::frame::ConeVertex;
use super::instances::{Decal, Instance, ObjectInstance, ObjectVertex, StrokeInstance};
use super::options::SceneOptions;
use crate::modelling::shapes::Vertex;
use std::cell::OnceCell;
use wgpu::{BindGroupLayout, BindingType, Device, RenderPipeline, TextureFormat, VertexStepMode};

pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
pub const SHADOW_FORMAT: TextureFormat = TextureFormat::Depth16Unorm;

macro_rules! wgsl {
    ($($name:literal),*) => { concat!($(include_str!(concat!("../../../shaders/scene/", $name, ".wgsl"))),*) };
}

/// The sources of the modules for the world, the finish and the minimap.
pub fn sources(surface_is_srgb: bool) -> [String; 3] {
    let display = format!("const SURFACE_IS_SRGB = {surface_is_srgb};\n{}", wgsl!("display"));
    [
        wgsl!("common", "terrain", "mesh", "object", "solid", "sky", "decal", "art", "stroke", "cone")
            .to_owned(),
        display.clone() + wgsl!("finish"),
        display + FLOORS_WGSL + wgsl!("minimap"),
    ]
}

const fn stream<T>(
    step_mode: VertexStepMode,
    attributes: &'static [wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'static>> {
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

type Stream = Option<wgpu::VertexBufferLayout<'static>>;
const POSITIONS: Stream =
    stream::<[f32; 3]>(VertexStepMode::Vertex, &wgpu::vertex_attr_array![0 => Float32x3]);
const VERTICES: Stream = stream::<Vertex>(
    VertexStepMode::Vertex,
    &wgpu::vertex_attr_array![0 => Float32x3, 1 => Snorm8x4, 2 => Unorm8x4, 3 => Float32x2, 4 => Unorm8x4],
);
const INSTANCES: Stream = stream::<Instance>(
    VertexStepMode::Instance,
    &wgpu::vertex_attr_array![5 => Float32x4, 6 => Float32x2, 7 => Float32x3, 8 => Unorm8x4],
);
const OBJECT_VERTICES: Stream = stream::<ObjectVertex>(
    VertexStepMode::Vertex,
    &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x4, 2 => Float32x2],
);
const OBJECT_INSTANCES: Stream = stream::<ObjectInstance>(
    VertexStepMode::Instance,
    &wgpu::vertex_attr_array![1 => Float32x4, 2 => Float32x2, 3 => Float32x4, 4 => Float32x4, 5 => Float32x4],
);
const DECALS: Stream = stream::<Decal>(
    VertexStepMode::Instance,
    &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4],
);
const STROKES: Stream = stream::<StrokeInstance>(
    VertexStepMode::Instance,
    &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Unorm8x4],
);
const CONES: Stream =
    stream::<ConeVertex>(VertexStepMode::Vertex, &wgpu::vertex_attr_array![0 => Float32x4, 1 => Unorm8x4]);

/// Names a pipeline.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Draw {
    Terrain,
    Art,
    Mesh,
    Object,
    Instanced,
    CutObject,
    CutInstanced,
    Solid,
    Subject,
    Prop,
    Ghost,
    SeeThrough,
    Sky,
    Decal,
    Stroke,
    Cone,
    TerrainShadow,
    MeshShadow,
    ObjectShadow,
    InstancedShadow,
    CutObjectShadow,
    CutInstancedShadow,
    SolidShadow,
    Finish,
    FinishSmoothed,
    MinimapGround,
    MinimapDots,
}

pub struct Pipelines {
    device: Device,
    pub options: SceneOptions,
    modules: [wgpu::ShaderModule; 3],
    /// Each is made when first drawn with, since a software adapter compiles slowly.
    pipelines: [OnceCell<RenderPipeline>; Draw::MinimapDots as usize + 1],
    pub camera_layout: BindGroupLayout,
    pub level_layout: BindGroupLayout,
    pub shadow_layout: BindGroupLayout,
    pub art_layout: BindGroupLayout,
    pub picture_layout: BindGroupLayout,
    pub minimap_layout: BindGroupLayout,
    pub clamped: wgpu::Sampler,
    pub repeated: wgpu::Sampler,
    pub mipmapped: wgpu::Sampler,
    pub comparing: wgpu::Sampler,
}

impl Pipelines {
    pub fn new(device: &Device, options: SceneOptions) -> Self {
        let layout = |label, types: &[BindingType]| {
            let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
            let entry = |(&ty, binding)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
            let entries: Vec<_> = types.iter().zip(0..).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: Some(label),
                entries: &entries,
            })
        };
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let float = |filterable| wgpu::TextureSampleType::Float { filterable };
        let [image, table, depth] =
            [float(true), float(false), wgpu::TextureSampleType::Depth].map(|sample_type| {
                BindingType::Texture {
                    sample_type,
                    view_dimension: wgpu::TextureViewDimension::D2,
                    multisampled: false,
                }
            });
        let filter = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let compare = BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        let bilinear = wgpu::SamplerDescriptor {
            label: Some("scene.sampler"),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        };
        let mut repeated = bilinear.clone();
        (repeated.address_mode_u, repeated.address_mode_v) =
            (wgpu::AddressMode::Repeat, wgpu::AddressMode::Repeat);
        if !options.software {
            (repeated.mipmap_filter, repeated.anisotropy_clamp) = (wgpu::MipmapFilterMode::Linear, 4);
        }
        let module = |source: String| {
            let source = wgpu::ShaderSource::Wgsl(source.into());
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("scene.shader"), source })
        };
        Self {
            device: device.clone(),
            options,
            modules: sources(options.surface_format.has_srgb_suffix()).map(module),
            pipelines: Default::default(),
            camera_layout: layout("scene.camera.layout", &[uniform]),
            level_layout: layout("scene.level.layout", &[uniform, image, image, filter, filter]),
            shadow_layout: layout("scene.shadow.layout", &[depth, compare]),
            art_layout: layout("scene.art.layout", &[uniform, image, filter]),
            picture_layout: layout("scene.picture.layout", &[image, filter]),
            minimap_layout: layout("scene.minimap.layout", &[uniform, image, image, filter, table]),
            clamped: device.create_sampler(&bilinear),
            repeated: device.create_sampler(&repeated),
            mipmapped: device.create_sampler(&wgpu::SamplerDescriptor {
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                anisotropy_clamp: if options.software { 1 } else { 8 },
                ..bilinear.clone()
            }),
            comparing: device.create_sampler(&wgpu::SamplerDescriptor {
                compare: Some(wgpu::CompareFunction::LessEqual),
                ..bilinear
            }),
        }
    }

    pub fn get(&self, draw: Draw) -> &RenderPipeline {
        self.pipelines[draw as usize].get_or_init(|| self.create(draw))
    }

    fn create(&self, draw: Draw) -> RenderPipeline {
        let (vertex, fragment, buffers): (_, _, &[Stream]) = match draw {
            Draw::Terrain => ("place", Some("terrain"), &[POSITIONS]),
            Draw::Art => ("place_art", Some("paint_art"), &[]),
            Draw::Mesh => ("place", Some("mesh"), &[POSITIONS]),
            Draw::Object => ("place_object", Some("object"), &[OBJECT_VERTICES]),
            Draw::Instanced => ("place_instance", Some("object"), &[POSITIONS, OBJECT_INSTANCES]),
            Draw::CutObject => ("place_object", Some("cut_object"), &[OBJECT_VERTICES]),
            Draw::CutInstanced => ("place_instance", Some("cut_object"), &[POSITIONS, OBJECT_INSTANCES]),
            Draw::Solid => ("place_solid", Some("solid"), &[VERTICES]),
            Draw::Subject => ("place_solid", Some("subject"), &[VERTICES]),
            Draw::Prop => ("place_prop", Some("prop"), &[VERTICES, INSTANCES]),
            Draw::Ghost => ("place_prop", Some("ghost"), &[VERTICES, INSTANCES]),
            Draw::SeeThrough => ("place_prop", Some("see_through"), &[VERTICES, INSTANCES]),
            Draw::Sky => ("place_sky", Some("sky"), &[]),
            Draw::Decal => ("place_decal", Some("decal"), &[DECALS]),
            Draw::Stroke => ("place_stroke", Some("paint_stroke"), &[STROKES]),
            Draw::Cone => ("place_cone", Some("paint_cone"), &[CONES]),
            Draw::TerrainShadow => ("place", None, &[POSITIONS]),
            Draw::MeshShadow => ("place", Some("mesh_shadow"), &[POSITIONS]),
            Draw::ObjectShadow => ("place", None, &[OBJECT_VERTICES]),
            Draw::InstancedShadow => ("place_instance", None, &[POSITIONS, OBJECT_INSTANCES]),
            Draw::CutObjectShadow => ("place_object", Some("cut_shadow"), &[OBJECT_VERTICES]),
            Draw::CutInstancedShadow => {
                ("place_instance", Some("cut_shadow"), &[POSITIONS, OBJECT_INSTANCES])
            }
            Draw::SolidShadow => ("place", None, &[VERTICES]),
            Draw::Finish => ("cover", Some("plain"), &[]),
            Draw::FinishSmoothed => ("cover", Some("smoothed"), &[]),
            Draw::MinimapGround => ("cover", Some("ground"), &[]),
            Draw::MinimapDots => ("place_dot", Some("paint_dot"), &[INSTANCES]),
        };
        let world =
            [&self.camera_layout, &self.level_layout, &self.shadow_layout, &self.art_layout].map(Some);
        let SceneOptions { surface_format, hdr_format, .. } = self.options;
        let (module, layouts, color, depth): (_, &[_], _, _) = match draw {
            Draw::TerrainShadow
            | Draw::MeshShadow
            | Draw::ObjectShadow
            | Draw::InstancedShadow
            | Draw::CutObjectShadow
            | Draw::CutInstancedShadow
            | Draw::SolidShadow => (0, &world[..2], None, Some(SHADOW_FORMAT)),
            Draw::Finish | Draw::FinishSmoothed => {
                (1, &[Some(&self.picture_layout)], Some(surface_format), None)
            }
            Draw::MinimapGround | Draw::MinimapDots => {
                (2, &[Some(&self.minimap_layout)], Some(surface_format), None)
            }
            Draw::Art => (0, &world, Some(hdr_format), Some(DEPTH_FORMAT)),
            _ => (0, &world[..3], Some(hdr_format), Some(DEPTH_FORMAT)),
        };
        let blended =
            matches!(draw, Draw::Ghost | Draw::SeeThrough | Draw::Decal | Draw::Stroke | Draw::Cone);
        let blend = blended.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let targets = [color.map(|format| wgpu::ColorTargetState {
            format,
            blend,
            write_mask: wgpu::ColorWrites::ALL,
        })];
        let label = format!("scene.{}.pipeline", fragment.unwrap_or("shadow"));
        let module = &self.modules[module];
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(&label),
            layout: Some(&self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label: Some(&label),
                bind_group_layouts: layouts,
                immediate_size: 0,
            })),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers,
            },
            primitive: wgpu::PrimitiveState {
                topology: match draw {
                    Draw::Art | Draw::Decal | Draw::Stroke | Draw::MinimapDots => {
                        wgpu::PrimitiveTopology::TriangleStrip
                    }
                    _ => wgpu::PrimitiveTopology::TriangleList,
                },
                cull_mode: matches!(
                    draw,
                    Draw::Terrain | Draw::Solid | Draw::Prop | Draw::Ghost | Draw::SeeThrough
                )
                .then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: depth.map(|format| wgpu::DepthStencilState {
                format,
                depth_write_enabled: Some(!blended && draw != Draw::Sky),
                depth_compare: Some(wgpu::CompareFunction::LessEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: fragment.map(|entry| wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets: if color.is_some() { &targets } else { &[] },
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
