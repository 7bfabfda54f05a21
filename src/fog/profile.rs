//! The profile pass: what each viewer that moved sees along every direction.

use super::cache::{Cache, NO_ROW};
use super::compute::Dispatcher;
use super::gpu::{COPIED_STORAGE, Gpu, Image, Recorder, Table};
use super::pipeline::{Binder, Slot};
use super::shaders::Shader;
use crate::Result;
use crate::sight::{Observer, Sight};
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec3Swizzles};
use wgpu::StorageTextureAccess::{ReadOnly, WriteOnly};
use wgpu::TextureFormat::{R32Uint, Rgba32Float};

/// Profiles in a row of their texture, and the texels that each has beyond its directions.
const PER_ROW: u32 = 4;
const SECTOR_TEXELS: u32 = 2 * 32;

/// One viewer's work, as `profile.wgsl` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Job {
    pub first_rows: [f32; 4],
    pub second_rows: [f32; 4],
    pub weights: [f32; 4],
    pub offsets_x: [f32; 4],
    pub offsets_z: [f32; 4],
    pub slot: f32,
    padding: [f32; 3],
}

impl Job {
    fn new(slot: usize) -> Self {
        Self { first_rows: [NO_ROW; 4], second_rows: [NO_ROW; 4], slot: slot as f32, ..Self::zeroed() }
    }

    /// `None` if the cache has no room for the viewer's cells.
    pub fn baked(slot: usize, observer: &Observer, cache: &mut Cache) -> Option<Self> {
        let mut job = Self::new(slot);
        for (corner, blend) in observer.cells().iter().enumerate() {
            let Some(blend) = blend else { continue };
            [job.first_rows[corner], job.second_rows[corner]] = cache.rows(blend)?;
            job.weights[corner] = blend.weight;
            [job.offsets_x[corner], job.offsets_z[corner]] = blend.offset.into();
        }
        Some(job)
    }

    pub fn unbaked(slot: usize, sight: &Sight, observer: &Observer) -> Self {
        let mut job = Self::new(slot);
        let eye = observer.eye().filter(|_| sight.level().mesh().is_some());
        [job.offsets_x[0], job.offsets_z[0]] =
            eye.and_then(|eye| nudge(sight, eye)).unwrap_or_default().into();
        job
    }
}

/// A mesh's columns are solid wherever a wall touches them. For an eye in such a column, this is the
/// shortest step to a free one on its own side of the wall.
fn nudge(sight: &Sight, eye: Vec3) -> Option<Vec2> {
    let columns = sight.level().columns();
    let is_free = |step: Vec2| {
        let solids = columns.solids_of(columns.index_at(eye.xz() + step));
        !solids.iter().any(|&[bottom, top]| (bottom..=top).contains(&eye.y))
    };
    let steps = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
    let steps =
        [1.0, 2.0].into_iter().flat_map(|far| steps.map(|(x, z)| Vec2::new(x as f32, z as f32) * far));
    steps.map(|step| step * columns.size).find(|&step| {
        is_free(step) && (step == Vec2::ZERO || sight.level().clear(eye, eye + step.extend(0.0).xzy()))
    })
}

/// An update's jobs, by the entry point that serves them.
#[derive(Default)]
pub(super) struct Jobs {
    pub baked: Vec<Job>,
    pub live: Vec<Job>,
    pub traced: Vec<Job>,
}

pub(super) struct Profiler {
    pub profiles: Image,
    binder: Binder,
    jobs: Table,
    /// Stands in for the cache where there is no map.
    no_cache: Image,
}

impl Profiler {
    pub fn new(gpu: Gpu) -> Self {
        const SLOTS: &[Slot] = &[Slot::Floats, Slot::Layers(ReadOnly), Slot::Layers(WriteOnly)];
        Self {
            profiles: Self::image(gpu, [1, 1]),
            binder: Binder::new(gpu, "fog.profile", wgpu::ShaderStages::COMPUTE, SLOTS, 1),
            jobs: Table::new(gpu, "fog.profile.jobs", Rgba32Float),
            no_cache: gpu.image_array("fog.cache", [1, 1], Some(1), R32Uint, COPIED_STORAGE),
        }
    }

    fn image(gpu: Gpu, size: [u32; 2]) -> Image {
        gpu.image_array("fog.profile.profiles", size, Some(4), R32Uint, wgpu::TextureUsages::STORAGE_BINDING)
    }

    /// Makes room for `viewers` profiles. Returns true if those it held are lost.
    pub fn reserve(&mut self, gpu: Gpu, viewers: usize, directions: u32) -> Result<bool> {
        let (width, rows) = (PER_ROW * (directions + SECTOR_TEXELS), (viewers as u32).div_ceil(PER_ROW));
        if self.profiles.texture.width() == width && self.profiles.texture.height() >= rows {
            return Ok(false);
        }
        let rows = (rows + rows / 4).max(16);
        gpu.fit("the viewers' profiles", width.max(rows))?;
        self.profiles = Self::image(gpu, [width, rows]);
        self.jobs.reserve::<Job>(gpu, (rows * PER_ROW) as usize)?;
        Ok(true)
    }

    pub fn record(
        &mut self,
        dispatcher: &mut Dispatcher,
        recorder: &mut Recorder,
        jobs: &Jobs,
        cache: Option<&Cache>,
    ) -> Result<()> {
        let kinds = [("baked", &jobs.baked[..]), ("live", &jobs.live[..]), ("traced", &jobs.traced[..])];
        let all = kinds.map(|kind| kind.1).concat();
        if all.is_empty() {
            return Ok(());
        }
        self.jobs.set(dispatcher.gpu, &all)?;
        let cache = cache.map_or(&self.no_cache, |cache| &cache.image);
        let group = self
            .binder
            .bind(dispatcher.gpu, &[(&self.jobs.image).into(), cache.into(), (&self.profiles).into()]);
        let mut pass = recorder.compute("profile");
        for (entry, jobs) in kinds.into_iter().filter(|kind| !kind.1.is_empty()) {
            dispatcher.prepare(&mut pass, Shader::Profile, entry, &[(&self.binder, &group)]);
            pass.dispatch_workgroups(jobs.len() as u32, 1, 1);
        }
        Ok(())
    }
}
