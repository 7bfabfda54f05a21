//! Tiled's XML maps, tilesets and templates.

use super::document::{
    Chunk, Document, Layer, Object, Picture, Shape, Template, Tile, Tiles, Tileset, damaged,
};
use crate::import::flat::names::Properties;
use crate::import::json::Number;
use crate::{Error, Result};
use glam::Vec2;
use roxmltree::Node;
use std::str::FromStr;

fn parse(text: &str) -> Result<roxmltree::Document<'_>> {
    crate::import::text::xml(text).map_err(damaged)
}

fn children<'a, 'b>(node: Node<'a, 'b>, name: &'static str) -> impl Iterator<Item = Node<'a, 'b>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

fn word(node: Node, name: &str) -> String {
    node.attribute(name).unwrap_or_default().into()
}

/// A numeric attribute; 0 if it is absent.
fn number<T: FromStr>(node: Node, name: &str) -> Result<T> {
    let text = node.attribute(name).unwrap_or("0");
    text.trim().parse().map_err(|_| damaged(format!("{name}=\"{text:.20}\" is not a whole number in range")))
}

fn decimal(node: Node, name: &str) -> Result<Option<Number>> {
    let number = node.attribute(name).map(str::parse).transpose();
    number.map_err(|cause| damaged(format!("{name}={cause}")))
}

/// Two attributes in pixels; 0 where one is absent.
fn pixels(node: Node, [x, y]: [&str; 2]) -> Result<Vec2> {
    Ok(decimal(node, x)?.unwrap_or_default().with(decimal(node, y)?.unwrap_or_default()))
}

fn is_hidden(node: Node) -> Result<bool> {
    Ok(decimal(node, "visible")?.is_some_and(|visible| !visible.is_set()))
}

/// Tiled 1.9 alone calls it `class`.
fn class(node: Node) -> String {
    node.attribute("type").or(node.attribute("class")).unwrap_or_default().into()
}

fn properties(node: Node) -> Properties {
    let all = children(node, "properties").flat_map(|list| children(list, "property"));
    all.filter_map(|it| {
        Some((it.attribute("name")?, it.attribute("value").or(it.text()).unwrap_or_default().into()))
    })
    .collect()
}

fn picture(holder: Node) -> Result<Option<Picture>> {
    let read = |image| Ok(Picture { path: word(image, "source"), size: pixels(image, ["width", "height"])? });
    children(holder, "image").next().map(read).transpose()
}

fn size(node: Node) -> Result<[u32; 2]> {
    Ok([number(node, "width")?, number(node, "height")?])
}

/// The size in the `<map>` tag, from the start of a file.
pub(super) fn stated_size(start: &str) -> Option<[u64; 2]> {
    let tag = format!("<map{}/>", start.split_once("<map")?.1.split_once('>')?.0);
    Some(size(parse(&tag).ok()?.root_element()).ok()?.map(u64::from))
}

pub(super) fn map(text: &str) -> Result<Document> {
    let xml = parse(text)?;
    let map = xml.root_element();
    if !map.has_tag_name("map") {
        return Err(Error::invalid(format!(
            "this XML is not a Tiled map: its root is <{:.40}>",
            map.tag_name().name()
        )));
    }
    let mut layers = Vec::new();
    flatten(map, &Layer::root(), &mut layers)?;
    Ok(Document {
        orientation: word(map, "orientation"),
        size: size(map)?,
        tile: pixels(map, ["tilewidth", "tileheight"])?,
        infinite: map.attribute("infinite") == Some("1"),
        background: word(map, "backgroundcolor"),
        layers,
        tilesets: children(map, "tileset").map(read_tileset).collect::<Result<_>>()?,
    })
}

fn flatten(holder: Node, group: &Layer, layers: &mut Vec<Layer>) -> Result<()> {
    let is_layer =
        |node: &Node| matches!(node.tag_name().name(), "layer" | "objectgroup" | "imagelayer" | "group");
    for node in holder.children().filter(is_layer) {
        let opacity = decimal(node, "opacity")?.map_or(1.0, Number::f32);
        let layer = Layer {
            name: word(node, "name"),
            class: word(node, "class"),
            properties: properties(node),
            offset: pixels(node, ["offsetx", "offsety"])?,
            opacity: if is_hidden(node)? { 0.0 } else { opacity },
            compression: children(node, "data")
                .map(|data| word(data, "compression"))
                .next()
                .unwrap_or_default(),
            chunks: if node.has_tag_name("layer") { chunks(node)? } else { Vec::new() },
            objects: children(node, "object").map(object).collect::<Result<_>>()?,
            image: picture(node)?,
            ..Layer::default()
        }
        .within(group);
        match node.has_tag_name("group") {
            true => flatten(node, &layer, layers)?,
            false => layers.push(layer),
        }
    }
    Ok(())
}

fn chunks(node: Node) -> Result<Vec<Chunk>> {
    let data = children(node, "data").next().ok_or_else(|| damaged("a layer has no data"))?;
    let read = |holder: Node| {
        let text = holder.text().unwrap_or_default();
        let tile =
            |word: &str| word.parse().map_err(|_| damaged(format!("{word:.20} is not a tile's number")));
        Ok(match data.attribute("encoding") {
            Some("base64") => Tiles::Base64(text.into()),
            Some(_) => Tiles::Numbers(crate::import::options::items(text).map(tile).collect::<Result<_>>()?),
            None => Tiles::Numbers(
                children(holder, "tile").map(|tile| number(tile, "gid")).collect::<Result<_>>()?,
            ),
        })
    };
    let chunk = |chunk| {
        Ok(Chunk {
            first: [number(chunk, "x")?, number(chunk, "y")?],
            size: size(chunk)?,
            tiles: read(chunk)?,
        })
    };
    let mut chunks: Vec<Chunk> = children(data, "chunk").map(chunk).collect::<Result<_>>()?;
    if node.document().root_element().attribute("infinite") != Some("1") {
        chunks.push(Chunk { first: [0, 0], size: size(node)?, tiles: read(data)? });
    }
    Ok(chunks)
}

fn object(node: Node) -> Result<Object> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
        Ok(x.parse::<Number>().map_err(damaged)?.with(y.parse().map_err(damaged)?))
    };
    let points = |shape: Node| word(shape, "points").split_whitespace().map(point).collect::<Result<_>>();
    let mut shape = Some(number(node, "gid")?).filter(|&number| number != 0).map(Shape::Tile);
    for child in node.children() {
        shape = Some(match child.tag_name().name() {
            "ellipse" => Shape::Ellipse,
            "capsule" => Shape::Capsule,
            "polygon" => Shape::Polygon(points(child)?),
            "polyline" => Shape::Polyline(points(child)?),
            "point" | "text" => Shape::Label,
            _ => continue,
        });
    }
    Ok(Object {
        id: number(node, "id")?,
        name: word(node, "name"),
        class: class(node),
        template: word(node, "template"),
        properties: properties(node),
        position: pixels(node, ["x", "y"])?,
        width: decimal(node, "width")?.map(Number::f32),
        height: decimal(node, "height")?.map(Number::f32),
        rotation: decimal(node, "rotation")?.map(|degrees| degrees.0),
        is_hidden: is_hidden(node)?,
        shape,
    })
}

pub(super) fn template(text: &str) -> Result<Template> {
    let xml = parse(text)?;
    let first = |name| children(xml.root_element(), name).next();
    Ok(Template {
        object: object(first("object").ok_or_else(|| damaged("a template has no object"))?)?,
        tileset: first("tileset").map(read_tileset).transpose()?,
    })
}

pub(super) fn tileset(text: &str) -> Result<Tileset> {
    read_tileset(parse(text)?.root_element())
}

fn read_tileset(node: Node) -> Result<Tileset> {
    let tile = |node: Node| {
        let shapes = children(node, "objectgroup").flat_map(|group| children(group, "object"));
        let tile = Tile {
            class: class(node),
            properties: properties(node),
            shapes: shapes.map(object).collect::<Result<_>>()?,
            image: picture(node)?,
            part: [pixels(node, ["x", "y"])?, pixels(node, ["width", "height"])?],
        };
        Ok((number(node, "id")?, tile))
    };
    Ok(Tileset {
        first: number(node, "firstgid")?,
        source: node.attribute("source").map(Into::into),
        tile: pixels(node, ["tilewidth", "tileheight"])?,
        image: picture(node)?,
        columns: number(node, "columns")?,
        margin: number(node, "margin")?,
        spacing: number(node, "spacing")?,
        offset: children(node, "tileoffset").map(|it| pixels(it, ["x", "y"])).sum::<Result<_>>()?,
        alignment: word(node, "objectalignment"),
        fits_grid: node.attribute("tilerendersize") == Some("grid"),
        is_isometric: children(node, "grid").any(|grid| grid.attribute("orientation") == Some("isometric")),
        tiles: children(node, "tile").map(tile).collect::<Result<_>>()?,
    })
}
