//! Tiled's JSON maps, tilesets and templates.

use super::document::{
    Chunk, Document, Layer, Object, Picture, Shape, Template, Tile, Tiles, Tileset, damaged,
};
use crate::import::flat::names::Properties;
use crate::import::json::{self, List, Number, Point, Text, top_keys};
use crate::{Error, Result};
use glam::Vec2;
use serde::de::{self, IgnoredAny};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use std::collections::BTreeMap;

/// A map, a layer, a chunk, a tileset, a tile or a template: they share their keys.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Part {
    id: Number,
    name: Text,
    /// A tile's class, or else the kind of part.
    r#type: Text,
    class: Text,
    properties: Value,
    orientation: Text,
    infinite: Number,
    backgroundcolor: Text,
    x: Number,
    y: Number,
    width: Number,
    height: Number,
    tilewidth: Number,
    tileheight: Number,
    offsetx: Number,
    offsety: Number,
    visible: Option<Number>,
    opacity: Option<Number>,
    compression: Text,
    data: Option<Tiles>,
    chunks: Option<Vec<Part>>,
    layers: Option<Vec<Part>>,
    objects: List<Item>,
    image: Text,
    imagewidth: Number,
    imageheight: Number,
    tilesets: List<Part>,
    firstgid: Number,
    source: Option<String>,
    columns: Number,
    margin: Number,
    spacing: Number,
    tileoffset: Point,
    objectalignment: Text,
    tilerendersize: Text,
    grid: Option<Box<Part>>,
    /// A list, or before Tiled 1.2 an object by id, with the properties in `tileproperties`.
    tiles: Value,
    tileproperties: Value,
    objectgroup: Option<Box<Part>>,
    object: Option<Box<Item>>,
    tileset: Option<Box<Part>>,
}

/// An object.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Item {
    id: Number,
    name: Text,
    r#type: Text,
    class: Text,
    template: Text,
    properties: Value,
    x: Number,
    y: Number,
    width: Option<Number>,
    height: Option<Number>,
    rotation: Option<Number>,
    visible: Option<Number>,
    gid: Number,
    ellipse: Number,
    capsule: Number,
    point: Number,
    text: Option<IgnoredAny>,
    polygon: Option<Vec<Point>>,
    polyline: Option<Vec<Point>>,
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

            fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<Tiles, A::Error> {
                let mut numbers = Vec::new();
                while let Some(number) = items.next_element::<Number>()? {
                    // Some scripts write the flips' top bit as a sign.
                    numbers.push(number.0 as i64 as u32);
                }
                Ok(Tiles::Numbers(numbers))
            }
        }
        deserializer.deserialize_any(Either)
    }
}

fn parse(text: &str) -> Result<Part> {
    serde_json::from_str(text).map_err(damaged)
}

/// What is wrong with JSON that has no format's keys.
fn unknown(text: &str) -> Error {
    let cause = "this JSON is not a Tiled map, a Universal VTT map, a Foundry scene or an LDtk project";
    json::parse::<IgnoredAny>("JSON", text).err().unwrap_or_else(|| Error::invalid(cause))
}

pub(super) fn map(text: &str) -> Result<Document> {
    let is_tiled = || top_keys(text.as_bytes()).iter().any(|key| key == "layers" || key == "tilewidth");
    let map = parse(text).map_err(|cause| if is_tiled() { cause } else { unknown(text) })?;
    if map.layers.is_none() && map.tilewidth.is_set() {
        return Err(Error::invalid("this is a Tiled tileset: give the map that uses it too"));
    }
    let parts = map.layers.ok_or_else(|| unknown(text))?;
    let mut layers = Vec::new();
    flatten(parts, &Layer::root(), &mut layers);
    Ok(Document {
        orientation: map.orientation.0,
        size: [map.width.u32(), map.height.u32()],
        tile: map.tilewidth.with(map.tileheight),
        infinite: map.infinite.is_set(),
        background: map.backgroundcolor.0,
        layers,
        tilesets: map.tilesets.0.into_iter().map(read_tileset).collect::<Result<_>>()?,
    })
}

pub(super) fn tileset(text: &str) -> Result<Tileset> {
    read_tileset(parse(text)?)
}

pub(super) fn template(text: &str) -> Result<Template> {
    let template = parse(text)?;
    let item = template.object.ok_or_else(|| damaged("a template has no object"))?;
    Ok(Template { object: object(*item), tileset: template.tileset.map(|it| read_tileset(*it)).transpose()? })
}

fn flatten(parts: Vec<Part>, group: &Layer, layers: &mut Vec<Layer>) {
    let chunk = |part: Part| {
        let (first, size) = ([part.x.0 as i32, part.y.0 as i32], [part.width.u32(), part.height.u32()]);
        Some(Chunk { first, size, tiles: part.data? })
    };
    for mut part in parts {
        let is_visible = part.visible.is_none_or(Number::is_set);
        let mut layer = Layer {
            name: part.name.0.clone(),
            class: part.class.0.clone(),
            properties: properties(&part.properties),
            offset: part.offsetx.with(part.offsety),
            opacity: if is_visible { part.opacity.map_or(1.0, Number::f32) } else { 0.0 },
            compression: part.compression.0.clone(),
            objects: part.objects.0.drain(..).map(object).collect(),
            image: picture(&part),
            ..Layer::default()
        }
        .within(group);
        if let Some(inner) = part.layers {
            flatten(inner, &layer, layers);
        } else {
            layer.chunks =
                part.chunks.take().unwrap_or_else(|| vec![part]).into_iter().filter_map(chunk).collect();
            layers.push(layer);
        }
    }
}

fn picture(part: &Part) -> Option<Picture> {
    let size = part.imagewidth.with(part.imageheight);
    (!part.image.is_empty()).then(|| Picture { path: part.image.0.clone(), size })
}

/// A list of names and values, or before Tiled 1.2 an object.
fn properties(value: &Value) -> Properties {
    let listed =
        value.as_array().into_iter().flatten().filter_map(|it| Some((it["name"].as_str()?, &it["value"])));
    let keyed = value.as_object().into_iter().flatten().map(|(name, value)| (name.as_str(), value));
    listed.chain(keyed).map(|(name, value)| (name, Text::from(value.clone()).0)).collect()
}

/// Tiled 1.9 alone calls it `class`.
fn class(r#type: Text, class: Text) -> String {
    if r#type.is_empty() { class.0 } else { r#type.0 }
}

fn object(item: Item) -> Object {
    let points = |points: Vec<Point>| points.into_iter().map(Point::vec2).collect();
    let shape = match (item.polygon, item.polyline) {
        (Some(corners), _) => Some(Shape::Polygon(points(corners))),
        (_, Some(corners)) => Some(Shape::Polyline(points(corners))),
        _ if item.gid.is_set() => Some(Shape::Tile(item.gid.0 as i64 as u32)),
        _ if item.ellipse.is_set() => Some(Shape::Ellipse),
        _ if item.capsule.is_set() => Some(Shape::Capsule),
        _ => (item.point.is_set() || item.text.is_some()).then_some(Shape::Label),
    };
    Object {
        id: item.id.u32(),
        name: item.name.0,
        class: class(item.r#type, item.class),
        template: item.template.0,
        properties: properties(&item.properties),
        position: item.x.with(item.y),
        width: item.width.map(Number::f32),
        height: item.height.map(Number::f32),
        rotation: item.rotation.map(|degrees| degrees.0),
        is_hidden: item.visible.is_some_and(|visible| !visible.is_set()),
        shape,
    }
}

fn read_tileset(part: Part) -> Result<Tileset> {
    let listed = part.tiles.as_array().into_iter().flatten().map(|tile| (None, tile));
    let keyed = part.tiles.as_object().into_iter().flatten().map(|(id, tile)| (id.parse().ok(), tile));
    let mut tiles: BTreeMap<u32, Tile> = BTreeMap::new();
    for (id, tile) in listed.chain(keyed) {
        let tile = Part::deserialize(tile).map_err(damaged)?;
        tiles.insert(id.unwrap_or(tile.id.u32()), read_tile(tile));
    }
    for (id, value) in part.tileproperties.as_object().into_iter().flatten() {
        tiles.entry(id.parse().map_err(damaged)?).or_default().properties = properties(value);
    }
    Ok(Tileset {
        first: part.firstgid.u32().max(1),
        tile: part.tilewidth.with(part.tileheight),
        image: picture(&part),
        columns: part.columns.u32(),
        margin: part.margin.u32(),
        spacing: part.spacing.u32(),
        offset: part.tileoffset.vec2(),
        fits_grid: &*part.tilerendersize == "grid",
        is_isometric: part.grid.is_some_and(|grid| &*grid.orientation == "isometric"),
        alignment: part.objectalignment.0,
        source: part.source,
        tiles,
    })
}

fn read_tile(part: Part) -> Tile {
    let area: [Vec2; 2] = [part.x.with(part.y), part.width.with(part.height)];
    Tile {
        image: picture(&part),
        part: area,
        properties: properties(&part.properties),
        class: class(part.r#type, part.class),
        shapes: part.objectgroup.into_iter().flat_map(|group| group.objects.0).map(object).collect(),
    }
}
