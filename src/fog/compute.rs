//! Sight on the GPU: keeps the level, the map and the viewers there, and runs the compute passes.

use super::FogInput;
use super::bins::{Bins, Dirt};
use super::cache::Cache;
use super::canvas::Canvas;
use super::geometry::Geometry;
use super::gpu::{Buffer, Gpu, Recorder, Table};
use super::pipeline::{Binder, Pipelines, Slot};
use super::profile::{Jobs, Profiler};
use super::readback::Readback;
use super::reveal::Revealer;
use super::roster::{Roster, Upheaval};
use super::shaders::{Makeup, Shader};
use super::survey::Survey;
use crate::Result;
use crate::level::{Placed, Rect};
use crate::settings::Method;
use crate::sight::Sight;
use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec3};
use wgpu::StorageTextureAccess::ReadOnly;
use wgpu::TextureFormat::{R32Float, R32Uint, Rgba32Float};

/// The uniform of `scene.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct SceneUniform {
    pub origin: Vec2,
    pub texel: f32,
    pub offset: f32,
    pub blocks: UVec2,
    pub bins: UVec2,
    pub field_origin: Vec2,
    pub field_scale: Vec2,
    pub column_origin: Vec2,
    pub column_scale: Vec2,
    pub low: Vec3,
    pub target_height: f32,
    pub high: Vec3,
    pub eye_height: f32,
    pub step: f32,
    pub reach: f32,
    pub leak: f32,
    pub blur: f32,
    pub directions: u32,
    pub interpolate: u32,
    pub bin_shift: u32,
    pub stamp: u32,
    pub blockers: u32,
    pub cuts: u32,
    pub nodes: u32,
    pub teams: u32,
    pub first_live: u32,
    pub first_traced: u32,
    pub dirty_blocks: u32,
    pub probes: u32,
    pub open_region: u32,
    pub steepest: f32,
    pub turn: Vec2,
}

/// A bind group with its layout.
pub(super) type Bound<'a> = (&'a Binder, &'a wgpu::BindGroup);

/// Readies compute passes for the present level.
pub(super) struct Dispatcher<'a> {
    pub gpu: Gpu<'a>,
    pipelines: &'a mut Pipelines,
    makeup: Makeup,
    scene: Bound<'a>,
}

impl Dispatcher<'_> {
    /// Sets the pipeline of `entry`, the scene as group 0, and `groups` after it.
    pub fn prepare(
        &mut self,
        pass: &mut wgpu::ComputePass,
        shader: fn(Makeup) -> Shader,
        entry: &'static str,
        groups: &[Bound],
    ) {
        let groups = [&[self.scene], groups].concat();
        let binders: Vec<_> = groups.iter().map(|group| group.0).collect();
        pass.set_pipeline(&self.pipelines.compute(self.gpu, shader(self.makeup), entry, &binders));
        for (group, index) in groups.iter().zip(0..) {
            pass.set_bind_group(index, group.1, &[]);
        }
    }
}

/// What every profile depends on, besides the level: the map's id, the method, the heights and the directions.
type Recipe = (Option<String>, Method, [f32; 2], u32);

/// Everything that belongs to one level.
pub(super) struct Compute {
    pub roster: Roster,
    pub readback: Readback,
    /// Teams that have ever had a viewer.
    pub teams: u16,
    geometry: Geometry,
    /// These two belong to the canvas as well.
    surveyed: Option<(Survey, Dirt)>,
    cache: Option<Cache>,
    /// Bytes that the cache may take.
    tile_budget: u64,
    recipe: Option<Recipe>,
    interpolate: bool,
    blur: f32,
    bins: Bins,
    profiler: Profiler,
    revealer: Revealer,
    uniform: Buffer,
    viewers: Table,
    starts: Table,
    entries: Table,
    sampler: wgpu::Sampler,
    scene: Binder,
    lookup: Binder,
}

impl Compute {
    pub fn new(gpu: Gpu, sight: &Sight, tile_budget: u64) -> Result<Self> {
        use Slot::{Floats, Integers, Layers, NearestSampler, Uniform};
        const SCENE: &[Slot] =
            &[Uniform, Floats, Integers, Floats, Integers, Floats, Floats, Floats, NearestSampler];
        const LOOKUP: &[Slot] = &[Layers(ReadOnly), Integers, Floats, Integers, Floats];
        let sampler =
            wgpu::SamplerDescriptor { label: Some("fog.nearest"), lod_max_clamp: 0.0, ..Default::default() };
        Ok(Self {
            roster: Roster::default(),
            readback: Readback::new(gpu),
            teams: 0,
            geometry: Geometry::new(gpu, sight.level())?,
            surveyed: None,
            cache: None,
            tile_budget,
            recipe: None,
            interpolate: true,
            blur: 0.0,
            bins: Bins::default(),
            profiler: Profiler::new(gpu),
            revealer: Revealer::new(gpu),
            uniform: gpu.uniform::<SceneUniform>("fog.scene"),
            viewers: Table::new(gpu, "fog.viewers", Rgba32Float),
            starts: Table::new(gpu, "fog.bins.starts", R32Uint),
            entries: Table::new(gpu, "fog.bins.entries", R32Float),
            sampler: gpu.counted(gpu.device.create_sampler(&sampler)),
            scene: Binder::new(gpu, "fog.scene", wgpu::ShaderStages::COMPUTE, SCENE, 1),
            lookup: Binder::new(gpu, "fog.lookup", wgpu::ShaderStages::COMPUTE, LOOKUP, 1),
        })
    }

    /// Lets go of what belongs to a canvas that was replaced.
    pub fn resize(&mut self) {
        self.surveyed = None;
    }

    /// Has the next update make every profile again.
    pub fn invalidate(&mut self) {
        self.roster.invalidate();
    }

    /// Brings the level, blockers and map up to date, and says what that changes for viewers.
    fn follow(&mut self, gpu: Gpu, canvas: &Canvas, input: &FogInput) -> Result<Upheaval> {
        let (sight, settings) = (input.sight, input.settings);
        let (level, manifest) = (sight.level(), sight.map().map(|map| map.manifest()));
        let heights = [sight.eye_height(), sight.target_height()];
        let recipe = (
            manifest.map(|manifest| manifest.id.clone()),
            sight.method(),
            heights,
            sight.directions.len() as u32,
        );
        let mut upheaval = Upheaval {
            profiles: self.profiler.reserve(gpu, input.viewers.len(), recipe.3)?
                || self.recipe.as_ref() != Some(&recipe),
            sight: std::mem::replace(&mut self.interpolate, settings.interpolate) != settings.interpolate,
            places: Vec::new(),
        };
        let old = self.recipe.replace(recipe.clone());
        if old.as_ref().is_none_or(|old| old.0 != recipe.0) {
            self.cache = None;
        }
        if self.cache.is_none() && sight.method() == Method::Baked {
            self.cache = manifest.map(|manifest| Cache::new(gpu, manifest, self.tile_budget));
        }
        if old.is_none_or(|old| old.2 != heights) {
            self.surveyed = None;
            self.readback.forget_ground();
        }

        let breached = !level.is_same(&self.geometry.level);
        if breached {
            let (now, before) = (level.breaches(), self.geometry.level.breaches());
            let margin = level.columns().size + settings.offset;
            let only_in = |these: &[Rect], those: &[Rect]| -> Vec<Rect> {
                let changed = these.iter().filter(|rect| !those.contains(rect));
                changed.map(|rect| Rect { min: rect.min - margin, max: rect.max + margin }).collect()
            };
            upheaval.places = [only_in(now, before), only_in(before, now)].concat();
            self.geometry.set_breaches(gpu, level)?;
            self.readback.forget_ground();
        }
        match &mut self.surveyed {
            Some((survey, _)) if level.walls().is_none() || survey.offset == settings.offset => {
                upheaval.sight |= std::mem::replace(&mut survey.offset, settings.offset) != settings.offset;
                upheaval.places.iter().for_each(|&place| survey.redo(gpu, canvas, sight, place));
            }
            surveyed => {
                *surveyed = Some((Survey::new(gpu, canvas, sight, settings.offset), Dirt::new(canvas)));
                upheaval.sight = true;
            }
        }

        let (now, before) = (sight.placed_blockers(), &self.geometry.placed);
        if breached || now != before {
            let moved = (0..now.len().max(before.len())).filter(|&index| now.get(index) != before.get(index));
            let footprint = |placed: &Placed| {
                let (center, radius) = (placed.blocker.center, placed.blocker.radius());
                Rect { min: center - radius, max: center + radius }
            };
            upheaval
                .places
                .extend(moved.flat_map(|index| [now.get(index), before.get(index)]).flatten().map(footprint));
            self.geometry.set_blockers(gpu, now)?;
        }
        Ok(upheaval)
    }

    /// Takes in the viewers, marks the blocks that they change, and returns the profiles to make.
    fn follow_viewers(&mut self, gpu: Gpu, canvas: &Canvas, input: &FogInput) -> Result<Jobs> {
        let upheaval = self.follow(gpu, canvas, input)?;
        let Some((_, dirt)) = &mut self.surveyed else { return Ok(Jobs::default()) };
        let jobs = self.roster.update(input.sight, input.viewers, &upheaval, self.cache.as_mut(), dirt);
        if dirt.teams != 0 {
            self.viewers.set(gpu, &self.roster.records)?;
        }
        if let Some(cache) = &mut self.cache {
            cache.flush(gpu);
        }
        Ok(jobs)
    }

    fn bind_scene(&mut self, gpu: Gpu) -> wgpu::BindGroup {
        let resources = [
            &[(&self.uniform).into()],
            &self.geometry.resources()[..],
            &[(&self.viewers.image).into(), (&self.sampler).into()],
        ];
        self.scene.bind(gpu, &resources.concat())
    }

    /// Records the profile, reveal and readback passes. Returns the teams whose sight may have changed.
    pub fn update(
        &mut self,
        gpu: Gpu,
        pipelines: &mut Pipelines,
        recorder: &mut Recorder,
        canvas: &Canvas,
        input: &FogInput,
    ) -> Result<u16> {
        let jobs = self.follow_viewers(gpu, canvas, input)?;
        let Some((_, dirt)) = &mut self.surveyed else { return Ok(0) };
        let changed = dirt.teams;
        self.teams |= changed;
        self.revealer.set_dirty(gpu, canvas, self.teams, &dirt.take())?;
        if changed != 0 {
            self.bins.fill(canvas, self.teams.ilog2() + 1, self.roster.sighted());
            self.starts.set(gpu, &self.bins.starts)?;
            self.entries.set(gpu, &self.bins.entries)?;
        }
        self.readback.set_probes(gpu, input.sight, input.settings, input.probes)?;
        let uniform = self.describe(canvas, input, &jobs);
        let reblurred = std::mem::replace(&mut self.blur, uniform.blur) != uniform.blur;
        gpu.set(&self.uniform, &[uniform]);

        let scene = self.bind_scene(gpu);
        let Some((survey, _)) = &self.surveyed else { return Ok(0) };
        let lookup = [
            &self.profiler.profiles,
            &self.starts.image,
            &self.entries.image,
            &survey.tiles,
            &survey.grounds,
        ];
        let lookup = self.lookup.bind(gpu, &lookup.map(Into::into));
        let (makeup, lookup) = (Makeup::of(input.sight.level()), (&self.lookup, &lookup));
        let dispatcher = &mut Dispatcher { gpu, pipelines, makeup, scene: (&self.scene, &scene) };
        let traced = input.sight.method() == Method::Traced;

        self.profiler.record(dispatcher, recorder, &jobs, self.cache.as_ref())?;
        self.revealer.record(dispatcher, recorder, lookup, canvas, (traced, self.bins.longest));
        self.readback.record(dispatcher, recorder, lookup, canvas, (input.ticket, changed != 0 || reblurred));
        Ok(changed)
    }

    /// Records the profile pass alone, and returns its texture.
    pub fn update_profiles(
        &mut self,
        gpu: Gpu,
        pipelines: &mut Pipelines,
        recorder: &mut Recorder,
        canvas: &Canvas,
        input: &FogInput,
    ) -> Result<&wgpu::TextureView> {
        let jobs = self.follow_viewers(gpu, canvas, input)?;
        gpu.set(&self.uniform, &[self.describe(canvas, input, &jobs)]);
        let (makeup, scene) = (Makeup::of(input.sight.level()), self.bind_scene(gpu));
        let dispatcher = &mut Dispatcher { gpu, pipelines, makeup, scene: (&self.scene, &scene) };
        self.profiler.record(dispatcher, recorder, &jobs, self.cache.as_ref())?;
        Ok(&self.profiler.profiles.view)
    }

    fn describe(&self, canvas: &Canvas, input: &FogInput, jobs: &Jobs) -> SceneUniform {
        let (sight, settings, layout) = (input.sight, input.settings, canvas.layout);
        let (level, columns, tolerance) = (sight.level(), sight.level().columns(), sight.tolerance());
        // With no map, what errs is the sweep, by about a column.
        let grain = columns.size.max_element().min(1.0);
        // Sweeps sample every rise of such terrain, and each is about as wide as blending can err.
        // Wall tiles on it may be thinner, since the profile pass walks them itself.
        let coarse = level.heightfield().is_some_and(|field| {
            let spacing = field.spacing.min_element();
            (level.walls().is_some() || columns.size == field.spacing)
                && spacing >= (tolerance.reach / 2.5).max(0.4)
        });
        SceneUniform {
            origin: layout.origin,
            texel: layout.texel,
            offset: settings.offset,
            blocks: canvas.blocks,
            bins: self.bins.count,
            field_origin: level.heightfield().map_or(Vec2::ZERO, |field| field.origin),
            field_scale: self.geometry.field_scale,
            column_origin: columns.origin,
            column_scale: columns.size.recip(),
            low: level.bounds().min,
            target_height: sight.target_height(),
            high: level.bounds().max,
            eye_height: sight.eye_height(),
            step: sight.map().map_or(0.0, |map| map.manifest().step()),
            reach: if sight.map().is_some() { tolerance.reach } else { 3.0 * grain },
            leak: if sight.map().is_some() { tolerance.leak } else { 3.0 * grain },
            blur: settings.sigma * (settings.iterations as f32).sqrt() / layout.texel,
            directions: sight.directions.len() as u32,
            interpolate: settings.interpolate.into(),
            bin_shift: self.bins.shift,
            stamp: canvas.stamp,
            blockers: self.geometry.placed.len() as u32,
            cuts: level.cuts().len() as u32,
            nodes: self.geometry.node_count,
            teams: self.roster.sighted().fold(0, |teams, (_, team, _)| teams | 1 << team),
            first_live: jobs.baked.len() as u32,
            first_traced: (jobs.baked.len() + jobs.live.len()) as u32,
            dirty_blocks: self.revealer.blocks,
            probes: input.probes.len() as u32,
            open_region: if coarse { self.geometry.largest_region.into() } else { 0 },
            steepest: self.geometry.steepest,
            turn: sight.directions[1 % sight.directions.len()],
        }
    }
}
