//! Maps from the Tiled editor. `json` and `tmx` read its two formats into one model.
//!
//! The `tiled` crate is not used: it reads no JSON maps, and fails on a missing tileset, which walls do not need.

mod document;
mod json;
mod layout;
mod tmx;

use super::grid::Grid;
use super::notes::Notes;
use super::options::{LevelOptions, items};
use super::raster::check_grid;
use super::sidecars::Sidecars;
use super::text::{self, name_fits};
use crate::{Error, Result};
use document::{Layer, Tileset, damaged};
use std::collections::BTreeMap;
use std::io::BufRead;

fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

/// Refuses a map whose stated size is over the limit, without keeping its layers.
pub(super) fn screen(mut file: impl BufRead) -> Result<()> {
    let start = text::decode(file.fill_buf().map_err(damaged)?).into_owned();
    let size = if is_xml(&start) { tmx::stated_size(&start) } else { json::stated_size(file) };
    size.map_or(Ok(()), |[width, depth]| check_grid(width.max(1), depth.max(1)))
}

pub(super) fn read(
    text: &str,
    sidecars: Sidecars,
    options: &LevelOptions,
    notes: &mut Notes,
) -> Result<Grid> {
    let mut document = if is_xml(text) { tmx::map(text) } else { json::map(text) }?;
    if matches!(document.orientation.as_str(), "staggered" | "hexagonal") {
        return Err(Error::invalid(format!(
            "the map is {}: only orthogonal and isometric maps are read",
            document.orientation
        )));
    }
    let heights = heights_by_number(&mut document.tilesets, sidecars, options, notes)?;
    let layers = wall_layers(&document.layers, options, notes)?;
    let height_of = |number| heights.get(&number).copied().unwrap_or(options.wall_height);
    layout::lay_out(&document, &layers, height_of, notes)
}

fn wall_layers<'a>(layers: &'a [Layer], options: &LevelOptions, notes: &mut Notes) -> Result<Vec<&'a Layer>> {
    let list = |layers: &[&Layer]| {
        layers.iter().take(20).map(|l| format!("{:?}", l.name)).collect::<Vec<_>>().join(", ")
    };
    let all: Vec<&Layer> = layers.iter().collect();
    let Some(&top) = all.last() else { return Err(Error::invalid("the map has no tile layer")) };
    let named = |fits: &dyn Fn(&str) -> bool| -> Vec<&Layer> {
        let fits = |layer: &&Layer| {
            layer.groups.iter().chain([&layer.name]).any(|name| fits(&name.trim().to_lowercase()))
        };
        layers.iter().filter(fits).collect()
    };
    let called =
        |wanted: &str| named(&|name| !name.is_empty() && name_fits(&wanted.to_lowercase(), name, str::eq));
    let mut chosen = called(&options.wall_layer);
    if chosen.is_empty() {
        for wanted in items(&options.wall_layer) {
            let found = called(wanted);
            if found.is_empty() {
                return Err(Error::option(
                    "wallLayer",
                    format!("there is no tile layer {wanted:?}, only {}", list(&all)),
                ));
            }
            chosen.extend(found);
        }
    }
    if chosen.is_empty() {
        chosen = named(&|name| {
            ["wall", "colli", "obstacle", "block", "solid"].iter().any(|word| name.contains(word))
        });
        if chosen.is_empty() && all.len() > 1 {
            let text = format!(
                "The top layer, {:?}, is taken as the walls; --wall-layer chooses among {}.",
                top.name,
                list(&all)
            );
            notes.warn(Some("wallLayer"), text);
            return Ok(vec![top]);
        } else if chosen.is_empty() {
            chosen.push(top);
        }
        notes.assume("wallLayer", format!("that the tiles of {} are the walls", list(&chosen)));
    }
    Ok(chosen)
}

/// Heights from the tilesets' `height` properties, overridden by the options.
fn heights_by_number(
    tilesets: &mut [Tileset],
    sidecars: Sidecars,
    options: &LevelOptions,
    notes: &mut Notes,
) -> Result<BTreeMap<u32, f32>> {
    for tileset in tilesets.iter_mut() {
        let Some(source) = &tileset.source else { continue };
        let tiles = sidecars(source).and_then(|bytes| {
            let text = text::decode(&bytes);
            if is_xml(&text) { tmx::tileset(&text) } else { json::tileset(&text) }
        });
        match tiles {
            Ok(tiles) => tileset.tiles = tiles,
            Err(_) => {
                let text = format!(
                    "The tileset {source:?} could not be read, so its tiles' heights and classes are not used."
                );
                notes.tell(None, text);
            }
        }
    }
    let tiles = || {
        tilesets.iter().flat_map(|set| set.tiles.iter().map(|tile| (set.first.saturating_add(tile.id), tile)))
    };
    let (mut heights, mut unread) = (BTreeMap::new(), Vec::new());
    for (number, typed) in tiles().filter_map(|(number, tile)| Some((number, tile.height.as_ref()?))) {
        match text::length(typed).filter(|&height| height >= 0.0) {
            Some(height) => _ = heights.insert(number, height),
            None => unread.push(format!("\"{typed:.20}\" on tile {number}")),
        }
    }
    if let Some(first) = unread.first() {
        let others =
            if unread.len() > 1 { format!(", nor are {} more", unread.len() - 1) } else { String::new() };
        let text = format!(
            "The height {first} is not a length such as 0.5{others}. Such tiles are full walls, unless \
             --tile-heights says otherwise."
        );
        notes.warn(Some("tileHeights"), text);
    }
    if !heights.is_empty() {
        notes.assume("tileHeights", "that the tiles' `height` property is in metres");
    }
    for (kind, height) in options.heights_by_type()? {
        let mut numbers: Vec<u32> = tiles()
            .filter(|(_, tile)| name_fits(kind, &tile.class, str::eq_ignore_ascii_case))
            .map(|(n, _)| n)
            .collect();
        numbers.extend(kind.parse::<u32>());
        if numbers.is_empty() {
            return Err(Error::option(
                "tileHeights",
                format!("{kind:?} is neither a tile's number nor its class"),
            ));
        }
        heights.extend(numbers.into_iter().map(|number| (number, height)));
    }
    Ok(heights)
}
