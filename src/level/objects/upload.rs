//! Instances as `shaders/parts/instances.wgsl` reads them. After an edit, only what differs is sent.

use super::instance::Instance;
use crate::bvh::{Row, row};
use crate::level::buckets::{BucketsUniform, EditedBuckets};
use crate::level::upload::{Arena, Block, Texture};
use std::collections::HashMap;
use std::sync::Arc;

/// Where a model's tree lies, and how many instances it has.
struct Model {
    block: Block,
    end: u32,
    uses: usize,
}

/// The table of trees.
#[derive(Default)]
struct Trees {
    arena: Arena,
    /// By their ids.
    models: HashMap<usize, Model>,
}

impl Trees {
    fn add(&mut self, instance: &Instance) {
        let model = self.models.entry(instance.object.model_id()).or_insert_with(|| {
            let rows = instance.object.shared.tracer().flatten(|_| 0);
            let (length, block) = (rows.len() as u32, self.arena.put(rows));
            Model { block, end: block.first + length, uses: 0 }
        });
        model.uses += 1;
    }

    fn remove(&mut self, instance: &Instance) {
        let id = instance.object.model_id();
        let Some(model) = self.models.get_mut(&id) else { return };
        model.uses -= 1;
        if model.uses == 0 {
            self.arena.free(model.block);
            self.models.remove(&id);
        }
    }

    fn rows_of(&self, instance: &Instance) -> Vec<Row> {
        let (placing, model) = (instance.object.placing, &self.models[&instance.object.model_id()]);
        let ends = [row(instance.bounds.min, model.block.first), row(instance.bounds.max, model.end)];
        let axes = [0, 1, 2].map(|axis| row(placing.axes.col(axis), placing.origin[axis].to_bits()));
        [&ends[..], &axes, &[0, 1, 2].map(|axis| row(instance.inverse_axes().col(axis), 0))].concat()
    }
}

/// The table of instances, with the buckets that find them.
struct Listed {
    arena: Arena,
    /// By their addresses.
    instances: HashMap<usize, (Arc<Instance>, Block)>,
    buckets: EditedBuckets,
    uniform: BucketsUniform,
}

impl Listed {
    fn new(mut all: Vec<Arc<Instance>>, trees: &Trees) -> Self {
        all.sort_unstable_by_key(|it| it.serial);
        let mut arena = Arena::default();
        let blocks: Vec<_> = all.iter().map(|it| arena.put(trees.rows_of(it))).collect();
        let rects: Vec<_> =
            all.iter().zip(&blocks).map(|(it, block)| (block.first, it.bounds.rect())).collect();
        let mut buckets = EditedBuckets::new(&rects, &mut arena);
        let instances = all.into_iter().zip(blocks).map(|it| (address(&it.0), it)).collect();
        Self { uniform: buckets.write(&mut arena), arena, instances, buckets }
    }

    fn replace(&mut self, gone: &[Arc<Instance>], new: &[Arc<Instance>], trees: &Trees) {
        for (instance, block) in gone.iter().filter_map(|it| self.instances.remove(&address(it))) {
            self.buckets.remove(block.first, instance.bounds.rect());
            self.arena.free(block);
        }
        for instance in new {
            let block = self.arena.put(trees.rows_of(instance));
            self.buckets.insert(block.first, instance.bounds.rect());
            self.instances.insert(address(instance), (instance.clone(), block));
        }
        self.uniform = self.buckets.write(&mut self.arena);
    }

    fn all(&self) -> Vec<Arc<Instance>> {
        self.instances.values().map(|(instance, _)| instance.clone()).collect()
    }
}

fn address(instance: &Arc<Instance>) -> usize {
    Arc::as_ptr(instance).addr()
}

pub(in crate::level) struct InstanceTables {
    trees: Trees,
    listed: Listed,
}

impl InstanceTables {
    /// The table of trees begins with `first_tree`.
    pub fn new(all: Vec<Arc<Instance>>, first_tree: Vec<Row>) -> Self {
        let mut trees = Trees::default();
        trees.arena.put(first_tree);
        all.iter().for_each(|instance| trees.add(instance));
        Self { listed: Listed::new(all, &trees), trees }
    }

    /// Takes some instances out and adds others. A table that has run out of room is laid out again, with more.
    pub fn replace(
        &mut self,
        gone: &[Arc<Instance>],
        new: &[Arc<Instance>],
        first_tree: impl FnOnce() -> Vec<Row>,
    ) {
        // A model that only moves stays.
        new.iter().for_each(|instance| self.trees.add(instance));
        gone.iter().for_each(|instance| self.trees.remove(instance));
        self.listed.replace(gone, new, &self.trees);
        if self.trees.arena.overflows() {
            *self = Self::new(self.listed.all(), first_tree());
        } else if self.listed.arena.overflows() || !self.listed.buckets.fits() {
            self.listed = Listed::new(self.listed.all(), &self.trees);
        }
    }

    /// What finds the instances, and what has changed of their table and that of the trees.
    pub fn send(&mut self) -> (BucketsUniform, [Texture; 2]) {
        (self.listed.uniform, [self.listed.arena.send(), self.trees.arena.send()])
    }
}
