//! The device, its surface on the canvas, and everything that is lost with them.

use super::side::Sides;
use super::stage::StagePass;
use super::trial::Trial;
use super::{Answer, App, now};
use crate::scene::{Scene, SceneOptions, View};
use js_sys::{Function, Promise};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use wgpu::{Device, Queue, SurfaceConfiguration, TextureFormat, TextureUsages};

/// A device that is ready to be [attached](App::attach).
#[wasm_bindgen]
pub struct Connection(Gpu);

pub(crate) struct Gpu {
    pub device: Device,
    pub queue: Queue,
    /// False on WebGL2, where sight comes from the CPU.
    pub compute: bool,
    pub scene: Scene,
    pub darkroom: crate::photo::Darkroom,
    /// `None` until the canvas has had an area.
    pub view: Option<View>,
    pub(super) surface: wgpu::Surface<'static>,
    pub(super) config: SurfaceConfiguration,
    /// The open level's fog, from its first update on.
    pub(super) sides: Option<Sides>,
    pub(super) stage: Option<StagePass>,
    pub(super) trial: Option<Trial>,
    /// The texture that the minimap is bound to.
    pub(super) minimap_fog: Option<wgpu::TextureView>,
    /// Milliseconds that the latest frame took on the CPU: for sight, and in all.
    pub(super) cpu_ms: [f64; 2],
    backlog: Arc<Mutex<Backlog>>,
    /// Milliseconds that the browser takes to say that work is finished, when there was none.
    report_lag: f64,
}

#[derive(Default)]
pub(super) struct Backlog {
    /// Submissions that the GPU has not finished.
    pub in_flight: u32,
    /// From the start of the latest timed submission's work until it was finished.
    pub ms: Option<f64>,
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
    let scene =
        Scene::new(&device, &queue, SceneOptions { surface_format: config.format, hdr_format, software });
    Ok(Connection(Gpu {
        device,
        queue,
        compute,
        scene,
        view: None,
        surface,
        config,
        sides: None,
        stage: None,
        trial: None,
        darkroom: Default::default(),
        minimap_fog: None,
        cpu_ms: [0.0; 2],
        backlog: Arc::default(),
        report_lag,
    }))
}

/// wgpu leaves a depth texture on linear filtering, with which WebGL2 reads every texel of it as 0.
#[cfg(feature = "webgl")]
fn allow_depth_loads(device: &Device, depth: &wgpu::Texture) {
    use web_sys::WebGl2RenderingContext as Gl;
    let Some(gl) = device.as_webgl_context() else { return };
    gl.bind_texture(Gl::TEXTURE_2D, device.as_webgl_texture(depth).as_ref());
    for filter in [Gl::TEXTURE_MIN_FILTER, Gl::TEXTURE_MAG_FILTER] {
        gl.tex_parameteri(Gl::TEXTURE_2D, filter, Gl::NEAREST as i32);
    }
}

fn lock(backlog: &Mutex<Backlog>) -> MutexGuard<'_, Backlog> {
    backlog.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Gpu {
    pub fn encoder(&self, label: &str) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some(label) })
    }

    /// Submits work, and counts it until it is done. With `began`, its time is recorded.
    pub fn submit(&self, encoder: wgpu::CommandEncoder, began: Option<f64>) {
        self.queue.submit([encoder.finish()]);
        self.backlog().in_flight += 1;
        let backlog = self.backlog.clone();
        self.queue.on_submitted_work_done(move || {
            let mut backlog = lock(&backlog);
            backlog.in_flight -= 1;
            backlog.ms = began.map(|began| now() - began).or(backlog.ms);
        });
    }

    pub(super) fn backlog(&self) -> MutexGuard<'_, Backlog> {
        lock(&self.backlog)
    }

    /// The canvas's next picture, at `size`.
    pub(super) fn acquire(&mut self, size: [u32; 2]) -> Option<wgpu::SurfaceTexture> {
        let size = size.map(|side| side.min(self.device.limits().max_texture_dimension_2d));
        if size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            self.surface.configure(&self.device, &self.config);
            self.view = Some(self.scene.view(&self.device, size));
            #[cfg(feature = "webgl")]
            self.view.iter().for_each(|view| allow_depth_loads(&self.device, view.depth().texture()));
        }
        match self.surface.get_current_texture() {
            wgpu::CurrentSurfaceTexture::Success(texture)
            | wgpu::CurrentSurfaceTexture::Suboptimal(texture) => Some(texture),
            _ => {
                self.config.width = 0;
                None
            }
        }
    }
}

#[wasm_bindgen]
impl App {
    /// Draws with this device from now on. Fog and scene are rebuilt from what the CPU holds.
    pub fn attach(&mut self, connection: Connection) {
        self.gpu = Some(connection.0);
        self.pace.touch();
    }

    /// Lets go of a device that was lost.
    pub fn detach(&mut self) {
        self.gpu = None;
    }

    /// Sets the picture's size in pixels, which may be zero, and its pixels for each CSS pixel.
    pub fn resize(&mut self, width: u32, height: u32, density: f32) {
        self.pace.redraw |= self.size != [width, height];
        (self.size, self.density) = ([width, height], density);
    }

    /// Runs the callbacks of finished work, and gives the number of submissions that are not finished.
    pub fn poll(&self) -> u32 {
        let Some(gpu) = &self.gpu else { return 0 };
        // Polling fails only on a lost device, which is reported by other means.
        gpu.device.poll(wgpu::PollType::Poll).ok();
        gpu.backlog().in_flight
    }

    /// How late, in milliseconds at most, this browser says that work is finished.
    #[wasm_bindgen(js_name = reportLag)]
    pub fn report_lag(&self) -> f64 {
        self.gpu.as_ref().map_or(0.0, |gpu| gpu.report_lag)
    }

    /// The time of the latest finished frame, from its start on the CPU. Before the first, it counts as slow.
    #[wasm_bindgen(js_name = frameMs)]
    pub fn frame_ms(&self) -> f64 {
        self.gpu.as_ref().and_then(|gpu| gpu.backlog().ms).unwrap_or(1000.0)
    }
}
