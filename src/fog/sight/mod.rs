//! Sight on the GPU. The compute passes, in order:
//!
//! 1. [`profile`]: what each viewer that moved sees in every direction, from the map's [`cache`] or the [`level`].
//! 2. [`reveal`]: a bit of sight for each texel of the [`dirty`] blocks, from the viewers in their [`bins`].
//! 3. [`readback`]: which teams see each probe.
//!
//! A viewer has one of the [`slots`] for each layer of floors in its range, so all [`charts`] share each dispatch.

mod bins;
mod cache;
mod charts;
mod dirty;
mod groups;
mod invalidation;
mod level;
mod profile;
mod readback;
mod record;
mod reveal;
mod scene;
mod slots;
mod survey;
mod viewers;

pub(super) use scene::SightShader;

use super::{FogInput, canvas::Canvas};
use crate::gpu::{Gpu, Pipelines, Recorder};
use crate::settings::Method;
use crate::sight::{Sight, Source};
use crate::{Result, team_set::bit};
use cache::Cache;
use charts::Charts;
use dirty::DirtyMask;
use groups::{Lookup, Scene};
use invalidation::{Inputs, Invalidation};
use profile::{Jobs, Profiler};
use readback::Readback;
use reveal::Revealer;
use scene::{Group, SceneUniform};
use survey::Survey;
use viewers::ViewerTable;

/// What one update is recorded with.
pub(super) struct Frame<'a, 'b> {
    pub gpu: Gpu<'a>,
    pub pipelines: &'a mut Pipelines<SightShader>,
    pub recorder: &'a mut Recorder<'b>,
    pub canvas: &'a Canvas,
    pub input: &'a FogInput<'a>,
}

/// What belongs to one canvas.
struct Surveyed {
    survey: Survey,
    dirty: DirtyMask,
}

/// The compute passes for one level.
pub(super) struct SightPasses {
    pub readback: Readback,
    /// Teams that have ever had a viewer.
    teams: u16,
    /// Those of the last update.
    inputs: Option<Inputs>,
    blur: f32,
    viewers: ViewerTable,
    charts: Charts,
    surveyed: Option<Surveyed>,
    cache: Option<Cache>,
    /// Bytes that the cache may take.
    cache_budget: u64,
    scene: Scene,
    lookup: Lookup,
    profiler: Profiler,
    revealer: Revealer,
}

impl SightPasses {
    pub fn new(gpu: Gpu, sight: &Sight, cache_budget: u64) -> Result<Self> {
        Ok(Self {
            readback: Readback::new(gpu),
            teams: 0,
            inputs: None,
            blur: 0.0,
            viewers: ViewerTable::default(),
            charts: Charts::new(gpu),
            surveyed: None,
            cache: None,
            cache_budget,
            scene: Scene::new(gpu, sight)?,
            lookup: Lookup::new(gpu),
            profiler: Profiler::new(gpu),
            revealer: Revealer::new(gpu),
        })
    }

    pub fn teams(&self) -> u16 {
        self.teams
    }

    /// The viewers whose sight comes from `source`.
    pub fn count(&self, source: Source) -> usize {
        self.viewers.count(source)
    }

    /// Whether viewers wait for room in the cache, or probes for a readback.
    pub fn wants_update(&self) -> bool {
        self.viewers.wants_update() || self.readback.wants_update()
    }

    /// Lets go of what belongs to a canvas that was replaced.
    pub fn resize(&mut self) {
        (self.surveyed, self.viewers) = Default::default();
    }

    /// Has the next update make every profile again.
    pub fn invalidate(&mut self) {
        self.viewers.invalidate();
    }

    /// Records the passes, and reveals the sight of `drawn` teams. Gives those whose sight may have changed.
    pub fn update(&mut self, frame: Frame, drawn: u16) -> Result<u16> {
        let Frame { gpu, pipelines, recorder, canvas, input } = frame;
        let jobs = self.follow(gpu, canvas, input)?;
        let Some(Surveyed { survey, dirty }) = &mut self.surveyed else { return Ok(0) };
        let changed = dirty.teams;
        self.teams |= changed;
        self.revealer.set_dirty(gpu, canvas, self.teams, &dirty.take(drawn))?;
        if changed != 0 {
            self.lookup.fill_bins(gpu, canvas, self.teams, &self.viewers)?;
        }
        self.readback.set_probes(
            gpu,
            self.charts.layers(input.sight),
            &canvas.atlas,
            input.settings,
            input.probes,
        )?;

        let uniform = SceneUniform {
            bins: self.lookup.bins.count,
            bin_shift: self.lookup.bins.shift,
            teams: self.viewers.sighted().fold(0, |teams, viewer| teams | u32::from(bit(viewer.team))),
            dirty_blocks: self.revealer.blocks,
            ..SceneUniform::new(canvas, input)
        };
        let is_reblurred = std::mem::replace(&mut self.blur, uniform.blur) != uniform.blur;
        let asks_again = changed != 0 || is_reblurred;
        let (scene, lookup) = (
            self.scene.bind(gpu, uniform, &self.charts, survey),
            self.lookup.bind(gpu, &self.profiler, survey),
        );
        let dispatcher = &mut self.scene.dispatcher(gpu, pipelines, &scene);
        let lookup = Group { binder: &self.lookup.binder, group: &lookup };
        let traced = input.sight.method() == Method::Traced;

        self.profiler.record(dispatcher, recorder, &jobs, self.cache.as_ref())?;
        self.revealer.record(dispatcher, recorder, lookup, canvas, traced, self.lookup.bins.longest);
        self.readback.record(dispatcher, recorder, lookup, canvas, input.ticket, asks_again);
        Ok(changed)
    }

    /// Records the profile pass alone, and gives its texture.
    pub fn update_profiles(&mut self, frame: Frame) -> Result<&wgpu::TextureView> {
        let jobs = self.follow(frame.gpu, frame.canvas, frame.input)?;
        if let Some(Surveyed { survey, .. }) = &self.surveyed {
            let scene = self.scene.bind(
                frame.gpu,
                SceneUniform::new(frame.canvas, frame.input),
                &self.charts,
                survey,
            );
            let dispatcher = &mut self.scene.dispatcher(frame.gpu, frame.pipelines, &scene);
            self.profiler.record(dispatcher, frame.recorder, &jobs, self.cache.as_ref())?;
        }
        Ok(&self.profiler.profiles.view)
    }

    /// Brings the level, the map and the viewers up to date, marks the dirty blocks, and gives the profiles to make.
    fn follow(&mut self, gpu: Gpu, canvas: &Canvas, input: &FogInput) -> Result<Jobs> {
        let (sight, inputs) = (input.sight, Inputs::of(input));
        let mut invalid = Invalidation::between(self.inputs.as_ref(), &inputs);
        if !self.scene.level.fits(sight) {
            // With another part, every pass is another shader.
            (self.scene, invalid.profiles) = (Scene::new(gpu, sight)?, true);
        }
        self.scene.level.follow(gpu, sight)?;
        self.viewers.slots.assign(&canvas.atlas, input.viewers);
        invalid.profiles |=
            self.profiler.reserve(gpu, self.viewers.slots.0.len(), sight.directions.len() as u32)?;
        self.inputs = Some(inputs);

        self.cache.take_if(|_| invalid.cache);
        if self.cache.is_none() && sight.method() == Method::Baked {
            self.cache = sight.map().map(|map| Cache::new(gpu, map.manifest(), self.cache_budget));
        }
        invalid.survey |= self.surveyed.is_none();
        if invalid.survey || !invalid.ground.is_empty() {
            self.readback.forget_ground();
        }
        let has_local_changes = !(invalid.ground.is_empty() && invalid.tiles.is_empty());
        if invalid.survey || invalid.sight || invalid.profiles || has_local_changes {
            self.charts.follow(gpu, &canvas.atlas, input);
        }
        let (layers, offset) = (self.charts.layers(sight), input.settings.offset);
        let Surveyed { dirty, .. } = match &mut self.surveyed {
            Some(surveyed) if !invalid.survey => {
                invalid
                    .ground
                    .iter()
                    .for_each(|&area| surveyed.survey.redo(gpu, canvas, layers, offset, area));
                surveyed
            }
            outdated => {
                invalid.sight = true;
                outdated.insert(Surveyed {
                    survey: Survey::new(gpu, canvas, layers, offset),
                    dirty: DirtyMask::new(canvas),
                })
            }
        };

        let jobs = self.viewers.update(layers, input.viewers, &invalid, self.cache.as_mut(), dirty);
        if dirty.teams != 0 {
            self.scene.viewers.set(gpu, &self.viewers.records)?;
        }
        self.cache.iter_mut().for_each(|cache| cache.flush(gpu));
        Ok(jobs)
    }
}
