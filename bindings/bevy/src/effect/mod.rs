//! Fog as a camera effect: one pass finds each pixel's place from depth, so it covers every material.

mod look;
mod pass;
mod textures;

use crate::components::FogCamera;
use crate::game::{FogGame, FoglineSystems};
use bevy::core_pipeline::{Core3d, Core3dSystems};
use bevy::prelude::*;
use bevy::render::extract_component::ExtractComponentPlugin;
use bevy::render::render_resource::{SpecializedRenderPipelines, TextureUsages};
use bevy::render::{GpuResourceAppExt, Render, RenderApp, RenderSystems};

pub(crate) fn plugin(app: &mut App) {
    if app.get_sub_app(RenderApp).is_none() {
        return;
    }
    let shader = app.world_mut().resource_mut::<Assets<Shader>>().add(pass::shader());
    let has_camera = any_with_component::<FogCamera>;
    app.add_plugins(ExtractComponentPlugin::<FogCamera>::default()).add_systems(
        PostUpdate,
        (expose_depth, blur.after(FoglineSystems).run_if(resource_exists::<FogGame>).run_if(has_camera)),
    );
    app.sub_app_mut(RenderApp)
        .insert_resource(pass::FogShader(shader))
        .init_gpu_resource::<textures::FogTextures>()
        .init_gpu_resource::<pass::FogPipeline>()
        .init_gpu_resource::<SpecializedRenderPipelines<pass::FogPipeline>>()
        .add_systems(ExtractSchedule, textures::upload)
        .add_systems(Render, pass::prepare.in_set(RenderSystems::Prepare))
        .add_systems(
            Core3d,
            pass::draw.after(Core3dSystems::MainPass).before(Core3dSystems::EarlyPostProcess),
        );
}

/// Lets the pass read each camera's depth.
fn expose_depth(mut cameras: Query<(Entity, Ref<FogCamera>, Option<&mut Camera3d>)>) {
    for (entity, fog, camera) in &mut cameras {
        if let Some(mut camera) = camera {
            let usages = TextureUsages::from(camera.depth_texture_usages);
            if !usages.contains(TextureUsages::TEXTURE_BINDING) {
                camera.depth_texture_usages = (usages | TextureUsages::TEXTURE_BINDING).into();
            }
        } else if fog.is_added() {
            error!("Fogline draws no fog for entity {entity}: it has a FogCamera and no Camera3d");
        }
    }
}

/// The game blurs its fog when first asked for it. Here that overlaps with rendering, which waits during the upload.
fn blur(mut game: ResMut<FogGame>) {
    let viewpoint = game.viewpoint();
    game.fog(viewpoint);
}
