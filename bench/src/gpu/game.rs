//! A match whose units walk about.

use super::baselines::{Baseline, Frame};
use super::{rig::Gpu, setup::RANGE};
use crate::{Outcome, levels};
use fogline::fog::{Fog, FogInput, FogOptions};
use fogline::glam::Vec2;
use fogline::sight::{GridLayout, Probe};
use fogline::{Level, Settings, Sight, Viewer};

/// Seconds between updates, and metres that a unit walks in that time.
const DT: f32 = 0.05;
const STRIDE: f32 = 0.25;
/// Frames after which pipelines are compiled and the cache is warm.
const WARM_UP: usize = 4;

/// Metres that a unit climbs in a stride, at most.
const STEP: f32 = 0.5;
/// Floors in one place that viewers are spread over evenly, at most.
const DEEPEST: usize = 8;

/// A viewer anywhere on the level's floors.
fn viewer_on(level: &Level, random: &mut fastrand::Rng, range: f32) -> Viewer {
    loop {
        let mut viewer = Viewer::new(levels::on_ground(level, random, None), range);
        if level.has_storeys() {
            viewer.elevation = level.floors(viewer.position).get(random.usize(..DEEPEST)).copied();
        }
        if viewer.elevation.is_some() == level.has_storeys() {
            return viewer;
        }
    }
}

/// Where a unit is after a step to `point`: on the ground, or on a floor if it has an elevation.
fn step_to(level: &Level, point: Vec2, elevation: Option<f32>) -> Option<Option<f32>> {
    match elevation {
        Some(y) => level.floors(point).into_iter().find(|floor| (floor - y).abs() <= STEP).map(Some),
        None => level.ground(point).map(|_| None),
    }
}

/// Who takes part in a match.
#[derive(Clone, Copy)]
pub struct Units {
    pub viewers: usize,
    /// Metres that each viewer sees, all round.
    pub range: f32,
    /// Units that can hide, and are asked about in each update.
    pub enemies: usize,
}

impl Units {
    pub const fn viewers(viewers: usize) -> Self {
        Self { viewers, range: RANGE, enemies: 0 }
    }
}

/// Viewers and enemies spread evenly over a level's floors, and their fog. Matches with the same
/// level and units play out alike.
pub struct Match<'a> {
    pub fog: Fog,
    pub viewers: Vec<Viewer>,
    pub probes: Vec<Probe>,
    pub settings: Settings,
    pub sight: &'a Sight,
    gpu: &'a Gpu,
    /// What draws sight in place of the fog's own passes.
    baseline: Option<Box<dyn Baseline>>,
    /// The viewers' and then the enemies'.
    strides: Vec<Vec2>,
    frames: usize,
}

impl<'a> Match<'a> {
    pub fn new(gpu: &'a Gpu, sight: &'a Sight, settings: Settings, units: Units) -> Outcome<Self> {
        Self::with_budget(gpu, sight, settings, units, FogOptions::default().tile_budget)
    }

    /// A match whose fog keeps at most `budget` bytes of the map.
    pub fn with_budget(
        gpu: &'a Gpu,
        sight: &'a Sight,
        settings: Settings,
        units: Units,
        budget: u64,
    ) -> Outcome<Self> {
        let mut random = fastrand::Rng::with_seed(1);
        let viewers =
            (0..units.viewers).map(|_| viewer_on(sight.level(), &mut random, units.range)).collect();
        let mut place = || levels::on_ground(sight.level(), &mut random, None);
        let stride = |index| Vec2::from_angle(index as f32) * STRIDE;
        let mut options = FogOptions::default();
        options.tile_budget = budget;
        let mut game = Self {
            fog: Fog::new(&gpu.device, &gpu.queue, options)?,
            viewers,
            probes: (0..units.enemies).map(|id| Probe::new(id as u64, place())).collect(),
            strides: (0..units.viewers + units.enemies).map(stride).collect(),
            baseline: None,
            frames: 0,
            gpu,
            sight,
            settings,
        };
        (0..WARM_UP).for_each(|_| game.frame(1));
        Ok(game)
    }

    /// The same match, with `baseline` drawing its sight from the fog's profiles.
    pub fn drawn_by(mut self, baseline: impl Baseline + 'static) -> Self {
        self.baseline = Some(Box::new(baseline));
        self.update();
        self
    }

    pub fn layout(&self) -> GridLayout {
        GridLayout::new(self.sight.level().bounds(), self.settings.resolution)
    }

    /// Moves one unit in `every`, another share each time, and then updates.
    pub fn frame(&mut self, every: usize) {
        self.frames += 1;
        let viewers = self.viewers.iter_mut().map(|viewer| (&mut viewer.position, &mut viewer.elevation));
        let units = viewers
            .chain(self.probes.iter_mut().map(|probe| (&mut probe.position, &mut probe.elevation)))
            .zip(&mut self.strides);
        for ((position, elevation), stride) in units.skip(self.frames % every).step_by(every) {
            let ways = std::iter::successors(Some(*stride), |way| Some(Vec2::from_angle(2.4).rotate(*way)));
            let step = |way| Some((way, step_to(self.sight.level(), *position + way, *elevation)?));
            if let Some((way, height)) = ways.take(8).find_map(step) {
                (*position, *elevation, *stride) = (*position + way, height, way);
            }
        }
        self.update();
    }

    /// Draws sight for the units where they stand, waits for it, and takes the fog's answers.
    pub fn update(&mut self) {
        let (gpu @ Gpu { device, queue }, layout) = (self.gpu, self.layout());
        let mut input = FogInput::new(self.sight, &self.settings, &self.viewers);
        (input.probes, input.dt) = (&self.probes, DT);
        gpu.run(|encoder| {
            self.fog.advance(queue, encoder, DT);
            let Some(baseline) = &mut self.baseline else {
                return self.fog.update(device, queue, encoder, &input).expect("the input is valid");
            };
            let profiles = self.fog.update_profiles(device, queue, encoder, &input).ok().flatten();
            let profiles = profiles.expect("the input is valid, and the fog has compute passes");
            baseline.draw(gpu, encoder, &Frame { input: &input, layout, profiles });
        });
        while self.fog.take_sightings().is_some() || self.fog.take_explored().is_some() {}
    }

    /// The sight that was last drawn, row by row: 255 where it is lit, else 0.
    pub fn sight_texels(&self) -> Vec<u8> {
        let theirs = self.baseline.as_ref().map(|baseline| &baseline.target().view);
        let view = theirs.or(self.fog.textures().map(|textures| textures.raw));
        self.gpu.red_channel(view.expect("the fog has been updated"))
    }

    /// Prints what serves the viewers and, if `FOGLINE_PASSES` is set, where the time goes.
    pub fn explain(&self) {
        let stats = self.fog.stats();
        let passes: String =
            stats.passes.iter().map(|(pass, time)| format!(", {pass} {time:.1} ms")).collect();
        eprintln!("  {} baked, {} live, {} MiB{passes}", stats.baked, stats.live, stats.gpu_bytes >> 20);
    }
}
