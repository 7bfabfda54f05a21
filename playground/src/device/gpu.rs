//! A device and its queue, with a count of the work that they have not finished.

use crate::page::now;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use wgpu::{Device, Queue};

/// What a frame is taken to cost until one has been timed.
pub const SLOW_FRAME_MS: f64 = 1000.0;

#[derive(Default)]
struct Backlog {
    /// Submissions that the GPU has not finished.
    in_flight: u32,
    /// From the start of the latest timed submission's work until it was finished.
    ms: Option<f64>,
}

fn lock(backlog: &Mutex<Backlog>) -> MutexGuard<'_, Backlog> {
    backlog.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Gpu {
    device: Device,
    queue: Queue,
    compute: bool,
    report_lag: f64,
    backlog: Arc<Mutex<Backlog>>,
}

impl Gpu {
    pub fn new(device: Device, queue: Queue, compute: bool, report_lag: f64) -> Self {
        Self { device, queue, compute, report_lag, backlog: Arc::default() }
    }

    pub fn device(&self) -> &Device {
        &self.device
    }

    pub fn queue(&self) -> &Queue {
        &self.queue
    }

    /// False on WebGL2, where sight comes from the CPU.
    pub fn has_compute(&self) -> bool {
        self.compute
    }

    /// Milliseconds that the browser takes to say that work is finished, when there was none.
    pub fn report_lag(&self) -> f64 {
        self.report_lag
    }

    pub fn encoder(&self, label: &str) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some(label) })
    }

    /// Submits work, and counts it until it is done. With `began`, its time is recorded.
    pub fn submit(&self, encoder: wgpu::CommandEncoder, began: Option<f64>) {
        self.queue.submit([encoder.finish()]);
        lock(&self.backlog).in_flight += 1;
        let backlog = self.backlog.clone();
        self.queue.on_submitted_work_done(move || {
            let mut backlog = lock(&backlog);
            backlog.in_flight -= 1;
            backlog.ms = began.map(|began| now() - began).or(backlog.ms);
        });
    }

    /// Runs the callbacks of finished work, and gives the number of submissions that are not finished.
    pub fn poll(&self) -> u32 {
        // Polling fails only on a lost device, which is reported by other means.
        self.device.poll(wgpu::PollType::Poll).ok();
        lock(&self.backlog).in_flight
    }

    pub fn is_busy(&self) -> bool {
        lock(&self.backlog).in_flight > 0
    }

    /// The time of the latest timed submission that has finished, from its start on the CPU.
    pub fn frame_ms(&self) -> Option<f64> {
        lock(&self.backlog).ms
    }
}
