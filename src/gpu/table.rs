//! Lists that shaders read, as `shaders/table.wgsl` describes.

use super::device::{Gpu, Image};
use crate::Result;
use bytemuck::Pod;
use wgpu::{TextureFormat, TextureUsages};

/// Texels in a row of the texture; `TABLE_WIDTH` in the shader agrees.
const WIDTH: usize = 2048;

/// A list in a texture that grows as needed.
pub(crate) struct Table {
    pub image: Image,
    label: &'static str,
    /// Bytes in an entry.
    entry: usize,
}

impl Table {
    /// A table of single words.
    pub fn of_words(gpu: Gpu, label: &'static str) -> Self {
        Self::new(gpu, label, TextureFormat::R32Uint, 1)
    }

    /// A table of rows of four words.
    pub fn of_rows(gpu: Gpu, label: &'static str) -> Self {
        Self::new(gpu, label, TextureFormat::Rgba32Uint, 1)
    }

    fn new(gpu: Gpu, label: &'static str, format: TextureFormat, height: u32) -> Self {
        let image = gpu.image(label, [WIDTH as u32, height], format, TextureUsages::COPY_DST);
        Self { image, label, entry: format.block_copy_size(None).unwrap_or(4) as usize }
    }

    /// The entries that it has room for.
    pub fn capacity(&self) -> usize {
        WIDTH * self.image.texture.height() as usize
    }

    /// The entries that any table can have room for.
    pub fn most_entries(gpu: Gpu) -> usize {
        WIDTH * gpu.device.limits().max_texture_dimension_2d as usize
    }

    /// Makes room for `count` items. If it has to grow, its contents are lost.
    pub fn reserve<T>(&mut self, gpu: Gpu, count: usize) -> Result<()> {
        let needed = (count * size_of::<T>()).div_ceil(WIDTH * self.entry) as u32;
        if needed > self.image.texture.height() {
            let most = gpu.fit(self.label, needed)?;
            // Half to spare, so that a list that hovers around one length grows only once.
            *self =
                Self::new(gpu, self.label, self.image.texture.format(), (needed + 1 + needed / 2).min(most));
        }
        Ok(())
    }

    /// Replaces the contents with `items`, each a whole number of entries.
    pub fn set<T: Pod>(&mut self, gpu: Gpu, items: &[T]) -> Result<()> {
        self.reserve::<T>(gpu, items.len())?;
        self.write(gpu, 0, items);
        Ok(())
    }

    /// Writes `items` from the entry `first` on. There must be room.
    pub fn write<T: Pod>(&self, gpu: Gpu, mut first: usize, items: &[T]) {
        let mut bytes: &[u8] = bytemuck::cast_slice(items);
        while !bytes.is_empty() {
            let (left, x) = (bytes.len() / self.entry, first % WIDTH);
            // As many whole rows as there are, or else a part of one.
            let (width, height) =
                if x == 0 && left >= WIDTH { (WIDTH, left / WIDTH) } else { (left.min(WIDTH - x), 1) };
            let (now, later) = bytes.split_at(width * height * self.entry);
            gpu.write(&self.image, [x as u32, (first / WIDTH) as u32, 0], [width as u32, height as u32], now);
            (bytes, first) = (later, first + width * height);
        }
    }
}
