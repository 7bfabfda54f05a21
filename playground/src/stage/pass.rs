//! The stage pass's pipeline, and its bindings for each half of a split view.

use super::map_layer::MapLayer;
use super::shader::{self, Params};
use crate::device::DrawTarget;
use crate::scene::{Lens, no_floors};
use crate::settings::{PageSettings, Stage};
use fogline::Map;
use fogline::fog::FogTextures;
use fogline::glam::{Vec2, Vec4};
use wgpu::{BindingResource, BindingType, Device, TextureView};

/// What is drawn on one side of the divider.
pub struct Layer<'a> {
    /// 0 on the left, 1 on the right.
    pub index: usize,
    pub scissor: [u32; 4],
    pub textures: FogTextures<'a>,
    /// Traced sight, if errors are shown.
    pub traced: Option<&'a TextureView>,
    pub map: Option<&'a Map>,
    /// The time after which no more of the map's tiles are decoded for this frame.
    pub deadline: f64,
}

struct Half {
    params: wgpu::Buffer,
    /// With the textures that it binds.
    group: Option<([TextureView; 5], wgpu::BindGroup)>,
    map_layer: Option<MapLayer>,
}

pub struct StagePass {
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::RenderPipeline,
    sampler: wgpu::Sampler,
    no_floors: TextureView,
    halves: [Half; 2],
}

fn bind_group_layout(device: &Device) -> wgpu::BindGroupLayout {
    let texture = |filterable| BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let types = [
        BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        },
        texture(false),
        texture(true),
        texture(true),
        texture(true),
        texture(false),
        BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
    ];
    let visibility = wgpu::ShaderStages::FRAGMENT;
    let entry = |(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some("stage"),
        entries: &entries,
    })
}

fn area(origin: Vec2, size: Vec2) -> Vec4 {
    (origin, size.recip()).into()
}

impl StagePass {
    pub fn new(device: &Device, format: wgpu::TextureFormat) -> Self {
        let label = Some("stage");
        let source = wgpu::ShaderSource::Wgsl(shader::source().into());
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
        let layout = bind_group_layout(device);
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label,
                bind_group_layouts: &[Some(&layout)],
                ..Default::default()
            })),
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState { blend, ..format.into() })],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let (mag_filter, min_filter) = (wgpu::FilterMode::Linear, wgpu::FilterMode::Linear);
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            label,
            mag_filter,
            min_filter,
            ..Default::default()
        });
        let buffer = wgpu::BufferDescriptor {
            label,
            size: size_of::<Params>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        };
        let half = |_| Half { params: device.create_buffer(&buffer), group: None, map_layer: None };
        Self { layout, pipeline, sampler, no_floors: no_floors(device), halves: std::array::from_fn(half) }
    }

    /// Draws one side. Says whether another frame would show more, as while the map's layer fills in.
    pub fn draw(&mut self, target: &mut DrawTarget, lens: &Lens, page: &PageSettings, layer: &Layer) -> bool {
        let (device, queue) = (target.gpu.device(), target.gpu.queue());
        let (half, FogTextures { layout, raw, blurred, blurred_size, .. }) =
            (&mut self.halves[layer.index], &layer.textures);
        let sight_area =
            area(layout.origin, Vec2::new(layout.width as f32, layout.height as f32) * layout.texel);
        let (mut stage, mut unfinished) = (page.stage, false);
        let (shown, shown_area) = match (page.stage, layer.map) {
            (Stage::Map, Some(map)) => {
                let kept = half.map_layer.take().filter(|kept| kept.is_of(map));
                let map_layer = half.map_layer.insert(kept.unwrap_or_else(|| MapLayer::new(device, map)));
                unfinished = map_layer.fill(queue, map, page.layer, lens.target, layer.deadline);
                (&map_layer.view, area(map.manifest().origin, map_layer.extent))
            }
            (Stage::Blurred, _) => (*blurred, area(layout.origin, *blurred_size)),
            (other, _) => {
                // A level under live sight has no map to show.
                stage = if other == Stage::Map { Stage::Final } else { other };
                (*raw, sight_area)
            }
        };
        let params = Params {
            inverse_view_projection: lens.view_projection().inverse(),
            shown_area,
            sight_area,
            eye: lens.eye.extend(lens.eye.distance(lens.target)),
            stage: stage as u32,
            errors: layer.traced.is_some().into(),
            spare: [0; 2],
        };
        queue.write_buffer(&half.params, 0, bytemuck::bytes_of(&params));

        let textures = [
            target.view.depth(),
            shown,
            raw,
            layer.traced.unwrap_or(raw),
            layer.textures.floors.unwrap_or(&self.no_floors),
        ];
        let kept = half.group.take().filter(|(bound, _)| bound.each_ref() == textures);
        let (_, group) = half.group.insert(kept.unwrap_or_else(|| {
            let resources = std::iter::once(half.params.as_entire_binding())
                .chain(textures.map(BindingResource::TextureView))
                .chain([BindingResource::Sampler(&self.sampler)]);
            let entries: Vec<_> = (0..)
                .zip(resources)
                .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
                .collect();
            let descriptor =
                wgpu::BindGroupDescriptor { label: Some("stage"), layout: &self.layout, entries: &entries };
            (textures.map(Clone::clone), device.create_bind_group(&descriptor))
        }));

        let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
        let color = wgpu::RenderPassColorAttachment {
            view: target.surface,
            depth_slice: None,
            resolve_target: None,
            ops,
        };
        let mut pass = target.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("stage"),
            color_attachments: &[Some(color)],
            ..Default::default()
        });
        let [x, y, width, height] = layer.scissor;
        pass.set_scissor_rect(x, y, width, height);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &*group, &[]);
        pass.draw(0..3, 0..1);
        unfinished
    }
}
