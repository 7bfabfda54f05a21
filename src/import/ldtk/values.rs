//! Which values of an LDtk level's layers are walls, by their names and those of the layers.

use super::project::{Definition, Definitions, Layer, by_uid};
use crate::import::flat::names::{self, Name};
use crate::import::json::damaged;
use crate::import::notes::{Notes, listed};
use crate::import::options::LevelOptions;
use crate::import::raster::check_grid;
use crate::import::text::name_fits;
use crate::level::{LineKind, ZoneKind};
use crate::{Error, Result, limits};
use glam::UVec2;
use std::collections::BTreeMap;

/// What the squares of one value are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Filling {
    /// With its height.
    Wall(f32),
    /// A door or a window.
    Line(LineKind),
}

/// A layer, and what blocks on it.
pub(super) struct Walled<'a> {
    pub layer: &'a Layer,
    /// The value and place of each square that is not empty. In a layer of tiles, the value is 1.
    pub squares: Vec<(u32, UVec2)>,
    pub fillings: BTreeMap<u32, Filling>,
    /// The name and the group's name of each value that is used.
    names: BTreeMap<u32, [&'a str; 2]>,
    is_int_grid: bool,
}

impl<'a> Walled<'a> {
    fn new(layer: &'a Layer, definitions: &'a Definitions) -> Result<Self> {
        let (columns, rows) = (layer.columns.u32(), layer.rows.u32());
        let is_int_grid = !layer.int_grid_csv.is_empty() || !layer.int_grid.is_empty();
        let at = |index: u32| UVec2::new(index % columns, index / columns);
        if is_int_grid {
            check_grid(columns.into(), rows.into())?;
        }
        let squares: Vec<(u32, UVec2)> = if !is_int_grid {
            layer.tiles().map(|tile| (1, (tile.px.vec2() / layer.grid_size.f32()).as_uvec2())).collect()
        } else if layer.int_grid_csv.is_empty() {
            layer.int_grid.iter().map(|old| (old.v.u32().saturating_add(1), at(old.coord_id.u32()))).collect()
        } else if layer.int_grid_csv.len() as u32 == columns * rows {
            (0..)
                .zip(&*layer.int_grid_csv)
                .filter(|it| it.1.is_set())
                .map(|(index, it)| (it.u32(), at(index)))
                .collect()
        } else {
            return Err(damaged(
                "LDtk file",
                format!("layer {:?} does not hold {columns} × {rows} values", &*layer.name),
            ));
        };
        let mut names: BTreeMap<u32, [&str; 2]> =
            squares.iter().map(|&(value, _)| (value, [""; 2])).collect();
        limits::check("different values in a layer", names.len() as u64, limits::OBJECTS)?;
        if let Some(own) = by_uid(&definitions.layers, layer.layer_def_uid) {
            for (place, Definition { identifier, value, group_uid, .. }) in (1..).zip(&*own.int_grid_values) {
                let group =
                    by_uid(&own.int_grid_values_groups, *group_uid).map_or("", |group| &group.identifier);
                names
                    .entry(value.map_or(place, |value| value.u32()))
                    .and_modify(|it| *it = [identifier, group]);
            }
        }
        Ok(Self { layer, squares, fillings: BTreeMap::new(), names, is_int_grid })
    }

    /// On a layer that `is_walls`, a value is a wall unless its name says otherwise. Elsewhere it has to say so.
    fn fill(&mut self, is_walls: bool, options: &LevelOptions) -> Result<()> {
        let heights = options.heights_by_type()?;
        let names = || self.names.iter().map(|(&value, names)| (value, names[0], names.map(Name::new)));
        // In a side view, "ground" and "grass" are what is solid. Beside "wall" they are floors.
        let has_wall = names().any(|(.., [name, _])| name.has("wall"));
        let says = |name: &Name| match name.says_wall() {
            None if name.is_open()
                || name.zone().is_some()
                || name.is_marker()
                || (has_wall && name.is_floor()) =>
            {
                Some(false)
            }
            None => name.is_thing().then_some(true),
            said => said,
        };
        let filling = |(value, text, [name, group]): (u32, &str, [Name; 2])| {
            let is_meant = |kind: &str| {
                name_fits(kind, text, str::eq_ignore_ascii_case) || (is_walls && kind.parse() == Ok(value))
            };
            let filling = match (heights.iter().rfind(|it| is_meant(it.0)), name.kind()) {
                (Some(&(_, height)), _) => Filling::Wall(height),
                (_, Some(kind @ (LineKind::Door | LineKind::Window))) => Filling::Line(kind),
                _ if name.zone().is_some() && group.says_wall() == Some(true) => {
                    Filling::Wall(options.wall_height)
                }
                _ if says(&name).or(says(&group)).unwrap_or(is_walls) => Filling::Wall(options.wall_height),
                _ => return None,
            };
            Some((value, filling))
        };
        self.fillings = names().filter_map(filling).collect();
        Ok(())
    }

    /// The values that are brush or forest by their names or their groups', and no walls.
    pub fn zones(&self) -> BTreeMap<u32, ZoneKind> {
        let is_open = |value| self.fillings.get(value).is_none_or(|&it| it == Filling::Wall(0.0));
        let kind = |names: &[&str; 2]| names.iter().find_map(|name| Name::new(name).zone());
        self.names
            .iter()
            .filter(|it| is_open(it.0))
            .filter_map(|(&value, names)| Some((value, kind(names)?)))
            .collect()
    }

    fn has_walls(&self) -> bool {
        self.fillings.values().any(|filling| matches!(filling, Filling::Wall(_)))
    }

    fn name(&self) -> Name {
        Name::new(&self.layer.name)
    }
}

/// Every layer, with what blocks on it.
pub(super) fn walls<'a>(
    layers: &'a [Layer],
    definitions: &'a Definitions,
    options: &LevelOptions,
    notes: &mut Notes,
) -> Result<Vec<Walled<'a>>> {
    check_heights(definitions, options)?;
    let mut all: Vec<Walled> =
        layers.iter().map(|layer| Walled::new(layer, definitions)).collect::<Result<_>>()?;
    if let Some(picked) =
        names::picked(&layers.iter().map(|it| vec![&*it.name]).collect::<Vec<_>>(), options)?
    {
        for (walled, _) in all.iter_mut().zip(picked).filter(|it| it.1) {
            walled.fill(true, options)?;
            // Its values are all called floor or water, and still the user wants them.
            if walled.fillings.is_empty() {
                walled.fillings =
                    walled.names.keys().map(|&value| (value, Filling::Wall(options.wall_height))).collect();
            }
        }
    } else {
        choose(&mut all, options, notes)?;
    }
    let open = all.iter().filter(|walled| !walled.fillings.is_empty()).flat_map(|it| {
        let zones = it.zones();
        it.names
            .iter()
            .filter(move |(value, _)| !it.fillings.contains_key(value) && !zones.contains_key(value))
    });
    let open: Vec<String> = open
        .map(|(value, [name, _])| if name.is_empty() { value.to_string() } else { name.to_string() })
        .collect();
    if !open.is_empty() {
        let names = listed(&open.iter().map(String::as_str).collect::<Vec<_>>());
        notes.assume("tileHeights", format!("that the values {names} do not block sight"));
    }
    Ok(all)
}

/// Takes the IntGrid layers that say they have walls, or else such layers of tiles, or else guesses.
fn choose(all: &mut [Walled], options: &LevelOptions, notes: &mut Notes) -> Result<()> {
    let is_named = |walled: &Walled| walled.name().says_wall() == Some(true);
    for walled in all.iter_mut().filter(|it| it.is_int_grid && !it.name().is_only_drawn()) {
        walled.fill(is_named(walled), options)?;
    }
    if !all.iter().any(|it| it.has_walls() || (it.is_int_grid && is_named(it))) {
        all.iter_mut().filter(|it| is_named(it)).try_for_each(|it| it.fill(true, options))?;
    }
    let taken = |all: &[Walled]| -> Vec<String> {
        all.iter().filter(|it| it.has_walls()).map(|it| it.layer.name.0.clone()).collect()
    };
    let is_marked = all.iter().any(Walled::has_walls);
    if !is_marked {
        let is_only_one = all.iter().filter(|it| it.is_int_grid).count() == 1;
        let could_be_walls = |it: &&mut Walled| {
            let is_full = it.squares.len() as f64 >= it.layer.columns.0 * it.layer.rows.0;
            let has_other_values = it.zones().len() < it.names.len();
            it.is_int_grid && has_other_values && !is_full && (is_only_one || !it.name().is_scenery())
        };
        all.iter_mut().find(could_be_walls).map_or(Ok(()), |walled| walled.fill(true, options))?;
    }
    let taken = taken(all);
    let taken: Vec<&str> = taken.iter().map(String::as_str).collect();
    let candidates: Vec<&str> =
        all.iter().filter(|it| !it.squares.is_empty()).map(|it| &*it.layer.name).collect();
    match is_marked {
        true => notes.assume("wallLayer", format!("that the walls are those of {}", listed(&taken))),
        false if candidates.is_empty() => {
            _ = notes.warn(None, "The level has no values or tiles, so it has no walls.")
        }
        false => names::offer_layers(&taken, &candidates, notes),
    }
    Ok(())
}

fn check_heights(definitions: &Definitions, options: &LevelOptions) -> Result<()> {
    let values = || definitions.layers.iter().flat_map(|layer| &*layer.int_grid_values);
    let is_known = |kind: &str| {
        kind.parse::<u32>().is_ok()
            || values().any(|it| name_fits(kind, &it.identifier, str::eq_ignore_ascii_case))
    };
    match options.heights_by_type()?.iter().find(|(kind, _)| !is_known(kind)) {
        Some((kind, _)) => {
            Err(Error::option("tileHeights", format!("{kind:?} is neither an IntGrid value nor its name")))
        }
        None => Ok(()),
    }
}
