//! One device and one fog for all tests, since software adapters take long to compile pipelines.

use fogline::fog::{Fog, FogInput, FogOptions, FogSample, Samples};
use fogline::glam::{Vec2, Vec3};
use fogline::sight::{GridLayout, Probe};
use fogline::{Settings, Sight, Viewer, wgpu};
use std::sync::{Arc, Mutex};

pub struct Rig {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub fog: Fog,
    pub settings: Settings,
    pub view: u16,
    ticket: u64,
    errors: Arc<Mutex<Vec<String>>>,
}

#[cfg(not(target_arch = "wasm32"))]
pub fn run(body: impl AsyncFnOnce(&mut Rig)) {
    static SHARED: Mutex<Option<Rig>> = Mutex::new(None);
    let mut shared = SHARED.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    let Some(mut rig) = shared.take().or_else(|| pollster::block_on(Rig::new(wgpu::Limits::default(), true)))
    else {
        crate::common::skip::unless_in_ci::<()>("there is no GPU adapter");
        return;
    };
    let outcome =
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| pollster::block_on(rig.run(body))));
    *shared = Some(rig);
    outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
}

#[cfg(target_arch = "wasm32")]
pub async fn run(body: impl AsyncFnOnce(&mut Rig)) {
    thread_local!(static SHARED: std::cell::Cell<Option<Rig>> = const { std::cell::Cell::new(None) });
    let mut rig = match SHARED.take() {
        Some(rig) => rig,
        None => Rig::new(wgpu::Limits::default(), true).await.expect("the browser has no WebGPU adapter"),
    };
    rig.run(body).await;
    SHARED.set(Some(rig));
}

impl Rig {
    pub async fn new(required_limits: wgpu::Limits, compute: bool) -> Option<Self> {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        descriptor.flags.remove(wgpu::InstanceFlags::DEBUG | wgpu::InstanceFlags::VALIDATION);
        let adapter = wgpu::Instance::new(descriptor).request_adapter(&Default::default()).await.ok()?;
        let required_features = adapter.features() & wgpu::Features::TIMESTAMP_QUERY;
        let descriptor = wgpu::DeviceDescriptor { required_limits, required_features, ..Default::default() };
        let (device, queue) = adapter.request_device(&descriptor).await.unwrap();
        let errors = Arc::<Mutex<Vec<String>>>::default();
        let log = errors.clone();
        device.on_uncaptured_error(Arc::new(move |error| log.lock().unwrap().push(error.to_string())));
        let mut options = FogOptions::default();
        options.compute = compute;
        let fog = Fog::new(&device, &queue, options).unwrap();
        Some(Self { device, queue, fog, settings: Settings::default(), view: 1, ticket: 0, errors })
    }

    /// Runs a test from plain settings: no blur, offset or fade.
    pub async fn run(&mut self, body: impl AsyncFnOnce(&mut Self)) {
        self.settings = Settings::default();
        let settings = &mut self.settings;
        (settings.sigma, settings.offset, settings.fade, settings.resolution) = (0.0, 0.0, 0.0, 256);
        self.view = 1;
        body(self).await;
        self.check();
    }

    fn check(&self) {
        let errors = std::mem::take(&mut *self.errors.lock().unwrap());
        assert!(errors.is_empty(), "{}", errors[0]);
    }

    pub fn submit<T>(&mut self, record: impl FnOnce(&mut Self, &mut wgpu::CommandEncoder) -> T) -> T {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let value = record(self, &mut encoder);
        self.queue.submit([encoder.finish()]);
        value
    }

    /// Lets the GPU get on with what was submitted.
    pub async fn wait(&self) {
        self.check();
        #[cfg(not(target_arch = "wasm32"))]
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        #[cfg(target_arch = "wasm32")]
        gloo::timers::future::TimeoutFuture::new(1).await;
    }

    pub fn advance(&mut self, dt: f32) {
        self.submit(|rig, encoder| rig.fog.advance(&rig.queue, encoder, dt));
    }

    /// Submits one update and returns its ticket.
    pub fn update(
        &mut self,
        sight: &Sight,
        viewers: &[Viewer],
        probes: &[Probe],
        dt: f32,
    ) -> fogline::Result<u64> {
        self.ticket += 1;
        self.submit(|rig, encoder| {
            let mut input = FogInput::new(sight, &rig.settings, viewers);
            (input.probes, input.view, input.dt, input.ticket) = (probes, rig.view, dt, rig.ticket);
            rig.fog.update(&rig.device, &rig.queue, encoder, &input).map(|()| rig.ticket)
        })
    }

    pub fn show(&mut self, sight: &Sight, viewers: &[Viewer]) {
        self.update(sight, viewers, &[], 0.0).unwrap();
    }

    /// The teams that see each of `points`, by the readback.
    pub async fn ask(&mut self, sight: &Sight, viewers: &[Viewer], points: &[Vec2]) -> Vec<u16> {
        let probes: Vec<_> = points.iter().zip(0..).map(|(&point, id)| Probe::new(id, point)).collect();
        self.ask_about(sight, viewers, &probes).await
    }

    pub async fn ask_about(&mut self, sight: &Sight, viewers: &[Viewer], probes: &[Probe]) -> Vec<u16> {
        while self.fog.take_sightings().is_some() {}
        let mut ticket = self.update(sight, viewers, probes, 0.0).unwrap();
        loop {
            self.wait().await;
            while let Some((answered, sightings)) = self.fog.take_sightings() {
                if answered == ticket {
                    return sightings.iter().map(|sighting| sighting.teams).collect();
                }
            }
            if self.fog.wants_update() {
                ticket = self.update(sight, viewers, probes, 0.0).unwrap();
            }
        }
    }

    pub async fn sample(&mut self, points: &[Vec2]) -> Vec<FogSample> {
        let samples = self.submit(|rig, encoder| rig.fog.sample(&rig.device, &rig.queue, encoder, points));
        self.wait_for(samples).await
    }

    pub async fn sample_at(&mut self, points: &[Vec3]) -> Vec<FogSample> {
        let samples = self.submit(|rig, encoder| rig.fog.sample_at(&rig.device, &rig.queue, encoder, points));
        self.wait_for(samples).await
    }

    async fn wait_for(&self, mut samples: Samples) -> Vec<FogSample> {
        loop {
            self.wait().await;
            if let Some(samples) = samples.try_take() {
                return samples.unwrap();
            }
        }
    }

    /// Whether the raw fog is lit at each of `points`.
    pub async fn lit(&mut self, points: &[Vec2]) -> Vec<bool> {
        self.sample(points).await.iter().map(|sample| sample.sight > 0.5).collect()
    }

    pub fn layout(&self) -> GridLayout {
        self.fog.textures().unwrap().layout
    }

    /// The centre of every texel, row by row.
    pub fn centers(&self) -> Vec<Vec2> {
        let layout = self.layout();
        (0..layout.width * layout.height)
            .map(|at| layout.center(at % layout.width, at / layout.width))
            .collect()
    }

    /// Every texel's centre and fog.
    pub async fn texels(&mut self) -> Vec<(Vec2, FogSample)> {
        let centers = self.centers();
        let samples = self.sample(&centers).await;
        centers.into_iter().zip(samples).collect()
    }

    /// Holds both the drawn sight and the readback to `expected`.
    pub async fn expect(&mut self, sight: &Sight, viewers: &[Viewer], expected: &[(Vec2, bool)]) {
        let (points, seen): (Vec<_>, Vec<_>) = expected.iter().copied().unzip();
        let answers: Vec<_> =
            self.ask(sight, viewers, &points).await.iter().map(|teams| teams & self.view != 0).collect();
        assert_eq!(answers, seen, "readback by {:?} at {points:?}", sight.method());
        assert_eq!(self.lit(&points).await, seen, "drawn sight by {:?} at {points:?}", sight.method());
    }

    /// Advances until the fog is settled, and returns each team's last mirror.
    pub async fn settle(&mut self) -> Vec<Option<Vec<u8>>> {
        let mut mirrors = vec![None; 16];
        loop {
            self.advance(0.25);
            self.wait().await;
            let settled = self.fog.is_settled();
            while let Some((team, _, bytes)) = self.fog.take_explored() {
                mirrors[usize::from(team)] = Some(bytes);
            }
            assert!(!self.fog.wants_update());
            if settled {
                return mirrors;
            }
        }
    }
}
