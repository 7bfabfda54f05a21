//! The reveal pass: from profiles to a bit of sight for each texel and team.

use super::scene::{Dispatcher, Group, Pass};
use crate::Result;
use crate::fog::canvas::Canvas;
use crate::gpu::{Binder, Buffer, Gpu, Recorder, Slot, Table};
use wgpu::{
    BufferUsages, StorageTextureAccess,
    TextureFormat::{R32Uint, Rg32Uint},
};

/// As in `reveal.wgsl`: workgroups in a row, and viewers in a round of `refine` and `refine_traced`.
const GROUPS_IN_ROW: u32 = 4096;
const ROUND: u32 = 384;
const TRACED_ROUND: u32 = 64;
/// Patches and words in a block, and in a workgroup of `cull` and of `refine`.
const PATCHES_IN_BLOCK: u32 = 4;
const WORDS_IN_BLOCK: u32 = 32;
const LANES: u32 = 32;
/// Bytes of a queue's head, of a queued patch, of a queued word and of a block's damage.
const HEAD: u64 = size_of::<Queue>() as u64;
const PATCH_BYTES: u64 = 8;
const WORD_BYTES: u64 = 16;
const DAMAGE: u64 = 8;
/// Bytes of the dispatch size with which a head begins.
const DISPATCH: u64 = 12;
/// The order of the queues' heads.
const PATCH_QUEUE: u64 = 0;
const WORD_QUEUE: u64 = 1;

/// The head of a queue in `reveal.wgsl`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Queue {
    groups: [u32; 3],
    per_group: u32,
    length: u32,
}

impl Queue {
    fn empty(per_group: u32) -> Self {
        Self { groups: [0, 0, 1], per_group, length: 0 }
    }
}

pub(super) struct Revealer {
    binder: Binder,
    dirty: Table,
    /// The heads of the queues of patches and of words, and then their items.
    queues: Buffer,
    patches: Buffer,
    words: Buffer,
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
            dirty: Table::of_words(gpu, "fog.reveal.dirty"),
            queues: gpu.buffer("fog.reveal.queues", 2 * HEAD, BufferUsages::STORAGE | BufferUsages::COPY_SRC),
            patches: gpu.buffer("fog.reveal.patches", PATCH_BYTES, BufferUsages::STORAGE),
            words: gpu.buffer("fog.reveal.words", WORD_BYTES, BufferUsages::STORAGE),
            damage: gpu.buffer("fog.reveal.damage", DAMAGE, BufferUsages::STORAGE),
            indirect: gpu.buffer("fog.reveal.indirect", DISPATCH, BufferUsages::INDIRECT),
            blocks: 0,
        }
    }

    /// Takes the blocks to work on. The queues have room for every word of every team in `teams`.
    pub fn set_dirty(&mut self, gpu: Gpu, canvas: &Canvas, teams: u16, blocks: &[u32]) -> Result<()> {
        self.blocks = blocks.len() as u32;
        let most = u64::from(canvas.blocks.element_product() * teams.count_ones());
        gpu.reserve(
            &mut self.patches,
            "fog.reveal.patches",
            most * u64::from(PATCHES_IN_BLOCK) * PATCH_BYTES,
        );
        gpu.reserve(&mut self.words, "fog.reveal.words", most * u64::from(WORDS_IN_BLOCK) * WORD_BYTES);
        let up_to_last_team =
            u64::from(canvas.blocks.element_product() * (u16::BITS - teams.leading_zeros()));
        gpu.reserve(&mut self.damage, "fog.reveal.damage", up_to_last_team * DAMAGE);
        self.dirty.set(gpu, blocks)
    }

    /// `traced` says whether every texel takes rays, and `longest` is the most viewers in one bin.
    pub fn record(
        &mut self,
        dispatcher: &mut Dispatcher,
        recorder: &mut Recorder,
        lookup: Group,
        canvas: &Canvas,
        traced: bool,
        longest: u32,
    ) {
        if self.blocks == 0 {
            return;
        }
        let (entry, round, words_in_group) =
            if traced { ("refine_traced", TRACED_ROUND, 1) } else { ("refine", ROUND, LANES) };
        let patches_in_group = LANES * PATCHES_IN_BLOCK / WORDS_IN_BLOCK;
        dispatcher.gpu.set(&self.queues, &[patches_in_group, words_in_group].map(Queue::empty));
        let resources = [
            (&self.dirty).into(),
            (&self.queues).into(),
            (&self.words).into(),
            (&canvas.bits).into(),
            (&canvas.stamps).into(),
            (&self.patches).into(),
            (&self.damage).into(),
        ];
        let group = self.binder.bind(dispatcher.gpu, &resources);
        let groups = [lookup, Group { binder: &self.binder, group: &group }];

        let mut pass = recorder.compute("reveal");
        dispatcher.prepare(&mut pass, Pass::Reveal, "cull", &groups);
        dispatch(&mut pass, self.blocks * PATCHES_IN_BLOCK);
        drop(pass);

        let mut pass = self.serve(recorder, PATCH_QUEUE);
        dispatcher.prepare(&mut pass, Pass::Reveal, "classify", &groups);
        pass.dispatch_workgroups_indirect(&self.indirect.buffer, 0);
        drop(pass);

        let mut pass = self.serve(recorder, WORD_QUEUE);
        dispatcher.prepare(&mut pass, Pass::Reveal, entry, &groups);
        for _ in 0..longest.div_ceil(round) {
            pass.dispatch_workgroups_indirect(&self.indirect.buffer, 0);
        }
        dispatcher.prepare(&mut pass, Pass::Reveal, "stamp", &groups);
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
    pass.dispatch_workgroups(workgroups.min(GROUPS_IN_ROW), workgroups.div_ceil(GROUPS_IN_ROW), 1);
}
