//! Getting a device for the canvas.

use super::canvas::Canvas;
use super::renderer::Renderer;
use super::resources::Graphics;
use crate::device::Gpu;
use crate::page::{Answer, now};
use crate::scene::SceneOptions;
use js_sys::{Function, Promise};
use std::sync::Arc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use wgpu::{Queue, TextureFormat, TextureUsages};

/// A device that is ready to be attached.
#[wasm_bindgen]
pub struct Connection(Graphics);

impl From<Connection> for Graphics {
    fn from(connection: Connection) -> Self {
        connection.0
    }
}

/// A JS function, for wgpu's callbacks, which must be `Send`.
fn sendable(function: Function) -> impl Fn(String) + Send + Sync {
    thread_local!(static FUNCTIONS: std::cell::RefCell<Vec<Function>> = const { std::cell::RefCell::new(Vec::new()) });
    let index = FUNCTIONS.with_borrow_mut(|functions| {
        functions.push(function);
        functions.len() - 1
    });
    // What the page's handler throws is of no use to wgpu.
    move |text| drop(FUNCTIONS.with_borrow(|functions| functions[index].call1(&JsValue::NULL, &text.into())))
}

/// Firefox looks for finished work on a timer (Mozilla bug 1870699), and this is its period. Other browsers
/// answer at once, unless they are busy, so the quickest of a few answers counts.
async fn report_lag(queue: &Queue) -> f64 {
    const TRIES: usize = 3;
    const PROMPT_MS: f64 = 20.0;
    let mut lags = Vec::new();
    while lags.len() < TRIES {
        let began = now();
        queue.submit([]);
        let done = Promise::new(&mut |resolve, _| {
            let resolve = sendable(resolve);
            queue.on_submitted_work_done(move || resolve(String::new()));
        });
        JsFuture::from(done).await.ok();
        lags.push(now() - began);
        // The first answer may have come just before a tick.
        if lags.len() > 1 && now() - began < PROMPT_MS {
            return 0.0;
        }
    }
    lags[1..].iter().copied().fold(f64::MAX, f64::min)
}

/// Gets a device for `canvas` from the backend that this module was built with.
#[wasm_bindgen]
pub async fn connect(
    canvas: web_sys::HtmlCanvasElement,
    software: bool,
    on_lost: Function,
    on_error: Function,
) -> Answer<Connection> {
    let compute = cfg!(feature = "webgpu");
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let open_surface = || instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas.clone()));
    // A canvas keeps the first kind of context that it gives. WebGL2 needs that for its adapter, and WebGPU
    // takes it last, so that the canvas is still free for the fallback if there is no device.
    let surface = (!compute).then(open_surface).transpose()?;
    let wanted = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::HighPerformance,
        compatible_surface: surface.as_ref(),
        ..Default::default()
    };
    let adapter = instance.request_adapter(&wanted).await?;
    let least = if compute { wgpu::Limits::default() } else { wgpu::Limits::downlevel_webgl2_defaults() };
    let descriptor = wgpu::DeviceDescriptor {
        label: Some("playground"),
        required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
        required_limits: least.using_resolution(adapter.limits()),
        ..Default::default()
    };
    let (device, queue) = adapter.request_device(&descriptor).await?;
    let (on_lost, on_error) = (sendable(on_lost), sendable(on_error));
    device.set_device_lost_callback(move |_, cause| on_lost(cause));
    device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| match error {
        // WebGPU raises these only for a valid pipeline that the driver cannot compile, in the driver's words.
        wgpu::Error::Internal { description, .. } => {
            on_error(format!("a pipeline was not built: {description}"))
        }
        other => on_error(other.to_string()),
    }));

    let report_lag = if compute { report_lag(&queue).await } else { 0.0 };
    let surface = surface.map_or_else(open_surface, Ok)?;
    let config = surface.get_default_config(&adapter, 0, 0);
    let mut config = config.ok_or_else(|| JsError::new("the adapter cannot draw on this canvas"))?;
    config.format = config.format.remove_srgb_suffix();
    let usages = adapter.get_texture_format_features(TextureFormat::Rgba16Float).allowed_usages;
    let has_floats = usages.contains(TextureUsages::RENDER_ATTACHMENT);
    let hdr_format = if has_floats { TextureFormat::Rgba16Float } else { TextureFormat::Rgba8UnormSrgb };
    let gpu = Gpu::new(device, queue, compute, report_lag);
    let renderer = Renderer::new(&gpu, SceneOptions { surface_format: config.format, hdr_format, software });
    Ok(Connection(Graphics::new(gpu, Canvas::new(surface, config), renderer)))
}
