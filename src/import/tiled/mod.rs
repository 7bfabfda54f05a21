//! Maps from the Tiled editor. `json` and `tmx` read its two formats into one model, `marks` says which of its
//! tiles and objects block sight, and `walls` makes squares and lines of those. `zones` finds brush and forest.
//!
//! The `tiled` crate is not used: it reads no JSON maps, and fails on a missing tileset, which walls may not need.

mod art;
mod document;
mod geometry;
mod heights;
mod json;
mod layout;
mod linked;
mod marks;
mod outlines;
mod tmx;
mod walls;
mod zones;

use super::flat::{self, Flat};
use super::notes::Notes;
use super::options::LevelOptions;
use super::raster::check_grid;
use super::sidecars::Sidecars;
use super::text;
use crate::{Error, Result};
use document::damaged;
use linked::is_xml;
use std::io::BufRead;

/// Refuses a map whose stated size is over the limit, without keeping its layers.
pub(super) fn screen(mut file: impl BufRead) -> Result<()> {
    let start = text::decode(file.fill_buf().map_err(damaged)?).into_owned();
    if !is_xml(&start) {
        return flat::screen::screen(file);
    }
    tmx::stated_size(&start).map_or(Ok(()), |[width, depth]| check_grid(width.max(1), depth.max(1)))
}

pub(super) fn read(
    text: &str,
    sidecars: Sidecars,
    options: &LevelOptions,
    notes: &mut Notes,
) -> Result<Flat> {
    let mut document = if is_xml(text) { tmx::map(text) } else { json::map(text) }?;
    if matches!(document.orientation.as_str(), "staggered" | "hexagonal") {
        return Err(Error::invalid(format!(
            "the map is {}: only orthogonal and isometric maps are read",
            document.orientation
        )));
    }
    layout::check(&document)?;
    let missing = linked::resolve(&mut document, sidecars, notes);
    let mut flat = walls::read(&document, &missing, options, notes)?;
    flat.to_pixels = document.to_pixels();
    let pixels = document.tile.x.max(1.0);
    flat.art = art::collage(&document, sidecars)?.finish(flat.area, pixels, &document.background, notes);
    Ok(flat)
}
