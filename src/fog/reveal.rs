//! The reveal pass: from profiles to a bit of sight for each texel and team.

use super::canvas::Canvas;
use super::compute::{Bound, Dispatcher};
use super::gpu::{Buffer, Gpu, Recorder, Table};
use super::pipeline::{Binder, Slot};
use super::shaders::Shader;
use crate::Result;
use wgpu::{BufferUsages, StorageTextureAccess, TextureFormat::R32Uint};

/// As in `reveal.wgsl`: workgroups in a row, and viewers in a round of `refine` and `refine_traced`.
const ROW: u32 = 4096;
const ROUND: u32 = 384;
const TRACED_ROUND: u32 = 64;
/// Bytes that a block's 32 tiles take in the queue.
const QUEUED_BLOCK: u64 = 32 * 12;

pub(super) struct Revealer {
    binder: Binder,
    dirty: Table,
    queue: Buffer,
    pending: Buffer,
    /// A copy of the queue's head, since a dispatch cannot write the buffer that sizes it.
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
            Slot::Storage(R32Uint, StorageTextureAccess::WriteOnly),
        ];
        Self {
            binder: Binder::new(gpu, "fog.reveal", wgpu::ShaderStages::COMPUTE, SLOTS, 1),
            dirty: Table::new(gpu, "fog.reveal.dirty", R32Uint),
            queue: gpu.buffer("fog.reveal.queue", 20, BufferUsages::STORAGE | BufferUsages::COPY_SRC),
            pending: gpu.buffer("fog.reveal.pending", QUEUED_BLOCK, BufferUsages::STORAGE),
            indirect: gpu.buffer("fog.reveal.indirect", 12, BufferUsages::INDIRECT),
            blocks: 0,
        }
    }

    /// Takes the blocks to work on. The queue has room for every tile of every team in `teams`.
    pub fn set_dirty(&mut self, gpu: Gpu, canvas: &Canvas, teams: u16, blocks: &[u32]) -> Result<()> {
        self.blocks = blocks.len() as u32;
        let most = u64::from(canvas.blocks.element_product() * teams.count_ones());
        gpu.reserve(&mut self.pending, "fog.reveal.pending", most * QUEUED_BLOCK);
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
            if traced { ("refine_traced", TRACED_ROUND, 1) } else { ("refine", ROUND, 32) };
        dispatcher.gpu.set(&self.queue, &[0_u32, 0, 1, tiles_in_group, 0]);
        let resources = [
            (&self.dirty.image).into(),
            (&self.queue).into(),
            (&self.pending).into(),
            (&canvas.bits).into(),
            (&canvas.stamps).into(),
        ];
        let group = self.binder.bind(dispatcher.gpu, &resources);
        let groups = [lookup, (&self.binder, &group)];

        let mut pass = recorder.compute("reveal");
        dispatcher.prepare(&mut pass, Shader::Reveal, "classify", &groups);
        let rows = self.blocks.div_ceil(ROW);
        pass.dispatch_workgroups(self.blocks.min(ROW), rows, 1);
        drop(pass);
        recorder.encoder.copy_buffer_to_buffer(&self.queue.buffer, 0, &self.indirect.buffer, 0, 12);
        let mut pass = recorder.compute("reveal");
        dispatcher.prepare(&mut pass, Shader::Reveal, entry, &groups);
        for _ in 0..longest.div_ceil(round) {
            pass.dispatch_workgroups_indirect(&self.indirect.buffer, 0);
        }
    }
}
