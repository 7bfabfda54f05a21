//! Keeps the shapes in use in one GPU buffer.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use super::Shape;
use super::shape::Prepared;
use super::tree::Row;
use crate::{Error, Result};

const ROW_BYTES: u64 = size_of::<Row>() as u64;

/// Shapes are appended as they first appear. When the buffer is full, the batch's own shapes move
/// to a new one, so commands that were recorded against the old one stay right.
pub(super) struct Pool {
    pub buffer: wgpu::Buffer,
    /// First rows by address. The weak reference keeps the address from being used again.
    placed: BTreeMap<usize, (Weak<Prepared>, u32)>,
    used: u64,
    /// Earlier buffers, which batches in flight may still read.
    replaced: Vec<wgpu::Buffer>,
}

fn key(shape: &Shape) -> usize {
    Arc::as_ptr(&shape.0).addr()
}

impl Pool {
    pub fn new(device: &wgpu::Device, bytes: u64) -> Self {
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("exposure.geometry"),
            size: bytes.max(1 << 16),
            usage: wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Self { buffer, placed: BTreeMap::new(), used: 0, replaced: Vec::new() }
    }

    /// Uploads those of `shapes` that are new.
    pub fn admit<'a>(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        shapes: impl Iterator<Item = &'a Shape>,
    ) -> Result<()> {
        let mut distinct = BTreeMap::new();
        for shape in shapes {
            distinct.insert(key(shape), shape);
        }
        let bytes = |shape: &&Shape| shape.0.rows.len() as u64 * ROW_BYTES;
        let new: u64 =
            distinct.values().filter(|shape| !self.placed.contains_key(&key(shape))).map(bytes).sum();
        if self.used + new > self.buffer.size() {
            let (needed, limit) = (distinct.values().map(bytes).sum::<u64>(), binding_limit(device));
            if needed > limit {
                return Err(Error::TooLarge(format!(
                    "the shapes take {} MiB and this device binds {} MiB: use simpler stand-ins",
                    needed >> 20,
                    limit >> 20
                )));
            }
            let size = (2 * needed).max(self.buffer.size()).min(limit);
            let full = std::mem::replace(self, Self::new(device, size));
            self.replaced.extend(full.replaced.into_iter().chain([full.buffer]));
        }
        for (key, shape) in distinct {
            self.placed.entry(key).or_insert_with(|| {
                let first = (self.used / ROW_BYTES) as u32;
                queue.write_buffer(&self.buffer, self.used, bytemuck::cast_slice(&shape.0.rows));
                self.used += bytes(&shape);
                (Arc::downgrade(&shape.0), first)
            });
        }
        Ok(())
    }

    /// A browser would keep them until it next collects garbage. No batch may be in flight.
    pub fn destroy_replaced(&mut self) {
        self.replaced.drain(..).for_each(|buffer| buffer.destroy());
    }

    /// Where an admitted shape starts.
    pub fn first_row(&self, shape: &Shape) -> u32 {
        self.placed[&key(shape)].1
    }
}

/// The largest storage buffer that can be bound whole.
pub(super) fn binding_limit(device: &wgpu::Device) -> u64 {
    let limits = device.limits();
    limits.max_storage_buffer_binding_size.min(limits.max_buffer_size).min(1 << 31) & !(ROW_BYTES - 1)
}
