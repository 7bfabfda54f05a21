//! Tiled's JSON maps and tilesets.

use super::document::{Chunk, Document, Layer, Tile, Tiles, Tileset, damaged};
use crate::{Error, Result};
use glam::Vec2;
use serde::{Deserialize, Deserializer, de};
use serde_json::Value;

/// A map, a layer or a chunk: they share their keys.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Part {
    name: String,
    orientation: String,
    infinite: bool,
    x: f64,
    y: f64,
    width: u32,
    height: u32,
    tilewidth: f32,
    tileheight: f32,
    offsetx: f32,
    offsety: f32,
    compression: String,
    data: Option<Tiles>,
    chunks: Option<Vec<Part>>,
    layers: Option<Vec<Part>>,
    tilesets: Vec<Value>,
}

// By hand, since an untagged enum would buffer 32 bytes for each tile.
impl<'de> Deserialize<'de> for Tiles {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> de::Visitor<'de> for Either {
            type Value = Tiles;

            fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.write_str("an array of tiles or base64")
            }

            fn visit_str<E>(self, text: &str) -> Result<Tiles, E> {
                Ok(Tiles::Base64(text.into()))
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<Tiles, A::Error> {
                Vec::deserialize(de::value::SeqAccessDeserializer::new(items)).map(Tiles::Numbers)
            }
        }
        deserializer.deserialize_any(Either)
    }
}

pub(super) fn stated_size(file: impl std::io::Read) -> Option<[u64; 2]> {
    #[derive(Deserialize)]
    struct Size {
        width: u64,
        height: u64,
    }
    serde_json::from_reader(file).ok().map(|size: Size| [size.width, size.height])
}

pub(super) fn map(text: &str) -> Result<Document> {
    let map: Part = serde_json::from_str(text).map_err(damaged)?;
    let parts = map.layers.ok_or_else(|| Error::invalid("this JSON is not a Tiled map: it has no layers"))?;
    let mut layers = Vec::new();
    flatten(parts, &[], Vec2::ZERO, &mut layers);
    let tilesets = map.tilesets.iter().map(|tileset| Tileset {
        first: tileset["firstgid"].as_u64().unwrap_or(1) as u32,
        source: tileset["source"].as_str().map(Into::into),
        tiles: tiles(tileset),
    });
    let (orientation, size) = (map.orientation, [map.width, map.height]);
    let tile = Vec2::new(map.tilewidth, map.tileheight);
    Ok(Document { orientation, size, tile, infinite: map.infinite, layers, tilesets: tilesets.collect() })
}

fn flatten(parts: Vec<Part>, groups: &[String], outer: Vec2, layers: &mut Vec<Layer>) {
    let chunk = |part: Part| {
        Some(Chunk {
            first: [part.x as i32, part.y as i32],
            size: [part.width, part.height],
            tiles: part.data?,
        })
    };
    for mut part in parts {
        let (name, compression) = (part.name.clone(), part.compression.clone());
        let offset = outer + Vec2::new(part.offsetx, part.offsety);
        if let Some(inner) = part.layers {
            flatten(inner, &[groups, &[name]].concat(), offset, layers);
        } else if part.data.is_some() || part.chunks.is_some() {
            let chunks =
                part.chunks.take().unwrap_or_else(|| vec![part]).into_iter().filter_map(chunk).collect();
            layers.push(Layer { name, groups: groups.to_vec(), offset, compression, chunks });
        }
    }
}

pub(super) fn tileset(text: &str) -> Result<Vec<Tile>> {
    Ok(tiles(&serde_json::from_str(text).map_err(damaged)?))
}

fn tiles(tileset: &Value) -> Vec<Tile> {
    let tile = |tile: &Value| {
        let mut properties = tile["properties"].as_array().into_iter().flatten();
        let height =
            properties.find(|p| p["name"].as_str().is_some_and(|name| name.eq_ignore_ascii_case("height")));
        let height = height.map(|p| p["value"].as_str().map_or_else(|| p["value"].to_string(), Into::into));
        let class = tile["type"].as_str().or(tile["class"].as_str()).unwrap_or_default().into();
        Some(Tile { id: tile["id"].as_u64()? as u32, class, height })
    };
    tileset["tiles"].as_array().into_iter().flatten().filter_map(tile).collect()
}
