//! Projects from the LDtk editor. One level is read, from the project or from its own file.

mod entities;
mod layout;
mod project;
mod values;

use super::flat::collage::Collage;
use super::flat::{Flat, rectangle};
use super::format::in_file;
use super::json::{self, Number};
use super::notes::{Notes, listed};
use super::options::LevelOptions;
use super::sidecars::Sidecars;
use super::text;
use crate::{Error, Result};
use glam::Vec2;
use project::{Definition, Definitions, Layer, Level, Project, by_uid};

const WHAT: &str = "LDtk file";

pub(super) fn read(
    text: &str,
    sidecars: Sidecars,
    options: &LevelOptions,
    notes: &mut Notes,
) -> Result<Flat> {
    let project: Project = json::parse(WHAT, text)?;
    let mut level: Level = if project.layer_instances.is_some() {
        notes
            .warn(None, "This is one level's file. Give the project's .ldtk with it: that names its values.");
        json::parse(WHAT, text)?
    } else {
        json::parse(WHAT, choose(&project, &options.level, notes)?)?
    };
    if level.layer_instances.is_none() && !level.external_rel_path.is_empty() {
        let path = level.external_rel_path.0;
        let bytes =
            sidecars(&path).or_else(|cause| sidecars(super::format::file_name(&path)).or(Err(cause)))?;
        level = json::parse(WHAT, &text::decode(&bytes)).map_err(|error| in_file(&path, error))?;
    }
    let layers =
        level.layer_instances.as_deref().ok_or_else(|| json::damaged(WHAT, "the level has no layers"))?;
    let (open, walled): (Vec<_>, Vec<_>) = values::walls(layers, &project.defs, options, notes)?
        .into_iter()
        .partition(|it| it.fillings.is_empty());

    // A square is one of the walls' own. Among several sizes, it is the project's if that is one of them.
    let sizes: Vec<u32> = walled.iter().map(|it| it.layer.grid_size.u32()).collect();
    let usual = project.default_grid_size.u32();
    let others = || sizes.iter().copied().max().or(layers.first().map(|layer| layer.grid_size.u32()));
    let square = if sizes.contains(&usual) { usual } else { others().unwrap_or(usual) }.max(1);
    if layers.iter().any(|layer| layer.grid_size.u32() != square) {
        notes.tell(
            Some("tileSize"),
            format!("The layers' grids differ, and --tile-size is that of {square} pixels."),
        );
    }
    let mut flat =
        layout::lay_out(&walled, [level.px_wid.u32(), level.px_hei.u32()], square, options, notes)?;
    layout::add_zones(walled.iter().chain(&open), square, &mut flat);
    entities::add(layers, &project.defs, square as f32, &mut flat, notes)?;
    flat.set_square_pixels(square as f32);
    let art = collage(&level, layers, &project.defs, square as f32, sidecars);
    flat.art = art.finish(flat.area, square as f32, &level.colour, notes);
    Ok(flat)
}

/// The text of the level that is `wanted`, by its name, `World/Name` or iid; or of the first.
fn choose<'a>(project: &Project<'a>, wanted: &str, notes: &mut Notes) -> Result<&'a str> {
    let mut levels = Vec::new();
    for world in [project].into_iter().chain(&*project.worlds) {
        for level in world.levels.iter().map(|level| level.get()) {
            let Definition { identifier, iid, .. } = json::parse(WHAT, level)?;
            levels.push(([format!("{}/{}", &*world.identifier, &*identifier), identifier.0, iid.0], level));
        }
    }
    let shown = usize::from(project.worlds.len() < 2);
    let names: Vec<&str> = levels.iter().map(|(names, _)| &*names[shown]).collect();
    let is_wanted =
        |name: &String| wanted.is_empty() || text::name_fits(wanted, name, str::eq_ignore_ascii_case);
    let Some(index) = levels.iter().position(|(names, _)| names.iter().any(is_wanted)) else {
        return Err(match names[..] {
            [] => Error::invalid("the LDtk project has no level"),
            _ => Error::option("level", format!("there is no level {wanted:.120?}, only {}", listed(&names))),
        });
    };
    if names.len() > 1 {
        let text =
            format!("The level {:.120?} is read; --level chooses among {}.", names[index], listed(&names));
        notes.tell(Some("level"), text).offer(&names);
    }
    Ok(levels[index].1)
}

fn collage(
    level: &Level,
    layers: &[Layer],
    definitions: &Definitions,
    square: f32,
    sidecars: Sidecars,
) -> Collage {
    let mut collage = Collage::default();
    if let Some(backdrop) = &level.backdrop
        && let Some(image) = collage.image(&level.bg_rel_path, sidecars)
    {
        let [.., width, height] = backdrop.crop_rect;
        let place = rectangle(
            backdrop.top_left_px.vec2() / square,
            width.with(height) * backdrop.scale.vec2() / square,
        );
        collage.stamp(image, Some(backdrop.crop_rect.map(|pixels| pixels.0.round() as u32)), place, 1.0);
    }
    let is_drawn =
        |layer: &&Layer| layer.visible.is_none_or(Number::is_set) && layer.tiles().next().is_some();
    for layer in layers.iter().rev().filter(is_drawn) {
        let Some(image) = collage.image(&layer.tileset_path, sidecars) else { continue };
        let side =
            by_uid(&definitions.tilesets, layer.tileset).map_or(layer.grid_size, |it| it.tile_grid_size);
        let size = side.f32() / square;
        for tile in layer.tiles() {
            let mirrored = Vec2::new((tile.f.u32() & 1) as f32, (tile.f.u32() >> 1 & 1) as f32);
            let corner = (tile.px.vec2() + layer.offset()) / square + mirrored * size;
            let opacity = [layer.opacity, tile.a].into_iter().flatten().map(Number::f32).product();
            let source = [tile.src.x, tile.src.y, side, side].map(Number::u32);
            collage.stamp(image, Some(source), rectangle(corner, (1.0 - 2.0 * mirrored) * size), opacity);
        }
    }
    collage
}
