//! A Tiled map, whichever format it was saved in.

use crate::import::flat::names::Properties;
use crate::import::{json, text};
use crate::{Error, Result};
use glam::{I64Vec2, Vec2};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Read;

/// The bits of a tile's number that are left when those of its flips are taken away.
pub(super) const NUMBER: u32 = 0x0fff_ffff;

/// Lengths are in pixels, here and below.
#[derive(Default)]
pub(super) struct Document {
    pub orientation: String,
    /// In tiles.
    pub size: [u32; 2],
    pub tile: Vec2,
    pub infinite: bool,
    pub background: String,
    /// From bottom to top, with groups flattened.
    pub layers: Vec<Layer>,
    pub tilesets: Vec<Tileset>,
}

/// A layer of any kind, or a group.
#[derive(Default)]
pub(super) struct Layer {
    pub name: String,
    pub class: String,
    /// The names of the groups around it.
    pub groups: Vec<String>,
    pub properties: Properties,
    pub offset: Vec2,
    /// 0 if it is hidden.
    pub opacity: f32,
    pub compression: String,
    /// A tile layer's.
    pub chunks: Vec<Chunk>,
    /// An object layer's.
    pub objects: Vec<Object>,
    /// An image layer's.
    pub image: Option<Picture>,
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
pub(super) struct Picture {
    pub path: String,
    /// 0 where the file does not say.
    pub size: Vec2,
}

/// What is empty or `None` comes from its template, if it has one.
#[derive(Clone, Default)]
pub(super) struct Object {
    pub id: u32,
    pub name: String,
    pub class: String,
    pub template: String,
    pub properties: Properties,
    pub position: Vec2,
    pub width: Option<f32>,
    pub height: Option<f32>,
    /// Degrees clockwise about its position.
    pub rotation: Option<f64>,
    pub is_hidden: bool,
    /// A rectangle if there is none.
    pub shape: Option<Shape>,
}

#[derive(Clone)]
pub(super) enum Shape {
    Ellipse,
    Capsule,
    Polygon(Vec<Vec2>),
    Polyline(Vec<Vec2>),
    /// A tile's number, with its flips.
    Tile(u32),
    /// A point or text.
    Label,
}

pub(super) struct Template {
    pub object: Object,
    /// That of a tile object.
    pub tileset: Option<Tileset>,
}

#[derive(Default)]
pub(super) struct Tileset {
    pub first: u32,
    /// The file that holds the rest, if that is not in the map.
    pub source: Option<String>,
    pub tile: Vec2,
    /// The sheet, unless each tile has an image of its own.
    pub image: Option<Picture>,
    pub columns: u32,
    pub margin: u32,
    pub spacing: u32,
    /// How far its tiles are drawn from their places.
    pub offset: Vec2,
    /// The point of a tile object that its position gives, such as "topleft".
    pub alignment: String,
    /// Whether its tiles are scaled to the map's.
    pub fits_grid: bool,
    /// Whether its tiles' shapes were drawn on an isometric grid.
    pub is_isometric: bool,
    pub tiles: BTreeMap<u32, Tile>,
}

#[derive(Default)]
pub(super) struct Tile {
    pub class: String,
    pub properties: Properties,
    /// Its collision shapes, from its top left corner.
    pub shapes: Vec<Object>,
    pub image: Option<Picture>,
    /// The corner and size of its part of that image. The size is 0 for all of it.
    pub part: [Vec2; 2],
}

impl Document {
    pub fn is_isometric(&self) -> bool {
        self.orientation == "isometric"
    }
}

impl Layer {
    /// Takes on what a group hands down.
    pub fn within(mut self, group: &Self) -> Self {
        self.groups = group.path().into_iter().filter(|name| !name.is_empty()).map(Into::into).collect();
        self.properties.inherit(&group.properties);
        self.offset += group.offset;
        self.opacity *= group.opacity;
        self
    }

    /// The group that all layers are in.
    pub fn root() -> Self {
        Self { opacity: 1.0, ..Self::default() }
    }

    /// The names of its groups, and its own.
    pub fn path(&self) -> Vec<&str> {
        self.groups.iter().chain([&self.name]).map(String::as_str).collect()
    }

    /// Calls `visit` with the column and row of each painted square, and its tile's number with the flips.
    pub fn each_tile(&self, mut visit: impl FnMut(I64Vec2, u32) -> Result<()>) -> Result<()> {
        for chunk in &self.chunks {
            let (numbers, columns) = (chunk.numbers(self)?, i64::from(chunk.size[0]));
            for (index, &number) in (0..).zip(&*numbers).filter(|&(_, number)| number & NUMBER != 0) {
                visit(chunk.min() + I64Vec2::new(index % columns, index / columns), number)?;
            }
        }
        Ok(())
    }
}

impl Object {
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.width.unwrap_or(0.0), self.height.unwrap_or(0.0))
    }
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> Error {
    json::damaged("Tiled map", cause)
}

impl Chunk {
    pub fn min(&self) -> I64Vec2 {
        self.first.map(i64::from).into()
    }

    pub fn max(&self) -> I64Vec2 {
        self.min() + I64Vec2::from(self.size.map(i64::from))
    }

    fn numbers(&self, layer: &Layer) -> Result<Cow<'_, [u32]>> {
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
