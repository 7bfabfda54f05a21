//! The reveal pass: from profiles to a bit of sight for each texel and team.

use super::canvas::Canvas;
use super::compute::{Bound, Dispatcher};
use super::gpu::{Buffer, Gpu, Recorder, Table};
use super::pipeline::{Binder, Slot};
use super::shaders::Shader;
use crate::Result;
use wgpu::{
    BufferUsages, StorageTextureAccess,
    TextureFormat::{R32Uint, Rg32Uint},
};

/// As in `reveal.wgsl`: workgroups in a row, and viewers in a round of `refine` and `refine_traced`.
const ROW: u32 = 4096;
const ROUND: u32 = 384;
const TRACED_ROUND: u32 = 64;
/// Patches and tiles in a block, and in a workgroup of `screen` and of `refine`.
const PATCHES_IN_BLOCK: u32 = 4;
const TILES_IN_BLOCK: u32 = 32;
const LANES: u32 = 32;
/// Bytes of a queue's head, of a queued patch, of a queued tile and of a block's damage.
const HEAD: u64 = 20;
const PATCH: u64 = 8;
const TILE: u64 = 16;
const DAMAGE: u64 = 8;
/// Bytes of the dispatch size with which a head begins.
const DISPATCH: u64 = 12;
/// The order of the queues' heads.
const PATCH_QUEUE: u64 = 0;
const TILE_QUEUE: u64 = 1;

pub(super) struct Revealer {
    binder: Binder,
    dirty: Table,
    /// The heads of the queues of patches and of tiles, and then their items.
    queues: Buffer,
    patches: Buffer,
    pending: Buffer,
    /// What changed in each block of each team.
    damage: Buffer,
    /// A copy of a queue's head, since a dispatch cannot write the buffer that sizes it.
    indirect: Buffer,
    pub blocks: u32,
}

impl Revealer {
    pub fn new(gpu: Gpu) -> Self {
        const SLOTS: &[Slot] = &[
            Slot::Integers,
            Slot::WrittenBuffer,
            Slot::WrittenBuffer,
            Slot::Storage(R32Uint, StorageTextureAccess::ReadWrite),
            Slot::Storage(Rg32Uint, StorageTextureAccess::WriteOnly),
            Slot::WrittenBuffer,
            Slot::WrittenBuffer,
        ];
        Self {
            binder: Binder::new(gpu, "fog.reveal", wgpu::ShaderStages::COMPUTE, SLOTS, 1),
            dirty: Table::new(gpu, "fog.reveal.dirty", R32Uint),
            queues: gpu.buffer("fog.reveal.queues", 2 * HEAD, BufferUsages::STORAGE | BufferUsages::COPY_SRC),
            patches: gpu.buffer("fog.reveal.patches", PATCH, BufferUsages::STORAGE),
            pending: gpu.buffer("fog.reveal.pending", TILE, BufferUsages::STORAGE),
            damage: gpu.buffer("fog.reveal.damage", DAMAGE, BufferUsages::STORAGE),
            indirect: gpu.buffer("fog.reveal.indirect", DISPATCH, BufferUsages::INDIRECT),
            blocks: 0,
        }
    }

    /// Takes the blocks to work on. The queues have room for every tile of every team in `teams`.
    pub fn set_dirty(&mut self, gpu: Gpu, canvas: &Canvas, teams: u16, blocks: &[u32]) -> Result<()> {
        self.blocks = blocks.len() as u32;
        let most = u64::from(canvas.blocks.element_product() * teams.count_ones());
        gpu.reserve(&mut self.patches, "fog.reveal.patches", most * u64::from(PATCHES_IN_BLOCK) * PATCH);
        gpu.reserve(&mut self.pending, "fog.reveal.pending", most * u64::from(TILES_IN_BLOCK) * TILE);
        let up_to_last_team =
            u64::from(canvas.blocks.element_product() * (u16::BITS - teams.leading_zeros()));
        gpu.reserve(&mut self.damage, "fog.reveal.damage", up_to_last_team * DAMAGE);
        self.dirty.set(gpu, blocks)
    }

    /// `longest` is the most viewers in one bin.
    pub fn record(
        &mut self,
        dispatcher: &mut Dispatcher,
        recorder: &mut Recorder,
        lookup: Bound,
        canvas: &Canvas,
        (traced, longest): (bool, u32),
    ) {
        if self.blocks == 0 {
            return;
        }
        let (entry, round, tiles_in_group) =
            if traced { ("refine_traced", TRACED_ROUND, 1) } else { ("refine", ROUND, LANES) };
        let patches_in_group = LANES * PATCHES_IN_BLOCK / TILES_IN_BLOCK;
        dispatcher
            .gpu
            .set(&self.queues, &[patches_in_group, tiles_in_group].map(|items| [0, 0, 1, items, 0]));
        let resources = [
            (&self.dirty.image).into(),
            (&self.queues).into(),
            (&self.pending).into(),
            (&canvas.bits).into(),
            (&canvas.stamps).into(),
            (&self.patches).into(),
            (&self.damage).into(),
        ];
        let group = self.binder.bind(dispatcher.gpu, &resources);
        let groups = [lookup, (&self.binder, &group)];

        let mut pass = recorder.compute("reveal");
        dispatcher.prepare(&mut pass, Shader::Reveal, "screen", &groups);
        dispatch(&mut pass, self.blocks * PATCHES_IN_BLOCK);
        drop(pass);

        let mut pass = self.serve(recorder, PATCH_QUEUE);
        dispatcher.prepare(&mut pass, Shader::Reveal, "classify", &groups);
        pass.dispatch_workgroups_indirect(&self.indirect.buffer, 0);
        drop(pass);

        let mut pass = self.serve(recorder, TILE_QUEUE);
        dispatcher.prepare(&mut pass, Shader::Reveal, entry, &groups);
        for _ in 0..longest.div_ceil(round) {
            pass.dispatch_workgroups_indirect(&self.indirect.buffer, 0);
        }
        dispatcher.prepare(&mut pass, Shader::Reveal, "stamp", &groups);
        dispatch(&mut pass, self.blocks);
    }

    /// Begins a pass in which `indirect` sizes a dispatch for the items of `queue`.
    fn serve<'a>(&self, recorder: &'a mut Recorder, queue: u64) -> wgpu::ComputePass<'a> {
        let Self { queues, indirect, .. } = self;
        recorder.encoder.copy_buffer_to_buffer(&queues.buffer, queue * HEAD, &indirect.buffer, 0, DISPATCH);
        recorder.compute("reveal")
    }
}

/// Dispatches an invocation for each of `items`.
fn dispatch(pass: &mut wgpu::ComputePass, items: u32) {
    let workgroups = items.div_ceil(LANES);
    pass.dispatch_workgroups(workgroups.min(ROW), workgroups.div_ceil(ROW), 1);
}
