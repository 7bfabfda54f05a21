//! A Tiled map, whichever format it was saved in.

use crate::import::text;
use crate::{Error, Result};
use glam::{I64Vec2, Vec2};
use std::borrow::Cow;
use std::io::Read;

#[derive(Default)]
pub(super) struct Document {
    pub orientation: String,
    pub size: [u32; 2],
    /// A tile's width and height in pixels.
    pub tile: Vec2,
    pub infinite: bool,
    /// Tile layers from bottom to top, with groups flattened.
    pub layers: Vec<Layer>,
    pub tilesets: Vec<Tileset>,
}

pub(super) struct Layer {
    pub name: String,
    /// The names of the groups around it.
    pub groups: Vec<String>,
    /// How far it and its groups are moved, in pixels.
    pub offset: Vec2,
    pub compression: String,
    pub chunks: Vec<Chunk>,
}

/// A rectangle of tiles: the whole layer, unless the map is infinite.
pub(super) struct Chunk {
    pub first: [i32; 2],
    pub size: [u32; 2],
    pub tiles: Tiles,
}

pub(super) enum Tiles {
    Numbers(Vec<u32>),
    Base64(String),
}

#[derive(Default)]
pub(super) struct Tileset {
    pub first: u32,
    /// The file that holds its tiles, if they are not in the map.
    pub source: Option<String>,
    pub tiles: Vec<Tile>,
}

pub(super) struct Tile {
    pub id: u32,
    pub class: String,
    /// The custom property `height`, as it was typed.
    pub height: Option<String>,
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the Tiled map is damaged or cut short: {cause}"))
}

impl Chunk {
    pub fn min(&self) -> I64Vec2 {
        self.first.map(i64::from).into()
    }

    pub fn max(&self) -> I64Vec2 {
        self.min() + I64Vec2::from(self.size.map(i64::from))
    }

    pub fn numbers(&self, layer: &Layer) -> Result<Cow<'_, [u32]>> {
        let count = u64::from(self.size[0]) * u64::from(self.size[1]);
        let numbers: Cow<[u32]> = match &self.tiles {
            Tiles::Numbers(numbers) => numbers.into(),
            Tiles::Base64(text) => {
                let packed = text::base64(text).map_err(damaged)?;
                let reader: Box<dyn Read> = match layer.compression.as_str() {
                    "" => Box::new(&packed[..]),
                    "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
                    "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
                    "zstd" => {
                        Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(damaged)?)
                    }
                    other => {
                        return Err(Error::invalid(format!(
                            "{other:.20} compression is not read: save the layers as CSV"
                        )));
                    }
                };
                let mut bytes = Vec::new();
                reader.take(4 * count + 4).read_to_end(&mut bytes).map_err(damaged)?;
                bytes.as_chunks().0.iter().map(|&number| u32::from_le_bytes(number)).collect()
            }
        };
        if numbers.len() as u64 != count {
            let [width, depth] = self.size;
            return Err(damaged(format!("layer {:?} does not hold {width} × {depth} tiles", layer.name)));
        }
        Ok(numbers)
    }
}
