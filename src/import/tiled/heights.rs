//! How high the walls of each tile and object are.

use super::document::{Document, NUMBER, Object};
use crate::import::flat::names::Properties;
use crate::import::notes::Notes;
use crate::import::options::LevelOptions;
use crate::import::text::{self, name_fits};
use crate::{Error, Result};
use std::collections::{BTreeMap, BTreeSet};

/// Heights from `height` properties, overridden by the options.
pub(super) struct Heights<'a> {
    by_number: BTreeMap<u32, f32>,
    by_class: Vec<(&'a str, f32)>,
    /// The numbers of the tiles whose heights the options give.
    chosen: BTreeSet<u32>,
}

fn stated(properties: &Properties) -> Option<f32> {
    text::length(properties.get("height")?).filter(|&height| height >= 0.0)
}

fn is_class(typed: &str, class: &str) -> bool {
    name_fits(typed, class, str::eq_ignore_ascii_case)
}

impl<'a> Heights<'a> {
    pub fn new(document: &Document, options: &'a LevelOptions, notes: &mut Notes) -> Result<Self> {
        let sets = || document.tilesets.iter();
        let tiles = || {
            sets().flat_map(|set| set.tiles.iter().map(|(&id, tile)| (set.first.saturating_add(id), tile)))
        };
        let objects = || document.layers.iter().flat_map(|layer| &layer.objects);
        let of_tiles = tiles().map(|(number, tile)| ("tile", number, &tile.properties));
        report(of_tiles.chain(objects().map(|object| ("object", object.id, &object.properties))), notes);

        let mut by_number: BTreeMap<u32, f32> =
            tiles().filter_map(|(number, tile)| Some((number, stated(&tile.properties)?))).collect();
        let by_class = options.heights_by_type()?;
        let mut chosen = BTreeSet::new();
        for &(kind, height) in &by_class {
            let of_class = tiles().filter(|(_, tile)| is_class(kind, &tile.class)).map(|(number, _)| number);
            let numbers: Vec<u32> = of_class.chain(kind.parse()).collect();
            if numbers.is_empty() && !objects().any(|object| is_class(kind, &object.class)) {
                return Err(Error::option(
                    "tileHeights",
                    format!("{kind:?} is neither a tile's number nor its class"),
                ));
            }
            chosen.extend(&numbers);
            by_number.extend(numbers.into_iter().map(|number| (number, height)));
        }
        Ok(Self { by_number, by_class, chosen })
    }

    pub fn of_tile(&self, number: u32) -> Option<f32> {
        self.by_number.get(&(number & NUMBER)).copied()
    }

    /// Whether the options give this tile a wall's height.
    pub fn is_chosen_wall(&self, number: u32) -> bool {
        self.chosen.contains(&(number & NUMBER)) && self.of_tile(number) != Some(0.0)
    }

    pub fn of_object(&self, object: &Object) -> Option<f32> {
        let chosen = self.by_class.iter().rfind(|(kind, _)| is_class(kind, &object.class));
        chosen.map(|&(_, height)| height).or_else(|| stated(&object.properties))
    }
}

/// Each of `holders` is a kind of thing, its number and its properties.
fn report<'a>(holders: impl Iterator<Item = (&'a str, u32, &'a Properties)>, notes: &mut Notes) {
    let typed = holders.filter_map(|(what, number, it)| Some((what, number, it.get("height")?, stated(it))));
    let (read, unread): (Vec<_>, Vec<_>) = typed.partition(|(.., height)| height.is_some());
    if let Some((what, number, typed, _)) = unread.first() {
        let others =
            if unread.len() > 1 { format!(", nor are {} more", unread.len() - 1) } else { String::new() };
        let text = format!(
            "The height \"{typed:.20}\" on {what} {number} is not a length such as 0.5{others}. Such walls have the \
             full height, unless --tile-heights says otherwise."
        );
        notes.warn(Some("tileHeights"), text);
    }
    if !read.is_empty() {
        notes.assume("tileHeights", "that the `height` property is in metres");
    }
}
