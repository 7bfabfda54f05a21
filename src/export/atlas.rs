//! The array's layers side by side in PNGs: left to right, then top to bottom, as engines slice them.

use super::{Array, Engine, ExportOptions};
use crate::map::Manifest;
use crate::{Error, Result};
use glam::UVec2;
use serde_json::{Value, json};

pub(super) struct Atlases {
    layers: u32,
    /// Columns and rows of layers in each atlas.
    grid: UVec2,
}

impl Atlases {
    pub fn plan(manifest: &Manifest, options: &ExportOptions) -> Result<Self> {
        let (cells, layers) = (UVec2::from(manifest.cells), manifest.options.directions.div_ceil(4));
        let most = options.atlas_size / cells;
        if most.min_element() == 0 {
            let reason = format!(
                "one layer of {} × {} texels does not fit {} pixels",
                cells.x, cells.y, options.atlas_size
            );
            return Err(Error::option("atlasSize", reason));
        }
        // Unreal builds an array from one texture a layer. For the rest, leave the fewest slices empty.
        let each = if options.engine == Engine::Unreal {
            1
        } else {
            layers.div_ceil(layers.div_ceil(most.element_product()))
        };
        let grids = (1..=most.x.min(each)).map(|columns| UVec2::new(columns, each.div_ceil(columns)));
        let grid = grids
            .filter(|grid| grid.y <= most.y)
            .min_by_key(|grid| (grid.element_product(), (grid * cells).max_element()));
        Ok(Self { layers, grid: grid.unwrap_or(most) })
    }

    fn first_layers(&self) -> impl Iterator<Item = u32> + use<> {
        (0..self.layers).step_by(self.grid.element_product() as usize)
    }

    pub fn encode(&self, array: &Array) -> Result<Vec<(String, Vec<u8>)>> {
        let file = |(index, first)| Ok((format!("atlas-{index:03}.png"), self.encode_one(array, first)?));
        let files: Result<_, png::EncodingError> = self.first_layers().enumerate().map(file).collect();
        files.map_err(|cause| Error::Io(format!("an atlas could not be encoded: {cause}")))
    }

    fn encode_one(&self, array: &Array, first: u32) -> Result<Vec<u8>, png::EncodingError> {
        let (size, mut bytes) = (self.grid * array.size, Vec::new());
        let mut encoder = png::Encoder::new(&mut bytes, size.x, size.y);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        let mut pixels = Vec::with_capacity(size.element_product() as usize * 4);
        for y in 0..size.y {
            let row = if array.engine.flips_images() {
                array.size.y - 1 - y % array.size.y
            } else {
                y % array.size.y
            };
            for layer in (0..self.grid.x).map(|column| first + y / array.size.y * self.grid.x + column) {
                match layer < self.layers {
                    true => pixels.extend_from_slice(array.row(layer, row)),
                    false => pixels.resize(pixels.len() + array.size.x as usize * 4, 0),
                }
            }
        }
        writer.write_image_data(&pixels)?;
        writer.finish()?;
        Ok(bytes)
    }

    /// What the description says of each of the encoded `files`.
    pub fn describe(&self, files: &[(String, Vec<u8>)]) -> Vec<Value> {
        let describe = |(first, file): (u32, &(String, Vec<u8>))| {
            let layers = self.grid.element_product().min(self.layers - first);
            json!({ "file": file.0, "columns": self.grid.x, "rows": self.grid.y, "firstLayer": first, "layers": layers })
        };
        self.first_layers().zip(files).map(describe).collect()
    }
}
