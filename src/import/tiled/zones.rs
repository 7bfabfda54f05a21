//! Which of a Tiled map's tiles and objects are brush or forest.

use super::document::{Document, Layer, Object, Shape, Tile};
use super::heights::Heights;
use super::marks;
use crate::Result;
use crate::import::flat::names::Name;
use crate::import::flat::zones::{Growth, Painted, kind_of};
use crate::import::flat::{Flat, UNIT_RING, rectangle};
use crate::level::{LineKind, ZoneKind};
use std::collections::BTreeMap;

/// A layer's name alone is too weak a sign for pictures: "Bushes" are decoration in most games.
fn of_layer(layer: &Layer) -> Option<ZoneKind> {
    kind_of(&layer.properties, &[&layer.class])
}

/// What a tile says of itself, or else its layer.
pub(super) fn tile(tile: Option<&Tile>, layer: &Layer) -> Option<Growth> {
    let Some(tile) = tile else { return Some(Growth::new(of_layer(layer)?, &[&layer.properties])) };
    let kind = kind_of(&tile.properties, &[&tile.class]).or_else(|| of_layer(layer))?;
    Some(Growth::new(kind, &[&tile.properties, &layer.properties]))
}

/// Takes from the `blocking` tiles of a layer those that are in `growths`, and that nothing marks as colliding.
/// A layer that `is_named` as the walls marks them, unless its walls have a class of their own.
pub(super) fn spare_tiles(
    blocking: &mut BTreeMap<u32, LineKind>,
    growths: &BTreeMap<u32, Growth>,
    is_named: bool,
    document: &Document,
    heights: &Heights,
) {
    let tile_of = |number| document.sprite(number).and_then(|sprite| sprite.tile);
    let is_wall = |tile: &Tile| Name::new(&tile.class).says_wall() == Some(true);
    if growths.is_empty() || (is_named && !blocking.keys().filter_map(|&it| tile_of(it)).any(is_wall)) {
        return;
    }
    let collides = |tile: &Tile| {
        tile.properties.blocks() == Some(true) || is_wall(tile) || marks::shapes(tile).next().is_some()
    };
    blocking.retain(|&number, _| {
        !growths.contains_key(&number)
            || heights.is_chosen_wall(number)
            || tile_of(number).is_some_and(collides)
    });
}

/// What an object says of itself, or else its layer. A tile object has taken on its tile's class and properties.
pub(super) fn object(object: &Object, layer: &Layer) -> Option<Growth> {
    let [class, name] = [&object.class, &object.name].map(|name| Name::new(name));
    let is_other = |it: &Name| it.is_only_a_marker() || it.says_wall() == Some(true) || it.kind().is_some();
    // An exit is often named for where it leads.
    let is_exit = object.properties.leads_away() || name.has_exactly("to from");
    let is_picture = matches!(object.shape, Some(Shape::Tile(_)));
    let by_names = || {
        let layers = layer.path().into_iter().rev().filter(|_| !is_picture && !is_other(&name));
        let own = [&*object.name].into_iter().filter(|_| !Name::new(&layer.name).is_only_a_marker());
        kind_of(&object.properties, &Vec::from_iter(own.chain(layers))).or_else(|| of_layer(layer))
    };
    let kind = kind_of(&object.properties, &[&object.class]);
    let kind = kind.or_else(|| by_names().filter(|_| !is_other(&class) && !is_exit))?;
    marks::has_extent(object).then(|| Growth::new(kind, &[&object.properties, &layer.properties]))
}

/// Whether an object that would block is meant as a zone instead. Its class or a property outweighs a layer of
/// walls, as a door's does, but not one of collisions.
pub(super) fn is_spared(object: &Object, tile: Option<&Tile>, layer: &Layer, is_named: bool) -> bool {
    let collides = object.properties.blocks() == Some(true)
        || tile.is_some_and(|tile| marks::shapes(tile).next().is_some());
    let is_stated = || kind_of(&object.properties, &[&object.class]).is_some();
    let is_collisions = || layer.path().into_iter().any(|name| Name::new(name).is_about_collisions());
    !collides && (!is_named || (is_stated() && !is_collisions() && layer.properties.blocks().is_none()))
}

pub(super) fn add_object(
    flat: &mut Flat,
    document: &Document,
    object: &Object,
    layer: &Layer,
    growth: Growth,
) {
    let (place, mut ring) = match object.shape {
        Some(Shape::Tile(number)) => {
            let Some(sprite) = document.sprite(number) else { return };
            (document.place_tile_object(&sprite, object), UNIT_RING.into())
        }
        _ => (document.place_shape(object), document.outline(object).0),
    };
    // A polyline is closed.
    ring.extend(ring.first().copied());
    let place = document.to_squares(layer) * place;
    ring.iter_mut().for_each(|point| *point = place.transform_point2(*point));
    flat.add_zone(growth, format!("object {} on layer {:.120?}", object.id, layer.name), ring);
}

/// `growths` has the numbers of the tiles that count.
pub(super) fn add_tiles(
    painted: &mut Painted,
    document: &Document,
    layer: &Layer,
    growths: &BTreeMap<u32, Growth>,
) -> Result<()> {
    if growths.is_empty() {
        return Ok(());
    }
    let place = rectangle(document.to_squares(layer).translation, document.square());
    layer.each_tile(|square, number| {
        growths.get(&number).inspect(|&&growth| painted.add(growth, &layer.name, place, square.as_ivec2()));
        Ok(())
    })
}
