//! The pass that lays the fog over a camera's picture, after everything in the scene is drawn.

use super::look::Look;
use super::textures::{FogTextures, Stage};
use crate::components::FogCamera;
use bevy::core_pipeline::FullscreenShader;
use bevy::prelude::*;
use bevy::render::render_resource::{binding_types::*, *};
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::view::{
    ExtractedView, ViewDepthTexture, ViewTarget, ViewUniform, ViewUniformOffset, ViewUniforms,
};
use bevy::shader::ShaderDefVal;

/// The looks, floors and shells are the core's own shaders, so Bevy draws what the playground does.
pub(super) fn shader() -> Shader {
    let source = concat!(
        include_str!("pass.wgsl"),
        include_str!("../../../../shaders/fog/output/material.wgsl"),
        include_str!("../../../../shaders/fog/output/floors.wgsl"),
        include_str!("../../../../shaders/fog/output/shells.wgsl"),
    );
    Shader::from_wgsl(source.replace("FOG_GROUP", "0"), "bevy_fogline/pass.wgsl")
}

#[derive(Resource)]
pub(super) struct FogShader(pub Handle<Shader>);

#[derive(Resource)]
pub(super) struct FogPipeline {
    vertex: VertexState,
    shader: Handle<Shader>,
    fog_layout: BindGroupLayoutDescriptor,
    /// For a depth texture with one sample, and for one with several.
    view_layouts: [BindGroupLayoutDescriptor; 2],
}

impl FromWorld for FogPipeline {
    fn from_world(world: &mut World) -> Self {
        let [exact, filtered] = [false, true].map(|filterable| TextureSampleType::Float { filterable });
        let fog = (
            uniform_buffer_sized(false, BufferSize::new(size_of::<Look>() as u64)),
            texture_2d(filtered),
            texture_2d(filtered),
            sampler(SamplerBindingType::Filtering),
            texture_2d(TextureSampleType::Uint),
            texture_2d(exact),
            texture_2d(exact),
        );
        let fog = BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, fog);
        let view_layouts = [texture_2d(exact), texture_2d_multisampled(exact)].map(|depths| {
            let view = (uniform_buffer::<ViewUniform>(true), texture_2d(exact), depths);
            let view = BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, view);
            BindGroupLayoutDescriptor::new("fogline.view", &view)
        });
        Self {
            vertex: world.resource::<FullscreenShader>().to_vertex_state(),
            shader: world.resource::<FogShader>().0.clone(),
            fog_layout: BindGroupLayoutDescriptor::new("fogline.fog", &fog),
            view_layouts,
        }
    }
}

impl FogPipeline {
    fn view_layout(&self, samples: u32) -> &BindGroupLayoutDescriptor {
        &self.view_layouts[usize::from(samples > 1)]
    }
}

impl SpecializedRenderPipeline for FogPipeline {
    /// The picture's format, and the samples in each pixel of its depth.
    type Key = (TextureFormat, u32);

    fn specialize(&self, (format, samples): Self::Key) -> RenderPipelineDescriptor {
        RenderPipelineDescriptor {
            label: Some("fogline.pipeline".into()),
            layout: vec![self.fog_layout.clone(), self.view_layout(samples).clone()],
            vertex: self.vertex.clone(),
            fragment: Some(FragmentState {
                shader: self.shader.clone(),
                shader_defs: vec![ShaderDefVal::UInt("SAMPLES".into(), samples)],
                targets: vec![Some(format.into())],
                ..default()
            }),
            ..default()
        }
    }
}

#[derive(Component)]
pub(super) struct ViewPipeline(CachedRenderPipelineId);

pub(super) fn prepare(
    mut commands: Commands,
    views: Query<(Entity, &ExtractedView, &Msaa), With<FogCamera>>,
    cache: Res<PipelineCache>,
    pipeline: Res<FogPipeline>,
    mut variants: ResMut<SpecializedRenderPipelines<FogPipeline>>,
) {
    for (entity, view, msaa) in &views {
        let id = variants.specialize(&cache, &pipeline, (view.target_format, msaa.samples()));
        commands.entity(entity).insert(ViewPipeline(id));
    }
}

pub(super) fn draw(
    view: ViewQuery<(&ViewTarget, &ViewDepthTexture, &ViewUniformOffset, &ViewPipeline), With<FogCamera>>,
    view_uniforms: Res<ViewUniforms>,
    fog: Res<FogTextures>,
    layouts: Res<FogPipeline>,
    cache: Res<PipelineCache>,
    mut context: RenderContext,
) {
    if fog.stage == Stage::Idle {
        return;
    }
    let (target, depth, offset, pipeline) = view.into_inner();
    let (picture, device) = (target.post_process_write(), context.render_device().clone());
    let mut pass = context.command_encoder().begin_render_pass(&RenderPassDescriptor {
        label: Some("fogline.pass"),
        color_attachments: &[Some(RenderPassColorAttachment {
            view: picture.destination,
            depth_slice: None,
            resolve_target: None,
            ops: Operations { load: LoadOp::Clear(LinearRgba::BLACK.into()), store: StoreOp::Store },
        })],
        ..default()
    });
    // Until the level has loaded and the shader has compiled, the picture stays black: it would give the level away.
    let (Stage::Playing, Some(pipeline), Some(view_uniform)) =
        (fog.stage, cache.get_render_pipeline(pipeline.0), view_uniforms.uniforms.binding())
    else {
        return;
    };
    let bind = |layout: &BindGroupLayoutDescriptor, entries: &[BindGroupEntry]| {
        device.create_bind_group(&*layout.label, &cache.get_bind_group_layout(layout), entries)
    };
    let fog_entries = BindGroupEntries::sequential((
        fog.look.as_entire_binding(),
        &fog.previous.view,
        &fog.current.view,
        &fog.sampler,
        &fog.cells.view,
        &fog.pieces.view,
        &fog.floors.view,
    ));
    let view_entries = BindGroupEntries::sequential((view_uniform, picture.source, depth.view()));
    let view_layout = layouts.view_layout(depth.texture.sample_count());
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, &bind(&layouts.fog_layout, &fog_entries), &[]);
    pass.set_bind_group(1, &bind(view_layout, &view_entries), &[offset.offset]);
    pass.draw(0..3, 0..1);
}
