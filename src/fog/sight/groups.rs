//! The bind groups that the compute passes share.

use super::bins::Bins;
use super::charts::Charts;
use super::level::{SCENE_SLOTS, StoredLevel};
use super::profile::Profiler;
use super::scene::{Dispatcher, Group, SceneUniform, SightShader};
use super::survey::Survey;
use super::viewers::ViewerTable;
use crate::fog::canvas::Canvas;
use crate::gpu::{Binder, Buffer, Gpu, Pipelines, Resource, Slot, Table};
use crate::{Result, Sight};

/// Bind group 0 of every pass: the scene's uniform, the viewers, the charts and the level.
pub(super) struct Scene {
    binder: Binder,
    uniform: Buffer,
    pub viewers: Table,
    sampler: wgpu::Sampler,
    pub level: StoredLevel,
}

impl Scene {
    pub fn new(gpu: Gpu, sight: &Sight) -> Result<Self> {
        let level = StoredLevel::new(gpu, sight)?;
        let slots: Vec<_> = SCENE_SLOTS.into_iter().chain(level.bindings().map(|(slot, _)| slot)).collect();
        let sampler = wgpu::SamplerDescriptor { label: Some("fog.nearest"), ..Default::default() };
        Ok(Self {
            binder: Binder::new(gpu, "fog.scene", wgpu::ShaderStages::COMPUTE, &slots, 1),
            uniform: gpu.uniform::<SceneUniform>("fog.scene"),
            viewers: Table::of_rows(gpu, "fog.viewers"),
            sampler: gpu.counted(gpu.device.create_sampler(&sampler)),
            level,
        })
    }

    pub fn bind(
        &mut self,
        gpu: Gpu,
        uniform: SceneUniform,
        charts: &Charts,
        survey: &Survey,
    ) -> wgpu::BindGroup {
        gpu.set(&self.uniform, &[uniform]);
        let own: [Resource; SCENE_SLOTS.len()] = [
            (&self.uniform).into(),
            (&self.viewers).into(),
            (&self.sampler).into(),
            (&charts.uniform).into(),
            (&survey.grounds).into(),
        ];
        let resources: Vec<_> =
            own.into_iter().chain(self.level.bindings().map(|(_, resource)| resource)).collect();
        self.binder.bind(gpu, &resources)
    }

    pub fn dispatcher<'a>(
        &'a self,
        gpu: Gpu<'a>,
        pipelines: &'a mut Pipelines<SightShader>,
        group: &'a wgpu::BindGroup,
    ) -> Dispatcher<'a> {
        Dispatcher { gpu, pipelines, level: &self.level.wgsl, scene: Group { binder: &self.binder, group } }
    }
}

/// Bind group 1 of reveal and readback, as `lookup.wgsl` declares it.
pub(super) struct Lookup {
    pub binder: Binder,
    pub bins: Bins,
    starts: Table,
    slots: Table,
}

impl Lookup {
    pub fn new(gpu: Gpu) -> Self {
        use Slot::{Integers, Layers};
        let slots = [Layers(wgpu::StorageTextureAccess::ReadOnly), Integers, Integers, Integers];
        Self {
            binder: Binder::new(gpu, "fog.lookup", wgpu::ShaderStages::COMPUTE, &slots, 1),
            bins: Bins::default(),
            starts: Table::of_words(gpu, "fog.bins.starts"),
            slots: Table::of_words(gpu, "fog.bins.slots"),
        }
    }

    pub fn fill_bins(&mut self, gpu: Gpu, canvas: &Canvas, teams: u16, viewers: &ViewerTable) -> Result<()> {
        self.bins.fill(canvas, teams.ilog2() + 1, viewers.sighted());
        self.starts.set(gpu, &self.bins.starts)?;
        self.slots.set(gpu, &self.bins.slots)
    }

    pub fn bind(&mut self, gpu: Gpu, profiler: &Profiler, survey: &Survey) -> wgpu::BindGroup {
        let images = [&profiler.profiles, &self.starts.image, &self.slots.image, &survey.words];
        self.binder.bind(gpu, &images.map(Resource::from))
    }
}
