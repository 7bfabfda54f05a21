//! The passes between the scene and tone mapping: the counted surface, and depth of field.

use crate::scene::{Lens, View, gpu};
use bytemuck::{Pod, Zeroable};
use fogline::exposure::Mark;
use fogline::glam::{Mat4, Vec2};
use wgpu::{BindingResource, CommandEncoder, Device, Queue, RenderPipeline};

const SHADER: &str = include_str!("../../../shaders/photo/develop.wgsl");

/// See `Optics` in develop.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Optics {
    view_projection: Mat4,
    depth_scale: Vec2,
    focus_distance: f32,
    blur_radius: f32,
}

impl Optics {
    /// `blur` is the diameter of the circle of confusion at infinity, as a share of the picture's height.
    pub fn new(lens: &Lens, view: &View, focus_distance: f32, blur: f32) -> Self {
        let (slope, offset) = (lens.projection.z_axis.z, lens.projection.w_axis.z);
        Self {
            view_projection: lens.view_projection(),
            depth_scale: Vec2::new(1.0, slope) / offset,
            focus_distance,
            blur_radius: 0.5 * blur * view.size()[1] as f32,
        }
    }
}

pub struct PhotoPasses {
    /// Paints the counted surface; paints what is blocked too; blurs.
    pipelines: [RenderPipeline; 3],
    layout: wgpu::BindGroupLayout,
    optics: wgpu::Buffer,
    /// The view's colour, and groups for drawing into it and for reading it.
    bound: Option<(wgpu::TextureView, [wgpu::BindGroup; 2])>,
}

impl PhotoPasses {
    pub fn new(device: &Device, view: &View) -> Self {
        let label = Some("photo.develop");
        let uniform = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: false },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
        let entries = [(0, uniform), (1, texture), (2, texture)]
            .map(|(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None });
        let layout =
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries: &entries });
        let layouts =
            wgpu::PipelineLayoutDescriptor { label, bind_group_layouts: &[Some(&layout)], immediate_size: 0 };
        let layouts = device.create_pipeline_layout(&layouts);
        let source = wgpu::ShaderSource::Wgsl(SHADER.into());
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
        let marks = [Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Mark>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x3, 2 => Uint32],
        })];
        let stages = [("counted", "paint", &marks[..]), ("facing", "paint", &marks), ("screen", "blur", &[])];
        let pipelines = stages.map(|(vertex, fragment, buffers)| {
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label,
                layout: Some(&layouts),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some(vertex),
                    compilation_options: Default::default(),
                    buffers,
                },
                primitive: wgpu::PrimitiveState {
                    topology: wgpu::PrimitiveTopology::TriangleStrip,
                    ..Default::default()
                },
                depth_stencil: None,
                multisample: Default::default(),
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(fragment),
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState {
                        blend: (!buffers.is_empty()).then_some(wgpu::BlendState::ALPHA_BLENDING),
                        ..view.color().texture().format().into()
                    })],
                }),
                multiview_mask: None,
                cache: None,
            })
        });
        Self { pipelines, layout, optics: gpu::uniform::<Optics>(device, "photo.optics"), bound: None }
    }

    pub fn prepare(&mut self, device: &Device, queue: &Queue, view: &View, optics: &Optics) {
        queue.write_buffer(&self.optics, 0, bytemuck::bytes_of(optics));
        self.bound.take_if(|(color, _)| color != view.color());
        self.bound.get_or_insert_with(|| {
            let groups = [view.fogged(), view.color()].map(|read| {
                let [depth, read] = [view.depth(), read].map(BindingResource::TextureView);
                gpu::bind(
                    device,
                    "photo.develop",
                    &self.layout,
                    &[self.optics.as_entire_binding(), depth, read],
                )
            });
            (view.color().clone(), groups)
        });
    }

    /// Paints the marks over the view's colour.
    pub fn paint(
        &self,
        encoder: &mut CommandEncoder,
        view: &View,
        (marks, count): (&wgpu::Buffer, u32),
        blocked: bool,
    ) {
        let mut pass = gpu::pass(encoder, "photo.paint", Some(view.color()), None, false);
        pass.set_pipeline(&self.pipelines[usize::from(blocked)]);
        pass.set_bind_group(0, self.bound.as_ref().map(|(_, groups)| &groups[0]), &[]);
        pass.set_vertex_buffer(0, marks.slice(..));
        pass.draw(0..4, 0..count);
    }

    /// Blurs the view's colour into its second texture.
    pub fn blur(&self, encoder: &mut CommandEncoder, view: &View) {
        let mut pass = gpu::pass(encoder, "photo.blur", Some(view.fogged()), None, true);
        pass.set_pipeline(&self.pipelines[2]);
        pass.set_bind_group(0, self.bound.as_ref().map(|(_, groups)| &groups[1]), &[]);
        pass.draw(0..3, 0..1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use naga::valid::{Capabilities, ValidationFlags, Validator};
    use std::mem::offset_of;

    #[test]
    fn the_shader_is_valid_and_has_the_uniforms_layout() {
        let module = naga::front::wgsl::parse_str(SHADER).unwrap();
        Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
        let (_, optics) = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some("Optics")).unwrap();
        let naga::TypeInner::Struct { members, span } = &optics.inner else { panic!("Optics is no struct") };
        let ours = [
            0,
            offset_of!(Optics, depth_scale),
            offset_of!(Optics, focus_distance),
            offset_of!(Optics, blur_radius),
        ];
        assert_eq!(members.iter().map(|member| member.offset as usize).collect::<Vec<_>>(), ours);
        assert_eq!(*span as usize, size_of::<Optics>());
    }
}
