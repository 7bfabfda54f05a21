//! The Moving AI Lab's `.map` grids.

use super::notes::Notes;
use super::options::LevelOptions;
use super::raster::{Raster, check_grid};
use crate::{Error, Result};

/// Reads the header, up to the line `map`, and returns width and height.
pub(super) fn header<'a>(lines: &mut impl Iterator<Item = (usize, &'a str)>) -> Result<(usize, usize)> {
    let (mut octile, mut width, mut height) = (false, None, None);
    for (index, line) in lines {
        let mut words = line.split_whitespace();
        let (key, value) =
            (words.next().unwrap_or_default().to_lowercase(), words.next().unwrap_or_default());
        let count = || {
            let cause =
                || Error::invalid(format!("line {}: the {key} {value:.40} is not a whole number", index + 1));
            value.parse::<u64>().map(Some).map_err(|_| cause())
        };
        match key.as_str() {
            "" => {}
            "type" if value.eq_ignore_ascii_case("octile") => octile = true,
            "type" => {
                return Err(Error::invalid(format!(
                    "the map has type {value:.40}, which is another format: only type octile is read"
                )));
            }
            "width" => width = count()?,
            "height" => height = count()?,
            "map" if octile => {
                let (Some(width), Some(height)) = (width, height) else { break };
                check_grid(width, height)?;
                return Ok((width as usize, height as usize));
            }
            _ => break,
        }
    }
    Err(Error::invalid(
        "not a Moving AI map, which starts with the lines `type octile`, `height H`, `width W` and `map`",
    ))
}

/// The wall height of each square.
pub(super) fn read(text: &str, options: &LevelOptions, notes: &mut Notes) -> Result<Raster> {
    let mut heights = [0.0; 128];
    for letter in *b"@OT" {
        heights[usize::from(letter)] = options.wall_height;
    }
    let mut known = b".G@OTSW".to_vec();
    for (kind, height) in options.heights_by_type()? {
        let &[letter] = kind.as_bytes() else {
            return Err(Error::option(
                "tileHeights",
                format!("a .map's types are single letters, not {kind:.40}"),
            ));
        };
        heights[usize::from(letter)] = height;
        known.push(letter);
    }

    let mut lines = super::text::lines(text).enumerate();
    let (width, depth) = header(&mut lines)?;
    let mut values = Vec::with_capacity((width * depth).min(text.len()));
    let mut used = [false; 128];
    for (index, line) in lines {
        let row = line.trim_end();
        let refuse = |cause: String| Err(Error::invalid(format!("line {}: {cause}", index + 1)));
        if row.is_empty() {
            continue;
        } else if values.len() == width * depth {
            return refuse(format!("there are more rows than the header's height of {depth}"));
        } else if !row.is_ascii() {
            return refuse("a row holds a character that is not ASCII".into());
        } else if row.len() != width {
            return refuse(format!("the row has {} tiles, and the header's width is {width}", row.len()));
        }
        for letter in row.bytes().map(usize::from) {
            used[letter] = true;
            values.push(heights[letter]);
        }
    }
    if values.len() < width * depth {
        let rows = values.len() / width;
        return Err(Error::invalid(format!("the map is cut short: it has {rows} of {depth} rows")));
    }
    let unknown: String =
        (0..128).filter(|c| used[usize::from(*c)] && !known.contains(c)).map(char::from).collect();
    if !unknown.is_empty() {
        let text = format!(
            "The tile types {unknown:?} are not Moving AI's and count as ground; --tile-heights makes them walls."
        );
        notes.warn(Some("tileHeights"), text);
    }
    Ok(Raster { width, depth, values })
}
