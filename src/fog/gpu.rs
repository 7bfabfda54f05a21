//! The host's device as the passes use it: labelled resources whose size and number are counted.

use super::ledger::{Allocation, Entry, Ledger};
use super::timings::Timings;
use crate::{Error, Result};
use bytemuck::Pod;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

/// The usage of a storage texture that the CPU fills.
pub(super) const COPIED_STORAGE: TextureUsages =
    TextureUsages::COPY_DST.union(TextureUsages::STORAGE_BINDING);

/// The borrowed device and queue.
#[derive(Clone, Copy)]
pub(super) struct Gpu<'a> {
    pub device: &'a wgpu::Device,
    pub queue: &'a wgpu::Queue,
    pub ledger: &'a Arc<Ledger>,
}

/// A texture and its view.
pub(super) struct Image {
    pub texture: wgpu::Texture,
    pub view: wgpu::TextureView,
    _entry: Entry,
}

/// A buffer.
pub(super) struct Buffer {
    pub buffer: wgpu::Buffer,
    _entry: Entry,
}

impl Gpu<'_> {
    /// Counts an object that has no size of its own.
    pub fn counted<T>(self, object: T) -> T {
        self.ledger.objects.fetch_add(1, Relaxed);
        object
    }

    /// The longest side that a texture can have, or a refusal if `side` is over that.
    pub fn fit(self, what: &str, side: u32) -> Result<u32> {
        let most = self.device.limits().max_texture_dimension_2d;
        if side > most {
            return Err(Error::Gpu(format!(
                "{what} needs a texture of {side} texels a side; this device allows {most}"
            )));
        }
        Ok(most)
    }

    /// Replaces `buffer` with a larger one if it cannot hold `bytes`.
    pub fn reserve(self, buffer: &mut Buffer, label: &str, bytes: u64) {
        if buffer.buffer.size() < bytes {
            *buffer = self.buffer(label, bytes.next_power_of_two(), buffer.buffer.usage());
        }
    }

    /// A texture that shaders read, with `usage` besides.
    pub fn image(self, label: &str, size: [u32; 2], format: TextureFormat, usage: TextureUsages) -> Image {
        self.image_array(label, size, None, format, usage)
    }

    /// The same, as an array where `layers` is given.
    pub fn image_array(
        self,
        label: &str,
        [width, height]: [u32; 2],
        layers: Option<u32>,
        format: TextureFormat,
        usage: TextureUsages,
    ) -> Image {
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: layers.unwrap_or(1) };
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size,
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let dimension = layers.map(|_| wgpu::TextureViewDimension::D2Array);
        let view = texture.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() });
        let bytes = format.theoretical_memory_footprint(size);
        Image { _entry: Entry::new(self.ledger, Allocation::Texture(texture.clone()), bytes), texture, view }
    }

    /// A texture that holds `texels`, row by row.
    pub fn filled<T: Pod>(self, label: &str, size: [u32; 2], format: TextureFormat, texels: &[T]) -> Image {
        let image = self.image(label, size, format, TextureUsages::COPY_DST);
        self.write(&image, [0; 3], size, texels);
        image
    }

    /// Writes a rectangle of one layer from tightly packed rows.
    pub fn write<T: Pod>(self, image: &Image, [x, y, z]: [u32; 3], [width, height]: [u32; 2], texels: &[T]) {
        let texel = image.texture.format().block_copy_size(None).unwrap_or(4);
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x, y, z },
                ..image.texture.as_image_copy()
            },
            bytemuck::cast_slice(texels),
            wgpu::TexelCopyBufferLayout {
                offset: 0,
                bytes_per_row: Some(width * texel),
                rows_per_image: None,
            },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
    }

    /// A zeroed buffer that can be copied to, with `usage` besides.
    pub fn buffer(self, label: &str, size: u64, usage: BufferUsages) -> Buffer {
        let usage = usage | BufferUsages::COPY_DST;
        let descriptor =
            wgpu::BufferDescriptor { label: Some(label), size, usage, mapped_at_creation: false };
        let buffer = self.device.create_buffer(&descriptor);
        Buffer { _entry: Entry::new(self.ledger, Allocation::Buffer(buffer.clone()), size), buffer }
    }

    /// A buffer for one uniform `T`.
    pub fn uniform<T>(self, label: &str) -> Buffer {
        self.buffer(label, size_of::<T>() as u64, BufferUsages::UNIFORM)
    }

    /// Writes `items` at the start of `buffer`.
    pub fn set<T: Pod>(self, buffer: &Buffer, items: &[T]) {
        if !items.is_empty() {
            self.queue.write_buffer(&buffer.buffer, 0, bytemuck::cast_slice(items));
        }
    }
}

/// A list that shaders read, as a texture of [`Table::WIDTH`] texels a row that grows as needed.
///
/// Software adapters fetch texels for all lanes at once, and read buffers lane by lane.
pub(super) struct Table {
    pub image: Image,
    label: &'static str,
}

impl Table {
    /// Texels in a row; `table_at` in the shaders agrees.
    pub const WIDTH: u32 = 2048;

    pub fn new(gpu: Gpu, label: &'static str, format: TextureFormat) -> Self {
        Self { image: gpu.image(label, [Self::WIDTH, 1], format, TextureUsages::COPY_DST), label }
    }

    /// Bytes in a texel.
    fn texel(&self) -> usize {
        self.image.texture.format().block_copy_size(None).unwrap_or(4) as usize
    }

    /// Makes room for `count` items. If it has to grow, its contents are lost.
    pub fn reserve<T>(&mut self, gpu: Gpu, count: usize) -> Result<()> {
        let needed = (count * size_of::<T>()).div_ceil(Self::WIDTH as usize * self.texel()) as u32;
        if needed > self.image.texture.height() {
            let most = gpu.fit(self.label, needed)?;
            // Half to spare, so that a list that hovers around one length grows only once.
            let size = [Self::WIDTH, (needed + 1 + needed / 2).min(most)];
            self.image = gpu.image(self.label, size, self.image.texture.format(), TextureUsages::COPY_DST);
        }
        Ok(())
    }

    /// Replaces the contents with `items`, each a whole number of texels.
    pub fn set<T: Pod>(&mut self, gpu: Gpu, items: &[T]) -> Result<()> {
        self.reserve::<T>(gpu, items.len())?;
        let (bytes, texel): (&[u8], _) = (bytemuck::cast_slice(items), self.texel());
        let row = Self::WIDTH as usize * texel;
        let rows = bytes.len() / row;
        let (whole, rest) = bytes.split_at(rows * row);
        if rows > 0 {
            gpu.write(&self.image, [0; 3], [Self::WIDTH, rows as u32], whole);
        }
        if !rest.is_empty() {
            gpu.write(&self.image, [0, rows as u32, 0], [(rest.len() / texel) as u32, 1], rest);
        }
        Ok(())
    }
}

/// The borrowed encoder. Every pass begun through it is timed under its stage's name.
pub(super) struct Recorder<'a> {
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub timings: &'a mut Timings,
}

impl Recorder<'_> {
    /// Begins a render pass that keeps whatever it does not draw over.
    pub fn render(&mut self, stage: &'static str, target: &wgpu::TextureView) -> wgpu::RenderPass<'_> {
        let timestamp_writes = self.timings.reserve(stage).map(|(query_set, at)| {
            let (beginning_of_pass_write_index, end_of_pass_write_index) = (Some(at), Some(at + 1));
            wgpu::RenderPassTimestampWrites {
                query_set,
                beginning_of_pass_write_index,
                end_of_pass_write_index,
            }
        });
        self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(stage),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
            })],
            timestamp_writes,
            ..Default::default()
        })
    }

    /// Begins a compute pass.
    pub fn compute(&mut self, stage: &'static str) -> wgpu::ComputePass<'_> {
        let timestamp_writes = self.timings.reserve(stage).map(|(query_set, at)| {
            let (beginning_of_pass_write_index, end_of_pass_write_index) = (Some(at), Some(at + 1));
            wgpu::ComputePassTimestampWrites {
                query_set,
                beginning_of_pass_write_index,
                end_of_pass_write_index,
            }
        });
        self.encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some(stage), timestamp_writes })
    }
}
