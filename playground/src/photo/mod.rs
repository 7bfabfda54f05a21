//! Exposure in the playground: the page's subjects, photo mode, and what stealth shares with them.
//!
//! A [`Studio`] holds what must outlive a lost device, and a [`Darkroom`] what is on the GPU.

mod shot;
mod subjects;
mod surroundings;

use crate::app::App;
use crate::scene::Subject;
use crate::stealth::Stealth;
use fogline::Result;
use fogline::exposure::{Exposure, ExposureInput, Measurement};
use serde_json::Value;
use shot::Shot;
use subjects::Subjects;
pub(crate) use surroundings::{Surroundings, lights};
use wgpu::{CommandEncoder, Device, Queue};

/// The CPU's side.
#[derive(Default)]
pub(crate) struct Studio {
    /// Those of `setSubjects`, and photo mode's own.
    groups: [Subjects; 2],
    /// Counts changes to `groups`.
    edition: u32,
    /// Set in photo mode.
    shot: Option<Shot>,
    pub surroundings: Surroundings,
    pub stealth: Stealth,
}

impl Studio {
    /// Whether photo mode is on, which stops the world.
    pub fn is_shooting(&self) -> bool {
        self.shot.is_some()
    }
}

/// What a batch was measured for.
pub(crate) enum Purpose {
    /// A call of `measureExposure`, by its number.
    Script(u32),
    /// The labels of a shot, and where each stands.
    Photo(shot::Labels),
    /// These guards, one for each camera.
    Guards(Vec<u64>),
}

/// The GPU's side. Nothing is made until it is needed.
#[derive(Default)]
pub(crate) struct Darkroom {
    exposure: Option<Exposure>,
    /// The batches in flight, oldest first.
    waiting: Vec<Purpose>,
    /// The answer to the latest call of `measureExposure`.
    answer: Option<(u32, Result<Vec<Measurement>>)>,
    /// The edition of the subjects that the scene holds.
    edition: u32,
    /// The shot that the marks belong to.
    marked: Option<u32>,
    develop: Option<crate::photo_passes::Develop>,
}

impl Darkroom {
    /// Records a batch, unless too many are in flight.
    pub fn measure(
        &mut self,
        (device, queue): (&Device, &Queue),
        encoder: &mut CommandEncoder,
        input: &ExposureInput,
        purpose: Purpose,
    ) -> Result<bool> {
        let exposure = match &mut self.exposure {
            Some(exposure) => exposure,
            none => none.insert(Exposure::new(device)?),
        };
        let recorded = exposure.measure(device, queue, encoder, input)?;
        self.waiting.extend(recorded.then_some(purpose));
        Ok(recorded)
    }

    /// The same, outside a frame.
    pub fn submit(
        &mut self,
        gpu: (&Device, &Queue),
        input: &ExposureInput,
        purpose: Purpose,
    ) -> Result<bool> {
        let mut encoder = gpu.0.create_command_encoder(&Default::default());
        let recorded = self.measure(gpu, &mut encoder, input, purpose)?;
        gpu.1.submit([encoder.finish()]);
        Ok(recorded)
    }

    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn gpu_bytes(&self) -> u64 {
        self.exposure.as_ref().map_or(0, Exposure::gpu_bytes)
    }

    fn take(&mut self) -> Option<(Purpose, Result<Vec<Measurement>>)> {
        let report = self.exposure.as_mut()?.take_report()?;
        Some((self.waiting.remove(0), report.map(|report| report.measurements)))
    }
}

impl App {
    /// Runs on every turn: hands on what the GPU has answered, and lets `dt` seconds pass for the guards.
    pub(crate) fn advance_exposure(&mut self, dt: f32) {
        while let Some((purpose, answer)) = self.gpu.as_mut().and_then(|gpu| gpu.darkroom.take()) {
            match (purpose, answer, &mut self.gpu) {
                (Purpose::Script(call), answer, Some(gpu)) => gpu.darkroom.answer = Some((call, answer)),
                (Purpose::Photo(labels), Ok(answer), _) => self.emit("photo", labels.with(&answer)),
                (Purpose::Guards(guards), Ok(answer), _) => {
                    self.studio.stealth.meters.answer(&guards, &answer)
                }
                // The device is lost, and the next one starts by drawing and measuring again.
                _ => {}
            }
        }
        if let Err(error) = self.advance_stealth(dt) {
            self.notice("stealth", &format!("The guards cannot be measured: {error}"));
        }
    }

    /// Runs before each picture. Draws it instead, and says so, in photo mode.
    pub(crate) fn draw_photo(&mut self, encoder: &mut CommandEncoder, surface: &wgpu::TextureView) -> bool {
        let Some(gpu) = &mut self.gpu else { return false };
        self.studio.stealth.touch();
        if std::mem::replace(&mut gpu.darkroom.edition, self.studio.edition) != self.studio.edition {
            let drawn: Vec<Subject> = self.studio.groups.iter().flat_map(Subjects::drawn).collect();
            gpu.scene.set_subjects(&gpu.device, &gpu.queue, &drawn);
        }
        let Some(shot) = self.studio.shot else { return false };
        let Err(error) = self.draw_shot(&shot, encoder, surface) else { return true };
        self.studio.shot = None;
        self.notice("photo", &format!("Photo mode has stopped: {error}"));
        self.emit("photo", Value::Null);
        false
    }
}
