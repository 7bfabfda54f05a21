//! The benchmark's workload: a crowd spread over the level, of which every viewer moves in every update.

use super::side::Side;
use crate::device::Gpu;
use crate::page::now;
use fogline::glam::Vec2;
use fogline::{Level, Result, Settings, Sight, Viewer};

/// Metres that viewers step to and fro.
const STEP: Vec2 = Vec2::new(0.11, 0.07);
/// Random points that are tried for ground under each viewer.
const TRIES: usize = 64;

/// The set of teams that holds team 0 alone, which all the viewers are in.
const FIRST_TEAM: u16 = 1;

pub struct Trial {
    side: Side,
    viewers: Vec<Viewer>,
    step: Vec2,
}

fn crowd(level: &Level, count: u32, range: f32) -> Vec<Viewer> {
    let (bounds, mut random) = (level.bounds(), fastrand::Rng::with_seed(1));
    let corner = Vec2::new(bounds.min.x, bounds.min.z);
    let mut points =
        std::iter::repeat_with(|| corner + Vec2::new(random.f32(), random.f32()) * bounds.extent());
    let viewer = |id: u32| {
        let place = points.by_ref().take(TRIES).find(|&point| level.ground(point).is_some());
        let mut viewer = Viewer::new(place.unwrap_or(corner), range);
        viewer.id = id.into();
        viewer
    };
    (0..count).map(viewer).collect()
}

impl Trial {
    /// `count` viewers of that range. The fog of the trial `before`, with its pipelines, serves this one too.
    pub fn new(gpu: &Gpu, before: Option<Self>, sight: Sight, count: u32, range: f32) -> Result<Self> {
        let viewers = crowd(sight.level(), count, range);
        let mut side = before.map_or_else(|| Side::new(gpu, sight.clone()), |trial| Ok(trial.side))?;
        side.set_sight(sight);
        Ok(Self { side, viewers, step: STEP })
    }

    /// Submits `updates` updates, which are timed together.
    pub fn run(&mut self, gpu: &Gpu, settings: &Settings, updates: u32) -> Result<()> {
        let began = now();
        for _ in 0..updates {
            self.viewers.iter_mut().for_each(|viewer| viewer.position += self.step);
            self.step = -self.step;
            let mut encoder = gpu.encoder("playground.trial");
            self.side.update(gpu, &mut encoder, settings, &self.viewers, FIRST_TEAM, 0.0)?;
            gpu.submit(encoder, Some(began));
        }
        Ok(())
    }
}
