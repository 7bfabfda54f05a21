//! An app that draws off screen, and its pictures.

use crate::common::{PATIENCE, run_until, set_step};
use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::camera::RenderTarget;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{PipelineCache, PollType, TextureFormat};
use bevy::render::renderer::RenderDevice;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured, trigger_screenshots};
use bevy::render::{RenderApp, RenderPlugin};
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use std::sync::mpsc;
use std::time::{Duration, Instant};

pub const SIZE: UVec2 = uvec2(640, 400);

#[derive(Resource)]
struct Canvas(Handle<Image>);

/// An app whose cameras all draw to one image, and whose time stands still. `None` if there is no adapter.
pub fn app(assets: AssetPlugin, plugin: impl Plugin) -> Option<App> {
    if let Err(cause) = bevy::tasks::block_on(wgpu::Instance::default().request_adapter(&default())) {
        return crate::skip::unless_in_ci(&format!("there is no graphics adapter: {cause}"));
    }
    crate::log::record();
    let plugins = DefaultPlugins
        .set(assets)
        .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<LogPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>()
        .disable::<WinitPlugin>()
        .disable::<PipelinedRenderingPlugin>();
    let mut app = App::new();
    app.add_plugins(plugins).add_plugins(plugin);
    let image = Image::new_target_texture(SIZE.x, SIZE.y, TextureFormat::Rgba8UnormSrgb, None);
    let canvas = app.world_mut().resource_mut::<Assets<Image>>().add(image);
    app.insert_resource(Canvas(canvas)).add_observer(
        |added: On<Add, Camera>, canvas: Res<Canvas>, mut commands: Commands| {
            commands.entity(added.entity).insert(RenderTarget::from(canvas.0.clone()));
        },
    );
    set_step(&mut app, 0.0);
    app.finish();
    app.cleanup();
    Some(app)
}

pub struct Picture(Image);

impl Picture {
    /// The next frame that lacks no shader. Frames are slow on a software adapter, so it draws no more than that.
    pub fn take(app: &mut App) -> Self {
        let has_shaders = |app: &mut App| {
            app.sub_app(RenderApp).world().resource::<PipelineCache>().waiting_pipelines().next().is_none()
        };
        loop {
            run_until(app, "shaders", has_shaders);
            let picture = Self::of_next_frame(app);
            if has_shaders(app) {
                return picture;
            }
        }
    }

    fn of_next_frame(app: &mut App) -> Self {
        let (send, receive) = mpsc::channel();
        let screenshot = Screenshot::image(app.world().resource::<Canvas>().0.clone());
        let keep = move |it: On<ScreenshotCaptured>| send.send(it.image.clone()).unwrap();
        app.world_mut().spawn(screenshot).observe(keep);
        app.update();
        let began = Instant::now();
        while began.elapsed() < PATIENCE {
            app.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely()).unwrap();
            app.world_mut().run_system_cached(trigger_screenshots).unwrap();
            if let Ok(image) = receive.recv_timeout(Duration::from_millis(5)) {
                return Self(image);
            }
        }
        panic!("waited in vain for a screenshot");
    }

    /// Keeps it in target/tmp, to be looked at.
    pub fn saved(self, name: &str) -> Self {
        let path = format!("{}/{name}.png", env!("CARGO_TARGET_TMPDIR"));
        self.0.clone().try_into_dynamic().unwrap().save(path).unwrap();
        self
    }

    /// In linear light.
    pub fn color(&self, pixel: UVec2) -> Vec3 {
        self.0.get_color_at(pixel.x, pixel.y).unwrap().to_linear().to_vec3()
    }
}

/// Where `camera` draws `point`, if it does.
pub fn pixel_of(app: &App, camera: Entity, point: Vec3) -> Option<UVec2> {
    let camera = app.world().entity(camera);
    let pixel = camera.get::<Camera>()?.world_to_viewport(camera.get()?, point).ok()?;
    (pixel.min_element() >= 0.0 && pixel.cmplt(SIZE.as_vec2()).all()).then(|| pixel.as_uvec2())
}

/// Whether two colours are the same but for rounding to 8 bits.
pub fn is_close(a: Vec3, b: Vec3) -> bool {
    let encoded = |color| Srgba::from(LinearRgba::from_vec3(color)).to_vec3();
    encoded(a).abs_diff_eq(encoded(b), 3.0 / 255.0)
}
