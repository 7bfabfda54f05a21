//! Tiled's XML maps and tilesets.

use super::document::{Chunk, Document, Layer, Tile, Tiles, Tileset, damaged};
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

/// Two attributes in pixels; 0 where one is absent.
fn pixels(node: Node, [x, y]: [&str; 2]) -> Result<Vec2> {
    let value = |name| {
        let text = node.attribute(name).unwrap_or("0");
        text.trim().parse().map_err(|_| damaged(format!("{name}=\"{text:.20}\" is not a number")))
    };
    Ok(Vec2::new(value(x)?, value(y)?))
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
    let tileset = |node| {
        Ok(Tileset {
            first: number(node, "firstgid")?,
            source: node.attribute("source").map(Into::into),
            tiles: tiles(node)?,
        })
    };
    Ok(Document {
        orientation: word(map, "orientation"),
        size: size(map)?,
        tile: pixels(map, ["tilewidth", "tileheight"])?,
        infinite: map.attribute("infinite") == Some("1"),
        layers: map
            .descendants()
            .filter(|node| node.has_tag_name("layer"))
            .map(layer)
            .collect::<Result<_>>()?,
        tilesets: children(map, "tileset").map(tileset).collect::<Result<_>>()?,
    })
}

fn layer(node: Node) -> Result<Layer> {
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
    let groups =
        node.ancestors().filter(|outer| outer.has_tag_name("group")).map(|group| word(group, "name"));
    Ok(Layer {
        name: word(node, "name"),
        groups: groups.collect(),
        offset: node.ancestors().map(|outer| pixels(outer, ["offsetx", "offsety"])).sum::<Result<_>>()?,
        compression: word(data, "compression"),
        chunks,
    })
}

pub(super) fn tileset(text: &str) -> Result<Vec<Tile>> {
    tiles(parse(text)?.root_element())
}

fn tiles(tileset: Node) -> Result<Vec<Tile>> {
    let tile = |tile: Node| {
        let mut properties = children(tile, "properties").flat_map(|list| children(list, "property"));
        let height = properties.find(|property| word(*property, "name").eq_ignore_ascii_case("height"));
        let height = height.map(|property| word(property, "value"));
        let class = tile.attribute("type").or(tile.attribute("class")).unwrap_or_default().into();
        Ok(Tile { id: number(tile, "id")?, class, height })
    };
    children(tileset, "tile").map(tile).collect()
}
