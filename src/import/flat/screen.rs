//! Holds a large JSON map against the limits as a stream.

use crate::import::json::{List, Number, damaged};
use crate::import::raster::check_grid;
use crate::{Result, limits};
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::io::BufRead;

/// What says how large a map is, in any of the formats. Its lists are only counted.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Outline {
    width: Number,
    height: Number,
    /// With these it is Tiled's, whose size is in tiles.
    layers: Option<IgnoredAny>,
    walls: List<IgnoredAny>,
    portals: List<IgnoredAny>,
    line_of_sight: List<List<IgnoredAny>>,
    objects_line_of_sight: List<List<IgnoredAny>>,
}

pub(in crate::import) fn screen(mut file: impl BufRead) -> Result<()> {
    match encoding_rs::Encoding::for_bom(file.fill_buf().map_err(|cause| damaged("JSON", cause))?) {
        Some((encoding, length)) if encoding == encoding_rs::UTF_8 => file.consume(length),
        Some(_) => return Ok(()),
        None => {}
    }
    let map: Outline = match serde_json::from_reader(file) {
        Ok(map) => map,
        Err(cause) if cause.is_data() => return Ok(()),
        Err(cause) => return Err(damaged("JSON", cause)),
    };
    if map.layers.is_some() {
        check_grid(map.width.0.max(1.0) as u64, map.height.0.max(1.0) as u64)?;
    }
    let polylines = map.line_of_sight.iter().chain(&*map.objects_line_of_sight);
    let points =
        polylines.map(|points| points.len()).sum::<usize>() + 2 * (map.walls.len() + map.portals.len());
    limits::check("points of walls", points as u64, limits::LINE_POINTS)
}
