//! The profile pass: what each viewer that moved sees along every direction.

use super::cache::{Cache, NO_ROW};
use super::scene::{Dispatcher, Group, Pass};
use crate::Result;
use crate::gpu::{Binder, Gpu, Image, Recorder, Slot, Table};
use crate::sight::{Observer, Sight};
use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use wgpu::StorageTextureAccess::{ReadOnly, WriteOnly};
use wgpu::TextureFormat::R32Uint;

/// As in `profile_format.wgsl`: profiles in a row, their layers, and the texels that each has beyond its directions.
const PER_ROW: u32 = 4;
const LAYERS: u32 = 4;
const SECTOR_TEXELS: u32 = 2 * 32;

/// One viewer's work, as `profile.wgsl` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Job {
    first_rows: [u32; 4],
    second_rows: [u32; 4],
    weights: [f32; 4],
    offsets_x: [f32; 4],
    offsets_z: [f32; 4],
    sweep_start: Vec2,
    slot: u32,
    layer: u32,
}

impl Job {
    fn new(slot: usize, layer: u8) -> Self {
        let (slot, layer) = (slot as u32, layer.into());
        Self { first_rows: [NO_ROW; 4], second_rows: [NO_ROW; 4], slot, layer, ..Self::zeroed() }
    }

    /// `None` if the cache has no room for the viewer's cells.
    pub fn baked(slot: usize, layer: u8, observer: &Observer, cache: &mut Cache) -> Option<Self> {
        let mut job = Self::new(slot, layer);
        for (corner, cell) in observer.cells.iter().enumerate() {
            let Some(cell) = cell else { continue };
            [job.first_rows[corner], job.second_rows[corner]] = cache.rows(cell)?;
            job.weights[corner] = cell.weight;
            [job.offsets_x[corner], job.offsets_z[corner]] = cell.offset.into();
        }
        Some(job)
    }

    pub fn unbaked(slot: usize, layer: u8, sight: &Sight, observer: &Observer) -> Self {
        let start = observer
            .eye()
            .and_then(|eye| sight.level().parts().iter().find_map(|part| part.sweep_start(eye)));
        Self { sweep_start: start.unwrap_or_default(), ..Self::new(slot, layer) }
    }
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
        const SLOTS: &[Slot] = &[Slot::Integers, Slot::Layers(ReadOnly), Slot::Layers(WriteOnly)];
        Self {
            profiles: Self::image(gpu, [1, 1]),
            binder: Binder::new(gpu, "fog.profile", wgpu::ShaderStages::COMPUTE, SLOTS, 1),
            jobs: Table::of_rows(gpu, "fog.profile.jobs"),
            no_cache: gpu.image_array(
                "fog.cache",
                [1, 1],
                Some(1),
                R32Uint,
                wgpu::TextureUsages::STORAGE_BINDING,
            ),
        }
    }

    fn image(gpu: Gpu, size: [u32; 2]) -> Image {
        gpu.image_array(
            "fog.profile.profiles",
            size,
            Some(LAYERS),
            R32Uint,
            wgpu::TextureUsages::STORAGE_BINDING,
        )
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
        self.jobs.reserve::<Job>(gpu, (rows * PER_ROW) as usize + 1)?;
        Ok(true)
    }

    pub fn record(
        &mut self,
        dispatcher: &mut Dispatcher,
        recorder: &mut Recorder,
        jobs: &Jobs,
        cache: Option<&Cache>,
    ) -> Result<()> {
        let Jobs { baked, live, traced } = jobs;
        let kinds = [("baked", baked), ("live", live), ("traced", traced)];
        let mut rows = vec![[baked.len() as u32, (baked.len() + live.len()) as u32, 0, 0]];
        rows.extend(kinds.iter().flat_map(|(_, jobs)| bytemuck::cast_slice::<Job, [u32; 4]>(jobs)));
        if rows.len() == 1 {
            return Ok(());
        }
        self.jobs.set(dispatcher.gpu, &rows)?;
        let cache = cache.map_or(&self.no_cache, |cache| &cache.image);
        let group =
            self.binder.bind(dispatcher.gpu, &[(&self.jobs).into(), cache.into(), (&self.profiles).into()]);
        let mut pass = recorder.compute("profile");
        for (entry, jobs) in kinds.into_iter().filter(|(_, jobs)| !jobs.is_empty()) {
            dispatcher.prepare(
                &mut pass,
                Pass::Profile,
                entry,
                &[Group { binder: &self.binder, group: &group }],
            );
            pass.dispatch_workgroups(jobs.len() as u32, 1, 1);
        }
        Ok(())
    }
}
