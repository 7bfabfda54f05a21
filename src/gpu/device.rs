//! The host's device as the passes use it: labelled resources whose size and number are counted.

use super::ledger::{Allocation, Entry, Ledger};
use crate::{Error, Result};
use bytemuck::Pod;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

/// The borrowed device and queue.
#[derive(Clone, Copy)]
pub(crate) struct Gpu<'a> {
    pub device: &'a wgpu::Device,
    pub queue: &'a wgpu::Queue,
    pub ledger: &'a Arc<Ledger>,
}

/// A texture and its view.
pub(crate) struct Image {
    pub texture: wgpu::Texture,
    pub view: wgpu::TextureView,
    _entry: Entry,
}

/// A buffer.
pub(crate) struct Buffer {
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
