//! Keeps the shapes in use in one table on the GPU.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use super::Shape;
use super::shape::Prepared;
use crate::bvh::Row;
use crate::gpu::{Gpu, Table};
use crate::{Error, Result};

const LABEL: &str = "exposure.geometry";

struct Placed {
    /// Keeps the shape's address from being used again.
    _shape: Weak<Prepared>,
    first_row: u32,
}

/// Shapes are appended as they first appear. When the table is full, the batch's own shapes move
/// to a new one, so commands that were recorded against the old one stay right.
pub(super) struct Pool {
    pub table: Table,
    /// By address.
    placed: BTreeMap<usize, Placed>,
    /// Rows that are taken.
    used: usize,
}

fn key(shape: &Shape) -> usize {
    Arc::as_ptr(&shape.0).addr()
}

impl Pool {
    pub fn new(gpu: Gpu) -> Self {
        Self { table: Table::of_rows(gpu, LABEL), placed: BTreeMap::new(), used: 0 }
    }

    /// Uploads those of `shapes` that are new.
    pub fn admit<'a>(&mut self, gpu: Gpu, shapes: impl Iterator<Item = &'a Shape>) -> Result<()> {
        let distinct: BTreeMap<_, _> = shapes.map(|shape| (key(shape), shape)).collect();
        let rows = |shape: &&Shape| shape.0.rows.len();
        let new: usize =
            distinct.values().filter(|shape| !self.placed.contains_key(&key(shape))).map(rows).sum();
        if self.used + new > self.table.capacity() {
            let (needed, limit) = (distinct.values().map(rows).sum::<usize>(), Table::most_entries(gpu));
            if needed > limit {
                let [needed, limit] =
                    [needed, limit].map(|rows| (rows as u64 * size_of::<Row>() as u64) >> 20);
                let cause = format!("the shapes take {needed} MiB and this device binds {limit} MiB");
                return Err(Error::TooLarge(format!("{cause}: use simpler stand-ins")));
            }
            *self = Self::new(gpu);
            self.table.reserve::<Row>(gpu, needed)?;
        }
        for (key, shape) in distinct {
            self.placed.entry(key).or_insert_with(|| {
                let first_row = self.used as u32;
                self.table.write(gpu, self.used, &shape.0.rows);
                self.used += rows(&shape);
                Placed { _shape: Arc::downgrade(&shape.0), first_row }
            });
        }
        Ok(())
    }

    /// Where an admitted shape starts.
    pub fn first_row(&self, shape: &Shape) -> u32 {
        self.placed[&key(shape)].first_row
    }
}
