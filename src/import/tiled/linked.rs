//! Fills a map in from the tilesets and templates that it names.

use super::document::{Document, NUMBER, Object, Shape, Template, Tileset};
use super::{json, tmx};
use crate::Result;
use crate::import::format::file_name;
use crate::import::notes::Notes;
use crate::import::sidecars::Sidecars;
use crate::import::text;
use std::collections::BTreeMap;

/// Numbers that are set aside for a tileset which only a template names, from the top down.
const SPARE_NUMBERS: u32 = 1 << 20;

pub(super) fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

/// Returns the paths of the tilesets that could not be read.
pub(super) fn resolve(document: &mut Document, sidecars: Sidecars, notes: &mut Notes) -> Vec<String> {
    let mut templates: BTreeMap<String, Option<Object>> = BTreeMap::new();
    let objects = document.layers.iter_mut().flat_map(|layer| &mut layer.objects);
    for object in objects.filter(|object| !object.template.is_empty()) {
        let template = templates.entry(object.template.clone()).or_insert_with_key(|path| {
            let template = read(path, sidecars, tmx::template, json::template).inspect_err(|cause| {
                notes.warn(
                    None,
                    format!("Objects from the template {path:.200?} may lack their shapes: {cause}."),
                );
            });
            template.ok().map(|template| renumbered(template, path, &mut document.tilesets))
        });
        template.iter().for_each(|template| inherit(object, template));
    }
    let mut missing = Vec::new();
    for tileset in &mut document.tilesets {
        let Some(path) = tileset.source.clone() else { continue };
        match read(&path, sidecars, tmx::tileset, json::tileset) {
            Ok(found) => *tileset = Tileset { first: tileset.first, ..found },
            Err(cause) => {
                let loss = "its tiles' collision shapes, properties and art are not used";
                notes.warn(None, format!("The tileset {path:.200?} could not be read, so {loss}: {cause}."));
                missing.push(path.clone());
            }
        }
        let own = tileset.tiles.values_mut().flat_map(|tile| &mut tile.image);
        tileset.image.iter_mut().chain(own).for_each(|image| image.path = beside(&path, &image.path));
    }
    document.tilesets.sort_by_key(|tileset| tileset.first);
    inherit_from_tiles(document);
    missing
}

/// A tile object has its tile's class and properties, unless it has its own.
fn inherit_from_tiles(document: &mut Document) {
    let mut layers = std::mem::take(&mut document.layers);
    for object in layers.iter_mut().flat_map(|layer| &mut layer.objects) {
        if let Some(Shape::Tile(number)) = object.shape
            && let Some(tile) = document.sprite(number).and_then(|sprite| sprite.tile)
        {
            inherit(
                object,
                &Object {
                    class: tile.class.clone(),
                    properties: tile.properties.clone(),
                    ..Object::default()
                },
            );
        }
    }
    document.layers = layers;
}

fn read<T>(
    path: &str,
    sidecars: Sidecars,
    xml: fn(&str) -> Result<T>,
    json: fn(&str) -> Result<T>,
) -> Result<T> {
    let bytes = sidecars(path).or_else(|cause| sidecars(file_name(path)).or(Err(cause)))?;
    let text = text::decode(&bytes);
    if is_xml(&text) { xml(&text) } else { json(&text) }
}

/// The path from the map to what the file at `from` calls `path`.
fn beside(from: &str, path: &str) -> String {
    let folder = if path.starts_with('/') { "" } else { &from[..from.len() - file_name(from).len()] };
    format!("{folder}{path}")
}

/// A template's object, with its tile numbered as the map numbers it.
fn renumbered(Template { mut object, tileset }: Template, path: &str, tilesets: &mut Vec<Tileset>) -> Object {
    if let (Some(Shape::Tile(number)), Some(Tileset { first: own_first, source: Some(source), .. })) =
        (&mut object.shape, tileset)
    {
        let is_same = |other: &&Tileset| other.source.as_deref().map(file_name) == Some(file_name(&source));
        let first = tilesets.iter().find(is_same).map(|tileset| tileset.first).unwrap_or_else(|| {
            let first = NUMBER.saturating_sub(SPARE_NUMBERS.saturating_mul(tilesets.len() as u32 + 1));
            tilesets.push(Tileset { first, source: Some(beside(path, &source)), ..Tileset::default() });
            first
        });
        *number =
            (*number & !NUMBER) | ((*number & NUMBER).wrapping_sub(own_first).wrapping_add(first) & NUMBER);
    }
    object
}

fn inherit(object: &mut Object, template: &Object) {
    for (own, inherited) in [(&mut object.name, &template.name), (&mut object.class, &template.class)] {
        if own.is_empty() {
            own.clone_from(inherited);
        }
    }
    object.properties.inherit(&template.properties);
    object.width = object.width.or(template.width);
    object.height = object.height.or(template.height);
    object.rotation = object.rotation.or(template.rotation);
    object.is_hidden |= template.is_hidden;
    object.shape = object.shape.take().or_else(|| template.shape.clone());
}
