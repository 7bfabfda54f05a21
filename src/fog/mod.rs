//! Fog on the GPU, as passes that borrow the host's device, queue and encoder.
//!
//! A [`Fog`] never submits, blocks or polls. Each frame, call
//! [`Game::update_with`](crate::rules::Game::update_with), and then draw with [`project`](Fog::project)
//! or from a material ([`material_wgsl`]). `examples/host_renderer` shows both.
//!
//! A host with rules of its own calls [`advance`](Fog::advance) each frame and [`update`](Fog::update)
//! when sight is due. Answers come back later, through [`take_sightings`](Fog::take_sightings) and
//! [`take_explored`](Fog::take_explored).

// An update goes through these in order: `sight` or `cpu` fills the `canvas` with bits, `picture` makes
// fog of them, and `output` hands that to the host.
mod canvas;
mod cpu;
mod output;
mod picture;
mod shaders;
mod sight;
mod tools;
mod types;

pub use output::{FogSample, ProjectInput, Samples};
pub use shaders::material_wgsl;
pub use types::{FogInput, FogOptions, FogStats, FogTextures};

use crate::atlas::{Atlas, Sheet};
use crate::gpu::{Disposal, Gpu, Ledger, Pipelines, Recorder, Timings};
use crate::level::Position;
use crate::settings::Options;
use crate::shells::Known;
use crate::sight::{GridLayout, Sight, Sighting, Source};
use crate::team_set::bit;
use crate::{Error, Level, Result, Settings, limits};
use canvas::Canvas;
use cpu::{CpuSight, Uploads};
use glam::{Vec2, Vec3};
use output::{Material, Projector};
use picture::{Changes, Laid, Memory, Picture};
use sight::{Frame, SightPasses, SightShader};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use tools::Tools;

/// The fog of one level for all teams: sight, memory, blur, fade, projection and readback.
pub struct Fog {
    id: u64,
    options: FogOptions,
    ledger: Arc<Ledger>,
    tools: Tools,
    timings: Timings,
    material: Material,
    projector: Projector,
    memory: Memory,
    uploads: Uploads,
    /// The teams whose sight the host has uploaded. Their viewers are not drawn.
    host_teams: u16,
    cpu: CpuSight,
    sight_pipelines: Pipelines<SightShader>,
    /// Names its explored state from one [`start_over`](Self::start_over) to the next; 0 before any.
    serial: u64,
    /// The last settings that were found valid.
    checked: Option<Settings>,
    level: Option<Level>,
    picture: Option<Picture>,
    compute: Option<SightPasses>,
    /// Whether the latest sight had rules that the compute passes do not know.
    needs_cpu: bool,
}

impl std::fmt::Debug for Fog {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Fog").field("options", &self.options).finish_non_exhaustive()
    }
}

impl Fog {
    /// Fog with no level yet. Pipelines are compiled when they are first used.
    ///
    /// WebGPU's default limits are enough, or WebGL2's without [`FogOptions::compute`].
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, options: FogOptions) -> Result<Self> {
        if options.compute && !FogOptions::for_device(device).compute {
            let way_out = "ask for WebGPU's default limits, or use FogOptions::for_device";
            return Err(Error::Gpu(format!("this device cannot run the compute passes: {way_out}")));
        }
        let ledger =
            Ledger::new(if options.destroy_replaced { Disposal::WhenToldOrDropped } else { Disposal::Never })
                .into();
        let gpu = Gpu { device, queue, ledger: &ledger };
        let tools = Tools::new(gpu);
        Ok(Self {
            id: next_serial(),
            options,
            timings: Timings::new(gpu),
            material: Material::new(gpu, &tools),
            projector: Projector::new(gpu),
            memory: Memory::default(),
            uploads: Uploads::default(),
            host_teams: 0,
            cpu: CpuSight::default(),
            sight_pipelines: Pipelines::default(),
            serial: 0,
            checked: None,
            level: None,
            picture: None,
            compute: None,
            needs_cpu: false,
            tools,
            ledger,
        })
    }

    /// Records one update of sight. It works only on what differs from the last input, so keep the
    /// viewers in a steady order. Submit `encoder` before the next update.
    ///
    /// Another level forgets what was explored; another resolution keeps it, and so do the floors that an edit leaves.
    pub fn update(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        input: &FogInput,
    ) -> Result<()> {
        let ledger = self.ledger.clone();
        let (gpu, settings) = (Gpu { device, queue, ledger: &ledger }, input.settings);
        let sight = input.sight.or_by(settings.method);
        let input = &FogInput { sight: &sight, ..*input };
        self.check(input)?;
        self.choose_for(&sight);
        self.fit(gpu, input)?;
        let computes = self.computes();
        let Self { tools, memory, picture: Some(picture), .. } = self else { return Ok(()) };
        let recorder = &mut Recorder { encoder, timings: &mut self.timings };
        picture.canvas.stamp += 1;

        let canvas = &picture.canvas;
        let (mut changed, mut teams) = (0, 0);
        if let Some(compute) = &mut self.compute {
            let frame = Frame { gpu, pipelines: &mut self.sight_pipelines, recorder, canvas, input };
            (changed, teams) = (compute.update(frame, !self.host_teams)?, compute.teams());
        } else {
            self.cpu.draw(input, !self.host_teams, &mut self.uploads);
            self.cpu.answer(input);
        }
        changed |= self.uploads.write(gpu, canvas);
        teams |= self.uploads.teams();
        let remembering = if settings.memory { teams } else { 0 };
        let replaced = memory.prepare(gpu, canvas, sight.level(), remembering, computes);
        let forgotten = if settings.memory { memory.regrow(seconds(input.dt), settings.regrowth) } else { 0 };
        let changes = Changes { changed, teams, replaced, forgotten };
        memory.set_busy(computes && settings.memory && (changed != 0 || replaced));
        let faded = picture.fade.progress();
        let is_redrawn = picture.plan(gpu, settings, input.view, &changes);
        if is_redrawn {
            picture.record(gpu, tools, recorder, memory, &changes);
        }
        let known = input.known.unwrap_or(Known { level: sight.level(), blockers: sight.blockers() });
        picture.shells.follow(gpu, known, &picture.canvas)?;
        picture.shells.record(gpu, tools, recorder, &picture.canvas, is_redrawn.then_some(faded));

        self.material.set_look(settings, &picture.canvas.atlas.sheet, picture.textures().blurred_size);
        self.material.bind(gpu, tools, picture);
        self.material.advance(queue, 0.0, picture.fade.progress());
        Ok(())
    }

    fn check(&mut self, input: &FogInput) -> Result<()> {
        if self.checked.as_ref() != Some(input.settings) {
            input.settings.validate()?;
            self.checked = Some(input.settings.clone());
        }
        limits::check("viewers", input.viewers.len() as u64, limits::VIEWERS)?;
        limits::check("probes", input.probes.len() as u64, limits::PROBES)?;
        input.viewers.iter().try_for_each(|viewer| check_team(viewer.team))
    }

    /// Makes what belongs to the level and its atlas, if either is new.
    fn fit(&mut self, gpu: Gpu, input: &FogInput) -> Result<()> {
        let level = input.sight.level();
        let same_level = self.level.as_ref().is_some_and(|known| known.has_geometry_of(level));
        let before = self.picture.as_ref().filter(|_| same_level).map(|picture| &picture.canvas.atlas);
        let (computes, has_passes) = (self.computes(), self.compute.is_some());
        if let Some(atlas) =
            before.filter(|atlas| atlas.fits(level, input.settings) && computes == has_passes)
        {
            return self.uploads.check(atlas.sheet.layout);
        }
        let atlas = Atlas::new(level, input.settings);
        let layout = atlas.sheet.layout;
        self.uploads.check(layout)?;
        gpu.fit("the fog's resolution", layout.width.max(layout.height).next_multiple_of(canvas::BLOCK))?;
        if !same_level || computes != has_passes {
            let budget = self.options.tile_budget;
            self.compute = computes.then(|| SightPasses::new(gpu, input.sight, budget)).transpose()?;
            self.level = Some(level.clone());
        }
        let canvas = Canvas::new(gpu, atlas, computes);
        self.memory.resize(gpu, &canvas, before.map(|atlas| &atlas.sheet));
        self.uploads.resize();
        self.compute.iter_mut().for_each(SightPasses::resize);
        self.picture = Some(Picture::new(gpu, canvas, level));
        Ok(())
    }

    /// Gives a team's sight for the next update: the bytes of
    /// [`Game::team_sight`](crate::rules::Game::team_sight) at the settings' resolution, or none if it
    /// sees nothing. It stands until it is given again, and that team's viewers are no longer drawn.
    pub fn upload_sight(&mut self, team: u8, bytes: &[u8]) {
        self.host_teams |= bit(team);
        self.uploads.set(team, bytes);
    }

    /// Takes the sight that a game has drawn for a team, unless the host has uploaded its own.
    pub(crate) fn offer_sight(&mut self, team: u8, bytes: &[u8]) {
        if self.host_teams & bit(team) == 0 {
            self.uploads.set(team, bytes);
        }
    }

    /// Tells it from every other fog.
    pub(crate) fn id(&self) -> u64 {
        self.id
    }

    pub(crate) fn computes(&self) -> bool {
        self.options.compute && !self.needs_cpu
    }

    /// Chooses whether the compute passes or the CPU work `sight` out. Says whether that has changed.
    pub(crate) fn choose_for(&mut self, sight: &Sight) -> bool {
        let computed = self.computes();
        self.needs_cpu = sight.needs_cpu();
        if computed != self.computes() {
            self.uploads.keep_only(self.host_teams);
            self.cpu = CpuSight::default();
        }
        computed != self.computes()
    }

    /// Forgets explored state and the answers that are on their way, for a game to replace them.
    pub(crate) fn start_over(&mut self) {
        self.serial = next_serial();
        self.memory.reset();
        self.compute.iter_mut().for_each(|compute| compute.readback.cancel());
    }

    /// Names the explored state of `teams` in this fog, until it next [starts over](Self::start_over).
    pub(crate) fn link(&self, teams: u16) -> u64 {
        self.serial << u16::BITS | u64::from(teams)
    }

    /// Moves the fade and the clouds on by `dt` seconds, and records the copies of explored state
    /// and timings that are due. Call it once a frame, before [`update`](Self::update).
    pub fn advance(&mut self, queue: &wgpu::Queue, encoder: &mut wgpu::CommandEncoder, dt: f32) {
        self.ledger.destroy_retired();
        self.timings.collect(encoder);
        self.memory.mirror(encoder, seconds(dt));
        if let Some(picture) = &mut self.picture {
            picture.fade.advance(seconds(dt));
            self.material.advance(queue, seconds(dt), picture.fade.progress());
        }
    }

    /// Stops or restarts the clouds' drift, for players who ask for reduced motion.
    pub fn set_still(&mut self, still: bool) {
        self.material.still = still;
    }

    /// Draws the scene under the fog, in one draw. One submission can hold 16 projections.
    pub fn project(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        input: &ProjectInput,
    ) {
        let gpu = Gpu { device, queue, ledger: &self.ledger };
        let recorder = &mut Recorder { encoder, timings: &mut self.timings };
        self.projector.record(gpu, recorder, &mut self.tools.pipelines, &self.material, input);
    }

    /// The layout of the bind group that [`material_wgsl`] declares. It never changes.
    pub fn material_layout(&self) -> &wgpu::BindGroupLayout {
        &self.material.binder.layout
    }

    /// That bind group. An update may replace it, so ask for it on each frame.
    pub fn material_bind_group(&self) -> &wgpu::BindGroup {
        &self.material.group
    }

    /// The oldest answer that has come: an update's ticket, and a sighting for each of its probes,
    /// in their order. While four answers wait to be taken, further updates get none.
    /// Without [`FogOptions::compute`] the CPU answers, by each probe's exact point whatever its threshold.
    pub fn take_sightings(&mut self) -> Option<(u64, Vec<Sighting>)> {
        self.compute.as_mut().map_or_else(|| self.cpu.take(), |compute| compute.readback.take())
    }

    /// A copy of one team's explored state, if one has come: a byte a texel, 255 where it is in
    /// sight and 0 where it is unexplored. State that changes is copied twice a second. There are
    /// no copies without [`FogOptions::compute`].
    pub fn take_explored(&mut self) -> Option<(u8, GridLayout, Vec<u8>)> {
        let (team, bytes) = self.memory.take()?;
        Some((team, self.picture.as_ref()?.canvas.layout, bytes))
    }

    /// Replaces a team's explored state at the next update. It is resampled if `layout` is not the fog's. Upper
    /// floors are read from any layout that other settings give the same floors; from any other, only the ground is.
    pub fn load_explored(&mut self, team: u8, layout: GridLayout, bytes: &[u8]) -> Result<()> {
        check_team(team)?;
        let GridLayout { width, height, .. } = layout;
        if bytes.is_empty() || bytes.len() as u64 != u64::from(width) * u64::from(height) {
            return Err(Error::invalid(format!(
                "explored state of {width} × {height} was given {} bytes",
                bytes.len()
            )));
        }
        self.memory.load(team, Laid::Out(layout), bytes);
        Ok(())
    }

    /// The same for a game, which knows where each floor lies in its `bytes`.
    pub(crate) fn load_sheet(&mut self, team: u8, sheet: &Sheet, bytes: &[u8]) {
        self.memory.load(team, Laid::On(sheet.clone()), bytes);
    }

    /// Forgets, at the next update, what every team has explored and does not see.
    pub fn reset_explored(&mut self) {
        self.memory.reset();
    }

    /// Whether it needs another update even if the input stays the same: viewers wait for room in
    /// the cache, probes for a readback, or explored state to be loaded or reset.
    pub fn wants_update(&self) -> bool {
        self.picture.is_none()
            || self.memory.wants_update()
            || self.compute.as_ref().is_some_and(SightPasses::wants_update)
    }

    /// Whether the fog has caught up with the last input: it wants no update, the fade is over, and
    /// sightings and explored state have come. Tiles that have yet to come are not waited for.
    pub fn is_settled(&self) -> bool {
        !self.wants_update()
            && self.picture.as_ref().is_some_and(|picture| picture.fade.is_settled())
            && self.memory.is_settled()
            && self.compute.as_ref().is_none_or(|compute| compute.readback.is_settled())
    }

    /// Has the next update work out every viewer afresh, as benchmarks need.
    #[doc(hidden)]
    pub fn invalidate(&mut self) {
        self.compute.iter_mut().for_each(SightPasses::invalidate);
    }

    /// Records the profile pass alone and returns its texture, which `profile_format.wgsl` describes. The
    /// benchmark's baselines draw from it. The fog's own sight is left out of date.
    #[doc(hidden)]
    pub fn update_profiles(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        input: &FogInput,
    ) -> Result<Option<&wgpu::TextureView>> {
        let ledger = self.ledger.clone();
        let gpu = Gpu { device, queue, ledger: &ledger };
        self.check(input)?;
        self.fit(gpu, input)?;
        let (Some(compute), Some(Picture { canvas, .. })) = (&mut self.compute, &self.picture) else {
            return Ok(None);
        };
        let recorder = &mut Recorder { encoder, timings: &mut self.timings };
        compute
            .update_profiles(Frame { gpu, pipelines: &mut self.sight_pipelines, recorder, canvas, input })
            .map(Some)
    }

    /// Reads the fog of the teams shown on the ground at `points`, (x, z). It is for tools and tests: each call
    /// creates GPU objects.
    pub fn sample(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        points: &[Vec2],
    ) -> Samples {
        self.sample_places(device, queue, encoder, points.iter().map(|&point| point.into()).collect())
    }

    /// As [`sample`](Self::sample), on the highest floor at or just below each of `points`.
    pub fn sample_at(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        points: &[Vec3],
    ) -> Samples {
        self.sample_places(device, queue, encoder, points.iter().map(|&point| point.into()).collect())
    }

    fn sample_places(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        places: Vec<Position>,
    ) -> Samples {
        // What the samples hold is theirs, and is not counted as the fog's.
        let gpu = Gpu { device, queue, ledger: &Arc::default() };
        let recorder = &mut Recorder { encoder, timings: &mut self.timings };
        output::record_samples(gpu, recorder, &mut self.tools, self.picture.as_ref(), &places)
    }

    /// The fog before and after the blur; `None` before the first update. An update may replace
    /// the views, which compare unequal then.
    pub fn textures(&self) -> Option<FogTextures<'_>> {
        self.picture.as_ref().map(Picture::textures)
    }

    /// What it holds and how long its passes take.
    pub fn stats(&self) -> FogStats {
        let count = |source| self.compute.as_ref().map_or(0, |compute| compute.count(source));
        FogStats {
            gpu_bytes: self.ledger.bytes.load(Relaxed),
            gpu_objects: self.ledger.objects.load(Relaxed),
            passes: self.timings.latest.clone(),
            baked: count(Source::Baked),
            live: count(Source::Live),
            waiting: count(Source::Waiting),
            traced: count(Source::Traced),
            discs: count(Source::Disc),
            blind: count(Source::Blind),
        }
    }
}

/// A number above 0 that no other call gives.
fn next_serial() -> u64 {
    static SERIALS: AtomicU64 = AtomicU64::new(1);
    SERIALS.fetch_add(1, Relaxed)
}

fn check_team(team: u8) -> Result<()> {
    if u64::from(team) >= limits::TEAMS {
        return Err(Error::invalid(format!(
            "there is no team {team}: teams run from 0 to {}",
            limits::TEAMS - 1
        )));
    }
    Ok(())
}

/// A time step that clocks can add: NaN and negative ones count as 0.
fn seconds(dt: f32) -> f32 {
    if dt > 0.0 { dt.min(1e6) } else { 0.0 }
}
