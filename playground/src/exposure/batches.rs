//! Batches of measurements on their way through the GPU.

use super::labels::Labels;
use crate::device::Gpu;
use fogline::exposure::{Exposure, ExposureInput, Measurement};
use fogline::{Error, Result};
use serde_json::Value;
use wgpu::CommandEncoder;

/// What a batch is measured for.
pub enum Purpose {
    /// A call of `measureExposure`, by its number.
    Script(u32),
    /// The labels of a shot.
    Photo(Labels),
    /// These guards, one for each camera.
    Guards(Vec<u64>),
}

/// A finished batch that is to be handed on.
pub enum Report {
    /// The detail of a `photo` event.
    Photo(Value),
    Guards {
        guards: Vec<u64>,
        measurements: Vec<Measurement>,
    },
}

/// The answer to a call of `measureExposure`.
struct ScriptAnswer {
    call: u32,
    measurements: Result<Vec<Measurement>>,
}

/// Nothing is made on the device until the first batch.
#[derive(Default)]
pub struct Batches {
    exposure: Option<Exposure>,
    /// The batches in flight, oldest first.
    waiting: Vec<Purpose>,
    /// The latest, until the script asks for it.
    answer: Option<ScriptAnswer>,
}

impl Batches {
    /// Records a batch, unless too many are in flight. Says whether it did.
    pub fn record(
        &mut self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        input: &ExposureInput,
        purpose: Purpose,
    ) -> Result<bool> {
        let exposure = match &mut self.exposure {
            Some(exposure) => exposure,
            none => none.insert(Exposure::new(gpu.device())?),
        };
        let recorded = exposure.measure(gpu.device(), gpu.queue(), encoder, input)?;
        self.waiting.extend(recorded.then_some(purpose));
        Ok(recorded)
    }

    /// The same, outside a frame.
    pub fn submit(&mut self, gpu: &Gpu, input: &ExposureInput, purpose: Purpose) -> Result<bool> {
        let mut encoder = gpu.encoder("playground.exposure");
        let recorded = self.record(gpu, &mut encoder, input, purpose)?;
        gpu.queue().submit([encoder.finish()]);
        Ok(recorded)
    }

    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty()
    }

    /// The spots that the latest batch marked, and their number.
    pub fn marks(&self) -> Option<(&wgpu::Buffer, u32)> {
        self.exposure.as_ref().map(Exposure::marks)
    }

    pub fn gpu_bytes(&self) -> u64 {
        self.exposure.as_ref().map_or(0, Exposure::gpu_bytes)
    }

    /// The oldest finished batch of photo mode or of the guards. A script's is kept until it is asked for.
    pub fn take_report(&mut self) -> Option<Report> {
        loop {
            let measurements = self.exposure.as_mut()?.take_report()?.map(|report| report.measurements);
            match (self.waiting.remove(0), measurements) {
                (Purpose::Script(call), measurements) => {
                    self.answer = Some(ScriptAnswer { call, measurements })
                }
                (Purpose::Photo(labels), Ok(measurements)) => {
                    return Some(Report::Photo(labels.with(&measurements)));
                }
                (Purpose::Guards(guards), Ok(measurements)) => {
                    return Some(Report::Guards { guards, measurements });
                }
                // The device is lost, and the next one starts by drawing and measuring again.
                (_, Err(_)) => {}
            }
        }
    }

    /// The measurements of a script's call, or `None` while they are on their way.
    pub fn take_answer(&mut self, call: u32) -> Result<Option<Vec<Measurement>>> {
        if self.waiting.iter().any(|purpose| matches!(purpose, Purpose::Script(waiting) if *waiting == call))
        {
            return Ok(None);
        }
        self.answer.take_if(|answer| answer.call == call).ok_or_else(Self::lost)?.measurements.map(Some)
    }

    /// Why a call that was begun gets no answer.
    pub fn lost() -> Error {
        Error::Gpu("the device was lost".into())
    }
}
