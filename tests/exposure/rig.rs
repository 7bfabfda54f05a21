//! A device with WebGPU's default features and limits.

use std::sync::LazyLock;

use fogline::exposure::{Camera, Exposure, ExposureInput, Lights, Measurement, Object, Report};
use fogline::wgpu;

pub static ADAPTER: LazyLock<Option<wgpu::Adapter>> =
    LazyLock::new(|| pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default())).ok());

pub struct Rig {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub exposure: Exposure,
}

impl Rig {
    pub fn new() -> Option<Self> {
        let Some(adapter) = &*ADAPTER else {
            return crate::skip::unless_in_ci("there is no GPU adapter");
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
        Some(Self { exposure: Exposure::new(&device).unwrap(), device, queue })
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    pub fn finish(&self, encoder: wgpu::CommandEncoder) {
        self.queue.submit([encoder.finish()]);
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    }

    pub fn run(&mut self, input: &ExposureInput<'_>) -> fogline::Result<Report> {
        let mut encoder = self.encoder();
        assert!(self.exposure.measure(&self.device, &self.queue, &mut encoder, input)?);
        self.finish(encoder);
        self.exposure.take_report().expect("a report after the wait")
    }

    pub fn lit(&mut self, camera: &Camera, objects: &[Object], lights: &Lights) -> Vec<Measurement> {
        self.run(&ExposureInput::new(std::slice::from_ref(camera), objects, lights)).unwrap().measurements
    }

    /// The first subject, under the default lights.
    pub fn first(&mut self, camera: &Camera, objects: &[Object]) -> Measurement {
        self.lit(camera, objects, &Lights::default())[0]
    }
}
